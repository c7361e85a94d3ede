"""The choices for printing a fight: its log, the referee's sheet, or a forum post."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLabel, QSpinBox, QWidget

from odd_tracker.model import reports
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.documents.document import Document
from odd_tracker.ui.printing.share_dialog import ShareDialog, choice

_POSTS = {
    "Full, with every roll": "full",
    "Short account": "short",
    "Short, with the dice": "short with dice",
}


class PrintDialog(ShareDialog):
    def __init__(
        self,
        encounter: Encounter,
        workspace: Workspace,
        parent: QWidget | None = None,
        sheet: bool = False,
    ) -> None:
        played = reports.rounds_played(encounter)
        kinds = [("Round log", "log"), ("Referee's sheet", "sheet")]
        super().__init__(workspace, parent, [*kinds, ("Forum post", "post")] if played else kinds)
        self._encounter, self._played = encounter, played
        self.what.setCurrentIndex(1 if sheet or not played else 0)
        self.rounds = choice(
            [("Whole fight", "all"), ("Last round", "last"), ("From … to …", "range")]
        )
        self.first, self.last = QSpinBox(), QSpinBox()
        for box, name, value in ((self.first, "First round", 1), (self.last, "Last round", played)):
            box.setRange(1, max(played, 1))
            box.setValue(value)
            box.setAccessibleName(name)
        self.length = choice([("Full, with every roll", "full"), ("Brief", "brief")])
        self.board = QCheckBox("The &board after each round")
        self.board.setToolTip("On paper and in a PDF")
        self.post = choice(_POSTS.items())
        self.post.setCurrentIndex(self.post.findData(workspace.settings.forum_post))

        self.what.currentIndexChanged.connect(self._kind_changed)
        self.post.currentIndexChanged.connect(self._post_changed)
        self.first.valueChanged.connect(lambda n: self.last.setValue(max(n, self.last.value())))
        self.last.valueChanged.connect(lambda n: self.first.setValue(min(n, self.first.value())))
        for one in (self.rounds, self.length, self.post):
            one.currentIndexChanged.connect(self._changed)
        for box in (self.first, self.last):
            box.valueChanged.connect(self._changed)
        self.board.toggled.connect(self._changed)
        self._finish()

    def _add_choices(self, form: QFormLayout) -> None:
        span = QHBoxLayout()
        span.addWidget(self.first, 1)
        span.addWidget(QLabel("to"))
        span.addWidget(self.last, 1)
        form.addRow("&Rounds", self.rounds)
        form.addRow("", span)
        form.addRow("&Detail", self.length)
        form.addRow("", self.board)
        form.addRow("Pos&t", self.post)

    def _kind_changed(self) -> None:
        if self.what.currentData() == "post":
            self.reader.setCurrentIndex(self.reader.findData("players"))

    def _post_changed(self) -> None:
        self._workspace.change_settings(forum_post=self.post.currentData())

    def _enable_choices(self) -> None:
        log = self.what.currentData() == "log" and self._played > 0
        self.rounds.setEnabled(log)
        self.length.setEnabled(log)
        self.board.setEnabled(self.what.currentData() == "log")
        self.post.setEnabled(self.what.currentData() == "post")
        for box in (self.first, self.last):
            box.setEnabled(log and self.rounds.currentData() == "range")

    def document(self) -> Document:
        players = self.for_players
        match self.what.currentData():
            case "sheet":
                return reports.sheet_document(self._encounter, players)
            case "post":
                return reports.post_document(self._encounter, players, self.post.currentData())
        rounds = {
            "last": (self._played, self._played),
            "range": (self.first.value(), self.last.value()),
        }.get(self.rounds.currentData())
        brief = self.length.currentData() == "brief"
        return reports.log_document(self._encounter, rounds, players, brief, self.board.isChecked())
