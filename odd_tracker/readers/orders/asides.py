"""Words that are let go as colour, and what would forbid that.

An aside is judged twice: by its own words, and then against the order that was found beside it.
"""

from collections.abc import Iterator
from copy import copy

from odd_tracker.domain import commands as c
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.readers.orders import arms, vocabulary
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import SPEECH, STOPS, Line
from odd_tracker.readers.orders.names import MOST_CHOICES
from odd_tracker.readers.orders.scene import Doubt, Group, ids
from odd_tracker.readers.orders.targets import likeliest

# The verbs that would be a second order, and those of them that only say an order again.
_ORDERS = (
    *("close", "hit", "shoot", "throw", "use", "withdraw", "flee", "move", "stand by", "drink"),
    *("cast", "read", "heal", "cancel", "switch", "put away", "light", "prone", "captured"),
)
_AGAIN = {
    "close": ("close", "hit"),
    "shoot": ("shoot",),
    "withdraw": ("withdraw",),
    "flee": ("flee", "withdraw", "move"),
    "hold": ("stand by",),
    "stand-by": ("stand by",),
}


def leave(draft: Draft, tail: bool = False) -> bool:
    """Lets go the words from here to the next break. A `tail` is the end of an order's clause."""
    start = draft.at
    if tail and not _may_trail(draft):
        return False
    ends = (")", "ic", "") if draft.peek() in ("ooc", "ps", "btw") else ()
    draft.at += 1
    while not (draft.peek() in ends if ends else _ends_a_clause(draft)):
        draft.at += 1
    if not draft.is_busy and draft.peek() == ":" and draft.peek(-1) != "ic":
        draft.at += 1
    draft.aside += ((start, draft.at),)
    if why := _fault(part_of(draft, start, draft.at)):
        _blame(draft, start, draft.at, why)
    elif not (draft.named or draft.is_busy):
        _note_its_subject(draft, part_of(draft, start, draft.at))
    return not why


def _note_its_subject(draft: Draft, part: Draft) -> None:
    """For the "it" of "The ogre must die. I charge it"."""
    part.skip("article")
    later = any(word.text in vocabulary.words("him") for word in draft.words[draft.at :])
    if later and part.names.mention(copy(part)):
        group = next(mentioned(part), ())
        if len(group) == 1 and draft.is_foe(group[0]):
            draft.named = group


def _ends_a_clause(draft: Draft) -> bool:
    """Before the order, it may also end with no stop: "cracks his neck I attack Gak"."""
    word, last = draft.peek(), draft.peek(-1)
    if word == "and" and last.isdigit() and draft.peek(1).isdigit():  # "rolled 8 and 11"
        return False
    if draft.at_a_break and word != "to":
        return True
    if draft.is_busy:
        return False
    if word == "i" and draft.peek(1) in vocabulary.verb_words():
        return last not in vocabulary.small_words() and last not in ("may", "shall", "must")
    return last == "?" or (word in ("so", ":") and draft.peek(1).isalpha())


def _may_trail(draft: Draft) -> bool:
    """Not what may be the verb's object, as in "holds the door", or may tell which goblin."""
    if draft.sees_a_manner or draft.sees("reason") or draft.sees("dice"):
        return True
    settled = draft.named and draft.at != draft.vague_at
    return bool(settled) and draft.peek() not in ("'s", "'") and not draft.sees("article")


def part_of(draft: Draft, start: int, end: int) -> Draft:
    part = copy(draft)
    part.words, part.at = draft.words[:end], start
    return part


def places(part: Draft) -> Iterator[Draft]:
    """The part from each of its words on, but for set phrases such as "just in case"."""
    at = part.at
    while at < len(part.words):
        here = copy(part)
        here.at = at
        if here.says("idiom"):
            at = here.at
        else:
            yield here
            at += 1


def has(part: Draft, meaning: str) -> bool:
    return any(here.sees(meaning) for here in places(part))


