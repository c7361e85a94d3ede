"""Reads a place off a drawing of the line."""

from bisect import bisect_right
from collections.abc import Sequence

from odd_tracker.rules.ground.protocol import Spot


def place_at(x: float, stops: Sequence[tuple[float, Spot]], inch: float) -> Spot:
    """`stops` are points of the drawing with their places, in order, and at any scale.

    Between two places it is to the nearest half inch. Beyond the ends an inch is `inch` long.
    """
    index = bisect_right(stops, x, key=lambda stop: stop[0])
    if index in (0, len(stops)):
        end, place = stops[-1 if index else 0]
        return round((place + (x - end) / inch) * 2) / 2
    (left, low), (right, high) = stops[index - 1], stops[index]
    place = round((low + (x - left) / (right - left) * (high - low)) * 2) / 2
    return min(max(place, low), high)
