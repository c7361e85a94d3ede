"""How a row of the combatant table is drawn. One call a row keeps a repaint within a frame."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPolygon

from odd_tracker.domain.combatant import Combatant
from odd_tracker.ui.fight.panels.table_model import Row
from odd_tracker.ui.widgets.parts import CENTRE, draw_box, draw_text, elided, whole_parts
from odd_tracker.ui.widgets.theme import colour, px, text_width

_CHIP_PITCH = 21
_TONES = {"plain": "muted", "good": "good", "warning": "warning"}


class Look(NamedTuple):
    selected: Collection[int]
    involved: Collection[int]  # in the prompt
    current: bool  # the keyboard's row


def row_height() -> int:
    return px(17) + 6


def name_indent(row: Row) -> int:
    return px(26 if row.kind == "member" else 14)


def _pitch(row: Row) -> int:
    return max(px(_CHIP_PITCH), text_width("0" * row.digits) + px(7))


def chips_width(row: Row) -> int:
    """With a chip for each member; 0 for one alone."""
    return len(row.members) * _pitch(row) if row.kind == "group" else 0


def notes_width(row: Row) -> int:
    """With what it is doing, which comes before them."""
    return _after(row.cells["doing"]) + text_width(row.cells["notes"])


def with_chips(row: Row, width: int) -> Sequence[Combatant]:
    """Each member, where they all fit, or else each of the living. With none, it has a bar."""
    room = (width + px(2)) // _pitch(row)
    return next((shown for shown in (row.members, row.living) if len(shown) <= room), ())


def chips(row: Row, cell: QRect) -> list[tuple[Combatant, QRect]]:
    pitch, top = _pitch(row), cell.center().y() - px(8)
    return [
        (one, QRect(cell.left() + index * pitch, top, pitch - px(2), px(18)))
        for index, one in enumerate(with_chips(row, cell.width()))
    ]


def paint_row(
    painter: QPainter, rect: QRect, row: Row, cells: Mapping[str, QRect], look: Look
) -> None:
    if row.is_heading:
        _paint_heading(painter, rect, row, look)
        return
    selected = all(who in look.selected for who in row.ids)
    involved = not row.unfolded and any(who in look.involved for who in row.ids)
    painter.fillRect(rect, colour("selected" if selected else "now" if involved else "card"))
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("band"))
    if involved:
        painter.fillRect(rect.left(), rect.top(), px(4), rect.height(), colour(row.colour))
    if selected or look.current:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(colour("party" if selected else "line"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect.adjusted(0, 0, -1, -1))
    ink = "text" if any(one.able for one in row.living) else "muted"
    for field, cell in cells.items():
        text = row.cells[field]
        if field == "name":
            if row.kind == "group":
                _paint_fold(painter, cell, row.unfolded)
            room = cell.adjusted(name_indent(row), 0, 0, 0)
            draw_text(
                painter, room, elided(text, room.width() - 1, 13, involved), ink, 13, involved
            )
        elif field == "hp":
            _paint_hit_points(painter, cell, row, look, selected)
        elif field == "class":
            pill = QRect(cell.left(), cell.center().y() - px(8), px(26), px(18))
            draw_box(painter, pill, "band", radius=9)
            draw_text(painter, pill, text if text.isdigit() else "…", ink, 13, True, CENTRE)
        elif field == "doing":
            _paint_doing(painter, cell, cells["notes"], row, ink)
        elif field != "notes":
            tone = "muted" if field == "position" else ink
            draw_text(painter, cell, whole_parts(text, cell.width()), tone)


def doing_and_notes(row: Row, width: int) -> tuple[str, str]:
    """As much of each as fits. The notes have whatever room the other leaves."""
    doing = whole_parts(row.cells["doing"], width)
    return doing, whole_parts(row.cells["notes"], width - _after(doing))


def _after(doing: str) -> int:
    return text_width(doing) + px(12) if doing else 0


def _paint_doing(painter: QPainter, doing: QRect, notes: QRect, row: Row, ink: str) -> None:
    both = doing.united(notes)
    text, note = doing_and_notes(row, both.width())
    draw_text(painter, both, text, ink)
    if note:
        least = both.left() + _after(text)
        both.setLeft(max(least, min(notes.left(), both.right() - text_width(note) - 1)))
        draw_text(painter, both, note, _TONES[row.note[1]])


def _paint_heading(painter: QPainter, rect: QRect, row: Row, look: Look) -> None:
    selected = bool(row.ids) and all(who in look.selected for who in row.ids)
    involved = not row.unfolded and any(who in look.involved for who in row.ids)
    fill = "selected" if selected else "now" if involved else "band"
    draw_box(painter, rect, fill, "party" if look.current and selected else "", 0)
    title, name = rect.adjusted(px(12), 0, 0, 0), row.cells["name"]
    if row.kind == "faction":
        _paint_fold(painter, rect.adjusted(px(6), 0, 0, 0), row.unfolded)
        title.setLeft(rect.left() + px(20))
    draw_text(painter, title, name, row.colour, 12, True)
    title.setLeft(title.left() + text_width(name, 12, True) + px(12))
    draw_text(painter, title, row.cells["hp"], "muted", 11)


def _paint_fold(painter: QPainter, cell: QRect, unfolded: bool) -> None:
    x, y, r = cell.left() + px(6), cell.center().y() + 1, px(3.5)
    points = (
        ((-r, -r + 1), (r, -r + 1), (0, r - 1))
        if unfolded
        else ((-r + 1, -r), (-r + 1, r), (r - 1, 0))
    )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("muted"))
    painter.drawPolygon(QPolygon([QPoint(x + dx, y + dy) for dx, dy in points]))


def _paint_hit_points(painter: QPainter, cell: QRect, row: Row, look: Look, selected: bool) -> None:
    if row.kind == "group" and (placed := chips(row, cell)):
        for one, chip in placed:
            status = one.status
            fill = (
                "band"
                if not one.able
                else "good_wash"
                if status.hp == status.max_hp
                else "now_line"
            )
            picked = one.id in look.selected and not selected
            edge = "party" if picked else "accent" if one.id in look.involved else ""
            draw_box(painter, chip, fill, edge, 4, 2 if picked else 1)
            mark = {"slain": "×", "fled": "–", "captured": "–"}.get(status.fate, str(status.hp))
            draw_text(painter, chip, mark, "text" if one.able else "muted", align=CENTRE)
        return
    status, text = row.members[0].status, row.cells["hp"]
    share = len(row.living) / len(row.members) if row.kind == "group" else status.hp / status.max_hp
    paint_bar(painter, cell, share, text, bool(row.living))


def paint_bar(painter: QPainter, cell: QRect, share: float, text: str, living: bool) -> None:
    width = max(px(50), text_width(text) + 2)
    bar = QRect(cell.left(), cell.center().y() - px(3), cell.width() - width - px(7), px(8))
    draw_box(painter, bar, "line", radius=4)
    if share:
        bar.setWidth(max(px(8), round(bar.width() * share)))
        tone = "good" if share > 0.5 else "warning" if share > 0.25 else "bad"
        draw_box(painter, bar, tone if living else "muted", radius=4)
    number = cell.adjusted(cell.width() - width, 0, 0, 0)
    draw_text(painter, number, text, "text" if living else "muted")
