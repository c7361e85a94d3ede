"""A forecast in words: the chances, who may die, and what it took for granted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant, Order
from odd_tracker.domain.enmity import camps
from odd_tracker.domain.faction import Stance
from odd_tracker.domain.forecast import Tally, unrolled
from odd_tracker.domain.sheet import SIDES, Side
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.documents.document import Document, Heading, Items, Table, Text
from odd_tracker.report.documents.standing import sections
from odd_tracker.report.log.phrases import LogLine

RISK_HEADINGS = ("Who", "Dies", "Flees or is helpless")
_MOST_BARS = 10


class Chance(NamedTuple):
    title: str
    share: float
    margin: str
    part: str  # such as "12% by escape"


class Risk(NamedTuple):
    """Of one combatant, or of any one of a numbered group."""

    name: str
    side: Side
    slain: float
    out: float
    stance: Stance  # toward the party


class Chart(NamedTuple):
    title: str
    mean: float
    bars: tuple[tuple[str, float], ...]  # a label and a share of the fights


def chances(tally: Tally) -> list[Chance]:
    counts = {
        "Party wins": (tally.outcomes["party"], tally.endings["talk"], "by talk"),
        "Foes win": (tally.outcomes["foes"], tally.endings["escape"], "party escapes"),
        "Undecided": (tally.undecided, tally.endings["stalemate"], "stalemate"),
    }
    return [
        Chance(
            title,
            count / tally.fights,
            f"±{max(0.1, 100 * tally.margin(count)):.1f}",
            f"{words.percent(part / tally.fights)} {how}" if part else "",
        )
        for title, (count, part, how) in counts.items()
    ]


def risks(state: State, tally: Tally) -> list[Risk]:
    rows: dict[tuple[Side, str, int, bool], list[Combatant]] = {}
    for one in chain.from_iterable(camps(state).values()):
        alone = one.sheet.player or not one.sheet.is_numbered
        key = (one.sheet.side, one.sheet.faction, one.id if alone else one.sheet.group, alone)
        rows.setdefault(key, []).append(one)
    return [
        Risk(
            _risk_name(some, state),
            side,
            sum(tally.slain[one.id] for one in some) / len(some) / tally.fights,
            sum(tally.out[one.id] for one in some) / len(some) / tally.fights,
            state.faction(faction).stance,
        )
        for (side, faction, *_), some in rows.items()
    ]


def _risk_name(some: Sequence[Combatant], state: State) -> str:
    name, faction = words.group_name([one.sheet for one in some]), some[0].sheet.faction
    if not faction:
        return name
    stance = state.faction(faction).stance
    named = name.partition(" ×")[0].lower() == faction.lower()
    return f"{name} ({stance})" if named else f"{name} ({faction})"


def charts(tally: Tally) -> list[Chart]:
    party, foes = (
        {lost: count for (own, lost), count in tally.losses.items() if own == side}
        for side in SIDES
    )
    return [
        _chart("Party slain", party),
        _chart("Foes slain", foes),
        _chart("Rounds", tally.lengths),
    ]


def _chart(title: str, counts: Mapping[int, int]) -> Chart:
    """Bars of one width. The last takes in the rare long tail, which would flatten the rest."""
    fights, low, high = sum(counts.values()), min(counts), max(counts)
    usual, beyond = high, 0
    for usual in sorted(counts, reverse=True):
        if (beyond := beyond + counts[usual]) > fights / 50:
            break
    width = (usual - low) // _MOST_BARS + 1
    starts = range(low, high + 1, width)[:_MOST_BARS]
    bars = []
    for start in starts:
        end = high if start == starts[-1] else start + width - 1
        label = f"{start}" if end == start else f"{start}–{end}"
        share = sum(count for value, count in counts.items() if start <= value <= end) / fights
        bars.append((f"{start}+" if end >= start + width else label, share))
    mean = sum(value * count for value, count in counts.items()) / fights
    return Chart(title, mean, tuple(bars))


def assumptions(state: State, tables: Tables, tally: Tally) -> list[str]:
    everyone = [one for one in state.in_order() if one.in_play]
    lines = [*_start(state), *_powers(state, everyone, tables, tally), *_orders(state, everyone)]
    lines += [*_factions(state, tally), *_deeds(state, everyone)]
    arrivals = _gather(
        (str(one.status.arrives), one.id) for one in everyone if one.status.fate == "reserve"
    )
    for round_, who in arrivals.items():
        when = "waiting for your word, left out" if round_ == "0" else f"arriving in round {round_}"
        lines.append(f"Reserves {when}: {words.names(state, who)}.")
    morale = "Morale is checked, but player" if state.options.morale else "Morale is off. Player"
    told = " unless told to" if any(one.fleeing for one in everyone) else ""
    lines.append(f"{morale} characters never flee{told}.")
    if tally.endings["escape"]:
        lines.append("Runners try no ploy. Where the party escapes, the foes win the field.")
    if tally.endings["stalemate"]:
        lines.append("A stalemate, in which nobody can harm anybody, is undecided.")
    if state.options.zero_hp != "slain":
        lines.append("One who is down at the end counts as slain.")
    lines.append(f"A fight is undecided after {limits.ROUNDS} rounds, or if both sides fall.")
    return lines


def _factions(state: State, tally: Tally) -> Iterator[str]:
    if factions := [section for section in sections(state) if section.stance]:
        titles = words.joined([section.title for section in factions])
        yield f"Nobody parleys, so only an attack changes a stance: {titles}."
        shares = (
            f"{section.name} in {words.percent(tally.holding[section.camp] / tally.fights)}"
            for section in factions
        )
        yield f"Still able to fight at the end: {'; '.join(shares)}."
    if any(faction.stance != "hostile" for faction in state.factions):
        yield "Friends and neutrals who die are not counted among the foes slain."


def _deeds(state: State, everyone: list[Combatant]) -> Iterator[str]:
    if doers := [who for attempt in state.attempts for who in attempt.who]:
        who = words.names(state, doers)
        yield f"Declared deeds are done ({who}), but nothing comes of a free one."
    if holders := [one.id for one in everyone if any(item.count for item in one.sheet.items)]:
        yield f"The items of {words.names(state, holders)} are used only where declared."


def _gather(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for key, who in pairs:
        found.setdefault(key, []).append(who)
    return found


def _start(state: State) -> Iterator[str]:
    progress = state.progress
    if progress.outcome:
        yield f"This fight is over already. {words.outcome(progress.outcome, progress.how)}."
    elif progress.round:
        step = words.step_name(progress.step, progress.first).lower()
        yield f"From round {progress.round} ({step}), with hit points as they stand."
    else:
        apart = f"From the prep, {words.distance(state, state.setup.distance)} apart"
        if progress.stage == "surprise":
            yield f"{apart}; surprise and distance are rolled for each fight."
        elif len(progress.surprised) == 1:
            yield f"{apart}. {words.side_does(progress.surprised[0], 'is', 'are')} surprised."
        else:
            yield f"{apart}, with no surprise."
    if rolled := unrolled(state):
        yield f"Hit points are rolled afresh for {words.names(state, [one.id for one in rolled])}."


def _powers(state: State, everyone: list[Combatant], tables: Tables, tally: Tally) -> Iterator[str]:
    def listed(pairs: Iterable[tuple[str, int]]) -> str:
        found = _gather(pairs).items()
        return "; ".join(f"{name} ({words.names(state, who, 3)})" for name, who in found)

    used = [
        f"{name} ({words.names(state, who, 3)}) in {'up to ' * (len(who) > 1)}"
        + words.percent(max(tally.powers[one, name] for one in who) / tally.fights)
        for name, who in _gather((name, who) for who, name in sorted(tally.powers) if who).items()
    ]
    if used:
        yield f"Used, as a share of the fights: {'; '.join(used)}."
    idle: list[tuple[str, int]] = []
    left_out: list[tuple[str, int]] = []
    for one in everyone:
        for name in one.spells_left:
            spell = tables.spell(name, one.sheet.casting_class)
            if not tally.powers[one.id, name]:
                (idle if spell and spell.cast_unbidden else left_out).append((name, one.id))
        for trait in one.sheet.traits:
            rule = tables.traits.get(trait.name)
            if rule is None or rule.trigger == "word":
                left_out.append((trait.name, one.id))
            elif rule.power and not tally.powers[one.id, rule.power.name]:
                idle.append((rule.power.name, one.id))
    if idle:
        yield f"Never came into play: {listed(idle)}."
    if left_out:
        yield f"Left out, as they need a referee: {listed(left_out)}."
    unprepared = [
        one.id
        for one in everyone
        if (kind := one.sheet.casting_class) and not one.sheet.spells
        if any(tables.class_level(kind, one.sheet.casting_level).spells)
    ]
    if unprepared:
        yield f"No spells are listed for {words.names(state, unprepared)}, so none are cast."


def _orders(state: State, everyone: list[Combatant]) -> Iterator[str]:
    given: dict[Order, list[int]] = {}
    for one in everyone:
        if one.status.order:
            given.setdefault(one.status.order, []).append(one.id)
    for order, who in given.items():
        are = words.verb(who, "is", "are")
        yield f"{words.names(state, who)} {are} to {words.order(state, order)} throughout."
    if not all(one.status.order for one in everyone):
        yield f"Everyone {'else ' * bool(given)}acts by standing orders, player characters too."


def forecast_document(state: State, tables: Tables, tally: Tally, seed: int) -> Document:
    found = chances(tally)
    head = ("Outcome", "Chance", "Margin (95%)", "Including")
    width = len(head) if any(one.part for one in found) else len(head) - 1
    outcomes = tuple((one.title, f"{one.share:.1%}", one.margin, one.part)[:width] for one in found)
    dying = tuple(
        (risk.name, words.percent(risk.slain), words.percent(risk.out))
        for risk in risks(state, tally)
    )
    spreads = [
        Text(
            f"{chart.title}, mean {chart.mean:.1f}:  "
            + ", ".join(
                f"{label} in {words.percent(share)}" for label, share in chart.bars if share
            )
        )
        for chart in charts(tally)
    ]
    return Document(
        f"Forecast: {state.setup.title}",
        f"{words.counted(tally.fights, 'fight')}, seed {seed}",
        (
            Table(head[:width], outcomes),
            Table(RISK_HEADINGS, dying),
            *spreads,
            Heading("It assumes"),
            Items(tuple(map(LogLine, assumptions(state, tables, tally)))),
        ),
    )
