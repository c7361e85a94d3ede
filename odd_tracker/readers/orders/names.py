"""Finds who is meant by a name. Exact beats a prefix, and a prefix beats a part."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import PARTY, Camp, camp, hostile_camps
from odd_tracker.domain.nouns import plural, singular
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.sheet import UNMET
from odd_tracker.domain.state import State
from odd_tracker.readers.orders import vocabulary
from odd_tracker.readers.orders.line import Line, phrase
from odd_tracker.readers.orders.scene import Choices, Doubt, Group, Wanted
from odd_tracker.readers.orders.vocabulary import Phrase

EXACT, SIDE, PREFIX, PART, CALLING = range(5)
MOST_CHOICES = 12
_CLASSES_AND_KIN = ("fighting-man", "magic-user", "cleric", "dwarf", "elf")
_GONE = {"reserve": "in reserve", "fled": "gone", "fighting": "not one whom that can be done to"}
_singular = lru_cache(maxsize=1024)(singular)


@dataclass
class Label:
    """A name, a kind or a faction, with those who go by it and their numbers."""

    text: str
    members: list[tuple[int, Combatant]] = field(default_factory=list)
    is_faction: bool = False
    is_kind: bool = False
    is_calling: bool = False  # such as "party" or "archers"

    @cached_property
    def words(self) -> Phrase:
        return phrase(self.text)


class Mention(NamedTuple):
    """Words that name somebody. Whom, depends on what the verb wants."""

    start: int
    end: int
    fits: list[tuple[int, Label]]  # each with how well it fits
    many: bool = False  # in the plural
    whole: bool = True  # its last word is not cut short
    numbers: tuple[range, ...] = ()
    with_group: bool = False

    @property
    def exact(self) -> bool:
        return any(rank <= SIDE for rank, _ in self.fits)


class Names:
    """Everyone's names, as the referee has them and as the players do."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.everyone = state.in_order()
        self._found: dict[tuple[bool, int, Phrase], Mention] = {}

    @cached_property
    def own(self) -> list[Label]:
        labels = _labels((one, one.name, one.sheet.kind, one.sheet.number) for one in self.everyone)
        factions: dict[str, Label] = {}
        for one in self.everyone:
            if name := one.sheet.faction:
                factions.setdefault(name, Label(name, is_faction=True)).members.append((0, one))
        return labels + list(factions.values())

    @cached_property
    def public(self) -> list[Label]:
        return _labels(_as_known(one) for one in self.everyone if is_known(one))

    @cached_property
    def _most_words(self) -> int:
        return max((len(label.words) for label in (*self.own, *self.public)), default=1)

    def _longest(self, line: Line, public: bool) -> Mention:
        """A line is tried in many ways, and again at each key, with the same words."""
        key = (public, line.at, tuple(map(line.peek, range(self._most_words + 1))))
        if key not in self._found:
            self._found[key] = _longest(line, self.public if public else self.own)
        return self._found[key]

    def mention(self, line: Line, public: bool = False, viewer: Camp = PARTY) -> Mention | None:
        """The longest run of words that names anyone. `public` puts the players' names first."""
        start = line.at
        both = (self._longest(line, public), self._longest(line, not public))
        found = max(both, key=lambda one: one.end)
        for rank, label in self._callings(line, viewer, public):
            if line.at > found.end:
                found = Mention(start, line.at, [], many=_is_plural(line.peek(-1), label.text))
            if line.at == found.end:
                found = found._replace(fits=[*found.fits, (rank, label)])
        if not found.fits:
            return None
        line.at = found.end
        if any(label.is_kind for _, label in found.fits):
            found = found._replace(numbers=_numbers(line))
        factions = [fit for fit in found.fits if fit[1].is_faction]
        if factions and line.says("faction"):
            found = found._replace(fits=factions)
        elif (line.peek(), line.peek(1)) == ("'s", "group"):
            line.at += 2
            found = found._replace(with_group=True)
        return found._replace(end=line.at)

    def _callings(self, line: Line, viewer: Camp, public: bool) -> Iterator[tuple[int, Label]]:
        """Such as "party" or "archers". While each is yielded, the line stands after it."""
        if line.peek() not in _calling_words():
            return
        hostile = hostile_camps(self.state.factions, viewer)
        tests: dict[str, tuple[int, Wanted]] = {
            "party": (SIDE, lambda one: one.side == "party"),
            "everyone": (SIDE, lambda one: True),
            "player characters": (CALLING, lambda one: one.sheet.player),
            "foes": (CALLING, lambda one: camp(one) in hostile),
            "hirelings": (CALLING, lambda one: one.side == "party" and not one.sheet.player),
            "archers": (CALLING, has_a_bow),
            "spearmen": (CALLING, lambda one: one.weapon.name == "spear"),
            "party archers": (SIDE, lambda one: one.side == "party" and has_a_bow(one)),
            **{name: (CALLING, partial(_is_a, name)) for name in _CLASSES_AND_KIN},
            "undead": (CALLING, lambda one: one.sheet.has("undead")),
        }
        start = line.at
        for meaning, (rank, test) in tests.items():
            if line.says(meaning):
                known = (one for one in self.everyone if not public or is_known(one))
                yield (
                    rank,
                    Label(meaning, [(0, one) for one in known if test(one)], is_calling=True),
                )
                line.at = start

    def resolve(
        self, line: Line, mention: Mention, wanted: Wanted, factions: bool = False
    ) -> Group:
        """Where a kind and a faction share a name, it is the kind unless `factions` are wanted."""
        unwanted: Group = ()
        for rank in sorted({rank for rank, _ in mention.fits}):
            fitting = [
                (label, group)
                for own, label in mention.fits
                if own == rank and (group := _members(label, mention))
            ]
            kept = [
                (label, group) for label, all_ in fitting if (group := tuple(filter(wanted, all_)))
            ]
            kept = [fit for fit in kept if fit[0].is_faction == factions] or kept
            if kept:
                return self._one_of(line, mention, kept, rank)
            unwanted = unwanted or (fitting[0][1] if fitting else ())
            if rank == EXACT and (mention.numbers or not all(fit[0].is_kind for fit in fitting)):
                break
        raise Unwanted(_said(line, mention), unwanted)

    def _one_of(
        self, line: Line, mention: Mention, kept: list[tuple[Label, Group]], rank: int
    ) -> Group:
        # "Orcs" are the orc guards and the orc archers together.
        together = mention.many and mention.whole and not mention.numbers and rank != EXACT
        if len({frozenset(one.id for one in group) for _, group in kept}) > 1 and not together:
            names = [_name_for(label, group, mention) for label, group in kept]
            raise doubt(line, mention, names)
        found = {one.id: one for _, group in kept for one in group}
        if mention.with_group:
            groups = {(one.side, one.sheet.group) for one in found.values()}
            mates = (one for one in self.everyone if (one.side, one.sheet.group) in groups)
            return tuple(one for one in mates if one.present or one.id in found)
        return tuple(found.values())

    def misspelt(self, line: Line, wanted: Wanted) -> list[str]:
        """The names that the next word is a slip of the pen for."""
        word = line.peek()

        def is_near(own: str) -> bool:
            alike = own[0] == word[0] and abs(len(own) - len(_singular(word))) < 2
            return alike and SequenceMatcher(None, own, _singular(word)).ratio() >= 0.75

        if len(word) < 4 or word in vocabulary.verb_words() or word in vocabulary.small_words():
            return []
        return [
            plural(label.text) if label.is_kind and word != _singular(word) else label.text
            for label in self.own
            if any(map(is_near, label.words)) and any(wanted(one) for _, one in label.members)
        ]


