"""The book's bestiary, the referee's own, and the wandering monster tables."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice

from odd_tracker.domain.bestiary import Monster, Wandering
from odd_tracker.domain.dice import read_throw
from odd_tracker.domain.fields import FIELDS, with_fields
from odd_tracker.domain.record import Record, replace
from odd_tracker.domain.sheet import CharacterClass, Sheet
from odd_tracker.domain.tables import Tables
from odd_tracker.domain.text import listed
from odd_tracker.storage import folders
from odd_tracker.storage.documents import Kind, Store
from odd_tracker.storage.table_files import book_rows
from odd_tracker.storage.tables import load_tables

# The wandering tables' evil clerics, and the levels of the titles that they mirror.
_EVIL = {"Evil priest": 3, "Evil high priest": 8}


class OwnMonsters(Record, frozen=True):
    monsters: tuple[Monster, ...] = ()


BESTIARY = Kind("bestiary", OwnMonsters)


def own_monsters_store() -> Store[OwnMonsters]:
    return Store(BESTIARY, folders.data() / "bestiary.json", OwnMonsters())


@cache
def book_monsters() -> tuple[Monster, ...]:
    tables = load_tables()
    return (
        *(_monster(row, tables) for row in book_rows("monsters", "bestiary")),
        *_characters(tables),
    )


def _monster(row: dict[str, str], tables: Tables) -> Monster:
    sheet = with_fields(Sheet(""), {key: row[key] for key in row if key in FIELDS}, tables)
    per_die = int(row["hp_per_die"] or 0)
    return Monster(
        replace(sheet, hp=per_die * sheet.hit_dice.dice or None),
        read_throw(row["appearing"]),
        tuple(listed(row["also_called"])),
        per_die,
        row["wanders_as"],
    )


def _characters(tables: Tables) -> Iterator[Monster]:
    for character_class, levels in tables.classes.items():
        for level, row in enumerate(levels, 1):
            if row.title and "," not in row.title:
                yield character(character_class, level, tables, row.title)
    for name, level in _EVIL.items():
        one = character("cleric", level, tables, name)
        spells = ["The Finger of Death" if s == "Dispel Evil" else s for s in one.sheet.spells]
        yield replace(one, sheet=replace(one.sheet, spells=tuple(spells)))


def character(
    character_class: CharacterClass, level: int, tables: Tables, name: str = ""
) -> Monster:
    """A stock character of any level, armed and with spells prepared."""
    kit = [
        row
        for row in book_rows("characters", "bestiary")
        if row["class"] == character_class and int(row["from_level"]) <= max(level, 1)
    ][-1]
    row = tables.class_level(character_class, level)
    spells = [
        spell
        for usual in book_rows("spells", "bestiary")
        if usual["class"] == character_class
        for spell in islice(cycle(listed(usual["spells"])), row.spells[int(usual["level"]) - 1])
    ]
    texts = {key: kit[key] for key in kit if key in FIELDS} | {"level": str(level)}
    sheet = with_fields(Sheet(name or character_class.capitalize()), texts, tables)
    return Monster(replace(sheet, spells=tuple(sorted(spells, key=spells.index))))


@cache
def wandering_tables() -> Wandering:
    levels = []
    for row in book_rows("wandering_levels"):
        depth, *cells = ([int(n) for n in re.findall("[0-9]+", cell)] for cell in row.values())
        pips = [n for n, cell in enumerate(cells, 1) if cell for _ in range(cell[0], cell[-1] + 1)]
        levels.append((depth[0], tuple(pips)))
    tables: dict[int, tuple[str, ...]] = {}
    for row in book_rows("wandering_monsters"):
        tables[int(row["table"])] = (*tables.get(int(row["table"]), ()), row["monster"])
    return Wandering(tuple(levels), tables)
