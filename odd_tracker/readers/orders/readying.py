"""Clauses that change weapon, or put one away. Each is read from just after its verb."""

from odd_tracker.domain.record import replace
from odd_tracker.readers.orders import arms
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.fighting import is_for_throwing, make_ready, shoot_with, take_shield

_DROPPED = "What is dropped stays on the sheet."


def switch(draft: Draft) -> bool:
    """To change to a bow is to shoot with it."""
    if not draw(draft):
        return False
    return draft.missile is None or not draft.is_spent or shoot_with(draft, [])


def draw(draft: Draft) -> bool:
    """After the attack, only "drawing" means before it: "charges, drawing his sword"."""
    leaves = draft.order is not None and draft.order.kind in ("withdraw", "flee", "move")
    at_the_same_time = leaves or any(draft.peek(-n).endswith("ing") for n in (1, 2))
    verb_is_late = draft.is_busy and not at_the_same_time
    arm = arms.take_arm(draft)
    if arm is None or verb_is_late:  # but after a throw, his own weapon is in hand anyway
        shot = draft.order is not None and draft.order.kind == "shoot"
        throws = all(
            draft.scene.tables.missiles[m.name].rate == "thrown" for m in draft.doer.missiles
        )
        return bool(arm and shot and throws and draft.doer.missiles and arm.fits(draft.doer.weapon))
    take_shield(draft)
    draft.says("whence")
    draft.drawn = arm if arm.missile and not draft.before else None
    ready = make_ready(draft, arm)
    is_plain = set(draft.notes) <= {_DROPPED}
    if draft.held and is_plain and draft.peek(arm.start - draft.at - 2).startswith("dr"):
        draft.notes += (f"The {draft.doer.weapon.label} is in hand already.",)
    return ready


def in_hand(draft: Draft) -> bool:
    """With no verb: "axe raised", "with his sword"."""
    linked = draft.says("with")
    arm = arms.take_arm(draft)
    if arm is None or not (draft.says("held") or linked):
        return False
    if draft.peek(-1) == "first" and is_for_throwing(draft, arm):
        return shoot_with(draft, [arm])
    if arm.only_shoots and (draft.moves or draft.stays):
        return any(map(arm.fits, draft.doer.missiles)) or bool(arm.ammunition)
    if arm.only_shoots and draft.order:
        draft.order = replace(draft.order, kind="shoot") if linked else draft.order
        return draft.order.kind == "shoot" and shoot_with(draft, [arm])
    return not (draft.order and draft.order.kind == "shoot") and make_ready(draft, arm)


def discard(draft: Draft) -> bool:
    """As in "tosses the bow aside"."""
    return put_away(draft) and draft.says("discarded")


def put_away(draft: Draft) -> bool:
    """It changes nothing, so long as another weapon takes its place, or no blow is to be struck."""
    dropped = draft.peek(-1).startswith("drop")
    arm = arms.take_arm(draft)
    if arm and dropped:
        draft.notes += (_DROPPED,)
    if arm and not arm.only_shoots:
        draft.empty_handed = "dropped" if dropped else "put away"
    return arm is not None and not draft.is_busy
