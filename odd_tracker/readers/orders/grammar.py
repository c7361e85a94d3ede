"""The closed grammar: each verb's reader, and a line in which every word is understood."""

from copy import copy
from dataclasses import replace
from functools import lru_cache, partial

from odd_tracker.domain import commands as c
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.tables import Tables
from odd_tracker.readers.orders import (
    deeds,
    fighting,
    items,
    magic,
    moving,
    readying,
    talk,
    vocabulary,
)
from odd_tracker.readers.orders.deeds import Reader
from odd_tracker.readers.orders.doers import take_doers_again
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import SPEECH, STOPS
from odd_tracker.readers.orders.vocabulary import Phrases

_MOST_TRIES = 200  # of a clause in a line


def _cry(draft: Draft) -> bool:
    """What follows "shouts," may be the shout, so it must be in quotes or after "and"."""
    verb = draft.peek(-1)
    draft.skip("colour")
    if draft.peek() == "in" and draft.peek(1).isalpha() and not draft.peek(2).isalpha():
        draft.at += 2  # a tongue: "in Goblin"
    start = draft.at
    draft.skip("article", "fine")
    if not draft.says("cry"):
        draft.at = start
        if verb.startswith("giv"):
            return False
    if draft.peek() in (",", ":") and draft.peek(1) == SPEECH:
        draft.at += 1
    if draft.take(SPEECH) or draft.at > start or verb.endswith("ing") or draft.sees("joint"):
        return True
    following = [word.text for word in draft.words[draft.at :] if word.text not in STOPS]
    return not following or following[0] in vocabulary.words("joint")


def _in_a_tongue(draft: Draft) -> bool:
    """ "In Goblin:", before what is said."""
    if not (draft.take("in") and draft.peek().isalpha()):
        return False
    draft.take("broken", "halting", "bad")
    draft.at += 1
    draft.take(":", ",")
    return draft.take(SPEECH)


def _stand_up(draft: Draft) -> bool:
    draft.before += (c.SetMark(draft.who, "prone", 0),)
    return not draft.is_busy


def _cancel(draft: Draft) -> bool:
    return draft.set_task(c.Do(draft.who, None), *(c.Cast(who, None) for who in draft.who))


# By the meaning of the verb. Of two verbs, the longer is tried first, and then the earlier here.
_CLAUSES: tuple[tuple[str, Reader], ...] = (
    ("close", moving.strike_comers),
    ("hit", moving.strike_comers),
    ("close", fighting.close),
    ("hit", fighting.hit),
    ("hit around", fighting.hit_around),
    ("fend", fighting.fend),
    ("step back", moving.step_back),
    ("shoot", moving.shoot_comers),
    ("claim", fighting.claim),
    ("drive", fighting.drive),
    ("deliver", fighting.deliver),
    ("retarget", fighting.retarget),
    ("demand", talk.demand),
    ("help", fighting.join),
    ("copy", fighting.same_as),
    ("aim", fighting.aim),
    ("switch", readying.switch),
    ("shoot", fighting.shoot),
    ("throw", fighting.throw),
    ("use", fighting.use),
    ("draw", readying.draw),
    ("draw", items.take_out),
    ("light", items.take_out),
    ("put away", readying.put_away),
    ("discard", readying.discard),
    ("split-move", moving.split_move),
    ("hold", moving.hold),
    ("stand by", lambda draft: fighting.give(draft, Order("stand-by"))),
    ("withdraw", moving.withdraw),
    ("move", moving.move),
    ("flee", moving.flee),
    ("approach", moving.approach),
    ("go to friend", moving.to_a_friend),
    ("guard", moving.guard),
    ("follow", moving.follow),
    ("place", moving.place),
    ("drink", items.drink),
    ("give", items.give),
    ("hand", items.hand_over),
    ("cast", magic.cast),
    ("read", partial(magic.from_item, source="scroll")),
    ("zap", partial(magic.from_item, source="wand")),
    ("heal", magic.heal),
    ("keep spell", magic.keep),
    ("lull", magic.lull),
    ("turn", magic.turn),
    ("demand", magic.banish),
    ("standing", lambda draft: draft.set_task(c.GiveOrder(draft.who, None))),
    ("repeat", fighting.again),
    ("cancel", _cancel),
    ("upright", _stand_up),
    ("face", moving.face),
    ("gesture", lambda draft: True),
    ("cry", _cry),
)
VERBLESS = (
    *(magic.by_name, readying.in_hand, fighting.bare, fighting.late_target),
    *(fighting.foe_again, fighting.spare, fighting.blow, _in_a_tongue),
)
# These may lead to the next clause by "to", as in "moves up to attack".
_LEADING = (moving.approach, moving.face, moving.hold, readying.draw, readying.switch, fighting.use)


@lru_cache(maxsize=8)
def _clauses_by_verb(tables: Tables) -> dict[str, list[tuple[Phrases, Reader]]]:
    found: dict[str, list[tuple[Phrases, Reader]]] = {}
    ours = [(vocabulary.verbs(meaning), clause) for meaning, clause in _CLAUSES]
    for phrases, clause in (*ours, *deeds.clauses(tables)):
        for verb in phrases:
            found.setdefault(verb, []).append((phrases, clause))
    return found


