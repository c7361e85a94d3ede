"""What mypy cannot see: the tables by prompt type, and the setters that mirror records."""

from typing import get_args, get_type_hints

import pytest

from odd_tracker.domain import commands, facts, prompts, state
from odd_tracker.domain.combatant import Aim, Deeds, Status
from odd_tracker.domain.record import Record
from odd_tracker.report.prompts import WORDINGS
from odd_tracker.rules.flow.prompts import PROMPTS
from odd_tracker.rules.setters import AimFields, DeedsFields, ProgressFields, StatusFields


@pytest.mark.parametrize("table", [PROMPTS, WORDINGS], ids=["rules", "words"])
def test_every_prompt_has_its_row(table):
    assert set(table) == set(get_args(prompts.Prompt))


def test_no_prompt_or_fact_is_left_out_of_its_union():
    asks = {kind for name, kind in vars(prompts).items() if name.startswith("Ask")}
    assert asks <= set(get_args(prompts.Prompt))
    assert set(facts.Noted.__base__.__subclasses__()) == set(get_args(facts.Fact))


@pytest.mark.parametrize(
    ("fields", "record"),
    [
        (StatusFields, Status),
        (DeedsFields, Deeds),
        (AimFields, Aim),
        (ProgressFields, state.Progress),
    ],
)
def test_a_setter_takes_the_fields_of_its_record(fields, record):
    assert issubclass(record, Record)
    assert get_type_hints(fields) == get_type_hints(record)


def test_names_of_release_1_still_import():
    assert (commands.Mark, facts.Reckoning) == (commands.SetMark, facts.PowerRoll)
    assert (prompts.Reckoned, state.Cue) == (prompts.Losses, state.Queued)
