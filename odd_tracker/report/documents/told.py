"""A round of the journal as its reader may know it, which the log and the posts are made from."""

from collections.abc import Mapping
from typing import NamedTuple

from odd_tracker.domain.facts import Fact
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import State
from odd_tracker.report.log.phrases import LogLine

OUTCOME = "Outcome"


class Told(NamedTuple):
    heading: str
    fact: Fact  # as the reader may know it
    lines: list[LogLine]
    sheets: Mapping[int, Sheet]  # of those in an attack or a move, as they then appeared


class ToldRound(NamedTuple):
    number: int
    told: list[Told]
    before: State
    after: State
    unfiltered: State  # the same moment, for the rules to be asked about
