"""Step 6: whose blow is next, at whom, and of what kind."""

from msgspec.structs import replace

from odd_tracker.domain.attack import Attack, Modifier
from odd_tracker.domain.changes import SetPair
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.facts import Drew
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.sheet import FISTS
from odd_tracker.domain.state import Queued, Step, table_order
from odd_tracker.rules.combat.capability import profile, series, series_against
from odd_tracker.rules.combat.first_blow import blow_order, first_blow, from_the_rear, in_hand
from odd_tracker.rules.combat.hitting import blow, expected_damage, fantastic_strike
from odd_tracker.rules.fight import Fight


def order_blows(fight: Fight) -> None:
    for one in _engaged(fight):
        if len(one.weapons) > 1 and not fight.belongs_to_player(one):
            _draw_what_can_harm(fight, one)
    after = _first_strikers(fight)
    fight.set_queue(map(Queued, blow_order(list(after), after)))


def reorder_blows(fight: Fight) -> None:
    """After the referee steps in: the order stands while it serves, and a series is not split."""
    after = _first_strikers(fight)
    old, new = [cue.who for cue in fight.state.queue], blow_order(list(after), after)

    def out_of_turn(order: list[int]) -> int:
        place = {who: index for index, who in enumerate(order)}
        return sum(place[first] > place[who] for who in after for first in after[who])

    def goes_on(who: int) -> bool:
        waits = any(blows_left(fight, fight.combatants[first]) for first in after[who])
        return bool(fight.combatants[who].deeds.versus) and not waits

    if not set(new) <= set(old) or out_of_turn(old) > out_of_turn(new):
        fight.set_queue(map(Queued, sorted(new, key=lambda who: not goes_on(who))))


def _engaged(fight: Fight) -> list[Combatant]:
    return sorted([one for one in fight.combatants.values() if one.pairs], key=table_order)


def _first_strikers(fight: Fight) -> dict[int, set[int]]:
    """Those in melee, in table order, with the foes who strike before each. Fixes new openers."""
    engaged = _engaged(fight)
    after: dict[int, set[int]] = {one.id: set() for one in engaged}
    for one in engaged:
        for pair in one.pairs:
            if pair.attacker != one.id:
                continue
            lead = first_blow(fight, pair)
            first = lead.first.who
            if lead.opening and pair.opener != first:
                begun = one.deeds.blows or fight.combatants[pair.defender].deeds.blows
                if not (pair.opener and begun):
                    fight.change(SetPair(replace(pair, round=fight.round, opener=first)))
            after[pair.other(first)].add(first)
    return after


def _draw_what_can_harm(fight: Fight, one: Combatant) -> None:
    foes = [fight.combatants[foe] for foe in one.foes]
    for arm in one.weapons:
        weapons = (arm, *[other for other in one.weapons if other is not arm])
        armed = replace(one, status=replace(one.status, weapons=weapons))
        if any(blow(fight, armed, foe, "normal").can_harm for foe in foes):
            if arm is not one.weapon and one.able:
                fight.set_status(one.id, weapons=weapons)
                fight.record(Drew((one.id,), arm.label))
            return


def ask_blow(fight: Fight, who: int = 0) -> AskAttack | None:
    if who and (asked := next_blow(fight, fight.combatants[who])) and not must_wait(fight, who):
        return asked
    queue = fight.state.queue
    while fight.reached < len(queue):
        if asked := next_blow(fight, fight.combatants[queue[fight.reached].who]):
            return asked
        fight.reached += 1
    return None


def must_wait(fight: Fight, who: int) -> int:
    """The foe, if any, who must strike before this one."""
    foes = fight.combatants[who].foes
    for cue in fight.state.queue:
        if cue.who == who:
            break
        if cue.who in foes and next_blow(fight, fight.combatants[cue.who]):
            return cue.who
    return 0


def _may_strike(fight: Fight, striker: Combatant) -> bool:
    deeds = striker.deeds
    if not striker.pairs or deeds.done == Step.MELEE:
        return False
    if deeds.versus and not fight.state.options.extra_blows:
        left = series_against(fight, striker, deeds.versus == "fantastic").attacks - deeds.blows
        return left > 0 and fight.acts(striker)
    return fight.acts(striker)


def next_blow(fight: Fight, striker: Combatant) -> AskAttack | None:
    """Its blow at the foe that it was told to strike, or else at the first that it can harm."""
    if not _may_strike(fight, striker):
        return None
    foes = within_reach(fight, striker)
    told = striker.deeds.aim.target or striker.status.foe
    # Extra blows are tied to their foes, so they come before the series, which is not.
    if fight.state.options.extra_blows and not striker.deeds.aim.target:
        for foe in foes:
            if attack := _extra_blow(fight, striker, foe):
                return _offered(fight, striker, foe, attack)
    harmless = None
    for foe in foes:
        if asked := blow_at(fight, striker, foe):
            if foe.id == told or asked.attack.can_harm:
                return asked
            harmless = harmless or asked
    return harmless


def within_reach(fight: Fight, striker: Combatant) -> list[Combatant]:
    foes = []
    for pair in striker.pairs:
        if pair.attacker == striker.id:
            foes.append(fight.combatants[pair.defender])
        elif not (pair.rear and from_the_rear(fight, pair)):
            foes.append(fight.combatants[pair.attacker])
    if len(foes) > 1:
        told = striker.deeds.aim.target or striker.status.foe
        foes.sort(key=lambda foe: (foe.id != told, not foe.able))
    return foes


def blow_at(fight: Fight, striker: Combatant, foe: Combatant) -> AskAttack | None:
    deeds = striker.deeds
    kind, attacks, bonus = series(fight, striker, foe)
    if deeds.blows >= attacks or (deeds.versus and deeds.versus != versus(fight, foe)):
        extra = _extra_blow(fight, striker, foe)
        return _offered(fight, striker, foe, extra) if extra else None
    pair = striker.pair_with(foe.id)
    first = first_blow(fight, pair) if pair else None
    number = deeds.blows + 1
    attack = blow(
        fight, striker, foe, kind, bonus if number == attacks else None, number, attacks, first
    )
    if kind != "as-normal-man" or fight.state.options.attack != "chainmail":
        return _offered(fight, striker, foe, attack)
    strike, chosen = fantastic_strike(fight, striker, foe, first), deeds.aim.fantastic
    if chosen is None:
        chosen = expected_damage(strike, foe) > expected_damage(attack, foe)
    return AskAttack(strike, attack) if chosen else _offered(fight, striker, foe, attack, strike)


def versus(fight: Fight, foe: Combatant) -> str:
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


def _extra_blow(fight: Fight, striker: Combatant, foe: Combatant) -> Attack | None:
    due = extra_blows(fight, striker, foe)
    made = striker.deeds.extras.count(foe.id)
    if made >= due:
        return None
    pair = striker.pair_with(foe.id)
    first = first_blow(fight, pair) if pair else None
    kind = series(fight, striker, foe).kind
    return replace(blow(fight, striker, foe, kind, None, made + 1, due, first), extra=True)


def blows_left(fight: Fight, striker: Combatant) -> int:
    if not _may_strike(fight, striker):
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


def _offered(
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
            modifiers=(*attack.modifiers, Modifier("parry", -penalty)),
            breaks_on=attack.need if lighter >= 4 else None,
        )
    return AskAttack(attack, other_way, can_parry=True)
