"""The sheets of an .xlsx, .xls or .ods workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from datetime import datetime
from xml.etree.ElementTree import iterparse
from xml.parsers.expat import ExpatError

from odd_tracker.domain.record import Refusal
from odd_tracker.readers.rosters.workbook_size import check_packed, check_xls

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


def formulas_without_values(data: bytes) -> list[str]:
    """The cells of an .xlsx that `sheets` has read, and has given as empty for that reason."""
    found: list[str] = []
    if data.startswith(_ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for part in filter(_SHEET.fullmatch, archive.namelist()):
                for _, cell in iterparse(archive.open(part)):
                    if cell.tag.rpartition("}")[2] == "c":
                        kind = cell.get("t")
                        lacks = kind == "e" or not (kind == "str" or cell.findtext("{*}v"))
                        if lacks and cell.find("{*}f") is not None:
                            found.append(cell.get("r", "?"))
                        cell.clear()
    return found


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
