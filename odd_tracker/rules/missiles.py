"""Who may shoot in each step, and at whom."""

from collections import Counter
from collections.abc import Hashable
from heapq import heapify, heappop, heapreplace
from typing import Literal

from odd_tracker.domain.attack import Attack, Fire
from odd_tracker.domain.combatant import BANDS, Band, Combatant
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.sheet import OTHER, Arm, Side
from odd_tracker.domain.state import Cue, State, Step, table_order
from odd_tracker.rules.fight import Fight, distance
from odd_tracker.rules.hitting import shot

MOVE_STEPS = (Step.FIRST_MOVE, Step.SECOND_MOVE)


def launcher(fight: Fight, one: Combatant) -> Arm | None:
    """Its bow, crossbow, sling or arquebus."""
    for arm in one.missiles:
        if fight.tables.missiles[arm.name].rate != "thrown":
            return arm
    return None


def missile_in_hand(fight: Fight, one: Combatant, step: Step) -> Arm | None:
    order = one.status.order
    if order and order.missile:
        for arm in one.missiles:
            if arm.name == order.missile:
                return arm
    # Unbidden, a weapon is thrown only at a foe who closes.
    throws = step in MOVE_STEPS or one.deeds.aim.target or (order and order.kind == "shoot")
    return launcher(fight, one) or (one.missiles[0] if throws and one.missiles else None)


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


def can_hit(fight: Fight, shooter: Combatant, target: Combatant, arm: Arm, inches: float) -> bool:
    band = band_at(fight, arm, inches)
    return bool(band and shot(fight, shooter, target, arm, Fire("ordinary", band)).can_harm)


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

    def best(self, shooter: Combatant, arm: Arm) -> int:
        """The target with the fewest shots at it, of those that it can hit; 0 for none."""
        status = shooter.status
        alike = (status.side, status.position, status.effects, shooter.sheet.traits, arm)
        key = (*alike, shooter.sheet.hit_dice, shooter.sheet.level)
        heap = self._heaps.get(key)
        if heap is None:
            heap = self._heaps[key] = [
                (0, self._inches(shooter, foe), foe.id) for foe in self.offered(shooter, arm)
            ]
            heapify(heap)
        while heap:
            shots, inches, foe = heap[0]
            if shots != self._shots[foe]:
                heapreplace(heap, (self._shots[foe], inches, foe))
            elif can_hit(self._fight, shooter, self._fight.combatants[foe], arm, inches):
                return foe
            else:
                heappop(heap)
        return 0

    def take(self, shooter: Combatant, arm: Arm) -> int:
        order, target = shooter.status.order, shooter.deeds.aim.target
        if not target and order and order.kind == "shoot" and order.targets:
            told = [foe.id for foe in self.offered(shooter, arm) if foe.id in order.targets]
            target = min(told, key=self._shots.__getitem__, default=0)
        target = target or self.best(shooter, arm)
        self._shots[target] += 1
        return target


def _draws_fire(mover: Combatant, thrown: bool) -> bool:
    move = mover.deeds.move
    return bool(move and move.kind != "turn" and (not thrown or move.kind in ("close", "wait")))


def volley(fight: Fight, step: Step) -> list[Cue]:
    """Every shot of that step. The targets are fixed now, for the shots are simultaneous."""
    marks = Marks(fight, step)
    shooters = sorted([one for one in fight.combatants.values() if one.missiles], key=table_order)
    return [
        Cue(one.id, target)
        for one in shooters
        if (arm := ready_missile(fight, one, step)) and (target := marks.take(one, arm))
    ]


def aim_volley(fight: Fight) -> None:
    step = fight.state.progress.step
    moving = step not in MOVE_STEPS or any(one.deeds.move for one in fight.combatants.values())
    fight.set_queue(volley(fight, step) if moving else ())


def reaim_volley(fight: Fight, before: State) -> None:
    """After the referee steps in: a shot that the change did not touch keeps its target."""
    cues = {cue.who: cue for cue in volley(fight, fight.state.progress.step)}
    if (before.options, before.setup.way) == (fight.state.options, fight.state.setup.way):
        for cue in before.queue:
            if all(_alike(before, fight.state, who) for who in (cue.who, cue.target)):
                cues[cue.who] = cue
    fight.set_queue(sorted(cues.values(), key=lambda cue: table_order(fight.combatants[cue.who])))


def _alike(before: State, after: State, who: int) -> bool:
    def gist(one: Combatant) -> object:
        return (one.able, one.side, one.pairs, one.missiles, one.status.order, one.deeds)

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


def _cued_shot(fight: Fight, cue: Cue) -> AskAttack | None:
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
