"""Entries, and the one way in which they change a state."""

from collections.abc import Iterable, Iterator

from odd_tracker.domain.changes import Change, Draft
from odd_tracker.domain.facts import Fact
from odd_tracker.domain.record import Record
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.values import Round


class Entry(Record, frozen=True):
    round: Round
    step: Step
    fact: Fact | None = None  # None is bookkeeping, such as a step that passed by itself
    changes: tuple[Change, ...] = ()


# One thing that the referee did: one undo step and one save.
Action = tuple[Entry, ...]


def apply(state: State, *entries: Entry) -> State:
    draft = Draft(state)
    for entry in entries:
        for change in entry.changes:
            change.make(draft)
    return draft.state


def walk(state: State, entries: Iterable[Entry]) -> Iterator[tuple[Entry, State]]:
    """Each entry with the state after it, which is good only until the next is taken."""
    draft = Draft(state)
    for entry in entries:
        for change in entry.changes:
            change.make(draft)
        yield entry, draft.state
