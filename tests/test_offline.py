"""The program opens no network connection, in any of its processes."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# As sitecustomize, this is in every Python process, the forecast's workers included. Their pipes
# are local socket pairs. An audit hook cannot see into Qt, so Qt's network module is barred whole.
WATCH = """
import _socket, os, sys

def note(what):
    with open(os.environ["WATCHED"], "a") as file:
        print(what, file=file)

def watch(event, arguments):
    if event == "socket.__new__" and arguments[1] == getattr(_socket, "AF_UNIX", None):
        return
    if event.startswith("socket.") or (event == "import" and "QtNetwork" in arguments[0]):
        note(event)
        raise RuntimeError(event)

note("started")
sys.addaudithook(watch)
"""

EVENING = """
from PySide6.QtWidgets import QApplication
from odd_tracker.cli import main
from odd_tracker.model.forecasting import forecast, starting_state
from tests.referee import Referee

app = QApplication([])
referee = Referee().start().example("guardroom")
assert forecast(starting_state(referee.encounter), 200, seed=1, cores=2).fights == 200
for _ in range(500):
    if not referee.state.progress.outcome:
        referee.press("Enter")
assert referee.state.progress.outcome
saved = str(referee.encounter.path)
referee.quit()
for command in ("log", "matchups"):
    assert main([command, saved, "-o", f"{command}.pdf"]) == 0
assert main(["play", "log.pdf", "-o", "refused.json"]) == 2
"""


@pytest.fixture
def watched(tmp_path):
    def run(script):
        (tmp_path / "sitecustomize.py").write_text(WATCH)
        notes = tmp_path / "notes.txt"
        extra = {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "WATCHED": str(notes)}
        command = [sys.executable, "-c", script]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | extra, capture_output=True)
        return done, notes.read_text().split()

    return run


def test_a_fight_a_forecast_and_printing_open_no_socket(watched, tmp_path):
    done, notes = watched(EVENING)
    assert done.returncode == 0, done.stderr.decode()
    assert set(notes) == {"started"}
    assert len(notes) > 1  # a worker was watched too
    assert (tmp_path / "log.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("script", "event"),
    [("import socket; socket.socket()", "socket.__new__"), ("import PySide6.QtNetwork", "import")],
)
def test_the_watch_would_notice(watched, script, event):
    done, notes = watched(script)
    assert done.returncode == 1
    assert notes == ["started", event]


def test_only_these_parts_of_qt_are_named_anywhere():
    """They are all in PySide6-Essentials, under the LGPL, and none is for networks."""
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "odd_tracker").rglob("*.py"))
    named = set(re.findall(r"PySide6(?:\.| import )(\w+)", source))
    assert {"QtCore"} <= named <= {"QtCore", "QtGui", "QtWidgets", "QtPrintSupport", "QtSvg"}
