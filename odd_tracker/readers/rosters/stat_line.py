"""Cuts a passage into its stat lines, and reads each."""

import re
from dataclasses import dataclass, field

from odd_tracker.domain import bonuses
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.tables import Tables
from odd_tracker.domain.text import listed
from odd_tracker.readers.rosters.draft import Draft
from odd_tracker.readers.rosters.extras import LABELLED, Extra, find_extras, take_plain, without
from odd_tracker.readers.rosters.labels import FIGURES, Label, find_labels
from odd_tracker.readers.rosters.phrases import (
    has_class,
    is_description,
    is_gear,
    is_sentence,
    subject,
    take_class,
    take_shorthand,
    take_title,
    take_words,
)
from odd_tracker.readers.rosters.scores import take_scores
from odd_tracker.readers.rosters.values import take_all

_EDGES = " ,;:|.\n"
# Where the text after a label ends.
_ONE_ITEM = re.compile(r"[;|\n]|\. [A-Z]|, (?=[^\W\d])(?![^()]{0,60}\))")
_LIST = re.compile(r"[;|\n]|\. [A-Z]")
_ENDS = dict.fromkeys(("attacks", "damage", "special", "weapon", "missile", "gear", "name"), _LIST)
_ENDS |= {
    "spells": re.compile(r"\n|\. [A-Z]|;(?! ?[1-9])"),
    "morale": re.compile(rf"{_ONE_ITEM.pattern}|(?<=[0-9)]) (?=[^\W\d])(?![^()]{{0,60}}\))"),
}
_PUNCTUATED = re.compile(
    r"[;|\n]|(?<!faction)(?<!enemies)(?<!stance)(?<!items):|\((?!x?[0-9]+\))|\. "
)
_LETTER = re.compile(r"[^\W\d_]")
# The name of the next stat line, at the end of the text between two fields.
_NEXT_NAME = re.compile(r"[.;\n] ?([^.;:\n()]{1,80}(?:\([^()]{1,20}\) ?)?[:(] ?)$")
_NEXT_NAME_LOOSE = re.compile(
    r"(?:[.;,\n]| and | [&/] ) ?([^.;,:\n()]{1,80}(?:\([^()]{1,20}\))?[:(,]? ?)$"
)
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bSgt)(?<!\bLt)(?<!\bCapt)[.!?]\"?\s|:\s")


@dataclass
class StatLine:
    start: int  # in its passage
    head: str
    depth: int = 0  # of the brackets that it stands in
    fields: list[tuple[str, str, str]] = field(default_factory=list)  # column, label, value
    loose: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    before: str = ""  # the sentences that lead up to its head
    seen: set[str] = field(default_factory=set)
    open_label: tuple[str, str] | None = None  # waits for the text that follows it

    def take_text(self, text: str) -> None:
        if self.open_label:
            column, label = self.open_label
            end = _ENDS.get(column, _ONE_ITEM).search(text, len(text) - len(text.lstrip()))
            cut = end.start() if end else len(text)
            self.fields.append((column, label, text[:cut].strip(_EDGES)))
            self.open_label, text = None, text[cut:]
        if re.search(r"\w", text):
            self.loose.append(text)

    def take_label(self, label: Label, text: str) -> None:
        if label.value is None:
            self.open_label = (label.column, text)
        else:
            self.fields.append((label.column, label.column.upper(), label.value))
            self.seen.add(label.column)


def bracket_depth(text: str, depth: int, floor: int = 0) -> tuple[int, int]:
    """The depth after the text, and the place where it first falls below the floor, or -1."""
    closed = -1
    for bracket in re.finditer(r"[()\[\]]", text):
        depth = depth + 1 if bracket[0] in "([" else max(depth - 1, 0)
        if depth < floor and closed < 0:
            closed = bracket.start()
    return depth, closed


def split_passage(text: str, tables: Tables) -> list[StatLine]:
    if found := bonuses.LABELLED.search(text):
        # Taken out first, as their words would pass for weapons, damage and saves.
        before, after = text[: found.start()], text[found.end() :]
        lines = _split_with_extras(before + after, tables)
        owner = [line for line in lines if line.start <= len(before)] or lines[:1]
        owner[-1].fields.append(("modifiers", "Modifiers", found[1]))
        return lines
    return _split_with_extras(text, tables)


