"""The window's start, memory and answer to a key. Needs Linux and a 1366x768 display.

python -m tests.benchmarks.window
"""

import json
import os
import subprocess
import sys
import tempfile
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks.timing import compare, finish

FRAME = 16
# Both programs leave as soon as their window has been painted, and print their peak memory.
PAINTED = """
import os, resource
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def leave():
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
    os._exit(0)

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, leave)
        return False

show, watch = QMainWindow.show, Watch()
QMainWindow.show = lambda window: (window.installEventFilter(watch), show(window))
"""
BARE = "app = QApplication([]); w = QMainWindow(); w.resize(1366, 768); w.show(); app.exec()"
OURS = "from odd_tracker.cli import main; main([])"


def start_and_memory():
    from odd_tracker.domain.commands import Finish
    from odd_tracker.model.workspace import Workspace

    guardroom = Workspace().open_example("guardroom")
    guardroom.run(Finish("round"))
    guardroom.close()
    peaks = {BARE: [], OURS: []}

    def run(code):
        out = subprocess.run(
            [sys.executable, "-c", PAINTED + code], capture_output=True, check=True
        )
        peaks[code].append(json.loads(out.stdout) / 1024)

    run(OURS)
    quick = compare("Start, with a fight open", lambda: run(BARE), lambda: run(OURS), 2.5, 21)
    bare, ours = median(peaks[BARE]), median(peaks[OURS])
    print(f"{'Memory':32} {ours:7.1f} MiB / {bare:5.1f} MiB = {ours / bare:5.1f} times")
    return [quick, ours / bare <= 2.5]


def fight(combatants, entries=0):
    """A fifth are heroes, the rest orcs and archers; nobody falls, so every round is full."""
    from odd_tracker.domain.commands import Add, Finish
    from odd_tracker.domain.dice import RolledDice
    from odd_tracker.domain.options import Options
    from odd_tracker.domain.recruit import Recruit
    from odd_tracker.domain.sheet import Arm, Sheet
    from odd_tracker.domain.state import Setup, State
    from odd_tracker.model.encounter import Encounter

    fifth, bow = combatants // 5, (Arm("short bow"),)
    encounter = Encounter(
        State(Options(morale=False), Setup(typed=("party", "foes"))), RolledDice(Random(1).random)
    )
    heroes = [Sheet(f"Hero {n}", "party", True, "fighting-man", 4, hp=9000, ac=4) for n in range(6)]
    recruits = [Recruit(sheet) for sheet in heroes]
    recruits += [Recruit(Sheet("Guard", "party", hp=9000), fifth - 6)] if fifth > 6 else []
    recruits += [Recruit(Sheet("Orc", hp=9000, ac=6), 3 * fifth)]
    recruits += [Recruit(Sheet("Archer", hp=9000, missiles=bow), fifth, behind=1)]
    encounter.run(Add(tuple(recruits)))
    encounter.run(Finish("round"))
    while len(encounter.entries()) < entries:
        encounter.run(Finish("round"))
    return encounter


def key_times(window, encounter, keys=400):
    """From Enter, one attack or step a key, to the end of the repaint, in milliseconds."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    window.desk.open(window.desk.workspace.adopt(encounter))
    QTest.qWait(200)
    times, before = [], encounter.cursor
    for _ in range(keys):
        start = perf_counter()
        QTest.keyClick(window.now.box, Qt.Key.Key_Return)
        QApplication.processEvents()
        QApplication.processEvents()  # a changed layout is painted one turn later
        times.append(1000 * (perf_counter() - start))
        QTest.qWait(30)
    assert encounter.cursor == before + keys
    assert encounter.flush().kind == "saved"
    return median(times), quantiles(times, n=20)[-1]


def keys():
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from odd_tracker.model.workspace import Workspace
    from odd_tracker.ui.shell.main_window import MainWindow

    app = QApplication([])
    window = MainWindow(Workspace())
    window.show()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    cases = {"30": fight(30), "300": fight(300), "30, entry 5,000": fight(30, 5000)}
    found = {name: key_times(window, encounter) for name, encounter in cases.items()}
    base = found["30"][1]
    for name, (middle, slow) in found.items():
        title = f"Key to repaint, {name}"
        print(f"{title:32} median {middle:4.1f} ms, 95th {slow:4.1f} ms = {slow / base:.1f} times")
    window.close()
    app.quit()
    return [base <= FRAME, found["300"][1] <= 3 * base, found["30, entry 5,000"][1] <= FRAME]


if __name__ == "__main__":
    assert sys.platform == "linux", "elsewhere this would write to your own folders"
    with tempfile.TemporaryDirectory() as folder:
        # Not ODD_TRACKER_HOME, which would spare the start its look for the user's folders.
        os.environ.pop("ODD_TRACKER_HOME", None)
        os.environ |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), folder)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        results = start_and_memory() + keys()
    finish(results)
