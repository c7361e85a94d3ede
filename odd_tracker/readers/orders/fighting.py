"""Clauses that attack or shoot. Each is read from just after its verb."""

from copy import copy

from odd_tracker.domain.combatant import Combatant, Order, OrderKind
from odd_tracker.domain.commands import GiveOrder
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.readers.orders import arms, vocabulary
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import STOPS
from odd_tracker.readers.orders.scene import Group, Spoken, ids
from odd_tracker.readers.orders.targets import enemies_of, foes_of, take_aim, take_targets

_MOST_ADJECTIVES = 2


def _whom_and_with_what(draft: Draft, shot: bool = False) -> tuple[bool, list[Spoken]]:
    """In either order: "the ogre with his axe", "an arrow from her bow at the ogre"."""
    aimed, spoken = False, list[Spoken]()
    while True:
        draft.skip("colour")
        if shot:  # a bow does so whenever it can
            draft.take("twice")
        start = draft.at
        if not aimed and take_aim(draft, draft.is_foe, "with", "in", "through"):
            aimed = True
            draft.attempt(_take_vitals)
            continue
        if draft.attempt(lambda trial: trial.says("beside") and _take_friend(trial)):
            continue
        linked = draft.says("with") or (bool(spoken) and draft.take("from"))
        article = draft.peek()
        arm = arms.take_arm(draft) if linked or not (aimed or spoken) else None
        bearers = _bearers(draft, article, arm, shot) if arm and aimed else ()
        if len(bearers) == 1 and article == "the" and _picks_out(draft, bearers[0], start):
            draft.named, draft.nearest = bearers, ()
            continue
        if arm is None or spoken[1:] or bearers:
            draft.at = start
            return aimed, spoken
        spoken.append(arm)
        take_shield(draft)
        draft.take("crashing", "whistling", "smashing", "sweeping")
        goes_on = draft.peek(1) in vocabulary.words("at") or (draft.named and not shot)
        if not (draft.says("held") or aimed) and goes_on:
            draft.take("down", "deep", "round", "around")


def _take_vitals(draft: Draft) -> bool:
    """Any blow is meant for these. One at an eye or a knee is a trick, and so a deed."""
    return draft.take("in", "through", "'s") and _take_face(draft)


def _take_face(draft: Draft) -> bool:
    draft.skip("article")
    return draft.says("vitals")


def _take_friend(draft: Draft) -> bool:
    named = draft.named
    found = take_targets(draft, draft.is_friend)
    draft.named = named
    return found


def take_shield(draft: Draft) -> None:
    if draft.peek() == "and" and draft.peek(1) == "shield":
        draft.at += 2


def _bearers(draft: Draft, article: str, arm: Spoken, shot: bool) -> Group:
    """The foes of whom "the goblin with the spear" may be telling."""
    own = (*draft.doer.weapons, *(draft.doer.missiles if shot else ()))
    if article not in ("the", "a") or not arm.key or any(map(arm.fits, own)):
        return ()
    return tuple(
        foe
        for foe in enemies_of(draft)
        if foe.present and any(map(arm.fits, (*foe.weapons, *foe.missiles)))
    )


def _picks_out(draft: Draft, bearer: Combatant, at: int) -> bool:
    """One of several was named before that word, and the bearer has their hit dice."""
    is_one = draft.named[1:] and not draft.words[at - 1].text.endswith("s")
    return bool(is_one) and any(one.sheet.hit_dice == bearer.sheet.hit_dice for one in draft.named)


def give(draft: Draft, order: Order) -> bool:
    """One order may be said twice over, as in "charges the ogre and swings at it"."""
    earlier = draft.order
    if earlier:
        same = not earlier.targets or set(order.targets) <= set(earlier.targets)
        if earlier.kind != order.kind or earlier.to != order.to or not same:
            return False
        order = replace(order, missile=order.missile or earlier.missile)
    draft.order = order
    return not draft.task or (order.kind in ("withdraw", "flee") and draft.carries)


def _attack(draft: Draft, kind: OrderKind, missile: str = "") -> bool:
    if not all(map(draft.is_foe, draft.named)):
        return False
    return give(draft, Order(kind, ids(draft.named), missile=missile))


