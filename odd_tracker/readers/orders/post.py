"""Reads a post as a referee does: one main order, what goes with it, and a remainder."""

from copy import copy
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from odd_tracker.domain.commands import Cast, Command, Do
from odd_tracker.domain.record import quoted
from odd_tracker.readers.orders import (
    acts,
    fighting,
    grammar,
    magic,
    moods,
    moving,
    readying,
    remainder,
    slips,
    talk,
)
from odd_tracker.readers.orders.acts import Act, Rank
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.moods import Clause, Mood
from odd_tracker.readers.orders.names import has_a_bow
from odd_tracker.readers.orders.parts import (
    aims,
    as_written,
    cures,
    has,
    mentioned,
    part_of,
    targets,
)
from odd_tracker.readers.orders.scene import ids
from odd_tracker.readers.orders.targets import enemies_of

_MOST_BESIDE = 5  # acts that are tried beside the main one
_MOST_ACTS = 12
_MOST_OFFERED = 3
_SEARCHED: tuple[Mood, ...] = ("done", "hanging", "otherwise", "question", "ooc", "later")


class Post(NamedTuple):
    command: Command | None
    draft: Draft  # with its remark, and any trouble
    offers: tuple[str, ...] = ()  # the words of each order that a free deed holds


def read(draft: Draft, choice: int | None = None) -> Post:
    """With a `choice`, that one of the offers is the order, whatever stands in its way."""
    draft = replace(slips.mended(draft), loosely=True)
    clauses = moods.clauses(draft)
    found = _all_acts(draft, clauses)
    offered = _offered(draft, found)
    if choice is not None:
        own, main = offered[choice : choice + 1], next(iter(offered[choice:]), None)
    else:
        own = _own(draft, clauses, found)
        main = _main(own)
    why = ""
    if main:
        main = _with_its_target(draft, clauses, _with_a_bow(draft, clauses, main, own), own)
        command, given, kept = _together(draft, main, own)
        if command and choice is None:
            why = _conflict(main, own, kept, found) or remainder.obstacle(given, clauses, kept)
        if command and not why:
            return Post(command, remainder.told(given, clauses, kept))
    elif any(act.clause.mood == "hanging" for act in offered):
        why = "it hangs on a condition"
    remark = f"Not read as an order: {why}." if why else ""
    offers = tuple(as_written(draft, act.start, _end_of(act)) for act in offered)
    return Post(None, replace(draft, remark=remark), offers)


def _end_of(act: Act) -> int:
    return max(act.alone.at, act.found_at[1], act.start + 1)


def _all_acts(draft: Draft, clauses: list[Clause]) -> list[Act]:
    found, ready, reached = list[Act](), draft, 0
    for number, clause in enumerate(clauses):
        if reached >= clause.end or len(found) >= _MOST_ACTS:
            continue
        if clause.mood not in _SEARCHED and not clause.words.sees("sparing"):
            continue
        within = acts.acts_in(clause, ready, max(clause.start, reached), clauses[:number])
        for act in islice(within, _MOST_ACTS):
            found.append(act)
            reached = act.alone.at
            if act.rank == Rank.READYING and clause.mood == "done":
                ready = acts.made_ready(act.alone)
    return found


def _offered(draft: Draft, found: list[Act]) -> list[Act]:
    whole = (act for act in found if act.rank > Rank.READYING and not act.alone.trouble)
    by_command = {grammar.command_of(copy(act.alone)): act for act in reversed(list(whole))}
    offers = [act for command, act in by_command.items() if command]
    return sorted(offers, key=lambda act: act.start)[:_MOST_OFFERED]


def _tasks(act: Act) -> list[object]:
    """Its deeds and spells, whoever they are aimed at."""
    deeds_done = [one.deed for one in act.alone.task if isinstance(one, Do)]
    return [
        *deeds_done,
        *(one.casting.power for one in act.alone.task if isinstance(one, Cast) and one.casting),
    ]