def verbs_at(draft: Draft) -> list[tuple[int, Reader]]:
    """Where each verb that stands here ends, with the reader of its clause."""
    start, found = draft.at, []
    for phrases, clause in _clauses_by_verb(draft.scene.tables).get(draft.peek(), ()):
        if draft.follows(phrases):
            found.append((draft.at, clause))
            draft.at = start
    # "Ogre grappled" tells what was done to it.
    if draft.peek().endswith(("ed", "shot", "struck")) and not draft.peek(1).isalpha():
        return []
    found.sort(key=lambda candidate: -candidate[0])
    return found


def _clause(draft: Draft, end: int, read: Reader) -> bool:
    draft.at = end
    if not read(draft):
        return False
    draft.skip("colour")
    return _ends(draft, read)


def _ends(draft: Draft, read: Reader) -> bool:
    if draft.sees("sparing"):
        return True
    if draft.peek() == "to":
        leads = read in _LEADING or draft.peek(-1) in ("forward", "up")
        return leads and draft.take("to") and bool(draft.peek())
    cries = draft.peek().endswith("ing") and draft.peek() in vocabulary.verbs("cry")
    return draft.at_a_break or draft.peek(-1) == SPEECH or cries


def _lead_in(draft: Draft) -> bool:
    """One step over "will", "tries to" and their like."""
    if draft.says("colour"):
        return True
    if draft.says("lead-in") or draft.says("label"):
        return not draft.is_spent
    if draft.says("be") or draft.says("keeps"):
        draft.skip("colour")
        return draft.peek().endswith("ing")
    return take_doers_again(draft) and not draft.is_spent


def stranger_in(draft: Draft) -> Refusal | None:
    """The complaint, if the line is a plain order but for a target who is not here."""
    if not any(word.text in vocabulary.verbs("aimed") for word in draft.words[draft.at : -1]):
        return None
    command, read = word_for_word(replace(draft, strangers=True))
    return read.trouble if command else None


def is_plain(draft: Draft) -> bool:
    """It is an order as it stands, with no word left aside and no name in doubt."""
    command, read = word_for_word(draft)
    return bool(command and not read.trouble)


def word_for_word(draft: Draft) -> tuple[c.Command | None, Draft]:
    """A verb may be read in several ways, as "runs" is, so each is followed up in turn."""
    ways, remark = [copy(draft)], ""
    for _ in range(_MOST_TRIES):
        if not ways:
            break
        way = ways.pop()
        while way.take(SPEECH, *STOPS) or way.says("joint"):
            pass
        if not way.peek():
            if command := _of_the_whole(way):
                return command, way
            continue
        readers = [*verbs_at(way), *((way.at, read) for read in VERBLESS)]
        steps: list[Reader] = [partial(_clause, end=end, read=read) for end, read in readers]
        steps.append(_lead_in)
        for step in reversed(steps):
            if step(further := copy(way)):
                ways.append(further)
            remark = remark or further.remark
    return None, replace(draft, remark=remark)


def _of_the_whole(draft: Draft) -> c.Command | None:
    """Words may be all that one who stands still means to do, so that is for `post` to weigh."""
    speaks = any(word.text == SPEECH for word in draft.words)
    is_idle = not draft.task and (draft.order is None or draft.order.kind == "stand-by")
    return None if speaks and is_idle else command_of(draft)


def command_of(draft: Draft) -> c.Command | None:
    """None unless all that was read can be done in one round."""
    if draft.spares and not deeds.subdue(draft):
        return None
    order = draft.order
    kind = order.kind if order else None
    if draft.approaches and (kind != "close" or (order and order.throws_first)):
        return None
    idle = kind in ("withdraw", "stand-by") or (draft.stays and not draft.is_busy)
    if (draft.missile is not None and not idle) or draft.item:
        return None
    hands_are_full = kind == "shoot" or (draft.empty_handed == "put away" and draft.task)
    if draft.empty_handed and not hands_are_full:
        return None
    if draft.stays and not _can_stay(draft):
        return None
    if draft.stays and not order and not stands_by(draft):
        order = Order("hold")
    given = (c.GiveOrder(draft.who, order),) if order else ()
    commands = (*_given_up(draft), *draft.before, *given, *draft.task, *draft.after)
    if not (commands := commands or draft.held):
        return None
    return commands[0] if len(commands) == 1 else c.Together(commands)


def stands_by(draft: Draft) -> bool:
    return any(map(_is_standing_by, draft.task))


def _is_standing_by(command: c.Command) -> bool:
    return isinstance(command, c.Do) and bool(command.deed and command.deed.does == "stand by")


def _can_stay(draft: Draft) -> bool:
    """Whether the rest can be done from where they stand."""
    if order := draft.order:
        foes = [set(one.foes) for one in draft.doers]
        engaged = all(own & set(order.targets) if order.targets else own for own in foes)
        return order.kind in ("shoot", "stand-by") or (order.kind == "close" and engaged)
    return all(
        isinstance(one, c.Cast) or (isinstance(one, c.Do) and not one.targets) for one in draft.task
    )


def _given_up(draft: Draft) -> list[c.Command]:
    """An attack takes the place of a deed or a spell that was declared, for those would cost it."""
    if draft.order is None or draft.order.kind not in ("close", "shoot", "split-move"):
        return []
    attempts = draft.scene.state.attempts
    waiting = {who for one in attempts if not (one.begun or one.deed.quick) for who in one.who}
    found: list[c.Command] = [c.Cast(one.id, None) for one in draft.doers if one.status.casting]
    if busy := tuple(who for who in draft.who if who in waiting):
        found.append(c.Do(busy, None))
    return found
