"""The lines that a half-typed one could become."""

from collections.abc import Iterable, Iterator
from itertools import islice

from odd_tracker.domain.nouns import plural
from odd_tracker.domain.record import Refusal
from odd_tracker.readers.orders import doers, magic, sentence, vocabulary
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.names import Names
from odd_tracker.readers.orders.scene import Scene

_MOST = 12
_MOST_TRIED = 24
_USUAL_VERBS = (
    *("close", "shoot", "cast", "hold", "move", "withdraw", "flee", "draw", "attack", "charge"),
    *("turn undead", "read scroll of", "use wand of", "split-move", "standing orders"),
    *("morale", "reaction", "save", "hostile", "neutral", "friendly", "feud with"),
    *("prone", "above", "cover", "hidden", "asleep", "slain", "fled", "captured"),
)


def complete(text: str, scene: Scene, names: Names) -> list[str]:
    """A name first, then a verb, and then whatever makes an order of it."""
    try:
        draft = sentence.start(text, scene, names)
    except Refusal:
        return []
    found = list(_ending_in(text, _people(names), whole=True))
    try:
        subject = doers.take_subject(draft)
        draft.doers = doers.resolve(draft, subject, lambda one: one.present)
    except Refusal:
        return found[:_MOST]
    rest = len(draft.text) - draft.offset + len(text) - len(text.rstrip()) if draft.peek() else 0
    head, tail = text[: len(text) - rest], text[len(text) - rest :]
    if not draft.doers or head[-1:] not in ("", " "):
        return found[:_MOST]
    verbs = (*_USUAL_VERBS, *(deed.words for deed in scene.tables.deeds.values()))
    found += [head + verb for verb in verbs if verb.startswith(tail.lower()) and verb != tail]
    if " " in tail:
        lines = islice(_ending_in(text, _things(draft, tail.lower())), _MOST_TRIED)
        found += [line for line in lines if _is_understood(line, scene, names)]
    return list(dict.fromkeys(found))[:_MOST]


def _people(names: Names, party_last: bool = False) -> list[str]:
    labels = [label for label in names.own if any(one.present for _, one in label.members)]
    labels.sort(key=lambda label: party_last and label.members[0][1].side == "party")
    found = [plural(one.text) if one.is_kind and one.members[1:] else one.text for one in labels]
    numbered = [one.name for one in names.everyone if one.present and one.sheet.is_numbered]
    return [*found, "party", *numbered]


def _things(draft: Draft, said: str) -> list[str]:
    """What the verb most likely wants comes first, for only so many are tried."""
    doer, verb = draft.doer, draft.peek()
    people = _people(draft.names, party_last=doer.side == "party")
    items = [item.name for item in doer.sheet.items if item.count]
    arms = [arm.label for arm in (*doer.weapons, *doer.missiles)]
    if " on " in said or " at " in said:
        return people + arms
    for source in ("scroll", "wand"):
        if source in said:
            return list(magic.from_items(draft, source))
    if verb.startswith("cast"):
        return list(magic.own_powers(draft))
    if verb in vocabulary.verbs("draw"):
        return [*arms, *draft.scene.tables.weapons]
    return [*items, *people, *arms, "poison", "wands", "stone", "breath", "spells"]


def _ending_in(text: str, endings: Iterable[str], whole: bool = False) -> Iterator[str]:
    """The text with its last words, or with `whole` all of them, made into each that they begin."""
    starts = [0] if whole else [n + 1 for n, letter in enumerate(text) if letter == " "][-4:]
    endings = list(endings)
    for start in starts:
        typed = text[start:].casefold()
        for ending in endings:
            folded = ending.casefold()
            fits = folded.startswith(typed) or (typed and f" {typed}" in folded)
            if fits and folded != typed:
                yield text[:start] + ending


def _is_understood(line: str, scene: Scene, names: Names) -> bool:
    try:
        return not sentence.read_line(line, scene, names).free
    except Refusal:
        return False
