"""The open encounter: the one gate for every change, with its undo and its saving."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from random import Random

from odd_tracker.domain.attack import Matchup
from odd_tracker.domain.commands import ChangeRules, Command, Correct, Together
from odd_tracker.domain.dice import Dice, Roll, RolledDice, Throw
from odd_tracker.domain.facts import Attacked, Awarded, Corrected, Harm
from odd_tracker.domain.journal import Action, Entry
from odd_tracker.domain.options import HouseCell
from odd_tracker.domain.prompts import Outlook, Prompt
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.storage import folders
from odd_tracker.storage.autosave import Autosave, SaveStatus
from odd_tracker.storage.encounter_file import (
    Snapshot,
    check_storable,
    decode_encounter,
    file_to_replace,
)
from odd_tracker.storage.files import GuardedFile, free_path, move_file, read_file
from odd_tracker.storage.history import History
from odd_tracker.storage.listings import EncounterFolder
from odd_tracker.storage.tables import load_tables

__all__ = ["Encounter", "SaveStatus"]


class Encounter:
    """It lives in memory alone until it is given a file; from then on it saves every change.

    The rules are imported only when they are asked something: opening a fight needs none.
    """

    def __init__(
        self, start: State | History, dice: Dice | None = None, encounter_id: str = ""
    ) -> None:
        self.id = encounter_id or _new_id()
        self.dice = dice or RolledDice(Random().random)
        self.closed = False
        self._history = start if isinstance(start, History) else History(start)
        self._file: GuardedFile | None = None
        self._listeners: list[Callable[[], object]] = []
        self._save_listeners: list[Callable[[SaveStatus], object]] = []
        self._autosave = Autosave(self._tell_of_save)
        self._prompts: dict[int, Prompt] = {}
        self._outlook: Outlook | None = None

    @classmethod
    def open(cls, path: Path, dice: Dice | None = None, *, saving: bool = True) -> "Encounter":
        """Raises Unreadable. Without `saving`, changes stay in memory."""
        data = read_file(path)
        encounter_id, history = decode_encounter(data, path)
        encounter = cls(history, dice, encounter_id)
        if saving:
            encounter._file = GuardedFile(path, data)
        return encounter

    def twin(self) -> "Encounter":
        """Another encounter with the same past, in memory alone."""
        history = History(self.start)
        for action in self.actions:
            history.add(action)
        return Encounter(history)

    # What it holds

    @property
    def state(self) -> State:
        return self._history.state

    @property
    def start(self) -> State:
        return self._history.start

    @property
    def tables(self) -> Tables:
        return load_tables(self.state.house)

    @property
    def cursor(self) -> int:
        """How many actions there are to undo."""
        return self._history.cursor

    @property
    def actions(self) -> list[Action]:
        return self._history.actions[: self.cursor]

    @property
    def redoable(self) -> Action | None:
        actions = self._history.actions
        return actions[self.cursor] if self.cursor < len(actions) else None

    def entries(self) -> list[Entry]:
        return list(chain.from_iterable(self.actions))

    def state_at(self, n_actions: int) -> State:
        return self._history.state_at(n_actions)

    def standing_harm(self, entry_index: int) -> Harm | None:
        """The wound that an attack dealt, as it stands after any corrections."""
        entries = self.entries()
        harm = _attack(entries, entry_index).harm
        for entry in entries[entry_index:]:
            if isinstance(entry.fact, Corrected) and entry.fact.entry == entry_index:
                harm = entry.fact.harm
        return harm

    def standing_award(self) -> Awarded | None:
        """The experience last shared out, which took the place of any before it."""
        facts = (entry.fact for entry in reversed(self.entries()))
        return next((fact for fact in facts if isinstance(fact, Awarded)), None)

    def correction(self, entry_index: int, target: int, damage: int) -> Correct:
        standing = self.standing_harm(entry_index)
        return Correct(entry_index, self.entries()[entry_index], standing, target, damage)

    # What the rules say of it

    def prompt(self, who: int = 0) -> Prompt:
        from odd_tracker.rules import engine

        if who not in self._prompts:
            self._prompts[who] = engine.prompt(self.state, self.tables, who)
        return self._prompts[who]

    def outlook(self) -> Outlook:
        from odd_tracker.rules import engine

        if self._outlook is None:
            self._outlook = engine.outlook(self.state, self.tables)
        return self._outlook

    def matchup(self, striker: int, target: int) -> Matchup:
        from odd_tracker.rules.analysis import matchups

        return matchups.matchup(self.state, striker, target, self.tables)

    def preview(self, command: Command) -> Action | None:
        """What the command would do, or None if that depends on a roll."""
        with suppress(_RollNeeded):
            return self._decide(command, _NoDice())
        return None

    def _decide(self, command: Command, dice: Dice) -> Action:
        from odd_tracker.rules import engine

        tables = load_tables(_house_after(command, self.state.house))
        return engine.decide(self.state, command, tables, dice)

    # Changes

    def run(self, command: Command) -> Action:
        """One undo step, saved at once; none if the action is empty. A failure changes nothing."""
        action = self._decide(command, self.dice)
        if action:
            check_storable(action, self._history)
            self._history.add(action)
            self._changed()
        return action

    def undo(self) -> Action | None:
        """Returns the action undone, or None where there is none."""
        if not self.cursor:
            return None
        action = self._history.actions[self.cursor - 1]
        self.go_to(self.cursor - 1)
        return action

    def redo(self) -> Action | None:
        if action := self.redoable:
            self.go_to(self.cursor + 1)
        return action

    def go_to(self, n_actions: int) -> None:
        if n_actions != self.cursor:
            self._history.go_to(n_actions)
            self._changed()

    def subscribe(self, callback: Callable[[], object]) -> None:
        """Called after each change, on the thread that made it."""
        self._listeners.append(callback)

    def _changed(self, save: bool = True) -> None:
        self._prompts, self._outlook = {}, None
        if save:
            self.retry_save()
        for callback in list(self._listeners):
            callback()

    # Its file

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def save_status(self) -> SaveStatus:
        return self._autosave.status

    def on_save(self, callback: Callable[[SaveStatus], object]) -> None:
        """Called with each new status, perhaps on the writer's thread. It must not wait."""
        self._save_listeners.append(callback)

    def _tell_of_save(self, status: SaveStatus) -> None:
        for callback in list(self._save_listeners):
            callback(status)

    def encode(self) -> bytes:
        """What its file holds."""
        return self._snapshot().encode()

    def _snapshot(self) -> Snapshot:
        return Snapshot.of(self.id, self._history)

    def retry_save(self) -> None:
        if self._file:
            self._autosave.save(self._file, self._snapshot())

    def keep_in(self, folder: Path) -> None:
        """Gives it a new file there, named after its title. A failure shows in the status."""
        path = free_path(folder, self.state.setup.title)
        self._file = GuardedFile(path, make_folder=True)
        self.retry_save()

    def move_to(self, path: Path) -> None:
        """Renames its file. Raises NotSaved if that name is taken."""
        self.flush()
        if self._file:
            move_file(self._file.path, path)
            self._file = GuardedFile(path, self._file.known)

    def save_as(self, path: Path) -> None:
        """Writes there now, and from now on. NotSaved changes nothing.

        A file that it replaces goes among the deleted, for a backup lasts only one action.
        """
        self.flush()
        file, kept = file_to_replace(path), None
        if file.known and not (self._file and self._file.known == file.known):
            kept = free_path(folders.deleted(), path.stem, path.suffix)
        file.write(self.encode(), kept)
        self._file = file
        self._autosave.report(SaveStatus("saved"))
        self._changed(save=False)

    def save_copy(self) -> Path:
        """Ends a conflict by going on in a new file beside the other's, which stays as it is."""
        path, shared_id = self._path(), self.id
        self.flush()
        self._part_from_file()
        try:
            self.save_as(free_path(path.parent, f"{path.stem} (my copy)"))
        except Refusal:
            self.id = shared_id
            raise
        return self._path()

    def reload(self) -> None:
        """Ends a conflict by taking what the file holds now. What is not saved is given up."""
        self.flush()
        path = self._path()
        if not path.exists():  # renamed, perhaps
            listings = EncounterFolder(path.parent).listings()
            path = next((one.path for one in listings if one.id == self.id), path)
        theirs = Encounter.open(path)
        self.id, self._history, self._file = theirs.id, theirs._history, theirs._file
        self._autosave.report(SaveStatus("saved"))
        self._changed(save=False)

    def detach(self) -> None:
        """Lets go of its file, which has been deleted, and lives on in memory."""
        self.flush()
        self._file = None
        self._part_from_file()

    def _part_from_file(self) -> None:
        """It becomes another encounter, unless it has begun: the party counts a fight once."""
        if not self.state.progress.round:
            self.id = _new_id()

    def _path(self) -> Path:
        if self.path is None:
            raise Refusal("This encounter has no file yet.")
        return self.path

    def flush(self) -> SaveStatus:
        """Waits until every change has been written, or has failed to be."""
        return self._autosave.flush()

    def close(self) -> SaveStatus:
        """Flushes, with one more try after a failure."""
        if not self.closed and self.flush().kind == "failed":
            self.retry_save()
        self.closed = True
        return self._autosave.close()


def _new_id() -> str:
    return os.urandom(16).hex()


def _attack(entries: list[Entry], index: int) -> Attacked:
    fact = entries[index].fact if 0 <= index < len(entries) else None
    if not isinstance(fact, Attacked):
        raise Refusal("Only a blow or a shot can be corrected.")
    return fact


def _house_after(command: Command, house: tuple[HouseCell, ...]) -> tuple[HouseCell, ...]:
    if isinstance(command, Together):
        for part in command.commands:
            house = _house_after(part, house)
    return command.house if isinstance(command, ChangeRules) else house


class _RollNeeded(Exception):
    pass


class _NoDice:
    def roll(self, throw: Throw) -> Roll:
        if throw.count:
            raise _RollNeeded
        return Roll(0)
