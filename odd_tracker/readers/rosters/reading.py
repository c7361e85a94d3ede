"""Tells a roster's format from its content, and reads it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary
from odd_tracker.domain.encoding import decoded
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Guess, Reading
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.tables import Tables
from odd_tracker.readers.rosters.draft import GivenUp, Roster
from odd_tracker.readers.rosters.foundry import is_json, read_actors
from odd_tracker.readers.rosters.passages import read_passages
from odd_tracker.readers.rosters.spreadsheet import find_header, read_rows

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or an archive. Save the sheet as CSV, or paste its rows",
    b"\xd0\xcf\x11\xe0": "a workbook or a document. Save it as CSV, or paste its rows",
    b"%PDF": "a PDF. Copy its stat lines and paste them",
}
_INVISIBLE = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u00ad\x00\x1a") | dict.fromkeys("\u00a0\u2009\u202f", " ")
)
# A forum's code fence, and a terminal's colours.
_WRAPPING = re.compile(r"^```\w{0,12}(?=\r?$)|\x1b\[[0-9;]{0,20}m", re.MULTILINE)


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The limit is {limits.FILE_BYTES // 1_000_000} MB, and this is larger.")


def read_bytes(
    data: bytes, tables: Tables, bestiary: Bestiary, side: Side = "foes", bands: Iterable[str] = ()
) -> Reading:
    """Reads a file's content. One that is no text is refused by what it seems to be."""
    _check_size(len(data))
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"This is {what}.")
    text, guess = decoded(data)
    reading = read_text(text, tables, bestiary, side, bands)
    return replace(reading, marks=(Guess(guess), *reading.marks)) if guess else reading


def read_text(
    text: str, tables: Tables, bestiary: Bestiary, side: Side = "foes", bands: Iterable[str] = ()
) -> Reading:
    """Only text beyond the limits is refused; anything else unreadable is listed as a problem."""
    _check_size(len(text))
    text = _WRAPPING.sub("", text.translate(_INVISIBLE)).encode(errors="replace").decode()
    roster = Roster(tables, bestiary, side, bands)
    try:
        if is_json(text):
            read_actors(text, roster)
        else:
            _read_lines(text, roster)
    except GivenUp as reason:
        roster.problems.append(str(reason))
    return roster.reading()


def _read_lines(text: str, roster: Roster) -> None:
    lines = re.split(r"\r*\n|[\r\u2028\u2029\x0c]", text)
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_CHARACTERS:
            raise Refusal(
                f"Line {number} has {len(line):,} characters; "
                f"the limit is {limits.LINE_CHARACTERS:,}."
            )
    if header := find_header(lines):
        read_rows(lines, header, roster)
    else:
        read_passages(lines, roster)
