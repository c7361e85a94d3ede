"""One line of a list to pick from."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    text: str
    value: T
    hint: str = ""
    ticked: bool = False
    also: tuple[str, ...] = ()  # other names, which find it when they are typed whole


class More(NamedTuple, Generic[T]):
    """A longer way to take a choice, by Tab or with a box ticked, so that Enter stays short."""

    text: str
    then: Callable[[T], object]
