"""All who are found in a text. Its sentences may count them, arm them, or name yet others."""

import re
from itertools import groupby

from odd_tracker.domain.bestiary import Monster
from odd_tracker.domain.dungeon import without_figures
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.record import quoted
from odd_tracker.domain.recruit import Guess
from odd_tracker.domain.sheet import Side
from odd_tracker.readers.rosters import english, presence
from odd_tracker.readers.rosters.draft import MOST_BAD_LINES, Roster, check_entries
from odd_tracker.readers.rosters.keywords import NUMBER
from odd_tracker.readers.rosters.mentions import (
    Mention,
    find_mentions,
    says_asleep,
)
from odd_tracker.readers.rosters.parts import split_parts
from odd_tracker.readers.rosters.stat_line import StatLine, read_stat_line
from odd_tracker.readers.rosters.titles import Sentence

_ARMED = r"(?:armed with|wield(?:s|ing)?|carr(?:y|ies|ying)|wear(?:s|ing)?|with|ha(?:s|ve))"
_ARMS = re.compile(rf"[ ,]*(?:(?:who|are|is|all|each|they|he|she|it) )*{_ARMED} ", re.I)
_BARE_ARMS = re.compile(r"^(?: \(|, )(?=[a-z ]+(?:[,.)]|$))")  # "4 orcs (leather, axes)"
_SOME_ASLEEP = re.compile(r"(?:\w+|\w+ of them) (?:is|are) (?:asleep|sleeping)\b")
_MORE = re.compile(rf"\b(?:{NUMBER}) (?:more|others)\b", re.I)
_TIMES = re.compile(r" ?[x×] ?([0-9]+)\b")
_VAGUE = {"creature", "monster", "thing", "beast", "humanoid", "man"}
_LONGEST = 2_000  # characters of a sentence that is searched for creatures


