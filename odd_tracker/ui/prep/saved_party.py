"""The saved party on its way into an encounter, and out of one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from odd_tracker.domain.record import Refusal
from odd_tracker.report import words
from odd_tracker.storage.documents import Store
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.widgets.choice import Choice
from odd_tracker.ui.widgets.parts import key_name

if TYPE_CHECKING:
    from odd_tracker.model.party import SavedParty


def recovery(store: Store[Any]) -> tuple[str, str, Callable[[], str]]:
    """What to say of a damaged file, what to offer, and the deed that is offered."""
    backed_up = store.backup() is not None

    def recover() -> str:
        aside = store.recover()
        done = "The backup is in use." if backed_up else "Started afresh."
        return f"{done} The damaged file is kept as {aside.name}." if aside else ""

    offer = "Use the last good backup" if backed_up else "Set it aside and start afresh"
    return f"{store.problem} It is left as it is.", offer, recover


def _sound_party(frame: Frame, again: Callable[[Frame], object]) -> "SavedParty | None":
    from odd_tracker.model.party import SavedParty

    party = SavedParty()
    if not party.store.problem:
        return party
    message, offer, recover = recovery(party.store)

    def go_on() -> None:
        frame.desk.say(recover())
        frame.trouble.hide()
        again(frame)

    frame.warn(message, [(offer, go_on)])
    return None


def update_party(frame: Frame) -> None:
    """A fight that has not begun takes the party as it is today."""
    desk = frame.desk
    if desk.state.progress.round or not any(o.sheet.member for o in desk.state.combatants.values()):
        return
    party = _sound_party(frame, update_party)
    try:
        if party and (command := party.muster(desk.encounter)) and desk.run(command):
            desk.say("The party is here as it is today. Undo puts it back as it was prepped.")
    except Refusal as refusal:
        frame.warn(f"The party is still as it was prepped. {refusal}")


def apply_to_party(frame: Frame) -> None:
    encounter = frame.desk.encounter
    if not encounter.state.progress.round:
        raise Refusal("This fight has not begun, so there is nothing to apply to the party.")
    if not (party := _sound_party(frame, apply_to_party)):
        return
    strangers = [one.id for one in party.strangers(encounter.state)]
    if strangers and not party.is_in(encounter.state):
        who = words.names(encounter.state, strangers, 3)
        frame.picker.pick(
            "These fighters are not the saved party yet",
            [Choice(f"Save {who}, and apply", True), Choice("Leave the party as it is", False)],
            partial(_save_and_apply, frame, party),
            hint="Saved, they join any encounter as this fight has left them. One who has a "
            "member's name is taken for that member.",
        )
    else:
        _apply(frame, party)


def _save_and_apply(frame: Frame, party: "SavedParty", wanted: bool) -> None:
    if wanted:
        _apply(frame, party, enlist=True)


def _apply(frame: Frame, party: "SavedParty", enlist: bool = False) -> None:
    from odd_tracker.report.members import carried_on

    encounter, before = frame.desk.encounter, party.members
    again = party.is_applied(encounter)
    if enlist:
        party.enlist_from(encounter)
    party.apply(encounter)
    if changes := carried_on(before, party.members):
        said = f"Applied to the party: {changes}."
    elif again:
        said = "The party has this fight's result. Nothing is counted twice."
    else:
        said = "Applied to the party, which came through unchanged."
    if strangers := [one.id for one in party.strangers(encounter.state)]:
        said += f" Not of the saved party: {words.names(encounter.state, strangers, 3)}."
    frame.desk.say(f"{said} {key_name(frame.commands['party'])} shows the party, and rests it.")