def _split_with_extras(text: str, tables: Tables) -> list[StatLine]:
    if not _PUNCTUATED.search(text) and (extras := _typed_extras(text, tables)):
        lines = _split(without(text, extras))
        if len(lines) == 1:
            lines[0].extras = extras
            return lines
    return _split(text)


def _typed_extras(text: str, tables: Tables) -> list[Extra]:
    """Of a line of quick add. As a book prints figures, "Neutral" is an alignment."""
    extras = list(find_extras(text, tables, named=False))
    if extras and not any(one.column in ("faction", "enemies") for one in extras):
        figured = has_class(text) or any(label.value for label in find_labels(text))
        if figured and ("," in text or "Neutral" in text):
            return [one for one in extras if text[one.start : one.end].lower() != "neutral"]
    return extras


def _split(text: str) -> list[StatLine]:
    lines: list[StatLine] = []
    line: StatLine | None = None
    taken = scanned = depth = 0
    for label in find_labels(text):
        depth, closed = bracket_depth(text[scanned : label.start], depth, line.depth if line else 0)
        if line and closed >= 0:
            line.take_text(text[taken : scanned + closed])
            taken = scanned + closed + 1
            # "Gak (hp 4): AC 6" goes on after its bracket.
            if _LETTER.search(text, taken, label.start):
                line = None
            else:
                line.depth = depth
        scanned = label.start
        figure = label.value is not None
        if line is None:
            if not figure and not (label.first and label.clear):
                continue
            line = StatLine(label.start, text[taken : label.start], depth)
            lines.append(line)
        elif figure and (name := _next_name(line, label, text, taken)):
            line.take_text(text[taken : name.start(1)])
            line = StatLine(label.start, name[1], depth)
            lines.append(line)
        elif line.open_label and _is_within(line, label, depth):
            continue
        else:
            line.take_text(text[taken : label.start])
        line.take_label(label, text[label.start : label.end])
        taken = scanned = label.end
    if line:
        _, closed = bracket_depth(text[scanned:], depth, line.depth)
        end = scanned + closed if closed >= 0 else len(text)
        line.take_text(text[taken:end])
        taken = end + 1
    if lines:
        _share_prose(lines, text[taken:])
    return lines or [StatLine(0, text)]


def _next_name(line: StatLine, label: Label, text: str, taken: int) -> re.Match[str] | None:
    if line.open_label and label.trailing and label.column == "hp":
        return None
    again = label.column in line.seen
    start = max(taken, label.start - 120)
    found = _NEXT_NAME.search(text, start, label.start)
    introduced = text[label.start - 2 : label.start].strip()[-1:] in ("(", ":")
    if not found and again and (introduced or not (line.depth or line.open_label)):
        found = _NEXT_NAME_LOOSE.search(text, start, label.start)
    return found if found and line.seen and _LETTER.search(found[1]) else None


def _is_within(line: StatLine, label: Label, depth: int) -> bool:
    """Whether a label is only a word of another field, as in "SA drains 2 hp"."""
    return depth > line.depth or (not label.first and (label.column in line.seen or label.trailing))


def _share_prose(lines: list[StatLine], last: str) -> None:
    """Gives each stat line the end of its own sentence, and keeps other sentences as notes."""
    for before, line in zip([None, *lines], [*lines, None], strict=True):
        text = line.head if line else last
        arms = re.match(r"[ ,]*(?:(?:are |is |all |each )*armed |wielding |carrying |with )", text)
        if before and arms and (end := re.search(r"[.;\n]| and (?:an?|[0-9]+) |$", text)):
            before.loose.append(text[arms.end() : end.start()])
            text = text[end.start() :]
        elif before and (count := re.match(r" ?[x×] ?[0-9]+\b", text)):
            before.loose.append(count[0])
            text = text[count.end() :]
        cut = len(text)
        if line:
            ends = list(_SENTENCE_END.finditer(text.rstrip(_EDGES + "([-")))
            # In "Tom: cleric 3, AC 4" the name stands before the colon.
            if ends and ends[-1][0][0] == ":" and not line.depth:
                colon = ends[-1].start()
                if is_description(text[colon + 1 :].strip()):
                    ends.pop()
                    text = f"{text[:colon]},{text[colon + 1 :]}"
            cut = ends[-1].end() if ends else 0
            line.before = text[:cut]
            line.head = re.sub(r"^[\s,;.]*(?:and |plus |[&/+] )?", "", text[cut:])
        if (owner := before or line) and re.search(r"\w", text[:cut]):
            owner.prose.append(" ".join(text[:cut].split()).lstrip(_EDGES))


