"""Fits a diagram to a board of any size, giving up as little as it must."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from odd_tracker.report import words
from odd_tracker.report.board.blocks import Block, Measure, Setter, cut
from odd_tracker.report.board.diagram import Column, Diagram
from odd_tracker.report.board.shapes import (
    TOKEN_HEIGHT,
    Box,
    Caption,
    Patch,
    Piece,
    Plan,
    Shape,
    Stroke,
)

_MARGIN, _GAP, _INSET = 8, 6, 6  # round the board, between columns, and within one
_HEAD, _FOOT, _AXIS, _LINE = 20, 5, 20, 16
_ROW, _ROOMY_ROW = 22, 30
_MOST_LANES, _MOST_COLUMNS, _NARROWEST_LANE, _IN_FOCUS = 4, 24, 200, 2
_IN_PART = "Partly: "
_MELEE_TITLES = ("Melee · the arrow is the first blow", "Melee")


class _Detail(NamedTuple):
    lanes: int  # of melees side by side, in one column
    stacks: int  # and of other tokens
    folded: bool  # those of a group who share an arrow also share a token


class _Fit(NamedTuple):
    columns: list[Column]
    blocks: list[Block]
    widths: list[float]
    spare: float

    @property
    def counted(self) -> int:
        return sum(block.counted for block in self.blocks)


def height_for(rows: int, measured: bool = True) -> int:
    return _HEAD + rows * _ROW + _FOOT + (_AXIS if measured else 0)


def lay_out(
    diagram: Diagram, width: float, height: float, measure: Measure, focus: Sequence[int] = ()
) -> Plan:
    """`measure` gives the width of a text. The melee of the first of `focus` is kept in view."""
    if not diagram.columns:
        text = "Nobody is on the field." if diagram.measured else "Nobody is in melee."
        return Plan((Caption(Box(0, 0, width, height), text),), description=text)
    layout = _Layout(diagram, width, height, measure, focus[:_IN_FOCUS])
    fit = layout.fit(diagram.columns)
    if fit.counted and (barer := diagram.without_the_dead()):
        # A melee matters more than a body, whose place is in the table too.
        fit = min(fit, layout.fit(barer.columns), key=lambda one: one.counted)
    return layout.plan(fit)


def brought_up_to_date(plan: Plan, diagram: Diagram, focus: Sequence[int]) -> Plan | None:
    """A plan of the same columns, with today's hit points. None if it must be laid out anew."""
    figures = diagram.state.combatants
    if any(figures[who].pairs and who not in plan.in_view for who in focus[:_IN_FOCUS]):
        return None
    shapes = list(plan.shapes)
    for n, shape in enumerate(shapes):
        if isinstance(shape, Piece) and (token := shape.token).health:
            if (health := diagram.known.health(token.who[0])) == token.health:
                continue
            as_wide = (
                health.isdigit() and token.health.isdigit() and len(health) == len(token.health)
            )
            if shape.note != token.aside or not as_wide:
                return None
            token = token._replace(health=health)
            shapes[n] = shape._replace(token=token, note=token.aside)
    return plan._replace(shapes=tuple(shapes))


def _joined(columns: Sequence[Column]) -> Column:
    titles = Counter(zone for column in columns for zone in column.zones)
    zones = (
        zone if count == len(columns) else _IN_PART + zone.removeprefix(_IN_PART)
        for zone, count in titles.items()
    )
    return Column(
        columns[0].low,
        columns[-1].high,
        [bunch for column in columns for bunch in column.bunches],
        zones=tuple(dict.fromkeys(zones)),
        counted=sum(column.counted for column in columns),
    )


