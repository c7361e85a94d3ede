import csv
from pathlib import Path
from textwrap import fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odd_tracker.readers.rosters.completion import completions
from tests.readers.rosters.reader import assert_reads, bestiary, guessed, read

HERE = Path(__file__).parent
SAMPLE = (HERE / "stat-lines.tsv").read_text("utf-8").splitlines()
ROWS = list(csv.DictReader(SAMPLE, delimiter="\t", quoting=csv.QUOTE_NONE))
CASES = (HERE / "notations.txt").read_text("utf-8").partition("\n")[2].split("====\n")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"][:20])
def test_the_sample_of_notations(row, tables):
    (recruit,) = read(row["text"]).recruits
    sheet = recruit.sheet
    found = {
        "count": str(recruit.count),
        "hd": str(sheet.hit_dice),
        "ac": str(sheet.ac),
        "hp": " ".join(map(str, recruit.hit_points or [sheet.hp] * recruit.count)),
        "move": f"{sheet.move:g}",
        "weapon_class": str(tables.weapons[sheet.weapons[0].name].weapon_class),
    }
    assert {key: found[key] for key in found if row[key]} == {k: row[k] for k in found if row[k]}


@given(st.permutations([row["text"] for row in ROWS]), st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_lines_read_together_as_they_do_alone(lines, joint):
    lines = lines[:5]
    alone = tuple(read(line).recruits[0] for line in lines)
    assert read(joint.join(lines)).recruits == alone


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:20])
def test_more_notations(case):
    text, *rows = case.rstrip().split("\n=> ")
    assert_reads(text, *rows)


@given(
    st.permutations(["AC 4", "HD 3+1", "hp 14", 'MV 6"', "ML 9", "Atk flail", "Save F2", "AL C"]),
    st.sampled_from(["; ", ", ", " | ", "\n", ";\n", " "]),
    st.sampled_from(["Grub: {}", "Grub ({})", "Grub\n{}", "Grub [{}]", "Grub, {}"]),
)
def test_fields_in_any_order_with_any_punctuation(fields, joint, form):
    row = "name=Grub|count=1|ac=4|hd=3+1|hp=14|move=6|morale=ML 9|weapon=flail|class="
    assert_reads(form.format(joint.join(fields)), row)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("ogre", set()),
        ("gob", {"name"}),
        ("dragon", {"name"}),
        ("orc 5", {"name"}),
        ("Grub: HD 2", {"ac", "move", "weapon"}),
        ("Grub: HD 2; AC 14; MV 9; mace", {"ac"}),
        ("Grub: HD 2; AC 4; MV 90; mace", {"move"}),
        ("Grub: HD 2; AC 4; MV 9; Atk bite", {"weapon"}),
        ("Grub: HD 2; AC 4; MV 9; mace; wibble", {"notes"}),
        ("Grub: HD 2; AC 4; MV 9; mace; AC 3", {"ac"}),
        ("Grub: hp 9; AC 4; MV 9; mace", {"hd"}),
        ("3 Grubs: HD 2; AC 4; MV 9; mace; hp 4, 5", {"hp"}),
        ("Ogre: HD 5; AC 4", {"move", "weapon"}),
        ("Pip T3 AC 7 MV 12 dagger", {"class"}),
    ],
)
def test_each_guess_is_marked_on_its_field(text, fields):
    assert guessed(text) == fields


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xyzzy", "needs hit dice or a class"),
        ("8 gob spaer", "Did you mean Goblin?"),
        ("5000 goblins", "limit is 2,000 combatants"),
        ("Titan: HD 101", "limit is 100 hit dice"),
        ("Blob: HD lots; AC 2", "not “lots”"),
        ("Blob: HD 2; AC 5.5", "not “5.5”"),
        ("2 orcs: hp 1, 2, 3", "hit points for 3, but the count is 2"),
        ("0 orcs", "The count must be"),
        ("Goblin\t6\t1-1\t6", "no header"),
        ("", "no combatants"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    reading = read(text)
    assert reading.recruits == ()
    assert cause in reading.problems[0]


def test_prose_is_named_and_the_rest_load():
    reading = read(
        "ogre\n\nThe passage beyond the door is long and damp, and it\nsmells of wet dog.\n\n2 orcs"
    )
    assert [recruit.sheet.name for recruit in reading.recruits] == ["Ogre", "Orc"]
    assert [problem[:10] for problem in reading.problems] == ["Lines 3-4:"]


def test_other_fields_are_kept_as_notes():
    (recruit,) = read("Grub: HD 2; Save 14; AL C; hates music").recruits
    assert recruit.sheet.notes == "Save 14; AL C; hates music"


@pytest.mark.parametrize(
    ("typed", "first"),
    [("8 gob", "8 Goblin"), ("8 gob spe", "8 gob spear"), ("ogre, 2d4 ko", "ogre, 2d4 Kobold")],
)
def test_completion(typed, first, tables):
    assert completions(typed, tables, bestiary())[0] == first


@pytest.mark.parametrize("width", range(28, 80, 4))
def test_wrapped_lines_read_as_whole_ones(width):
    lines = [row["text"] for row in ROWS]
    wrapped = "\n".join(fill(line, width, break_on_hyphens=False) for line in lines)
    assert read(wrapped).recruits == read("\n".join(lines)).recruits


@pytest.mark.parametrize(
    "text",
    [
        "Imp: AC 6; HD 1; D 1-6\nthis line is garbage\nOrc: AC 6; HD 1",
        "8 gob, 2 florps, ogre",
        "ogre\nGoblin,foes,8,,,,1-1,,6,6,spear\norc",
    ],
)
def test_what_is_not_understood_is_not_swallowed_by_its_neighbour(text):
    reading = read(text)
    assert (len(reading.recruits), len(reading.problems)) == (2, 1)


@pytest.mark.parametrize("spells", ["spells Fireball, Sleep", "spells: Fire Ball, Sleep"])
def test_spells_may_be_announced(spells):
    (mab,) = read(f"Mab MU5 {spells}").recruits
    assert mab.sheet.spells == ("Fire Ball", "Sleep")


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("4 orcs (hp 4, 5, 2, 3), 2 more (hp 3, 3)", "hp 3, 3"),
        ("4 Orcs: AC 6, HD 1, hp 4, 5, 2, 3; 2 more (hp 3, 3)", "hp 3, 3"),
        ("4 orcs (hp 4, 5, 2, 3) and two others behind the curtain", "two others"),
    ],
)
def test_more_of_them_are_not_left_out_in_silence(text, lost):
    told = read(text).guesses
    assert any("nobody was added" in one and lost in one for one in told)
