"""Going home: what was won, and each member's share of it, with the sums."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QScrollArea, QWidget

from odd_tracker.domain import limits
from odd_tracker.domain.campaign.commands import AllOf, GoHome
from odd_tracker.domain.campaign.facts import WentHome
from odd_tracker.domain.commands import Edit
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.text import decimal
from odd_tracker.report.documents.document import Table, Text
from odd_tracker.report.expedition.homecoming import sums
from odd_tracker.ui.expedition.desk import CampaignDesk
from odd_tracker.ui.widgets.form import FormDialog
from odd_tracker.ui.widgets.grid import Card
from odd_tracker.ui.widgets.parts import elided
from odd_tracker.ui.widgets.theme import colour, px


class HomeDialog(FormDialog):
    def __init__(self, desk: CampaignDesk, parent: QWidget) -> None:
        super().__init__(parent, "Go home", "Go home")
        self._desk, state = desk, desk.campaign.state
        self._sharers = state.marching()
        self.sums, held, scrolled = Card("The sums"), QWidget(), QScrollArea()
        self.form = QFormLayout(held)
        self.form.setContentsMargins(0, 0, px(4), 0)
        self.text_field("bonus", "Bonus experience", hint="none")
        for one in self._sharers:
            title = f"{elided(one.name, px(100))}'s share"
            self.text_field(f"share {one.id}", title, f"{state.share(one.id):g}", "none")
        for field in self.fields.values():
            assert isinstance(field, QLineEdit)
            field.setFixedWidth(px(64))
            field.textChanged.connect(self._show_sums)
        self._elves = [one for one in self._sharers if one.sheet.magic_level]
        for one in self._elves:
            box = self.add(f"class {one.id}", f"{elided(one.name, px(100))} earns as", QComboBox())
            box.addItems(list(one.sheet.levels))
            box.setCurrentText(state.members[one.id].earning(one.sheet) or "")
            box.currentIndexChanged.connect(self._show_sums)
        scrolled.setWidget(held)
        scrolled.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setFixedWidth(held.sizeHint().width() + px(12))
        self.sums.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        both = QHBoxLayout()
        both.addWidget(scrolled)
        both.addWidget(self.sums, 1)
        self.body.addLayout(both, 1)
        self.resize(min(px(900), parent.width() - 40), min(px(540), parent.height() - 60))
        self.fields["bonus"].setFocus()
        self._show_sums()

    def _command(self) -> AllOf:
        def share(text: str) -> float:
            return decimal(text.strip() or "0", "A share", 0, limits.SHARE)

        shares = {one.id: self.read(f"share {one.id}", share) for one in self._sharers}
        picks = [Edit((one.id,), {"earns as": self.text(f"class {one.id}")}) for one in self._elves]
        return AllOf((*picks, GoHome(shares, self.number("bonus", 0, limits.EXPERIENCE, blank=0))))

    def _show_sums(self) -> None:
        try:
            action = self._desk.campaign.preview(self._command()) or ()
        except Refusal as refusal:
            self.message.setText(str(refusal))
            return
        self.message.clear()
        for fact in (entry.fact for entry in action if isinstance(entry.fact, WentHome)):
            self.sums.setHtml("".join(map(_html, sums(fact, self._desk.state))))

    def submit(self) -> None:
        self._desk.run(self._command())


def _html(block: Table | Text) -> str:
    muted = f"color: {colour('muted').name()}; font-size: {px(11)}px"
    if isinstance(block, Text):
        return f'<p style="{muted if block.small else ""}">{escape(block.text)}</p>'
    head = "".join(f'<th align="left" style="{muted}">{escape(text)}</th>' for text in block.head)
    rows = "".join(
        f'<tr bgcolor="{colour("card" if n % 2 else "band").name()}">'
        f"{''.join(f'<td>{escape(text)}</td>' for text in row)}</tr>"
        for n, row in enumerate(block.rows)
    )
    style = f'width="100%" cellspacing="0" cellpadding="3" style="margin-bottom: {px(12)}px"'
    return f"<table {style}><tr>{head}</tr>{rows}</table>"