def close(draft: Draft, needs_target: bool = False) -> bool:
    aimed, spoken = _whom_and_with_what(draft)
    is_plain = draft.loosely and bool(draft.doer.foes) and draft.at_a_break and draft.peek() != "to"
    if (
        needs_target
        and not is_plain
        and not (aimed or (draft.by_name and draft.named and (spoken or draft.loosely)))
    ):
        return False
    if (thrown := _just_thrown(draft)) and not any(arm.only_shoots for arm in spoken):
        draft.order = Order("close", ids(draft.named), missile=thrown)
        return all(arm.fits(draft.doer.weapon) for arm in spoken)
    if any(arm.only_shoots for arm in spoken) or (not spoken and draft.missile is not None):
        return shoot_with(draft, spoken)
    for arm in spoken:
        arms.draw(draft, arm)
    return len(spoken) < 2 and _attack(draft, "close")


def _just_thrown(draft: Draft) -> str:
    """The missile in "throws his axe at Gak and wades in"."""
    order, missiles = draft.order, draft.scene.tables.missiles
    if not order or order.kind != "shoot" or ids(draft.named) != order.targets:
        return ""
    carried = {arm.name for one in draft.doers for arm in one.missiles}
    used = order.missile or (carried.pop() if len(carried) == 1 else "")
    return used if used and missiles[used].rate == "thrown" else ""


def hit(draft: Draft) -> bool:
    """Verbs that are an attack only with someone to hit."""
    verb = draft.peek(-1)
    if not close(draft, needs_target=True):
        return False
    if verb.startswith(("finish", "cut")):
        draft.take("off" if verb.startswith("finish") else "down")
    return True


def hit_around(draft: Draft) -> bool:
    """As in "runs the ogre through" or "takes Gak down"."""
    aimed = take_targets(draft, draft.is_foe)
    ends = draft.says("a beating") or draft.take("through", "down", "out", "on")
    return aimed and ends and close(draft)


def claim(draft: Draft) -> bool:
    """ "I'll take the ogre", or "take Gak alive"."""
    draft.by_name, was_named = False, draft.by_name
    if draft.is_busy or not take_targets(draft, draft.is_foe):
        return False
    if draft.peek(-1) == "one" and draft.named[1:]:  # "I want the one with the club"
        return False
    if draft.take("alive", "prisoner"):
        draft.spares = True
    elif not (draft.by_name or draft.trouble) or draft.peek() == "to":
        return False
    draft.by_name |= was_named
    return (draft.at_a_break or draft.sees("with") or draft.sees("colour")) and as_armed(draft)


def foe_again(draft: Draft) -> bool:
    """With no verb: "ogre again"."""
    if draft.is_busy or draft.sees("him") or not take_targets(draft, draft.is_foe):
        return False
    return draft.take("again") and as_armed(draft)


def as_armed(draft: Draft) -> bool:
    """Where no verb says how, one who has a bow and is free to use it shoots."""
    one, missiles = draft.doer, draft.scene.tables.missiles
    has_bow = any(arm.count != 0 and missiles[arm.name].rate != "thrown" for arm in one.missiles)
    closes = one.foes or draft.before or (one.status.order and one.status.order.kind == "close")
    spoken = filter(None, map(arms.take_arm, draft.places()))
    unsaid = all(arm.only_shoots or not arm.key for arm in spoken)
    if has_bow and unsaid and not (closes or draft.spares):
        return shoot_with(draft, [])
    return close(draft) if not has_bow or draft.sees("with") or unsaid else not draft.is_spent


def spare(draft: Draft) -> bool:
    """With no verb: "with the flat of my blade", "we want him alive"."""
    draft.spares = True
    if not draft.says("sparing"):
        return False
    return close(draft, needs_target=True) if draft.sees("at") and not draft.is_busy else True


def fend(draft: Draft) -> bool:
    """As in "holds the ogre off"."""
    return take_targets(draft, draft.is_foe) and draft.says("at bay") and close(draft)


def drive(draft: Draft) -> bool:
    """Verbs that need the weapon too, as in "sends an arrow at the ogre"."""
    start = draft.at
    armed, draft.at = arms.take_arm(draft), start
    return armed is not None and hit(draft)


def deliver(draft: Draft) -> bool:
    """Verbs that need a blow or a shot for their object: "counters with a slash at the ogre"."""
    draft.take("with")
    return blow(draft, follows_a_verb=True)


