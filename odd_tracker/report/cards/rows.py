"""The words of the combatant table: what one or a group is doing, and what to know of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from odd_tracker.domain.campaign.lights import is_light, turns_left
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.deed import Attempt
from odd_tracker.domain.power import Effect
from odd_tracker.domain.prompts import Outlook
from odd_tracker.domain.sheet import UNMET, Sheet, Side
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words

Tone = Literal["plain", "good", "warning"]
_SHOTS = ("", ", shot once", ", shot twice")


def side_summary(state: State, side: Side) -> str:
    own = [one for one in state.combatants.values() if one.status.side == side]
    return summary(state, side, own)


def summary(state: State, side: Side, own: Sequence[Combatant]) -> str:
    """Of a side, or of one faction of it."""
    reserves = sum(one.status.fate == "reserve" for one in own)
    standing, size = sum(one.able for one in own), len(own) - reserves
    count = f"{standing} standing" if standing == size else f"{standing} of {size} standing"
    dice = "you type the dice" if side in state.setup.typed else "dice are rolled for you"
    return words.dotted(
        count if own else "nobody yet", f"{reserves} in reserve" if reserves else "", dice
    )


def armed_with(one: Combatant, tables: Tables) -> str:
    """The weapon in hand, and then what it shoots or throws; a shooter's bow comes first."""
    launchers = [arm for arm in one.missiles if tables.missiles[arm.name].rate != "thrown"]
    if launchers and not one.pairs:
        arms = [*launchers, one.weapon]
    else:
        natural = [arm for arm in one.weapons if tables.weapons[arm.name].natural]
        arms = [*(natural if one.weapon in natural else [one.weapon]), *one.missiles]
    return words.capital(", ".join(map(str, arms)))


def _state(one: Combatant) -> str:
    """A word for those who are out of the fight, or for what the others are about."""
    status = one.status
    if status.fate == "reserve":
        return f"due in round {status.arrives}" if status.arrives else "in reserve"
    if status.fate == "down" and status.bleeding:
        return f"bleeding, at {words.signed(-status.overkill)}" if status.overkill else "bleeding"
    if status.fate != "fighting":
        return status.fate
    if status.effects and one.disability:
        return one.disability
    if one.dozing:
        return "asleep"
    if status.holding:
        return "grappling"
    if one.pairs:
        return "in melee"
    if one.deeds.behind:
        return "in the second rank"
    return "fleeing" if one.fleeing else ""


def doing(one: Combatant, state: State) -> str:
    status, deeds, out = one.status, one.deeds, _state(one)
    if out not in ("", "grappling", "in melee", "in the second rank", "fleeing"):
        return out
    if status.holding:
        return f"grapples {words.name(state, status.holding)}"
    if attempt := state.attempt_of(one.id):
        return _attempt(attempt, state)
    if status.carrying:
        return f"{'flees with' if one.fleeing else 'carries'} {words.name(state, status.carrying)}"
    if deeds.casting:
        return f"casts {deeds.casting.power.name}"
    if status.casting:
        return f"will cast {status.casting.power.name}"
    if one.pairs:
        if status.order and status.order.kind in ("withdraw", "flee"):
            return f"in melee, to {words.order(state, status.order)}"
        if len(one.pairs) > 1 and state.setup.way == "guided":
            return f"fights {len(one.pairs)} foes"  # the board names them
        return f"fights {words.names(state, one.foes, 3)}"
    if deeds.behind:
        return f"second rank, behind {words.name(state, deeds.behind)}"
    if deeds.late and state.progress.under_way:
        return f"acts in round {state.progress.round + 1}"
    shots = _SHOTS[min(2, deeds.shots)]
    if deeds.move:
        return "halfway" + shots
    if one.fleeing:
        return "fleeing"
    if status.order and status.order.kind == "stand-by":
        return "stands by"
    if status.order and status.order.kind != "hold":
        return words.order(state, status.order) + shots
    if deeds.moved:
        return "moved" + shots
    if status.order:
        return "holds, still shoots" if one.missiles and not shots else "told to hold" + shots
    return "holds" + shots if shots or (one.sheet.player and state.progress.under_way) else ""


def _attempt(attempt: Attempt, state: State) -> str:
    deed = attempt.deed
    if not deed.name:
        return f"deed: {deed.words}"
    phrase = words.deed(state, deed, attempt.who, attempt.targets)
    return words.conjugated([deed], phrase) if attempt.begun else f"will {phrase}"


