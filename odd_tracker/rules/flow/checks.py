"""Morale checks and reactions, whether they fall due or the referee calls for them."""

from collections.abc import Sequence
from typing import Literal

from odd_tracker.domain.attack import MoraleCheck
from odd_tracker.domain.changes import SetCalls
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.deed import Call
from odd_tracker.domain.dice import TWO_D6, Roll
from odd_tracker.domain.enmity import are_enemies, camps, stance_of
from odd_tracker.domain.faction import STANCES, Stance
from odd_tracker.domain.facts import MoraleChecked, Reaction
from odd_tracker.domain.prompts import AskMorale, AskReaction
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Suggestion
from odd_tracker.rules.combat.factions import Cause, bands, take_stance
from odd_tracker.rules.combat.harm import seal_fate
from odd_tracker.rules.combat.holds import let_go
from odd_tracker.rules.combat.morale import called_check, next_check_due
from odd_tracker.rules.deeds.attempts import lose, withdraw
from odd_tracker.rules.deeds.flight import take_flight
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.flow.ending import note_talk


def ask_call(fight: Fight) -> AskMorale | AskReaction | None:
    for call in fight.state.calls:
        if standing := _standing(fight, call):
            if call.check == "reaction":
                return AskReaction(ids(standing), call.modifier)
            return AskMorale(called_check(fight, standing, call.modifier))
    return None


def _standing(fight: Fight, call: Call) -> list[Combatant]:
    standing = [one for one in fight.on_field(call.who) if one.able]
    return [one for one in standing if call.check == "morale" or one.side == "foes"]


def _answered(fight: Fight) -> None:
    calls = fight.state.calls
    place = next(place for place, call in enumerate(calls) if _standing(fight, call))
    fight.change(SetCalls(calls[place + 1 :]))


def ask_morale(fight: Fight, _who: int = 0) -> AskMorale | None:
    check = next_check_due(fight)
    return AskMorale(check) if check else None


def answer_morale(fight: Fight, asked: AskMorale, answer: Answer) -> None:
    check, choice = asked.check, answer.choice
    roll = None if choice and not answer.dice else fight.roll(TWO_D6)
    if check.called:
        _answered(fight)
    else:
        for who in check.who:
            fight.set_status(who, morale_checks=1 + check.second)
    if choice == "pass" or (roll and roll.natural >= check.need):
        fight.record(MoraleChecked(check, "stands", roll))
    elif choice == "run":
        break_and_run(fight, check, roll)
    else:
        fate: Literal["captured", "fled"] = "captured" if choice == "surrender" else "fled"
        for who in check.who:
            seal_fate(fight, who, fate)
        fight.record(MoraleChecked(check, fate, roll))


def break_and_run(fight: Fight, check: MoraleCheck, roll: Roll | None = None) -> None:
    withdraw(fight, check.who)
    for who in check.who:
        if fight.combatants[who].status.holding:
            let_go(fight, who)
        take_flight(fight, who)
    fight.record(MoraleChecked(check, "runs", roll))


def answer_reaction(fight: Fight, asked: AskReaction, answer: Answer) -> None:
    if asked.who:
        _answered(fight)
    if answer.choice == "pass":
        return
    roll, rows = fight.roll(TWO_D6), fight.tables.reactions
    total = roll.natural + asked.modifier
    row = next((n for n, (most, _) in enumerate(rows) if total <= most), len(rows) - 1)
    stance = STANCES[min(row, len(STANCES) - 1)]
    who = asked.who or _first_band(fight)
    fight.set_progress(suggestion=Suggestion(who, stance, fight.round))
    fight.record(Reaction(roll, rows[row][1], asked.who, asked.modifier, stance))
    if answer.choice == "adopt" and fight.state.reacting():
        adopt_stance(fight)


def _first_band(fight: Fight) -> tuple[int, ...]:
    """Of those met, the first who are not the party's friends."""
    bands = [[one for one in band if one.present] for band in camps(fight.state).values()]
    strangers = (band for band in bands if band and stance_of(fight.state, band[0]) != "friendly")
    return ids(next(strangers, ()))


def adopt_stance(fight: Fight) -> None:
    suggestion = fight.state.progress.suggestion
    if suggestion is None:
        raise Refusal("No reaction has been rolled just now. Check a reaction, or set the stance.")
    if not (standing := fight.state.reacting()):
        raise Refusal("Those whose reaction was rolled are out of the fight.")
    change_stance(fight, standing, suggestion.stance, "reaction")


def change_stance(fight: Fight, chosen: Sequence[Combatant], stance: Stance, why: Cause) -> None:
    changing = [one for one in chosen if stance_of(fight.state, one) != stance]
    for faction in bands(fight, changing):
        take_stance(fight, faction, stance, why)
    if fight.state.progress.suggestion:
        fight.set_progress(suggestion=None)
    if changing and stance != "hostile":
        _call_off_deeds(fight, set(ids(changing)))
        note_talk(fight)


def _call_off_deeds(fight: Fight, spared: set[int]) -> None:
    """What was aimed at them, or by them, in enmity."""
    for attempt in fight.state.attempts:
        doers, targets = fight.on_field(attempt.who), fight.on_field(attempt.targets)
        harmful = attempt.deed.attack and not attempt.begun
        concerned = harmful and not spared.isdisjoint((*attempt.who, *attempt.targets))
        if concerned and doers and not any(are_enemies(fight.state, doers[0], t) for t in targets):
            lose(fight, attempt, "no target")
    for one in list(fight.combatants.values()):
        victim = fight.combatants.get(one.status.holding)
        if victim and not are_enemies(fight.state, one, victim):
            let_go(fight, one.id)
