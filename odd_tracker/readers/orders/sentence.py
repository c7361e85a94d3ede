"""Reads one whole line: a roll, a ruling, an order, or else a free deed in its own words."""

import dataclasses
from copy import copy
from typing import get_args

from odd_tracker.domain import commands as c
from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant, Order
from odd_tracker.domain.deed import Deed, When
from odd_tracker.domain.power import Casting
from odd_tracker.domain.record import Refusal, quoted, replace
from odd_tracker.readers.orders import (
    corrections,
    doers,
    grammar,
    moods,
    notes,
    post,
    remainder,
    rolls,
    rulings,
    shares,
    slips,
)
from odd_tracker.readers.orders.doers import Subject
from odd_tracker.readers.orders.draft import Draft
from odd_tracker.readers.orders.line import SPEECH, Line, split, unmarked
from odd_tracker.readers.orders.names import Names, Unwanted
from odd_tracker.readers.orders.parts import aims, as_written, mentioned, targets
from odd_tracker.readers.orders.post import Post
from odd_tracker.readers.orders.scene import Doubt, Group, Meaning, NoOrder, Scene, Wanted, ids
from odd_tracker.readers.orders.targets import take_aim

_WHENS: tuple[When, ...] = get_args(When)
_CHOICES = ("first order", "second order", "third order")
_TAGS = ("quick", "secret", "free", *_CHOICES, *(f"when {when}" for when in _WHENS))


def start(text: str, scene: Scene, names: Names) -> Draft:
    if len(text) > limits.DEED_CHARACTERS:
        raise Refusal(f"An order is at most {limits.DEED_CHARACTERS:,} characters long.")
    text = unmarked(text)
    return Draft(text, split(text), scene=scene, names=names)


def read_line(text: str, scene: Scene, names: Names) -> Meaning:
    """Raises a Refusal that says why not, or a Doubt with the lines that it could mean."""
    draft = start(text, scene, names)
    if not draft.words:
        raise Refusal("Say who does what, or type a roll such as 3d6.")
    if note := notes.read_note(text, names):
        return Meaning(note)
    if roll := rolls.read_roll(draft.text):
        return Meaning(roll)
    if meaning := _of_the_open_deed(draft):
        return meaning
    subject = doers.take_subject(draft)
    draft.posted = scene.pasted or subject.speaks
    return _in_numbers(draft, subject) or _ruling(draft, subject) or _order(draft, subject)


def is_understood(text: str, scene: Scene, names: Names) -> bool:
    """Word for word, as a completion must be. It is far quicker than reading a post."""
    try:
        draft = start(text, scene, names)
        if _of_the_open_deed(draft):
            return True
        subject = doers.take_subject(draft)
        named = copy(draft)
        named.doers = doers.resolve(draft, subject, _is_there)
        return bool((named.doers and grammar.is_plain(named)) or _ruling(draft, subject))
    except Refusal:
        return False


def _of_the_open_deed(draft: Draft) -> Meaning | None:
    """While a free deed's card is up, an attack or a save with no name before it is the doer's."""
    attempt, state = draft.scene.open_deed, draft.scene.state
    if attempt is None:
        return None
    trial = copy(draft)
    trial.doers = tuple(state.combatants[who] for who in attempt.who)
    if trial.verb("save"):
        return _ruling(draft, Subject(others=trial.doers))
    thrown = trial.verb("shoot") or trial.verb("throw")
    if not (thrown or trial.verb("close") or trial.verb("hit")):
        return None
    if not take_aim(trial, trial.is_foe, single=True) or trial.peek():
        raise Refusal("Name one foe for this deed's attack roll, as in “attack goblin 2”.")
    if trial.trouble:
        raise trial.trouble
    target = min(trial.named, key=lambda one: draft.scene.distance(trial.doer, one))
    return Meaning(c.RollAttack(target.id, thrown))


def _even_the_fallen(draft: Draft, subject: Subject, wanted: Wanted, factions: bool) -> Group:
    """A ruling may be about anyone, but the others count only where nobody wanted fits."""
    try:
        return doers.resolve(draft, subject, wanted, True, factions)
    except Unwanted:
        return doers.resolve(draft, subject, lambda one: True, True, factions)


def _is_there(one: Combatant) -> bool:
    return one.present


def _in_numbers(draft: Draft, subject: Subject) -> Meaning | None:
    rest = draft.text[draft.offset :]
    if rolls.is_a_roll(rest):
        roll = rolls.read_roll(rest, ids(_even_the_fallen(draft, subject, _is_there, False)))
        return Meaning(roll) if roll else None
    if not rolls.is_a_wound(rest):
        return None
    wanted = (lambda one: one.can_be_reached) if rest.startswith("+") else _is_there
    return Meaning(rolls.read_wound(rest, ids(_even_the_fallen(draft, subject, wanted, False))))


