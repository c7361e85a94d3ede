"""What a post says beside its order: whether that forbids the order, and how it is told."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain.record import quoted
from odd_tracker.readers.orders import (
    deeds,
    fighting,
    grammar,
    magic,
    moving,
    slips,
    talk,
    vocabulary,
)
from odd_tracker.readers.orders.acts import Act, Rank
from odd_tracker.readers.orders.draft import Draft, Span
from odd_tracker.readers.orders.line import SPEECH
from odd_tracker.readers.orders.moods import Clause, head_of, is_only_a_name
from odd_tracker.readers.orders.names import MOST_CHOICES
from odd_tracker.readers.orders.parts import (
    aims,
    as_written,
    has,
    mentioned,
    part_of,
    places,
    targets,
)
from odd_tracker.readers.orders.scene import Doubt, Group
from odd_tracker.readers.orders.targets import likeliest

NO_TARGET = "No target was understood, so standing orders pick the foe."
# These take the words before them on trust, so those words are told.
_GISTS = (
    *(moving.stay, talk.parley, deeds.throw_item, magic.lay_on_hands, magic.present_the_cross),
    *(fighting.as_armed, fighting.with_that_arm),
)
_VERBS_OF = {
    "close": ("close",),
    "shoot": ("shoot", "close"),
    "withdraw": ("withdraw",),
    "flee": ("flee",),
}


def _left(draft: Draft, clauses: list[Clause], kept: list[Act]) -> Iterator[tuple[Clause, Draft]]:
    """Each run of a clause's words that no act has read."""
    read: set[int] = set()
    for act in kept:
        head = head_of(act.clause.words).at
        read.update(range(act.clause.start, head), range(*act.found_at))
        read.update(range(act.after_verb if act.read in _GISTS else act.start, act.alone.at))
    for start, end in (*draft.aside, *filter(None, [draft.terms])):
        read.difference_update(range(start, end))
    for clause in clauses:
        start = clause.start
        for at in range(clause.start, clause.end + 1):
            if at in read or at == clause.end:
                if not _is_empty(part := part_of(draft, start, at)):
                    part.at += part.peek() == "i" and part.peek(1).isalpha()
                    yield clause, part
                start = at + 1


def _is_empty(part: Draft) -> bool:
    rest = head_of(part)
    if part.peek() in vocabulary.words("him"):
        return False
    rest.skip("at", "article")
    rest.take("as", "to", "ooc")
    return not rest.peek()


def obstacle(draft: Draft, clauses: list[Clause], kept: list[Act]) -> str:
    """Why the order cannot be given without the rest, if it cannot."""
    main = max(kept, key=lambda act: act.rank)
    for clause, part in _left(draft, clauses, kept):
        if why := _obstacle(draft, main, clause, part):
            return f"{quoted(as_written(draft, part.at, len(part.words)))} {why}"
    return ""


def _obstacle(draft: Draft, main: Act, clause: Clause, part: Draft) -> str:
    is_after = part.at > main.start
    if draft.words[part.at].text == "~" or any(
        one.text in ("~", "s") for one in part.words[part.at :]
    ):
        return "may take it back"
    if is_after and _takes_it_back(clause, part):
        return "may take it back"
    if clause.mood == "denied" and (main.rank == Rank.READYING or _denies(draft, main, part)):
        return "is a negation"
    if clause.mood == "dismissed" and _spares_a_target(draft, clause):
        return "is a negation"
    if clause.mood == "condition" and main.rank == Rank.READYING:
        return "sets a condition"
    in_terms = draft.terms and part.at >= draft.terms[0]
    if in_terms and main.rank == Rank.LEAVING:  # only a distance or a place is left aside
        in_terms = draft.terms and part.at < draft.terms[1]
    if clause.mood not in ("done", "reason") or in_terms:
        return ""
    if (
        aims(draft)
        and draft.order
        and _is_a_trick(clause is main.clause or _names_a_target(draft, part), part)
    ):
        return "could change the attack"
    if _attacks(draft) and _splits_the_blows(draft, part):
        return "splits the blows. Give only the first order, and pick each target with T"
    is_its_gist = clause is main.clause and main.read in _GISTS
    if clause.mood == "done" and not is_its_gist and _is_a_feat(part, main):
        return "may be a deed of its own"
    return ""


