"""Makes the README's picture, by playing the guardroom with keys.

Run from the project's folder: python -m docs.scripts.window
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from odd_tracker.domain.prompts import AskAttack
from tests.referee import Referee

SEED = 1


def play(referee: Referee) -> None:
    def party_strikes() -> bool:
        asked, state = referee.prompt, referee.state
        blow = isinstance(asked, AskAttack) and not asked.attack.fire
        return blow and state.combatants[asked.attack.striker].sheet.player

    referee.example("guardroom").press("Ctrl+K").enter("6 goblins mace arrives 3").press("Esc")
    referee.select("Ilse", "Corvin").press("i").enter("cover -2").press("Esc")
    referee.enter().enter("5 2").press("w", "x").enter().enter()
    referee.until(party_strikes, referee.enter).type("10 4")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ |= {"ODD_TRACKER_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        app = QApplication([])
        referee = Referee(SEED).start()
        referee.window.resize(1366, 728)
        play(referee)
        referee.window.grab().save(str(Path(__file__).parents[1] / "images" / "window.png"))
        referee.quit()
