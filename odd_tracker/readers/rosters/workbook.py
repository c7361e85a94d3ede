"""The sheets of an .xlsx, .xls or .ods workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from datetime import datetime
from xml.parsers.expat import ExpatError

from odd_tracker.domain.record import Refusal
from odd_tracker.readers.rosters.workbook_size import check_packed, check_xls, parse_xml

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"  # Office's files until 2007, and any with a password
_ENCRYPTED = "EncryptedPackage"
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_LOCKED = "This workbook has a password. Save a copy without one."
_DAMAGED = "This workbook is damaged or cut short. Save it again, or paste its rows."


def _has_stream(data: bytes, name: str) -> bool:
    return data.startswith(_COMPOUND) and f"{name}\0".encode("utf-16-le") in data


def is_workbook(data: bytes) -> bool:
    """Documents and archives begin as workbooks do, so the names of its parts decide."""
    if data.startswith(_ZIP):
        return b"xl/workbook.xml" in data or b"opendocument.spreadsheet" in data[:200]
    return any(_has_stream(data, name) for name in ("Workbook", "Book", _ENCRYPTED))


def sheets(data: bytes) -> list[tuple[str, list[list[str]]]]:
    """Each sheet's name, and its rows from the first on. A date is written as 2026-01-31."""
    import python_calamine as calamine

    if _has_stream(data, _ENCRYPTED):
        raise Refusal(_LOCKED)
    try:
        if data.startswith(_ZIP):
            check_packed(data)
        else:
            check_xls(data)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = [
                (sheet.name, book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
                for sheet in book.sheets_metadata
                if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except Refusal:
        raise
    except calamine.PasswordError:
        raise Refusal(_LOCKED) from None
    except (
        *(calamine.CalamineError, zipfile.BadZipFile, zlib.error, ExpatError),
        *(EOFError, LookupError, OSError, RuntimeError, ValueError),
    ):
        raise Refusal(_DAMAGED) from None
    except BaseException as error:
        # A panic in the library's Rust has no class that could be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Refusal(_DAMAGED) from None
    return [(name, [[_text(cell) for cell in row] for row in rows]) for name, rows in found]


class _Formulas:
    """Follows a sheet's XML. One of the kind "str" has text for its value, which may be empty."""

    def __init__(self) -> None:
        self.without_values: list[str] = []
        self._cell: dict[str, str] = {}
        self._last = ""
        self._waits = False  # the last of those may yet have a value

    def tag(self, name: str, attributes: dict[str, str]) -> None:
        self._last = name
        if name == "c":
            self._cell, self._waits = attributes, False
        elif name == "f" and self._cell and self._cell.get("t") != "str":
            self.without_values.append(self._cell.get("r", "?"))
            self._cell, self._waits = {}, self._cell.get("t") != "e"
        elif name != "v":
            self._cell = {}

    def text(self, text: str) -> None:
        if self._waits and self._last == "v" and text.strip():
            self.without_values.pop()
            self._waits = False


def formulas_without_values(data: bytes) -> list[str]:
    """The cells of an .xlsx that `sheets` has read, and has given as empty for that reason."""
    found = _Formulas()
    if data.startswith(_ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for part in filter(_SHEET.fullmatch, archive.namelist()):
                parse_xml(archive.read(part), found.tag, found.text)
    return found.without_values


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case bool():
            return "yes" if cell else "no"
        case float():
            return f"{cell:.12g}"
        case datetime():
            return str(cell).removesuffix(" 00:00:00")
    return str(cell)
