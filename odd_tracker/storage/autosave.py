"""Saves a journal on a thread of its own, so that a slow disk never holds up the window."""

import atexit
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol

from odd_tracker.storage.files import Conflict, GuardedFile, NotSaved

# Seconds that a save leaves the window to repaint in, for the two would share Python's one lock.
_HEAD_START = 0.015


class Snapshot(Protocol):
    """All that a save needs, safe to hand to another thread."""

    def encode(self) -> bytes: ...


class SaveStatus(NamedTuple):
    kind: Literal["saved", "saving", "failed", "conflict"]
    message: str = ""

    @property
    def unsaved(self) -> bool:
        """The last save did not work, so closing would lose something."""
        return self.kind in ("failed", "conflict")


class Autosave:
    """Writes the newest snapshot, and skips those that it overtook."""

    def __init__(self, tell: Callable[[SaveStatus], None]) -> None:
        self.status = SaveStatus("saved")
        self._tell = tell
        self._turn = threading.Condition()
        self._waiting: tuple[GuardedFile, Snapshot] | None = None
        self._busy = self._awaited = False
        self._thread: threading.Thread | None = None

    def save(self, file: GuardedFile, snapshot: Snapshot) -> None:
        with self._turn:
            self._waiting, self._busy = (file, snapshot), True
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="autosave", daemon=True)
                self._thread.start()
                atexit.register(self.flush)
            self._turn.notify_all()
            # A failure stays in view until a save succeeds.
            if not self.status.unsaved:
                self.report(SaveStatus("saving"))

    def flush(self) -> SaveStatus:
        with self._turn:
            self._awaited = True
            self._turn.notify_all()
            self._turn.wait_for(lambda: not self._busy)
            self._awaited = False
            return self.status

    def close(self) -> SaveStatus:
        """Flushes, and lets the thread end. A later save starts another."""
        with self._turn:
            self.flush()
            self._thread = None
            atexit.unregister(self.flush)
            self._turn.notify_all()
            return self.status

    def report(self, status: SaveStatus) -> None:
        """Listeners are told under the lock, so that they hear of changes in their true order."""
        with self._turn:
            if status != self.status:
                self.status = status
                # A listener whose window has gone must not stop the saving.
                with suppress(Exception):
                    self._tell(status)

    def _work(self) -> None:
        while job := self._next():
            status = _write(*job)
            with self._turn:
                if self._waiting is None or status.unsaved:
                    self.report(status)
                else:
                    self.report(SaveStatus("saving"))
                self._busy = self._waiting is not None
                self._turn.notify_all()

    def _next(self) -> tuple[GuardedFile, Snapshot] | None:
        with self._turn:
            while self._thread is threading.current_thread():
                if self._waiting:
                    self._turn.wait_for(lambda: self._awaited, _HEAD_START)
                    job, self._waiting = self._waiting, None
                    return job
                self._turn.wait()
        return None


def _write(file: GuardedFile, snapshot: Snapshot) -> SaveStatus:
    try:
        file.write(snapshot.encode())
    except Conflict as conflict:
        return SaveStatus("conflict", str(conflict))
    except NotSaved as failure:
        return SaveStatus("failed", str(failure))
    except Exception as error:  # out of memory, say: the referee must still hear of it
        return SaveStatus("failed", str(NotSaved(file.path, repr(error)[:120])))
    return SaveStatus("saved")
