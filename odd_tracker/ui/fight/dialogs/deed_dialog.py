"""When a deed comes up, whether it takes the round, and whether the players hear of it."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from odd_tracker.domain.deed import Deed, When
from odd_tracker.domain.record import replace
from odd_tracker.report import words
from odd_tracker.ui.widgets.form import FormDialog
from odd_tracker.ui.widgets.parts import label


class DeedDialog(FormDialog):
    def __init__(
        self, parent: QWidget, deed: Deed, steps: Mapping[When, str], then: Callable[[Deed], object]
    ) -> None:
        super().__init__(parent, "A deed", "Declare")
        self._deed, self._then = deed, then
        self.form.addRow(label(words.capital(deed.words), "heading", wrap=True))
        self._when = self.choice("when", "Comes up", steps, deed.when)
        self._quick = self.tick("quick", "Takes no time: the doer still attacks", deed.quick)
        self._secret = self.tick("secret", "Secret: the players are not told", deed.secret)

    def submit(self) -> None:
        quick, secret = self._quick.isChecked(), self._secret.isChecked()
        self._then(replace(self._deed, when=self._when(), quick=quick, secret=secret))
