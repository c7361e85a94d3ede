"""Keeping several campaigns, and fighting a prepared encounter in one."""

from odd_tracker.domain.commands import ChangeSetup
from odd_tracker.domain.record import replace


def begin(referee, name, *members):
    referee.press("Ctrl+Shift+J", "Ctrl+N").enter(name).press("Ctrl+K")
    for line in members:
        referee.enter(line)
    return referee.press("Esc")


def names(referee):
    return sorted(one.name for one in referee.desk.campaigns.listings())


def test_a_campaign_is_renamed_deleted_and_restored_with_its_party(referee):
    begin(referee, "Thursday", "Aldous F4 17hp")
    referee.press("Ctrl+Shift+J", "F2").enter("Friday")
    assert names(referee) == ["Friday"]
    referee.press("Alt+D")
    assert names(referee) == []
    referee.press("Ctrl+Z", "Enter")
    state = referee.window.expedition.desk.campaign.state
    assert (state.name, [one.name for one in state.marching()]) == ("Friday", ["Aldous"])


def test_a_prepared_encounter_is_fought_by_the_campaign_that_is_open(referee):
    referee.press("Ctrl+K").enter("2 orcs").press("Esc")
    referee.run(ChangeSetup(replace(referee.state.setup, title="Cellar")))
    begin(referee, "Forum", "Wren C2 8hp")
    begin(referee, "Thursday", "Aldous F4 17hp").enter()
    referee.press("E").enter("Cellar")
    assert [one.name for one in referee.state.in_order()] == ["Aldous", "Orc 1", "Orc 2"]
    assert (referee.state.visit.name, referee.state.visit.turn) == ("Thursday", 1)
