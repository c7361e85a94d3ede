"""Short ways to keep a party and to fight with it, in the window."""

from odd_tracker.domain.commands import SetFate


def campaign(referee):
    return referee.desk.campaigns.party()


def names(referee):
    return [one.name for one in referee.state.in_order()]


def members(referee):
    return [(one.name, one.status.hp) for one in campaign(referee).state.in_order()]


def found(referee, name, *lines):
    """A second campaign, whose party joins the open encounter."""
    return referee.press("Ctrl+J", "Alt+W").enter(name).enter(*lines, "")


def begin(referee, *lines):
    referee.press("Ctrl+K").enter(*lines).press("Esc")
    assert referee.enter().state.progress.round
    return referee


def win(referee):
    foes = tuple(one.id for one in referee.state.in_order() if one.side == "foes")
    return referee.run(SetFate(foes, "slain"))
