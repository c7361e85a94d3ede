"""The blows that one has against each foe: its series, extra blows and parries."""

from collections.abc import Callable
from typing import Literal

from odd_tracker.domain.attack import Attack, Modifier
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import FISTS
from odd_tracker.domain.state import Step
from odd_tracker.rules.combat.capability import profile, series, series_against
from odd_tracker.rules.combat.first_blow import first_blow, from_the_rear, in_hand
from odd_tracker.rules.combat.hitting import blow, fantastic_strike
from odd_tracker.rules.fight import Fight

_MELEE = Step.MELEE  # an enum's member is slow to look up


def may_strike(fight: Fight, striker: Combatant) -> bool:
    deeds = striker.deeds
    if not (striker.pairs or deeds.behind) or deeds.done == _MELEE:
        return False
    if deeds.versus and not fight.state.options.extra_blows:
        left = series_against(fight, striker, deeds.versus == "fantastic").attacks - deeds.blows
        return left > 0 and fight.attacks(striker)
    return fight.attacks(striker)


def within_reach(fight: Fight, striker: Combatant) -> list[Combatant]:
    foes = []
    if not striker.pairs and (friend := fight.combatants.get(striker.deeds.behind)):
        foes = [fight.combatants[foe] for foe in friend.foes]
    for pair in striker.pairs:
        if pair.attacker == striker.id:
            foes.append(fight.combatants[pair.defender])
        elif not (pair.rear and from_the_rear(fight, pair)):
            foes.append(fight.combatants[pair.attacker])
    if len(foes) > 1:
        told = striker.deeds.aim.target or striker.status.foe
        if not told and (order := striker.status.order) and order.kind == "close":
            # It met the foe that it was to close on only after the order was given.
            told = next((foe.id for foe in foes if foe.id in order.targets and foe.able), 0)
        for foe in foes:
            if told or foe.status.effects or foe.status.fate != "fighting":
                return _told_then_able(foes, told)
    return foes


def _told_then_able(foes: list[Combatant], told: int) -> list[Combatant]:
    return sorted(foes, key=lambda foe: (foe.id != told, not foe.able))


def blow_at(
    fight: Fight,
    striker: Combatant,
    foe: Combatant,
    prefers: Callable[[Attack, Attack, Combatant], bool],
) -> AskAttack | None:
    """`prefers` chooses between a fantastic strike and a plain blow, where the referee has not."""
    deeds = striker.deeds
    kind, attacks, bonus = series(fight, striker, foe)
    if deeds.blows >= attacks or (deeds.versus and deeds.versus != versus(fight, foe)):
        extra = extra_blow(fight, striker, foe)
        return with_parry(fight, striker, foe, extra) if extra else None
    pair = striker.pair_with(foe.id)
    first = first_blow(fight, pair) if pair else None
    number = deeds.blows + 1
    attack = blow(
        fight, striker, foe, kind, bonus if number == attacks else None, number, attacks, first
    )
    attack = _in_its_manner(striker, attack)
    if kind != "as-normal-man" or fight.state.options.attack != "chainmail":
        return with_parry(fight, striker, foe, attack)
    strike = _in_its_manner(striker, fantastic_strike(fight, striker, foe, first))
    chosen = deeds.aim.fantastic
    if chosen is None:
        chosen = prefers(strike, attack, foe)
    return AskAttack(strike, attack) if chosen else with_parry(fight, striker, foe, attack, strike)


def _in_its_manner(striker: Combatant, attack: Attack) -> Attack:
    if attack.target in striker.status.subduing:
        attack = replace(attack, purpose="subdue")
    return attack if striker.pairs else replace(attack, second_rank=True)


def versus(fight: Fight, foe: Combatant) -> Literal["men", "fantastic"]:
    return "fantastic" if profile(foe.sheet, fight.tables).fantastic else "men"


def _lighter_by(fight: Fight, one: Combatant, foe: Combatant) -> int:
    return in_hand(fight, foe, one).weapon_class - in_hand(fight, one, foe).weapon_class


def extra_blows(fight: Fight, striker: Combatant, foe: Combatant) -> int:
    options = fight.state.options
    if not (options.extra_blows and options.multiple_attacks and options.attack == "chainmail"):
        return 0
    if versus(fight, foe) == "fantastic" and versus(fight, striker) == "men":
        return 0
    lighter = _lighter_by(fight, striker, foe)
    return 2 if lighter >= 8 else 1 if lighter >= 4 else 0


def extra_blow(fight: Fight, striker: Combatant, foe: Combatant) -> Attack | None:
    due = extra_blows(fight, striker, foe)
    made = striker.deeds.extras.count(foe.id)
    if made >= due:
        return None
    pair = striker.pair_with(foe.id)
    first = first_blow(fight, pair) if pair else None
    kind = series(fight, striker, foe).kind
    attack = blow(fight, striker, foe, kind, None, made + 1, due, first)
    return _in_its_manner(striker, replace(attack, extra=True))


def blows_left(fight: Fight, striker: Combatant) -> int:
    if not may_strike(fight, striker):
        return 0
    deeds, foes = striker.deeds, within_reach(fight, striker)
    left = (
        series(fight, striker, foe).attacks - deeds.blows
        for foe in foes
        if deeds.versus in (None, versus(fight, foe))
    )
    extras = (max(0, extra_blows(fight, striker, foe) - deeds.extras.count(foe.id)) for foe in foes)
    return next((count for count in left if count > 0), 0) + sum(extras)


def why_no_parry(fight: Fight, striker: Combatant, foe: Combatant) -> str:
    options = fight.state.options
    if not options.parry or options.attack != "chainmail":
        return "Parries are a house rule for 2d6 attacks, and it is off."
    if foe.weapon.name == FISTS.name or fight.tables.weapons[foe.weapon.name].natural:
        return f"{foe.name} has no weapon to parry with."
    if _lighter_by(fight, foe, striker) <= -2:
        return f"{foe.name} cannot parry with a weapon two or more classes above the striker's."
    if not blows_left(fight, foe):
        return f"{foe.name} has no attack left to give up for a parry."
    return ""


def with_parry(
    fight: Fight,
    striker: Combatant,
    foe: Combatant,
    attack: Attack,
    other_way: Attack | None = None,
) -> AskAttack:
    if not fight.state.options.parry or attack.need is None or why_no_parry(fight, striker, foe):
        return AskAttack(attack, other_way)
    if striker.deeds.aim.parried:
        lighter = _lighter_by(fight, foe, striker)
        penalty = 1 if lighter >= 8 else 2
        attack = replace(
            attack,
            need=attack.need + penalty,
            modifiers=(*attack.modifiers, Modifier("parry", -penalty, "parry")),
            breaks_on=attack.need if lighter >= 4 else None,
        )
    return AskAttack(attack, other_way, can_parry=True)
