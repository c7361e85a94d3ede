"""What the window shows where room or time is short."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest

from odd_tracker.domain import commands as c
from odd_tracker.ui.widgets.parts import whole_parts
from odd_tracker.ui.widgets.theme import metrics
from tests.report.fights import fight, hero, played, recruit
from tests.ui.fight.test_board import LEFT, PLAIN, at, show


@pytest.mark.parametrize(
    ("text", "room", "shown"),
    [
        ("2 moved, 1 deed, 5 shots", "2 moved, 1 deed, 5 s …", "2 moved, 1 deed …"),
        (
            "In the lair, no check until half are lost",
            "In the lair, no check un …",
            "In the lair, no check …",
        ),
        ("prone", "prone …", "prone"),
    ],
)
def test_a_list_loses_whole_items_and_prose_whole_words(referee, text, room, shown):
    assert whole_parts(text, metrics().horizontalAdvance(room) + 2) == shown


def test_a_drags_label_hides_no_token(referee):
    board = referee.example("guardroom").window.board
    QTest.mousePress(board, LEFT, PLAIN, at(referee, "Finnigan"))
    for target in board.plan.pieces[::-1]:
        QTest.mouseMove(board, at(referee, target.name))
        label = QRectF(*board.ghost.box)
        assert not any(label.intersects(QRectF(*one.box)) for one in board.plan.pieces)
    QTest.mouseRelease(board, LEFT, PLAIN, at(referee, "Finnigan"))


def test_the_start_card_asks_for_initiative(referee):
    now = referee.example("guardroom").window.now
    assert (now.card.box, now.card.example) == ("Initiative", "5 2")


def test_one_of_the_party_who_is_slain_keeps_a_place(referee):
    encounter = fight(hero("Mab"), hero("Hild"), recruit("Gak"), recruit("Orc"))
    encounter.run(c.Wound((1, 3), 50))
    show(referee, encounter)
    assert [referee.row(name)["position"] for name in ("Mab", "Gak")] == ["0′", ""]


@pytest.mark.parametrize(("rounds", "offered"), [(0, True), (3, False)])
def test_only_those_who_have_just_broken_can_be_chased(referee, rounds, offered):
    foes = recruit("Gak", hp=99), recruit("Ogre", hp=999)
    encounter = played(fight(hero("Mab", hp=999), *foes, morale=False), 1)
    encounter.run(c.CallCheck("morale", (2,)))
    encounter.run(c.Answer(choice="flee"))
    for _ in range(rounds):
        encounter.run(c.PlayOn(1))
    encounter.run(c.Wound((3,), 999))
    assert ("run" in dict(show(referee, encounter).window.now.card.buttons)) == offered
