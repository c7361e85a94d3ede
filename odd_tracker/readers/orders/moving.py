"""Clauses that move, or stay. Each is read from just after its verb."""

import re

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant, Order, OrderKind
from odd_tracker.domain.commands import GiveOrder, Place
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.readers.orders import fighting, names, vocabulary
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.scene import Doubt, ids
from odd_tracker.readers.orders.targets import take_aim, take_room, take_targets

_A_RANK = 1  # inch
_TENS = ("ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELT = {"five": "5", "fifteen": "15"} | {word: f"{n}0" for n, word in enumerate(_TENS, 1)}
_SET_SPEARS = "Setting a spear adds nothing: it strikes first at a weapon 2 or more classes lower."
_TOWARD = ("to", "into", "through", "across", "down", "within", "in")


def _inches(draft: Draft) -> float | None:
    """A number of feet, or in the wilderness of yards, unless it says which."""
    is_more = draft.peek() in ("another", "further", "about", "some")
    draft.at += is_more and (draft.peek(1).isdigit() or draft.peek(1) in _SPELT)
    has_a_unit = any(draft.peek(1) in vocabulary.words(unit) for unit in ("feet", "yards"))
    said = _SPELT.get(draft.peek(), draft.peek()) if has_a_unit else draft.peek()
    if not re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]{1,2})?", said):
        return None
    number, indoors = float(said), draft.scene.state.options.scale == "dungeon"
    draft.at += 1
    if draft.says("inches"):
        number *= 10
    elif draft.says("feet") and not indoors:
        number /= 3
    elif draft.says("yards") and indoors:
        number *= 3
    if abs(number) > limits.INCHES * 10:
        draft.object_to(Refusal(f"A place is within {limits.INCHES * 10:,} of the start."))
    return round(number / 10, 4)


def _place(draft: Draft) -> float | None:
    """ "To 30", or "-30", which can be no distance."""
    start = draft.at
    if (draft.take("to") or draft.peek().startswith("-")) and (to := _inches(draft)) is not None:
        return to
    draft.at = start
    return None


def _go(draft: Draft, kind: OrderKind, inches: float | None, forward: bool) -> bool:
    """So far from where each one stands; with no distance, a full move."""
    ahead, goers = draft.scene.ahead, dict[float | None, list[int]]()
    for one in draft.doers:
        far = one.move if inches is None else inches
        to = round(ahead(one, far if forward else -far), 4) if ahead else None
        goers.setdefault(to, []).append(one.id)
    return draft.set_task(*(GiveOrder(tuple(who), Order(kind, to=to)) for to, who in goers.items()))


def _go_to(draft: Draft, kind: OrderKind, to: float | None) -> bool:
    return fighting.give(draft, Order(kind, to=to if draft.scene.ahead else None))


def _away_from_it(draft: Draft) -> None:
    """One who leaves goes from every enemy, whichever is named."""
    draft.skip("colour", "back", "out of it")
    start = draft.at
    if draft.says("way out") and draft.words[start].text == "to" and draft.peek(-1) != "safety":
        draft.terms = (start, draft.at)  # the line has no door to stop at
    draft.skip("colour", "back", "out of it", "way out")
    if not draft.peek(1).isdigit():
        draft.says("a little")
    draft.attempt(lambda trial: trial.take("from") and take_targets(trial, trial.is_foe))
    draft.skip("colour", "out of it")
    draft.named = ()


def _take_friend(draft: Draft) -> bool:
    return take_targets(draft, lambda one: draft.is_friend(one) and one not in draft.doers)


def to_a_friend(draft: Draft) -> bool:
    """To, behind or before one. A distance beside the name is only a guess at how far that is."""
    comes_up = draft.sees("forward")
    retires = any(draft.peek(n).startswith(("back", "retreat", "withdraw")) for n in (-1, 0))
    draft.skip("colour", "back", "forward")
    start = draft.at
    if _inches(draft) is not None:
        draft.terms = (start, draft.at)
    draft.skip("back", "forward")
    for meaning, ranks in (("behind friend", -1), ("before friend", 1), ("with friend", 0)):
        link = draft.at
        if draft.says(meaning):
            guards = _speaks_of_guarding(draft, link)
            if not _take_friend(draft):
                return False
            if guards and not retires and _guards_in_melee(draft):
                return True
            is_level = all(_lead_of(draft, one) + ranks >= 0 for one in draft.named)
            if retires and is_level and draft.doer.foes:  # the melee must still be left
                draft.named = ()
                return _go(draft, "withdraw", _A_RANK, forward=False)
            if ranks < 0 and not comes_up and all(_lead_of(draft, one) > 0 for one in draft.named):
                draft.named, draft.stays = (), True  # it is behind them already
                return True
            return _stand_with(draft, ranks * _A_RANK, retires)
    return False


