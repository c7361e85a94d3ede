"""Whatever is pressed, nothing crashes, and the window shows what a restart would show."""

import os
from random import Random

import pytest

from odd_tracker.model.encounter import Encounter
from tests.rules import chaos

KEYS = [
    *["Enter"] * 22,
    *"0123456789" * 2,
    *"  -+hmcksxglrdazeivqtofybpjuwn?",
    *["Up", "Down"] * 4,
    *["Esc"] * 5,
    *["Left", "Right", "Shift+Down", "Tab", "Backspace", "Del", "F2", "F6", "Shift+Enter"],
    *["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Enter", "Ctrl+Shift+Enter", "Ctrl+L", "Ctrl+G"],
    *["Ctrl+D", "Ctrl+E", "Ctrl+T", "Ctrl+Shift+N", "Ctrl+Shift+C", "Shift+V", "Shift+E"],
    *["Shift+G", "Shift+N", "Ctrl+K"],
    *["Shift+D"] * 3,
    *["Shift+K", "Shift+R", "Shift+P", "Shift+L", "Shift+T", "Shift+O", "Shift+F"],
    *["Shift+C", "Shift+U", "Shift+A", "Shift+S", "Tab"],
]


def shown(referee):
    referee.desk.select(())
    referee.window.table.view.table.forget_folds()
    referee.window.refresh()
    rows = [row.cells for row in referee.window.table.view.table.rows]
    return referee.state, referee.headline, rows, dict(referee.window.stepper.cards)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ODD_TRACKER_KEY_RUNS", "4"))))
def test_random_keys(referee, seed):
    random = Random(seed)
    referee.desk.workspace.change_settings(quick_dice=seed % 4 > 1)
    if seed % 2:
        referee.example("guardroom")
    else:
        referee.desk.open(referee.desk.workspace.adopt(Encounter(chaos.start(random))))
        referee.run(chaos.roster(random))
    for _ in range(400):
        referee.press(random.choice(KEYS))
        if random.random() < 0.25 and (referee.dialog or referee.window.table.view.editing):
            referee.press("Esc")
        if random.random() < 0.4 and len(referee.box) > 2:
            referee.window.now.box.clear()
    referee.press("Esc", "Esc")
    before, log = shown(referee), referee.log
    assert referee.encounter.cursor or referee.encounter.redoable
    referee.start()
    assert shown(referee) == before
    assert log.endswith(referee.log[-200:])
