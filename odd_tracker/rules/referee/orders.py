"""Orders, marks and choices for the next attack."""

from odd_tracker.domain.attack import Attack
from odd_tracker.domain.changes import SetPair, SetSheet
from odd_tracker.domain.combatant import Combatant, Order, Pair
from odd_tracker.domain.commands import Draw, GiveOrder, SetMark, TakeAim
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.facts import Aimed, Drew, Marked, Ordered
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.rules.combat import melee, missiles
from odd_tracker.rules.combat.factions import provoke
from odd_tracker.rules.combat.holds import let_go
from odd_tracker.rules.deeds.attempts import under_way, withdraw
from odd_tracker.rules.deeds.doing import ask_deed
from odd_tracker.rules.deeds.flight import take_flight
from odd_tracker.rules.deeds.reach import is_in_reach
from odd_tracker.rules.deeds.rolls import deed_attack
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.flow.round import ask
from odd_tracker.rules.flow.sighting import introduce
from odd_tracker.rules.flow.volleys import shot_to_come
from odd_tracker.rules.setters import StatusFields
from odd_tracker.rules.tactics.blows import deals_more


def give_order(fight: Fight, command: GiveOrder) -> None:
    ordered, order = fight.named(command.who), command.order
    attacking = order is not None and order.kind in ("close", "shoot", "split-move")
    if attacking:  # a prisoner fights only if it alone is told to
        ordered = [one for one in ordered if not one.sheet.has("prisoner")] or ordered
    if attacking or (order and order.kind == "stand-by"):
        withdraw(fight, set(ids(ordered)))
    for one in ordered:
        foe = one.status.foe
        if order:
            one = _ready_to_throw(fight, one, order)
            _check(fight, one, order)
            if order.kind == "close":
                foe = next((who for who in order.targets if one.pair_with(who)), 0)
        if one.status.holding and not (order and order.kind in ("hold", "stand-by")):
            let_go(fight, one.id)
        if attacking and one.status.carrying:
            fight.set_status(one.id, carrying=0)
        if order and order.kind == "flee":
            take_flight(fight, one.id)
        else:
            subduing = one.status.subduing if order else ()
            fight.set_status(
                one.id, order=order, foe=foe, hindered=None, running=0, subduing=subduing
            )
    fight.record(Ordered(ids(ordered), order))


def _ready_to_throw(fight: Fight, one: Combatant, order: Order) -> Combatant:
    """A dagger, spear or hand axe that is listed only as a weapon can still be thrown."""
    if order.missile in fight.tables.missiles and all(
        arm.name != order.missile for arm in one.missiles
    ):
        held = [replace(arm, count=1) for arm in one.weapons if arm.name == order.missile]
        fight.set_status(one.id, missiles=(*one.missiles, *held[:1]))
    return fight.combatants[one.id]


def _check(fight: Fight, one: Combatant, order: Order) -> None:
    for target in fight.named(order.targets) if order.targets else ():
        if are_comrades(one, target):
            raise Refusal(f"{one.name} and {target.name} are on the same side.")
    if order.kind in ("shoot", "split-move") and not missiles.quiver(one):
        raise Refusal(f"{one.name} has nothing to shoot or throw.")
    if order.kind == "split-move" and not one.sheet.has("split-move"):
        raise Refusal(f"{one.name} lacks the split-move trait, which elves and horse archers have.")
    if order.kind == "move" and order.to is None and fight.ground.measured:
        raise Refusal("A move needs a place to go.")


def draw(fight: Fight, command: Draw) -> None:
    """A weapon that it did not carry is added to its sheet."""
    arm, armed = command.weapon, fight.named(command.who)
    if arm.name not in fight.tables.weapons:
        raise Refusal(f"The tables have no {arm.name}.")
    for one in armed:
        fight.set_status(one.id, weapons=(arm, *[own for own in one.weapons if own != arm]))
        if arm not in one.sheet.weapons:
            fight.change(SetSheet(one.id, replace(one.sheet, weapons=(*one.sheet.weapons, arm))))
    fight.record(Drew(ids(armed), arm.label))


