"""The one key that copies the last round for a forum."""

from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.posting import copy_post


def copy_round(frame: Frame) -> None:
    from odd_tracker.model import reports

    desk = frame.desk
    post = reports.post_document(desk.encounter, style=desk.workspace.settings.forum_post)
    what = f"round {reports.rounds_played(desk.encounter)}"
    copy_post(desk, post, what, frame.commands["copy_round"].data())
