"""The moments at which monsters' powers work: on a hit, and as breath before the blows."""

from msgspec.structs import replace

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.facts import Passed, Tried
from odd_tracker.domain.power import Casting
from odd_tracker.domain.prompts import AskPower
from odd_tracker.domain.state import Queued, table_order
from odd_tracker.domain.tables import TraitRule
from odd_tracker.rules.combat.capability import profile
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.powers import throws, work
from odd_tracker.rules.magic.targets import can_take, with_targets


def _comes_into_play(fight: Fight, who: int, trait: TraitRule) -> bool:
    if trait.dice is None:
        return True
    roll = fight.roll(trait.dice)
    fight.record(Tried(who, trait.name, trait.dice, trait.need, roll))
    return roll.natural + trait.dice.plus >= trait.need


def after_a_hit(fight: Fight, who: int, target: int) -> None:
    striker = fight.combatants[who]
    for own in striker.sheet.traits:
        trait = fight.tables.traits.get(own.name)
        if not (trait and trait.power and trait.trigger == "hit"):
            continue
        power = trait.power
        if power.drain and own.amount:
            power = replace(power, drain=own.amount)
        if can_take(fight, power, fight.combatants[target]) and _comes_into_play(fight, who, trait):
            work(fight, striker, power, (target,))


def _breath(fight: Fight, one: Combatant) -> TraitRule | None:
    if one.deeds.breathed or not fight.acts(one):
        return None
    for trait in profile(one.sheet, fight.tables).traits.values():
        if trait.trigger == "breath" and trait.power:
            used = one.status.spent.count(trait.power.name)
            if not trait.uses or used < trait.uses:
                return trait
    return None


def line_up_breath(fight: Fight) -> None:
    breathers = [
        one for one in fight.combatants.values() if one.sheet.traits and _breath(fight, one)
    ]
    fight.set_queue(Queued(one.id) for one in sorted(breathers, key=table_order))


def ask_breath(fight: Fight, _who: int = 0) -> AskPower | None:
    for cue in fight.state.queue:
        one = fight.combatants[cue.who]
        if (trait := _breath(fight, one)) and trait.power:
            casting = with_targets(fight, one, one.deeds.casting or Casting(trait.power))
            if casting.targets:
                dice = throws(fight, one, casting.power, casting.targets)
                if trait.dice:
                    return AskPower(one.id, casting, (trait.dice, *dice), trait.need)
                return AskPower(one.id, casting, dice)
    return None


def answer_breath(fight: Fight, asked: AskPower, answer: Answer) -> None:
    """Breathing takes the place of its blows."""
    one, power = fight.combatants[asked.who], asked.casting.power
    trait = _breath(fight, one)
    assert trait and trait.power
    fight.set_deeds(one.id, breathed=True, casting=None)
    if answer.choice in ("pass", "miss"):
        fight.record(Passed("breath", (one.id,)))
    elif answer.choice == "hit" or _comes_into_play(fight, one.id, trait):
        fight.set_deeds(one.id, busy=True)
        # Another breath in place of its own still counts as one of the day's.
        fight.set_status(one.id, spent=(*one.status.spent, trait.power.name))
        work(fight, one, power, asked.casting.targets)


def end_breath(fight: Fight) -> None:
    """A breath that was aimed and then skipped does not go off in step 8."""
    for cue in fight.state.queue:
        deeds = fight.combatants[cue.who].deeds
        if deeds.casting and not deeds.busy:
            fight.set_deeds(cue.who, casting=None)