def _is_said_better(act: Act, found: list[Act]) -> bool:
    """As "Oil!" is by a later "throws it at Gak"."""
    aimed = (one for one in found if one.alone.named and _is_done(one))
    return not act.alone.named and any(_tasks(one) == _tasks(act) != [] for one in aimed)


def _own(draft: Draft, clauses: list[Clause], found: list[Act]) -> list[Act]:
    """What the poster does this round. Each later source counts only where those before fail."""
    own = [act for act in found if _is_done(act) and not _is_said_better(act, found)]
    stays = (act for act in own if act.read is moving.hold and act.alone.stays)
    if any(act.alone.peek(-1) != "back" for act in stays):  # it guards from there
        own = [act for act in own if act.read is not moving.guard]
    shots = [act for act in found if act.clause.condition and "shoot" in act.kinds]
    if shots and any("stand-by" in act.kinds for act in own):  # its fire is only held back
        if shots[0].alone.named:  # no order waits for one foe's move, so the referee must
            return []
        holds = Act(shots[0].clause, moving.stay, shots[0].start, shots[0].start, draft)
        return list(filter(None, [acts.tried(holds, draft)]))
    if all(act.rank < Rank.MAIN for act in own):
        own += [act for act in found if act.clause.mood == "ooc"]
    if all(act.rank < Rank.LEAVING for act in own):
        own += _in_other_words(draft, clauses, own)
    if all(act.rank == Rank.READYING for act in own):
        own += _lying_in_wait(draft, clauses, found)
    return own


def _is_done(act: Act) -> bool:
    """One who shoots "if he is in range" shoots, as far as that can be done."""
    if condition := act.clause.condition:
        words, everyone = condition.words, act.alone.scene.state.combatants
        named = [everyone[who] for who in targets(act.alone)]
        patients = named or filter(act.alone.is_friend, everyone.values())
        if cures(act.alone) and all(one.status.hp >= one.status.max_hp for one in patients):
            return False
        is_likely = has(words, "unless" if has(words, "negation") else "if able")
        return (is_likely and not words.sees("until")) or words.peek() == "unless"
    return act.clause.mood == "done" or act.read is fighting.spare


def _in_other_words(draft: Draft, clauses: list[Clause], own: list[Act]) -> list[Act]:
    if parley := _parley(draft, clauses):
        return [parley]
    if any(act.rank == Rank.STANCE for act in own):
        return _advance(draft, [act for act in own if act.alone.terms])
    for act in own:
        if act.read is fighting.aim and all(one.missiles for one in draft.doers):
            shot = act._replace(read=fighting.shoot)
            if found := acts.aimed_at(shot, draft, [act.clause]):
                return [found]
    for clause in clauses:
        if clause.mood != "done" or has(clause.words, "unspent"):
            continue
        for meaning, read in (("healing", magic.lay_on_hands), ("cross", magic.present_the_cross)):
            act = Act(clause, read, clause.start, clause.end, draft)
            if has(clause.words, meaning) and (found := acts.tried(act, draft)):
                return [found]
    open_ = (one for one in clauses if one.mood in ("done", "others"))
    ready = own[-1].alone if own else draft
    if attack := next(filter(None, (acts.without_a_verb(one, ready) for one in open_)), None):
        return [attack]
    return _advance(draft, own)


def _advance(draft: Draft, own: list[Act]) -> list[Act]:
    advances = (act for act in own if act.read is moving.approach)
    closings = (acts.tried(act._replace(read=moving.advance), draft) for act in advances)
    return list(filter(None, closings))[:1]