class Cast:
    def __init__(self, roster: Roster, room: bool) -> None:
        self._roster, self._room = roster, room
        self.side: Side = roster.side
        self._lines: list[tuple[StatLine, Side]] = []
        self._heard: list[Sentence] = []
        self._unread: list[list[Sentence]] = []
        self._unread_lines = 0
        self._told: set[str] = set()  # the kinds that need no remark, or have had one
        self._used: set[tuple[str, int]] = set()

    def add(self, line: StatLine) -> None:
        self._lines.append((line, self.side))
        check_entries(len(self._lines) // 2)  # one may yet prove to be the next one's heading

    def remark(self, text: str) -> None:
        self._roster.marks.append(Guess(text))

    def hear(self, sentences: list[Sentence]) -> None:
        """They are a room's text, which may name more creatures."""
        self._heard += sentences

    def leave_out(self, sentences: list[Sentence]) -> None:
        """Empties the list. A paragraph is one problem, and so is each line of a list."""
        for _, run in groupby(sentences, lambda one: id(one.block)):
            self._unread.append(list(run))
            self._unread_lines += len(self._unread[-1][0].block.lines)
        sentences.clear()

    @property
    def is_hopeless(self) -> bool:
        return not self._room and self._unread_lines > MOST_BAD_LINES

    def mentions_in(self, sentences: list[Sentence]) -> list[Mention]:
        bestiary = self._roster.bestiary
        found = [one for said in sentences for one in find_mentions(said.text[:_LONGEST], bestiary)]
        for one in found:
            presence.take_short_name(one, bestiary)
        return found

    def line_of(self, mention: Mention, number: int) -> StatLine:
        line = StatLine(number, mention.name, count=mention.count)
        if mention.proper and mention.monster:
            line.monster = mention.monster
        if mention.proper:
            line.notes.append(" ".join(mention.words).capitalize())
        if mention.is_asleep:
            line.loose.append("asleep")
        self._used.add((mention.sentence, mention.end))
        return line

    # The words around a run of fields

    def take_arms(self, line: StatLine, text: str) -> str:
        """Takes the "armed with spears" with which the text begins, and gives back the rest."""
        if times := _TIMES.match(text):
            line.count, text = times[1], text[times.end() :]
        if says_asleep(text):
            line.loose.append("asleep")
        if not (armed := _ARMS.match(text)):
            return text
        rest, end = text[armed.end() : armed.end() + 200], 0
        for part in split_parts(rest, self._roster.tables):
            if part.kind == "gear":
                end = part.end
            elif part.kind not in ("comma", "filler") and not english.is_adjective(part.value):
                break
        if not end:
            return text
        parts = split_parts(rest[:end], self._roster.tables)
        line.loose.append(", ".join(part.value for part in parts if part.kind == "gear"))
        return re.sub(r"^[ ,;]*(?:and )?", "", text[armed.end() + end :])

    def take_lead(self, line: StatLine, lead: str, mention: Mention, sentence: Sentence) -> None:
        own = mention.sentence in lead
        self.take_arms(line, mention.sentence[mention.end :] if own else lead)
        self.hear([Sentence(mention.sentence if own else lead, sentence.block, False, False)])

    def take_tail(self, line: StatLine, tail: str, sentence: Sentence, keep: bool) -> None:
        """`keep` says that the rest describes it, unless it goes on as a sentence."""
        # As in "Grom (HD 6), a troll".
        if kind := re.match(r", an? ([a-z -]{3,40})(?=[,.;]|$)", tail):
            line.monster = line.monster or self._roster.bestiary.find(kind[1])
            line.notes.append(kind[1].capitalize())
            tail = tail[kind.end() :]
        rest = self.take_arms(line, tail).strip(" ,;:.-)]")
        if rest and keep and not re.match(r"[ ,]*[a-z]", tail):
            line.loose.append(rest)
        elif rest:
            if not self._room and (more := _MORE.search(rest)):
                self.remark(f"Line {sentence.number}: nobody was added for {quoted(more[0])}.")
            self.hear([Sentence(f"they {rest}", sentence.block, False, False)])

    def take_aside(self, line: StatLine, sentence: Sentence) -> None:
        """A later sentence of the room's text, such as "They carry spears"."""
        if re.match(r"(?:they|he|she|it|each|all) ", sentence.text, re.I):
            armed = any(column in ("attacks", "weapon") for column, _, _ in line.fields)
            if not armed:
                self.take_arms(line, re.sub(r"(?i)^(?:they|he|she|it) ", "", sentence.text))
        self.hear([sentence])

    # The end

    def finish(self) -> None:
        stated = bool(self._lines)
        # Those of a table in the room's text.
        tabled = [one.sheet.name for one in self._roster.recruits] if self._room else []
        self._told |= _stems(" ".join(tabled))
        for line, _ in self._lines if self._room else ():
            line.loose = [_without_prose(text) for text in line.loose]
        unread = [one for run in self._unread for one in run]
        heard = (
            [*self._heard, *unread]
            if self._room or not (stated or self.is_hopeless)
            else self._heard
        )
        here = self._present(sorted(heard, key=lambda one: one.number))
        here = self._count_stated(sorted(here, key=lambda pair: not pair[1].count))
        self._join_blocks()
        self._drop_headings()
        here = [(sentence, one) for sentence, one in here if one.kind not in self._told]
        added = {id(sentence.block) for sentence, one in here if self._add(sentence, one, stated)}
        if self._room:
            self._tell_of_others(heard)
            self._tell_of_sleepers(heard)
        told = [] if self._room else [r for r in self._unread if id(r[0].block) not in added]
        work: list[tuple[StatLine | list[Sentence], Side]] = [*self._lines]
        work += [(run, self.side) for run in told]
        for one, side in sorted(work, key=lambda pair: _number(pair[0])):
            if isinstance(one, StatLine):
                self._roster.side = side
                with self._roster.entry(f"Line {one.number}") as draft:
                    read_stat_line(one, draft)
            else:
                self._report(one)

    def _report(self, run: list[Sentence]) -> None:
        lines = run[0].block.lines
        first, last = lines[0].number, lines[-1].number
        where = f"Line {first}" if first == last else f"Lines {first}-{last}"
        self._roster.problem(where, f"no combatant found in {quoted(run[0].text)}.", len(lines))

    def _present(self, sentences: list[Sentence]) -> list[tuple[Sentence, Mention]]:
        stirring = any(presence.stirs(sentence.text) for sentence in sentences)
        return [
            (sentence, one)
            for sentence in sentences
            for one in self.mentions_in([sentence])
            if (one.sentence, one.end) not in self._used
            and presence.may_be_someone(one)
            and presence.is_present(one)
            and (stirring or not presence.is_lifeless(one))
        ]

    def _tell_of_others(self, sentences: list[Sentence]) -> None:
        """Names those whom the text may put here after all, so that none is lost in silence."""
        kinds = self._told.union(*(_kinds(line) | _stems(line.title) for line, _ in self._lines))
        others: dict[str, str] = {}
        empty = not (self._lines or self._roster.recruits)
        for one in self.mentions_in(sentences):
            if one.kind in kinds or (one.sentence, one.end) in self._used:
                continue
            if not presence.is_ruled_out(one) and presence.is_worth_telling(one, empty):
                others.setdefault(one.kind, one.said)
            elif empty and (word := presence.run_into(one, self._roster.bestiary)):
                others.setdefault(english.stem(word), quoted(word))
        if others:
            said = ", ".join(list(others.values())[:5])
            self.remark(f"Not added, as the text seems only to speak of them: {said}.")

    def _tell_of_sleepers(self, sentences: list[Sentence]) -> None:
        """As in "2 are asleep", which does not say who."""
        if self._lines and not any("asleep" in line.loose for line, _ in self._lines):
            for said in filter(None, (_SOME_ASLEEP.match(one.text) for one in sentences)):
                self.remark(f"Nobody starts asleep, though the text says {quoted(said[0])}.")

    def _count_stated(self, here: list[tuple[Sentence, Mention]]) -> list[tuple[Sentence, Mention]]:
        """Gives back those that have no stat line. The others may tell how many it is for."""
        kinds: dict[str, list[StatLine]] = {}
        for line, _ in self._lines:
            for word in _kinds(line):
                kinds.setdefault(word, []).append(line)
        others = []
        for sentence, one in here:
            lines = kinds.get(one.kind, [])
            if not lines or one.is_further:
                others.append((sentence, one))
            plain = [line for line in lines[:20] if _kind(line) == one.kind]
            if len(plain) == 1 and not plain[0].is_counted and one.count and plain[0].listed < 2:
                plain[0].count = one.count
                if one.count != "1":
                    plain[0].guesses.append(("count", f"took its count from {one.said}"))
        for line, _ in self._lines if self._room else ():
            many = english.is_plural(line.name.rpartition(" ")[2])
            if many and not line.is_counted and line.listed < 2:
                line.guesses.append(("count", "no count given; took 1"))
        return others

    def _join_blocks(self) -> None:
        """What looked like a heading was none, if no hit dice or armor class came below it."""
        for line, _ in reversed(self._lines):
            whole = line.figures & {"hd", "ac", "class"} or self._roster.bestiary.find(line.name)
            if line.above and not whole:
                line.above.fields += line.fields
                line.above.loose += line.loose
                line.above.notes += [line.title, *line.notes]
            else:
                line.above = None
        self._lines = [(line, side) for line, side in self._lines if not line.above]

    def _drop_headings(self) -> None:
        """A line such as "3 wolves" only announces the stat line of the same wolves below it."""
        kept = []
        for at, (line, side) in enumerate(self._lines):
            bare = line.group and line.group.kinds <= {"word", "number", "times"}
            below = [one for one, _ in self._lines[at + 1 : at + 4] if not one.group or self._room]
            same = [one for one in below if one.figures and _kind(one) == _kind(line)]
            if not (bare and not line.figures and same):
                kept.append((line, side))
            elif line.group and not same[0].is_counted and same[0].listed < 2:
                same[0].count = line.group.count
        self._lines = kept

    def _sums_up(self, one: Mention) -> bool:
        """As "three guards" does, above a stat line for three gnolls."""
        if not one.is_numbered or one.words[1:] or one.kind not in english.ROLES | _VAGUE:
            return False
        stated = [line for line, _ in self._lines[:20] if line.figures]
        alike = any(one.count in (line.count, *re.findall(r"\w+", line.title)) for line in stated)
        return (alike and not one.is_further and one.before[-1:] != ["and"]) or one.after[:1] == [
            ":"
        ]

    def _add(self, sentence: Sentence, one: Mention, stated: bool) -> bool:
        """Adds one that is named without figures, from the bestiary."""
        said = one.said
        known = any(not line.figures and _kind(line) == one.kind for line, _ in self._lines[-20:])
        if known and not one.is_further:
            if one.count and one.article not in english.DEFINITE:
                self.remark(f"{said} may be more of them, and {_were(one)} not added.")
            return False
        if self._room and stated and self._sums_up(one):
            self.remark(f"{said} {_were(one)} taken for those whose figures are given.")
            self._told.add(one.kind)
            return False
        if self._room and one.level:
            line = self.line_of(one, sentence.number)
            line.loose.append(one.level)
            line.figures.add("class")
            self.add(line)
            return True
        if self._room and not one.monster and presence.is_surely_someone(one):
            one.monster = Monster(without_figures(singular(" ".join(one.words))))
        if not one.monster or (stated and not self._room):
            why = "no figures" if one.monster else "no figures, and no entry in the bestiary"
            vague = one.kind in english.ROLES or one.kind in _VAGUE
            vague = vague and not (self._room and one.verb.endswith("ing"))
            passing = not one.count or (one.count == "1" and vague)
            if not passing and (self._room or stated):
                self.remark(f"{said} {_were(one)} not added: {why}.")
                self._told.add(one.kind)
            return False
        line = self.line_of(one, sentence.number)
        line.monster = one.monster
        self.take_arms(line, _BARE_ARMS.sub(" with ", one.sentence[one.end :]))
        if one.short:
            line.guesses.append(("name", f"{quoted(one.short)} read as {one.monster.name}"))
        if not presence.is_plainly_present(one):
            line.guesses.append(("name", f"took {said} from the text, which gives no figures"))
        if not one.is_exact:
            line.guesses.append(("name", f"has the figures of the bestiary's {one.monster.name}"))
        if not one.count and english.is_plural(one.words[-1]):
            line.guesses.append(("count", "no count given; took 1"))
        self.add(line)
        return True


def _without_prose(text: str) -> str:
    """The loose words of a stat line, less those with which the room's text goes on."""
    kept = []
    for phrase in re.split("([,;])", text):
        words = phrase.split()
        verb = bool(words) and english.is_plain_verb(words[0]) and len(words) > 2
        pointing = len(words) > 3 and not english.DEFINITE.isdisjoint(words)
        if verb or pointing or not english.AUXILIARIES.isdisjoint(words[:1]):
            break
        kept.append(phrase)
    return "".join(kept)


def _were(one: Mention) -> str:
    return "were" if english.is_plural(one.words[-1]) else "was"


def _number(one: StatLine | list[Sentence]) -> int:
    return one.number if isinstance(one, StatLine) else one[0].number


def _kinds(line: StatLine) -> set[str]:
    """Every word by which the text may speak of it."""
    return _stems(" ".join([line.name, *line.notes[:1]]) if line.monster else line.name)


def _stems(text: str) -> set[str]:
    return {english.stem(word) for word in re.findall(r"[\w-]+", text[:400])}


def _kind(line: StatLine) -> str:
    return english.stem(line.name.rpartition(" ")[2])
