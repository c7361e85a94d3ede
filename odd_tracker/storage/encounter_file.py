"""The encounter file. Reading it folds the entries, and never runs the rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct, json

from odd_tracker.domain import limits
from odd_tracker.domain.journal import Action
from odd_tracker.domain.record import Record, Refusal, replace
from odd_tracker.domain.state import State
from odd_tracker.storage.documents import Kind, complaint, reading
from odd_tracker.storage.files import (
    GuardedFile,
    Unreadable,
    backup_of,
    check_replaceable,
    free_path,
    is_stream,
    read_file,
    saving,
    write_file,
)
from odd_tracker.storage.history import History, one_line
from odd_tracker.storage.version_1 import upgraded_actions, with_its_hydra


class _Saved(Record, frozen=True):
    id: str
    cursor: int
    start: State
    actions: list[Action]
    state: State


class _Present(Struct):
    id: str
    state: State


def _from_version_1(old: _Saved) -> _Saved:
    actions = upgraded_actions(old.start, old.actions)
    start, state = with_its_hydra(old.start), with_its_hydra(old.state)
    return replace(old, start=start, actions=actions, state=state)


ENCOUNTER = Kind("encounter", _Saved, migrations=(_from_version_1,))


class Snapshot(NamedTuple):
    """All that a save needs, safe to hand to another thread."""

    id: str
    cursor: int
    start: State
    actions: Sequence[bytes]
    state: State

    @classmethod
    def of(cls, encounter_id: str, history: History) -> "Snapshot":
        actions = tuple(history.encoded)
        return cls(encounter_id, history.cursor, history.start, actions, history.state)

    def encode(self) -> bytes:
        """One combatant or one entry to a line."""
        header = ENCOUNTER.header | {"id": self.id, "cursor": self.cursor}
        head = {key: one_line(value) for key, value in header.items()}
        opening = _fields(head | {"start": _state(self.start)}, 1)
        closing = _fields({"state": _state(self.state)}, 1)
        actions = b",\n    ".join(self.actions)
        return b"".join(
            (b"{", opening, b',\n  "actions": [\n    ', actions, b"\n  ],", closing, b"\n}\n")
        )


def _fields(fields: Mapping[str, bytes], depth: int) -> bytes:
    margin = b"\n" + b"  " * depth
    return b",".join([b'%s"%s": %s' % (margin, key.encode(), fields[key]) for key in fields])


def _state(state: State) -> bytes:
    rest = msgspec.to_builtins(replace(state, combatants={}))
    fields = {key: one_line(value) for key, value in rest.items()}
    combatants = {str(who): one_line(one) for who, one in state.combatants.items()}
    fields["combatants"] = b"{%s\n    }" % _fields(combatants, 3)
    return b"{%s\n  }" % _fields(fields, 2)


def decode_encounter(data: bytes, path: Path) -> tuple[str, History]:
    """The encounter's id and its history, at the saved cursor."""
    saved = ENCOUNTER.decode(data, path)
    with reading(path):
        if not 0 <= saved.cursor <= len(saved.actions):
            raise Refusal(f"its cursor must be from 0 to {len(saved.actions):,}, its last action")
        place = "its start"
        try:
            # An editor may have sorted the keys as text.
            in_order = dict(sorted(saved.start.combatants.items()))
            history = History(replace(saved.start, combatants=in_order))
            for number, action in enumerate(saved.actions, 1):
                place = f"action {number:,}"
                if not action:
                    raise Refusal("It has no entries.")
                history.add(action)
        except Refusal as refusal:
            raise Refusal(f"{place} makes no sense. {refusal}") from None
        history.go_to(saved.cursor)
        if history.state != saved.state:
            raise Refusal("its state does not follow from its actions, so one has been edited")
    return saved.id, history


def decode_present(data: bytes, path: Path) -> tuple[str, State]:
    """The id and the current state alone, for a listing: quick, unchecked and not migrated."""
    present = ENCOUNTER.decode_part(data, path, _Present)
    return present.id, present.state


def file_to_replace(path: Path) -> GuardedFile:
    """The place for an encounter, with whatever is there now. Our other files are refused."""
    with saving(path):
        check_replaceable(path, ENCOUNTER.name)
        return GuardedFile(path, read_file(path) if path.is_file() else None)


def write_encounter(path: Path, data: bytes) -> Path | None:
    """Writes over what is there, and returns where that has been kept."""
    with saving(path):
        if is_stream(path):
            write_file(path, data)
            return None
    file = file_to_replace(path)
    if file.known == data:
        return None
    kept = None
    if file.known:
        kept = backup_of(file.path)
        try:
            decode_present(file.known, path)
        except Unreadable:
            if kept.exists():  # it may be the last sound version
                kept = free_path(kept.parent, f"{file.path.stem} (replaced)", file.path.suffix)
    file.write(data, kept)
    return kept


def check_storable(action: Action, history: History) -> None:
    """Refuses a new action that a file could not give back."""
    # The file also holds the present state, which can be as large as all that led to it.
    most = limits.STORED_BYTES // 2
    try:
        data = json.encode(action)
        if len(data) + sum(map(len, history.encoded[: history.cursor])) > most:
            raise Refusal(
                f"That is too much to save: the limit is {most // 1_000_000} MB of actions. "
                "Each member of a group has its own copy of the notes."
            )
        json.decode(data, type=Action)
    except UnicodeEncodeError:
        raise Refusal("Some of that text is not valid Unicode.") from None
    except msgspec.DecodeError as error:
        raise Refusal(f"That could not be saved: {complaint(error)}.") from None
