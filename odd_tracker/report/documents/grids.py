"""Who needs what against whom, in grids that fold those who fight alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from odd_tracker.domain.attack import Attack, Matchup, MoraleCheck
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.hit_dice import Capability
from odd_tracker.domain.power import Save
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import OTHER, SIDES, Sheet, Side
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.documents.document import Block, Heading, Items, Table, Text
from odd_tracker.report.documents.standing import Ranges
from odd_tracker.report.log.phrases import UNTOLD, LogLine

_COLUMNS_AT_MOST = 6


class Numbers(NamedTuple):
    """What the rules say of this fight."""

    tables: Tables
    matchup: Callable[[int, int], Matchup]
    capability: Callable[[Sheet], Capability]
    morale: Sequence[MoraleCheck]
    save: Callable[[int, Save], int]  # the roll needed
    ranges: Ranges


class _Kind(NamedTuple):
    """Those who fight alike, and one who stands for them."""

    label: str
    one: Combatant


def gear(one: Combatant) -> tuple[object, ...]:
    """Equal for two who differ only in name and hit points."""
    sheet = replace(one.sheet, name="", kind="", number=0, group=0, hp=None, notes="", member="")
    return (sheet, one.weapon)


def saves(state: State, shown: State, known: Numbers) -> Iterator[Block]:
    """Only those that a spell or a power on the other side can call for."""
    tables, found = known.tables, []
    for side in SIDES:
        threats = [kind.one for kind in _kinds(state, shown, OTHER[side])]
        rules = [tables.traits.get(trait.name) for one in threats for trait in one.sheet.traits]
        spells = [tables.spell(name) for one in threats for name in one.spells_left]
        called = (one.power.save for one in (*rules, *spells) if one and one.power)
        savers = [kind for kind in _kinds(state, shown, side) if kind.one.status.hp != UNTOLD]
        for save in dict.fromkeys(filter(None, called)):
            by_need: dict[int, list[str]] = {}
            for kind in savers:
                by_need.setdefault(known.save(kind.one.id, save), []).append(kind.label)
            if needs := [f"{need} for {', '.join(by_need[need])}" for need in sorted(by_need)]:
                found.append(LogLine(f"Against {save}: {'; '.join(needs)}."))
    if found:
        yield from (
            Heading("Saving throws: the roll needed on d20", minor=True),
            Items(tuple(found)),
        )


def _kinds(state: State, shown: State, side: Side) -> list[_Kind]:
    alike: dict[object, list[Combatant]] = {}
    for seen in shown.in_order():
        one = state.combatants[seen.id]
        status = one.status
        if one.side == side and one.in_play:
            bonuses = tuple((e.attack, e.defence) for e in status.effects if e.attack or e.defence)
            missiles = tuple(replace(arm, count=None) for arm in one.missiles)
            # To fold foes of different names would tell the players that they are alike.
            kind = seen.sheet.kind if seen.status.hp == UNTOLD else ""
            key = (gear(one), missiles, bonuses, status.prone, status.cover, kind)
            alike.setdefault(key, []).append(seen)
    return [_Kind(_label(some, shown), some[0]) for some in alike.values()]


def _label(some: Sequence[Combatant], state: State) -> str:
    sheets = [one.sheet for one in some]
    if all(sheet.is_numbered and sheet.kind == sheets[0].kind for sheet in sheets):
        return words.group_name(sheets)
    return words.names(state, [one.id for one in some], most=6)


def needs_grids(state: State, shown: State, known: Numbers) -> list[Block]:
    """`shown` is the state as the reader may see it."""
    kinds = {side: _kinds(state, shown, side) for side in SIDES}
    if not all(kinds.values()):
        return []

    @cache
    def matchup(striker: int, target: int) -> Matchup:
        way = known.matchup(striker, target)
        return _unwarded(way) if shown.combatants[target].status.hp == UNTOLD else way

    strikers = {
        side: [kind for kind in kinds[side] if kind.one.status.hp != UNTOLD] for side in SIDES
    }
    melee: list[Block] = []
    fire: list[Block] = []
    for side in SIDES:
        targets = kinds[OTHER[side]]
        corner = words.side_does(side, "strikes", "strike") + " at"
        ways = [(k, [matchup(k.one.id, other.one.id) for other in targets]) for k in strikers[side]]
        melee += _grid([corner], targets, [[k.label, *map(_blows, row)] for k, row in ways])
        shots = [row for kind, against in ways for row in _shots(kind, against, shown, known)]
        fire += _grid([words.side_does(side, "shoots", "shoot") + " at", "Ranges"], targets, shots)
    first = [
        [
            mine.label,
            *(_first_blow(matchup, mine.one.id, foe.one.id) for foe in kinds["foes"]),
        ]
        for mine in kinds["party"]
    ]
    dice = "2d6" if state.options.attack == "chainmail" else "d20"
    damage = "1d6" if state.options.damage == "d6" else "1d6, or the listed damage"
    blocks = [
        Heading(f"Melee: the roll needed on {dice}", minor=True),
        *melee,
        Text(
            "One number for each attack; 3×8 is three attacks that need 8, and – cannot hit. "
            f"A hit deals {damage}." + _key(melee),
            small=True,
        ),
        Heading("Who strikes first", minor=True),
        *_grid(["Against"], kinds["foes"], first),
        Text(
            "In a pair's first round, then in later rounds. “Closer” is the one whose move made "
            "the melee. One who would strike second strikes first from higher ground.",
            small=True,
        ),
    ]
    if fire:
        blocks += [Heading("Missiles: close / medium / long range", minor=True), *fire]
    return blocks


def _unwarded(way: Matchup) -> Matchup:
    """What cannot harm a foe is for the players to find out."""
    strike = way.fantastic_strike
    return replace(
        way,
        attacks=tuple(replace(attack, share=1) for attack in way.attacks),
        shots=tuple(replace(shot, share=1) for shot in way.shots),
        fantastic_strike=strike and replace(strike, share=1),
    )


def _key(tables: Sequence[Block]) -> str:
    cells = [c for t in tables if isinstance(t, Table) for row in t.rows for c in row[1:]]
    keys = {
        "M": " M is a monstrous strike, its bonus counted.",
        "F": " F is a fantastic strike instead; one under its number drives the foe back.",
    }
    return "".join(text for mark, text in keys.items() if any(mark in cell for cell in cells))


def _grid(corner: list[str], targets: Sequence[_Kind], rows: list[list[str]]) -> Iterator[Table]:
    """Many targets go into several tables of even width."""
    tables = -(-len(targets) // _COLUMNS_AT_MOST)
    width, fixed = -(-len(targets) // tables), len(corner)
    for start in range(0, len(targets) if rows else 0, width):
        head = (*corner, *(kind.label for kind in targets[start : start + width]))
        span = slice(fixed + start, fixed + start + width)
        yield Table(head, tuple((*row[:fixed], *row[span]) for row in rows))


def _need(attack: Attack) -> str:
    return str(max(attack.need, 1)) if attack.need is not None and attack.can_harm else "–"


def _blows(way: Matchup) -> str:
    parts = []
    for need, run in groupby(map(_need, way.attacks)):
        count = len(list(run))
        parts += [need] if need == "–" or count == 1 else [f"{count}×{need}"]
    text = (", ".join(parts) or "–") + " M" * (way.kind == "monstrous" and _bonus(way))
    if strike := way.fantastic_strike:
        text += f" or F {_need(strike)}" + f" ({strike.damage or 'slays'})" * strike.can_harm
    return text


def _bonus(way: Matchup) -> bool:
    return any(one.label == "monstrous strike" for blow in way.attacks for one in blow.modifiers)


def _shots(
    kind: _Kind, against: Sequence[Matchup], state: State, known: Numbers
) -> Iterator[list[str]]:
    # A matchup lists each missile at its three ranges.
    for n, arm in enumerate(kind.one.missiles):
        ranges = [words.distance(state, end) for end in known.tables.missiles[arm.name].ranges]
        cells = ["/".join(map(_need, way.shots[3 * n : 3 * n + 3])) for way in against]
        yield [f"{kind.label}, {arm.label}", "/".join(ranges), *cells]


def _first_blow(matchup: Callable[[int, int], Matchup], mine: int, foe: int) -> str:
    ways = (matchup(mine, foe), matchup(foe, mine))

    def leader(firsts: set[int]) -> str:
        return "closer" if len(firsts) > 1 else "party" if mine in firsts else "foe"

    opening = leader({way.opening.first.who for way in ways})
    later = leader({way.later.first.who for way in ways})
    return opening if opening == later else f"{opening}, then {later}"
