"""What each command does."""

from typing import assert_never

from odd_tracker.domain import commands as c
from odd_tracker.rules.combat.losses import award
from odd_tracker.rules.deeds.flight import evade
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow import answers, ending
from odd_tracker.rules.flow.checks import adopt_stance
from odd_tracker.rules.flow.round import back, replan, skip
from odd_tracker.rules.referee import deeds, editing, factions, orders, roster, rulings, visits
from odd_tracker.rules.referee.casting import cast


def carry_out(fight: Fight, command: c.Command) -> None:
    match command:
        case c.Together():
            for part in command.commands:
                carry_out(fight, part)
        case c.Answer():
            answers.answer(fight, command)
        case c.Finish():
            answers.finish(fight, command)
        case c.PlayOn():
            answers.play_on(fight, command)
        case c.Skip():
            skip(fight, command)
        case c.Back():
            back(fight, command)
        case _:
            before = fight.snapshot()
            _step_in(fight, command)
            if fight.state != before:
                replan(fight, before)


def _step_in(fight: Fight, command: c.Intervention) -> None:
    match command:
        case c.EndFight():
            ending.end_fight(fight, command)
        case c.Resume():
            ending.resume(fight, command)
        case c.Award():
            award(fight, command)
        case c.Add():
            roster.add(fight, command)
        case c.Muster():
            roster.muster(fight, command)
        case c.HoldInReserve():
            roster.hold_in_reserve(fight, command)
        case c.Copy():
            roster.copy(fight, command)
        case c.Dismiss():
            roster.dismiss(fight, command)
        case c.Edit():
            editing.edit(fight, command)
        case c.GiveOrder():
            orders.give_order(fight, command)
        case c.Draw():
            orders.draw(fight, command)
        case c.SetMark():
            orders.mark(fight, command)
        case c.TakeAim():
            orders.take_aim(fight, command)
        case c.Cast():
            cast(fight, command)
        case c.Wound():
            rulings.record_wounds(fight, command)
        case c.RollWound():
            rulings.roll_wound(fight, command)
        case c.RollDice():
            deeds.roll_dice(fight, command)
        case c.Do():
            deeds.do(fight, command)
        case c.RollAttack():
            deeds.roll_attack(fight, command)
        case c.SetStance():
            factions.set_stance(fight, command)
        case c.AdoptStance():
            adopt_stance(fight)
        case c.SetFeud():
            factions.feud(fight, command)
        case c.CallCheck():
            factions.call_check(fight, command)
        case c.Evade():
            evade(fight, command)
        case c.Rout():
            factions.rout(fight, command)
        case c.SetFate():
            rulings.set_fate(fight, command)
        case c.Place():
            rulings.place(fight, command)
        case c.Afflict():
            rulings.afflict(fight, command)
        case c.Lift():
            rulings.lift(fight, command)
        case c.Engage():
            rulings.engage(fight, command)
        case c.Part():
            rulings.part(fight, command)
        case c.SwapFirstBlow():
            rulings.swap_first_blow(fight, command)
        case c.Correct():
            rulings.correct(fight, command)
        case c.Note():
            rulings.note(fight, command)
        case c.ChangeSetup():
            rulings.change_setup(fight, command)
        case c.ChangeRules():
            rulings.change_rules(fight, command)
        case c.TakeParty():
            visits.take_party(fight, command)
        case c.Rehearse():
            visits.rehearse(fight, command)
        case _:
            assert_never(command)