def _splits_the_blows(draft: Draft, part: Draft) -> bool:
    """As "two on the goblins" does, beside an attack on another."""
    for here in places(part):
        if here.peek() in ("2", "3", "one", "two", "three", "rest", "remainder"):
            here.at += 1
            here.skip("blow", "shot")
            if here.says("at"):
                foes = {one.id for group in mentioned(here) for one in filter(draft.is_foe, group)}
                return bool(foes) and foes.isdisjoint(targets(draft))
    return False


def _takes_it_back(clause: Clause, part: Draft) -> bool:
    rest = copy(part)
    is_bare = rest.says("bare no") and not rest.peek()
    doubts = clause.mood == "otherwise" and (
        (clause.opens_a_sentence and has(part, "governing"))
        or (has(part, "negation") and len(part.words) - part.at < 4)
    )
    return is_bare or doubts or (has(part, "retraction") and clause.mood != "others")


def _denies(draft: Draft, main: Act, part: Draft) -> bool:
    """It says no to this very order, and not to some other."""
    if has(part, "dissent"):
        return True
    named = {one.id for group in mentioned(part) for one in group}
    aimed_at = set(targets(draft))
    if has(part, "stopping") or (named and not named & aimed_at):
        return False
    if named and _is_a_name_denied(part):
        return True
    verbs = [meaning for kind in main.kinds for meaning in _VERBS_OF.get(kind, ())]
    for here in places(part):
        if here.says("negation") and any(head_of(here).verb(meaning) for meaning in verbs):
            is_bare = head_of(_after_a_word(head_of(here))).is_spent
            return bool(named) or (is_bare and not aimed_at)
    return False


def _after_a_word(part: Draft) -> Draft:
    return part_of(part, part.at + 1, len(part.words))


def _is_a_name_denied(part: Draft) -> bool:
    rest = copy(part)
    return rest.says("negation") and is_only_a_name(rest)


def passed_over(clause: Clause) -> Group:
    """The foes of "ignore the ogre" and "not Gak"."""
    words = clause.words
    if clause.mood != "dismissed" and not _is_a_name_denied(words):
        return ()
    return next((group for group in mentioned(words) if words.is_foe(group[0])), ())


def _spares_a_target(draft: Draft, clause: Clause) -> bool:
    return bool({one.id for one in passed_over(clause)} & set(targets(draft)))


def _names_a_target(draft: Draft, part: Draft) -> bool:
    return has(part, "him") or any(group[0].id in targets(draft) for group in mentioned(part))


def _is_a_trick(is_of_the_attack: bool, part: Draft) -> bool:
    """A blow from behind, at an eye or with a chair, or one that is meant to trip."""
    for here in places(part):
        if here.peek() in ("that", "who", "they") or (here.peek() == "it" and here.at == part.at):
            return False  # the rest is what they do
        if here.peek(-1) not in vocabulary.words("article") and copy(here).verb("trick"):
            return True
        if is_of_the_attack and here.says("with"):
            here.skip("article")
            if here.sees("thing") and not here.sees("light"):
                return True
    return is_of_the_attack and has(part, "trick") and not _tells_of_a_friend(part)


def _tells_of_a_friend(part: Draft) -> bool:
    """ "From behind the fighters" is where an archer stands."""
    return any(part.is_friend(group[0]) for group in mentioned(part))


def _is_a_feat(part: Draft, main: Act) -> bool:
    """Something physical that takes the round: "kicks the table over", "rings the bell"."""
    head = head_of(part)
    head.take("to")
    if head.sees("idiom") or head.sees("place word") or head.sees("with"):
        return False
    if head.peek() in vocabulary.small_words() or copy(head).verb("takes no time"):
        return False
    if main.rank <= Rank.STANCE and copy(head).verb("throw") and any(mentioned(head)):
        return True
    if head.verb("feat"):
        near = part_of(head, head.at, min(head.at + 3, len(head.words)))
        return not (has(near, "harmless") or has(near, "oneself"))
    if main.rank == Rank.READYING and _is_unknown_act(part):
        return True
    head.at += 1
    if not head.says("article"):
        return False
    near = part_of(head, head.at, min(head.at + 2, len(head.words)))
    return has(near, "thing") or (has(near, "fixture") and not has(near, "harmless"))


def _is_unknown_act(part: Draft) -> bool:
    head = head_of(part)
    is_light = any(copy(head).verb(meaning) for meaning in ("gesture", "glance", "cry"))
    return not (is_light or head.sees("idiom") or has(head, "harmless") or _is_dice(part))