def guard(draft: Draft) -> bool:
    joins = "join" in draft.peek(-1)
    if draft.stays or not _take_friend(draft):
        return False
    return (not joins and _guards_in_melee(draft)) or _stand_with(draft, 0)


def _speaks_of_guarding(draft: Draft, start: int) -> bool:
    """Of the words from that one to here, as in "moves to protect"."""
    said = (word.text for word in draft.words[start : draft.at])
    return any(word in ("guard", "protect", "defend", "shield", "cover") for word in said)


def _guards_in_melee(draft: Draft) -> bool:
    """One who fights guards a friend by fighting on. To leave a melee has to be said."""
    engaged = next((one for one in draft.doers if one.foes), None)
    if not engaged or not draft.named:
        return False
    if not draft.scene.ahead or any(_lead_of(draft, friend) for friend in draft.named):
        friend = draft.named[0].name
        draft.notes += (
            f"Warning: {engaged.name} stays in melee, and does not go to {friend}. "
            f"To leave it, say “withdraw to {friend}”.",
        )
        draft.logged = True
    draft.named, draft.stays = (), True
    return True


def _stand_with(draft: Draft, inches: float, retires: bool = False) -> bool:
    ahead, friends, draft.named = draft.scene.ahead, draft.named, ()
    if not ahead or not friends:
        return _go_to(draft, "move", None)
    places = {round(ahead(one, inches), 4) for one in friends}
    to = places.pop()
    if places:
        return False
    if all(ahead(one, 0) == to for one in draft.doers):
        draft.stays = True
        return True
    is_back = _lead_of(draft, friends[0]) + inches < 0
    if is_back and not retires and (engaged := [one for one in draft.doers if one.foes]):
        draft.notes += (f"Warning: that takes {engaged[0].name} out of melee.",)
    return _go_to(draft, "withdraw" if is_back else "move", to)


def _lead_of(draft: Draft, friend: Combatant) -> float:
    """How many inches the friend stands in front of the doer."""
    if not (ahead := draft.scene.ahead):
        return 0
    here = ahead(draft.doer, 0)
    return round((ahead(friend, 0) - here) * (ahead(draft.doer, 1) - here), 4)


def follow(draft: Draft) -> bool:
    """Where the friend has been ordered to go. To follow one into a fight may mean two things."""
    start = draft.at - 1
    if draft.is_busy or not _take_friend(draft) or len(draft.named) != 1:
        return False
    (friend,), draft.named = draft.named, ()
    order = friend.status.order
    if order and order.kind in ("move", "withdraw", "flee"):
        return fighting.give(draft, order)
    ways = names.choices(draft, start, draft.at, (f"move up behind {friend.name}", "attack"))
    draft.object_to(Doubt(f"Is that to keep behind {friend.name}, or to attack too?", ways))
    return fighting.give(draft, Order("hold"))


def withdraw(draft: Draft) -> bool:
    _away_from_it(draft)
    if draft.attempt(to_a_friend):
        return True
    if (to := _place(draft)) is not None:
        return _go_to(draft, "withdraw", to)
    if (inches := _inches(draft)) is None:
        return _go_to(draft, "withdraw", None)
    _away_from_it(draft)
    return _go(draft, "withdraw", inches, forward=False)


def step_back(draft: Draft) -> bool:
    """A single step, which leaves time to drink or to shoot."""
    draft.skip("a little")
    if any(here.verb("shoot") for here in draft.places()):
        return draft.sees("joint") and _go(draft, "withdraw", _A_RANK, forward=False)
    if not any(here.verb("drink") for here in draft.places()):
        return False
    if draft.is_busy or not _go(draft, "withdraw", _A_RANK, forward=False):
        return False
    draft.before, draft.task = draft.before + draft.task, ()
    return True


def shoot_comers(draft: Draft) -> bool:
    """To shoot "anything that comes through" is to hold."""
    draft.missile = None
    return bool(draft.doer.missiles) and strike_comers(draft)


def strike_comers(draft: Draft) -> bool:
    """To strike "any goblin that comes near" is to hold."""
    draft.take("at")
    if draft.take("any", "whichever", "whatever") and draft.names.mention(draft):
        draft.take("that", "who", "which")
    elif not draft.says("comer"):
        return False
    if not draft.verb("come"):
        return False
    draft.says("near")
    draft.attempt(take_room)
    draft.stays = True
    return not draft.is_busy


def flee(draft: Draft) -> bool:
    _away_from_it(draft)
    return draft.peek() != "to" and fighting.give(draft, Order("flee"))


