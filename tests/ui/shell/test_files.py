"""New, Open, Save As and recent files, and what the window does when a file fails."""

import shutil
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from odd_tracker.domain.commands import Note
from odd_tracker.model.encounter import Encounter
from odd_tracker.rules import engine
from odd_tracker.ui.app import report_fault


@pytest.fixture
def choose(monkeypatch):
    def answer_with(path):
        for name in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return answer_with


def saved(referee):
    referee.encounter.flush()
    referee.settle()
    return referee


def click(banner, text):
    next(button for button in banner.buttons if button.text() == text).click()


def test_an_example_opens_as_a_copy(referee):
    first = saved(referee.press("1").enter()).encounter.path
    referee.window.commands["new"].trigger()
    referee.desk.open(referee.desk.workspace.open_example("doorway"))
    assert referee.state.progress.round == 0
    assert referee.encounter.path != first


def test_save_as_new_open_and_recent(referee, choose, tmp_path):
    choose(tmp_path / "mine")
    state = referee.example("doorway").enter().enter("5 2").press("Ctrl+Shift+S").enter().state
    referee.press("Ctrl+N")
    assert referee.headline == "Add the party and the foes"
    choose(tmp_path / "mine.json")
    assert referee.press("Ctrl+O").state == state
    referee.press("Ctrl+N")
    recent = next(m for m in referee.window.findChildren(QMenu) if "recent" in m.title())
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert referee.state == state


def test_a_folder_that_is_gone_is_told_until_save_as_works(referee, choose, tmp_path):
    (tmp_path / "stick").mkdir()
    choose(tmp_path / "stick" / "fight.json")
    referee.example("doorway").press("Ctrl+Shift+S")
    shutil.rmtree(tmp_path / "stick")
    window = referee.window
    for text in ("", "5 2"):
        saved(referee.enter(text))
        assert window.unsaved.isVisible()
        assert window.header.saved.text() == "Not saved"
    assert referee.state.progress.winner == "party"

    warned = []

    def cancel():
        warned.append(QApplication.activeModalWidget().text())
        QApplication.activeModalWidget().reject()

    QTimer.singleShot(0, cancel)
    assert not window.close()
    assert "not saved" in warned[0]

    choose(tmp_path / "rescued.json")
    click(window.unsaved, "Save As…")
    assert not saved(referee).window.unsaved.isVisible()
    assert Encounter.open(tmp_path / "rescued.json").state == referee.state


def test_a_file_changed_underneath_is_not_overwritten(referee):
    path = saved(referee.example("doorway")).encounter.path
    other = Encounter.open(path)
    other.run(Note("theirs"))
    other.close()
    theirs = path.read_bytes()
    click(saved(referee.enter()).window.unsaved, "Keep mine as a copy")
    assert path.read_bytes() == theirs
    assert Encounter.open(referee.encounter.path).state.progress.round == 1


def test_a_damaged_fight_offers_its_backup_and_is_left_alone(referee):
    path = saved(saved(saved(referee.example("doorway")).enter()).enter("5 2")).encounter.path
    referee.quit()
    path.write_bytes(damaged := path.read_bytes()[:300])
    trouble = referee.start().window.trouble
    assert "cut short" in trouble.message.text()
    click(trouble, "Open the last good backup")
    assert referee.headline == "Round 1: initiative"
    assert path.read_bytes() == damaged


def test_damaged_settings_never_stop_the_start_and_are_never_overwritten(referee, home):
    referee.quit()
    settings = home / "config" / "settings.json"
    settings.write_text("{nonsense")
    assert "settings.json" in referee.start().window.trouble.message.text()
    referee.press("1").enter().quit()
    assert settings.read_text() == "{nonsense"


def test_an_unexpected_exception_is_shown_and_logged_and_the_fight_goes_on(
    referee, qtbot, monkeypatch, home
):
    state = referee.example("doorway").enter().state
    with monkeypatch.context() as broken, qtbot.captureExceptions() as faults:
        broken.setattr(engine, "decide", lambda *_: 1 / 0)
        try:
            referee.enter()
        except ZeroDivisionError:  # PySide6 6.8 hands it to the Python that pressed the key
            faults.append(sys.exc_info())
    report_fault(referee.window, *faults[0])
    assert "ZeroDivisionError" in referee.window.trouble.message.text()
    assert "ZeroDivisionError" in (home / "log" / "odd-tracker.log").read_text()
    assert Encounter.open(saved(referee).encounter.path).state == state
    assert referee.enter("5 2").state.progress.winner == "party"
