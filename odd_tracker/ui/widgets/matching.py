"""Which lines of a list a typed text finds, the best first."""

from collections.abc import Callable, Sequence
from typing import Any

from odd_tracker.domain.text import plain
from odd_tracker.ui.widgets.choice import Choice


def tails(text: str) -> list[str]:
    """The text from each of its words on, with no spaces."""
    words = text.split()
    return ["".join(words[first:]) for first in range(len(words))]


def closeness(typed: str, name: str) -> int:
    """0 for the whole name, 1 for its start, and 2 for any other part. Spaces do not count."""
    typed, name = (plain(text).replace(" ", "").replace(":", "") for text in (typed, name))
    if name == typed:
        return 0
    return 1 if name.startswith(typed) else 2


def matching(
    choices: Sequence[Choice[Any]], wanted: list[str], parts: Callable[[str], list[str]]
) -> list[int]:
    """Each wanted word must begin one of a line's `parts`."""
    typed, found = " ".join(wanted), {}
    for number, choice in enumerate(choices):
        own = parts(plain(choice.text))
        if not wanted or typed in choice.also:
            found[number] = 0
        elif all(any(part.startswith(word) for part in own) for word in wanted):
            # "Wren: Light" is also named by what follows the colon.
            names = (choice.text, choice.text.rpartition(": ")[2])
            found[number] = min(closeness(typed, name) for name in names)
    return sorted(found, key=found.__getitem__)
