import json

import pytest

from tests.readers.rosters.reader import assert_reads, read

MONSTER = {
    "name": "Mire brute",
    "type": "monster",
    "system": {
        "hp": {"hd": "4d8+1", "value": 15, "max": 19},
        "ac": {"value": 5},
        "aac": {"value": 14},
        "movement": {"base": 90},
        "details": {"morale": "10"},
    },
    "items": [
        {"name": "Club", "type": "weapon", "system": {"damage": "1d10"}},
        {"name": "Reeks", "type": "ability", "system": {"description": "<p>Of eels &amp; mud</p>"}},
    ],
}
BRUTE = "hd=4+1|hp=19|wounds=4|ac=5|move=9|weapon=club|damage=1d10|notes=Reeks: Of eels & mud"
TEXT = json.dumps(MONSTER)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        f"[{TEXT}]",
        TEXT.replace('"system"', '"data"'),
        f"// mine\n{TEXT}",
        f"```\n{TEXT}\n```",
    ],
)
def test_a_monster(text):
    assert_reads(text, BRUTE)


def test_a_pack_has_an_actor_a_line():
    assert_reads(f"{TEXT}\n{TEXT}\n", BRUTE, BRUTE)


def test_a_character():
    worn = {"equipped": True}
    actor = {
        "name": "Wren",
        "type": "character",
        "system": {"hp": {"hd": "1d6", "max": 8}, "details": {"class": "Cleric", "level": 2}},
        "items": [
            {"name": "Sling", "type": "weapon"},
            {"name": "Club", "type": "weapon"},
            {"name": "Mace", "type": "weapon", "system": worn},
            {"name": "Chainmail", "type": "armor", "system": worn},
            {"name": "Shield", "type": "armor", "system": worn},
            {"name": "Cure Light Wounds", "type": "spell", "system": {"memorized": 1}},
        ],
    }
    assert_reads(
        json.dumps(actor),
        "side=party|player=yes|hd=2|ac=4|weapon=mace, club|missile=sling|spells=Cure Light Wounds",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:-9], "cut short"),
        ('{"name": "Elf", "system": {"attributes": {}}}', "not an Old-School Essentials"),
        ('{"format": "odd-tracker-party"}', "not a roster"),
        ("[" * 99_999, "nested too deeply"),
    ],
    ids=["cut", "other", "own", "deep"],
)
def test_what_is_no_actor(text, cause):
    assert cause in read(text).problems[0]
