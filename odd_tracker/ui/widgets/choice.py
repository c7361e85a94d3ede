"""One line of a list to pick from."""

from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    text: str
    value: T
    hint: str = ""
    ticked: bool = False
