"""The shots of one step. They are simultaneous, so their targets are fixed as it opens."""

from odd_tracker.domain.combatant import Aim, Combatant, Hindrance
from odd_tracker.domain.enmity import camp
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm
from odd_tracker.domain.state import Queued, State, Step, table_order
from odd_tracker.rules.combat.missiles import MOVE_STEPS, aimed_shot, can_shoot
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow.hindrances import note_hindrances
from odd_tracker.rules.flow.planning import moves_by_order
from odd_tracker.rules.recall import recalled
from odd_tracker.rules.tactics.fire import FirePlan, missile_in_hand


def _ready_missile(fight: Fight, one: Combatant, step: Step) -> Arm | None:
    arm = None if one.pairs else missile_in_hand(fight, one, step)
    return arm if arm and can_shoot(fight, one, step, arm) else None


def shot_to_come(fight: Fight, one: Combatant) -> Arm | None:
    """What it has still to shoot in the volley under way."""
    step = fight.state.progress.step
    if one.deeds.done != step and any(queued.who == one.id for queued in fight.state.queue):
        return missile_in_hand(fight, one, step)
    return _ready_missile(fight, one, step)


def volley(fight: Fight, step: Step) -> list[Queued]:
    ready = [
        (one, arm)
        for one in fight.combatants.values()
        # Most never had a missile, and this is asked four times a round.
        if (one.sheet.missiles or one.status.missiles) and (arm := _ready_missile(fight, one, step))
    ]
    if not ready:
        return []
    if not (
        step in MOVE_STEPS
        or fight.state.options.fire_into_melee
        or _anyone_in_the_open(fight, ready)
    ):
        return []
    ready.sort(key=lambda shooter: table_order(shooter[0]))
    plan = FirePlan(fight, step)
    return [Queued(one.id, target) for one, arm in ready if (target := plan.take(one, arm))]


def _anyone_in_the_open(fight: Fight, ready: list[tuple[Combatant, Arm]]) -> bool:
    """False where all but the shooters' comrades are in melee, as they mostly are after round 1."""
    shooters = {camp(one) for one, _ in ready}
    if len(shooters) > 1 or any(one.deeds.aim.target for one, _ in ready):
        return True
    everyone = fight.combatants.values()
    free = [one for one in everyone if not one.pairs and one.status.fate == "fighting"]
    return not shooters.issuperset(map(camp, free))


def aim_volley(fight: Fight) -> None:
    step = fight.state.progress.step
    moving = step not in MOVE_STEPS or [one for one in fight.combatants.values() if one.deeds.move]
    fight.set_queue(recalled(fight, _this_volley) if moving else ())
    if step == Step.MISSILES:
        _note_unobeyed(fight)


def _this_volley(fight: Fight) -> list[Queued]:
    return volley(fight, fight.state.progress.step)


def _note_unobeyed(fight: Fight) -> None:
    if not (ordered := [one for one in fight.combatants.values() if one.status.order]):
        return
    ordered = [one for one in ordered if _is_to_shoot(one) and fight.attacks(one)]
    ordered = [one for one in ordered if not one.deeds.shots]  # a pass-through shot obeyed it
    aims = {queued.who: queued.target for queued in fight.state.queue} if ordered else {}
    found: dict[int, Hindrance] = {}
    for one in ordered:
        told, aimed = one.status.order.targets if one.status.order else (), aims.get(one.id)
        if one.pairs:
            found[one.id] = "in melee"
        elif (aimed in told if told else aimed) or not _ready_missile(fight, one, Step.MISSILES):
            continue
        elif targets := fight.on_field(told) or fight.in_sight(one):
            engaged = all(foe.pairs for foe in targets) and not fight.state.options.fire_into_melee
            found[one.id] = "target in melee" if engaged else "out of range"
    # What held up a mover still stands.
    note_hindrances(fight, [o for o in ordered if o.id in found or not moves_by_order(o)], found)


def _is_to_shoot(one: Combatant) -> bool:
    order = one.status.order
    moves_first = order is not None and order.kind in ("move", "withdraw") and bool(order.missile)
    return moves_first or not moves_by_order(one)


def reaim_volley(fight: Fight, before: State) -> None:
    """After the referee steps in: a shot that the change did not touch keeps its target."""
    shots = {queued.who: queued for queued in volley(fight, fight.state.progress.step)}
    now = fight.state
    if (before.options, before.setup.way, before.factions) == (
        now.options,
        now.setup.way,
        now.factions,
    ):
        for queued in before.queue:
            shooter = fight.combatants.get(queued.who)
            if all(_alike(before, fight.state, who) for who in (queued.who, queued.target)):
                shots[queued.who] = queued
            elif shooter and not shooter.able and not before.combatants[queued.who].able:
                # It fell to this same volley, and keeps its shot.
                target = shooter.deeds.aim.target or queued.target
                if target in fight.combatants:
                    shots[queued.who] = Queued(queued.who, target)
    fight.set_queue(
        sorted(shots.values(), key=lambda queued: table_order(fight.combatants[queued.who]))
    )


def _alike(before: State, after: State, who: int) -> bool:
    def gist(one: Combatant) -> object:
        # A ruling on the range or the modifier is about the shot in hand, and keeps its target.
        deeds, status = replace(one.deeds, aim=Aim(one.deeds.aim.target)), one.status
        return (one.able, camp(one), one.pairs, one.missiles, status.order, status.position, deeds)

    return who in after.combatants and gist(before.combatants[who]) == gist(after.combatants[who])


def ask_shot(fight: Fight, who: int = 0) -> AskAttack | None:
    queue = fight.state.queue
    for queued in queue if who else ():
        asked = _queued_shot(fight, queued) if queued.who == who else None
        if asked and fight.combatants[asked.attack.target].present:
            return asked
    while fight.reached < len(queue):
        if asked := _queued_shot(fight, queue[fight.reached]):
            return asked
        fight.reached += 1
    return None


def _queued_shot(fight: Fight, queued: Queued) -> AskAttack | None:
    """One who fell to this same volley still shoots."""
    shooter, step = fight.combatants[queued.who], fight.state.progress.step
    arm = None if shooter.deeds.done == step else missile_in_hand(fight, shooter, step)
    if arm is None:
        return None
    target = fight.combatants[queued.target]
    if not target.present and fight.belongs_to_player(shooter):
        # Its player has not named a target yet, so the shot is not thrown away.
        other = FirePlan(fight, step).best(shooter, arm)
        if not other:
            return None
        target = fight.combatants[other]
    return AskAttack(aimed_shot(fight, shooter, target, arm))
