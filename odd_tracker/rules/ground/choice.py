"""Which ground each way of use is played on."""

from odd_tracker.domain.state import State, Way
from odd_tracker.rules.ground.line import Line
from odd_tracker.rules.ground.protocol import Ground
from odd_tracker.rules.ground.unmeasured import Unmeasured

GROUNDS: dict[Way, Ground] = {"guided": Line(), "miniatures": Unmeasured(), "steps": Unmeasured()}


def ground_of(state: State) -> Ground:
    return GROUNDS[state.setup.way]


def ranges(state: State) -> dict[int, float]:
    return ground_of(state).ranges(state)
