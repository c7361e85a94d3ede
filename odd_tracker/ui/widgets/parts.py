"""Small widgets and painting that the panels and dialogs share. Their text is never markup."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QEnterEvent,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QStaticText,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QLabel,
    QSizePolicy,
    QWidget,
)

from odd_tracker.domain.text import left_to_right
from odd_tracker.lazy import on_first_call
from odd_tracker.ui.widgets.screen_reader import announce
from odd_tracker.ui.widgets.theme import brush, colour, font, metrics, pen, px, text_width

with on_first_call():
    from html import escape

Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_SMALLEST_TYPE = 10  # pixels
_Run = tuple[int, int, str, str]  # its line, left edge, text and colour


def tooltip(text: str) -> str:
    """Qt takes a tooltip for markup if it looks like it, so all of them are made markup."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def label(text: str = "", tone: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("tone", tone)
    return made


def mark_refused(widget: QWidget, refused: bool) -> None:
    if bool(widget.property("refused")) != refused:
        widget.setProperty("refused", refused)
        widget.style().polish(widget)


def own_viewport(area: QAbstractScrollArea) -> None:
    """One that its `paintEvent` must fill, and that can therefore be scrolled without a repaint.

    To wrap the plain widget that Qt would make, PySide would also load every class of widget.
    """
    area.setViewport(QWidget())
    area.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)


def elided(text: str, width: int, size: float = 13, bold: bool = False) -> str:
    if text_width(text, size, bold) < width:
        return text
    return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, width)


_WORDS_IN_AN_ITEM = 4  # more than that is prose