def _parley(draft: Draft, clauses: list[Clause]) -> Act | None:
    """Words for the foes, from one who does nothing else."""
    said = Clause(part_of(draft, draft.at, draft.at), frozenset("."))
    for clause in clauses:
        head = moods.head_of(clause.words)
        is_reported = clause.mood == "hanging" and any(
            w.text == "that" for w in head.words[head.at :]
        )
        if (clause.mood == "done" or is_reported) and head.verb("address"):
            act = Act(clause, talk.parley, clause.start, head.at, draft)
            hearers = next(mentioned(head), ())
            is_for_a_friend = (hearers and draft.is_friend(hearers[0])) or grammar.verbs_at(
                part_of(head, head.at + (head.peek() == "to"), clause.end)
            )
            # Whoever follows "yells that" is spoken of, and not to.
            if not (is_for_a_friend or head.peek() == "that" or has(head, "abuse")) and (
                aimed := acts.aimed_at(act, draft, [clause])
            ):
                return aimed
    act = Act(said, talk.speech, draft.at, draft.at, draft)
    spoken_to = [one for one in clauses if one.mood == "done"]
    return acts.aimed_at(act, draft, spoken_to) or acts.tried(act, draft)


def _lying_in_wait(draft: Draft, clauses: list[Clause], found: list[Act]) -> list[Act]:
    """To strike if they come, to heal if need be, or to stand ready, is to hold."""
    if any(one.mood == "otherwise" for one in clauses):
        return [act for act in found if act.clause.mood == "otherwise" and act.rank == Rank.STANCE]
    waits = [act.clause for act in found if act.clause.condition and act.kinds & {"close", "shoot"}]
    waits = [one for one in waits if one.condition and has(one.condition.words, "coming")]
    waits += [act.clause for act in found if act.clause.condition and cures(act.alone)]
    waits += [one for one in clauses if one.mood == "later" and one.words.sees("standing ready")]
    holds = (Act(one, moving.stay, one.start, one.start, draft) for one in waits)
    return list(filter(None, (acts.tried(act, draft) for act in holds)))[:1]


def _is_by_the_way(act: Act) -> bool:
    """As "swinging" is in "falls back, swinging"."""
    words = act.alone.words
    return (
        words[act.start].text.endswith("ing")
        and act.start == act.clause.start
        and not act.clause.opens_a_sentence
    )


def _is_talk(act: Act) -> bool:
    """A parley gives way to anything that is done beside it."""
    return any(
        isinstance(one, Do) and one.deed and one.deed.does == "parley" for one in act.alone.task
    )


def _is_a_rush(act: Act, own: list[Act]) -> bool:
    """ "Charges Gak and tackles him" is a tackle, and "runs in and swings" no flight."""
    later = (one for one in own if one.start > act.start and one.rank == Rank.MAIN)
    if not any(
        one.kinds != act.kinds or (one.alone.named and not act.alone.named) for one in later
    ):
        return False
    verb = part_of(act.alone, act.start, act.after_verb)
    is_alone = act.kinds != {"flee"} or act.alone.at == act.start + 1
    return verb.verb("rush") and not verb.peek() and is_alone


def _main(own: list[Act]) -> Act | None:
    """The first of those that take most of the round."""

    def weight(act: Act) -> tuple[int, ...]:
        is_weighty = act.rank >= Rank.LEAVING and not (_is_a_rush(act, own) or _is_talk(act))
        is_first = not any(one.rank == Rank.LEAVING and one.start < act.start for one in own)
        leads = is_weighty and not _is_by_the_way(act) and (is_first or act.kinds != {"close"})
        return leads, is_weighty, act.rank, "flee" in act.kinds, act.alone.is_busy

    return max(own, key=weight, default=None)


def _with_a_bow(draft: Draft, clauses: list[Clause], main: Act, own: list[Act]) -> Act:
    """An archer who "attacks" shoots, if the post speaks of the bow or of staying back."""
    if main.kinds != {"close"} or not part_of(main.alone, main.start, main.after_verb).verb(
        "any attack"
    ):
        return main
    said = [one.words for one in clauses if one.mood == "done" or has(one.words, "into melee")]
    is_meant = any(has(one, "of shooting") or has(one, "into melee") for one in said) or any(
        one.alone.stays for one in own
    )
    changes = any(
        act.read in (readying.put_away, readying.discard) or act.alone.held or act.alone.before
        for act in own
    )
    if not is_meant or changes or not all(map(has_a_bow, draft.doers)):
        return main
    return acts.tried(main._replace(read=fighting.shoot), draft) or main


