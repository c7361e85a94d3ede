"""Pasted or typed text: works out which lines belong together, and reads them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from odd_tracker.domain.fields import read_side
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.readers.rosters.draft import Draft, Roster
from odd_tracker.readers.rosters.extras import find_extras, goes_on, is_only
from odd_tracker.readers.rosters.labels import FIGURES, find_labels
from odd_tracker.readers.rosters.phrases import has_class, is_description, unknown_words
from odd_tracker.readers.rosters.stat_line import bracket_depth, read_stat_line, split_passage
from odd_tracker.readers.rosters.values import RACES

_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("•·", ";")
    | {"—": " - ", "⁄": "/", "ﬁ": "fi", "ﬂ": "fl", "`": ""}
)
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|quote|code)\]|</?(?:b|i|u|p|em|strong|li|br ?/?)>|__"
    r"|\*{1,3}(?=[^\W\d])|(?<![0-9*])\*{1,3}(?![0-9])|(?<![\w])_|_(?![\w])",
    re.I,
)
_BOLD = re.compile(r"(?<![0-9*])\*\*([^*]{1,80})\*\*")
_ABILITY = re.compile(r"[^:,.;]{3,40}: \S")
_BULLET = re.compile(r"^(?:-(?![0-9]) ?|[;>▶►▪◦|] ?|#+ |[0-9]{1,3}[a-z]?[.)] (?=\S))+")
_ENDS_OPEN = re.compile(r"(?:[,;:(&/+-]|\b(?:or|and|by|with|hit|armou?r))$", re.I)
_ENDS_SENTENCE = re.compile(r"[.!?]\"?$")
_NAMED = re.compile(r"[^\W_][^,;.:()]{0,60}(?:\([^()]{1,20}\))?(?::| \()")
_UNIT = re.compile(r"(?:hp|hd|hit points|hit dice)(?:$|[,;).]| each)", re.I)
_SAVE_FIRST = re.compile(r"[FC][0-9]+[,;]? [A-Z]{2}")
# After one stat line's bracket, a sentence breaks off on its way to the next.
_LEADS_ON = re.compile(r"\)[^:;()]*\b(?:an?|the|by|and|of|are|is|(?:are|by|and) [0-9]+)$")
_COUNTED = re.compile(r"[0-9][-+0-9dx×]* ")
# Bestiary names that, after a character, give its race or its mount.
_ABOUT_ONE = re.compile("|".join([*RACES, r"\w+ horse"]), re.I)
_OWN_FIGURES = re.compile(r"(?<![a-z])(?:hd|ac)(?![a-z])", re.I)
# Basic Fantasy prints each one's hit points on a line of its own, with boxes to tick.
_BOXES = re.compile(r"(?:(?:hp:? ?)?[0-9]{1,3} ?[☐□❏❑▢][☐□❏❑▢ ]*)+", re.I)
_HEADING_WORDS = 7
_MOST_WAITING = 1_000
_MOST_PARTS = 50


def _tidy(line: str) -> str:
    line = re.sub(r"(?<= )w/ ?", "with ", line)
    line = " ".join(_MARKUP.sub("", _BOLD.sub(r"\1", line.translate(_SIGNS))).split())
    return _BULLET.sub("", line).strip()


@dataclass
class _Passage:
    number: int
    parts: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)  # the figures of its last stat line
    prose: list[str] = field(default_factory=list)  # a description, or its abilities
    depth: int = 0
    open: bool = False  # its last line breaks off
    bare: bool = False  # and at a label, whose value must be next
    block: bool = False  # its last line began with a label


class _Reader:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.passage: _Passage | None = None
        self.waiting: list[tuple[int, str]] = []  # lines with no label, which may be headings
        self.gap = False  # a blank line has just gone by

    def read(self, number: int, line: str) -> None:
        if not re.search(r"\w", line):
            self.gap = True
            return
        if len(line) < 20 and self._is_side(line):
            return
        labels = list(find_labels(line))
        figures = {label.column for label in labels if label.value is not None}
        leads = bool(labels) and not line[: labels[0].start].strip("([ ")
        if leads and not figures:
            label = line[: labels[0].end]
            leads = label.endswith(":") or label.isupper() or len(line.split()) <= 5
            leads &= not (self.waiting and line[0].islower())
        if leads and labels[0].value is None:
            figures &= {label.column for label in labels if not label.trailing}
        # As in "Grub: ML 9", whose figures are on the next line.
        opens = bool(labels) and labels[0].first and labels[0].clear and 0 < labels[0].start < 40
        opens = opens and not _ENDS_SENTENCE.search(line)
        passage = self.passage
        again = bool(passage and passage.seen & figures - {"move"})
        again |= leads and labels[0].column == "name"
        follows = passage is not None and not self.waiting and not self.gap
        if passage and follows and self._wraps(passage, line, leads, again, bool(figures) or opens):
            passage.parts.append(" " + line)
        elif passage and leads and not again and self._heading() is None:
            passage.parts += [f"\n{text}" for _, text in self.waiting] + ["\n" + line]
            self.waiting = []
        elif passage and follows and _ABILITY.match(line) and not (leads or figures or opens):
            passage.prose.append(line)
            return
        elif leads or figures or opens:
            passage = self._begin(number, line, leads)
        else:
            if len(self.waiting) >= _MOST_WAITING:
                self.finish()
            if self._describes_name(line):
                number, name = self.waiting.pop()
                line = f"{name}, {line}"
            self.waiting.append((number, line))
            self.gap = False
            return
        passage.seen |= figures
        passage.depth = bracket_depth(line, passage.depth)[0]
        passage.bare = bool(labels) and labels[-1].value is None and labels[-1].end == len(line)
        passage.open = passage.bare or bool(_ENDS_OPEN.search(line[-8:]))
        passage.block = leads
        self.gap = False

    def _describes_name(self, line: str) -> bool:
        """Whether it is the "Fighter 4" under a name, as on a character sheet."""
        name = self.waiting[-1][1] if self.waiting and not self.gap else ""
        bare = re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2}", name)
        classed = bare and has_class(line) and is_description(line)
        return bool(classed) and not self._stands_alone(name)

    def _is_side(self, line: str) -> bool:
        with suppress(Refusal):
            side = read_side(line.lower().removeprefix("the "))
            self.finish()
            self.roster.side = side
            return True
        return False

    def _wraps(self, passage: _Passage, line: str, leads: bool, again: bool, figures: bool) -> bool:
        """Whether the line goes on from the one before, as in text copied from a page."""
        last = passage.parts[-1]
        named = figures and _NAMED.match(line)
        if passage.depth:
            return not (again and named and not leads)
        if leads:
            unit = last[-1].isdigit() and _UNIT.match(line)
            return bool(unit) or (passage.open and not again and last[-1] != ":")
        if (passage.bare and not named) or _LEADS_ON.search(last[-200:]):
            return True
        if again or (self._stands_alone(line) and not _SAVE_FIRST.match(line)):
            return False
        if figures:
            return passage.open or not named or (line[0].islower() and named[0][-1] == "(")
        if passage.open or (passage.block and line[0].islower()) or ";" in line:
            return True
        words = [word for word in unknown_words(self.roster.draft(), line) if word.isalpha()]
        return not words or line[0] == "("

    def _heading(self) -> int | None:
        """The place among the waiting lines of the last that could be a name."""
        for at in range(len(self.waiting) - 1, max(-1, len(self.waiting) - 12), -1):
            text = self.waiting[at][1]
            wrapped = text[0].islower() and at and len(self.waiting[at - 1][1]) > 40
            sentence = _ENDS_SENTENCE.search(text) or _ABILITY.match(text)
            short = len(text.split()) <= _HEADING_WORDS and not wrapped and not sentence
            if short and (has_class(text) or not is_description(text)):
                return at
        return None

    def _begin(self, number: int, line: str, leads: bool) -> _Passage:
        at = self._heading() if leads and not line.lower().startswith("name") else None
        if at is not None:
            number, heading = self.waiting[at]
            about = " ".join(text for _, text in self.waiting[at + 1 :])
            parts = [heading, "\n", line]
        else:
            at, end, about = len(self.waiting), number, ""
            # Lines of the same paragraph lead up to it.
            while at and self.waiting[at - 1][0] == end - 1:
                text = self.waiting[at - 1][1]
                if len(text.split()) < 5 or self._stands_alone(text):
                    break
                at, end = at - 1, end - 1
            if at < len(self.waiting) and not leads and not self._runs_on(line):
                at = len(self.waiting)
            parts = [text + " " for _, text in self.waiting[at:]] + [line]
        self.waiting = self.waiting[:at]
        self.finish()
        self.passage = _Passage(number, parts, prose=[about] if about else [])
        self.passage.depth = bracket_depth("".join(parts[:-1]), 0)[0]
        return self.passage

    def _runs_on(self, line: str) -> bool:
        return "(" in line or "(" in self.waiting[-1][1] or line[0].islower()

    def _stands_alone(self, text: str) -> bool:
        """Whether the text is a whole combatant in shorthand, with no word left over."""
        if len(text) > 200 or len(lines := split_passage(text, self.roster.tables)) > 1:
            return False
        draft = self.roster.draft()
        try:
            read_stat_line(lines[0], draft)
        except Refusal:
            return False
        return _is_someone(draft) and not draft.notes

    def _pieces(self, text: str) -> list[str]:
        """Cuts "8 gob spear, ogre" at each comma after which a whole combatant stands."""
        first, *more = re.split(r"(, ?|; ?| and | \+ )(?=[^\W\d]|[0-9]+\S* [^\W\d])", text)
        if len(more) > _MOST_PARTS * 2 or re.search(r"[:(\n]", text):
            return [text]
        pieces, stated = [first], bool(_OWN_FIGURES.search(text))
        for joint, piece in zip(more[::2], more[1::2], strict=True):
            last = pieces[-1]
            whole = has_class(last) or bool(_OWN_FIGURES.search(last))
            if self._is_another(last, piece, wary=whole or stated) and (
                whole or len(pieces) > 1 or self._stands_alone(last)
            ):
                pieces.append(piece)
            else:
                pieces[-1] += joint + piece
        return pieces

    def _is_another(self, last: str, piece: str, wary: bool) -> bool:
        """Beside figures it is wary: "dwarf", "Lord", "F1" and "light" speak of the last one."""
        tables = self.roster.tables
        extras = list(find_extras(piece, tables))
        if (extras and is_only(piece, extras, tables)) or goes_on(last, piece, tables):
            return False
        label = next(find_labels(piece), None)
        head, draft = piece[: label.start] if label else piece, self.roster.draft()
        if not head or " as " in head or draft.bestiary.find(f"{last}, {head}"):
            return False
        if not wary:
            # "8 gob, 2 florps" deserves to hear that there are no florps.
            counted = piece[0].isdigit() and len(unknown_words(draft, piece)) > 1
            return counted or self._stands_alone(piece)
        words = head.split()
        starts = (" ".join(words[:n]) for n in range(min(len(words), 4), 0, -1))
        entry = next(filter(None, map(draft.bestiary.find, starts)), None)
        monster = entry and not entry.sheet.character_class and not _ABOUT_ONE.fullmatch(entry.name)
        named = (_OWN_FIGURES.search(piece) or has_class(piece)) and not is_description(head)
        return bool(_COUNTED.match(piece) or monster or named) and self._stands_alone(piece)

    def take(self, number: int, text: str, prose: Iterable[str] = ()) -> None:
        lines = [
            line
            for piece in self._pieces(text)
            for line in split_passage(piece, self.roster.tables)
        ]
        lines[-1].prose += prose
        for line in lines:
            with self.roster.entry(f"Line {number}") as draft:
                read_stat_line(line, draft)

    def finish(self, typed: bool = False) -> None:
        if self.passage:
            self.take(self.passage.number, "".join(self.passage.parts), self.passage.prose)
        prose: list[tuple[int, str]] = []
        for number, text in self.waiting:
            counted = re.match(r"[0-9][0-9d+,-]* \S+(?: \S+){0,3}$", text[:200])
            counted = None if _ENDS_SENTENCE.search(text) else counted
            if typed or counted or self._is_shorthand(text):
                self._leave_out(prose)
                self.take(number, text)
                continue
            # A wrapped paragraph is one problem, but each line of a list is its own.
            if prose and (prose[-1][0] < number - 1 or len(prose[-1][1]) < 40):
                self._leave_out(prose)
            prose.append((number, text))
        self._leave_out(prose)
        self.passage, self.waiting = None, []

    def _leave_out(self, prose: list[tuple[int, str]]) -> None:
        if prose:
            (first, text), last = prose[0], prose[-1][0]
            where = f"Line {first}" if first == last else f"Lines {first}-{last}"
            self.roster.problem(where, f"no combatant found in {quoted(text)}.", len(prose))
            prose.clear()

    def _is_shorthand(self, text: str) -> bool:
        short = len(text) < 200 and not _ENDS_SENTENCE.search(text)
        if short and has_class(text) and re.search("[0-9]", text):
            return True
        return len(text) < 2_000 and self._stands_alone(self._pieces(text)[0])


def _is_someone(draft: Draft) -> bool:
    if draft.monster and draft.texts.get("name") != draft.monster.name:
        return (
            "class" in draft.texts or "count" in draft.texts or bool(draft.texts.keys() & FIGURES)
        )
    return bool(draft.texts.get("name") and (draft.match() or draft.texts.keys() & {"hd", "class"}))


def _tidied(lines: list[str]) -> list[str]:
    """Each line tidied, with a run of hit-point boxes gathered on its first line."""
    tidied: list[str] = []
    for boxed, run in groupby(map(_tidy, lines), lambda line: bool(_BOXES.fullmatch(line))):
        texts = list(run)
        if boxed:
            points = ", ".join(re.findall("[0-9]+", " ".join(texts)))
            texts = [f"hp {points}"] + [""] * (len(texts) - 1)
        tidied += texts
    return tidied


def read_passages(lines: list[str], roster: Roster) -> None:
    reader = _Reader(roster)
    for number, (line, tidy) in enumerate(zip(lines, _tidied(lines), strict=True), 1):
        cells = len(re.findall(r"[\t,;](?=[0-9,;\t])", line)) > 2 and line[0].isalpha()
        if cells and not any(find_labels(tidy)):
            advice = "these cells have no header to say what they are. Copy the header row as well."
            roster.problem(f"Line {number}", advice)
        else:
            reader.read(number, tidy)
    # One line alone was meant as a combatant, so it deserves the reason why it is none.
    reader.finish(typed=sum(bool(line.strip()) for line in lines) == 1)
