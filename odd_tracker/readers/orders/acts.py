"""Finds the orders of ours in one clause of a post, whatever other words stand about them."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from odd_tracker.domain import commands as c
from odd_tracker.readers.orders import (
    arms,
    deeds,
    fighting,
    grammar,
    items,
    magic,
    moving,
    readying,
    vocabulary,
)
from odd_tracker.readers.orders.deeds import Reader
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.moods import Clause, head_of
from odd_tracker.readers.orders.parts import aims, cures, has, mentioned, part_of, places
from odd_tracker.readers.orders.scene import Group, Wanted, ids
from odd_tracker.readers.orders.targets import foes_of, take_targets

_TELLING = ("done", "others", "question", "condition", "denied", "reason", "ooc")  # of who "he" is


class Rank(IntEnum):
    """How much of the round an act takes."""

    READYING = 0  # a weapon drawn, a step toward the foe
    STANCE = 1
    LEAVING = 2
    MAIN = 3  # an attack, a spell or a named deed


class Act(NamedTuple):
    clause: Clause
    read: Reader
    start: int
    after_verb: int
    alone: Draft  # as it reads with only what was made ready before it
    whom: Group = ()  # who is meant, where the verb's own words do not say
    by_name: bool = False
    found_at: tuple[int, int] = (0, 0)  # where they are named

    @property
    def rank(self) -> Rank:
        draft, kinds = self.alone, self.kinds
        if kinds & {"close", "shoot", "split-move"}:
            return Rank.MAIN
        if kinds & {"withdraw", "flee"}:
            return Rank.LEAVING
        if kinds or draft.stays or grammar.stands_by(draft):
            return Rank.STANCE
        return Rank.MAIN if draft.task else Rank.READYING

    @property
    def kinds(self) -> set[str]:
        given = (one.order for one in self.alone.task if isinstance(one, c.GiveOrder))
        return {order.kind for order in (self.alone.order, *given) if order}

    def apply(self, draft: Draft) -> bool:
        draft.at, draft.named, draft.by_name = self.after_verb, self.whom, self.by_name
        if self.whom:
            draft.nearest, draft.vague_at = self.alone.nearest, self.alone.vague_at
            draft.trouble = draft.trouble or self.alone.trouble
        return self.read(draft)


def acts_in(clause: Clause, ready: Draft, at: int, earlier: list[Clause]) -> Iterator[Act]:
    """From that word on. `earlier` may tell who "him" is."""
    head = head_of(part_of(ready, at, clause.end)).at
    here, first, ended = at, head, -1
    while here < clause.end:
        if here > first and _governs(part_of(ready, here - 1, clause.end), is_read=here == ended):
            return
        act = _act_at(clause, ready, here, here <= head, earlier)
        if act is None:
            here += 1
            continue
        yield act
        if act.rank == Rank.MAIN or (act.rank == Rank.LEAVING and act.alone.peek() != "to"):
            yield from _ways_in_the_tail(act, ready)
            return
        if act.rank == Rank.READYING:
            ready = made_ready(act.alone)
        here = ended = max(act.alone.at, here + 1)
        rest = part_of(ready, here, clause.end)
        head = head_of(rest).at + rest.take("to") if act.rank == Rank.READYING else -1


def _governs(word: Draft, is_read: bool) -> bool:
    """What follows it in the clause is no act of the poster's: "tells Finn to", "regrets"."""
    return word.sees("governing") and not (is_read and word.sees("place word"))


def made_ready(read: Draft) -> Draft:
    """What a later clause's "it" may be."""
    return replace(read, before=(), held=(), approaches=False, trouble=None, spares=False, aside=())


def _ways_in_the_tail(act: Act, ready: Draft) -> Iterator[Act]:
    """ "With his dagger", or "to subdue", some words after the attack."""
    for here in places(part_of(ready, act.alone.at, act.clause.end)):
        read = fighting.spare if here.sees("sparing") else readying.in_hand
        trial = replace(ready, at=here.at)
        is_its_own = here.sees("with") and _is_its_own_arm(replace(here, at=here.at + 1), False)
        if (here.sees("sparing") or is_its_own) and read(trial):
            yield Act(act.clause, read, here.at, here.at, trial)
            return


