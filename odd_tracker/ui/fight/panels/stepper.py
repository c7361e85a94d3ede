"""The eight steps, with the current one lit."""

from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from odd_tracker.domain.commands import Answer, Back, Skip, Together
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.state import Step
from odd_tracker.report import words
from odd_tracker.report.cards.steps import REMINDERS, STEPS, step_words
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.parts import CENTRE, draw_box, draw_text, elided, tooltip, whole_parts
from odd_tracker.ui.widgets.pictures import Pictures
from odd_tracker.ui.widgets.theme import px, text_width

_GAP, _BESIDE_BADGE = 6, 33
_LONGEST = words.step_name(Step.SECOND_MOVE, None)


class Stepper(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.cards: dict[Step, tuple[str, str, str]] = {}  # name, word, and past, now or ahead
        self.pictures = Pictures("window")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(800), px(46))

    def _this_round(self) -> list[Entry]:
        encounter, round_, found = self._desk.encounter, self._desk.state.progress.round, []
        for action in map(encounter.action, reversed(range(encounter.cursor if round_ else 0))):
            found += [entry for entry in reversed(action) if entry.round == round_]
            if action[0].round < round_:
                break
        return found[::-1]

    def refresh(self) -> None:
        state = self._desk.state
        progress = state.progress
        told = step_words(state, self._this_round(), self._desk.encounter.outlook())
        for step in STEPS:
            when = "ahead" if step > progress.step else "past"
            if step == progress.step and progress.under_way:
                when = "now"
            card = (words.step_name(step, progress.first), told.get(step, ""), when)
            if card != self.cards.get(step):
                self.cards[step] = card
                self.update(self._rect(step))
        self.setAccessibleName(f"Step {words.step_heading(progress.step, progress.first)}")

    def _rect(self, step: Step) -> QRect:
        pitch = (self.width() + _GAP) / len(STEPS)
        left = round(pitch * (step - 1))
        return QRect(left, 0, round(pitch * step) - _GAP - left, self.height())

    def _step_at(self, x: float) -> Step:
        return STEPS[min(len(STEPS) - 1, max(0, int(x * len(STEPS) / self.width())))]

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with QPainter(self) as painter:
            for step, card in self.cards.items():
                if region.intersects(rect := self._rect(step)):
                    paint = partial(self._paint, step, *card)
                    self.pictures.draw(painter, rect, (step, card, self._narrowest()), paint)

    def _has_badges(self) -> bool:
        return text_width(_LONGEST, 13, True) + px(_BESIDE_BADGE) + 1 < self._narrowest()

    def _type_size(self) -> int:
        """One for all the steps, and for the whole fight."""
        room = self._narrowest() - px(8)
        return next((n for n in (13, 12) if text_width(f"4 {_LONGEST}", n, True) < room), 11)

    def _narrowest(self) -> int:
        return (self.width() + _GAP) // len(STEPS) - _GAP

    def _paint(
        self, step: Step, name: str, word: str, when: str, painter: QPainter, rect: QRect
    ) -> None:
        now, past = when == "now", when == "past"
        draw_box(painter, rect, "accent" if now else "card", "" if now else "line")
        mark = "✓" if past else str(step.value)
        if self._has_badges():
            badge = QRect(rect.left() + px(6), rect.center().y() - px(10), px(22), px(22))
            draw_box(painter, badge, "card" if now else "good_wash" if past else "band", radius=11)
            ink = "accent" if now else "good" if past else "muted"
            draw_text(painter, badge, mark, ink, 12, True, CENTRE)
            rect.adjust(px(_BESIDE_BADGE), 0, -1, 0)
        else:
            name = f"{mark} {name}"
            rect.adjust(px(6), 0, -px(2), 0)
        top = rect.adjusted(0, px(5), 0, -px(21)) if word else rect
        size = self._type_size()
        if text_width(f"4 {_LONGEST}", size, True) > top.width() and not self._has_badges():
            name = name.replace("side moves", "side")
        name, ink = elided(name, top.width(), size, True), "muted" if past else "text"
        draw_text(painter, top, name, "on_accent" if now else ink, size, True)
        foot, word = rect.adjusted(0, px(24), 0, -px(5)), whole_parts(word, rect.width(), 11)
        draw_text(painter, foot, word, "on_accent" if now else "muted", 11)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.cards:
            step = self._step_at(event.pos().x())
            name, word, _ = self.cards[step]
            self.setToolTip(tooltip(f"{words.dotted(name, word)}\n{REMINDERS[step]}"))
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Where only the steps are kept, a click goes to that step."""
        state = self._desk.state
        if state.setup.way == "steps" and event.button() == Qt.MouseButton.LeftButton:
            gap = self._step_at(event.position().x()) - state.progress.step
            if gap and state.progress.under_way:
                first = Skip() if state.progress.step == Step.INITIATIVE else Answer()
                onward = (first, *[Answer()] * (gap - 1))
                self._desk.try_run(Together(onward if gap > 0 else (Back(),) * -gap))
