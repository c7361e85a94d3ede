"""The attack roll of a deed, and what a hit with it does."""

from typing import Literal

from odd_tracker.domain.attack import Attack, Fire
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.deed import Attempt, Deed
from odd_tracker.domain.dice import NO_DICE
from odd_tracker.domain.power import Power
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm
from odd_tracker.rules.combat.capability import series
from odd_tracker.rules.combat.hitting import blow, shot
from odd_tracker.rules.combat.missiles import band_at
from odd_tracker.rules.combat.wards import power_ward
from odd_tracker.rules.deeds.attempts import update
from odd_tracker.rules.deeds.reach import THROWN_AS, targets_in_reach
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.powers import work
from odd_tracker.rules.magic.targets import can_take


def deed_attack(fight: Fight, deed: Deed, doer: Combatant, target: Combatant) -> Attack:
    if deed.attack == "throw":
        attack = _throw(fight, doer, target, through_armor=deed.power is not None)
    else:
        kind, attacks, bonus = series(fight, doer, target)
        attack = blow(fight, doer, target, kind, bonus if attacks == 1 else None)
    attack = replace(attack, deed=deed.name, ward="", share=1)
    power = deed.power
    if power and deed.attack == "throw":
        attack = replace(attack, weapon=power.name.lower())
    if power is None or not _only_wounds(power):
        purpose: Literal["grapple", "deed"] = "grapple" if deed.does == "grapple" else "deed"
        return replace(attack, purpose=purpose, damage=NO_DICE)
    ward, share = power_ward(fight, power, target, by_referee=False)
    if not can_take(fight, power, target):
        ward, share = f"not {power.only}" if power.only else power.spares, 0
    return replace(attack, damage=power.amount, ward=ward, share=share)


def _only_wounds(power: Power) -> bool:
    """Then its dice are the hit's damage. Any other power is worked after the hit."""
    return bool(power.amount) and not (power.save or power.heals or power.scale)


def _throw(fight: Fight, doer: Combatant, target: Combatant, through_armor: bool) -> Attack:
    """A flask need only break on its target, so armor does not count."""
    if through_armor:
        target = replace(target, sheet=replace(target.sheet, ac=9, magic_armor=0, traits=()))
    arm, ground = Arm(THROWN_AS), fight.ground
    inches = ground.distance(doer, target)
    band = doer.deeds.aim.band or band_at(fight, arm, inches) or "long"
    fire = Fire("ordinary", band, inches if ground.measured else None, thrown=True)
    return replace(shot(fight, doer, target, arm, fire), weapon="missile", arm=None)


def ask_roll(fight: Fight, attempt: Attempt) -> AskAttack | None:
    """Of the first doer who has not made its own."""
    for doer in fight.on_field(attempt.who):
        if doer.able and doer.id not in attempt.tried:
            aimed = [] if attempt.deed.does == "grapple" else [doer.deeds.aim.target]
            targets = fight.on_field(aimed) or targets_in_reach(fight, attempt, doer)
            if targets := [target for target in targets if target.present]:
                attack = deed_attack(fight, attempt.deed, doer, targets[0])
                return AskAttack(attack, attempt=attempt)
    return None


def note_roll(fight: Fight, attempt: Attempt, who: int, hit: bool) -> None:
    hits = (*attempt.hits, who) if hit else attempt.hits
    update(fight, attempt, replace(attempt, tried=(*attempt.tried, who), hits=hits))


def follow_hit(fight: Fight, deed: Deed, attack: Attack) -> None:
    power, target = deed.power, fight.combatants[attack.target]
    if power is None or not attack.share or not target.present:
        return
    if attack.purpose == "wound":
        if not (power.effect or power.slays or power.drain):
            return
        effect = power.effect and replace(power.effect, first=fight.round + 1)
        power = replace(power, amount=None, effect=effect)
    work(fight, fight.combatants[attack.striker], power, (target.id,), deed=True)