def _act_at(
    clause: Clause, ready: Draft, at: int, leads: bool, earlier: list[Clause]
) -> Act | None:
    line = replace(ready, at=at)
    ways = [*grammar.verbs_at(line), *((at, read) for read in grammar.VERBLESS if leads)]
    if not leads and magic.is_named_here(line):
        ways.append((at, magic.by_name))
    if leads and ready.item:
        ways.append((at + 1, deeds.throw_item))
    if (
        leads
        and line.verb("keep to")
        and not (line.peek().endswith("ing") and line.peek(-1).startswith("keep"))
    ):
        ways.append((line.at, moving.stay))
    found = []
    for after_verb, read in ways:
        blank = Act(clause, read, at, after_verb, ready)
        act = next(filter(None, (tried(way, ready) for way in _whom(blank, ready, earlier))), None)
        if act and _is_sound(act, leads):
            found.append(act)
    if not found:
        return None
    best = max(found, key=lambda act: (act.read is not moving.stay, act.alone.at, act.after_verb))
    return _aimed(best, ready, earlier)


def tried(act: Act, ready: Draft) -> Act | None:
    trial = copy(ready)
    if not act.apply(trial):
        return None
    trial.skip("colour")
    return act._replace(alone=trial)


def _whom(act: Act, ready: Draft, earlier: list[Clause]) -> Iterator[Act]:
    """Nobody; or "him"; or one who is named further on."""
    rest = part_of(ready, act.after_verb, act.clause.end)
    if has(rest, "him") or has(rest, "possessive"):
        before = [*earlier, replace(act.clause, words=part_of(ready, act.clause.start, act.start))]
        for wanted in (ready.is_foe, ready.is_friend):
            if found := _last_named(act, before, wanted):
                yield found
    yield act
    if act.read is fighting.hit and (found := _named_in(act, rest, ready.is_foe)):
        yield found


def _named_in(act: Act, part: Draft, wanted: Wanted) -> Act | None:
    for here in places(part):
        link = here.peek(-2) if here.peek(-1) in vocabulary.words("article") else here.peek(-1)
        if link in vocabulary.words("not aimed at") or here.sees("him") or here.sees("oneself"):
            continue
        trial = replace(here, named=(), trouble=None, nearest=(), order=None, task=())
        if not (_may_name(here) and take_targets(trial, wanted)):
            continue
        if trial.trouble and trial.peek(-1) == "one":  # "my only one" is no foe
            continue
        if (trial.named or trial.trouble) and set(here.who).isdisjoint(ids(trial.named)):
            span = (here.at, trial.at)
            return act._replace(whom=trial.named, by_name=True, found_at=span, alone=trial)
    return None


def _may_name(here: Draft) -> bool:
    """ "One" and "thing" name a foe only straight after a verb."""
    if here.sees("article") or any(map(here.sees, ("nearest", "leader", "own foe"))):
        return not (here.peek(1) in ("one", "thing", "lot", "group") and not here.peek(2))
    return any(mentioned(part_of(here, here.at, min(here.at + 3, len(here.words))))) and bool(
        here.names.mention(copy(here))
    )


def _last_named(act: Act, clauses: list[Clause], wanted: Wanted) -> Act | None:
    told = (
        one for one in reversed(clauses) if one.mood in _TELLING or one.start == act.clause.start
    )
    found = next(filter(None, (_named_in(act, one.words, wanted) for one in told)), None)
    return found and found._replace(found_at=(0, 0))


def _aimed(act: Act, ready: Draft, earlier: list[Clause]) -> Act:
    """An attack or a cure that names nobody takes whom its clause names, or one before it."""
    alone = act.alone
    if alone.named or alone.trouble or not (aims(alone) or cures(alone)):
        return act
    wanted = ready.is_friend if cures(alone) else ready.is_foe
    own = [one for one in earlier if one.mood in ("done", "question") or cures(alone)]
    lead = replace(act.clause, words=part_of(ready, act.clause.start, act.start))
    found = _named_in(act, part_of(ready, alone.at, act.clause.end), wanted)
    found = found or _last_named(act, [*own, lead], wanted)
    if not found and alone.order and alone.order.kind == "close":
        found = _beside_a_friend(act, ready)
    return (found and tried(found, ready)) or act


