"""Makes the manual's picture of the board.

Run from the project's folder: python -m docs.scripts.board
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from tests.referee import Referee
from tests.report.board.scenes import busy_door

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ |= {"ODD_TRACKER_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        app = QApplication([])
        referee = Referee().start()
        referee.desk.open(referee.desk.workspace.adopt(busy_door()))
        referee.settle()
        referee.window.board.grab().save(str(Path(__file__).parents[1] / "images" / "board.png"))
        referee.quit()