def move(draft: Draft) -> bool:
    verb = draft.peek(-1)
    if (to := _place(draft)) is not None:
        return _go_to(draft, "move", to)
    forward, start = draft.says("forward") or verb.startswith("advanc"), draft.at
    inches = _inches(draft)
    bare = draft.at == start + 1
    if inches is not None and not forward and draft.says("back"):
        return _go(draft, "withdraw", inches, forward=False)
    forward = draft.says("forward") or forward
    if inches is None:
        ends = draft.is_spent
        if ends and not forward and verb in ("move", "moves"):
            return _go_to(draft, "move", None)
        return ends and forward and _go(draft, "move", None, forward=True)
    ahead = draft.scene.ahead
    if bare and not forward and ahead and any(ahead(one, inches) != inches for one in draft.doers):
        said = draft.since(start)
        ways = names.choices(draft, start, draft.at, (f"to {said}", f"forward {said}"))
        draft.object_to(Doubt(f"Is {said} a place on the line, or how far to go?", ways))
    return _go(draft, "move", inches, forward=True)


def split_move(draft: Draft) -> bool:
    to = _place(draft)
    if draft.peek() == "and" and draft.peek(1).startswith(("shoot", "fire")):
        draft.at += 2
    if not fighting.shoot(draft, "split-move") or not draft.order:
        return False
    draft.order = replace(draft.order, to=to if draft.scene.ahead else None)
    return True


def approach(draft: Draft) -> bool:
    """It needs an attack or a deed after it, which does the walking."""
    draft.skip("colour")
    start = draft.at
    if _inches(draft) is not None:  # only a guess at how far the foe is
        draft.terms = (start, draft.at)
        draft.says("forward")
    if not draft.attempt(lambda trial: trial.take(*_TOWARD) and take_room(trial)):
        draft.skip("beside", "before friend")
        take_aim(draft, lambda one: one.can_be_reached and one not in draft.doers, "to")
        draft.take("in")
        draft.attempt(lambda trial: trial.take("'s") and trial.take("side", "aid", "path", "way"))
    draft.approaches = True
    return not draft.is_busy


def face(draft: Draft) -> bool:
    take_aim(draft, lambda one: one.can_be_reached)
    draft.attempt(lambda trial: trial.take("'s") and trial.says("wounds"))
    return not draft.is_busy


def _with_a_friend(draft: Draft) -> bool:
    return draft.take("with") and _take_friend(draft) and len(draft.named) == 1


def hold(draft: Draft) -> bool:
    if any(word.text in ("spear", "spears") for word in draft.words[: draft.at]):
        draft.notes = tuple(dict.fromkeys((*draft.notes, _SET_SPEARS)))
    draft.attempt(lambda trial: trial.take("in", "at", "by", "near") and take_room(trial))
    draft.says("at the back")
    if draft.attempt(_is_before_friends):
        draft.named, draft.stays = (), True
        return True
    behind = draft.peek(-1) == "behind"
    beside = behind or draft.says("beside")
    if (beside and take_targets(draft, draft.is_friend)) or draft.attempt(_with_a_friend):
        leads = [_lead_of(draft, friend) for friend in draft.named]
        if not all(lead > 0 if behind else lead == 0 for lead in leads) and draft.scene.ahead:
            return _stand_with(draft, -_A_RANK if behind else 0)
    draft.named = ()
    draft.stays = True
    return True


def _is_before_friends(draft: Draft) -> bool:
    found = draft.says("before friend") and _take_friend(draft)
    return found and all(_lead_of(draft, friend) <= 0 for friend in draft.named)


def place(draft: Draft) -> bool:
    to = _inches(draft)
    return to is not None and not draft.by_player and draft.set_task(Place(draft.who, to))


def stay(draft: Draft) -> bool:
    """In words that tell where, or what for, in no way that the tracker could follow."""
    draft.named, draft.stays = (), True
    return True


def advance(draft: Draft) -> bool:
    """An approach that nothing follows: to a foe it is to close, and otherwise to go forward."""
    if not approach(draft):
        return False
    draft.approaches = False
    if draft.peek(-1) in ("melee", "contact") or (
        draft.named and all(map(draft.is_foe, draft.named))
    ):
        return fighting.give(draft, Order("close", ids(draft.named)))
    if draft.named:
        return _stand_with(draft, 0)
    onward = any(draft.peek(-n).startswith(("forward", "ahead", "up", "advanc")) for n in (1, 2))
    if draft.terms:  # with no foe to reach, the distance is meant
        end, draft.at, draft.terms = draft.at, draft.terms[0], None
        inches, draft.at = _inches(draft), end
        return _go(draft, "move", inches, forward=True)
    return onward and _go(draft, "move", None, forward=True)