def _is_a_reason(part: Draft) -> bool:
    """It tells why, or what others do, and so is no deed of the doer's."""
    of_others = part.peek(-1) in ("as", "before", "while") and part.peek() in ("it", "they", "the")
    state = copy(part)
    state.says("self")
    is_a_state = state.says("state") and not state.peek().endswith("ing")
    return of_others or part.sees("reason") or is_a_state


def _is_a_prelude(draft: Draft, part: Draft) -> bool:
    """A sentence before the order's own, or the grounds for it: "I hate ogres, so I charge"."""
    between = [word.text for word in draft.words[len(part.words) - 1 : draft.order_at]]
    return any(text in (".", "!", "?", ":", "…", "so") for text in between)


def _is_a_roll(part: Draft) -> bool:
    numbers = [here for here in places(part) if here.peek()[-1].isdigit()]
    dice = has(part, "dice") or any("d" in here.peek() for here in numbers)
    return bool(numbers) and dice and not has(part, "feet")


def _verb_places(part: Draft) -> Iterator[Draft]:
    """Not "a mighty swing", which is a noun."""
    nouns = vocabulary.words("article")
    for here in places(part):
        before = [here.peek(-n) for n in (1, 2) if here.at - n >= part.at]
        if before[:1] == ["to"] or not any(w in nouns or w in ("with", "of") for w in before):
            yield here


def _verbs(part: Draft, only_aims: bool = False) -> Iterator[set[str]]:
    """The meanings of each word that may be an order's verb. A named deed's is "deed"."""
    tables = part.scene.tables
    deeds = vocabulary.verb_phrases(tuple(tuple(text.split()) for text in tables.deed_phrases))
    for here in _verb_places(part):
        if only_aims and here.peek(-1) != "to":
            continue
        found = {meaning for meaning in _ORDERS if copy(here).verb(meaning)}
        if copy(here).follows(deeds):
            found.add("deed")
        if found:
            yield found


def mentioned(part: Draft) -> Iterator[Group]:
    """Everyone who is named in it, other than the doers."""
    end = 0
    for here in places(part):
        if here.at < end or not (mention := here.names.mention(here, public=here.posted)):
            continue
        end = mention.end
        is_a_word = len(here.peek(-1)) < 3 or here.peek(-1) in vocabulary.known_words()
        if (is_a_word and not mention.whole) or all(
            label.text == "foes" for _, label in mention.fits
        ):
            continue
        try:
            group = here.names.resolve(here, mention, lambda one: True)
        except Refusal:
            group = tuple(one for _, label in mention.fits for _, one in label.members)
        if group and not any(one in part.doers for one in group):
            yield group


def _fault(part: Draft) -> str:
    """What in the words themselves could change an order."""
    texts = [word.text for word in part.words[part.at :]]
    if _is_out_of_character(part):
        return ""
    if has(part, "retraction") or "~" in texts or texts == ["s"]:
        return "may take it back"
    if _is_chat(part):
        return ""
    if "?" in texts and (_follows_the_order(part) or any(mentioned(part)) or any(_verbs(part))):
        return "is a question"
    if has(part, "condition"):
        return "sets a condition"
    if has(part, "manner"):
        return "could change how or when it is done"
    if _is_a_roll(part):
        return ""
    if _is_done_next(part):
        return "may be a deed of its own"
    if has(part, "thing") or any(copy(here).verb("stunt") for here in _verb_places(part)):
        return "may be a deed of its own"
    counted = any(text[-1].isdigit() for text in texts)
    if counted and not (any(mentioned(part)) or _is_a_reason(part)):
        return "has a number that is not understood"
    if not _is_a_reason(part) and not has(part, "negation") and _handles_something(part):
        return "may be a deed of its own"
    return ""


def _follows_the_order(part: Draft) -> bool:
    return (part.is_busy or part.stays) and part.at > part.order_at


def _is_done_next(part: Draft) -> bool:
    """ "And yodel", after the order, but not "and hope for the best"."""
    joined = part.peek(-1) in ("and", "then") or (part.peek(-2), part.peek(-1)) == ("then", "i")
    joined = joined and part.peek().isalpha()
    if not (joined and _follows_the_order(part)) or _is_a_reason(part) or part.sees("idiom"):
        return False
    return not (part.sees("hoping") or has(part, "harmless") or has(part, "cry"))


