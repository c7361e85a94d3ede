"""The two doors into the rules: what is asked now, and what a command does."""

from collections.abc import Callable
from typing import Any

from odd_tracker.domain import commands as c
from odd_tracker.domain.attack import Attack, FirstBlow
from odd_tracker.domain.dice import Dice
from odd_tracker.domain.journal import Action
from odd_tracker.domain.power import Power
from odd_tracker.domain.prompts import Outlook, Prompt
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.combat.first_blow import first_blow
from odd_tracker.rules.combat.melee import blows_left, must_wait
from odd_tracker.rules.combat.missiles import volley
from odd_tracker.rules.combat.morale import checks_due
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow import answers, casting, ending
from odd_tracker.rules.flow.round import ask, back, replan, settle, skip
from odd_tracker.rules.magic.targets import proposed
from odd_tracker.rules.referee import editing, orders, roster, rulings

_Rule = Callable[[Fight, Any], None]
# These carry the fight forward.
_FLOW: dict[type, _Rule] = {
    c.Answer: answers.answer,
    c.Finish: answers.finish,
    c.PlayOn: answers.play_on,
    c.Skip: skip,
    c.Back: back,
}
# These step in from the side, and the stage under way is planned again after each.
_INTERVENTIONS: dict[type, _Rule] = {
    c.EndFight: ending.end_fight,
    c.Resume: ending.resume,
    c.Award: ending.award,
    c.Add: roster.add,
    c.Muster: roster.muster,
    c.HoldInReserve: roster.hold_in_reserve,
    c.Copy: roster.copy,
    c.Dismiss: roster.dismiss,
    c.Edit: editing.edit,
    c.GiveOrder: orders.give_order,
    c.Draw: orders.draw,
    c.SetMark: orders.mark,
    c.TakeAim: orders.take_aim,
    c.Cast: casting.cast,
    c.Wound: rulings.record_wounds,
    c.SetFate: rulings.set_fate,
    c.Place: rulings.place,
    c.Afflict: rulings.afflict,
    c.Lift: rulings.lift,
    c.Engage: rulings.engage,
    c.Part: rulings.part,
    c.SwapFirstBlow: rulings.swap_first_blow,
    c.Correct: rulings.correct,
    c.Note: rulings.note,
    c.ChangeSetup: rulings.change_setup,
    c.ChangeRules: rulings.change_rules,
}


def prompt(state: State, tables: Tables, who: int = 0) -> Prompt:
    """With `who`, that one's blow or shot, if it has one and no foe must strike before it."""
    fight = Fight(state, tables)
    asked = settle(fight)
    return (ask(fight, who) if who in state.combatants else None) or asked


def decide(state: State, command: c.Command, tables: Tables, dice: Dice) -> Action:
    """The entries of one action, up to the next prompt; or a Refusal that says why not."""
    fight = Fight(state, tables, dice)
    _carry_out(fight, command)
    settle(fight)
    fight.record()
    return tuple(fight.entries)


def _carry_out(fight: Fight, command: c.Command) -> None:
    if isinstance(command, c.Together):
        for part in command.commands:
            _carry_out(fight, part)
    elif rule := _FLOW.get(type(command)):
        rule(fight, command)
    else:
        before = fight.snapshot()
        _INTERVENTIONS[type(command)](fight, command)
        if fight.state != before:
            replan(fight, before)


def outlook(state: State, tables: Tables) -> Outlook:
    progress = state.progress
    if not progress.under_way:
        return Outlook()
    fight = Fight(state, tables)
    morale_due = tuple(checks_due(fight))
    if fight.way == "steps":
        return Outlook(morale_due=morale_due)

    def shooters(step: Step) -> tuple[int, ...]:
        if progress.step == step:
            done = (cue.who for cue in state.queue if state.combatants[cue.who].deeds.done != step)
            return tuple(done)
        return tuple(cue.who for cue in volley(fight, step)) if progress.step < step else ()

    engaged = [one for one in state.combatants.values() if one.pairs]
    blows = {one.id: blows_left(fight, one) for one in engaged if progress.step <= Step.MELEE}
    return Outlook(
        sum(blows.values()),
        shooters(Step.MISSILES),
        shooters(Step.SECOND_SHOTS),
        morale_due,
        tuple(who for who, left in blows.items() if left),
    )


def open_attacks(state: State, tables: Tables, who: int) -> list[Attack]:
    """That one's next attack, at each target that it could choose."""
    return orders.open_attacks(Fight(state, tables), state.combatants[who])


def waits_for(state: State, tables: Tables, who: int) -> int:
    """The foe who must strike before that one may; 0 for none."""
    fight = Fight(state, tables)
    if state.progress.stage != "blows" or not blows_left(fight, state.combatants[who]):
        return 0
    return must_wait(fight, who)


def first_blow_between(state: State, tables: Tables, one: int, other: int) -> FirstBlow | None:
    """As it stands in their melee, if they are in one."""
    pair = state.combatants[one].pair_with(other)
    return first_blow(Fight(state, tables), pair) if pair else None


def proposed_targets(state: State, tables: Tables, who: int, power: Power) -> tuple[int, ...]:
    return proposed(Fight(state, tables), state.combatants[who], power)
