"""Opens the prep's dialogs. Each is imported only then, so that the window starts sooner."""

from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.prep.saved_party import with_party


def quick_add(frame: Frame, text: str = "") -> None:
    from odd_tracker.ui.prep.quick_add import QuickAdd

    if frame.pages.currentWidget() is not frame.fight_page:
        frame.desk.open(frame.desk.encounter)
    QuickAdd(frame).entry.insert(text)


def bestiary(frame: Frame) -> None:
    from odd_tracker.ui.prep.bestiary_dialog import BestiaryDialog

    BestiaryDialog(frame).open()


def party(frame: Frame) -> None:
    from odd_tracker.ui.prep.party_dialog import PartyDialog

    with_party(frame, lambda campaign: PartyDialog(frame, campaign).open())


def wandering(frame: Frame) -> None:
    from odd_tracker.ui.prep.wandering_dialog import WanderingDialog

    WanderingDialog(frame).open()


def library(frame: Frame) -> None:
    from odd_tracker.ui.prep.library_dialog import LibraryDialog

    LibraryDialog(frame).open()