def group_doing(group: Sequence[Combatant], state: State) -> str:
    left = [one for one in group if one.status.fate != "slain"]
    if not any(one.present for one in left):
        left = list(group)
    states = Counter(map(_state, left))
    planned = {who: attempt for attempt in state.attempts for who in attempt.who}
    deeds = {
        (one.status.order, one.deeds.moved, one.deeds.shots, one.status.carrying, one.deeds.behind)
        for one in left
    }
    attempts = {planned.get(one.id) for one in left}
    if len(attempts) == 1 and None not in attempts:
        return doing(left[0], state)
    if len(states) == len(deeds) == len(attempts) == 1 and "in melee" not in states:
        return doing(left[0], state)
    return ", ".join(
        f"{count} {what or 'free'}" for what, count in sorted(states.items(), reverse=True)
    )


def note(
    group: Sequence[Combatant],
    state: State,
    outlook: Outlook,
    uses: Mapping[str, int] = {},
    rising: Mapping[int, int] = {},
) -> tuple[str, Tone]:
    """What matters most comes first, for the column is narrow. `uses` are left of its breath."""
    living = [one for one in group if one.status.fate in ("fighting", "reserve", "down")]
    bodies = [
        f"{one.name}: {told}" if len(group) > 1 else told
        for one in group
        if (told := words.regrowth(state, one, rising))
    ]
    if not living:
        may_rise = any(one.id in rising for one in group)
        return words.dotted(*bodies, group[0].sheet.notes), "warning" if may_rise else "plain"
    first, progress, ids = living[0], state.progress, {one.id for one in living}
    warnings = [
        f"{check.lost} lost: morale" if not check.lone else "morale due"
        for check in outlook.morale_due
        if not ids.isdisjoint(check.who)
    ]
    if first.deeds.casting and not warnings:
        return "goes off in step 8", "warning"
    warnings += dict.fromkeys(
        words.HINDRANCES[one.status.hindered] for one in living if one.status.hindered
    )
    warnings += bodies
    warnings += [f"tally {one.status.tally}" for one in living if one.status.tally]
    for effect in dict.fromkeys(effect for one in living for effect in one.status.effects):
        plain = effect.condition == "charmed" or words.is_only_a_condition(effect)
        warnings.append((words.condition(effect) if plain else effect.name) + _until(effect, state))
    shoots = progress.step > Step.MISSILES and not ids.isdisjoint(outlook.second_shooters)
    status, sheet = first.status, first.sheet
    in_blows = progress.under_way and progress.stage == "blows"
    struck = in_blows and any(one.deeds.blows for one in living)
    counted = {name.lower() for name in uses}
    marks = [
        "may shoot again" * shoots,
        "hidden" * status.hidden,
        _seen_as(sheet, len(living)),
        "strikes to subdue" if status.subduing else "",
        "above" * status.above,
        "prone" * status.prone,
        f"cover −{status.cover}" * bool(status.cover),
        "reloading" * (status.loaded > progress.round and not first.deeds.shots),
        "has struck" * (struck and ids.isdisjoint(outlook.strikers)),
        f"{status.experience:,} xp" * bool(status.experience),
        " ".join(sheet.notes.split()),
        ", ".join(f"{name.lower()}: {left or 'none'} left" for name, left in uses.items()),
        ", ".join(_times(name, count) for name, count in Counter(first.spells_left).items()),
        ", ".join(_times(item.name, item.count) for item in sheet.items if item.count),
        ", ".join(
            str(one) for one in words.telling_traits(sheet, state) if one.name not in counted
        ),
    ]
    return words.dotted(
        *dict.fromkeys([*warnings, *marks])
    ), "warning" if warnings else "good" if shoots else "plain"


def _until(effect: Effect, state: State) -> str:
    """On an expedition, a light and whatever else outlasts the turn is counted in turns."""
    if effect.until is None:
        return ""
    turns = turns_left(effect, max(0, state.progress.round - 1)) or 1
    if state.visit and state.visit.turn and (turns > 1 or is_light(effect)):
        return f": {words.counted(turns, 'turn')} left"
    return f" to round {effect.until}"


def _times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def _seen_as(sheet: Sheet, count: int) -> str:
    """What the players call it, where that is not its name."""
    if sheet.disguise:
        return f"seen as {sheet.disguise}"
    renumbered = (
        count == 1 and sheet.public_number != UNMET and words.public_name(sheet) != sheet.name
    )
    return f"seen as {words.public_name(sheet)}" if renumbered else ""