_WANTED: dict[str, Wanted] = {
    "fighting": lambda one: not one.present,
    "rout": lambda one: one.present or one.status.fate == "fled",
    "healed": lambda one: one.can_be_reached,
    "slain": lambda one: one.can_be_reached,
}


def _is_only_a_wish(draft: Draft, subject: Subject, meaning: str) -> bool:
    """A player's post makes no ruling, though its words be the same."""
    if not any(one.sheet.player for one in draft.doers):
        return False
    if subject.speaks:
        return meaning not in rulings.FOR_PLAYERS
    return draft.scene.pasted and meaning in rulings.OF_MELEE


def _ruling(draft: Draft, subject: Subject) -> Meaning | None:
    begun = copy(draft)
    if not begun.says("self") and not (subject.mentions or draft.posted):
        begun.says("we")
    begun.says("be")
    begun.take("now", "must")
    for meaning in (*rulings.RULINGS, ""):  # a condition has no verb
        trial = copy(begun)
        if meaning and not trial.verb(meaning):
            continue
        wanted, trouble = _WANTED.get(meaning, _is_there), None
        try:
            trial.doers = _even_the_fallen(trial, subject, wanted, meaning in rulings.OF_FACTIONS)
        except Refusal as refusal:
            trial.doers, trouble = tuple(trial.names.everyone[:1]), refusal
        if not trial.doers or _is_only_a_wish(trial, subject, meaning):
            continue
        if command := rulings.read_ruling(trial, meaning):
            if trouble := trouble or trial.trouble:
                raise trouble
            return Meaning(command)
    return None


def _take_tags(draft: Draft) -> set[str]:
    """What the referee adds in brackets at the end, such as "(no time, secret)"."""
    tags: set[str] = set()
    while draft.words[-1].text == ")":
        opens = [n for n in range(draft.at + 1, len(draft.words)) if draft.words[n].text == "("]
        if not opens:
            break
        line, found = Line(draft.text, draft.words[:-1], opens[-1] + 1), set()
        while tag := next((tag for tag in _TAGS if line.says(tag)), None):
            found.add(tag)
            line.take(",", "and")
        if line.peek() or not found:
            break
        tags |= found
        draft.words = draft.words[: opens[-1]]
    return tags


def _tagged(command: c.Command, tags: set[str]) -> c.Command:
    match command:
        case c.Together():
            return c.Together(tuple(_tagged(part, tags) for part in command.commands))
        case c.Do(deed=Deed() as deed):
            when = next((when for when in _WHENS if f"when {when}" in tags), deed.when)
            quick, secret = deed.quick or "quick" in tags, deed.secret or "secret" in tags
            return replace(command, deed=replace(deed, when=when, quick=quick, secret=secret))
        case c.Cast() if tags == {"when now"}:
            return replace(command, now=True)
    return command


def _spoken_to(draft: Draft) -> Group:
    """The foe whom the post's speech names, if it names only one: "Die, Gak!"."""
    speech = " ".join(draft.text[w.start + 1 : w.end - 1] for w in draft.words if w.text == SPEECH)
    said = dataclasses.replace(draft, text=speech, words=split(speech), at=0)
    foes = {ids(group): group for group in mentioned(said) if draft.is_foe(group[0])}
    return foes.popitem()[1] if len(foes) == 1 else ()


def _aimed(command: c.Command, at: tuple[int, ...]) -> c.Command:
    match command:
        case c.Together():
            return c.Together(tuple(_aimed(part, at) for part in command.commands))
        case c.GiveOrder(order=Order(kind="close" | "shoot") as order):
            return replace(command, order=replace(order, targets=at))
        case c.Cast(casting=Casting() as casting):
            return replace(command, casting=replace(casting, at=at))
        case c.Do(deed=Deed(aim="foe")):
            return replace(command, targets=at)
    return command


def _read(draft: Draft, choice: int | None = None) -> Post:
    """Word for word if it can be, and otherwise as a post."""
    if choice is not None:
        return post.read(draft, choice)
    if (at := corrections.begins_at(draft)) is not None:
        command, read, _ = _read(dataclasses.replace(draft, words=draft.words[:at]))
        if command and (doubt := corrections.doubt(draft, read, at)):
            return Post(command, dataclasses.replace(read, trouble=doubt))
    command, read = grammar.word_for_word(draft)
    if command:
        read.logged |= _has_terms_to_weigh(read)
        read.remark = " ".join(filter(None, (*read.notes, slips.told(read), _terms(read))))
        return Post(command, read)
    if grammar.stranger_in(slips.mended(draft)):
        # "Advances at a measured pace and engages Gak" has a target after all.
        found = post.read(draft)
        is_aimed = found.command and found.draft.by_name and not found.draft.trouble
        return found if is_aimed else Post(None, read)
    if shared := _for_several(draft):
        return shared
    found = post.read(draft)
    found.draft.remark = found.draft.remark or ("" if found.command else read.remark)
    return found


