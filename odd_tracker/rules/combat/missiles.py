"""Who may shoot in each step, and at whom."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from heapq import heapify, heapreplace
from typing import Literal

from msgspec.structs import replace

from odd_tracker.domain.attack import Attack, Fire
from odd_tracker.domain.combatant import BANDS, Aim, Band, Combatant
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.sheet import OTHER, Arm, Side
from odd_tracker.domain.state import Queued, State, Step, table_order
from odd_tracker.rules.combat.hitting import shot
from odd_tracker.rules.fight import Fight, distance

MOVE_STEPS = (Step.FIRST_MOVE, Step.SECOND_MOVE)
# A worse chance (11 on 2d6, 19 on a d20) is taken only for want of a better mark or range.
FAIR_CHANCE = 0.125


def quiver(one: Combatant) -> list[Arm]:
    return [arm for arm in one.missiles if arm.count != 0]


def launcher(fight: Fight, one: Combatant) -> Arm | None:
    """Its bow, crossbow, sling or arquebus."""
    for arm in one.missiles:
        if arm.count != 0 and fight.tables.missiles[arm.name].rate != "thrown":
            return arm
    return None


def missile_in_hand(fight: Fight, one: Combatant, step: Step) -> Arm | None:
    order, arms = one.status.order, quiver(one)
    if order and order.missile:
        for arm in arms:
            if arm.name == order.missile:
                return arm
    # Unbidden, a weapon is thrown only at a foe who closes.
    throws = step in MOVE_STEPS or one.deeds.aim.target or (order and order.kind == "shoot")
    return launcher(fight, one) or (arms[0] if throws and arms else None)


def shot_to_come(fight: Fight, one: Combatant) -> Arm | None:
    """What it has still to shoot in the volley under way."""
    step = fight.state.progress.step
    if one.deeds.done != step and any(cue.who == one.id for cue in fight.state.queue):
        return missile_in_hand(fight, one, step)
    return ready_missile(fight, one, step)


def ready_missile(fight: Fight, one: Combatant, step: Step) -> Arm | None:
    """What it may shoot in that step of this round."""
    deeds = one.deeds
    if one.pairs or deeds.late or deeds.done == step or not fight.acts(one):
        return None
    arm = missile_in_hand(fight, one, step)
    if arm is None:
        return None
    rate = fight.tables.missiles[arm.name].rate
    twice = rate == "bow" and not deeds.moved
    if deeds.shots >= 1 + twice or (rate == "slow" and one.status.loaded > fight.round):
        return None
    if step == Step.SECOND_SHOTS:
        return arm if twice and one.status.fought != fight.round else None
    if step in MOVE_STEPS:
        if one.side == fight.state.progress.moving:
            return arm if deeds.move and deeds.move.kind == "split-move" else None
        if deeds.moved or (step == Step.FIRST_MOVE and _means_to_move(one)):
            return None
    return arm


def _means_to_move(one: Combatant) -> bool:
    order = one.status.order
    return bool(order and order.kind not in ("hold", "shoot") and order.to != one.status.position)


def band_at(fight: Fight, arm: Arm, inches: float) -> Band | None:
    close, medium, long = fight.tables.missiles[arm.name].ranges
    return None if inches > long else BANDS[(inches > close) + (inches > medium)]


def aimed_shot(fight: Fight, shooter: Combatant, target: Combatant, arm: Arm) -> Attack:
    progress = fight.state.progress
    kind: Literal["pass-through", "split-move", "ordinary", "second"] = "ordinary"
    if progress.step in MOVE_STEPS:
        kind = "split-move" if shooter.side == progress.moving else "pass-through"
    elif progress.step == Step.SECOND_SHOTS:
        kind = "second"
    thrown = fight.tables.missiles[arm.name].rate == "thrown"
    inches = distance(shooter, target) if fight.measured else None
    if inches is None:
        band: Band = "close" if thrown else shooter.status.band
    else:
        band = band_at(fight, arm, inches) or "long"
    fire = Fire(kind, shooter.deeds.aim.band or band, inches, thrown)
    return shot(fight, shooter, target, arm, fire)


def chance_at(
    fight: Fight, shooter: Combatant, target: Combatant, arm: Arm, inches: float
) -> float:
    """The chance that a shot from that far would do harm."""
    band = band_at(fight, arm, inches)
    attack = shot(fight, shooter, target, arm, Fire("ordinary", band)) if band else None
    return attack.chance if attack and attack.share else 0


def likeness(shooter: Combatant, arm: Arm) -> Hashable:
    """Shooters who are alike in this have the same chances, which are worked out once."""
    status, sheet = shooter.status, shooter.sheet
    skill = (sheet.hit_dice, sheet.character_class, sheet.level, shooter.deeds.aim)
    return (status.side, status.position, status.band, status.effects, sheet.traits, arm, skill)


class Marks:
    """Spreads fire over the targets, nearest first, in time that is linear in the shooters."""

    def __init__(self, fight: Fight, step: Step) -> None:
        self._fight = fight
        self._step = step
        self._shots: Counter[int] = Counter()
        self._in_sight: dict[Side, list[Combatant]] = {}
        self._heaps: dict[Hashable, list[tuple[int, float, int]]] = {}

    def offered(self, shooter: Combatant, arm: Arm) -> list[Combatant]:
        fight, side = self._fight, OTHER[shooter.side]
        if side not in self._in_sight:
            into_melee = fight.state.options.fire_into_melee
            self._in_sight[side] = [
                foe for foe in fight.in_sight(side) if into_melee or not foe.pairs
            ]
        foes = self._in_sight[side]
        if self._step in MOVE_STEPS and side == fight.state.progress.moving:
            thrown = fight.tables.missiles[arm.name].rate == "thrown"
            foes = [foe for foe in foes if _draws_fire(foe, thrown)]
        return [foe for foe in foes if band_at(fight, arm, self._inches(shooter, foe))]

    def _inches(self, shooter: Combatant, foe: Combatant) -> float:
        return distance(shooter, foe) if self._fight.measured else 0

    def chance(self, shooter: Combatant, foe: Combatant, arm: Arm) -> float:
        fight = self._fight
        if fight.measured:
            return chance_at(fight, shooter, foe, arm, distance(shooter, foe))
        attack = aimed_shot(fight, shooter, foe, arm)
        return attack.chance if attack.share else 0

    def best(self, shooter: Combatant, arm: Arm, told: tuple[int, ...] = ()) -> int:
        """Of those it was told, or else of its fair marks, the one with the fewest shots at it."""
        key = (likeness(shooter, arm), told)
        if key not in self._heaps:
            foes = self.offered(shooter, arm)
            self._heaps[key] = [
                (0, self._inches(shooter, foe), foe.id)
                for foe in [foe for foe in foes if foe.id in told] or self._fair(shooter, arm, foes)
            ]
            heapify(self._heaps[key])
        heap = self._heaps[key]
        while heap and heap[0][0] != self._shots[heap[0][2]]:
            _, inches, foe = heap[0]
            heapreplace(heap, (self._shots[foe], inches, foe))
        return heap[0][2] if heap else 0

    def _fair(self, shooter: Combatant, arm: Arm, foes: list[Combatant]) -> list[Combatant]:
        chances = [(self.chance(shooter, foe, arm), foe) for foe in foes]
        fair = [foe for chance, foe in chances if chance >= FAIR_CHANCE]
        return fair or [foe for chance, foe in chances if chance]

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
            if foe.side != shooter.side and self.chance(shooter, foe, arm):
                return foe.id
        return 0

    def take(self, shooter: Combatant, arm: Arm) -> int:
        order, aimed = shooter.status.order, self._fight.combatants.get(shooter.deeds.aim.target)
        told = order.targets if order and order.kind == "shoot" else ()
        target = aimed.id if aimed and aimed.present else 0
        if not target and not told and self._step in MOVE_STEPS:
            target = self._own_attacker(shooter, arm)
        target = target or self.best(shooter, arm, told)
        self._shots[target] += 1
        return target


def _draws_fire(mover: Combatant, thrown: bool) -> bool:
    move = mover.deeds.move
    return bool(move and move.kind != "turn" and (not thrown or move.kind in ("close", "wait")))


def volley(fight: Fight, step: Step) -> list[Queued]:
    """Every shot of that step. The targets are fixed now, for the shots are simultaneous."""
    ready = [
        (one, arm)
        for one in fight.combatants.values()
        # Most never had a missile, and this is asked four times a round.
        if (one.sheet.missiles or one.status.missiles) and (arm := ready_missile(fight, one, step))
    ]
    if not ready:
        return []
    ready.sort(key=lambda shooter: table_order(shooter[0]))
    marks = Marks(fight, step)
    return [Queued(one.id, target) for one, arm in ready if (target := marks.take(one, arm))]


def aim_volley(fight: Fight) -> None:
    step = fight.state.progress.step
    moving = step not in MOVE_STEPS or [one for one in fight.combatants.values() if one.deeds.move]
    fight.set_queue(volley(fight, step) if moving else ())


def reaim_volley(fight: Fight, before: State) -> None:
    """After the referee steps in: a shot that the change did not touch keeps its target."""
    cues = {cue.who: cue for cue in volley(fight, fight.state.progress.step)}
    if (before.options, before.setup.way) == (fight.state.options, fight.state.setup.way):
        for cue in before.queue:
            shooter = fight.combatants.get(cue.who)
            if all(_alike(before, fight.state, who) for who in (cue.who, cue.target)):
                cues[cue.who] = cue
            elif shooter and not shooter.able and not before.combatants[cue.who].able:
                # It fell to this same volley, and keeps its shot.
                target = shooter.deeds.aim.target or cue.target
                if target in fight.combatants:
                    cues[cue.who] = Queued(cue.who, target)
    fight.set_queue(sorted(cues.values(), key=lambda cue: table_order(fight.combatants[cue.who])))


def _alike(before: State, after: State, who: int) -> bool:
    def gist(one: Combatant) -> object:
        # A ruling on the range or the modifier is about the shot in hand, and keeps its target.
        deeds, status = replace(one.deeds, aim=Aim(one.deeds.aim.target)), one.status
        return (one.able, one.side, one.pairs, one.missiles, status.order, status.position, deeds)

    return who in after.combatants and gist(before.combatants[who]) == gist(after.combatants[who])


def ask_shot(fight: Fight, who: int = 0) -> AskAttack | None:
    queue = fight.state.queue
    for cue in queue if who else ():
        asked = _cued_shot(fight, cue) if cue.who == who else None
        if asked and fight.combatants[asked.attack.target].present:
            return asked
    while fight.reached < len(queue):
        if asked := _cued_shot(fight, queue[fight.reached]):
            return asked
        fight.reached += 1
    return None


def _cued_shot(fight: Fight, cue: Queued) -> AskAttack | None:
    """One who fell to this same volley still shoots."""
    shooter, step = fight.combatants[cue.who], fight.state.progress.step
    arm = None if shooter.deeds.done == step else missile_in_hand(fight, shooter, step)
    if arm is None:
        return None
    target = fight.combatants[cue.target]
    if not target.present and fight.belongs_to_player(shooter):
        # Its player has not named a target yet, so the shot is not thrown away.
        other = Marks(fight, step).best(shooter, arm)
        if not other:
            return None
        target = fight.combatants[other]
    return AskAttack(aimed_shot(fight, shooter, target, arm))
