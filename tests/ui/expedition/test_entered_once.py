"""What a referee would otherwise keep on paper, or type twice."""

import pytest

from odd_tracker.domain.campaign.commands import ChangeWatch
from odd_tracker.domain.campaign.state import Watch

BRAND, LIRAEL, WAT = 1, 2, 3
PARTY = (
    "Brand F1 plate sword 7hp",
    "Lirael elf F1/M1 chain sword longbow x20 5hp",
    "Wat F1 spear 4hp 6 torches",
)


@pytest.fixture
def home(referee):
    referee.press("Ctrl+Shift+J", "Enter").enter("Thursday")
    desk = referee.window.expedition.desk
    desk.campaign.dice = referee.dice
    referee.press("Ctrl+K")
    for line in PARTY:
        referee.enter(line)
    referee.press("Esc")
    desk.run(ChangeWatch(Watch(every=0)))
    return referee


def state(referee):
    return referee.window.expedition.desk.campaign.state


def order(referee, text):
    referee.press("Space").enter(text)


def test_an_elf_picks_its_class_by_a_key_in_words_and_on_going_home(home):
    page = home.window.expedition
    assert "Lirael earns as a fighting-man." in page.desk.card().reason
    home.press("c")
    assert "Lirael earns as a magic-user." in page.desk.card().reason
    assert page.table.view.rows[1].experience == "M 0 / 2,500; F 0 / 2,000"
    order(home, "lirael earns as a fighter")
    assert not state(home).members[LIRAEL].earns_other
    home.enter().press("g").enter("300").press("Shift+H")
    home.dialog.fields[f"class {LIRAEL}"].setCurrentText("magic-user")
    home.enter()
    elf = state(home).members[LIRAEL]
    assert (elf.experience, elf.other_experience) == (0, 100)