def _is_dice(part: Draft) -> bool:
    words = [here for here in places(part) if not here.peek()[-1].isdigit()]
    plain = all(h.sees("dice") or h.sees("tally") or not h.peek().isalpha() for h in words)
    return plain or (len(words) < len(part.words) - part.at and has(part, "dice"))


def _could_matter(clause: Clause, part: Draft, follows: bool) -> bool:
    """Anything but an apology, a gesture or a figure of speech."""
    if any(mentioned(part)) or any(magic.is_named_here(here) for here in places(part)):
        return True
    if clause.mood not in ("done", "ooc", "others"):
        return True
    if _is_dice(part):  # the referee may want to type them
        return True
    if part.sees("table talk") and clause.mood != "ooc":
        return False
    if any(has(part, meaning) for meaning in ("manner", "thing", "condition", "negation")):
        return True
    if clause.mood != "done":
        return any(grammar.verbs_at(here) for here in places(part))
    if part.at == part.vague_at:  # it may tell which goblin
        return True
    is_one_word = len(part.words) - part.at == 1 and part.at > clause.start
    if part.sees_a_manner or is_one_word:
        return _holds_an_order(part)
    # A gesture leads up to an order, but what follows one may well be its point.
    return _is_unknown_act(part) or _holds_an_order(part) or (follows and not part.sees("idiom"))


def _holds_an_order(part: Draft) -> bool:
    head = head_of(part)
    return any(copy(head).verb(meaning) for meaning in ("hold", "withdraw", "flee", "move"))


def told(draft: Draft, clauses: list[Clause], kept: list[Act]) -> Draft:
    """With the remark for the preview, so that nothing is dropped in silence."""
    left = list(_left(draft, clauses, kept))
    runs: list[Span] = []
    for _, part in left:
        between = draft.words[runs[-1][1] : part.at] if runs else ()
        follows = (
            runs
            and len(between) < 3
            and all(one.text in (",", ":", "and", "so", "but", ".") for one in between)
        )
        runs.append((runs.pop()[0] if follows else part.at, len(part.words)))
    said = ", ".join(f"“{as_written(draft, *run).strip('.!?,;() ')}”" for run in runs)
    speaks = any(word.text == SPEECH for word in draft.words)
    first = min(act.start for act in kept)
    matters = any(_could_matter(clause, part, part.at > first) for clause, part in left)
    if speaks and all(act.rank < Rank.LEAVING for act in kept):  # the words may be the point
        said, matters = ", ".join(filter(None, (said, "what is said"))), True
    aside = f"Left aside: {said}." if said else ""
    if matters:
        aside = f"Warning: left aside, and logged with the order: {said}."
    draft = replace(draft, logged=draft.logged or matters or (speaks and not _attacks(draft)))
    _ask_whom(draft, left)
    if left and _attacks(draft) and not (any(targets(draft)) or draft.notes or draft.doer.foes):
        draft.notes += (NO_TARGET,)
    remarks = (*dict.fromkeys(draft.notes), slips.told(draft), aside)
    return replace(draft, remark=" ".join(filter(None, remarks)))


def _attacks(draft: Draft) -> bool:
    return bool(draft.order and draft.order.kind in ("close", "shoot"))


def _ask_whom(draft: Draft, left: list[tuple[Clause, Draft]]) -> None:
    """Where words that no sheet can settle pick one among foes of several kinds."""
    everyone = draft.scene.state.combatants
    kinds = {everyone[who].sheet.kind for who in targets(draft)}
    if not aims(draft) or len(kinds) == 1 or draft.nearest:
        return
    for clause, part in left:
        describes = part.at == draft.vague_at and part.peek(-1) in ("one", "guy")
        if describes or (has(part, "claiming") and clause.mood in ("done", "others")):
            said = quoted(as_written(draft, part.at, len(part.words)))
            draft.object_to(Doubt(f"Who is meant by {said}?", tuple(_ways(draft))))


def _ways(draft: Draft) -> Iterator[tuple[str, str]]:
    who = ", ".join(one.name for one in draft.doers)
    cast = next((one.casting for one in draft.task if isinstance(one, c.Cast)), None)
    verb = f"cast {cast.power.name} on" if cast else "attack"
    arm = "".join(f" with {one.weapon.label}" for one in draft.before if isinstance(one, c.Draw))
    if draft.order and draft.order.kind == "shoot":
        verb, arm = "shoot", draft.order.missile and f" with {draft.order.missile}"
    if draft.spares:
        arm += " to subdue"
    return ((name, f"{who}: {verb} {name}{arm}") for name in likeliest(draft)[:MOST_CHOICES])
