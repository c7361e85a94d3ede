"""What one shoots with, and at whom, as far as its orders leave that open."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property

from odd_tracker.domain.character import training
from odd_tracker.domain.combatant import Band, Combatant
from odd_tracker.domain.enmity import are_enemies, camp
from odd_tracker.domain.sheet import Arm
from odd_tracker.domain.state import Step
from odd_tracker.rules.combat.missiles import (
    MOVE_STEPS,
    Targets,
    aimed_shot,
    band_at,
    chance_at,
    launcher,
    quiver,
)
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.tactics.quarry import Quarry

# A worse chance (11 on 2d6, 19 on a d20) is taken only for want of a better target or range.
FAIR_CHANCE = 0.125


def missile_in_hand(fight: Fight, one: Combatant, step: Step) -> Arm | None:
    order, arms = one.status.order, quiver(one)
    if order and order.missile:
        for arm in arms:
            if arm.name == order.missile:
                return arm
    # Unbidden, a weapon is thrown only at a foe who closes.
    throws = step in MOVE_STEPS or one.deeds.aim.target or (order and order.kind == "shoot")
    return launcher(fight, one) or (arms[0] if throws and arms else None)


def likeness(shooter: Combatant, arm: Arm) -> Hashable:
    """Those alike in this have the same chances at each range, which are worked out once."""
    status, sheet = shooter.status, shooter.sheet
    skill = (sheet.hit_dice, training(sheet), shooter.deeds.aim)
    return (camp(shooter), status.band, status.effects, sheet.traits, arm, skill)


class FirePlan:
    """Spreads fire over the targets, nearest first, in time that is linear in the shooters."""

    def __init__(self, fight: Fight, step: Step) -> None:
        self._fight = fight
        self._step = step
        self._shots: defaultdict[int, int] = defaultdict(int)
        self._targets = Targets(fight, step)
        self._quarries: dict[Hashable, Quarry] = {}
        self._chances: dict[Hashable, dict[tuple[int, Band | None], float]] = {}

    def chance(self, shooter: Combatant, foe: Combatant, arm: Arm) -> float:
        fight = self._fight
        if fight.ground.measured:
            return chance_at(fight, shooter, foe, arm, fight.ground.distance(shooter, foe))
        attack = aimed_shot(fight, shooter, foe, arm)
        return attack.chance if attack.share else 0

    def best(self, shooter: Combatant, arm: Arm, told: tuple[int, ...] = ()) -> int:
        """Of those it was told, or else of its fair targets, the one least shot at."""
        fight, targets = self._fight, self._targets
        missile = fight.tables.missiles[arm.name]
        pool = (camp(shooter), missile.rate == "thrown")
        if told:
            if (pool, told) not in self._quarries:
                named = targets.named(shooter, arm, told)
                self._quarries[pool, told] = Quarry(fight, named, self._shots)
            if found := self._quarries[pool, told].best(shooter, missile.ranges, lambda *_: True):
                return found
        if pool not in self._quarries:
            self._quarries[pool] = Quarry(fight, targets.enemies(shooter, arm), self._shots)
        if not (quarry := self._quarries[pool]):
            return 0
        chances = self._chances.setdefault(likeness(shooter, arm), {})

        def chance(sort: int, foe: Combatant, inches: float) -> float:
            if (key := (sort, band_at(fight, arm, inches))) not in chances:
                chances[key] = self.chance(shooter, foe, arm)
            return chances[key]

        fair = quarry.best(shooter, missile.ranges, lambda *shot: chance(*shot) >= FAIR_CHANCE)
        return fair or quarry.best(shooter, missile.ranges, lambda *shot: chance(*shot) > 0)

    @cached_property
    def _closing_on(self) -> dict[int, list[Combatant]]:
        closers: dict[int, list[Combatant]] = {}
        for one in self._fight.combatants.values():
            move = one.deeds.move
            if move and move.kind == "close" and one.able and not one.status.hidden:
                for who in move.foes:
                    closers.setdefault(who, []).append(one)
        return closers

    def _own_attacker(self, shooter: Combatant, arm: Arm) -> int:
        for foe in self._closing_on.get(shooter.id, ()):
            if are_enemies(self._fight.state, shooter, foe) and self.chance(shooter, foe, arm):
                return foe.id
        return 0

    def _keeps_its_shot(self, shooter: Combatant, told: tuple[int, ...]) -> bool:
        """For a foe that it was told to shoot at, and that may yet be shot at this round."""
        fight = self._fight
        if self._step not in MOVE_STEPS or camp(shooter) == fight.moving:
            return False
        into_melee = fight.state.options.fire_into_melee
        return any(into_melee or not foe.pairs for foe in fight.on_field(told))

    def take(self, shooter: Combatant, arm: Arm) -> int:
        order, aimed = shooter.status.order, self._fight.combatants.get(shooter.deeds.aim.target)
        told = order.targets if order and (order.kind == "shoot" or order.missile) else ()
        target = aimed.id if aimed and aimed.present else 0
        if not target and not told and self._step in MOVE_STEPS:
            target = self._own_attacker(shooter, arm)
        if not target:
            target = self.best(shooter, arm, told)
            if told and target not in told and self._keeps_its_shot(shooter, told):
                target = self._own_attacker(shooter, arm)
        self._shots[target] += 1
        return target