class Unwanted(Refusal):
    """The name fits only those whom the verb has no use for."""

    def __init__(self, said: str, group: Group) -> None:
        self.group = group
        if not group:
            super().__init__(f"Nobody here is called {quoted(said)}.")
        elif len(group) > 1:
            super().__init__(f"None of {quoted(said)} is in the fight.")
        else:
            fate = group[0].status.fate
            super().__init__(f"{group[0].name} is {_GONE.get(fate, fate)}.")


def doubt(line: Line, mention: Mention, names: list[str]) -> Doubt:
    listed = ", ".join(names[:3]) + (f" or {len(names) - 3} more" if len(names) > 3 else "")
    listed = " or ".join(listed.rsplit(", ", 1)) if len(names) <= 3 else listed
    message = f"{quoted(_said(line, mention))} could be {listed}."
    return Doubt(message, choices(line, mention.start, mention.end, names))


def choices(line: Line, start: int, end: int, names: Iterable[str]) -> Choices:
    return tuple((name, line.rewritten(start, end, name)) for name in list(names)[:MOST_CHOICES])


@cache
def _calling_words() -> frozenset[str]:
    sides = ("party", "everyone", "player characters", "foes", "hirelings", "undead")
    meanings = (*sides, "archers", "spearmen", "party archers", *_CLASSES_AND_KIN)
    return frozenset(word for meaning in meanings for word in vocabulary.words(meaning))


def _is_plural(word: str, calling: str) -> bool:
    return calling in ("party", "everyone", "undead") or word != _singular(word)


def has_a_bow(one: Combatant) -> bool:
    return any("bow" in arm.name for arm in one.missiles)