def _for_several(draft: Draft) -> Post | None:
    """One of the doers whose share is no order does it as a free deed."""
    commands, reads = list[c.Command](), list[Draft]()
    for share in shares.split(draft):
        command, read, _ = post.read(share)
        if not command and (
            share.is_spent or share.doer not in draft.doers or share.who == draft.who
        ):
            return None
        if not command:
            words = as_written(share, share.at, len(share.words)).strip(" ,;.")
            command = c.Do(share.who, Deed(words))
        commands.append(command)
        reads.append(read)
    if not reads:
        return None
    whole = dataclasses.replace(draft, logged=any(one.logged for one in reads))
    whole.remark = " ".join(one.remark for one in reads if one.remark)
    whole.trouble = next((one.trouble for one in reads if one.trouble), None)
    return Post(c.Together(tuple(commands)), whole)


def _has_terms_to_weigh(read: Draft) -> bool:
    """What a parley offers or threatens is the referee's to weigh, so the log keeps it."""
    talks = (one.deed.does == "parley" for one in read.task if isinstance(one, c.Do) and one.deed)
    return bool(read.terms) and any(talks)


def _terms(read: Draft) -> str:
    return f"Left aside: {quoted(as_written(read, *read.terms))}." if read.terms else ""


def _order(draft: Draft, subject: Subject) -> Meaning:
    draft.doers = doers.resolve(draft, subject, _is_there)
    if not draft.doers:
        raise Refusal("Nobody of the party is in the fight.")
    draft.by_player = subject.speaks and any(one.sheet.player for one in draft.doers)
    written = len(draft.words)
    tags = _take_tags(draft)
    end = draft.words[-1].end if len(draft.words) < written else len(draft.text)
    start = draft.words[draft.at - 1].end if draft.at else 0
    words = draft.text[start:end].strip(" ,-–—")
    if not any(letter.isalpha() for letter in words):
        does = f"{draft.doer.name} does" if len(draft.doers) == 1 else "they do"
        raise Refusal(f"Say what {does}. A wound is written like -3, and a cure like +2.")

    as_deed = f"{draft.text} (free deed)"
    choice = next((n for n, tag in enumerate(_CHOICES) if tag in tags), None)
    tags -= set(_CHOICES)
    command, trial, offers = Post(None, draft) if "free" in tags else _read(draft, choice)
    if command and aims(trial) and not any(targets(trial)) and (hearers := _spoken_to(draft)):
        command = _aimed(command, ids(hearers))
        trial.remark = trial.remark.replace(remainder.NO_TARGET, "").strip()
    only = tuple(
        (f"Only {quoted(words)}", f"{draft.text[:end].rstrip()} ({tag})")
        for words, tag in zip(offers, _CHOICES, strict=False)
    )
    if command and isinstance(trial.trouble, Doubt):
        raise trial.trouble
    if command and trial.trouble:
        raise Doubt(str(trial.trouble), (("As a free deed", as_deed),))
    # A step or a secret means nothing to a plain order, and must not be lost on one.
    if command and (not tags or _tagged(command, tags) != command or tags == {"when now"}):
        meaning = Meaning(_tagged(command, tags), False, trial.remark, as_deed, trial.nearest)
        if not trial.logged:
            return meaning
        is_secret = "secret" in tags or any(one.side != "party" for one in draft.doers)
        note = c.Note(draft.text[:end].rstrip(), is_secret)
        return meaning._replace(note=note, choices=(("As a free deed", as_deed),))
    if draft.posted and not tags and moods.is_no_order(draft):
        message = "No order: it is a question, or out of character."
        raise NoOrder(message, (("As a free deed", as_deed), *only))
    if not tags and (complaint := grammar.stranger_in(slips.mended(draft))):
        if not draft.scene.pasted:
            meant = complaint.choices if isinstance(complaint, Doubt) else ()
            raise Doubt(str(complaint), (*meant, ("As a free deed", as_deed)))
        trial.remark = str(complaint)
    if draft.peek() == "secretly":
        tags.add("secret")
    deed = _tagged(c.Do(draft.who, Deed(words)), tags)
    return Meaning(deed, free=True, remark=trial.remark, choices=only)
