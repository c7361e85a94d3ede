"""The window keeps what a key has not changed. What it then shows is what a fresh look would."""

import os
from contextlib import suppress
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from odd_tracker.domain import commands as c
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.record import Refusal
from odd_tracker.model.board import diagram
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state
from odd_tracker.report.board.layout import lay_out
from odd_tracker.report.health import Health
from odd_tracker.report.players import Screen
from odd_tracker.rules import engine
from odd_tracker.ui.fight.panels.table_model import TableModel
from odd_tracker.ui.fight.players_window import PlayersWindow
from tests.benchmarks.desktop import activate
from tests.benchmarks.hosts import distinct
from tests.report.fights import recruit
from tests.rules import chaos

RUNS = int(os.environ.get("ODD_TRACKER_KEY_RUNS", "4"))


def fight(random, seed):
    dice = RolledDice(random.random)
    if seed % 4 < 2:
        return Encounter(example_state(("guardroom", "doorway")[seed % 4], dice), dice)
    encounter = Encounter(chaos.start(random), dice)
    encounter.run(chaos.roster(random) if seed % 4 == 2 else c.Add(tuple(distinct(40))))
    encounter.run(c.Add((recruit("Lurker", 2, hidden=True), recruit("Ogre", disguise="Shape"))))
    return encounter


def meddle(random, encounter):
    luck = random.random()
    with suppress(Refusal):
        if luck < 0.08:
            encounter.go_to(max(0, encounter.cursor - random.randint(1, 3)))
        elif luck < 0.3:
            encounter.run(random.choice(list(chaos.interventions(random, encounter).values()))())
        else:
            encounter.run(c.Answer())


def plan(shown):
    return lay_out(shown, 1000, 200, lambda text: 7 * len(text))


@pytest.mark.parametrize("seed", range(3 * RUNS))
def test_what_is_borrowed_from_the_last_state_is_still_true(seed):
    random = Random(seed)
    encounter, health = fight(random, seed), Health("numbers", ("nothing", "words")[seed % 2])
    own = screen = theirs = None
    for _ in range(120):
        meddle(random, encounter)
        state, tables = encounter.state, encounter.tables
        assert encounter.outlook() == engine.outlook(state, tables)
        own = diagram(state, tables, last=own)
        assert plan(own) == plan(diagram(state, tables))
        screen, fresh = Screen(state, health, screen), Screen(state, health)
        assert screen.state(state) == fresh.state(state)
        theirs = diagram(state, tables, screen, theirs)
        assert plan(theirs) == plan(diagram(state, tables, fresh))


def looks(table):
    return [(row.look, row.chips) for row in table.rows]


def on_screen(window):
    return window.screen().grabWindow(window.winId()).toImage()


@pytest.mark.parametrize("seed", range(RUNS))
def test_the_windows_show_what_fresh_ones_would(referee, qtbot, seed):
    random, window = Random(seed), referee.window
    referee.desk.open(referee.desk.workspace.adopt(fight(random, seed)))
    window.commands["players"].trigger()
    players, view = window.side_windows["players"], window.table.view
    activate(window)
    window.now.box.setReadOnly(True)  # so that no cursor blinks
    for turn in range(70):
        meddle(random, referee.encounter)
        if random.random() < 0.15:
            everyone = list(referee.state.combatants)
            referee.desk.select(random.sample(everyone, min(len(everyone), random.randint(0, 2))))
        if random.random() < 0.1 and (rows := [row for row in view.table.rows if row.members]):
            view.fold(random.choice(rows), True)
        if random.random() < 0.2:
            window.log.view.setFocus(Qt.FocusReason.TabFocusReason)
            for _ in range(random.randint(0, 3)):
                referee.settle()
                qtbot.keyClick(window.log.view, Qt.Key.Key_Up)
        referee.settle()
        table = TableModel(referee.desk)
        table.unfolded, table.folded = view.table.unfolded, view.table.folded
        table.rebuild()
        assert looks(view.table) == looks(table)
        if turn % 5 == 4:
            qtbot.addWidget(fresh := PlayersWindow())
            fresh.show_encounter(referee.encounter)
            assert players.view.toPlainText() == fresh.view.toPlainText()
            referee.settle()  # a scroll bar comes and goes a turn late
            kept = on_screen(window), on_screen(players)
            view.pictures.clear()
            window.stepper.pictures.clear()
            for widget in (window, players):
                QWidget.repaint(widget)
            assert not kept[0].isNull()
            assert kept == (on_screen(window), on_screen(players))