def _is_out_of_character(part: Draft) -> bool:
    return part.peek() == "ooc"


def _is_chat(part: Draft) -> bool:
    """Out of character, and with no word of the fight in it."""
    if not part.sees("table talk"):
        return False
    of_play = any(_verbs(part)) or any(mentioned(part)) or has(part, "manner")
    return not (of_play or has(part, "him") or has(part, "thing") or "if" in _texts(part))


def _texts(part: Draft) -> list[str]:
    return [here.peek() for here in places(part)]


def _handles_something(part: Draft) -> bool:
    """As in "rings the bell" or "with a chair", but not "sets his jaw" or "over the bodies"."""
    if part.sees("table talk") or part.sees("article"):
        return False
    trails = part.at > 0 and part.peek(-1).isalpha() and part.peek(-1) not in ("and", "then", "i")
    for here in places(part):
        if here.at == part.at or not here.sees("article") or here.peek() in ("this", "that"):
            continue
        link = here.peek(-1)
        if link in ("like", "of", "as", "is", "'s") or not here.peek(1):
            continue
        if link in vocabulary.words("place word"):
            is_used = trails and _follows_the_order(part) and not part.by_name
        else:
            is_used = (link in ("with", "using") and trails) or here.peek() == "the"
        if not is_used or any(mentioned(here)) or any(map(arms.take_arm, places(here))):
            continue
        return not (has(here, "harmless") or has(here, "cry") or has(here, "foes"))
    return False


def are_harmless(draft: Draft) -> bool:
    """Whether the order that was found can be given without what was left aside."""
    for start, end in draft.aside:
        part = part_of(draft, start, end)
        if why := _fault(part) or _clash(draft, part):
            _blame(draft, start, end, why)
            return False
        if _may_tell_whom(draft, part):
            _ask_whom(draft, start, end)
    return not draft.aside or draft.is_busy or draft.stays or stands_by(draft)


def aims(draft: Draft) -> bool:
    order = draft.order
    return order.kind in ("close", "shoot") if order else any(_spells_at_foes(draft))


def has_a_verb(part: Draft) -> bool:
    """Of an order, a named deed or a stunt."""
    return any(_verbs(part)) or any(copy(here).verb("stunt") for here in _verb_places(part))


def begins_with_a_verb(part: Draft) -> bool:
    first = next(places(part), None)
    if first is None or first.at != part.at:
        return False
    deeds = (tuple(text.split()) for text in part.scene.tables.deed_phrases)
    is_named = copy(part).follows(vocabulary.verb_phrases(tuple(deeds)))
    return is_named or any(copy(part).verb(meaning) for meaning in (*_ORDERS, "stunt", "hold"))


def is_a_deed(part: Draft) -> bool:
    """In words that are no verb of ours, as "rings the bell" is."""
    return part.peek(1) in vocabulary.words("article") and _handles_something(part)


def tells_which_one(draft: Draft, part: Draft) -> bool:
    """Whether it names those of whom "the nearest one" may be meant."""
    says_one = any(
        here.says("nearest") and here.peek() == "one"
        for here in places(part_of(draft, 0, len(draft.words)))
    )
    return says_one and any(draft.is_foe(group[0]) for group in mentioned(part))


def repeats(part: Draft, kind: str) -> bool:
    """Whether it has a verb for that kind of order, or with "" for a spell or a deed."""
    own = _AGAIN.get(kind, ()) if kind else ("cast", "heal", "drink", "deed", "throw")
    attacks = kind == "shoot" and any(here.peek().startswith("attack") for here in places(part))
    return attacks or any(found.intersection(own) for found in _verbs(part))


def chooses(part: Draft) -> bool:
    """It may pick a target, as "the fat one is mine" does."""
    texts = _texts(part)
    return "mine" in texts or "dibs" in texts or " the one " in f" {' '.join(texts)} "


