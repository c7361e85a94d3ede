import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from odd_tracker.domain.dice import Throw
from odd_tracker.domain.fields import read_name
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Arm, Sheet, Trait
from odd_tracker.readers.rosters.spreadsheet import write_rows
from tests.readers.rosters.reader import assert_reads, bestiary, guessed, read

CLEAN = (Path(__file__).parent / "guardroom.csv").read_text().replace("Ilse", "Ilsé")
HEADER, _, BODY = CLEAN.partition("\n")
SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": "\n".join(f"| {line.replace(',', ' | ')} |" for line in CLEAN.splitlines()),
    "old mac": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "The guardroom,,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "header again": CLEAN + HEADER,
    "totals": CLEAN + "Total,,16",
    "fence": f"```csv\n{CLEAN}```\n",
    "spellings": "Monster, Team,Qty,PC,Class,Lvl,Hit Dice,Hit Points,Armour Class,"
    "Move (inches),Melee,Ranged,ML,Behind\n" + BODY,
    "decimals": CLEAN.replace(",6,", ",6.0,").replace(",17,", ",1.7E+01,"),
    "full width": CLEAN.replace("17", "１７").replace("party", "ｐａｒｔｙ"),
    **{
        date: CLEAN.replace("1-1", date)
        for date in ("1-Jan", "01. Jan", "1/1/2025", "2025-01-01 00:00:00", "45658", "'1-1")
    },
}


def test_a_clean_roster():
    reading = read(CLEAN)
    assert (reading.guesses, reading.problems) == ((), ())
    assert [one.count for one in reading.recruits] == [1, 1, 1, 1, 1, 2, 1, 8, 6, 1]
    assert [one.sheet.player for one in reading.recruits] == [True] * 5 + [False] * 5
    assert reading.recruits[4].behind == 2


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(way):
    reading = read(SAVED[way])
    assert reading.problems == ()
    assert reading.recruits == read(CLEAN).recruits


@pytest.mark.parametrize("date", ["2-Jan", "1-Feb", "1/2/2025", "0.5"])
def test_half_a_die_made_a_date(date):
    assert_reads(f"name,hd\nRat,{date}", "hd=1/2")


def test_other_dates():
    assert_reads("name,hd,damage,count\nGrub,1,6-Jan,8-Feb", "damage=1d6|count=2d4")
    assert "date “3-Jan”" in read("name,hd\nGrub,3-Jan").problems[0]


def test_one_bad_row_in_a_thousand():
    rows = [f"Grub {n},{'many' if n == 500 else 2}" for n in range(1000)]
    reading = read("name,hd\n" + "\n".join(rows))
    assert len(reading.recruits) == 999
    assert reading.problems[0].startswith("Line 502, “Grub 500”: Hit dice")


@pytest.mark.parametrize(
    ("row", "cause"), [('"Grub,2', "never closed"), ("Grub, big,2", "3 cells"), (",2", "blank")]
)
def test_a_broken_row_spoils_no_other(row, cause):
    reading = read(f"name,hd\nImp,1\n{row}\nWorm,3")
    assert [one.sheet.name for one in reading.recruits] == ["Imp", "Worm"]
    assert cause in reading.problems[0]


def test_what_is_written_beats_the_bestiary():
    assert_reads(
        "name,hd,ac,weapon,traits\nOgre,,,,\nOgre,6,2,pike,\nGhoul,,,,none\nOgre mage,5,,,",
        "hd=4+1|ac=5|move=9|weapon=club",
        "hd=6|ac=2|move=9|weapon=pike",
        "traits=",
        "ac=9|move=12|weapon=sword|damage=",
    )


def test_an_unknown_weapon_is_a_guess():
    text = "name,hd,ac,move,weapon\nGrub,1,5,6,ladle"
    assert_reads(text, "weapon=sword|notes=ladle")
    assert guessed(text) == {"weapon"}


def test_a_monster_listing_gives_no_counts():
    assert_reads("Monster,Number,AC,HD,Lair%\nGrub,3d10x10,-2,1/6,15", "count=1|ac=-2|hd=1/6")


def test_columns_lined_up_with_spaces():
    assert_reads("Name       HD   AC\nCave imp   1-1  6", "name=Cave imp|hd=1-1|ac=6")


def test_the_bestiary_reads_back_the_same():
    recruits = tuple(Recruit(monster.sheet) for monster in bestiary().monsters)
    assert read(write_rows(recruits)).recruits == recruits


WORDS = st.text("ab =+-@'\",;1é", min_size=1, max_size=8).map(str.strip).filter(bool)
RECRUITS = st.builds(
    Recruit,
    st.builds(
        Sheet,
        st.one_of(WORDS.map(read_name), st.sampled_from(["Ogre", "Ghouls", "Total", "name"])),
        side=st.sampled_from(["party", "foes"]),
        player=st.booleans(),
        hit_dice=st.sampled_from([HitDice(1, -1), HitDice(1, part=2), HitDice(6, 3)]),
        hp=st.none() | st.integers(1, 99),
        ac=st.integers(-20, 20),
        move=st.sampled_from([0, 4.5, 12, 60]),
        missiles=st.sampled_from([(), (Arm("longbow", 1, "silver", 20),)]),
        damage=st.sampled_from([None, Throw(2, 6, -1)]),
        traits=st.sampled_from([(), (Trait("-1 on land"), Trait("drain", 2))]),
        notes=WORDS | st.just("two\nlines"),
    ),
    count=st.integers(1, 9),
    behind=st.sampled_from([0, -1, 2.5]),
    arrives=st.sampled_from([None, 0, 3]),
    hidden=st.booleans(),
)


@given(st.lists(RECRUITS, min_size=1, max_size=3))
def test_an_export_reads_back_the_same_and_holds_no_formula(recruits):
    text = write_rows(recruits)
    assert read(text).recruits == tuple(recruits)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


def test_each_ones_hit_points_are_exported():
    group = replace(Recruit(Sheet("Imp"), 3), hit_points=(1, 2, 3))
    assert read(write_rows([group])).recruits == (group,)


@pytest.mark.parametrize(("encoding", "guesses"), [("cp1252", 1), ("utf-8", 0), ("utf-16", 0)])
def test_an_encoding_that_is_not_unicode_is_a_guess(encoding, guesses):
    reading = read(CLEAN.replace("Ilsé", "Miloš").encode(encoding))
    assert "Miloš" in [one.sheet.name for one in reading.recruits]
    assert ["Windows-1252" in guess for guess in reading.guesses] == [True] * guesses


@pytest.mark.parametrize("data", [b"name,hd\n\x1b[32mGak\x1b[0m,1\n", b"name,hd\nGak,1\n\x1a"])
def test_a_few_control_characters_do_not_make_a_short_file_binary(data):
    assert [one.sheet.name for one in read(data).recruits] == ["Gak"]
