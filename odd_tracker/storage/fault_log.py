"""The log of unexpected exceptions."""

import traceback
from datetime import datetime
from pathlib import Path

from odd_tracker import __version__
from odd_tracker.storage import folders

_MOST_BYTES = 1_000_000


def log_fault(fault: BaseException) -> Path | None:
    """The file that it went to, or None if it could not be written."""
    path = folders.logs() / "odd-tracker.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} odd_tracker {__version__}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(heading + "".join(traceback.format_exception(fault)) + "\n")
    except OSError:
        return None
    return path
