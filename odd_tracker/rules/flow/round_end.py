"""After step 8: regeneration, expiring effects and the next round's arrivals."""

from odd_tracker.domain.commands import Answer
from odd_tracker.domain.facts import Arrived, Lifted, Passed, Regenerated
from odd_tracker.domain.prompts import AskArrivals, AskExpiry, AskRegeneration
from odd_tracker.domain.record import replace
from odd_tracker.rules.combat.harm import seal_fate, wound
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.effects import lay_on, lift

_USUAL_REGENERATION = 3


def ask_regeneration(fight: Fight, _who: int = 0) -> AskRegeneration | None:
    gains = tuple(
        (one.id, min(trait.amount or _USUAL_REGENERATION, one.status.max_hp - one.status.hp))
        for one in fight.combatants.values()
        for trait in one.sheet.traits
        if trait.name == "regenerate" and one.can_be_reached and one.status.hp < one.status.max_hp
    )
    return AskRegeneration(gains) if gains else None


def answer_regeneration(fight: Fight, asked: AskRegeneration, answer: Answer) -> None:
    if answer.choice == "pass":
        fight.record(Passed("regeneration", tuple(who for who, _ in asked.gains)))
    else:
        fight.record(Regenerated(tuple(wound(fight, who, -gain) for who, gain in asked.gains)))


def ask_expiry(fight: Fight, _who: int = 0) -> AskExpiry | None:
    effects = tuple(
        (one.id, effect)
        for one in fight.combatants.values()
        for effect in one.status.effects
        if effect.until is not None and effect.until <= fight.round and one.status.fate != "slain"
    )
    return AskExpiry(effects) if effects else None


def answer_expiry(fight: Fight, asked: AskExpiry, answer: Answer) -> None:
    """Passing makes them last one more round."""
    for name in dict.fromkeys(effect.name for _, effect in asked.effects):
        bearers = {who: effect for who, effect in asked.effects if effect.name == name}
        for who, effect in bearers.items():
            if answer.choice == "pass":
                lay_on(fight, who, replace(effect, until=fight.round + 1))
            else:
                lift(fight, who, name)
        fight.record(Lifted(tuple(bearers), name, "prolonged" if answer.choice else "expired"))


def ask_arrivals(fight: Fight, _who: int = 0) -> AskArrivals | None:
    who = tuple(
        one.id
        for one in fight.combatants.values()
        if one.status.fate == "reserve" and 0 < one.status.arrives <= fight.round + 1
    )
    return AskArrivals(who) if who else None


def answer_arrivals(fight: Fight, asked: AskArrivals, answer: Answer) -> None:
    """Passing holds them back one round."""
    if answer.choice == "pass":
        for who in asked.who:
            fight.set_status(who, arrives=fight.round + 2)
        fight.record(Passed("arrival", asked.who))
        return
    for who in asked.who:
        seal_fate(fight, who, "fighting")
    fight.record(Arrived(asked.who, fight.round + 1))
