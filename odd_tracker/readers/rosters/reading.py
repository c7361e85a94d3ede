"""Tells a roster's format from its content, and reads it."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import AnyStr

from msgspec.structs import replace

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary
from odd_tracker.domain.encoding import decode
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.recruit import Guess, Reading
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.lazy import on_first_call
from odd_tracker.readers.rosters.draft import GivenUp, Roster, check_entries
from odd_tracker.readers.rosters.foundry import is_json, read_actors
from odd_tracker.readers.rosters.grids import read_grids, read_sheet
from odd_tracker.readers.rosters.obsidian import read_yaml
from odd_tracker.readers.rosters.rows import Row
from odd_tracker.readers.rosters.workbook import formulas_without_values, is_workbook, sheets

with on_first_call():  # slow to load, and a table does without it
    from odd_tracker.readers.rosters.passages import read_passages

_NOT_TEXT = {
    b"PK\x03\x04": "an archive, a document or a damaged workbook. Copy its text and paste it",
    b"\xd0\xcf\x11\xe0": "a document or a damaged workbook. Copy its text and paste it",
    b"%PDF": "a PDF. Copy its stat lines and paste them",
}
_INVISIBLE = dict.fromkeys("\ufeff\u200b\u00ad\x00\x1a", "") | dict.fromkeys(
    "\u00a0\u2009\u202f", " "
)
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")  # a terminal's
_FENCE = re.compile(r"^```\w{0,12}(?=\r?$)", re.MULTILINE)  # a forum's, round any text
_FIGURE = re.compile(r"(?i)\b(?:AC|HD|hit dice|armou?r class)[ :*]{0,5}-?[0-9½]")


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The limit is {limits.FILE_BYTES // 1_000_000} MB, and this is larger.")


def read_bytes(
    data: bytes,
    tables: Tables,
    bestiary: Bestiary,
    side: Side = "foes",
    bands: Iterable[str] = (),
    file_name: str = "",
) -> Reading:
    """Reads a file's content. One that is no text or workbook is refused by what it seems to be."""
    check_size(len(data))
    if is_workbook(data):
        return _read(_read_workbook, data, Roster(tables, bestiary, side, bands))
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"This is {what}.")
    text, guess = decode(data)
    reading = read_text(text, tables, bestiary, side, bands, file_name)
    return replace(reading, marks=(Guess(guess), *reading.marks)) if guess else reading


def read_text(
    text: str,
    tables: Tables,
    bestiary: Bestiary,
    side: Side = "foes",
    bands: Iterable[str] = (),
    file_name: str = "",
    keyed: bool = False,
) -> Reading:
    """Only text beyond the limits is refused; anything else unreadable is listed as a problem."""
    check_size(len(text))
    reader = partial(_read_text, file_name=file_name)
    return _read(reader, _visible(text), Roster(tables, bestiary, side, bands, keyed))


def _read(reader: Callable[[AnyStr, Roster], None], content: AnyStr, roster: Roster) -> Reading:
    try:
        reader(content, roster)
    except GivenUp as reason:
        roster.problems.append(str(reason))
    return roster.reading()


def _visible(text: str) -> str:
    for character, seen in _INVISIBLE.items():
        text = text.replace(character, seen)
    return _COLOURS.sub("", text).encode(errors="replace").decode()


def _read_text(text: str, roster: Roster, file_name: str) -> None:
    bare = _FENCE.sub("", text) if "```" in text else text
    if is_json(bare):
        read_actors(bare, roster)
        return
    lines = _lines(text)
    if text.isspace():
        return
    left = [_FENCE.sub("", line) for line in read_yaml(lines, roster, file_name)]
    left = read_grids(left, roster)
    # Stat lines are slow to read. A block has two such lines, and its description may have one.
    check_entries(sum(bool(_FIGURE.search(line)) for line in left) // 3)
    if roster.recruits or roster.problems:
        _read_beside(left, roster)
    else:
        read_passages(left, roster)


def _lines(text: str) -> list[str]:
    lines = re.split(r"\r{0,3}\n|[\r\u2028\u2029\x0c]", text, maxsplit=limits.LINES)
    if len(lines) > limits.LINES and lines[-1]:
        raise Refusal(f"It has over {limits.LINES:,} lines, which is the limit.")
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_CHARACTERS:
            raise Refusal(
                f"Line {number} has {len(line):,} characters; "
                f"the limit is {limits.LINE_CHARACTERS:,}."
            )
    return lines


def _read_beside(lines: list[str], roster: Roster) -> None:
    """Text round a table or a block only describes it, unless it has figures of its own."""
    if any(map(_FIGURE.search, lines)):
        read_passages(lines, roster)
    elif said := [line for line in lines if spelling(line[:100]) and not line.startswith("#")]:
        first, more = quoted(said[0].strip()), len(said) - 1
        rest = f", and {more:,} more of its lines" if more else ""
        roster.marks.append(Guess(f"Left out the text that has no figures: {first}{rest}."))


def _read_workbook(data: bytes, roster: Roster) -> None:
    """Every sheet that is a table of combatants or has stat lines; the others are named."""
    filled = [(name, cells) for name, cells in sheets(data) if any(map(any, cells))]
    check_entries(sum(any(row) for _, cells in filled for row in cells) - len(filled))
    if blank := formulas_without_values(data):
        listed = ", ".join(blank[:5]) + (f" and {len(blank) - 5:,} more" if blank[5:] else "")
        roster.marks.append(
            Guess(f"Read as empty, since its formula has no saved value: {listed}.")
        )
    for name, cells in filled:
        sheet = f"Sheet {quoted(name)}, row" if len(filled) > 1 else "Row"
        rows = [
            Row(f"{sheet} {number}", [cell and _visible(cell).strip() for cell in row])
            for number, row in enumerate(_trimmed(cells), 1)
            if any(row) or any(cells[number - 2])
        ]
        lines = read_sheet(rows, roster)
        if len(filled) == 1 or any(map(_FIGURE.search, lines)):
            read_passages(_lines("\n".join(lines)), roster)
        elif lines:
            said = f"Left out the sheet {quoted(name)}, which has no table of combatants."
            roster.marks.append(Guess(said))


def _trimmed(cells: list[list[str]]) -> list[list[str]]:
    """Without the empty columns at the left."""
    first = next(at for at in range(len(cells[0])) if any(row[at] for row in cells))
    return [row[first:] for row in cells]
