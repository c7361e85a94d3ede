"""A folder of saved files, listed without opening them in full."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, Literal, NamedTuple, TypeVar

from odd_tracker.domain.state import State
from odd_tracker.storage.encounter_file import decode_present
from odd_tracker.storage.files import Unreadable, read_file, real

L = TypeVar("L")
Standing = Literal["prepared", "running", "finished", "damaged"]


class Listing(NamedTuple):
    path: Path
    modified: float  # seconds since 1970
    standing: Standing
    title: str
    notes: str = ""
    round: int = 0
    names: tuple[str, ...] = ()  # a group stands once, as "8 × Goblin"
    problem: str = ""  # why a damaged one cannot be opened
    id: str = ""

    def matches(self, query: str) -> bool:
        """Whether every word of the query is in its title, notes, standing or names."""
        text = " ".join((self.title, self.notes, self.standing, *self.names)).casefold()
        return all(word in text for word in query.casefold().split())


def standing(state: State) -> Standing:
    progress = state.progress
    if progress.outcome:
        return "finished"
    return "running" if progress.round or progress.stage != "prep" else "prepared"


class Folder(Generic[L]):
    def __init__(self, folder: Path, read: Callable[[Path, float], L]) -> None:
        self.folder = real(folder)
        self._read = read
        self._seen: dict[tuple[Path, int, int, int], L] = {}

    def listings(self) -> list[L]:
        """The newest first. Only files that have changed since the last call are read."""
        seen = {}
        for path in self.paths():
            with suppress(OSError):
                found = path.stat()
                stamp = (path, found.st_mtime_ns, found.st_size, found.st_ino)
                seen[stamp] = self._seen.get(stamp) or self._read(path, found.st_mtime)
        self._seen = seen
        return [seen[stamp] for stamp in sorted(seen, key=lambda stamp: (-stamp[1], stamp[0]))]

    def paths(self) -> list[Path]:
        try:
            paths = list(self.folder.iterdir())
        except OSError:
            return []
        return [path for path in paths if path.suffix.lower() == ".json" and path.name[0] != "."]


class EncounterFolder(Folder[Listing]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _listing)


def _listing(path: Path, modified: float) -> Listing:
    try:
        encounter_id, state = decode_present(read_file(path), path)
    except Unreadable as damage:
        return Listing(path, modified, "damaged", path.stem, problem=str(damage))
    names: list[str] = []
    for group in state.groups():
        kind = group[0].sheet.kind or group[0].name
        if len(group) > 1:
            names.append(f"{len(group)} × {kind}")
        names += [one.name for one in group if len(group) == 1 or not one.name.startswith(kind)]
    setup = state.setup
    return Listing(
        path,
        modified,
        standing(state),
        setup.title,
        setup.notes,
        state.progress.round,
        tuple(names),
        id=encounter_id,
    )
