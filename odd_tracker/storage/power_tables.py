"""Reads the tables of spells, powers and traits."""

import re
from collections.abc import Mapping
from typing import get_args

from odd_tracker.domain import limits
from odd_tracker.domain.dice import Throw, read_throw
from odd_tracker.domain.fields import read_class
from odd_tracker.domain.power import ROUNDS_IN_A_TURN, Area, Condition, Effect, Power, Save, Shape
from odd_tracker.domain.record import replace
from odd_tracker.domain.tables import Spell, TraitRule
from odd_tracker.domain.text import decimal, plain
from odd_tracker.storage.table_files import Row


def read_powers(rows: list[Row]) -> dict[str, Power]:
    return {plain(row["name"]): _power(row) for row in rows}


def _power(row: Row) -> Power:
    def number(column: str) -> int:
        return row.optional(column, -99, limits.COMBATANTS) or 0

    # A cleric turns without a prepared spell, so the rules look for that row among the others.
    turning = plain(row["name"]) == "turn undead"
    effect = Effect(
        row["name"],
        row.maybe("condition", get_args(Condition)),
        attack=number("attack"),
        defence=number("defence"),
        saves=number("saves"),
        morale=number("morale"),
        each_round=_dice(row, "each_round"),
        invisible=row.flag("invisible"),
        missile_proof=row.flag("missile_proof"),
    )
    if effect.each_round:
        effect = replace(effect, heals=row.flag("heals"), element=plain(row["element"]))
    shape = row.maybe("shape", get_args(Shape))
    return Power(
        row["name"],
        kind=row.one_of("kind", ("innate",) if turning else ("spell", "item", "innate")),
        aim=row.one_of("aim", ("foes", "friends", "self")),
        range=_inches(row, "range", -99) if row["range"] else 0,
        targets=number("targets") or 1,
        most=number("most"),
        table=row.maybe("table", ("sleep", "turning")),
        only=row.maybe("only", ("persons", "undead", "unengaged")),
        spares=plain(row["spares"]),
        amount=_dice(row, "amount"),
        scale=row.maybe("scale", ("level", "hit points")),
        heals=row.flag("heals"),
        element=plain(row["element"]),
        slays=row.flag("slays"),
        drain=number("drain"),
        save=row.maybe("save", get_args(Save)),
        save_modifier=number("save_modifier"),
        lone_save_modifier=number("lone_save_modifier"),
        save_halves=row.flag("save_halves"),
        effect=effect if effect != Effect(row["name"]) or row["turns"] else None,
        rounds=row.optional("rounds", 0, 9_999),
        turns=_dice(row, "turns"),
        area=Area(shape, _inches(row, "size", 0)) if shape else None,
    )


def _dice(row: Row, column: str) -> Throw | None:
    return row.read(column, read_throw) if row[column] else None


def _inches(row: Row, column: str, least: int) -> float:
    return row.read(column, lambda text: decimal(text, "Inches", least, limits.COMBATANTS))


def read_spells(rows: list[Row], powers: Mapping[str, Power]) -> tuple[Spell, ...]:
    return tuple(_spell(row, powers.get(plain(row["name"]))) for row in rows)


def _spell(row: Row, worked: Power | None) -> Spell:
    """A spell takes its range and duration from the list, and what it does from the powers."""
    name, duration = row["name"], row["duration"]
    power = worked or Power(name, effect=Effect(name) if duration else None)
    power = replace(power, kind="spell")
    if inches := re.fullmatch(r'([0-9]{1,3})"', row["range"]):
        power = replace(power, range=int(inches[1]))
    turns = re.fullmatch(r"(?:maximum of )?([0-9]{1,3})( \+ level)? turns?", duration)
    if turns and power.effect:
        per_level = ROUNDS_IN_A_TURN if turns[2] else 0
        power = replace(power, rounds=int(turns[1]) * ROUNDS_IN_A_TURN, rounds_per_level=per_level)
    return Spell(
        row.read("class", read_class),
        row.number("level", 1, 9),
        power,
        worked is not None,
        row["range"],
        duration,
        row["effect_numbers"],
    )


def read_traits(rows: list[Row], powers: Mapping[str, Power]) -> dict[str, TraitRule]:
    return {plain(row["trait"]): _trait(row, powers) for row in rows}


def _trait(row: Row, powers: Mapping[str, Power]) -> TraitRule:
    power = row.maybe("power", powers)
    return TraitRule(
        name=plain(row["trait"]),
        reminder=row["reminder"],
        matters=row.maybe("matters", ("strikes", "struck", "falls", "always")),
        power=powers[power] if power else None,
        trigger=row.one_of("trigger", ("hit", "breath", "word")) if power else None,
        dice=_dice(row, "dice"),
        need=row.optional("need") or 0,
        uses=row.optional("uses", 0) or 0,
        harmed_by=frozenset(row.names("harmed_by")),
        missiles_only=row.flag("missiles_only"),
        immune=frozenset(row.names("immune")),
        halves=frozenset(row.names("halves")),
        attack=row.optional("attack") or 0,
        morale=row.optional("morale") or 0,
        only=row.maybe("only", ("daylight", "normal men")),
        save_levels=row.optional("save_levels", 0) or 0,
    )
