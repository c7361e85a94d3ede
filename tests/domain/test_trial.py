import pytest

from odd_tracker.domain.deed import Trial, read_trial
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import Refusal


@pytest.mark.parametrize(
    ("text", "trial"),
    [
        ("3d6+1", Trial(Throw(3, 6, 1))),
        ("d100", Trial(Throw(1, 100))),
        ("2 in 6", Trial(Throw(1, 6), 2)),
        ("Under 14", Trial(Throw(1, 20), 14)),
    ],
)
def test_any_roll_is_read(text, trial):
    assert read_trial(text) == trial


@pytest.mark.parametrize("text", ["", "14", "1-2", "7 in 6", "1 in 0", "under 21", "1001d6", "d"])
def test_what_is_no_roll_is_refused(text):
    with pytest.raises(Refusal):
        read_trial(text)
