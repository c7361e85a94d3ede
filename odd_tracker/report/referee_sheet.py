"""All that a fight needs, on paper: the roster, the steps and who needs what against whom."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from odd_tracker.domain.attack import Attack, Matchup, MoraleCheck
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.fields import show_spells
from odd_tracker.domain.hit_dice import Capability
from odd_tracker.domain.options import OPTIONS, Options, show_option
from odd_tracker.domain.sheet import OTHER, SIDES, Sheet, Side
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.document import Block, Document, Heading, Items, Quote, Table, Text
from odd_tracker.report.line import UNTOLD, Line
from odd_tracker.report.players import Screen
from odd_tracker.report.round_log import rules_in_use
from odd_tracker.report.standing import numbers, rows_of, standings

_COLUMNS_AT_MOST = 6
_BOXES_AT_MOST = 60
_STEPS = {
    Step.INITIATIVE: "A d6 a side, again on a tie. The higher moves first or waits.",
    Step.SPELLS_BEGIN: "A caster does nothing else this round.",
    Step.FIRST_MOVE: "Halfway along: split-move fire, and pass-through fire by those who stay put.",
    Step.SECOND_MOVE: "The same. Whoever shot in step 3 does not move.",
    Step.MISSILES: "All at once. Nobody shoots while in melee.",
    Step.MELEE: "In each pair, first blow and then the answer. The slain do not strike back.",
    Step.SECOND_SHOTS: "Bows that have not moved, fought or shot twice.",
    Step.SPELLS_GO_OFF: "Then regeneration, the end of effects, morale and arrivals.",
}


class Numbers(NamedTuple):
    """What the rules say of this fight."""

    tables: Tables
    matchup: Callable[[int, int], Matchup]
    capability: Callable[[Sheet], Capability]
    morale: Sequence[MoraleCheck]


class _Kind(NamedTuple):
    """Those who fight alike, and one who stands for them."""

    label: str
    one: Combatant


def referee_sheet(state: State, known: Numbers, players: bool = False) -> Document:
    shown = Screen(state).state(state) if players else state
    progress = state.progress
    blocks: list[Block] = [Quote(shown.setup.notes)] if shown.setup.notes.strip() else []
    for side in SIDES:
        blocks += _roster(shown, side, known)
    blocks += _remarks(shown, known.tables)
    steps = tuple((words.step_heading(step), text) for step, text in _STEPS.items())
    blocks += [Heading("The round", minor=True), Table(("Step", "What happens"), steps)]
    blocks += _grids(state, shown, known)
    moment = ""
    if progress.under_way:
        moment = f"Round {progress.round}, {words.step_name(progress.step, progress.first).lower()}"
    whose = "The players' sheet" if players else "The referee's sheet"
    subtitle = words.dotted(whose, moment, _rules(state))
    return Document(shown.setup.title, subtitle, tuple(blocks), compact=True)


def matchups(state: State, known: Numbers) -> Document:
    blocks = _grids(state, state, known) or [Text("Matchups need someone on each side.")]
    return Document(state.setup.title, words.dotted("Matchups", _rules(state)), tuple(blocks))


def _rules(state: State) -> str:
    unusual = (
        f"{option.title.lower()}: {value}"
        for key, option in OPTIONS.items()
        if (value := show_option(state.options, key)) != show_option(Options(), key)
        and key not in ("attack", "scale")
    )
    return words.dotted(rules_in_use(state), *unusual)


def _roster(state: State, side: Side, known: Numbers) -> Iterator[Block]:
    title = words.SIDE_TITLES[side]
    told, untold = [], []
    for group, standing in zip(rows_of(state, side), standings(state, side), strict=True):
        if group[0].status.hp == UNTOLD:
            untold.append((standing.name, group[0].weapon.name, standing.state))
            continue
        # Those edited or rearmed since they joined get a row of their own.
        for _, run in groupby(group, _gear):
            some = list(run)
            one, sheet = some[0], some[0].sheet
            told.append(
                (
                    words.group_name([member.sheet for member in some]),
                    str(sheet.hit_dice),
                    str(known.capability(sheet)),
                    str(sheet.ac) + f" ({sheet.magic_armor:+})" * bool(sheet.magic_armor),
                    words.distance(state, sheet.move),
                    _arms(one, known.tables),
                    _morale(some, known.morale),
                    _all_boxes(some, numbered=len(group) > 1),
                )
            )
    if told:
        head = (title, "HD", "Fights as", "AC", "Move", "Weapons (class)", "Morale", "Hit points")
        yield Table(head, tuple(told))
    if untold:
        yield Table((title, "Weapon", "State"), tuple(untold))


def _gear(one: Combatant) -> tuple[object, ...]:
    sheet = replace(one.sheet, name="", kind="", number=0, group=0, hp=None, notes="", member="")
    return (sheet, one.weapon)


def _arms(one: Combatant, tables: Tables) -> str:
    melee = [
        f"{arm.label}\xa0({tables.weapons[arm.name].weapon_class})"
        for arm in one.weapons or (one.weapon,)
    ]
    return ", ".join([*melee, *map(str, one.missiles)])


def _morale(group: Sequence[Combatant], plan: Sequence[MoraleCheck]) -> str:
    ids = {one.id for one in group}
    for check in plan:
        if not ids.isdisjoint(check.who):
            return f"{check.need}+ at {check.lost}{' hp' * check.lone} lost"
    return "–"


def _all_boxes(group: Sequence[Combatant], numbered: bool) -> str:
    left = [one for one in group if one.status.fate in ("fighting", "reserve", "down")]
    if not numbered:
        return _boxes(left[0]) if left else words.FATES[group[0].status.fate]
    return "   ".join(f"{one.sheet.number}\xa0{_boxes(one)}" for one in left) or "all out"


def _boxes(one: Combatant) -> str:
    """A box for each hit point, in fives; those already lost are filled."""
    hp, full = max(one.status.hp, 0), max(one.status.max_hp, one.status.hp)
    if full > _BOXES_AT_MOST:
        return f"{hp}\xa0of\xa0{full}\xa0________"
    boxes = "□" * hp + "■" * (full - hp)
    gap = "\xa0" if full <= 15 else " "
    return gap.join(boxes[start : start + 5] for start in range(0, full, 5))


def _remarks(state: State, tables: Tables) -> Iterator[Block]:
    """What the roster's columns have no room for."""
    found = []
    places: list[tuple[float, str]] = []
    playing = state.progress.round > 0
    for side in SIDES:
        for group, standing in zip(rows_of(state, side), standings(state, side), strict=True):
            one, sheet = group[0], group[0].sheet
            if one.status.hp == UNTOLD or all(member.status.fate == "slain" for member in group):
                continue
            traits = [
                f"{trait} ({rule.reminder})"
                if (rule := tables.traits.get(trait.name))
                else str(trait)
                for trait in sheet.traits
            ]
            listed = sheet.damage and state.options.damage == "listed"
            notes = dict.fromkeys(" ".join(member.sheet.notes.split()) for member in group)
            unusual = playing or not one.present or one.status.hidden or one.status.effects
            text = words.dotted(
                standing.state if unusual else "",
                f"damage {sheet.damage}" if listed else "",
                f"spells: {show_spells(one.spells_left)}" if one.spells_left else "",
                f"seen as {sheet.disguise}" if sheet.disguise else "",
                *traits,
                *notes,
            )
            if text:
                found.append(Line(f"{standing.name}: {text}"))
            if state.setup.way == "guided":
                places += _places(group, state)
    if places:
        found.insert(0, Line(f"Places on the line: {'; '.join(_by_place(places, state))}."))
    if found:
        yield Items(tuple(found))


