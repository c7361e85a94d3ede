"""The base of every stored value, and the way to say no."""

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    # mypy checks the fields given to this one, and not those given to msgspec's.
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Frozen, and saved without its defaults: a field's name and default are part of the format."""


class Refusal(Exception):
    """Input or a command that cannot be taken. The message names the cause; nothing has changed."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def quoted(text: str) -> str:
    """A user's text, cut short enough to stand in a one-line message."""
    text = " ".join(text[:200].split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
