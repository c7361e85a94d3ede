import subprocess
import sys

import pytest

from odd_tracker.domain.record import Refusal
from tests.readers.rosters.reader import assert_reads, guessed, read

GRUB = """\
name: Grub
layout: Basic
ac: 5 [14]
hit_dice: 1-1
hp: 4
speed: "120' (40')"
saves: [12, 13, 14, 15, 16]
traits:
  - name: Undead
    desc: "Makes no noise."
actions:
  - name: spear
    desc: "D20 to hit, 1d6"
"""
FIGURES = "name=Grub|hd=1-1|ac=5|hp=4|move=12|weapon=spear|traits=undead"


def fenced(text, kind="statblock"):
    return f"```{kind}\n{text}\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        fenced(GRUB),
        fenced(GRUB, "yaml"),
        fenced(GRUB).replace("\n", "\r\n"),
        "".join(f"> {line}\n" for line in ["[!note]", *fenced(GRUB).splitlines()]),
        "---\nstatblock: inline\nname: Grub\nhp: 4\n---\n# `=this.file.name`\n---\n" + fenced(GRUB),
        f"---\n{GRUB}---\n\nIt lives in three old barrels.",
        "# Grub\n\n" + fenced(GRUB.removeprefix("name: Grub\n")),
        GRUB,
    ],
    ids=["fence", "yaml", "crlf", "callout", "both", "front matter", "heading", "bare"],
)
def test_a_stat_block_wherever_it_stands(text):
    assert_reads(text, FIGURES)


def test_what_has_no_column_is_a_note_and_the_layout_is_not():
    assert read(fenced(GRUB)).recruits[0].sheet.notes == (
        "Saves: 12, 13, 14, 15, 16; Undead: Makes no noise; spear: D20 to hit, 1d6"
    )


def test_values_stay_as_typed():
    assert_reads(fenced("name: No\nhd: 1/2\nhp: 010\nnotes: 1:30"), "name=No|hp=10|notes=1:30")


def test_a_move_in_metres():
    text = fenced("name: Grub\nhit_dice: 2D8\nspeed: 36m (12m) / 18m (6m) swimming")
    assert_reads(text, "hd=2|move=12")
    assert "move" in guessed(text)


def test_a_note_is_named_by_its_file():
    assert_reads("---\nhd: 2\nac: 5\n---\n", "name=Cave Grub|hd=2", file_name="Cave Grub.md")


@pytest.mark.parametrize(
    "text",
    [
        "- name: Grub\n  hd: 2\n- name: Mite\n  hd: 1",
        "name: Grub\nhd: 2\n---\nname: Mite\nhd: 1",
        "name: Cellar\nmonsters:\n  Grub: {hd: 2}\n  Mite: {hd: 1}",
        "- &grub {name: Grub, hd: 2}\n- {<<: *grub, name: Mite, hd: 1}",
        fenced("- {name: Grub, hd: 2}\n- {name: Mite, hd: 1}", "yaml"),
    ],
    ids=["list", "documents", "by name", "merged", "fenced"],
)
def test_a_yaml_file_of_several(text):
    assert_reads(text, "name=Grub|hd=2", "name=Mite|hd=1", file_name="vermin.yml")


@pytest.mark.parametrize(
    ("entry", "row"),
    [
        ("Goblin", "name=Goblin|count=1|hd=1-1"),
        ("3: Goblin", "name=Goblin|count=3"),
        ("1d4+1: [[Goblin]]", "name=Goblin|count=1d4+1"),
        ("2: [[notes/goblin|Goblin]]", "name=Goblin|count=2"),
        ("3: Goblin, 7, 4, 2, 25  # tough", "count=3|hp=7|ac=4"),
        ("[[Hobgoblin, Bob]]", "name=Bob|hd=1+1"),
        ("[[Hobgoblin, Jim], 12, 3]", "name=Jim|hd=1+1|hp=12|ac=3"),
        ("5: {creature: Hobgoblin, name: Ted, hp: 8}", "name=Ted|count=5|hd=1+1|hp=8"),
        ("Ogre, ally, hidden", "side=party|hidden=yes|hp="),
    ],
)
def test_an_encounters_creatures(entry, row):
    assert_reads(fenced(f"name: Ambush\nparty: Us\ncreatures:\n  - {entry}", "encounter"), row)


