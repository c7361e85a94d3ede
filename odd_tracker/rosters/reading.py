"""Tells a roster's format from its content, and reads it."""

import codecs
import re

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Reading
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.tables import Tables
from odd_tracker.rosters.draft import GivenUp, Roster
from odd_tracker.rosters.foundry import is_json, read_actors
from odd_tracker.rosters.passages import read_passages
from odd_tracker.rosters.spreadsheet import find_header, read_rows

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The limit is {limits.FILE_BYTES // 1_000_000} MB, and this is larger.")


def decode(data: bytes) -> str:
    """The text of a file in any encoding that spreadsheets and editors save."""
    check_size(len(data))
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"This is {what}.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if not encoding and abs(even - odd) > len(head) / 4:
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    if encoding:
        return data.decode(encoding, "replace")
    if len(re.findall(rb"[\x00-\x08]", data[:4000].rstrip(b"\x00"))) > 2 + len(data[:4000]) / 100:
        raise Refusal("This is not a text file.")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Where Windows has rare signs, old Macs have their accented letters.
        mac = re.search(rb"[\x81\x8d\x8f\x90\x9d]|[a-z][\x80\x87-\x8a\x8e\x9a\x9f]", data)
        return data.decode("mac-roman" if mac else "cp1252", "replace")


def read_text(text: str, tables: Tables, bestiary: Bestiary, side: Side = "foes") -> Reading:
    """Only text beyond the limits is refused; anything else unreadable is listed as a problem."""
    check_size(len(text))
    text = _WRAPPING.sub("", text.translate(_INVISIBLE)).encode(errors="replace").decode()
    roster = Roster(tables, bestiary, side)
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
