"""Clauses that speak to the foes, and so are a parley."""

import dataclasses

from odd_tracker.readers.orders import vocabulary
from odd_tracker.readers.orders.deeds import declare
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import SPEECH, Line, split
from odd_tracker.readers.orders.parts import has, mentioned
from odd_tracker.readers.orders.targets import take_aim


def speech(draft: Draft) -> bool:
    """Words that demand, offer or plead, from one who does nothing else, are a parley."""
    parley = draft.scene.tables.deeds.get("parley")
    for word in draft.words:
        if parley and word.text == SPEECH:
            text = draft.text[word.start + 1 : word.end - 1]
            said = [Line(text, words, at) for words in [split(text)] for at in range(len(words))]
            if _is_for_the_foes(draft, said):
                return declare(draft, parley, draft.is_foe)
    return False


def _is_for_the_foes(draft: Draft, said: list[Line]) -> bool:
    """`said` is the speech from each of its words."""
    if first := next((one for one in said if one.sees("truce") or one.sees("plea")), None):
        return not any(one.sees("negation") for one in said[max(first.at - 3, 0) : first.at])
    if not said or any(one.sees("abuse") or one.sees("war cry") for one in said):
        return False
    words = dataclasses.replace(draft, text=said[0].text, words=said[0].words, at=0)
    named = [group[0] for group in mentioned(words)]
    return bool(named) and all(map(draft.is_foe, named)) and has(words, "addressing")


def parley(draft: Draft) -> bool:
    deed = draft.scene.tables.deeds.get("parley")
    return deed is not None and declare(draft, deed, draft.is_foe)


def demand(draft: Draft) -> bool:
    """Reported speech: "shouts at the goblins to surrender or die"."""
    parley = draft.scene.tables.deeds.get("parley")
    draft.skip("colour")
    draft.take("that", "for", "to")
    take_aim(draft, draft.is_foe)
    draft.skip("colour", "tongue")
    draft.take("to", "that", "for")
    draft.skip("article")
    draft.take("they", "he")
    start = draft.at
    if not (parley and (draft.says("plea") or draft.says("truce"))):
        return False
    if draft.peek() in ("or", "and") and draft.peek(1) in vocabulary.words("threat"):
        draft.at += 1
        while not draft.at_a_break:
            draft.at += 1
    draft.terms = (start, draft.at)
    return declare(draft, parley, draft.is_foe)
