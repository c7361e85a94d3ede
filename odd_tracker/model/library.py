"""The referee's prepared, running and finished encounters."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from odd_tracker.domain.changes import Change, SetVisit
from odd_tracker.domain.commands import ChangeSetup
from odd_tracker.domain.fields import fitted_title, read_name
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.state import Setup, State
from odd_tracker.model.encounter import Encounter
from odd_tracker.storage import folders
from odd_tracker.storage.encounter_file import History
from odd_tracker.storage.files import (
    GuardedFile,
    free_path,
    move_into,
)
from odd_tracker.storage.listings import EncounterFolder, Listing, standing

__all__ = ["Library", "Listing"]


class Library:
    """An encounter that is open is changed through the open one, never behind its back."""

    def __init__(self, find_open: Callable[[Path], Encounter | None]) -> None:
        self._find_open = find_open
        self._kept = EncounterFolder(folders.library())
        self._bin = EncounterFolder(folders.deleted())
        self.folder = self._kept.folder

    def listings(self) -> list[Listing]:
        return self._kept.listings()

    def deleted(self) -> list[Listing]:
        return self._bin.listings()

    def copy(self, path: Path) -> Path:
        """A second encounter with the same history. Returns its file.

        A campaign counts a fight once, so the copy of one that has begun is a rehearsal.
        """
        with self._opened(path) as original:
            state = original.state
            begun = state.progress.round or state.progress.outcome
            twin = _rehearsal_of(original) if begun and state.visit else original.twin()
            # Version 1's is applied on request, and then as the same fight.
            if begun and not state.visit:
                twin.id = original.id
        setup = twin.state.setup
        twin.run(ChangeSetup(replace(setup, title=self._free_title(setup.title, "copy"))))
        return self._keep(twin)

    def run_again(self, path: Path) -> Path:
        """A new encounter as that one stood before its fight began. Returns its file.

        For a campaign it is a rehearsal.
        """
        with self._opened(path) as first:
            prep = first.start
            for done in range(1, first.cursor + 1):
                if standing(state := first.state_at(done)) != "prepared":
                    break
                prep = state
            now = first.state.setup
        setup = replace(prep.setup, title=self._free_title(now.title, "run"), notes=now.notes)
        return self._keep(Encounter(_rehearsed(replace(prep, setup=setup))))

    def _keep(self, encounter: Encounter) -> Path:
        path = free_path(self.folder, encounter.state.setup.title)
        GuardedFile(path, make_folder=True).write(encounter.encode())
        return path

    def rename(self, path: Path, title: str) -> Path:
        """Returns its file, whose name follows the title."""
        title = read_name(title)
        return self._change(path, lambda setup: replace(setup, title=title))

    def set_notes(self, path: Path, notes: str) -> None:
        self._change(path, lambda setup: replace(setup, notes=notes))

    def delete(self, path: Path) -> Path:
        """Moves it among the deleted, and returns where it is now.

        An open one lives on in memory, and returns to the library if it is changed again.
        """
        if encounter := self._find_open(path):
            _saved(encounter)
        new = move_into(self._bin.folder, path)
        if encounter:
            encounter.detach()
        return new

    def restore(self, path: Path) -> Path:
        return move_into(self.folder, path)

    def _change(self, path: Path, change: Callable[[Setup], Setup]) -> Path:
        with self._opened(path) as encounter:
            before = encounter.state.setup
            encounter.run(ChangeSetup(change(before)))
            if encounter.state.setup.title != before.title:
                encounter.follow_title(self.folder)
            _saved(encounter)
            return encounter.path or path

    def _free_title(self, title: str, word: str) -> str:
        taken = {listing.title for listing in self.listings()}
        stem = re.sub(rf" \({word} [0-9]+\)$", "", title)
        titles = (fitted_title(stem, f" ({word} {n})") for n in count(2))
        return next(new for new in titles if new not in taken)

    @contextmanager
    def _opened(self, path: Path) -> Iterator[Encounter]:
        if encounter := self._find_open(path):
            yield encounter
            return
        encounter = Encounter.open(path)
        try:
            yield encounter
        finally:
            encounter.close()


def _rehearsed(state: State) -> State:
    return replace(state, visit=replace(state.visit, rehearsal=True)) if state.visit else state


def _rehearsal_of(original: Encounter) -> Encounter:
    """A twin that has been one all along, so that no undo makes it count."""

    def rehearsed(change: Change) -> Change:
        if isinstance(change, SetVisit):
            return SetVisit(replace(change.visit, rehearsal=True))
        return change

    history = History(_rehearsed(original.start))
    for action in original.actions:
        history.add(tuple(replace(e, changes=tuple(map(rehearsed, e.changes))) for e in action))
    return Encounter(history)


def _saved(encounter: Encounter) -> None:
    if (status := encounter.flush()).unsaved:
        raise Refusal(status.message)
