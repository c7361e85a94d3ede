"""Printing and posting a campaign."""

from odd_tracker.domain.record import Refusal
from odd_tracker.ui.expedition.page import Page


def print_out(page: Page) -> None:
    raise Refusal("A campaign cannot be printed yet. Each of its fights can, on its own screen.")


def copy_for_forum(page: Page) -> None:
    raise Refusal("A campaign cannot be posted yet. Each of its fights can, on its own screen.")