def whole_parts(text: str, width: int, size: float = 13) -> str:
    """A list that is too long loses its last items, and prose its last words; never half a word."""
    measure = partial(text_width, size=size)
    if measure(text) < width:
        return text
    fits = elided(text, width - measure(" ") - 1, size).removesuffix("…")
    ahead = text[: len(fits) + 2]
    cut = max(ahead.rfind(", "), ahead.rfind(" · "))
    lost = text[cut + 1 :].lstrip(" ·").partition(", ")[0].partition(" · ")[0]
    if cut < 0 or len(lost.split()) > _WORDS_IN_AN_ITEM:
        cut = max(cut, text.rfind(" ", len(fits) // 2, len(fits) + 1))
    if cut <= 0:
        return elided(text, width - 1, size)
    return f"{text[:cut].rstrip(' ,·')} …"


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    role: str = "text",
    size: float = 13,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    if not text:
        return
    face, laid_out, width, height = _set_type(text, rect.width(), size, bold, px(100))
    spare = rect.width() - width
    left = 0 if align == LEFT else spare // 2 if align == CENTRE else spare
    painter.setFont(face)
    painter.setPen(pen(role))
    painter.drawStaticText(rect.left() + left, rect.top() + (rect.height() - height) // 2, laid_out)


@lru_cache(maxsize=2048)
def _set_type(
    text: str, room: int, size: float, bold: bool, scale: int
) -> tuple[QFont, QStaticText, int, int]:
    """Laying text out costs more than drawing it, and a repaint mostly repeats the last.

    What is too wide is set a little smaller before it is cut.
    """
    shown = elided(text, room, size, bold)
    if shown != text and px(size * 0.85) >= _SMALLEST_TYPE:
        size *= 0.85
        shown = elided(text, room, size, bold)
    laid_out, height = _static(shown, size, bold, scale), metrics(size, bold).height()
    return font(size, bold), laid_out, text_width(shown, size, bold), height


@lru_cache(maxsize=2048)
def _static(text: str, _size: float, _bold: bool, _scale: int) -> QStaticText:
    """It keeps its layout for as long as it is drawn in one font."""
    made = QStaticText(left_to_right(text))
    made.setTextFormat(Qt.TextFormat.PlainText)
    return made


def draw_box(
    painter: QPainter, rect: QRect, fill: str, edge: str = "", radius: float = 6, weight: int = 1
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(edge, weight))
    painter.setBrush(brush(fill))
    inset, radius = weight / 2 if edge else 0, px(radius)
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


class Panel(QWidget):
    """A rounded card."""

    fill, edge = "card", "line"

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            # Most repaints lie under a child, clear of the rounded edge, which is slow to draw.
            if self.rect().adjusted(1, 3, -1, -3).contains(event.rect()):
                painter.fillRect(event.rect(), colour(self.fill))
            else:
                draw_box(painter, self.rect(), self.fill, self.edge, 8)


class Text(QWidget):
    """Runs of coloured text in a fixed number of lines. What does not fit is in its tooltip."""

    def __init__(
        self,
        size: float = 13,
        role: str = "text",
        bold: bool = False,
        lines: int = 1,
        shrinks: bool = True,
    ):
        super().__init__()
        self._shares = (1, 0.92, 0.84, 0.76) if shrinks else (1,)
        self._size, self._role, self._bold, self._lines = size, role, bold, lines
        self._spans: Sequence[tuple[str, str]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return "".join(text for text, _ in self._spans)

    def show_text(self, text: str, role: str = "") -> None:
        if role == "bad" and self._spans != [(text, role)]:
            announce(self.window(), text, urgent=True)
        self.show_spans([(text, role)])

    def show_spans(self, spans: Sequence[tuple[str, str]]) -> None:
        if spans != self._spans:
            self._spans = spans
            self.setAccessibleName(self.text())
            self.setToolTip("")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(40), metrics(self._size).height() * self._lines)

    def grow(self, least: int, most: int) -> int:
        """Takes as many lines, within those, as its text needs in full type."""
        had = self._lines
        self._lines = least
        while self._lines < most and not self._laid_out(self._size)[1]:
            self._lines += 1
        if self._lines != had:
            self.updateGeometry()
        return self._lines

    def enterEvent(self, event: QEnterEvent) -> None:
        self.setToolTip("" if self._fitted()[2] else tooltip(self.text()))

    def _is_bold(self, role: str) -> bool:
        return self._bold or role in ("party", "foes")

    def _fitted(self) -> tuple[float, list[_Run], bool]:
        """Smaller type, down to a point, is better than lost words."""
        for share in self._shares:
            size = self._size * share
            runs, whole = self._laid_out(size)
            if whole or px(size * 0.92) < _SMALLEST_TYPE:
                break
        return size, runs, whole

    def _laid_out(self, size: float) -> tuple[list[_Run], bool]:
        """The runs, and whether they are all of the text."""
        runs, line, x = [], 0, 0
        for text, role in self._spans:
            measure = metrics(size, self._is_bold(role))
            while text:
                room = self.width() - x
                if (width := text_width(text, size, self._is_bold(role))) <= room:
                    runs.append((line, x, text, role))
                    x += width
                    break
                fits = measure.elidedText(text, Qt.TextElideMode.ElideRight, room)
                if line == self._lines - 1:
                    return [*runs, (line, x, fits, role)], False
                cut = text.rfind(" ", 0, len(fits)) + 1 or (0 if x else max(1, len(fits) - 1))
                runs.append((line, x, text[:cut], role))
                text, line, x = text[cut:], line + 1, 0
        return runs, True

    def paintEvent(self, event: QPaintEvent) -> None:
        measure, (size, runs, _) = metrics(self._size), self._fitted()
        with QPainter(self) as painter:
            for line, x, text, role in runs:
                bold = self._is_bold(role)
                painter.setFont(font(size, bold))
                painter.setPen(pen(role or self._role))
                top = line * measure.height() + measure.ascent() - metrics(size, bold).ascent()
                painter.drawStaticText(x, top, _static(text, size, bold, px(100)))


def is_typing(event: QKeyEvent) -> bool:
    """A character for the dice box, and no chord."""
    chord = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return bool(event.text()) and event.text().isprintable() and not chord


def key_name(action: QAction) -> str:
    return str(action.data())


class KeyButton(QAbstractButton):
    """Triggers an action, and shows its key. A click leaves the focus in the dice box."""

    def __init__(self, fill: str = "card") -> None:
        super().__init__()
        self.fill = fill
        self.shows_key = True
        self._action: QAction | None = None
        self._label = self._key = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._trigger)

    def show_fill(self, fill: str) -> None:
        if fill != self.fill:
            self.fill = fill
            self.update()

    def _trigger(self) -> None:
        if self._action:
            self._action.trigger()

    def offer(self, action: QAction, text: str, shows_key: bool = True, key: str = "") -> None:
        """`key` is shown in place of the action's own."""
        offered = (action, text, shows_key, key or key_name(action))
        if offered != (self._action, self._label, self.shows_key, self._key):
            self._action, self._label, self.shows_key, self._key = offered
            self.setProperty("accepts", action.objectName() == "accept")
            self.setAccessibleName(text)
            self.setToolTip("")
            self.updateGeometry()
            self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        if self._action:
            self.setToolTip(tooltip(f"{self._action.iconText()}  {self._key}".strip()))

    @staticmethod
    def width_for(text: str, key: str) -> int:
        hint = text_width(key, 11) + px(7) if key else 0
        return text_width(text) + hint + px(21)

    def sizeHint(self) -> QSize:
        return QSize(self.width_for(self._label, self._key * self.shows_key), px(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        plain = self.fill == "card"
        fill = "band" if plain and self.isDown() else self.fill
        with QPainter(self) as painter:
            if self.hasFocus():
                draw_box(painter, self.rect(), fill, "text", 5, 2)
            else:
                draw_box(painter, self.rect(), fill, "line" if plain else "", 5)
            role = "text" if plain else "on_accent"
            rect = self.rect().adjusted(px(10), 0, 0, 0)
            draw_text(painter, rect, self._label, role)
            if self.shows_key:
                rect.setLeft(rect.left() + text_width(self._label) + px(7))
                draw_text(painter, rect, self._key, "muted" if plain else role, 11)
