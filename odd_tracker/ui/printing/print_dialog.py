"""One dialog for all that leaves the program as a report: choices, a preview and the ways out."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QPageSize, QShortcut
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo, QPrintPreviewWidget
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGraphicsView,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from odd_tracker.domain.record import Refusal
from odd_tracker.model import reports
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import Workspace
from odd_tracker.report import words
from odd_tracker.report.documents.discord import discord_parts
from odd_tracker.report.documents.document import Document
from odd_tracker.report.documents.formats import written
from odd_tracker.storage.files import legal_name, write_file
from odd_tracker.ui.printing.pdf import PAPERS, paper_name, print_pages, write_pdf
from odd_tracker.ui.widgets.file_chooser import ask_path
from odd_tracker.ui.widgets.part_copier import PartCopier

_FORMATS = {
    "text": ("Plain text", ".txt"),
    "markdown": ("Markdown", ".md"),
    "bbcode": ("BBCode", ".txt"),
    "html": ("HTML", ".html"),
}
_POSTS = {
    "Full, with every roll": "full",
    "Short account": "short",
    "Short, with the dice": "short with dice",
}


class PrintDialog(QDialog):
    def __init__(
        self,
        encounter: Encounter,
        workspace: Workspace,
        parent: QWidget | None = None,
        sheet: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print and share")
        self._encounter, self._workspace = encounter, workspace
        self._copier = PartCopier()
        self._played = played = reports.rounds_played(encounter)

        kinds = [("Round log", "log"), ("Referee's sheet", "sheet")]
        self.what = self._choice(kinds + [("Forum post", "post")] * bool(played))
        self.what.setCurrentIndex(1 if sheet or not played else 0)
        self.rounds = self._choice(
            [("Whole fight", "all"), ("Last round", "last"), ("From … to …", "range")]
        )
        self.first, self.last = QSpinBox(), QSpinBox()
        for box, name, value in ((self.first, "First round", 1), (self.last, "Last round", played)):
            box.setRange(1, max(played, 1))
            box.setValue(value)
            box.setAccessibleName(name)
        self.length = self._choice([("Full, with every roll", "full"), ("Brief", "brief")])
        self.board = QCheckBox("The &board after each round")
        self.board.setToolTip("On paper and in a PDF")
        self.post = self._choice(_POSTS.items())
        self.post.setCurrentIndex(self.post.findData(workspace.settings.forum_post))
        self.reader = self._choice([("The referee", "referee"), ("The players", "players")])
        self.paper = self._choice([("A4", "a4"), ("Letter", "letter")])
        self.paper.setCurrentIndex(self.paper.findData(paper_name(workspace.settings.paper)))

        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        self.preview = QPrintPreviewWidget(self._printer)
        self.preview.setZoomMode(QPrintPreviewWidget.ZoomMode.FitToWidth)
        self.message = QLabel()
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self.message.setWordWrap(True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._lay_out()

        # A long log is set once, when a held arrow key is let go.
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self.preview.updatePreview)
        self.preview.paintRequested.connect(self._paint_preview)
        self.what.currentIndexChanged.connect(self._kind_changed)
        self.paper.currentIndexChanged.connect(self._paper_changed)
        self.post.currentIndexChanged.connect(self._post_changed)
        self.first.valueChanged.connect(lambda n: self.last.setValue(max(n, self.last.value())))
        self.last.valueChanged.connect(lambda n: self.first.setValue(min(n, self.first.value())))
        for choice in (self.what, self.rounds, self.length, self.post, self.reader, self.paper):
            choice.currentIndexChanged.connect(self._changed)
        for box in (self.first, self.last):
            box.valueChanged.connect(self._changed)
        self.board.toggled.connect(self._changed)
        self._apply_choices()
        self.what.setFocus()

    def _choice(self, items: Iterable[tuple[str, str]]) -> QComboBox:
        box = QComboBox()
        for text, key in items:
            box.addItem(text, key)
        return box

    def _lay_out(self) -> None:
        span = QHBoxLayout()
        span.addWidget(self.first, 1)
        span.addWidget(QLabel("to"))
        span.addWidget(self.last, 1)
        form = QFormLayout()
        form.addRow("&What", self.what)
        form.addRow("&Rounds", self.rounds)
        form.addRow("", span)
        form.addRow("&Detail", self.length)
        form.addRow("", self.board)
        form.addRow("Pos&t", self.post)
        form.addRow("&For", self.reader)
        form.addRow("P&aper", self.paper)

        self.print_button = self._button("&Print…", self.print_out)
        self.pdf_button = self._button("&Save as PDF…", self.save_pdf)
        self.save_button = self._menu_button("Sa&ve as", self.save_text)
        self.copy_button = self._menu_button("&Copy as", self.copy_text)
        self.discord_button = self._button("Copy for Disc&ord", self.copy_for_discord)
        close = self._button("Close", self.reject)
        self.print_button.setDefault(True)
        buttons = QGridLayout()
        ways = (self.print_button, self.pdf_button, self.copy_button, self.save_button)
        for n, button in enumerate((*ways, self.discord_button, close)):
            buttons.addWidget(button, *divmod(n, 2))

        side = QVBoxLayout()
        side.addLayout(form)
        side.addWidget(self.message, 1)
        side.addLayout(buttons)
        whole = QHBoxLayout(self)
        whole.addLayout(side)
        whole.addWidget(self.preview, 1)
        for view in self.preview.findChildren(QGraphicsView):
            view.setAccessibleName("Preview")
            bar = view.verticalScrollBar()
            for key, action in (
                (Qt.Key.Key_PageDown, bar.SliderAction.SliderPageStepAdd),
                (Qt.Key.Key_PageUp, bar.SliderAction.SliderPageStepSub),
            ):
                QShortcut(QKeySequence(key), self, partial(bar.triggerAction, action))
        room = self.screen().availableGeometry()
        self.resize(min(1200, room.width() - 60), min(900, room.height() - 70))

    def _button(self, text: str, does: Callable[[], None]) -> QPushButton:
        button = QPushButton(text)
        button.clicked.connect(lambda: self._try(does))
        return button

    def _menu_button(self, text: str, does: Callable[[str], None]) -> QPushButton:
        button = QPushButton(text)
        menu = QMenu(button)
        for format, (title, _) in _FORMATS.items():
            menu.addAction(f"&{title}", partial(self._try, partial(does, format)))
        button.setMenu(menu)
        return button

    def _try(self, does: Callable[[], None]) -> None:
        try:
            does()
        except Refusal as refusal:
            self.message.setText(f"⚠ {refusal}")

    def _kind_changed(self) -> None:
        if self.what.currentData() == "post":
            self.reader.setCurrentIndex(self.reader.findData("players"))

    def _paper_changed(self) -> None:
        self._workspace.change_settings(paper=self.paper.currentData())

    def _post_changed(self) -> None:
        self._workspace.change_settings(forum_post=self.post.currentData())

    def _changed(self) -> None:
        self._apply_choices()
        self._soon.start()

    def _apply_choices(self) -> None:
        log = self.what.currentData() == "log" and self._played > 0
        self.rounds.setEnabled(log)
        self.length.setEnabled(log)
        self.board.setEnabled(self.what.currentData() == "log")
        self.post.setEnabled(self.what.currentData() == "post")
        for box in (self.first, self.last):
            box.setEnabled(log and self.rounds.currentData() == "range")
        self._printer.setPageSize(QPageSize(PAPERS[self.paper.currentData()]))

    def document(self) -> Document:
        players = self.reader.currentData() == "players"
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

    def _paint_preview(self, printer: QPrinter) -> None:
        self.message.setText(words.counted(print_pages(self.document(), printer), "page"))

    def print_out(self) -> None:
        if not QPrinterInfo.availablePrinterNames():
            raise Refusal(
                "No printer is set up on this computer. Save a PDF and print it elsewhere."
            )
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAPERS[self.paper.currentData()]))
        document = self.document()
        printer.setDocName(document.title)
        if QPrintDialog(printer, self).exec():
            print_pages(document, printer, printer.fromPage() or 1, printer.toPage())
            if printer.printerState() == QPrinter.PrinterState.Error:
                raise Refusal("The printer reported an error. Check it, or save a PDF.")
            self.message.setText("Sent to the printer.")

    def save_pdf(self) -> None:
        paper = self.paper.currentData()
        self._save("PDF", ".pdf", lambda document, path: write_pdf(document, path, paper))

    def save_text(self, format: str) -> None:
        self._save(
            *_FORMATS[format],
            lambda document, path: write_file(path, written(document, format).encode()),
        )

    def copy_text(self, format: str) -> None:
        QGuiApplication.clipboard().setText(written(self.document(), format))
        self.message.setText(f"Copied as {_FORMATS[format][0]}.")

    def copy_for_discord(self) -> None:
        parts = discord_parts(self.document())
        part = self._copier.copy_next(parts)
        which = f"part {part} of {len(parts)} " if len(parts) > 1 else ""
        then = " Paste it, and press again for the next." if part < len(parts) else ""
        self.message.setText(f"Copied {which}for Discord.{then}")

    def _save(self, kind: str, suffix: str, write: Callable[[Document, Path], None]) -> None:
        document = self.document()
        players = " for players" * (self.reader.currentData() == "players")
        name = f"{legal_name(document.title)} {self.what.currentData()}{players}{suffix}"
        kinds = f"{kind} (*{suffix})"
        if path := ask_path(self, self._workspace, f"Save as {kind}", kinds, name):
            write(document, path)
            self.message.setText(f"Saved {path.name}.")
