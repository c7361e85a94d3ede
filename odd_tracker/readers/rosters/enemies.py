"""The column of enemies: a list of factions, or of kinds of foes who have none."""

import re
from collections.abc import Iterable

from odd_tracker.domain.fields import read_name
from odd_tracker.domain.nouns import singular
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


def band_of(sheet: Sheet) -> str:
    """The name by which others can list it as their enemy; empty for the party's side."""
    return "" if sheet.side == "party" else sheet.faction or sheet.kind or sheet.name


def band_key(name: str) -> str:
    """Equal for "the gnolls" and "Gnoll"."""
    return spelling(singular(name.lower().removeprefix("the "))) or name
