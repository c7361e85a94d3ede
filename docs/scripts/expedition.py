"""Makes the picture of the expedition's screen: python -m docs.scripts.expedition"""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign.prompts import AskMeeting
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.dice import RolledDice
from odd_tracker.model.expedition_orders import read_order
from odd_tracker.model.prep import Prep
from odd_tracker.model.workspace import Workspace
from odd_tracker.ui.shell.main_window import MainWindow

PARTY = """Aldous F4 plate shield sword 17hp
Wren C2 plate mace 8hp
Ilse F1 chain sword longbow 5hp
Finnigan F1 chain battle axe 6hp
Corvin M2 dagger 4hp"""
EVENING = (
    *("ilse gets 20 arrows", "wren gets 6 torches", "finnigan gets 6 spikes", "ilse rank 2"),
    *("corvin rank 3", "light torch", "1 turn", "corvin casts light", "search", "aldous -10"),
    *("ilse listens at the east door", "aldous forces the door", "finnigan -4", "rest", "1 turn"),
    "loot 640 gp, a silver dagger",
)


def play(window: MainWindow) -> None:
    campaign = window.desk.campaigns.new("The Thursday company")
    campaign.dice = RolledDice(Random(3).random)
    campaign.run(c.Join(Prep(campaign.tables).read(PARTY, "party").command().recruits))
    campaign.run(c.Prepare(5, ("Sleep", "Light")))
    campaign.run(c.Prepare(2, ("Cure Light Wounds",)))
    for line in EVENING:
        reading = read_order(line, campaign)
        assert reading.command, reading.problem
        campaign.run(reading.command)
        if isinstance(campaign.prompt(), AskMeeting):
            campaign.run(Answer(choice="pass"))
    window.desk.explore(campaign)


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ |= {"ODD_TRACKER_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        app = QApplication(["odd_tracker", "-style", "fusion"])
        window = MainWindow(Workspace())
        window.show()
        play(window)
        for _ in range(3):
            app.processEvents()
        window.grab().save(str(Path(__file__).parents[1] / "images" / "expedition.png"))
        window.close()


if __name__ == "__main__":
    main()
