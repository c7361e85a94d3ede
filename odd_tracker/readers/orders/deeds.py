"""Clauses that do a named deed, or try a ploy. Their words come from the tables."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from odd_tracker.domain.combatant import Combatant, Order
from odd_tracker.domain.commands import Do, Evade
from odd_tracker.domain.deed import Deed, Ploy
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.tables import Tables
from odd_tracker.readers.orders import fighting, vocabulary
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import phrase
from odd_tracker.readers.orders.scene import Wanted, ids
from odd_tracker.readers.orders.targets import only_one, take_aim, take_room, take_targets
from odd_tracker.readers.orders.vocabulary import Phrase, Phrases

Reader = Callable[[Draft], bool]
LONGEST_ITEM = 6  # words
_PARTICLES = (("up",), ("down",), ("out",), ("go",))


def _bare(text: str) -> Phrase:
    return tuple(word for word in phrase(text) if word not in vocabulary.words("article"))


def clauses(tables: Tables) -> list[tuple[Phrases, Reader]]:
    """The verbs of the tables' deeds and ploys, each with the reader of what follows it."""
    return [*_deed_clauses(tables), *_ploy_clauses(tables)]


def _deed_clauses(tables: Tables) -> Iterator[tuple[Phrases, Reader]]:
    for name, deed in tables.deeds.items():
        said = [text for text, own in tables.deed_phrases.items() if own == name]
        said += map(" ".join, vocabulary.listed("verbs").get(f"deed {deed.does}", ()))
        phrases = [found for text in (*said, deed.words, deed.words_at) if (found := _bare(text))]
        if name != "potion":
            yield vocabulary.verb_phrases(tuple(phrases)), partial(_do, deed=deed)
        for verb, particle in (one for one in phrases if one[1:] in _PARTICLES):
            yield vocabulary.verb_phrases(((verb,),)), partial(_do_around, deed=deed, last=particle)
        if deed.item and name != "potion":
            verbs = {one[:1] for one in phrases if _names_item(tables, one[1:], deed.item)}
            if ("throw",) in verbs:
                verbs |= set(vocabulary.listed("verbs")["throw"])
            if sum(other.item == deed.item for other in tables.deeds.values()) == 1:
                verbs.add(("use",))
            yield vocabulary.verb_phrases(tuple(verbs)), partial(_do_with_item, deed=deed)


@lru_cache(maxsize=4096)
def _names_item(tables: Tables, words: Phrase, item: str) -> bool:
    return tables.item_key(" ".join(words)) == tables.item_key(item)


def _ploy_clauses(tables: Tables) -> Iterator[tuple[Phrases, Reader]]:
    for ploy in tables.ploys.values():
        others = vocabulary.listed("verbs").get(f"ploy {ploy.name}", ())
        phrases = filter(None, (_bare(ploy.words), _bare(ploy.name), *others))
        yield vocabulary.verb_phrases(tuple(phrases)), partial(_evade, ploy=ploy)


def take_item(draft: Draft, item: str) -> bool:
    """By any of its names, or as "it" once it has been taken out."""
    tables = draft.scene.tables
    if draft.item and tables.item_key(draft.item) == tables.item_key(item):
        start = draft.at
        draft.skip("article")
        if draft.take("it", "flask", "vial"):
            return True
        draft.at = start
    earlier = ((word.text,) for word in draft.words[: draft.at])
    if (
        draft.loosely
        and draft.peek() == "it"
        and any(_names_item(tables, one, item) for one in earlier)
    ):
        return draft.take("it")
    draft.skip("article", "any", "other", "spare")
    while True:
        for length in range(LONGEST_ITEM, 0, -1):
            words = tuple(draft.peek(ahead) for ahead in range(length))
            if all(word.isalnum() for word in words) and _names_item(tables, words, item):
                draft.at += length
                return True
        if not (draft.says("vessel") or draft.says("burning")):
            return draft.loosely and _names_item(tables, ("oil",), item) and draft.take("flask")


def throw_item(draft: Draft) -> bool:
    """Oil or holy water, named here or taken out before, where the verb is none of ours."""
    for deed in draft.scene.tables.deeds.values():
        if deed.item and deed.aim == "foe" and draft.attempt(partial(take_item, item=deed.item)):
            return _do(draft, deed) and bool(draft.named)
    return False


def _do_with_item(draft: Draft, deed: Deed) -> bool:
    return take_item(draft, deed.item) and _do(draft, deed)


def _do_around(draft: Draft, deed: Deed, last: str) -> bool:
    """As in "picks Finn up"."""
    aimed = take_targets(draft, _wanted(draft, deed), single=deed.aim != "foe")
    aimed = aimed or (deed.aim == "body" and _take_the_upright(draft))
    return aimed and draft.take(last) and _do(draft, deed)


