"""Clauses that take out an item or hand it over, and that drink a potion or feed it to a friend."""

import re
from copy import copy
from functools import partial

from odd_tracker.domain import limits
from odd_tracker.domain.deed import Deed, handing_over
from odd_tracker.domain.nouns import best_fits, singular
from odd_tracker.readers.loot import counted
from odd_tracker.readers.orders import names, vocabulary
from odd_tracker.readers.orders.deeds import LONGEST_ITEM, declare, take_item
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import phrase
from odd_tracker.readers.orders.scene import Doubt
from odd_tracker.readers.orders.targets import only_one, take_aim, take_targets

_HANDED = "The potion is handed over, not drunk, but the giver's sheet does not list it."


def _take_potion(draft: Draft) -> str:
    """The name of the potion that the next words speak of, if they do."""
    tables, first = draft.scene.tables, draft.at
    carried = [item.name for item in draft.doer.sheet.items if item.count]
    carried = [name for name in carried if "potion" in tables.item_key(name)]
    listed = [deed.item for deed in tables.deeds.values() if "potion" in deed.item]
    for name in (*carried, *listed):
        if tables.item_key(name) != "potion" and draft.attempt(partial(take_item, item=name)):
            return name
    draft.skip("article", "any", "other", "spare")
    start = draft.at
    if draft.peek(1) == "potion" and _may_name_a_potion(draft):
        draft.at += 2
        kind = draft.peek(-2)
        name = next((own for own in carried if kind in phrase(own)), "")
        # "The red potion" says nothing of what it does.
        return name or (f"potion of {kind}" if tables.spell(kind) else "")
    if not draft.take("potion"):
        draft.at = first
        return ""
    if draft.take("of"):
        while draft.at < start + 5 and _may_name_a_potion(draft):
            draft.at += 1
        return draft.since(start).lower() if draft.at > start + 2 else ""
    if len(carried) > 1:
        message = f"{draft.doer.name} has more than one potion: {', '.join(carried[:4])}."
        draft.object_to(Doubt(message, names.choices(draft, start, draft.at, carried)))
    return carried[0] if carried else "potion"


def _may_name_a_potion(draft: Draft) -> bool:
    word = draft.peek()
    later = ("next", "later", "tomorrow", "only", "last", "soon")
    is_other = word in vocabulary.small_words() or word in later or draft.sees("colour")
    return word.isalpha() and not is_other


def take_out(draft: Draft) -> bool:
    """ "Lights a flask of oil", before it is thrown."""
    if draft.item and draft.take("it"):
        return not draft.is_busy
    items = {deed.item for deed in draft.scene.tables.deeds.values() if deed.item != "potion"}
    for item in sorted(filter(None, items)):
        if draft.attempt(partial(take_item, item=item)):
            draft.item = item
            break
    else:
        draft.item = _take_potion(draft)
    draft.says("whence")
    return bool(draft.item) and not draft.is_busy


def drink(draft: Draft) -> bool:
    if "potion" in draft.scene.tables.item_key(draft.item) and draft.take("it"):
        name = draft.item
    else:
        name = _take_potion(draft)
    draft.says("whence")
    draft.take("down")
    if "healing" in name:
        draft.says("to heal")
    if draft.peek() == "on" and not take_aim(draft, draft.is_friend, single=True):
        return False
    return _use_potion(draft, name)


def give(draft: Draft) -> bool:
    """ "Gives Finn a potion", or "gives a potion to Finn"."""
    only_gives = draft.peek(-1).startswith("giv")
    start = copy(draft)
    name = _potion_for_a_friend(draft)
    unhurt = all(one.able and one.status.hp >= one.status.max_hp for one in draft.named)
    if only_gives and (not name or (draft.posted and unhurt and not draft.trouble)):
        vars(draft).update(vars(start))
        return hand_over(draft)
    return _use_potion(draft, name)


def hand_over(draft: Draft) -> bool:
    """ "Hands Wren his potion", or "two torches to Wren". Only what the sheet lists is moved."""
    start = copy(draft)
    first = draft.attempt(lambda trial: not trial.sees("article") and _to_a_friend(trial))
    deed = _take_carried(draft)
    if deed and (first or (draft.take("to") and _to_a_friend(draft))) and len(draft.doers) == 1:
        return declare(draft, deed, lambda one: draft.is_friend(one) and one is not draft.doer)
    if _potion_for_a_friend(start):
        draft.remark = _HANDED
    return False


def _take_carried(draft: Draft) -> Deed | None:
    """A plural with no number is all of them."""
    counts = {item.name: item.count for item in draft.doer.sheet.items if item.count}
    start, key = draft.at, draft.scene.tables.item_key
    while not draft.at_a_break and draft.at < start + LONGEST_ITEM:
        draft.at += 1
    if draft.at == start:
        return None
    words = re.sub(r"(?i)^(his|her|my|their|the) ", "", draft.since(start))
    count, name = counted(words)
    fitting = [own for own in counts if key(own) == key(name)] or best_fits(name, counts)
    if fitting[1:]:
        message = f"{draft.doer.name} has more than one: {', '.join(fitting[:4])}."
        draft.object_to(Doubt(message, names.choices(draft, start, draft.at, fitting)))
    if not fitting or not 0 < count <= limits.ITEMS:
        return None
    is_all = name == words and singular(name) != name
    return handing_over(fitting[0], counts[fitting[0]] if is_all else count)


def _potion_for_a_friend(draft: Draft) -> str:
    if draft.attempt(lambda trial: not trial.sees("article") and _to_a_friend(trial)):
        return _take_potion(draft)
    name = draft.item if draft.item and draft.take("it") else _take_potion(draft)
    if not draft.take("to", "down", "into"):
        return ""
    if draft.named and draft.peek() in ("his", "her") and draft.peek(1) in ("throat", "mouth"):
        draft.at += 2
        return name
    found = _to_a_friend(draft)
    draft.says("throat")
    return name if found else ""


def _to_a_friend(draft: Draft) -> bool:
    start = draft.at
    found = take_targets(draft, draft.is_friend, single=True)
    if found:
        only_one(draft, start, "That")
    return found


def _use_potion(draft: Draft, name: str) -> bool:
    tables = draft.scene.tables
    if "potion" not in tables.item_key(name) or "potion" not in tables.deeds:
        return False
    return declare(draft, tables.potion(name), draft.is_friend)
