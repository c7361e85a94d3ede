"""The column of enemies: a list of factions, or of kinds of foes."""

import re
from collections.abc import Iterable
from itertools import islice

from odd_tracker.domain.faction import Stance
from odd_tracker.domain.fields import read_name
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import spelling
from odd_tracker.domain.text import plain

_ENEMY = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?=[,;]|$)|([^,;]+)')


def read_enemies(text: str) -> tuple[str, ...]:
    """A name that has a comma of its own stands in quotation marks."""
    if plain(text) in ("-", "none"):
        return ()
    names = (inside.replace('""', '"') or bare for inside, bare in _ENEMY.findall(text))
    return tuple(dict.fromkeys(read_name(name) for name in names if name.strip()))


def show_enemies(names: Iterable[str]) -> str:
    return ", ".join(
        '"' + name.replace('"', '""') + '"' if re.search('[,;"]', name) else name for name in names
    )


def names_of(sheets: Iterable[Sheet]) -> list[str]:
    """All by which others can list these as enemies: their factions, and then their kinds."""
    foes = [sheet for sheet in sheets if sheet.side == "foes"]
    names = [sheet.faction for sheet in foes] + [sheet.kind or sheet.name for sheet in foes]
    return list(dict.fromkeys(filter(None, names)))


def _key(name: str) -> str:
    """Equal for "the gnolls" and "Gnoll"."""
    return spelling(singular(name.lower().removeprefix("the "))) or name


def _band(recruit: Recruit) -> str:
    return _key(recruit.sheet.faction or recruit.sheet.name)


class Bands:
    """The foes of a roster, with the names of those who are in the encounter already."""

    def __init__(self, recruits: Iterable[Recruit], present: Iterable[str]) -> None:
        foes = [one for one in recruits if one.sheet.side == "foes"]
        self._stances = {_band(one): one.stance for one in foes if one.stance}
        self._names = {_key(name): name for name in reversed(list(present))}
        self._meant = {key: {key} for key in self._names}  # the bands that each name stands for
        for one in foes:
            for name in names_of([one.sheet]):
                self._names.setdefault(_key(name), name)
                self._meant.setdefault(_key(name), set()).add(_band(one))

    def stance(self, recruit: Recruit) -> Stance:
        return self._stances.get(_band(recruit), "hostile")

    def enemy(self, name: str, recruit: Recruit) -> list[str]:
        """The name as it is spelt here; none for the party, whose enemies go by their stance."""
        key, own = _key(name), _band(recruit)
        if key == "party":
            if self.stance(recruit) != "hostile":
                raise Refusal("To be an enemy of the party, its stance must be hostile.")
            return []
        if self._meant.get(key) == {own}:
            raise Refusal(f"{quoted(name)} cannot be its own enemy.")
        if key not in self._names:
            others = (self._names[key] for key in self._names if self._meant[key] != {own})
            hint = ", ".join(islice(others, 5))
            advice = f"Try {hint}." if hint else "Add them first, or in the same text."
            raise Refusal(f"Unknown enemy {quoted(name)}. {advice}")
        return [self._names[key]]
