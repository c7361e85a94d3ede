"""Choosing a spell, a wand or a power."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Cast
from odd_tracker.domain.power import Casting, Effect, Power
from odd_tracker.domain.state import Step
from odd_tracker.domain.tables import Spell, Tables
from odd_tracker.report import words
from odd_tracker.rules import engine
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import (
    Ids,
    forget_the_gone,
    pick_targets,
    with_selection,
)
from odd_tracker.ui.widgets.choice import Choice

_Pick = Choice[tuple[int, Power | None]]
_ANOTHER = Power("")


def cast(frame: Frame) -> None:
    """With nobody selected, all the casters' spells are in one list."""
    forget_the_gone(frame)
    desk = frame.desk
    casters = [
        one for one in desk.state.in_order() if one.able and _own(one, desk.encounter.tables)
    ]
    if casters and not desk.selected:
        _offer(frame, tuple(one.id for one in casters))
    else:
        with_selection(frame, "Who casts?", lambda who: _offer(frame, who))


def _offer(frame: Frame, who: Ids) -> None:
    state, tables = frame.desk.state, frame.desk.encounter.tables
    casters = sorted(
        (state.combatants[one] for one in who[:12]), key=lambda one: not one.sheet.spells
    )
    casters.sort(key=lambda one: (one.side != "party", one.sheet.character_class != "magic-user"))
    own: list[_Pick] = []
    others: list[_Pick] = []
    for one in casters:
        prefix = f"{one.name}: " * (len(casters) > 1)
        own += [pick._replace(text=prefix + pick.text) for pick in _own(one, tables)]
        others.append(_Pick(f"{prefix}Another spell, wand or scroll…", (one.id, _ANOTHER)))
    if len(casters) == 1:
        others += _from_items(casters[0], tables)
    title = f"{casters[0].name} casts" if len(casters) == 1 else "Who casts what?"
    frame.picker.pick(title, own + others, lambda picked: _picked(frame, *picked))


def _hint(spell: Spell) -> str:
    return words.dotted(f"level {spell.level}", spell.duration, "resolves itself" * spell.automatic)


def _own(one: Combatant, tables: Tables) -> list[_Pick]:
    sheet = one.sheet
    picks: list[_Pick] = [_Pick("No spell after all", (one.id, None))] if one.status.casting else []
    for name in dict.fromkeys(one.spells_left):
        spell = tables.spell(name, sheet.character_class)
        power = spell.power if spell else Power(name, "spell", effect=Effect(name))
        picks.append(_Pick(name, (one.id, power), _hint(spell) if spell else "your own"))
    if sheet.character_class == "cleric":
        picks.append(_Pick("Turn Undead", (one.id, tables.powers["turn undead"])))
    if sheet.character_class and not sheet.spells:
        slots = tables.class_level(sheet.character_class, sheet.level).spells
        known = [
            spell
            for spell in tables.spells
            if spell.character_class == sheet.character_class and any(slots[spell.level - 1 :])
        ]
        known.sort(key=lambda spell: not spell.automatic)
        picks += [_Pick(spell.power.name, (one.id, spell.power), _hint(spell)) for spell in known]
    for trait in sheet.traits:
        if (rule := tables.traits.get(trait.name)) and rule.power and rule.trigger == "word":
            picks.append(_Pick(words.capital(trait.name), (one.id, rule.power), "its own power"))
    return picks


def _from_items(one: Combatant, tables: Tables) -> list[_Pick]:
    wands = [power for power in tables.powers.values() if power.kind == "item"]
    picks: list[_Pick] = [_Pick(wand.name, (one.id, wand)) for wand in wands]
    for name in dict.fromkeys(spell.power.name for spell in tables.spells):
        spell = tables.spell(name, one.sheet.character_class)
        assert spell
        picks.append(_Pick(f"Scroll of {name}", (one.id, tables.scroll(spell)), _hint(spell)))
    return picks


def _picked(frame: Frame, who: int, power: Power | None) -> None:
    desk = frame.desk
    if power is None:
        desk.run(Cast(who, None))
    elif power is _ANOTHER:
        from odd_tracker.ui.fight.dialogs.effect_dialog import PowerDialog

        blank = Power("", "item", "foes")
        PowerDialog(frame, blank, lambda made: _declare(frame, who, made)).open()
    elif desk.state.progress.outcome or (power.kind == "innate" and not power.table):
        use_now(frame, who, power)
    else:
        _declare(frame, who, power)


def _declare(frame: Frame, who: int, power: Power) -> None:
    desk = frame.desk
    desk.run(Cast(who, Casting(power)))
    if desk.state.combatants[who].status.casting and desk.state.progress.step > Step.SPELLS_BEGIN:
        desk.say(f"{power.name} will begin next round. Overrule, on that row, begins it now.")


def use_now(frame: Frame, who: int, power: Power) -> None:
    """Outside the rounds, and for a gaze, there is no step 8 to wait for."""
    desk = frame.desk
    usual = engine.proposed_targets(desk.state, desk.encounter.tables, who, power)
    pick_targets(
        frame,
        power,
        usual,
        lambda one: one.id not in usual,
        lambda targets: desk.run(Cast(who, Casting(power, targets), now=True)),
    )
