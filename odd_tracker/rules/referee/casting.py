"""The referee declares, aims or takes back a spell."""

from math import inf

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Cast
from odd_tracker.domain.facts import Declared
from odd_tracker.domain.power import Power
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Queued, Step
from odd_tracker.rules.deeds.attempts import withdraw
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.powers import work
from odd_tracker.rules.magic.spells import begin_casting, spend
from odd_tracker.rules.tactics.spells import with_targets


def cast(fight: Fight, command: Cast) -> None:
    (one,), casting = fight.named([command.who]), command.casting
    if casting is None:
        if one.status.casting:
            fight.set_status(one.id, casting=None)
            fight.record(Declared(one.id, None))
        return
    power, progress = casting.power, fight.state.progress
    if casting.targets:
        fight.named(casting.targets)
    if casting.at:
        _check_range(fight, one, power, fight.named(casting.at))
    breathing = fight.way != "steps" and progress.stage == "breath"
    breathing = breathing and Queued(one.id) in fight.state.queue
    under_way = one.deeds.casting and one.deeds.casting.power.name == power.name
    if under_way or (breathing and power.kind == "innate" and not one.deeds.breathed):
        fight.set_deeds(one.id, casting=casting)
        fight.record(Declared(one.id, casting))
        return
    if not one.able:
        raise Refusal(f"{one.name} is in no state to cast.")
    if power.kind == "spell" and one.sheet.spells and power.name not in one.spells_left:
        why = "has already cast" if power.name in one.sheet.spells else "has not prepared"
        raise Refusal(f"{one.name} {why} {power.name}. It can still be read from a scroll.")
    withdraw(fight, {one.id})
    if not command.now:
        fight.set_status(one.id, casting=casting)
        fight.record(Declared(one.id, casting))
    elif not progress.under_way or progress.step == Step.SPELLS_GO_OFF:
        spend(fight, one.id, power)
        work(fight, one, power, with_targets(fight, one, casting).targets)
    elif one.deeds.casting:
        raise Refusal(f"{one.name} is already casting {one.deeds.casting.power.name}.")
    else:
        begin_casting(fight, one.id, casting, late=progress.step > Step.SPELLS_BEGIN)


def _check_range(fight: Fight, caster: Combatant, power: Power, named: list[Combatant]) -> None:
    """Those named may still come a move nearer before it goes off."""
    there = fight.ground.nearest_first(caster, [one for one in named if one.can_be_reached])
    if not there:
        raise Refusal(f"{named[0].name} is out of the fight.")
    reach = (power.range if power.aim == "foes" else 0) or inf
    if all(fight.ground.distance(caster, one) > reach + one.move for one in there):
        raise Refusal(f"{there[0].name} is out of the range of {power.name}.")
