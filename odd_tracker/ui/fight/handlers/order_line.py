"""Orders in words: one on the Now card, or many from the clipboard."""

from odd_tracker.domain.record import Refusal
from odd_tracker.ui.fight.frame import Frame


def open_line(frame: Frame) -> None:
    raise Refusal("Orders cannot be read yet.")


def paste_orders(frame: Frame) -> None:
    raise Refusal("Orders cannot be read yet.")
