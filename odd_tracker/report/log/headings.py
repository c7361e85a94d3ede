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
    if current == ROUND_END or (entry.step == Step.SPELLS_GO_OFF and _ends_it(entry, state)):
        return ROUND_END
    begins = isinstance(entry.fact, facts.Initiative | facts.Caught)
    if entry.step == Step.INITIATIVE and not begins:
        return current  # none, for what is done before the dice are rolled
    return words.step_heading(entry.step, state.progress.first)


def _ends_it(entry: Entry, state: State) -> bool:
    """What the referee does before the first of these still counts with step 8."""
    match fact := entry.fact:
        case facts.Regenerated() | facts.MoraleChecked() | facts.Arrived():
            return True
        case facts.Lifted():
            return fact.how == "expired"
        case facts.Wounded():
            return fact.cause is not None
        case facts.Subdued() | facts.FlamesOut() | facts.Evaded() | facts.Escaped():
            return state.progress.round_is_ending
    return False