def _beside_a_friend(act: Act, ready: Draft) -> Act | None:
    """ "Wades in with Aldous" is to attack whom he does."""
    for here in places(part_of(ready, act.after_verb, act.clause.end)):
        if (here.says("in company")) and take_targets(here, here.is_friend):
            return act._replace(whom=foes_of(here, here.named))
    return None


def aimed_at(act: Act, ready: Draft, clauses: list[Clause]) -> Act | None:
    """The act, for one whom those clauses name."""
    wanted = ready.is_friend if cures(act.alone) else ready.is_foe
    found = next(filter(None, (_named_in(act, one.words, wanted) for one in clauses)), None)
    return found and tried(found, ready)


def _is_sound(act: Act, leads: bool) -> bool:
    """Its verb is meant as ours, and not as in "shoots the rope" or "is attacked"."""
    alone = act.alone
    rest = part_of(alone, alone.at, max(act.clause.end, alone.at))
    verb = part_of(alone, act.start, act.clause.end)
    is_passive = verb.peek().endswith("ed") and verb.peek(-1) in vocabulary.words("auxiliary")
    if act.read is fighting.late_target or alone.at == act.start or is_passive:
        return False
    casts = any(isinstance(one, c.Cast) for one in alone.task)
    if casts and not leads and head_of(act.clause.words).sees("kept"):  # "keep my Sleep for"
        return False
    if alone.by_name and rest.peek() in ("'s", "'") and not has(rest, "vitals"):
        return False
    names_its_own = alone.by_name and bool(alone.named or alone.trouble) and not act.whom
    is_open = act.rank > Rank.READYING and not names_its_own
    if is_open and _has_another_object(rest, is_an_attack=aims(alone) or cures(alone)):
        return False
    if _has_another_sense(act, verb, rest):
        return False
    return leads or act.read is magic.by_name or _is_sound_within(act, verb)


def _has_another_sense(act: Act, verb: Draft, rest: Draft) -> bool:
    """As "runs", "holds out" and "throws down" have, by the words after them."""
    if "shoot" in act.kinds and not act.alone.named and rest.sees("discarded"):
        return True
    if verb.peek(1).endswith("ed") and act.rank == Rank.MAIN and arms.take_arm(copy(verb)):
        return True  # "spears pointed at"
    if verb.peek().startswith("light") and act.alone.task:  # oil that is lit to be thrown
        return any(here.verb("throw") for here in act.alone.places())
    if act.alone.at > act.start + 1 or not rest.peek() or act.read is moving.stay:
        return False
    if verb.peek().startswith("hold"):
        return rest.peek() in ("out", "up")
    return copy(verb).verb("many senses") and not ("flee" in act.kinds and has(rest, "in haste"))


def _is_sound_within(act: Act, verb: Draft) -> bool:
    """More is asked of a verb that does not begin its clause."""
    if act.rank == Rank.READYING:
        return act.read in (readying.draw, items.take_out)
    is_anothers = any(mentioned(part_of(verb, act.start - 1, act.start)))
    if is_anothers or verb.peek().endswith("ed"):
        return False
    if verb.peek(-1) in (*vocabulary.words("article"), "of", "in", "from", "against"):
        names_a_foe = any(verb.is_foe(group[0]) for group in mentioned(verb))
        return names_a_foe and (verb.sees("blow") or verb.sees("shot") or verb.peek() == "charge")
    has_its_object = bool(act.alone.named or act.alone.trouble) and not act.found_at[1]
    return has_its_object or copy(verb).verb("one sense") or act.after_verb > act.start + 1