def _with_its_target(draft: Draft, clauses: list[Clause], main: Act, own: list[Act]) -> Act:
    """One that is named apart from the verb, or else anyone but those who are passed over."""
    alone = main.alone
    if not (aims(alone) or cures(alone)) or alone.trouble:
        return main
    if not alone.named and not any(
        act.alone.named for act in own if act.kinds == main.kinds != set()
    ):
        taken = {act.clause.start for act in own if act.rank > Rank.READYING and not cures(alone)}
        free = [one for one in clauses if one.start not in taken]
        naming = [
            one
            for one in free
            if one.mood in ("done", "ooc") or cures(alone) or has(one.words, "claiming")
        ]
        if _tasks(main):  # "and the ogre too" only adds to those whom a spell is for
            naming = [one for one in naming if not has(one.words, "besides")]
        main = acts.aimed_at(main, draft, naming) or main
    spared = {one.id for clause in clauses for one in remainder.passed_over(clause)}
    group = main.alone.named or enemies_of(draft)
    rest = tuple(one for one in group if one.id not in spared)
    if aims(alone) and alone.order and not main.alone.named and 0 < len(rest) < len(group):
        return acts.tried(main._replace(whom=rest), draft) or main
    return main


def _together(draft: Draft, main: Act, own: list[Act]) -> tuple[Command | None, Draft, list[Act]]:
    """The main act, with as many of the others as one round holds."""
    others = [act for act in own if act.read is not main.read or act.start != main.start]
    others = sorted(others, key=lambda act: -act.rank)[:_MOST_BESIDE]
    for size in range(len(others), -1, -1):
        for chosen in combinations(others, size):
            kept, given = sorted((main, *chosen), key=lambda act: act.start), copy(draft)
            if all(act.apply(given) for act in kept) and (command := grammar.command_of(given)):
                return command, given, kept
    return None, draft, []


def _conflict(main: Act, own: list[Act], kept: list[Act], found: list[Act]) -> str:
    starts = {act.start for act in (main, *kept)}
    rivals = [act for act in own if act.start not in starts and _is_a_rival(act, main, own, kept)]
    if not any(act.clause.condition for act in kept):
        rivals += [act for act in found if _is_left_open(act) and act.kinds != main.kinds]
    if not rivals:
        return ""
    said = as_written(rivals[0].alone, rivals[0].start, _end_of(rivals[0]))
    return f"{quoted(said)} may be a second order"


def _is_left_open(act: Act) -> bool:
    """The second of "shoot or run", where no condition says which."""
    is_another = act.clause.words.peek() == "or" and act.rank >= Rank.LEAVING
    return is_another and not has(part_of(act.alone, act.start, len(act.alone.words)), "if")


def _is_a_rival(act: Act, main: Act, own: list[Act], kept: list[Act]) -> bool:
    """It cannot go with the main one, and is neither a way to it nor a plan for later."""
    if act.read is fighting.spare:
        return main.kinds == {"shoot"}
    if act.alone.empty_handed and main.kinds == {"close"}:
        return not any(one.alone.before or one.alone.held for one in kept)
    if act.rank < Rank.LEAVING or _is_talk(act) or _is_by_the_way(act) or _is_a_rush(act, own):
        return False
    if act.start > main.start and "then" in act.clause.links:
        return False
    if act.kinds == {"withdraw"}:
        return main.kinds == {"close"}
    if act.kinds == {"close"} and main.rank == Rank.MAIN and main.kinds != {"close"}:
        return not set(ids(act.alone.named)) <= set(targets(main.alone))
    if act.kinds:
        return act.kinds != main.kinds
    return grammar.command_of(copy(act.alone)) != grammar.command_of(copy(main.alone))
