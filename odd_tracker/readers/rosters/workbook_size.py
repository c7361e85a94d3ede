"""Measures a workbook before it is loaded.

A file of a few kilobytes can stand for gigabytes, for the library makes room for every cell up to
the last one that is filled, and a copy of a text for each cell that shows it.
"""

import io
import re
import struct
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from odd_tracker.domain import limits
from odd_tracker.domain.record import Refusal

_Attributes = dict[str, str]
# The record with which a sheet of an .xls gives its first and last row and column.
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\0\0", re.S)


def _check(cells: int = 0, size: int = 0, rows: int = 0) -> None:
    if cells > limits.CELLS or rows > limits.LINES:
        raise Refusal(
            f"The limit is {limits.CELLS:,} cells or {limits.LINES:,} rows, counted from A1. "
            "Delete any stray cell far from the rest, or paste the rows."
        )
    if size > limits.FILE_BYTES:
        raise Refusal(
            f"The limit is {limits.FILE_BYTES // 1_000_000} MB, and this workbook unpacks to more."
        )


def check_xls(data: bytes) -> None:
    ranges = (struct.unpack("<IIHH", found) for found in _DIMENSIONS.findall(data))
    _check(cells=sum(rows * columns for _, rows, _, columns in ranges))


def check_packed(data: bytes) -> None:
    """An .xlsx or an .ods, which are archives of XML."""
    size = _Size()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check(size=sum(part.file_size for part in archive.infolist()))
        for part in sorted(archive.namelist(), key=lambda name: "sharedStrings" not in name):
            if part == "content.xml":
                parse_xml(archive.read(part), size.ods_tag, size.ods_text)
            elif part.startswith("xl/") and part.endswith(".xml"):
                parse_xml(archive.read(part), size.xlsx_tag, size.xlsx_text)


def parse_xml(
    xml: bytes, tag: Callable[[str, _Attributes], None], text: Callable[[str], None]
) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda name, attributes: tag(name.rpartition(":")[2], attributes)
    parser.CharacterDataHandler = text
    parser.Parse(xml, True)


class _Size:
    """Adds up cells and text as the XML goes by, and refuses as soon as either is too much."""

    def __init__(self) -> None:
        self._cells = self._characters = 0  # the cells of earlier sheets; all text
        self._height = self._width = 0  # of this sheet, as far as it is filled
        self._row = self._column = 0
        self._row_copies = self._copies = 1  # an .ods writes equal neighbours once
        self._shared: list[int] = []  # the lengths of the texts that an .xlsx's cells refer to
        self._within = ""

    def _new_sheet(self) -> None:
        self._cells += self._height * self._width
        self._height = self._width = self._row = self._column = 0

    def _filled(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            _check(cells=self._cells + self._height * self._width, rows=self._height)

    def _add_text(self, length: int) -> None:
        self._characters += length * self._copies
        _check(size=self._characters)

    def xlsx_tag(self, name: str, attributes: _Attributes) -> None:
        match name:
            case "c":
                self._within = "shared cell" if attributes.get("t") == "s" else ""
                self._column += 1
                if letters := attributes.get("r", "").rstrip("0123456789"):
                    self._row, self._column = int(attributes["r"][len(letters) :] or 0), 0
                    for letter in letters[:9]:
                        self._column = self._column * 26 + int(letter, 36) - 9
            case "v" | "is":
                self._filled()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._within = "shared text"
                self._shared.append(0)
            case "worksheet":
                self._new_sheet()

    def xlsx_text(self, text: str) -> None:
        if self._within == "shared text":
            self._shared[-1] += len(text)
        elif self._within == "shared cell" and text.isdecimal():
            self._within = ""
            self._add_text(self._shared[int(text)])

    def ods_tag(self, name: str, attributes: _Attributes) -> None:
        match name:
            case "table-cell" | "covered-table-cell":
                across = int(attributes.get("table:number-columns-repeated", 1))
                self._column += across
                self._copies = across * self._row_copies
                if "office:value-type" in attributes:
                    self._filled()
                    self._add_text(len(attributes.get("office:string-value", "")))
            case "table-row":
                self._row_copies = int(attributes.get("table:number-rows-repeated", 1))
                self._row, self._column = self._row + self._row_copies, 0
            case "s":  # a run of spaces
                self._add_text(int(attributes.get("text:c", 1)))
            case "table":
                self._new_sheet()

    def ods_text(self, text: str) -> None:
        if not text.isspace():
            self._add_text(len(text))
