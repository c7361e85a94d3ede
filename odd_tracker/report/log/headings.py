"""Under which heading of its round an entry stands, in the window and on paper."""

from odd_tracker.domain import facts
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.state import State, Step
from odd_tracker.report import words

ROUND_END = "End of the round"


def heading_of(entry: Entry, state: State, current: str) -> str:
    """`state` is the one after the entry, and `current` the round's heading so far, if any."""
    if not entry.round:
        return ""
    if isinstance(entry.fact, facts.Chased):
        return "Pursuit"
    if state.progress.round_is_ending or current == ROUND_END:
        return ROUND_END
    begins = isinstance(entry.fact, facts.Initiative | facts.Caught)
    if entry.step == Step.INITIATIVE and not begins:
        return current  # none, for what is done before the dice are rolled
    return words.step_heading(entry.step, state.progress.first)