def read_stat_line(line: StatLine, draft: Draft) -> None:
    fields: dict[str, str] = {}
    for column, label, value in line.fields:
        whole = f"{label} {value}"
        if column in fields and column in ("special", "gear", "attacks"):
            fields[column] += f", {value}"
        elif column in fields or column == "other":
            draft.notes.append(" ".join(whole.split()))
            if column in FIGURES and fields[column] != value:
                draft.guess(column, f"{quoted(whole)} comes second, and is kept only as a note")
        elif column in FIGURES and not re.search("[0-9½¼⅓]", value) and _varies(value):
            draft.notes.append(whole)
        else:
            fields[column] = value
    if "spells" in fields:
        levels = r"\b[1-9](?:st|nd|rd|th)(?: level)?[ :-]+"
        fields["spells"] = re.sub(levels, "", fields["spells"])
    line.head, *line.loose = (take_scores(draft, text) for text in (line.head, *line.loose))
    _read_head(line, draft, fields)
    _take_extras(line, draft)
    if "hd" not in fields:
        # Beside hit dice, "F1" is a saving throw.
        line.loose = [take_class(draft, text, levelled=len(text) > 30) for text in line.loose]
    take_all(draft, [*fields.items(), *((one.column, one.value) for one in line.extras)])
    take_words(draft, "; ".join(line.loose))
    draft.notes += line.prose


def _take_extras(line: StatLine, draft: Draft) -> None:
    bare = [one.value for one in line.extras if one.end - one.start == len(one.value)]
    if "neutral" in bare and ("class" in draft.texts or "ac" in line.seen):
        draft.guess("stance", "“neutral” read as its stance, not its alignment")
    line.loose += [text for text in line.prose if LABELLED.match(text)]
    line.prose = [text for text in line.prose if not LABELLED.match(text)]
    for at, text in enumerate(line.loose):
        extras, line.loose[at] = take_plain(text, draft.tables)
        line.extras += extras
    # A list of items may hold weapons and armor as well.
    for at, extra in enumerate(line.extras):
        if extra.column == "items":
            parts = listed(extra.value)
            line.loose += [", ".join(part for part in parts if is_gear(draft, part))]
            items = ", ".join(part for part in parts if not is_gear(draft, part))
            line.extras[at] = extra._replace(value=items)


def _varies(value: str) -> bool:
    return value.lower().startswith(("var", "see ", "special", "by ", "as above"))


def _read_head(line: StatLine, draft: Draft, fields: dict[str, str]) -> None:
    head = " ".join(line.head.split())
    titled = line.head.rstrip(" ").endswith((":", "(", "[", "\n", "|", " -")) or line.depth > 0
    head = re.sub(r"[(\[][^()\[\]]*$", lambda rest: f", {rest[0][1:]}", head).strip(_EDGES + "-")
    # Before a colon, "Thing in the well" is a name.
    short = line.head.rstrip(" ").endswith((":", "\n")) and len(head.split()) <= 5
    named = draft.bestiary.find(head) or (short and not re.search(r"\b(?:is|are|ha[sv])", head))
    if "name" in fields:
        line.prose += [head] if head else []
        head, titled = fields.pop("name"), True
    elif line.fields and not named and is_sentence(draft, head):
        name = subject(draft, f"{line.before}, {head}")
        line.prose.append(head)
        draft.guess("name", f"took {quoted(name)} from the sentence before its figures")
        if arms := re.search(r"\b(?:with|carrying|wielding|ha(?:s|ve)) (.*)", head):
            line.loose += [arms[1]] if is_gear(draft, arms[1]) else []
        head, titled = name, True
    if len(head) > 2_000:
        raise Refusal(f"{quoted(head)} is too long to be a combatant.")
    own = "hd" in fields or "class" in fields
    if not head and line.fields:
        draft.texts["name"] = "Monster"
        draft.guess("name", "no name given")
    elif titled and (own or any(map(has_class, [*line.loose, *re.split("[,(]", head)[1:]]))):
        take_title(draft, head)
    else:
        take_shorthand(draft, head, own)
