"""How everyone stands at one moment, a row to each group."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.sheet import OTHER, SIDES, Side
from odd_tracker.domain.state import State
from odd_tracker.report import words
from odd_tracker.report.documents.document import Table
from odd_tracker.report.log.phrases import UNTOLD

# In a larger group only the wounded have their hit points listed.
_LISTED_AT_MOST = 12


# How far each one is from its nearest enemy: the ground's to say.
Ranges = Callable[[State], Mapping[int, float]]


class Standing(NamedTuple):
    name: str
    hit_points: str  # blank where the players may not know, or nobody is left
    state: str
    out: bool  # none of them is on the field


def rows_of(state: State, side: Side) -> list[list[Combatant]]:
    """The side's groups. One who has been given a name of its own stands apart."""
    rows: dict[object, list[Combatant]] = {}
    for one in state.in_order():
        if one.side == side:
            key = (one.sheet.group, one.sheet.kind) if one.sheet.is_numbered else one.id
            rows.setdefault(key, []).append(one)
    return list(rows.values())


def standings(
    state: State, side: Side, ranges: Ranges, health: Mapping[int, str] | None = None
) -> list[Standing]:
    """`health` has a word for each whose hit points are told that way."""
    gaps = {} if state.progress.outcome else ranges(state)
    return [
        Standing(
            words.group_name([one.sheet for one in group]),
            _hit_points(group) or _in_words(group, health or {}),
            _states(group, state, gaps),
            not any(one.present for one in group),
        )
        for group in rows_of(state, side)
    ]


def standing_tables(state: State, ranges: Ranges) -> list[Table]:
    tables = []
    for side in SIDES:
        rows = standings(state, side, ranges)
        if any(row.hit_points for row in rows):
            head = (words.SIDE_TITLES[side], "Hit points", "State")
            tables.append(Table(head, tuple((row.name, row.hit_points, row.state) for row in rows)))
        elif rows:
            cells = tuple((row.name, row.state) for row in rows)
            tables.append(Table((words.SIDE_TITLES[side], "State"), cells))
    return tables


def _hit_points(group: Sequence[Combatant]) -> str:
    told = [one for one in group if one.status.hp != UNTOLD]
    living = [one for one in told if one.status.fate not in ("slain", "fled")]
    if len(group) == 1:
        return "".join(f"{max(one.status.hp, 0)} of {one.status.max_hp}" for one in living)
    listed = living
    if len(living) > _LISTED_AT_MOST:
        listed = [one for one in living if one.status.hp < one.status.max_hp]
    parts = [
        f"#{one.sheet.number}\xa0{max(one.status.hp, 0)}/{one.status.max_hp}" for one in listed
    ]
    if unhurt := len(living) - len(listed):
        parts.append(f"{unhurt} unhurt")
    return ", ".join(parts)


def _in_words(group: Sequence[Combatant], health: Mapping[int, str]) -> str:
    alike: dict[str, list[Combatant]] = {}
    for one in group:
        if one.id in health:
            alike.setdefault(health[one.id], []).append(one)
    if len(alike) == 1:
        return next(iter(alike))
    return "; ".join(
        f"#{words.numbers(one.sheet for one in some)} {word}" for word, some in alike.items()
    )


def _states(group: Sequence[Combatant], state: State, ranges: Mapping[int, float]) -> str:
    alike: dict[tuple[str, bool], list[Combatant]] = {}
    for one in group:
        alike.setdefault((_condition(one), one.present and bool(one.pairs)), []).append(one)
    parts = []
    for (condition, engaged), some in alike.items():
        where = ""
        if engaged:
            foes = sorted(foe for one in some for foe in one.foes)
            where = f"in melee with {words.names(state, foes, most=6)}"
        elif some[0].id in ranges:
            where = _range(some, state, ranges)
        text = ", ".join(filter(None, (condition, where))) or "standing"
        if len(alike) > 1:
            at = "at " * text[0].isdigit()
            text = f"#{words.numbers(one.sheet for one in some)} {at}{text}"
        parts.append(text)
    return "; ".join(parts)


def _range(some: Sequence[Combatant], state: State, ranges: Mapping[int, float]) -> str:
    gaps = [ranges[one.id] for one in some]
    other = OTHER[some[0].side]
    if not max(gaps):
        return f"beside the {other}"
    span = " to ".join(dict.fromkeys(words.distance(state, gap) for gap in (min(gaps), max(gaps))))
    return f"{span} from the {other}"


def _condition(one: Combatant) -> str:
    status = one.status
    if status.fate == "reserve" and status.arrives:
        return f"arriving in round {status.arrives}"
    if not one.present:
        return words.FATES[status.fate]
    parts = [
        (effect.condition or effect.name)
        + (f" through round {effect.until}" if effect.until and status.hp != UNTOLD else "")
        for effect in status.effects
    ]
    marks = (
        (status.hidden, "hidden"),
        (status.above, "on higher ground"),
        (status.prone, "prone"),
        (status.cover, "in cover"),
    )
    if casting := one.deeds.casting:
        parts.append(f"casting {casting.power.name}")
    return ", ".join([*parts, *(mark for on, mark in marks if on)])