class _Layout:
    def __init__(
        self, diagram: Diagram, width: float, height: float, measure: Measure, focus: Sequence[int]
    ) -> None:
        self._diagram, self._width, self._measure = diagram, width, measure
        self._top = 0.0
        self._bottom = height - (_AXIS if diagram.measured else 0)
        self._room = width - 2 * _MARGIN
        rows = max(1, int((self._bottom - _HEAD - _FOOT) // _ROW))
        self._setter = Setter(diagram, measure, self._room - 2 * _INSET, rows, focus)
        # Each block is kept with its column, so that no other column can take that one's id.
        self._blocks: dict[tuple[int, int, bool], tuple[Column, Block]] = {}

    # Choosing what to show

    def _block(self, column: Column, detail: _Detail) -> Block:
        setter = self._setter
        if column.melees:
            key = (id(column), min(detail.lanes, len(column.melees)), detail.folded)
        else:
            key = (id(column), min(detail.stacks, ceil(len(column.bunches) / setter.rows)), False)
        if key not in self._blocks:
            made = (
                setter.melees(column, *key[1:]) if column.melees else setter.stack(column, key[1])
            )
            self._blocks[key] = (column, made)
        return self._blocks[key][1]

    def _breadth(self, column: Column, detail: _Detail) -> float:
        titles = (self._place(column), words.dotted(*column.zones[:1]), self._count(column))
        wanted = max(self._block(column, detail).width, *map(self._measure, titles))
        return wanted + 2 * _INSET

    def _spare(self, columns: list[Column], detail: _Detail) -> float:
        """Below 0 as soon as they are known not to fit. Melees are widest, so they come first."""
        spare = self._room - _GAP * (len(columns) - 1)
        for column in sorted(columns, key=lambda column: not column.melees):
            if (spare := spare - self._breadth(column, detail)) < 0:
                break
        return spare

    def _choices(self, columns: list[Column]) -> Iterator[tuple[list[Column], _Detail]]:
        """From the fullest board to the barest, which is one column."""
        if len(columns) <= _MOST_COLUMNS:
            closer = self._closed_up(columns)
            # Of far more melees than could ever show, a wider sample would tell no more.
            crowded = sum(len(one.melees) for one in columns) > 2 * _MOST_LANES * self._setter.rows
            most = 2 if crowded else _MOST_LANES
            for lanes in range(min(most, ceil(self._room / _NARROWEST_LANE) - 1), 0, -1):
                yield columns, _Detail(lanes, lanes + 1, False)
                yield columns, _Detail(lanes, lanes + 1, True)
                detail = _Detail(lanes, lanes + 1, True)
                if not crowded and self._spare(closer, detail) >= 0:
                    yield from ((fewer, detail) for fewer in self._ever_closer(columns))
                yield closer, detail
            columns = closer
        else:
            columns = self._thinned(columns)
        while True:
            yield columns, _Detail(1, 1, True)
            if len(columns) == 1 and not columns[0].melees:
                return
            columns = self._barer(columns)

    def _may_join(self, one: Column, other: Column) -> bool:
        """Neighbours can share a column where every token keeps its row and its zone."""
        fit = len(one.bunches) + len(other.bunches) <= self._setter.rows
        return bool(one.bunches and other.bunches) and fit and one.zones == other.zones

    def _closed_up(self, columns: list[Column]) -> list[Column]:
        found = columns[:1]
        for column in columns[1:]:
            if self._may_join(found[-1], column):
                found[-1] = _joined([found[-1], column])
            else:
                found.append(column)
        return found

    def _ever_closer(self, columns: list[Column]) -> Iterator[list[Column]]:
        """One join at a time, the nearest first, so that a long way stays plain to see."""
        while spans := [
            (other.high - one.low, n)
            for n, (one, other) in enumerate(pairwise(columns))
            if self._may_join(one, other)
        ]:
            n = min(spans)[1]
            columns = [*columns[:n], _joined(columns[n : n + 2]), *columns[n + 2 :]]
            yield columns

    def _counted(self, column: Column) -> Column:
        """Its melees are only counted."""
        figures = (one for melee in column.melees for one in (*melee.on_left, *melee.on_right))
        bunches = self._diagram.bunched(figures)
        return column._replace(bunches=bunches, melees=(), counted=len(column.melees))

    def _fought(self, columns: list[Column]) -> list[int]:
        """The columns of melees, by number, the one most worth keeping last."""
        return sorted(
            (n for n, column in enumerate(columns) if column.melees),
            key=lambda n: (bool(self._setter.in_focus(columns[n].melees)), len(columns[n].melees)),
        )

    def _thinned(self, columns: list[Column]) -> list[Column]:
        """Far too many places are cut down at a stroke."""
        kept, size = self._fought(columns)[-1:], ceil(len(columns) / _MOST_COLUMNS)
        found = []
        for (_, whole), run in groupby(enumerate(columns), lambda n: (n[0] // size, n[0] in kept)):
            some = [self._counted(one) if one.melees and not whole else one for _, one in run]
            found.append(some[0] if whole else _joined(some))
        return found

    def _barer(self, columns: list[Column]) -> list[Column]:
        """The two least crowded neighbours are joined; failing that, some melees are counted."""
        crowds = [
            (one.zones != other.zones, len(one.bunches) + len(other.bunches), n)
            for n, (one, other) in enumerate(pairwise(columns))
            if not one.melees and not other.melees
        ]
        if crowds:
            n = min(crowds)[-1]
            return [*columns[:n], _joined(columns[n : n + 2]), *columns[n + 2 :]]
        n = self._fought(columns)[0]
        return [*columns[:n], self._counted(columns[n]), *columns[n + 1 :]]

    # Words

    def _place(self, column: Column) -> str:
        if not self._diagram.measured:
            return ""
        if column.waiting and any(one.able for bunch in column.bunches for one in bunch):
            return "waiting"
        ends = dict.fromkeys((column.low, column.high))
        return " to ".join(words.distance(self._diagram.state, end) for end in ends)

    def _range(self, column: Column) -> str:
        """To the nearest enemy, if all in the column have the same."""
        waits = self._diagram.known.waits
        if column.bunches and not column.waiting and all(waits(one[0]) for one in column.bunches):
            return "waiting"
        if column.waiting or column.low != column.high or not column.bunches:
            return ""
        ranges = self._diagram.known.ranges()
        found = {ranges.get(bunch[0].id, 0) for bunch in column.bunches if bunch[0].present}
        if len(found) != 1 or 0 in found:
            return ""
        return f"range {words.distance(self._diagram.state, found.pop())}"

    def _count(self, column: Column) -> str:
        return words.counted(column.counted, "melee") if column.counted else ""

    def _told(self, column: Column, block: Block) -> str:
        place = words.dotted(
            self._place(column), self._range(column), *column.zones, self._count(column)
        )
        return f"{words.capital(place) or 'Melee'}: {'; '.join(block.told) or 'nobody'}."

    # Placing it

    def fit(self, fullest: list[Column]) -> _Fit:
        for columns, detail in self._choices(fullest):
            if (spare := self._spare(columns, detail)) >= 0:
                widths = [self._breadth(column, detail) for column in columns]
                break
        else:
            widths, spare = [self._room], 0
        return _Fit(columns, [self._block(column, detail) for column in columns], widths, spare)

    def plan(self, fit: _Fit) -> Plan:
        columns, blocks, widths, spare = fit
        for block in blocks:
            block.fill()
        rows = max(1, *(block.rows for block in blocks))
        pitch = min(_ROOMY_ROW, (self._bottom - _HEAD - _FOOT) // rows)
        # On a tall board the whole stands in the middle.
        self._top = max(0, (self._bottom - _HEAD - _FOOT - (rows + 2) * pitch) // 2)
        self._bottom -= self._top
        for n, column in enumerate(columns):
            wanted = self._measure(_MELEE_TITLES[0]) + 2 * _INSET - widths[n]
            if column.melees and 0 < wanted < spare / 2:
                widths[n], spare = widths[n] + wanted, spare - wanted
        # Those who wait stay close to their melee, and the places share what is left over.
        gap = spare / (sum(a.high != b.low for a, b in pairwise(columns)) + 2)
        boxes, left = [], _MARGIN + gap
        for n, width in enumerate(widths):
            left += gap if n and columns[n - 1].high != columns[n].low else 0
            boxes.append(Box(round(left), self._top + 3, width, self._bottom - self._top - 5))
            left += width + _GAP
        placed = list(zip(columns, boxes, strict=True))
        shapes = [*self._patches(placed), *self._axis(placed, gap)]
        for block, box in zip(blocks, boxes, strict=True):
            shapes += self._contents(block, box, pitch)
        stops = [
            stop for one, box in placed for stop in ((box.left, one.low), (box.right, one.high))
        ]
        return Plan(
            tuple(shapes),
            tuple(stops) if self._diagram.measured else (),
            rows,
            fit.counted,
            frozenset(who for block in blocks for who in block.in_view),
            "\n".join(map(self._told, columns, blocks)),
        )

    def _patches(self, placed: list[tuple[Column, Box]]) -> Iterator[Shape]:
        for zones, run in groupby(placed, lambda one: one[0].zones):
            within = list(run)
            if zones:
                first, last = within[0][1], within[-1][1]
                whole = first._replace(width=last.right - first.left)
                yield Patch(whole, "zone")
                title = cut(words.dotted(*zones), whole.width - _INSET, self._measure)
                yield Caption(whole._replace(height=_LINE), title, "zone")
            for column, box in within:
                if zones or not (column.melees or column.counted):
                    continue
                yield Patch(box, "melee")
                titles = _MELEE_TITLES if column.melees else (self._count(column),)
                title = next((one for one in titles if self._measure(one) < box.width), "")
                yield Caption(box._replace(height=_LINE), title)

    def _axis(self, placed: list[tuple[Column, Box]], gap: float) -> Iterator[Shape]:
        if not self._diagram.measured:
            return
        y = self._bottom + 1
        yield Stroke("rule", (_MARGIN, y), (self._width - _MARGIN, y))
        for column, box in placed:
            x = round(box.left + box.width / 2)
            yield Stroke("rule", (x, y - 2), (x, y + 3))
            text = words.dotted(self._place(column), self._range(column))
            if self._measure(text) > box.width + gap - _GAP:
                text = cut(self._place(column), box.width, self._measure)
            width = self._measure(text)
            yield Caption(Box(x - width / 2, y + 2, width, _LINE), text, "place")

    def _contents(self, block: Block, box: Box, pitch: float) -> Iterator[Shape]:
        left = box.left + (box.width - block.width) // 2

        def at(x: float, row: float) -> tuple[float, float]:
            return left + x, (self._top + _HEAD + self._bottom - _FOOT + 2 * row * pitch) // 2

        for stroke in block.strokes:
            yield stroke._replace(start=at(*stroke.start), end=at(*stroke.end))
        for x, row, text in block.captions:
            (x, y), width = at(x, row), self._measure(text)
            yield Caption(Box(x - width / 2, y - _LINE / 2, width, _LINE), text)
        for x, row, label in block.labels:
            x, y = at(x, row)
            place = Box(x, y - TOKEN_HEIGHT // 2, label.width, TOKEN_HEIGHT)
            yield Piece(place, label.token, label.name, label.note)