def _may_tell_whom(draft: Draft, part: Draft) -> bool:
    """As "the fat one is mine" does, beside an attack on nobody certain."""
    if not aims(draft) or (draft.by_name and len(set(targets(draft))) == 1):
        return False
    texts = _texts(part)
    if texts[-2:] == ["is", "mine"] and [ids(one) for one in mentioned(part)] == [
        tuple(targets(draft))
    ]:
        return False
    if (
        tells_which_one(draft, part)
        or has(part, "leader")
        or ("the" in texts and "one" in texts[texts.index("the") :])
    ):
        return True
    if part.at == draft.vague_at and part.peek(1) == "the":  # "with the red hat"
        return True
    if draft.by_name or _is_a_reason(part):
        return False
    picks = has(part, "choosing") and not has(part, "harmless")
    foes = {one.id for group in mentioned(part) for one in group if draft.is_foe(one)}
    named = bool(foes - set(targets(draft)))
    return picks or named or (has(part, "foes") and not _is_chat(part))


def _spells_at_foes(draft: Draft) -> Iterator[bool]:
    for one in draft.task:
        yield isinstance(one, c.Cast) and bool(one.casting and one.casting.power.aim == "foes")


def _ask_whom(draft: Draft, start: int, end: int) -> None:
    said = quoted(_text(draft, start, end))
    who = ", ".join(one.name for one in draft.doers)
    cast = next((one.casting for one in draft.task if isinstance(one, c.Cast)), None)
    verb = f"cast {cast.power.name} on" if cast else "attack"
    arm = "".join(f" with {one.weapon.label}" for one in draft.before if isinstance(one, c.Draw))
    if draft.order and draft.order.kind == "shoot":
        verb, arm = "shoot", draft.order.missile and f" with {draft.order.missile}"
    if draft.spares:
        arm += " to subdue"
    foes = likeliest(draft)[:MOST_CHOICES]
    ways = tuple((name, f"{who}: {verb} {name}{arm}") for name in foes)
    draft.object_to(Doubt(f"Who is meant by {said}?", ways))


def stands_by(draft: Draft) -> bool:
    return any(isinstance(one, c.Do) for one in draft.before)


def _clash(draft: Draft, part: Draft) -> str:
    if _is_chat(part) or _is_out_of_character(part):
        return ""
    kind = draft.order.kind if draft.order else "hold" if draft.stays and not draft.task else ""
    aimed_at, reason = set(targets(draft)), _is_a_reason(part)
    groups = list(mentioned(part))
    prelude = _is_a_prelude(draft, part)
    if has(part, "negation") and not part.sees("reason"):
        if _is_replaced(draft, part, groups, aimed_at):
            return ""
        if not prelude or any(_verbs(part)) or has(part, "dissent"):
            return "is a negation"
    again = set(_AGAIN.get(kind, ()))
    attacks = kind in ("close", "shoot", "split-move", "") and not _spares_foes(draft)
    if reason:  # "hoping to kill it", "to get away"
        again |= {"close", "hit"} if attacks else {"flee", "withdraw"}
    if not _is_a_roll(part) and any(not found & again for found in _verbs(part, reason)):
        return "may be a second order"
    leads = len(part.words) <= draft.order_at
    if leads and _shouts(part) and not _is_said(part, draft):
        return "may make the rest a shout"
    if leads and _governs(draft, part):
        return "may govern the rest"
    if kind in ("close", "withdraw", "flee") and not reason and _stays(part):
        return "may be a second order"
    for group in groups:
        if aimed_at & {one.id for one in group} and (len(aimed_at) == 1 or reason):
            continue
        is_foe = any(map(draft.is_foe, group))
        is_called = part.peek(1) == "" and not is_foe  # "Finn! Attack!"
        if is_called or not (reason or prelude) or (is_foe and attacks and not draft.by_name):
            return "names someone else"
    for here in places(part):
        arm = arms.take_arm(here)
        if arm and arm.key and not (reason and attacks):
            drawn = [one.weapon for one in draft.before if isinstance(one, c.Draw)]
            own = draft.doer.missiles if kind == "shoot" else drawn or [draft.doer.weapon]
            idle = kind not in ("close", "shoot", "") and any(map(arm.fits, draft.doer.missiles))
            if not (idle or any(map(arm.fits, own))):
                return "names another weapon"
    return "names a spell" if _names_another_spell(draft, part) else ""


