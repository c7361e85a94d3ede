"""Exact odds: the damage to expect, and how many hits and rounds it takes to kill."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul, sub

from odd_tracker.domain.attack import Attack
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.forecast import Odds, Prospect, Prospects
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.analysis.matchups import between
from odd_tracker.rules.combat.first_blow import first_blow, in_hand, later_blow, opening_blow
from odd_tracker.rules.combat.hitting import wielded
from odd_tracker.rules.combat.wards import lessened
from odd_tracker.rules.fight import Fight

# The chance of each amount, from 0 up. The last place also holds all that is beyond it.
Spread = tuple[float, ...]


@lru_cache(maxsize=64)
def spread(throw: Throw, most: int, share: float = 1) -> Spread:
    """Of damage or of hit points, which are at least 1."""
    # No higher roll could come to less than `most`.
    highest = int((most + 1) / (share or 1)) + abs(throw.plus)
    naturals, padding = [1.0], [0.0] * throw.sides
    for _ in range(throw.count):
        sums = list(accumulate([0.0, *naturals, *padding[1:]][:highest]))
        naturals = [ways / throw.sides for ways in map(sub, sums, padding + sums)]
    amounts = [min(most, lessened(roll + throw.plus, share)) for roll in range(len(naturals))]
    chances = [0.0] * (amounts[-1] + 1)
    for amount, chance in zip(amounts, naturals, strict=True):
        chances[amount] += chance
    chances[-1] += 1 - sum(naturals)
    return tuple(chances)


def _tries(each: Spread, hp: int) -> list[float]:
    """The mean number of tries that kill, for every number of hit points up to `hp`."""
    harms, means = each[1:], [0.0]
    chance = sum(harms)
    for _ in range(hp):
        means.append((1 + sum(map(mul, harms, reversed(means)))) / chance)
    return means


def hits_to_kill(damage: Throw, hit_points: HitDice | int, share: float = 1) -> float:
    """The mean, against known hit points or over all that the hit dice can roll."""
    throw = hit_points.throw if isinstance(hit_points, HitDice) else Throw(0, plus=hit_points)
    most = max(1, throw.highest)
    means = _tries(spread(damage, most, share), most)
    return sum(chance * means[hp] for hp, chance in enumerate(spread(throw, most)))


def _hits(attack: Attack, hit_points: HitDice | int) -> float | None:
    if not attack.share:
        return None
    return hits_to_kill(attack.damage, hit_points, attack.share) if attack.damage else 1


@lru_cache(maxsize=256)
def _rounds(chances: tuple[float, ...], hit: Spread, hp: int) -> float:
    total = [1.0]
    for chance in chances:
        after = [0.0] * min(hp + 1, len(total) + len(hit) - 1)
        for dealt, so_far in enumerate(total):
            after[dealt] += so_far * (1 - chance)
            for amount, likely in enumerate(hit, dealt):
                after[min(hp, amount)] += so_far * chance * likely
        total = after
    return _tries(tuple(total), hp)[hp]


def _mean_damage(attack: Attack, hp: int) -> float:
    throw = attack.damage or Throw(0, plus=hp)
    if attack.share == 1 and throw.count + throw.plus >= 1:
        return throw.mean
    most = max(1, throw.highest)
    return sum(amount * chance for amount, chance in enumerate(spread(throw, most, attack.share)))


def prospect(attacks: Sequence[Attack], target: Combatant) -> Prospect:
    """Of attacks that differ only in the roll that they need. The fallen count as unhurt."""
    hp, first = target.status.hp or target.status.max_hp, attacks[0]
    chances = tuple(attack.chance for attack in attacks)
    if not any(attack.can_harm for attack in attacks):
        return Prospect(tuple(attacks), 0, _hits(first, hp), None)
    hit = spread(first.damage, hp, first.share) if first.damage else spread(Throw(0, plus=hp), hp)
    damage = sum(chances) * _mean_damage(first, hp)
    return Prospect(tuple(attacks), damage, _hits(first, hp), _rounds(chances, hit, hp))


def _in_melee(fight: Fight, one: Combatant, foe: Combatant, closes: bool) -> Iterator[Prospect]:
    """Its blows with the weapon in hand, and its fantastic strike if it has one."""
    attacker, defender = (one, foe) if closes else (foe, one)
    opening = opening_blow(
        in_hand(fight, attacker, defender),
        in_hand(fight, defender, attacker),
        defender.is_above(attacker),
    )
    opener, other = (one, foe) if opening.first.who == one.id else (foe, one)
    later = later_blow(opening.first, opening.second, other.is_above(opener))
    found = between(fight, one, foe)
    for attacks in (found.attacks, found.fantastic_strike and (found.fantastic_strike,)):
        if attacks:
            yield replace(prospect(attacks, foe), opening=opening, later=later)


def _prospects(
    fight: Fight, one: Combatant, foe: Combatant, closes: bool, armory: bool
) -> Prospects:
    def holding(arm: Arm) -> Prospect:
        armed = replace(one, status=replace(one.status, weapons=(arm,)))
        return next(_in_melee(fight, armed, foe, closes))

    every = list(_in_melee(fight, one, foe, closes))
    best = max(every, key=lambda found: found.damage)
    carried = dict.fromkeys([wielded(fight, one, foe), *one.weapons])
    every += map(holding, list(carried)[1:])
    every += [prospect((shot,), foe) for shot in between(fight, one, foe).shots]
    if armory:
        arms = [Arm(name) for name, weapon in fight.tables.weapons.items() if not weapon.natural]
        others = [replace(holding(arm), carried=False) for arm in arms if arm not in carried]
        every += sorted(others, key=lambda found: -found.damage)
    return Prospects(best, tuple(every), _hits(best.attacks[0], foe.sheet.hit_dice))


def odds(state: State, tables: Tables, attacker: int, defender: int, armory: bool = False) -> Odds:
    """Supposing that the attacker closes. With `armory`, for weapons that they lack as well."""
    fight = Fight(state, tables)
    one, other = state.combatants[attacker], state.combatants[defender]
    pair = one.pair_with(defender)
    return Odds(
        _prospects(fight, one, other, True, armory),
        _prospects(fight, other, one, False, armory),
        first_blow(fight, pair) if pair else None,
    )
