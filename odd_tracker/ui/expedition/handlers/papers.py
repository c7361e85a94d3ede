"""The latest expedition's log, as a PDF for the referee or a post for the players."""

from odd_tracker.storage.files import legal_name
from odd_tracker.ui.expedition.page import Page
from odd_tracker.ui.widgets.file_chooser import ask_path


def save_pdf(page: Page) -> None:
    from odd_tracker.model.evening import evening_document
    from odd_tracker.ui.printing.pdf import paper_name, write_pdf

    desk = page.desk
    name = f"{legal_name(desk.campaign.title)} log.pdf"
    if path := ask_path(page.window(), desk.workspace, "Save the log", "PDF (*.pdf)", name):
        paper = paper_name(desk.workspace.settings.paper)
        write_pdf(evening_document(desk.campaign, players=False), path, paper)
        desk.say(f"Saved {path.name}: this expedition's log, with what only you may see.")


def copy_for_forum(page: Page) -> None:
    from odd_tracker.model.evening import evening_document
    from odd_tracker.report.documents.discord import discord_parts
    from odd_tracker.report.documents.formats import written

    desk, settings = page.desk, page.desk.workspace.settings
    post = evening_document(desk.campaign, players=True)
    discord = settings.forum_discord
    parts = discord_parts(post) if discord else [written(post, settings.forum_format)]
    part = desk.copier.copy_next(parts)
    what = f"Part {part} of {len(parts)} of this" if parts[1:] else "This"
    then = " Paste it, and copy again for the next." if part < len(parts) else ""
    desk.say(f"{what} expedition's log is copied, as the players may see it.{then}")
