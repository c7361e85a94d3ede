"""Who a line is about: "Finn", "Finn:", "goblins 1-3 and Gak", "I", or the selection."""

from typing import NamedTuple

from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.nouns import plural
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.readers.orders import names, vocabulary
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import SPEECH
from odd_tracker.readers.orders.names import Mention
from odd_tracker.readers.orders.scene import Doubt, Group, Wanted


class Subject(NamedTuple):
    """Who is named. Whether the fallen count is known only once the verb is."""

    mentions: tuple[Mention, ...] = ()
    others: Group = ()  # who are meant without being named
    speaks: bool = False  # "Finn: ..."


def take_subject(draft: Draft) -> Subject:
    """Leaves the line at the first word that a free deed would keep."""
    draft.skip("label")
    start, state = draft.at, draft.scene.state
    selected = tuple(state.combatants[w] for w in draft.scene.selected if w in state.combatants)
    if mentions := _take_mentions(draft, verbs_first=bool(selected)):
        if _take_colon(draft):
            return _spoken(draft, Subject(mentions, speaks=True))
        if draft.peek() != "'s" or draft.peek(1).endswith("ing") or draft.peek(1) == "gonna":
            return Subject(mentions)
    draft.at = start
    if selected:
        return Subject(others=selected)
    if draft.sees("we"):
        return Subject(others=_party(draft))
    if mention := _named_later(draft):
        return Subject((mention,))
    raise _nobody(draft)


def _party(draft: Draft) -> Group:
    return tuple(one for one in draft.names.everyone if one.side == "party" and one.present)


def _take_mention(draft: Draft) -> Mention | None:
    start = draft.at
    found = draft.names.mention(draft)
    end, draft.at = draft.at, start
    draft.skip("all", "article", "title")
    if draft.at > start:
        draft.take("two", "three", "four", "five", "six")
    if draft.at > start and (after := draft.names.mention(draft)) and after.end > end:
        return after._replace(
            many=after.many or draft.words[start].text in ("all", "every", "each")
        )
    draft.at = end
    return found


def _take_mentions(draft: Draft, verbs_first: bool = False) -> tuple[Mention, ...]:
    is_verb = draft.peek() in vocabulary.verb_words()
    first = _take_mention(draft)
    if first is None or (verbs_first and is_verb and not first.exact):
        return ()
    found = [first]
    while True:
        start = draft.at
        if not (draft.take(",") | draft.take("and", "&")) or not (more := _take_mention(draft)):
            draft.at = start
            return tuple(found)
        found.append(more)


def _take_colon(draft: Draft) -> bool:
    """Perhaps after the player's own name, as in "Finn (Bob):"."""
    start = draft.at
    if draft.take("("):
        while draft.peek() not in ("", ")"):
            draft.at += 1
        draft.take(")")
    if draft.take(":"):
        return True
    draft.at = start
    return False


def _spoken(draft: Draft, subject: Subject) -> Subject:
    """A post may name its speaker again, or speak for the hirelings."""
    draft.skip("label")
    start = draft.at
    try:
        speakers = resolve(draft, subject, lambda one: one.present)
    except Refusal:
        return subject
    if _acts_as_we(draft) and len(speakers) == 1 and speakers[0].side == "party":
        rest = draft.text[draft.offset :]
        lines = tuple((name, f"{name}: {rest}") for name in (speakers[0].name, "Party"))
        draft.object_to(Doubt(f"Is “we” {speakers[0].name} alone, or the party?", lines))
    draft.at = start
    with_me = draft.peek(1) == "and" and draft.take("i", "me") and draft.take("and")
    mentions = _take_mentions(draft, verbs_first=True)
    if mentions and draft.peek() == "and" and draft.peek(1) in ("i", "me"):
        draft.at, with_me = draft.at + 2, True
    if mentions and draft.peek().isalpha() and all(one.whole or with_me for one in mentions):
        try:
            named = resolve(draft, Subject(mentions), lambda one: one.present)
        except Refusal:
            named = ()
        if named == speakers:
            return subject
        follow = with_me or not any(one.sheet.player for one in named)
        if named and follow and all(are_comrades(speakers[0], one) for one in named):
            return Subject(mentions, speakers if with_me else (), speaks=True)
    draft.at = start
    return subject


