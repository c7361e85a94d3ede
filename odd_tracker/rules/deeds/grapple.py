"""Those who have taken hold roll their hit dice against the victim's."""

from odd_tracker.domain import limits
from odd_tracker.domain.changes import SetAttempts
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.deed import Attempt, Deed
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.facts import Grappled
from odd_tracker.domain.power import Effect
from odd_tracker.domain.prompts import AskDeed
from odd_tracker.domain.record import replace
from odd_tracker.rules.combat.holds import GRAPPLED, PINNED, let_go
from odd_tracker.rules.deeds.attempts import update
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.magic.effects import lay_on, lift


def _holders(fight: Fight, attempt: Attempt) -> list[Combatant]:
    return [one for one in fight.on_field(attempt.hits) if one.able and one.id in attempt.who]


def roll_again(fight: Fight, victim: Combatant) -> None:
    """One who is pinned struggles against those who hold it. A tie is rolled again anyway."""
    holders = ids(one for one in fight.combatants.values() if one.status.holding == victim.id)
    if holders and PINNED in victim.status.effects:
        deed = Deed("grapple", "Grapple", when="now", aim="foe", attack="blow", does="grapple")
        again = Attempt(holders, deed, (victim.id,), fight.round, tried=holders, hits=holders)
        fight.change(SetAttempts((*fight.state.attempts, again)))


def ask_contest(fight: Fight, attempt: Attempt) -> AskDeed | None:
    holders, victims = _holders(fight, attempt), fight.on_field(attempt.targets)
    if not (holders and victims):
        return None
    theirs = min(limits.DICE, sum(one.sheet.hit_dice.dice for one in holders))
    return AskDeed(attempt, (Throw(theirs), Throw(victims[0].sheet.hit_dice.dice)))


def answer_contest(fight: Fight, asked: AskDeed, answer: Answer) -> None:
    attempt, (theirs, its) = asked.attempt, asked.dice
    holders, victim = ids(_holders(fight, attempt)), fight.on_field(attempt.targets)[0].id
    rolls = None if answer.choice else (fight.roll(theirs), fight.roll(its))
    lead = rolls[0].natural - rolls[1].natural if rolls else 1 if answer.choice == "hit" else -1
    deed = replace(attempt.deed, when="melee")
    again = replace(attempt, who=holders, deed=deed, tried=holders, hits=holders, begun=False)
    update(fight, attempt, None if lead else replace(again, round=fight.round + 1))
    for hold in (PINNED, GRAPPLED):
        lift(fight, victim, hold.name)
    for who in holders:
        if fight.combatants[who].status.holding not in (0, victim):
            let_go(fight, who)
        fight.set_status(who, holding=victim if lead >= 0 else 0)
    if lead >= 0:
        lay_on(fight, victim, PINNED if lead else GRAPPLED)
        fight.record(Grappled(holders, victim, "pinned" if lead else "tie", (theirs, its), rolls))
        return
    each, over = divmod(-lead, len(holders))
    stunned = tuple(each + (place < over) for place in range(len(holders)))
    for who, rounds in zip(holders, stunned, strict=True):
        if rounds:
            lay_on(fight, who, Effect("Stunned", "stunned", fight.round + rounds))
    fight.record(Grappled(holders, victim, "thrown off", (theirs, its), rolls, stunned))