def _is_a(calling: str, one: Combatant) -> bool:
    return calling in one.sheet.levels or one.sheet.has(calling)


def is_known(one: Combatant) -> bool:
    """To the players."""
    unseen = one.status.hidden or one.status.fate == "reserve" or one.sheet.public_number == UNMET
    return one.side == "party" or not (unseen or one.invisible)


def public_name(one: Combatant) -> str:
    return _as_known(one)[1]


def _as_known(one: Combatant) -> tuple[Combatant, str, str, int]:
    sheet = one.sheet
    number = sheet.number if sheet.public_number is None else max(sheet.public_number, 0)
    kind = sheet.disguise or sheet.kind
    if sheet.is_numbered:
        return one, f"{kind} {number}" if number else kind, kind, number
    return one, sheet.disguise or sheet.name, kind, number


def _said(line: Line, mention: Mention) -> str:
    return line.text[line.words[mention.start].start : line.words[mention.end - 1].end]


def _labels(people: Iterable[tuple[Combatant, str, str, int]]) -> list[Label]:
    labels: dict[str, Label] = {}

    def add(text: str, number: int, one: Combatant) -> Label:
        label = labels.get(text) or labels.setdefault(text, Label(text))
        label.members.append((number, one))
        return label

    for one, name, kind, number in people:
        if kind and (kind != name or one.sheet.is_numbered):
            add(kind, number, one).is_kind = True
        if name != f"{kind} {number}" and not (kind == name and one.sheet.is_numbered):
            add(name, 0, one)
    return list(labels.values())


def _longest(line: Line, labels: list[Label]) -> Mention:
    best, first = Mention(line.at, line.at, []), line.peek()[:1]
    for label in labels:
        for offset, word in enumerate(label.words):
            if word[0] != first:
                continue
            length, rank, many, whole = _fit(line, label.words, offset)
            if length and line.at + length > best.end:
                best = Mention(line.at, line.at + length, [], many, whole)
            if length and line.at + length == best.end:
                best.fits.append((rank, label))
                if rank == EXACT:
                    best = best._replace(many=many, whole=True)
    return best


def _fit(line: Line, name: Phrase, offset: int) -> tuple[int, int, bool, bool]:
    """How many words fit the name from that word of it on, how well, if plural, and if whole."""
    length, many, whole = 0, False, True
    for own in name[offset:]:
        said = line.peek(length)
        if said != own:
            if not said or said in vocabulary.small_words():
                break
            if _singular(said) == own or said == plural(own):
                many = True
            elif said not in vocabulary.verb_words() and said.isalpha():
                if not own.startswith(said) and not own.startswith(_singular(said)):
                    break
                many, whole = not own.startswith(said), False
            else:
                break
        length += 1
    if length == len(name) and whole:
        return length, EXACT, many, True
    small = vocabulary.small_words()
    while length and (line.peek(length - 1) in small or not line.peek(length - 1).isalpha()):
        length -= 1
    return length, PART if offset else PREFIX, many, whole


def _numbers(line: Line) -> tuple[range, ...]:
    """Such as "3", "1-3" or "1, 2 and 5". The 2 of "2 in 6" is none."""
    found: list[range] = []
    while True:
        start = line.at
        if found:
            if not (line.take(",") | line.take("and", "&")):
                return tuple(found)
        else:
            line.take("number")
        low, _, high = line.peek().partition("-")
        digits = low + high
        is_chance = line.peek(1) == "in" and line.peek(2).isdigit()
        if not (low and digits.isascii() and digits.isdigit() and len(digits) < 10) or is_chance:
            line.at = start
            return tuple(found)
        line.at += 1
        if found and line.sees("dice"):  # "goblin 2, 14 to hit"
            line.at = start
            return tuple(found)
        ends = sorted((int(low), int(high or low)))
        found.append(range(ends[0], ends[1] + 1))


def _members(label: Label, mention: Mention) -> Group:
    if mention.numbers:
        have = {number for number, _ in label.members if number}
        if not all(run[0] in have and run[-1] in have for run in mention.numbers):
            return ()
        return tuple(one for n, one in label.members if any(n in run for run in mention.numbers))
    named = [one for _, one in label.members if one.name == label.text]
    if named and not mention.many and not label.is_faction:
        return tuple(named)
    return tuple(one for _, one in label.members)


def _name_for(label: Label, group: Group, mention: Mention) -> str:
    if label.is_faction:
        return f"{label.text} faction"
    if mention.numbers:
        runs = (f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in mention.numbers)
        return f"{label.text} {', '.join(runs)}"
    return plural(label.text) if label.is_kind and len(group) > 1 else label.text