def _acts_as_we(draft: Draft) -> bool:
    """Not "let's see" or "we need him alive"."""
    if draft.sees("musing") or draft.sees("idiom") or not draft.says("we"):
        return False
    if draft.peek() in ("'re", "are") and not draft.peek(1).endswith("ing"):
        return False
    later = {word.text for word in draft.words[draft.at :]}
    if draft.peek() in ("should", "could", "might") or later & {"i", draft.words[0].text}:
        return False
    return draft.peek(1) == "to" or not (draft.sees("musing") or draft.sees("negation"))


def _named_later(draft: Draft) -> Mention | None:
    """A character's name after an opening such as "Drawing his sword," or something said."""
    start, first = draft.at, draft.peek()
    found = None
    if first == SPEECH or first.endswith("ing") or first in vocabulary.small_words():
        for index in range(start + 1, len(draft.words)):
            if draft.words[index - 1].text in (",", SPEECH):
                draft.at = index
                found = draft.names.mention(draft)
                if found and found.whole and draft.peek().isalpha() and _is_a_player(found):
                    break
                found = None
    draft.at = start
    return found


def _is_a_player(mention: Mention) -> bool:
    return all(one.sheet.player for _, label in mention.fits for _, one in label.members)


def _nobody(draft: Draft) -> Refusal:
    if draft.sees("self") or draft.peek() in vocabulary.verb_words() or not draft.peek().isalpha():
        return Refusal("Say who does it: begin with a name, or select a row.")
    draft.skip("article")
    if not draft.peek():
        return Refusal("Say who does it: begin with a name, or select a row.")
    near, start = draft.names.misspelt(draft, lambda one: True), draft.at
    draft.at += 1
    if draft.take("'s") and draft.peek():
        draft.at += 1
    message = f"Nobody here is called {quoted(draft.since(start))}."
    if not near or draft.at > start + 1:
        return Refusal(message)
    return Doubt(f"{message} Did you mean {near[0]}?", names.choices(draft, start, draft.at, near))


def resolve(
    draft: Draft, subject: Subject, wanted: Wanted, ruling: bool = False, factions: bool = False
) -> Group:
    """For an order, "everyone" and "archers" are the party's. A ruling takes them as said."""
    found = list(subject.others)
    for mention in subject.mentions:
        group = draft.names.resolve(draft, mention, wanted, factions)
        labels = [
            label for _, label in mention.fits if any(o is group[0] for _, o in label.members)
        ]
        if not ruling and labels and all(label.is_calling for label in labels):
            group = tuple(one for one in group if one.side == "party") or group
        elif not ruling and mention.many and len({one.side for one in group}) > 1:
            # "The goblins" leaves out one who has been charmed over to the other side.
            group = tuple(one for one in group if one.side == one.sheet.side) or group
        for_all = mention.many or mention.numbers or mention.with_group or factions
        by_kind = bool(labels) and all(label.is_kind or label.is_calling for label in labels)
        if len(group) > 1 and by_kind and not for_all and (mention.whole or ruling):
            kinds = [plural(label.text) for label in labels if label.is_kind]
            raise names.doubt(draft, mention, [*kinds, *(one.name for one in group)])
        found += group
    return tuple({one.id: one for one in found}.values())


def take_doers_again(draft: Draft) -> bool:
    """At the head of a clause: "he", "I", the same name, or "the cleric"."""
    said, many = draft.peek(), len(draft.doers) > 1
    if draft.says("self"):
        # In "I shout and they run", they are somebody else.
        first_person = any(word.text == "i" for word in draft.words)
        is_other = (said == "they" and not many) or (said == "it" and draft.doer.sheet.player)
        return said in ("i", "im", "ill") or not (first_person or is_other)
    if draft.says("we"):
        return many or draft.trouble is not None
    mention = _take_mention(draft)
    try:
        named = draft.names.resolve(draft, mention, lambda one: one.present) if mention else ()
    except Refusal:
        return False
    if mention and many and any(fit.text == "everyone" for _, fit in mention.fits):
        return True
    by_calling = mention and not mention.many and all(fit.is_calling for _, fit in mention.fits)
    return named == draft.doers or bool(by_calling and not many and draft.doer in named)