def mark(fight: Fight, command: SetMark) -> None:
    if command.mark == "cover" and command.value not in (0, 1, 2):
        raise Refusal("Cover is 0, -1 or -2.")
    value = command.value if command.mark == "cover" else bool(command.value)
    marks: dict[str, StatusFields] = {
        "above": {"above": bool(value)},
        "prone": {"prone": bool(value)},
        "cover": {"cover": value},
        "hidden": {"hidden": bool(value)},
    }
    marked = [one for one in fight.named(command.who) if getattr(one.status, command.mark) != value]
    for one in marked:
        fight.set_status(one.id, **marks[command.mark])
    if command.mark == "hidden":
        introduce(fight, ids(marked))
    if marked:
        fight.record(Marked(ids(marked), command.mark, int(value)))


def open_attacks(fight: Fight, one: Combatant) -> list[Attack]:
    """Its next attack at each target that the rules allow."""
    progress, asked = fight.state.progress, ask_deed(fight)
    if isinstance(asked, AskAttack) and asked.attempt and asked.attack.striker == one.id:
        deed = asked.attempt.deed
        others = [] if deed.does == "grapple" else fight.in_sight(one)
        foes = {foe.id: foe for foe in (*fight.on_field(asked.attempt.targets), *others)}
        near = [foe for foe in foes.values() if is_in_reach(fight, deed, one, foe)]
        return [deed_attack(fight, deed, one, foe) for foe in near]
    if progress.stage == "blows" and melee.blows_left(fight, one):
        asks = (
            melee.blow_at(fight, one, foe, deals_more) for foe in melee.within_reach(fight, one)
        )
        return [asked.attack for asked in asks if asked]
    arm = shot_to_come(fight, one) if progress.stage == "volley" else None
    if arm is None:
        return []
    told = one.status.order.targets if one.status.order else ()
    targets = missiles.Targets(fight, progress.step).of(one, arm, told)
    return [missiles.aimed_shot(fight, one, foe, arm) for foe in targets]


def take_aim(fight: Fight, command: TakeAim) -> None:
    (one,), aim = fight.named([command.who]), command.aim
    blows = fight.state.progress.stage == "blows" and under_way(fight) is None
    if aim.target and aim.target != one.deeds.aim.target:
        (target,) = fight.named([aim.target])
        if not target.present or target.id == one.id:
            raise Refusal(f"{target.name} cannot be the target.")
        if not aim.ruled and target.id not in [a.target for a in open_attacks(fight, one)]:
            raise Refusal(f"{one.name} has no attack on {target.name} now. You can overrule that.")
        second_rank = one.deeds.behind and target.id in ids(melee.within_reach(fight, one))
        if blows and not one.pair_with(target.id) and not second_rank:
            if not one.able:
                raise Refusal(f"{one.name} is in no state to strike.")
            if are_comrades(one, target):
                raise Refusal(f"{one.name} and {target.name} are on the same side.")
            provoke(fight, one.id, target.id)
            fight.change(SetPair(Pair(one.id, target.id)))
        if blows:
            fight.set_status(one.id, foe=target.id)
    asked = ask(fight, one.id)
    own = asked.attack if isinstance(asked, AskAttack) and asked.attack.striker == one.id else None
    if aim.parried:
        if own is None or own.fire or own.kind == "fantastic" or under_way(fight):
            raise Refusal("Only an ordinary blow can be parried, just before it is struck.")
        foe = fight.combatants[aim.target or own.target]
        if why := melee.why_no_parry(fight, one, foe):
            raise Refusal(why)
    if aim != one.deeds.aim:
        fight.set_deeds(one.id, aim=aim)
        target_id = aim.target or (own.target if own else 0)
        # The range that the figures stand at is no news: the shot's own line gives it.
        told = target_id and (aim.ruled or aim != replace(one.deeds.aim, band=aim.band))
        fight.record(Aimed(one.id, aim, target_id) if told else None)
