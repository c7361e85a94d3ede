"""At each round's end, one whose wounds are being tallied may give in."""

from odd_tracker.domain.commands import Answer
from odd_tracker.domain.dice import D100
from odd_tracker.domain.facts import Subdued
from odd_tracker.domain.prompts import AskSubdual
from odd_tracker.domain.state import Step
from odd_tracker.rules.combat.harm import seal_fate
from odd_tracker.rules.fight import Fight


def is_being_subdued(fight: Fight, who: int) -> bool:
    return any(who in one.status.subduing and one.able for one in fight.combatants.values())


def ask_subdual(fight: Fight, _who: int = 0) -> AskSubdual | None:
    for one in fight.combatants.values():
        status = one.status
        if not status.tally or not one.present or one.deeds.done == Step.SPELLS_GO_OFF:
            continue
        if is_being_subdued(fight, one.id):
            return AskSubdual(one.id, status.tally, min(100, 100 * status.tally // status.max_hp))
    return None


def answer_subdual(fight: Fight, asked: AskSubdual, answer: Answer) -> None:
    roll = None if answer.choice else fight.roll(D100)
    yields = roll.natural <= asked.need if roll else answer.choice == "hit"
    fight.set_deeds(asked.who, done=int(Step.SPELLS_GO_OFF))
    if yields:
        seal_fate(fight, asked.who, "captured")
    fight.record(Subdued(asked.who, asked.tally, asked.need, yields, roll))
