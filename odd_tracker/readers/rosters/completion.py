"""Ways to finish a line of quick add."""

import re
from collections.abc import Iterable

from odd_tracker.domain.bestiary import Bestiary
from odd_tracker.domain.tables import Tables
from odd_tracker.readers.rosters.keywords import KEYWORDS

_ARMOR = ("leather", "chain", "plate", "shield")
_MOST = 12


def completions(
    text: str, tables: Tables, bestiary: Bestiary, bands: Iterable[str] = ()
) -> list[str]:
    """Whole lines that go on from the text, the likeliest first. `bands` are those present."""
    if naming := re.search(
        r"(?i)(?<= )(?:faction|enemies):? (?!.* enemies )(?:.*(?:,| and) )?", text[:2000]
    ):
        begun = text[naming.end() :].lower()
        if named := [name for name in bands if name.lower().startswith(begun)]:
            return [text[: naming.end()] + name for name in named[:_MOST]]
    start = max(text.rfind(","), text.rfind(";")) + 1
    count = re.match(r" *(?:[0-9][0-9d+-]*x? +)?", text[start:])
    start += count.end() if count else 0
    before, typed = text[:start], text[start:]
    if not typed.strip() or len(typed) > 200:
        return []
    lines = [before + monster.name for monster in bestiary.search(typed)]
    words = [*tables.weapons, *tables.missiles, *_ARMOR, *KEYWORDS, *tables.traits]
    words += _items(tables)
    for space in re.finditer(" (?=[^ ])", typed):
        begun = typed[space.end() :].lower()
        lines += [before + typed[: space.end()] + word for word in words if word.startswith(begun)]
    return list(dict.fromkeys(lines))[:_MOST]


def _items(tables: Tables) -> list[str]:
    used = [one.item for one in tables.deeds.values()] + [one.item for one in tables.ploys.values()]
    return list(filter(None, used))
