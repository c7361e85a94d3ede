"""Who was lost, what the foes were worth, and who shares it."""

from PySide6.QtWidgets import QWidget

from odd_tracker.domain import limits
from odd_tracker.domain.commands import Award
from odd_tracker.domain.record import Refusal
from odd_tracker.report import words
from odd_tracker.report.cards.ending import by_fate
from odd_tracker.rules.combat.losses import count_losses
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.form import FormDialog, Ticks
from odd_tracker.ui.widgets.parts import label


class ExperienceDialog(FormDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "Experience", "Share out", 520)
        self._desk, state = desk, desk.state
        self._lost = lost = count_losses(state)
        for fate, who in by_fate(lost):
            self.form.addRow(label(fate), label(words.names(state, who, 12), wrap=True))
        foes, more, sharers = lost.experience, 0, lost.sharers
        if given := desk.encounter.standing_award():
            # Only the total is stored, so whatever exceeds the foes' worth stands as treasure.
            foes = min(given.total, foes)
            more, sharers = given.total - foes, given.who
            shares = f"{given.total:,} among {len(given.who)}: {given.each:,} each"
            told = f"{shares}. Sharing out again takes the place of that."
            self.form.addRow(label("Already given"), label(told, wrap=True))
        for line in (
            self.text_field("foes", "For the foes", str(foes)),
            self.text_field("more", "For treasure", str(more) if more else "", "and anything else"),
        ):
            line.textChanged.connect(self._show_share)
        self._fled = self.tick("fled", f"Count those who fled ({lost.fled_experience:,})")
        self._fled.setEnabled(bool(lost.fled_experience))
        self._fled.toggled.connect(self._show_share)
        party = {one.id: one.name for one in state.in_order() if one.sheet.side == "party"}
        self._sharers = self.add("sharers", "Shared among", Ticks(party, sharers, rows=7))
        self._sharers.itemChanged.connect(self._show_share)
        self.share = label(tone="heading")
        self.form.addRow(label(), self.share)
        self._show_share()

    def _award(self) -> Award:
        total = sum(self.number(key, 0, limits.EXPERIENCE, blank=0) for key in ("foes", "more"))
        if not (sharers := self._sharers.ticked()):
            raise Refusal("Tick who shares the experience.", "sharers")
        return Award(sharers, total + self._lost.fled_experience * self._fled.isChecked())

    def _show_share(self) -> None:
        try:
            award = self._award()
        except Refusal:
            self.share.clear()
        else:
            count = len(award.who)
            self.share.setText(f"{award.total:,} among {count}: {award.total // count:,} each")

    def submit(self) -> None:
        self._desk.run(self._award())
