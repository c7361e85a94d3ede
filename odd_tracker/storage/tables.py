"""Reads the table files into the numbers that the rules use."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import BANDS
from odd_tracker.domain.dice import read_throw
from odd_tracker.domain.fields import read_class
from odd_tracker.domain.hit_dice import read_capability, read_hit_dice
from odd_tracker.domain.options import HouseCell
from odd_tracker.domain.power import Save
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.sheet import CharacterClass
from odd_tracker.domain.tables import (
    ClassLevel,
    Grid,
    Missile,
    SaveRow,
    Tables,
    Troop,
    Weapon,
    spelling,
)
from odd_tracker.domain.text import decimal, plain, unreadable, whole
from odd_tracker.storage.deed_tables import (
    read_deed_phrases,
    read_deeds,
    read_item_names,
    read_ploys,
)
from odd_tracker.storage.power_tables import read_powers, read_spells, read_traits
from odd_tracker.storage.table_files import KEYS, Row, corrected_rows

_CLASSES: tuple[CharacterClass, ...] = ("fighting-man", "magic-user", "cleric")
_SAVE_COLUMNS: dict[Save, str] = {
    "poison": "death_ray_poison",
    "wands": "wands",
    "stone": "stone",
    "breath": "dragon_breath",
    "spells": "staves_spells",
}
_ARMOR_COLUMNS = {
    "none": "no armor",
    "leather": "leather",
    "shield": "shield",
    "leather_shield": "leather and shield",
    "chain": "chain",
    "chain_shield": "chain and shield",
    "plate": "plate",
    "plate_shield": "plate and shield",
    "horse_none": "unarmored horse",
    "horse_barded": "barded horse",
}
_NAMES = {
    "two handed sword": "two-handed sword",
    "super hero": "superhero",
    "troll ogre": "troll/ogre",
    "wight ghoul": "wight/ghoul",
    "peasants levies": "peasants/levies",
}


@lru_cache(maxsize=8)
def load_tables(house: tuple[HouseCell, ...] = ()) -> Tables:
    """The book's tables with those corrections. A bad cell is refused by file, row and column."""
    for cell in house:
        if cell.table not in KEYS:
            raise Refusal(f"There is no table {quoted(cell.table)} to correct.")
    rows: Callable[[str], list[Row]] = partial(corrected_rows, house=house)
    melee, carried, ranges = rows("man_to_man"), rows("weapons"), rows("missile_ranges")
    weapons = _weapons(melee, carried)
    fire = {
        f"{_name(row['weapon'])} {row.one_of('band', BANDS)}": _armor(row)
        for row in rows("missiles")
    }
    missiles = {_name(row["weapon"]): _missile(row, fire) for row in ranges}
    powers = read_powers(rows("powers"))
    traits, deeds = rows("traits"), rows("deeds")
    return Tables(
        weapons=weapons,
        missiles=missiles,
        weapon_names=_spellings(carried, "weapon") | {spelling(name): name for name in weapons},
        missile_names=_spellings(ranges, "weapon"),
        man_to_man={_name(row["weapon"]): _armor(row) for row in melee},
        missile_fire=fire,
        fantasy={
            _name(row["attacker"]): {_name(key): row.number(key) for key in list(row.cells)[1:]}
            for row in rows("fantasy_combat")
        },
        d20_men=_matrix(rows("d20_men"), 2),
        d20_bands={name: _bands(rows("d20_men_bands"), name) for name in _CLASSES},
        d20_monsters=_matrix(rows("d20_monsters"), 1),
        classes={name: tuple(map(_level, _of(rows("classes"), name))) for name in _CLASSES},
        troops={
            _name(row["troop_type"]): Troop(
                row.read("loss_fraction", _fraction), row.number("score_to_remain")
            )
            for row in rows("morale")
        },
        saves={name: tuple(map(_saves, _of(rows("saving_throws"), name))) for name in _CLASSES},
        turning={
            plain(row["undead"]): tuple(row.read(key, _turning) for key in list(row.cells)[1:])
            for row in rows("turn_undead")
        },
        sleep=tuple(
            (row.read("hd_up_to", read_hit_dice), row.read("affected", read_throw))
            for row in rows("sleep")
        ),
        reactions=tuple((row.number("max_2d6"), row["result"]) for row in rows("reactions")),
        spells=read_spells(rows("spells"), powers),
        powers={key: power for key, power in powers.items() if power.kind != "spell"},
        traits=read_traits(traits, powers),
        trait_names=_spellings(traits, "trait"),
        deeds=read_deeds(deeds, powers),
        deed_phrases=read_deed_phrases(deeds),
        item_names=read_item_names(deeds),
        ploys=read_ploys(rows("pursuit")),
    )