def _has_another_object(rest: Draft, is_an_attack: bool) -> bool:
    rest = copy(rest)
    if is_an_attack and rest.peek(1) in vocabulary.words("article"):
        rest.take("out", "down", "up", "off", "open", "through")
    if is_an_attack and (rest.says("at") or rest.take("in", "for", "from")):
        rest.skip("article")
        return rest.sees("thing") or rest.sees("fixture") or _is_a_stranger(rest)
    if rest.sees("thing") or rest.sees("oneself"):
        return True
    if not rest.says("article") or not rest.peek():
        return (
            is_an_attack and _is_a_stranger(rest) and not rest.peek().endswith(("ly", "ing", "ed"))
        )
    if not is_an_attack:
        is_kept_off = rest.peek(-2).startswith("keep") and any(mentioned(rest))
        return not (
            rest.sees("room") or rest.sees("measure") or rest.peek()[0].isdigit() or is_kept_off
        )
    near = part_of(rest, rest.at, min(rest.at + 3, len(rest.words)))
    is_ours = any(
        has(near, meaning) for meaning in ("blow", "shot", "foes", "small fry", "measure")
    )
    return rest.sees("thing") or not (is_ours or any(map(arms.take_arm, places(near))))


def _is_a_stranger(rest: Draft) -> bool:
    """As in "at the orcs", where there are none."""
    is_known = rest.peek() in vocabulary.known_words() or any(mentioned(rest))
    return rest.peek().isalpha() and not (
        is_known or has(rest, "foes") or any(map(arms.take_arm, places(rest)))
    )


def without_a_verb(clause: Clause, ready: Draft) -> Act | None:
    """A foe, alone or with what it is to get: "my axe finds the ogre's ribs", "oil for Gak"."""
    is_armed, ready = bool(ready.before or ready.held), made_ready(ready)
    words = part_of(ready, clause.start, clause.end)
    blank = Act(clause, fighting.as_armed, clause.start, clause.end, ready)
    if not (act := _named_in(blank, words, ready.is_foe)):
        return None
    lead, head = part_of(words, clause.start, act.found_at[0]), head_of(words)
    if any(here.sees("governing") and not here.sees("place word") for here in places(lead)):
        return None
    if copy(head).verb("feat") or copy(head).verb("glance"):
        return None
    is_done = clause.mood == "done"
    for here in places(words):
        if is_done and (
            thrown := tried(act._replace(read=deeds.throw_item, after_verb=here.at), ready)
        ):
            return thrown
    if has(words, "thing"):
        return None
    for here in places(words):
        if _is_its_own_arm(here, needs_saying=not is_done or here.at >= act.found_at[1]):
            return tried(act._replace(read=fighting.with_that_arm, after_verb=here.at), ready)
    head.says("at") or (head.take("target") and head.take("is"))
    is_bare = (
        head.at == act.found_at[0] and head_of(part_of(words, act.found_at[1], clause.end)).is_spent
    )
    if is_done and (is_armed or _goes_at(head, act.found_at[0])) and not is_bare:
        return tried(act._replace(read=fighting.with_that_arm), ready)
    return tried(act, ready) if (is_bare and is_done) or has(words, "claiming") else None


def _goes_at(head: Draft, target: int) -> bool:
    """A verb that is none of ours, and then "at" or the like: "keeps tearing at Aldous"."""
    between = [word.text for word in head.words[head.at + 1 : target]]
    is_mild = any(copy(head).verb(meaning) for meaning in ("gesture", "cry", "mild"))
    is_aimed = bool(between) and between[-1] in ("at", "into", "through", "after")
    return (
        is_aimed
        and len(between) < 3
        and not is_mild
        and between[0] not in (*vocabulary.words("article"), "it")
    )


def _is_its_own_arm(here: Draft, needs_saying: bool) -> bool:
    rest = copy(here)
    arm = arms.take_arm(rest)
    if not arm or (
        needs_saying and here.peek() not in ("my", "his", "her") and here.peek(-1) != "with"
    ):
        return False
    if rest.peek() == "to" and rest.peek(-1).startswith("bow"):
        return False
    return not arm.key or any(map(arm.fits, (*here.doer.weapons, *here.doer.missiles)))
