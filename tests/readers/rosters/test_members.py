"""A member of the party, typed on one line."""

import pytest

from tests.readers.rosters.reader import assert_reads


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("Bo M2 4hp sleep x2", "name=Bo|count=1|spells=Sleep x2"),
        ("Bo M3 sleep x2 light x 1", "count=1|spells=Sleep x2, Light"),
        ("Bo M5 lightning bolt x2", "count=1|spells=Lightning Bolt x2|items="),
        ("Bo M2 6 torches sleep x2", "spells=Sleep x2|items=torch x6"),
        (
            "Mother Agnes C3 cure light wounds x2",
            "name=Mother Agnes|count=1|spells=Cure Light Wounds x2",
        ),
        ("Guard F1 sword x2", "count=2"),
        ("Ann F1 bow 20 arrows 6hp", "name=Ann|missile=short bow x20|hp=6|items="),
        ("Ann F1 longbow 6hp arrows x12", "count=1|missile=longbow x12"),
        ("Ann F1 crossbow, 30 bolts", "missile=light crossbow x30"),
        ("Ann F1 30 quarrels heavy crossbow", "missile=heavy crossbow x30"),
        ("Ann F1 sling 15 stones", "missile=sling x15"),
        ("Ann F1 crossbow 20 arrows", "missile=light crossbow|items=arrow x20"),
        ("2 stone giants", "count=2|items="),
        ("Wat hireling F1", "name=Wat|player=no|side=party|level=1"),
        ("Wat the hireling F1 spear", "name=Wat|player=no|weapon=spear"),
        ("Wat F1 4hp hireling", "name=Wat|player=no|notes="),
        ("Wat hireling", "name=Wat|player=no|hd=1"),
        ("Ann F1 potion of giant strength lantern", "items=potion of giant strength, lantern"),
        ("Bo M1 party", "weapon=dagger"),
        ("Bo M1 sword party", "weapon=sword"),
        ("Agnes C1 party", "weapon=mace"),
        ("Ann F1 party", "weapon=sword"),
    ],
)
def test_a_typed_member(line, row):
    assert_reads(line, row)