def _take_the_upright(draft: Draft) -> bool:
    """One who is named where a body is wanted."""
    if not take_targets(draft, lambda one: one.present and one not in draft.doers):
        return False
    if draft.named:
        draft.object_to(Refusal(f"{draft.named[0].name} is neither fallen nor helpless."))
    draft.named = ()
    return True


def _wanted(draft: Draft, deed: Deed) -> Wanted:
    def is_a_body(one: Combatant) -> bool:
        return one.status.fate in ("slain", "down", "fighting", "captured") and not one.able

    def is_helped(one: Combatant) -> bool:
        return one.can_be_reached and are_comrades(draft.doer, one)

    def is_held(one: Combatant) -> bool:
        status = draft.doer.status
        return one.id in (status.holding, status.carrying, *status.subduing)

    if deed.aim == "nobody":
        return is_held if deed.does == "let go" else lambda one: False
    return {"foe": draft.is_foe, "body": is_a_body}.get(deed.aim, is_helped)


def _do(draft: Draft, deed: Deed) -> bool:
    wanted, single = _wanted(draft, deed), deed.aim != "foe"
    draft.skip("colour")
    start = draft.at
    if take_aim(draft, wanted, "with", "to", "of", "over", single=single):
        if deed.aim in ("friend", "body"):
            only_one(draft, start, "That deed")
        draft.attempt(lambda trial: trial.take("'s") and trial.says("wounds"))
    elif deed.aim == "body":
        _take_the_upright(draft)
    if deed.aim == "body" and not deed.does:
        draft.says("rope")
    if deed.does == "grapple":
        draft.says("down")
    if deed.does == "pour":
        _take_ground(draft)
    if deed.does == "parley":
        draft.says("tongue")
        draft.attempt(lambda trial: trial.take(",", "and") and trial.verb("offer"))
    if deed.does == "parley" and draft.named and (draft.sees("terms") or draft.peek().isdigit()):
        _leave_terms(draft)
    if deed.power and deed.power.element == "fire":
        draft.skip("alight")
    if not declare(draft, deed, wanted):
        return False
    if deed.does == "carry" and (
        draft.says("back") | draft.says("way out") | draft.says("out of it")
    ):
        return fighting.give(draft, Order("withdraw"))
    return True


def _take_ground(draft: Draft) -> None:
    """Oil is poured before the doer, which is where all of these are."""

    def place(trial: Draft) -> bool:
        if trial.says("before"):
            return trial.take("us", "me", "him", "her") or take_targets(trial, trial.is_foe)
        return trial.take("in", "across", "at", "on", "over") and take_room(trial)

    while draft.says("floor") or draft.attempt(place):
        draft.named = ()


def _leave_terms(draft: Draft) -> None:
    """What is offered is for the referee to weigh."""
    start = draft.at
    while not draft.at_a_break:
        draft.at += 1
    draft.terms = (start, draft.at) if draft.at > start else None


def subdue(draft: Draft) -> bool:
    """Makes the blows that were ordered blows to subdue."""
    deed, order = draft.scene.tables.deeds.get("subdue"), draft.order
    if any(isinstance(one, Do) and one.deed == deed for one in draft.before):
        return True
    if not (deed and order and order.kind == "close" and (order.targets or draft.doer.foes)):
        return False
    draft.before += (Do(draft.who, deed, order.targets),)
    return True


def declare(draft: Draft, deed: Deed, wanted: Wanted) -> bool:
    if not all(map(wanted, draft.named)):
        return False
    key = draft.scene.tables.item_key
    if key(draft.item) == key(deed.item):
        draft.item = ""
    command = Do(draft.who, deed, () if deed.aim == "nobody" else ids(draft.named))
    if draft.task == (command,):  # said twice, as in "tackles Gak and pins him"
        return True
    if deed.quick and deed.does != "stand by":
        draft.before += (command,)
        far = any(not set(one.foes) & set(command.targets) for one in draft.doers)
        if deed.does == "subdue" and command.targets and far:  # it takes blows to subdue
            return fighting.give(draft, Order("close", command.targets))
        return True
    if draft.named and deed.aim != "nobody":  # the doer walks there by itself
        draft.approaches = False
        if deed.attack == "blow" and draft.order and draft.order.kind == "close":
            draft.order = None if set(draft.order.targets) <= set(command.targets) else draft.order
    return draft.set_task(command)


def _evade(draft: Draft, ploy: Ploy) -> bool:
    """Only in flight: at any other time, dropping food is a free deed."""
    if not (
        any(one.fleeing for one in draft.doers) or (draft.order and draft.order.kind == "flee")
    ):
        return False
    draft.take("behind")
    typed = draft.number() if draft.take("=") else None
    draft.after += (Evade(ploy.name, typed=typed),)
    return True
