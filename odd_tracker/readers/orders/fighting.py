"""Clauses that attack, shoot or change weapon. Each is read from just after its verb."""

from odd_tracker.domain.combatant import Order, OrderKind
from odd_tracker.domain.record import replace
from odd_tracker.readers.orders import arms
from odd_tracker.readers.orders.arms import Spoken
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.scene import ids
from odd_tracker.readers.orders.targets import take_aim


def _whom_and_with_what(draft: Draft) -> tuple[bool, list[Spoken]]:
    """In either order: "the ogre with his axe", "an arrow from her bow at the ogre"."""
    aimed, spoken = False, list[Spoken]()
    while True:
        draft.skip("colour")
        start = draft.at
        if not aimed and take_aim(draft, draft.is_foe, "with"):
            aimed = True
            continue
        linked = draft.says("with") or (bool(spoken) and draft.take("from"))
        if (linked or not (aimed or spoken)) and len(spoken) < 2 and (arm := arms.take_arm(draft)):
            spoken.append(arm)
            draft.says("held")
        else:
            draft.at = start
            return aimed, spoken


def give(draft: Draft, order: Order) -> bool:
    """One order may be said twice over, as in "charges the ogre and swings at it"."""
    earlier = draft.order
    if earlier:
        same = not earlier.targets or set(order.targets) <= set(earlier.targets)
        if earlier.kind != order.kind or earlier.to != order.to or not same:
            return False
        order = replace(order, missile=order.missile or earlier.missile)
    draft.order = order
    return not draft.task


def _attack(draft: Draft, kind: OrderKind, missile: str = "") -> bool:
    if not all(map(draft.is_foe, draft.named)):
        return False
    return give(draft, Order(kind, ids(draft.named), missile=missile))


def close(draft: Draft, needs_target: bool = False) -> bool:
    aimed, spoken = _whom_and_with_what(draft)
    if needs_target and not aimed:
        return False
    if any(arm.only_shoots for arm in spoken) or (not spoken and draft.missile is not None):
        return _shoot_with(draft, spoken)
    for arm in spoken:
        arms.draw(draft, arm)
    return len(spoken) < 2 and _attack(draft, "close")


def hit(draft: Draft) -> bool:
    """Verbs that are an attack only with someone to hit."""
    return close(draft, needs_target=True)


def shoot(draft: Draft, kind: OrderKind = "shoot") -> bool:
    if draft.missile is not None:
        draft.take("it")
    return _shoot_with(draft, _whom_and_with_what(draft)[1], kind)


def throw(draft: Draft) -> bool:
    spoken = _whom_and_with_what(draft)[1]
    return bool(spoken and spoken[0].key) and _shoot_with(draft, spoken)


def use(draft: Draft) -> bool:
    """ "Uses her bow on the ogre", or "uses his mace to hit it"."""
    start = draft.at
    if not (arm := arms.take_arm(draft)):
        return False
    if draft.peek() == "to":
        return _ready(draft, arm)
    draft.at = start
    return close(draft)


def _shoot_with(draft: Draft, spoken: list[Spoken], kind: OrderKind = "shoot") -> bool:
    missile = draft.missile or ""
    for arm in spoken:
        if (name := arms.missile(draft, arm)) is None:
            return False
        missile = name or missile
    draft.missile = None
    return _attack(draft, kind, missile)


def draw(draft: Draft) -> bool:
    """After the attack, only "drawing" means before it: "charges, drawing his sword"."""
    verb_is_late = draft.is_busy and not any(draft.peek(-n).endswith("ing") for n in (1, 2))
    arm = arms.take_arm(draft)
    if arm is None or verb_is_late:
        return False
    if draft.peek() == "and" and draft.peek(1) == "shield":
        draft.at += 2
    return _ready(draft, arm)


def _ready(draft: Draft, arm: Spoken) -> bool:
    if arm.only_shoots:
        name = arms.missile(draft, arm)
        draft.missile = name or draft.missile or name
        return name is not None
    alone = not draft.is_busy and not any(word.text.isalpha() for word in draft.words[draft.at :])
    arms.draw(draft, arm, always=alone and bool(arm.key))
    return True


def in_hand(draft: Draft) -> bool:
    """With no verb: "axe raised", "with his sword"."""
    linked = draft.says("with")
    arm = arms.take_arm(draft)
    if arm is None or not (draft.says("held") or linked):
        return False
    if arm.only_shoots and draft.order:
        draft.order = replace(draft.order, kind="shoot") if linked else draft.order
        return draft.order.kind == "shoot" and _shoot_with(draft, [arm])
    return not (draft.order and draft.order.kind == "shoot") and _ready(draft, arm)


def put_away(draft: Draft) -> bool:
    """It changes nothing, so long as another weapon takes its place."""
    arm = arms.take_arm(draft)
    draft.empty_handed = arm is not None and not arm.only_shoots
    return arm is not None and not draft.is_busy
