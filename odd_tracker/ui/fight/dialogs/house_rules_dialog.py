"""Every rule option, and the referee's own corrections to the tables."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QWidget,
)

from odd_tracker.domain.commands import ChangeRules
from odd_tracker.domain.options import OPTIONS, show_option, with_option
from odd_tracker.domain.record import Refusal
from odd_tracker.report import words
from odd_tracker.ui.desk import BaseDesk
from odd_tracker.ui.widgets.form import FormDialog
from odd_tracker.ui.widgets.parts import label
from odd_tracker.ui.widgets.theme import px

_ANY_NUMBER = ("melee-range", "frontage")


class _Scrolled(QScrollArea):
    """As large as what it holds, so that it scrolls only with large text on a small screen."""

    def __init__(self, held: QWidget, tallest: int) -> None:
        super().__init__()
        self._held, self._tallest = held, tallest
        self.setWidget(held)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        size = self._held.sizeHint()
        return QSize(size.width() + px(12), min(size.height(), self._tallest))


class HouseRulesDialog(FormDialog):
    def __init__(self, desk: BaseDesk, parent: QWidget) -> None:
        super().__init__(parent, "House rules", width=720)
        self._desk, self._house = desk, desk.state.house
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(2, 1)
        for row, (name, option) in enumerate(OPTIONS.items()):
            box = self.fields[name] = QComboBox()
            box.setAccessibleName(option.title)
            box.setEditable(name in _ANY_NUMBER)
            box.addItems(option.values)
            box.setCurrentText(show_option(desk.state.options, name))
            for column, widget in enumerate(
                (label(option.title), box, label(option.explanation, "muted"))
            ):
                grid.addWidget(widget, row, column)
        self.as_default = QCheckBox("Make these the rules for new encounters too")
        self.cells, tables = label(tone="muted", wrap=True), QHBoxLayout()
        tables.addWidget(self.cells, 1)
        self.show_folder, self.use_tables = (
            QPushButton("Open my tables"),
            QPushButton("Use them here"),
        )
        for button, deed in (
            (self.show_folder, self._show_folder),
            (self.use_tables, self._read_tables),
        ):
            button.setAutoDefault(False)
            button.clicked.connect(lambda _checked=False, deed=deed: self._attempt(deed))
            tables.addWidget(button)
        self.body.addWidget(_Scrolled(sheet, parent.height() - px(170)))
        self.body.addLayout(tables)
        self.body.addWidget(self.as_default)
        self._count_cells()
        self.fields["attack"].setFocus()
        self.resize(self.sizeHint())  # left to itself, Qt takes two thirds of the screen at most

    def _attempt(self, deed: Callable[[], None]) -> None:
        try:
            self.message.clear()
            deed()
        except Refusal as refusal:
            self.refuse(refusal)

    def _count_cells(self) -> None:
        count = words.counted(len(self._house), "corrected table cell")
        kind = self._desk.journal.kind
        self.cells.setText(
            f"This {kind} has {count}. Your own files correct cells and add weapons."
        )

    def _show_folder(self) -> None:
        folder = self._desk.workspace.prepare_house_folder()
        self.cells.setText(f"Your files, and how to write them, are in {folder}")
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))

    def _read_tables(self) -> None:
        self._house = self._desk.workspace.house_cells()
        self._count_cells()

    def submit(self) -> None:
        options = self._desk.state.options
        for name in OPTIONS:
            options = with_option(options, name, self.text(name))
        self._desk.run(ChangeRules(options, self._house))
        if self.as_default.isChecked():
            self._desk.workspace.set_default_options(options)