def blow(draft: Draft, follows_a_verb: bool = False) -> bool:
    """With no verb: "another swing", "all four attacks on the ogre"."""
    if not (draft.says("counted") or follows_a_verb):
        return False
    draft.skip("article", "counted", "fine")
    for _ in range(_MOST_ADJECTIVES):
        if draft.sees("blow") or draft.sees("shot") or not draft.leave_word():
            break
    shot = draft.says("shot")
    if not (shot or draft.says("blow")):  # "two more at the ogre"
        return draft.peek(-1) in ("more", "another") and draft.says("at") and retarget(draft)
    is_plain = (
        draft.peek(-1).startswith(("attack", "swing", "shot")) or draft.peek(-2) == "covering"
    )
    if draft.take("to", "for", "between", "among") and not take_targets(draft, draft.is_foe):
        return False
    return (shoot(draft) if shot else close(draft)) and (is_plain or bool(draft.named))


def retarget(draft: Draft) -> bool:
    """As in "turns on Gak" or "switches targets to Gak"."""
    draft.take(":")
    aimed = not draft.is_busy and take_targets(draft, draft.is_foe)
    return aimed and draft.by_name and as_armed(draft)


def join(draft: Draft) -> bool:
    """As in "helps Finn fight the ogre", or "joins Finn against the ogre"."""
    named = draft.named
    if not take_targets(draft, draft.is_friend):
        return False
    friends, draft.named = draft.named, named
    draft.take("in", "to", "by", "out")
    if draft.verb("close") or draft.verb("hit") or draft.peek() in ("against", "with", "on"):
        return draft.attempt(hit) or _beside(draft, friends)
    is_armed = any(word.text.startswith("draw") for word in draft.words[: draft.at])
    is_for_a_fight = bool(foes_of(draft, friends)) or (is_armed and not draft.peek())
    return draft.loosely and is_for_a_fight and _beside(draft, friends)


def _beside(draft: Draft, friends: Group) -> bool:
    draft.named = foes_of(draft, friends)
    return _attack(draft, "close")


def same_as(draft: Draft) -> bool:
    """ "Same as Aldous": his attack, in the doer's own way, or else his order."""
    if not take_targets(draft, draft.is_friend, single=True) or not draft.named:
        return False
    friend, order = draft.named[0], draft.named[0].status.order
    draft.says("does")
    draft.named = foes_of(draft, (friend,))
    if order and (picked := tuple(one for one in draft.named if one.id in order.targets)):
        draft.named = picked  # of the several that the friend fights
    if order and order.kind not in ("close", "shoot", "split-move"):
        return give(draft, order)
    if not (order or draft.named):
        draft.notes += (f"Warning: {friend.name} has no order yet to copy.",)
    shoots = order and order.kind != "close" and all(one.missiles for one in draft.doers)
    return _attack(draft, "shoot" if shoots else "close")


def with_that_arm(draft: Draft) -> bool:
    """Where no verb of ours says what is done with it."""
    arm = arms.take_arm(draft)
    if arm and (arm.only_shoots or is_for_throwing(draft, arm) or draft.verb("throw")):
        return shoot_with(draft, [arm])
    if arm:
        arms.draw(draft, arm)
    return _attack(draft, "close")


def aim(draft: Draft) -> bool:
    """With nothing after it, to take aim at someone is to shoot."""
    aimed, spoken = _whom_and_with_what(draft, shot=True)
    if not draft.is_spent:
        return not draft.is_busy and all(make_ready(draft, arm) for arm in spoken)
    return aimed and bool(draft.doer.missiles) and not draft.order and shoot_with(draft, spoken)


def shoot(draft: Draft, kind: OrderKind = "shoot") -> bool:
    if draft.peek(-1).startswith("sling") and draft.peek(1).endswith("bow"):
        return False  # over the shoulder
    if draft.peek(-1).startswith("releas") and draft.names.mention(copy(draft)):
        return False  # a captive
    if draft.missile is not None:
        draft.take("it")
    return shoot_with(draft, _whom_and_with_what(draft, shot=True)[1], kind)


def throw(draft: Draft) -> bool:
    if draft.drawn and draft.take("it"):
        draft.before, draft.held, draft.notes = (), (), ()
        return not _whom_and_with_what(draft)[1] and shoot_with(draft, [draft.drawn])
    spoken = _whom_and_with_what(draft)[1]
    return bool(spoken and spoken[0].key) and shoot_with(draft, spoken)


