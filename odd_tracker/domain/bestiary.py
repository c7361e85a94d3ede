"""Ready-made monsters and characters, found by name."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from odd_tracker.domain.dice import Throw
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import spelling


def entry_key(name: str) -> str:
    """Equal for two names of one entry. A name with no letter or digit stands for itself."""
    return spelling(name) or name


class Monster(Record, frozen=True):
    """An entry of the bestiary."""

    sheet: Sheet
    appearing: Throw | None = None
    also_called: tuple[str, ...] = ()
    hp_per_die: int = 0  # a dragon's age, or a hydra's six
    wanders_as: str = ""  # the result of a wandering table that may be this one
    own: bool = False  # the referee's

    @property
    def name(self) -> str:
        return self.sheet.name


class Bestiary:
    """A later entry replaces an earlier one of the same name, so the referee's come last."""

    def __init__(self, monsters: Iterable[Monster]) -> None:
        given = list(monsters)
        named = {entry_key(one.name): one for one in given}
        self.monsters = tuple(named.values())
        others = {
            spelling(other): named[entry_key(one.name)]
            for one in given
            for other in one.also_called
        }
        self._named = others | named
        self._words = [(_words(one.name), one) for one in self.monsters]
        self._words += [(_words(other), one) for one in self.monsters for other in one.also_called]
        self._by_start: dict[str, list[tuple[list[str], Monster]]] = {}
        for words, one in self._words:
            for start in {word[0] for word in words}:
                self._by_start.setdefault(start, []).append((words, one))

    def find(self, name: str) -> Monster | None:
        """The entry of that very name, in the singular or the plural."""
        found = self._named.get(entry_key(name)) or self._named.get(spelling(singular(name)))
        kind, _, sort = name.partition(", ")  # as in "Giant, Hill"
        return found or (self._named.get(spelling(sort + singular(kind))) if sort else None)

    def search(self, text: str) -> list[Monster]:
        """Entries with a word that begins with each word typed, the closest first."""
        typed = _words(text)
        if not typed:
            return sorted(self.monsters, key=lambda one: one.name.lower())
        stems = [singular(word) for word in typed]
        ranked = [
            ((not words[0].startswith(stems[0]), len(words), not one.own), one)
            for words, one in self._by_start.get(typed[0][0], ())
            if all(
                any(word.startswith(pair) for word in words)
                for pair in zip(typed, stems, strict=True)
            )
        ]
        ranked.sort(key=lambda pair: pair[0])
        exact = self.find(text)
        found = ([exact] if exact else []) + [one for _, one in ranked]
        return list({one.name: one for one in found}.values())


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


class Wandering(NamedTuple):
    """The wandering monster tables."""

    levels: tuple[tuple[int, tuple[int, ...]], ...]  # from this level down, a table for each pip
    tables: Mapping[int, tuple[str, ...]]
