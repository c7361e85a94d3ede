"""Rosters in and out of files."""

from pathlib import Path

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Reading
from odd_tracker.domain.tables import Tables
from odd_tracker.rosters.reading import decode, read_text
from odd_tracker.storage.bestiary import book_monsters


def read_roster(path: Path, tables: Tables) -> Reading:
    """Reads a file of any roster format. Its unreadable lines are the reading's problems."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        return read_text(decode(data), tables, Bestiary(book_monsters()))
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"Cannot read {path.name}. {refusal}") from None
