import struct
from datetime import date
from pathlib import Path
from random import Random

import pytest

from odd_tracker.domain.record import Refusal
from odd_tracker.readers.rosters.workbook import is_workbook, sheets
from tests.readers.rosters.books import ods, ods_cell, ods_row, packed, xlsx
from tests.readers.rosters.reader import assert_reads, guessed, read

GUARDROOM = {
    "Foes": [
        ["Guardroom"],
        [],
        ["Monster", "Qty", "HD", "AC", "MV", "Damage", "hp"],
        ["Goblin", 4, date(2026, 1, 1), 6, 6, date(2026, 1, 6)],
        ["Skeleton", 3, date(2026, 1, 2), 7, 6.0, "1d6", "3, 3, 2"],
        ["Zoë", 1, 0.5, 9, 12, None, 2],
    ],
    "Party": [["Name", "Side", "Class", "Level", "Player"], ["Hild", "party", "fighter", 3, True]],
}
XLS = Path(__file__).with_name("guardroom.xls").read_bytes()  # holds the same cells
BOOKS = {"xlsx": xlsx(GUARDROOM), "ods": ods(GUARDROOM), "xls": XLS}
every_kind = pytest.mark.parametrize("data", BOOKS.values(), ids=BOOKS)
ORC = {"Foes": [["name"], ["Orc"]]}


@every_kind
def test_every_sheet_comes_as_rows_of_text(data):
    assert is_workbook(data)
    (first, foes), (second, party) = sheets(data)
    assert (first, second) == ("Foes", "Party")
    assert foes[1] == [""] * 7
    assert foes[3] == ["Goblin", "4", "2026-01-01", "6", "6", "2026-01-06", ""]
    assert foes[5] == ["Zoë", "1", "0.5", "9", "12", "", "2"]
    assert party[1] == ["Hild", "party", "fighter", "3", "yes"]


@pytest.mark.parametrize(
    "data",
    [
        b"name,hd\nxl/workbook.xml,1",
        packed({"word/document.xml": "<a/>"}),
        packed({"mimetype": "application/vnd.oasis.opendocument.text"}),
        XLS.replace("Workbook".encode("utf-16-le"), "Document".encode("utf-16-le")),
    ],
    ids=["text", "docx", "odt", "doc"],
)
def test_other_files_are_no_workbooks(data):
    assert not is_workbook(data)


def _xls_reaching(rows, columns):
    written = b"\x00\x02\x0e\x00" + struct.pack("<IIHH", 0, 6, 0, 7)
    assert written in XLS
    return XLS.replace(written, written[:4] + struct.pack("<IIHH", 0, rows, 0, columns))


LONG = "x" * 30_000
TOO_LARGE = {
    "stray cell": (xlsx(ORC, '<row r="90000"><c r="ZZ90000"><v>1</v></c></row>'), "cells"),
    "stray row": (xlsx(ORC, '<row r="1048576"><c><v>1</v></c></row>'), "cells"),
    "two sheets": (
        xlsx({"A": [], "B": []}, '<row r="60000"><c r="J60000"><v>1</v></c></row>'),
        "cells",
    ),
    "repeated cell": (ods(ORC, ods_row(ods_cell(1, 1_000), 90_000)), "cells"),
    "xls": (_xls_reaching(65_536, 256), "cells"),
    "unpacked": (xlsx(ORC, " " * 20_000_001), "20 MB"),
    "shared text": (xlsx({"A": [[LONG] * 20] * 40}), "20 MB"),
    "repeated text": (ods(ORC, ods_row(ods_cell(LONG, 20), 40)), "20 MB"),
}


@pytest.mark.parametrize(("data", "limit"), TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_small_file_that_stands_for_too_much_is_refused(data, limit):
    assert len(data) < 100_000
    with pytest.raises(Refusal, match=f"The limit is .*{limit}"):
        sheets(data)


def test_a_far_cell_that_is_only_formatted_does_not_count():
    data = xlsx(ORC, '<row r="1048576"><c r="XFD1048576" s="1"/></row>')
    assert sheets(data) == [("Foes", [["name"], ["Orc"]])]


def test_a_password_is_named():
    locked = XLS[:512] + "EncryptedPackage\0".encode("utf-16-le")
    assert is_workbook(locked)
    with pytest.raises(Refusal, match="password"):
        sheets(locked)


@every_kind
def test_a_damaged_workbook_is_refused_as_such(data):
    with pytest.raises(Refusal, match="damaged"):
        sheets(data[: len(data) // 2])


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_spoilt_byte_is_refused_or_changes_nothing(kind):
    random, right = Random(1), sheets(BOOKS[kind])
    for _ in range(100):
        data = bytearray(BOOKS[kind])
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        try:
            assert sheets(bytes(data)) == right
        except Refusal as refusal:
            assert "workbook" in str(refusal)


@every_kind
def test_every_sheet_is_read_and_dates_are_undone(data):
    assert_reads(
        data,
        "name=Goblin|count=4|hd=1-1|ac=6|move=6|damage=1d6",
        "name=Skeleton|count=3|hd=1/2|hp=3, 3, 2",
        "name=Zoë|hd=1/2|hp=2",
        "name=Hild|side=party|level=3|player=yes",
    )
    assert {"hd", "damage"} <= guessed(data)


def test_a_problem_names_its_sheet_and_row_and_other_sheets_are_named():
    data = xlsx({"Loot": [["gp", 400]], "Foes": [[], [None, "name", "hd"], [None, "Grub", 101]]})
    reading = read(data)
    assert reading.problems[0].startswith("Sheet “Foes”, row 3, “Grub”: ")
    assert "Left out the sheet “Loot”" in reading.guesses[0]


@pytest.mark.parametrize(
    "rows",
    [
        [[None, "Grub", "Mite"], ["HD", 2, 1], ["AC", 5, 7]],
        [["Name", "Grub"], ["HD", 2], ["AC", 5], [], ["Name", "Mite"], ["HD", 1], ["AC", 7]],
        [["Grub"], ["HD", 2], ["AC", 5], [], ["Mite"], ["HD", 1], ["AC", 7]],
        [["Grub: HD 2, AC 5"], ["Mite: HD 1, AC 7"]],
    ],
    ids=["across", "named", "under titles", "stat lines"],
)
def test_a_sheet_need_not_have_a_header(rows):
    assert_reads(ods({"Foes": rows}), "name=Grub|hd=2|ac=5", "name=Mite|hd=1|ac=7")


def test_a_fraction_that_became_a_decimal():
    rows = [["name", "hd"], ["Mite", 1 / 3], ["Gnat", 1 / 6], ["Tick", 1 / 4]]
    assert_reads(xlsx({"Foes": rows}), "hd=1/3", "hd=1/6", "hd=1/4")


@pytest.mark.parametrize(
    ("cell", "count", "warned"),
    [
        (b'<c r="B2"><f>2*3</f><v>6</v></c>', 6, False),
        (b'<c r="B2" x14ac:q="1"><f>2*3</f><v>6</v></c>', 6, False),
        (b'<c r="B2" t="str"><f>""</f><v></v></c>', 1, False),
        (b'<c r="B2"><f>2*3</f><v/></c>', 1, True),
        (b'<c r="B2"><f>2*3</f></c>', 1, True),
        (b'<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', 1, True),
    ],
)
def test_a_formula_without_a_value_is_named(cell, count, warned):
    reading = read(xlsx({"Foes": [["Name", "Count", "HD"], ["Kobold", cell, 1]]}))
    assert reading.recruits[0].count == count
    assert any("no saved value: B2" in one for one in reading.guesses) == warned
