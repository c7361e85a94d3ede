"""Copies a document in the chosen forum format, a part at a time for Discord."""

from typing import TYPE_CHECKING

from odd_tracker.report import words
from odd_tracker.ui.desk import BaseDesk

if TYPE_CHECKING:
    from odd_tracker.report.documents.document import Document

FORUM_FORMATS = {"bbcode": "BBCode", "markdown": "Markdown", "text": "plain text"}


def copy_post(desk: BaseDesk, post: "Document", what: str, key: str) -> None:
    """`what` is such as "round 2", and `key` is the one that was pressed."""
    from odd_tracker.report.documents.discord import discord_parts
    from odd_tracker.report.documents.formats import written

    settings = desk.workspace.settings
    if settings.forum_discord:
        parts, how = discord_parts(post), "for Discord"
    else:
        form = settings.forum_format
        parts, how = [written(post, form)], f"as {FORUM_FORMATS[form]}"
    part = desk.copier.copy_next(parts)
    if len(parts) == 1:
        desk.say(f"{words.capital(what)} is copied {how}, as the players may see it.")
        return
    then = f"Paste it, and {key} copies the next." if part < len(parts) else "That is the last."
    desk.say(f"Part {part} of {len(parts)} of {what} is copied {how}. {then}")
