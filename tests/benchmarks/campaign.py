"""A campaign of 20,000 actions: python -m tests.benchmarks.campaign"""

import os
import tempfile
from pathlib import Path
from random import Random

from odd_tracker.domain import commands as fight
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign.result import FightResult, Toll
from odd_tracker.domain.campaign.state import Overcome
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.model.campaign import Campaign
from odd_tracker.storage.files import GuardedFile
from tests.benchmarks.opening import opening
from tests.benchmarks.timing import compare, finish
from tests.campaign.company import ALDOUS, PORTER, Low, company


def played(actions, path):
    """Evenings of some 60 actions: turns by torchlight, doors, five fights, loot and a rest."""
    campaign = company()
    tolls = {key: Toll(wounds=1) for key in list(campaign.state.by_member_id())[:2]}
    result = FightResult("party", None, 4, 1, tolls, (Overcome("Orc", HitDice(1), 2),))
    while campaign.cursor < actions:
        for _ in range(5):
            campaign.run(c.AllOf((c.Supply(PORTER, "torch", 1), c.Kindle())))
            for command in (*[c.PassTurns()] * 6, c.Try("door"), c.Try("listen")):
                campaign.run(command)
            campaign.carry(c.Carry(f"{campaign.cursor:032}", "Orcs", result))
            campaign.run(c.TakeLoot("a purse", 3))
        for command in (c.GoHome(), c.PassDays(7), c.Restore(), fight.Answer(), c.SetOut()):
            campaign.run(command)
    path.write_bytes(campaign.encode())
    print(f"{campaign.cursor:,} actions, {path.stat().st_size / 1e6:.1f} MB")
    return path


def keys(path):
    """A command, with the start of its save and the next prompt; then an undo; then the save."""
    campaign = Campaign.open(path, Low())
    campaign.run(fight.Wound((ALDOUS,), 1))

    def command():
        campaign.run(c.PassTurns())
        campaign.prompt()

    def written():
        command()
        campaign.flush()

    return command, campaign.undo, written, campaign


def key_to_repaint(path):
    """L, to listen, on the expedition's screen, until it has been painted."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from odd_tracker.domain.campaign.state import Watch
    from odd_tracker.model.workspace import Workspace
    from odd_tracker.ui.shell.main_window import MainWindow

    app, window = QApplication.instance() or QApplication([]), MainWindow(Workspace())
    window.show()
    window.desk.explore(campaign := Campaign.open(path))
    campaign.run(c.ChangeWatch(Watch(every=0)))
    app.processEvents()

    def press():
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        before = campaign.cursor
        QTest.keyClick(window.expedition.now.box, "l")
        app.processEvents()
        assert campaign.cursor == before + 1

    return press, campaign


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        short, long = played(200, Path(folder, "a.json")), played(20_000, Path(folder, "b.json"))
        dice = RolledDice(Random(1).random)
        fight_of_5000 = opening(5000, folder)
        results = [
            compare("Opening", fight_of_5000, lambda: Campaign.open(long, dice).prompt(), 1.5)
        ]
        few, many = keys(short), keys(long)
        results.append(compare("A command", few[0], many[0], 4, 41))
        results.append(compare("An undo", few[1], many[1], 4, 41))
        os.environ["ODD_TRACKER_HOME"] = folder
        presses, brief = key_to_repaint(played(200, Path(folder, "c.json")))
        presses_at_length, lengthy = key_to_repaint(played(20_000, Path(folder, "d.json")))
        results.append(compare("A key, to its repaint", presses, presses_at_length, 2, 41))
        brief.close()
        lengthy.close()
        plain = GuardedFile(Path(folder, "plain"))
        data = long.read_bytes()

        def write_the_bytes():
            plain.write(data)

        results.append(compare("A command, until it is on disk", write_the_bytes, many[2], 3))
        few[3].close()
        many[3].close()
        finish(results)
