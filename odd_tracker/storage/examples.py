"""The index of the example encounters."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import json

from odd_tracker.assets import resource
from odd_tracker.domain.combatant import OrderKind
from odd_tracker.domain.options import Options
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import Side


class Example(Record, frozen=True):
    name: str
    title: str
    blurb: str
    options: Options
    distance: float
    orders: Mapping[Side, OrderKind] = {}  # a side that closes does so on all of the other

    @property
    def roster(self) -> Path:
        return resource("examples", f"{self.name}.csv")


def read_examples() -> list[Example]:
    return json.decode(resource("examples", "index.json").read_bytes(), type=list[Example])
