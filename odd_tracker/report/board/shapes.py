"""What a painter draws. Lengths are in pixels of the window at its usual size of text."""

from typing import Literal, NamedTuple

from odd_tracker.report.board.tokens import Allegiance, Token

TYPE_SIZE = 12
TOKEN_HEIGHT = 19
PADDING = 7  # between a token's end and its text
NOTE_GAP = 11


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Piece(NamedTuple):
    """A token in its place, with as much of its words as fits."""

    box: Box
    token: Token
    name: str
    note: str


class Stroke(NamedTuple):
    """A first blow runs from the striker, and ends in an arrowhead."""

    kind: Literal["blow", "second rank", "rule"]
    start: tuple[float, float]
    end: tuple[float, float]
    allegiance: Allegiance = "mixed"
    bend: float = 0  # sideways, between two on the same side of a melee


class Caption(NamedTuple):
    box: Box
    text: str
    kind: Literal["plain", "place", "zone"] = "plain"


class Patch(NamedTuple):
    box: Box
    kind: Literal["melee", "zone"]


Shape = Patch | Stroke | Caption | Piece


class Plan(NamedTuple):
    shapes: tuple[Shape, ...] = ()  # from the back to the front
    stops: tuple[tuple[float, float], ...] = ()  # each column's two edges, with their places
    rows: int = 0
    counted: int = 0  # the melees that are not drawn
    in_view: frozenset[int] = frozenset()  # those whose melee is drawn in full
    description: str = ""  # for those who cannot see it

    @property
    def pieces(self) -> list[Piece]:
        return [shape for shape in self.shapes if isinstance(shape, Piece)]