def _places(group: Sequence[Combatant], state: State) -> Iterator[tuple[float, str]]:
    spots: dict[float, list[Combatant]] = {}
    for one in group:
        if one.present:
            spots.setdefault(one.status.position, []).append(one)
    for place, some in spots.items():
        whole = len(some) == len(group)
        name = words.group_name([one.sheet for one in some])
        yield place, name if whole else f"{some[0].sheet.kind} {numbers(some)}"


def _by_place(places: list[tuple[float, str]], state: State) -> Iterator[str]:
    places.sort(key=lambda place: place[0])
    for place, here in groupby(places, lambda place: place[0]):
        yield f"{', '.join(name for _, name in here)} at {words.distance(state, place)}"


def _kinds(state: State, shown: State, side: Side) -> list[_Kind]:
    alike: dict[object, list[Combatant]] = {}
    for seen in shown.in_order():
        one = state.combatants[seen.id]
        status = one.status
        if one.side == side and status.fate in ("fighting", "reserve"):
            bonuses = tuple((e.attack, e.defence) for e in status.effects if e.attack or e.defence)
            missiles = tuple(replace(arm, count=None) for arm in one.missiles)
            # To fold a disguised foe with its own kind would give it away.
            key = (_gear(one), missiles, bonuses, status.prone, status.cover, seen.sheet.kind)
            alike.setdefault(key, []).append(seen)
    return [_Kind(_label(some, shown), some[0]) for some in alike.values()]


def _label(some: Sequence[Combatant], state: State) -> str:
    sheets = [one.sheet for one in some]
    if len(some) > 1 and not all(map(words.is_numbered, sheets)):
        return words.names(state, [one.id for one in some], most=3)
    return words.group_name(sheets)


def _grids(state: State, shown: State, known: Numbers) -> list[Block]:
    kinds = {side: _kinds(state, shown, side) for side in SIDES}
    if not all(kinds.values()):
        return []
    matchup = cache(known.matchup)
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
            "the melee. Higher ground always strikes first.",
            small=True,
        ),
    ]
    if fire:
        blocks += [Heading("Missiles: close / medium / long range", minor=True), *fire]
    return blocks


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
    for start in range(0, len(against[0].shots), 3):
        weapon = against[0].shots[start].weapon
        ranges = " / ".join(words.distance(state, r) for r in known.tables.missiles[weapon].ranges)
        cells = [" / ".join(map(_need, way.shots[start : start + 3])) for way in against]
        yield [f"{kind.label}, {weapon}", ranges, *cells]


def _first_blow(matchup: Callable[[int, int], Matchup], mine: int, foe: int) -> str:
    ways = (matchup(mine, foe), matchup(foe, mine))

    def leader(firsts: set[int]) -> str:
        return "closer" if len(firsts) > 1 else "party" if mine in firsts else "foe"

    opening = leader({way.opening.first.who for way in ways})
    later = leader({way.later.first.who for way in ways})
    return opening if opening == later else f"{opening}, then {later}"
