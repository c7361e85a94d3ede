import pytest
from PySide6.QtCore import Qt

from odd_tracker.domain.commands import Answer
from odd_tracker.ui.fight.players_window import PlayersWindow
from tests.report.fights import AWKWARD, ambush, awkward, guardroom, leaks, played


@pytest.fixture
def window(qtbot):
    window = PlayersWindow()
    qtbot.addWidget(window)
    window.show()
    return window


def shown(window, encounter):
    window.show_encounter(encounter)
    return window.view.toPlainText()


def test_it_follows_a_round_and_leaks_nothing_at_any_prompt(window):
    encounter = ambush(rounds=1)
    seen = ""
    while encounter.state.progress.round < 3:
        seen += shown(window, encounter)
        encounter.run(Answer())
    assert leaks(seen) == []
    for part in ("Round 2 · Melee", "Roll for initiative", "Aldous strikes at", "Strangers ×2"):
        assert part in seen


def test_names_stay_text(window):
    text = shown(window, awkward())
    assert all(name in text for name in AWKWARD)


def test_the_guardroom_shows_whole_in_large_type(window):
    window.resize(1366, 768)
    shown(window, played(guardroom(), 1))
    assert window.view.document().size().height() <= 768
    assert window.view.document().defaultFont().pixelSize() >= 22


def test_f11_fills_the_screen_and_escape_leaves_it(window, qtbot):
    with qtbot.waitActive(window):
        window.activateWindow()
    qtbot.keyClick(window.view, Qt.Key.Key_F11)
    assert window.isFullScreen()
    qtbot.keyClick(window.view, Qt.Key.Key_Escape)
    assert not window.isFullScreen()