def _name(key: str) -> str:
    return _NAMES.get(plain(key), plain(key))


def _spellings(rows: Iterable[Row], key: str) -> dict[str, str]:
    others = {spelling(name): _name(row[key]) for row in rows for name in row.names("also_called")}
    return others | {spelling(row[key]): _name(row[key]) for row in rows}


def _armor(row: Row) -> dict[str, int | None]:
    return {title: row.optional(column) for column, title in _ARMOR_COLUMNS.items()}


def _weapons(melee: list[Row], carried: list[Row]) -> dict[str, Weapon]:
    classes = {_name(row["weapon"]): row.number("class", 1, 20) for row in melee}
    weapons = {}
    for row in carried:
        name, uses = _name(row["weapon"]), row.one_of("uses_row", classes)
        weapons[name] = Weapon(name, classes[uses], uses, row.flag("natural"))
    # A house weapon needs no more than its own row of the man-to-man table.
    for name, weapon_class in classes.items():
        if name not in weapons or weapons[name].row != name:
            weapons[name] = Weapon(name, weapon_class, name)
    return weapons


def _missile(row: Row, fire: Grid) -> Missile:
    close, medium, long = (
        row.read(band, lambda text: decimal(text, "The range", 0, 999)) for band in BANDS
    )
    if not close <= medium <= long:
        raise row.fault("medium", "The ranges must rise from close to long.")
    names = dict.fromkeys(key.rpartition(" ")[0] for key in fire)
    whole_rows = [name for name in names if all(f"{name} {band}" in fire for band in BANDS)]
    return Missile(
        _name(row["weapon"]),
        (close, medium, long),
        row.one_of("uses_row", whole_rows),
        row.one_of("rate", ("bow", "once", "slow", "thrown")),
    )


def _matrix(rows: list[Row], skip: int) -> dict[int, tuple[int, ...]]:
    return {row.number("ac"): tuple(map(row.number, list(row.cells)[skip:])) for row in rows}


def _bands(rows: list[Row], name: CharacterClass) -> tuple[int, ...]:
    def lowest(text: str) -> int:
        return whole(re.split("[-+]", text)[0], "The band's first level", 1, 100)

    column = f"{name.replace('-', '_')}_levels"
    levels = tuple(row.read(column, lowest) for row in rows)
    for row, before, level in zip(rows[1:], levels, levels[1:], strict=False):
        if level <= before:
            raise row.fault(column, "The levels must rise from band to band.")
    return levels


def _of(rows: list[Row], name: CharacterClass) -> list[Row]:
    return [row for row in rows if row.read("class", read_class) == name]


def _level(row: Row) -> ClassLevel:
    return ClassLevel(
        row["title"],
        row.optional("xp", 0, limits.EXPERIENCE),
        row.read("hit_dice", read_hit_dice),
        row.read("fighting_capability", read_capability),
        tuple(row.number(f"sp{level}", 0) for level in range(1, 7)),
    )


def _saves(row: Row) -> SaveRow:
    needs = {save: row.number(column) for save, column in _SAVE_COLUMNS.items()}
    return SaveRow(row.number("level_min"), row.optional("level_max"), needs)


def _fraction(text: str) -> Fraction:
    found = re.fullmatch(r"([1-9][0-9]?)/([1-9][0-9]{0,2})", plain(text))
    if not found or int(found[1]) > int(found[2]):
        raise unreadable(text, "The cell must be a fraction such as 1/3")
    return Fraction(int(found[1]), int(found[2]))


def _turning(text: str) -> str:
    if text.upper() in ("T", "D", "N"):
        return text.upper()
    return str(whole(text, "The cell, unless T, D or N,", 2, 12))