def test_an_encounter_uses_the_notes_own_blocks():
    text = fenced("creatures:\n - 3: Grub\n - Grub, 9", "encounter") + fenced(GRUB)
    assert_reads(text, f"{FIGURES}|count=3", "name=Grub|count=1|hp=9|ac=5")


def test_a_block_may_change_a_monster_of_the_bestiary():
    assert_reads(fenced("monster: Ogre\nname: Gurk\nac: 3"), "name=Gurk|hd=4+1|ac=3")


def test_several_encounters_are_said_to_be_joined():
    text = fenced("creatures: [Orc]\n---\ncreatures: [Ogre]", "encounter-table")
    assert_reads(text, "name=Orc", "name=Ogre")
    assert "2 encounters" in read(text).guesses[0]


def test_a_templates_hit_points_are_marked():
    assert "hp" in guessed(fenced("name: Golem\nhit_dice: 20D8\nhp: 3"))


def test_a_broken_block_costs_only_itself():
    text = fenced("name: Mite\ndesc: Bite: 1d6") + fenced(GRUB) + fenced("monster: Vrock")
    reading = read(text)
    assert [one.sheet.name for one in reading.recruits] == ["Grub"]
    assert reading.problems[0].startswith("Line 3: the YAML is broken")
    assert "has “Vrock”" in reading.problems[1]


def test_stat_lines_beside_yaml_are_read_too():
    assert_reads("---\ntags: [cellar]\n---\n4 orcs", "name=Orc|count=4")
    assert_reads(fenced(GRUB) + "\nMite: AC 7, HD 1", "name=Grub", "name=Mite")
    assert_reads("---\nOrcs: AC 6, HD 1\n---", "ac=6|hd=1")


def _laughs(first):
    steps = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 10))
    return "\n".join([f"a0: &a0 {first}", *steps])


BOMBS = {
    "aliases": (_laughs("x"), "250,000 values"),
    "long aliases": (_laughs("x" * 90_000), "20 MB"),
    "brackets": ("a: " + "[" * 30 + "]" * 30, "20 deep"),
    "dashes": ("- " * 40_000, "20 deep"),
    "chain": ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)), "deep"),
    "creatures": ("creatures:\n" + "- Orc\n" * 10_001, "10,000 entries"),
}


@pytest.mark.parametrize(("text", "limit"), BOMBS.values(), ids=BOMBS)
def test_yaml_cannot_blow_up(text, limit):
    with pytest.raises(Refusal, match=limit):
        read(fenced(text))


@pytest.mark.parametrize("text", ["&a [*a]", "&a {name: *a}", "? [a]\n: b", "a: *b"])
def test_yaml_that_holds_itself_or_has_odd_keys_is_a_problem(text):
    assert "YAML is broken" in read(fenced(text)).problems[0]


def test_other_formats_load_none_of_the_libraries():
    code = (
        "import sys; from tests.readers.rosters.reader import read; read(b'name,hd\\nOrc,1');"
        "read('4 orcs'); print({'yaml', 'python_calamine', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("top", ["", "title: Toll\n", "name: Toll\n"])
def test_a_list_under_a_sides_name_is_of_that_side(top):
    text = (
        "party:\n  - {name: Odo, class: cleric, level: 2}\n  - {name: Spy, hd: 1, side: foes}\n"
        "foes:\n  - {name: Orc, hd: 1}\n"
    )
    rows = "name=Odo|side=party", "name=Spy|side=foes", "name=Orc|side=foes"
    assert_reads(top + text, *rows, file_name="toll.yaml")