def _names_another_spell(draft: Draft, part: Draft) -> bool:
    spells = {one.power.name.lower() for one in draft.scene.castable(draft.doer.id, False)}
    for one in draft.task:
        if isinstance(one, c.Cast) and one.casting:
            spells.discard(one.casting.power.name.lower())
    said = f" {' '.join(_texts(part))} "
    return any(f" {name} " in said for name in spells)


def _spares_foes(draft: Draft) -> bool:
    return any(isinstance(one, c.Do) and one.deed and one.deed.aim != "foe" for one in draft.task)


def _governs(draft: Draft, part: Draft) -> bool:
    """Over an "and", as in "my dog growls and attacks" or "too scared to stand and fight"."""
    rest = Line(draft.text, draft.words, len(part.words))
    if not rest.take("and") or rest.sees("self"):
        return False
    after_to = (here for here in places(part) if here.peek(-1) == "to")
    # "To his god" and "to Odin" hold no verb.
    verbs = (here.text[here.offset].islower() and not here.sees("article") for here in after_to)
    return part.sees("article") or any(verbs)


def _stays(part: Draft) -> bool:
    return any(not here.peek().startswith("hold") and here.verb("hold") for here in places(part))


def _shouts(part: Draft) -> bool:
    return any(not here.peek().endswith("ing") and here.verb("cry") for here in places(part))


def _is_said(part: Draft, draft: Draft) -> bool:
    """What is shouted is in quotes, or the order follows after "and" or a full stop."""
    after = draft.words[len(part.words)].text
    return after not in STOPS or after == "." or any(one.text == SPEECH for one in draft.words)


def _is_replaced(draft: Draft, part: Draft, groups: list[Group], aimed_at: set[int]) -> bool:
    """ "I don't attack the ogre, I go for Gak instead"."""
    later = [word.text for word in draft.words[len(part.words) :]]
    if len(part.words) > draft.order_at or "instead" not in later or later[0] not in STOPS:
        return False
    return not any(one.id in aimed_at for group in groups for one in group) and (
        draft.by_name or not (draft.order and draft.order.kind in ("close", "shoot"))
    )


def targets(draft: Draft) -> Iterator[int]:
    yield from draft.order.targets if draft.order else ()
    for one in draft.task:
        if isinstance(one, c.Do):
            yield from one.targets
        elif isinstance(one, c.Cast) and one.casting:
            yield from one.casting.at


def _blame(draft: Draft, start: int, end: int, why: str) -> None:
    if draft.is_busy or draft.stays:
        draft.remark = f"Not read as an order: {quoted(_text(draft, start, end))} {why}."


def _text(draft: Draft, start: int, end: int) -> str:
    if start and draft.words[start].text in ("'m", "'s", "'ll", "'d", "'re"):
        start -= 1
    return draft.text[draft.words[start].start : draft.words[end - 1].end]


def told(draft: Draft) -> str:
    """For the preview, so that nothing is dropped in silence."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted((*draft.aside, *draft.apart, *filter(None, [draft.terms]))):
        follows = runs and start - runs[-1][1] <= 1
        runs.append((runs.pop()[0] if follows else start, end))
    said = ", ".join(f"“{_text(draft, *run).strip('.!?,;() ')}”" for run in runs)
    remarks = (part_of(draft, *run) for run in draft.aside)
    apart = (part_of(draft, *run) for run in draft.apart)
    if any(map(_bears_on_it, (*filter(_is_out_of_character, remarks), *apart))):
        return f"Warning: left aside, though it may bear on the order: {said}."
    return f"Left aside: {said}." if said else ""


def _bears_on_it(part: Draft) -> bool:
    meanings = ("condition", "retraction", "negation", "afterwards", "manner", "centred")
    return any(mentioned(part)) or any(has(part, meaning) for meaning in meanings)
