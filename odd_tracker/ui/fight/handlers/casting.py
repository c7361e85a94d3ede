"""Choosing a spell, a wand or a power."""

from functools import partial

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Cast
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.power import Casting, Power
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.tables import Castable, Spell, Tables
from odd_tracker.report import words
from odd_tracker.report.cards import rows
from odd_tracker.rules import engine
from odd_tracker.rules.magic.spells import works_at_once
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import (
    Ids,
    pick_combatants,
    pick_targets,
    with_actors,
)
from odd_tracker.ui.widgets.choice import Choice, More

_Pick = Choice[tuple[int, Power | None]]
_ANOTHER = Power("")


def cast(frame: Frame) -> None:
    """With nobody selected, all the casters' spells are in one list."""
    desk = frame.desk
    casters = [
        one
        for one in desk.state.in_order()
        if one.able and spell_choices(desk.state, desk.encounter.tables, one)
    ]
    if casters and not desk.selected:
        _offer(frame, tuple(one.id for one in casters))
    else:
        with_actors(frame, "Who casts?", lambda who: _offer(frame, who))


def _offer(frame: Frame, who: Ids) -> None:
    state, tables = frame.desk.state, frame.desk.encounter.tables
    chosen = [state.combatants[one] for one in who]
    casters = [one for one in chosen if one.able or one.status.casting]
    if not casters:
        raise Refusal(f"{chosen[0].name} cannot cast: {rows.doing(chosen[0], state)}.")
    casters.sort(key=lambda one: not one.sheet.spells)
    casters.sort(key=lambda one: (one.side != "party", one.sheet.casting_class != "magic-user"))
    own: list[_Pick] = []
    others: list[_Pick] = []
    for one in casters:
        prefix = f"{one.name}: " * (len(casters) > 1)
        own += [
            pick._replace(text=prefix + pick.text) for pick in spell_choices(state, tables, one)
        ]
        others.append(_Pick(f"{prefix}Another spell, wand or scroll…", (one.id, _ANOTHER)))
    if len(casters) == 1:
        others += spell_choices(state, tables, casters[0], items=True)
    title = f"{casters[0].name} casts" if len(casters) == 1 else "Who casts what?"
    frame.picker.pick(
        title,
        own + others,
        lambda picked: _picked(frame, *picked),
        more=More("Name its target now", lambda picked: _picked(frame, *picked, aimed=True)),
    )


def _hint(spell: Spell) -> str:
    return words.dotted(f"level {spell.level}", spell.duration, "resolves itself" * spell.automatic)


def spell_choices(state: State, tables: Tables, one: Combatant, items: bool = False) -> list[_Pick]:
    picks = [_pick(one, found) for found in engine.castable(state, tables, one.id, items)]
    if one.status.casting and not items:
        picks.insert(0, _Pick("No spell after all", (one.id, None)))
    return picks


def _pick(one: Combatant, found: Castable) -> _Pick:
    name, hint = found.power.name, _hint(found.spell) if found.spell else ""
    if found.source == "scroll":
        name = f"Scroll of {name}"
    elif found.source == "trait":
        name, hint = words.capital(found.trait), "its own power"
    elif found.source == "prepared":
        hint = words.dotted(f"{found.left} left", hint or "your own")
    return _Pick(name, (one.id, found.power), hint)


def _picked(frame: Frame, who: int, power: Power | None, aimed: bool = False) -> None:
    desk = frame.desk
    declare = partial(_aim if aimed else _declare, frame, who)
    if power is None:
        desk.run(Cast(who, None))
    elif power is _ANOTHER:
        from odd_tracker.ui.fight.dialogs.effect_dialog import PowerDialog

        blank = Power("", "item", "foes")
        PowerDialog(frame, blank, declare).open()
    elif works_at_once(desk.state, power):
        use_now(frame, who, power)
    else:
        declare(power)


def _aim(frame: Frame, who: int, power: Power) -> None:
    state = frame.desk.state
    caster = state.combatants[who]
    there = [one for one in state.in_order() if one.can_be_reached]
    there.sort(key=lambda one: are_comrades(caster, one) == (power.aim == "foes"))
    title = f"{caster.name} casts {power.name} at whom?"
    pick_combatants(frame, title, there, partial(_declare, frame, who, power))


def _declare(frame: Frame, who: int, power: Power, at: Ids = ()) -> None:
    desk = frame.desk
    desk.run(Cast(who, Casting(power, at=at)))
    if desk.state.combatants[who].status.casting and desk.state.progress.step > Step.SPELLS_BEGIN:
        desk.say(f"{power.name} will begin next round. Overrule, on that row, begins it now.")


def use_now(frame: Frame, who: int, power: Power) -> None:
    desk = frame.desk
    usual = engine.proposed_targets(desk.state, desk.encounter.tables, who, power)
    pick_targets(
        frame,
        power,
        usual,
        lambda one: one.id not in usual,
        lambda targets: desk.run(Cast(who, Casting(power, targets), now=True)),
    )