def use(draft: Draft) -> bool:
    """ "Uses her bow on the ogre", or "uses his mace to hit it"."""
    start = draft.at
    if not (arm := arms.take_arm(draft)):
        return False
    if draft.peek() == "to":
        return make_ready(draft, arm)
    draft.at = start
    return close(draft)


def shoot_with(draft: Draft, spoken: list[Spoken], kind: OrderKind = "shoot") -> bool:
    missile = draft.missile or ""
    for arm in spoken:
        if (name := arms.missile(draft, arm)) is None:
            return False
        missile = name or missile
    draft.missile = None
    if kind == "shoot" and draft.moves:
        return _after_the_move(draft, missile)
    return _attack(draft, kind, missile)


def _after_the_move(draft: Draft, missile: str) -> bool:
    """One who has moved still has one shot, in step 5."""
    carried = {arm.name for one in draft.doers for arm in one.missiles[:1]}
    missile = missile or (carried.pop() if len(carried) == 1 else "")
    if not (missile and all(map(draft.is_foe, draft.named))):
        return False
    draft.task = tuple(
        GiveOrder(who, replace(order, targets=ids(draft.named), missile=missile))
        for who, order in draft.moves
    )
    draft.order = None
    return True


def make_ready(draft: Draft, arm: Spoken) -> bool:
    if arm.only_shoots:
        name = arms.missile(draft, arm)
        draft.missile = name or draft.missile or name
        return name is not None
    alone = not draft.is_busy and draft.is_spent
    arms.draw(draft, arm, always=alone and bool(arm.key))
    return True


def bare(draft: Draft) -> bool:
    """With no verb: "another arrow at the ogre", "sword on Gak", "Axe. Ogre. Face."."""
    trial, is_bare = copy(draft), not draft.sees("article")
    if not (arm := arms.take_arm(trial)):
        return False
    if (draft.peek(), draft.peek(1)) == ("bow", "to"):
        return False
    if trial.peek() == "at" and is_for_throwing(draft, arm):
        return throw(draft)
    if trial.sees("at"):
        return close(draft, needs_target=True)
    draft.at = trial.at
    draft.attempt(lambda rest: rest.take("to") and _take_face(rest) and rest.peek() == "for")
    linked = (is_bare or draft.peek(arm.start - draft.at - 1) == "another") and draft.take(
        "to", "for"
    )
    follows = linked or draft.take(*STOPS) or (is_bare and draft.peek() == "the")
    if trial.aside != draft.aside or not (follows and take_targets(draft, draft.is_foe)):
        return False
    draft.attempt(lambda rest: rest.take("'s", *STOPS) and rest.says("vitals"))
    if not draft.is_spent:
        return False
    if arm.only_shoots:
        return shoot_with(draft, [arm])
    arms.draw(draft, arm)
    return _attack(draft, "close")


def is_for_throwing(draft: Draft, arm: Spoken) -> bool:
    return (
        bool(arm.key)
        and not arm.fits(draft.doer.weapon)
        and any(map(arm.fits, draft.doer.missiles))
    )


def late_target(draft: Draft) -> bool:
    """Whom, when that comes apart from the verb: "Charge! (at the ogre)", "Target: Gak"."""
    order = draft.order
    if not order or order.kind not in ("close", "shoot") or order.targets:
        return False
    if draft.peek(-1) not in (*STOPS, ":"):
        return False
    if draft.take("target"):
        draft.take(":", "is")
    return take_aim(draft, draft.is_foe) and _attack(draft, order.kind)


def again(draft: Draft) -> bool:
    """ "Same as last round" is the attack or the hold that stands, and never a spell or a deed."""
    one = draft.doer
    order = one.status.order
    if one.foes and not (order and order.kind in ("withdraw", "flee", "stand-by")):
        order = Order("close", tuple(one.foes))
    if draft.is_busy or len(draft.doers) > 1:
        return False
    if not order or order.kind == "move" or draft.scene.did_more(one.id):
        draft.object_to(Refusal(f"{one.name} has no plain order to repeat. Say what it is."))
        return give(draft, Order("hold"))
    there = tuple(who for who in order.targets if draft.scene.state.combatants[who].present)
    return give(draft, replace(order, targets=there))
