"""The one key that copies the last round for a forum."""

from odd_tracker.ui.fight.frame import Frame

FORUM_FORMATS = {"bbcode": "BBCode", "markdown": "Markdown", "text": "plain text"}


def copy_round(frame: Frame) -> None:
    from odd_tracker.model import reports
    from odd_tracker.report.documents.discord import discord_parts
    from odd_tracker.report.documents.formats import written

    desk, settings = frame.desk, frame.desk.workspace.settings
    post = reports.post_document(desk.encounter, style=settings.forum_post)
    if settings.forum_discord:
        parts, how = discord_parts(post), "for Discord"
    else:
        form = settings.forum_format
        parts, how = [written(post, form)], f"as {FORUM_FORMATS[form]}"
    part, number = desk.copier.copy_next(parts), reports.rounds_played(desk.encounter)
    if len(parts) == 1:
        desk.say(f"Round {number} is copied {how}, as the players may see it.")
        return
    key = frame.commands["copy_round"].data()
    then = f"Paste it, and {key} copies the next." if part < len(parts) else "That is the last."
    desk.say(f"Part {part} of {len(parts)} of round {number} is copied {how}. {then}")
