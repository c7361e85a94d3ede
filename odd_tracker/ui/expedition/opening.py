"""Opening a campaign, whose file may be damaged. This much is quick to import."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from odd_tracker.model.workspace import CannotOpen
from odd_tracker.ui.fight.frame import Frame

if TYPE_CHECKING:
    from odd_tracker.model.campaign import Campaign


def open_campaign(frame: Frame, get: Callable[[], "Campaign | None"]) -> None:
    """A damaged file's backup is offered."""
    try:
        if campaign := get():
            frame.desk.explore(campaign)
    except CannotOpen as fault:
        offers = []
        if fault.backup:
            recovered = partial(frame.desk.campaigns.open_backup, fault.backup)
            offers.append(("Open the last good backup", partial(open_campaign, frame, recovered)))
        frame.warn(str(fault), offers)
