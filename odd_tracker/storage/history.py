"""A journal's actions from its start, with the state after any number of them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any, Generic, Self, TypeVar

import msgspec
from msgspec import json

from odd_tracker.domain import limits
from odd_tracker.domain.record import Refusal
from odd_tracker.storage.documents import complaint

S = TypeVar("S")  # a state
E = TypeVar("E")  # an entry

# A state is kept each time this many entries have passed; the others are folded when wanted.
_CHECKPOINT_ENTRIES = 100


def one_line(value: object) -> bytes:
    return json.format(json.encode(value), indent=0)


@dataclass(frozen=True)
class Form(Generic[S, E]):
    """What sets one kind of journal apart from another."""

    state: type[S]
    action: Any  # the type of a tuple of its entries
    apply: Callable[..., S]
    check_state: Callable[[S], None]
    checked_apply: Callable[[S, tuple[E, ...], int], S]


class Checkpoint(Generic[S]):
    """The state after so many actions. It is encoded, or decoded, only when that is wanted."""

    def __init__(self, count: int, shape: type[S], state: S | None, encoded: bytes = b"") -> None:
        self.count = count
        self._shape, self._state, self._encoded = shape, state, encoded

    @property
    def state(self) -> S:
        if self._state is None:
            self._state = json.decode(self._encoded, type=self._shape)
        return self._state

    @property
    def encoded(self) -> bytes:
        self._encoded = self._encoded or json.encode(self._state)
        return self._encoded


class Timeline(Generic[S, E]):
    """It holds nothing unsound, so whatever is saved from it can be opened again."""

    def __init__(self, start: S, form: Form[S, E]) -> None:
        form.check_state(start)
        self.form = form
        self.start = start
        self.state = start  # at the cursor
        self.cursor = 0
        # Each action as the file has it, so that a save is a join; with those that can be redone.
        self.encoded: list[bytes] = []
        self.checkpoints = [Checkpoint(0, form.state, start)]
        self._actions: list[tuple[E, ...] | None] = []  # None until it is decoded
        self._entries = [0]  # how many there are in the first n actions
        self._bytes = [0]  # and how long those are

    def replay(self, actions: Iterable[tuple[E, ...]], cursor: int, state: S) -> Self:
        """Takes a file's actions, and refuses the first that makes no sense."""
        for number, action in enumerate(actions, 1):
            try:
                if not action:
                    raise Refusal("It has no entries.")
                self.add(action)
            except Refusal as refusal:
                raise Refusal(f"action {number:,} makes no sense. {refusal}") from None
        if not 0 <= cursor <= len(self):
            raise Refusal(f"its cursor must be from 0 to {len(self):,}, its last action")
        self.go_to(cursor)
        if self.state != state:
            raise Refusal("its state does not follow from its actions, so one has been edited")
        return self

    def trust(
        self, actions: list[bytes], checkpoints: Sequence[tuple[int, bytes]], cursor: int, state: S
    ) -> Self:
        """Takes, unread, what a timeline is known to have saved. Each counts as one entry."""
        self.encoded, self._actions = actions, [None] * len(actions)
        self._entries = list(range(len(actions) + 1))
        self._bytes = list(accumulate(map(len, actions), initial=0))
        self.checkpoints += [Checkpoint(n, self.form.state, None, data) for n, data in checkpoints]
        self.cursor, self.state = cursor, state
        return self

    def __len__(self) -> int:
        return len(self.encoded)

    def action(self, index: int) -> tuple[E, ...]:
        action = self._actions[index]
        if action is None:
            action = self._actions[index] = json.decode(self.encoded[index], type=self.form.action)
        return action

    def between(self, first: int, last: int) -> list[tuple[E, ...]]:
        kept = self._actions[first:last]
        return [action or self.action(index) for index, action in enumerate(kept, first)]

    @property
    def actions(self) -> list[tuple[E, ...]]:
        return self.between(0, len(self))

    def holding(self, text: str) -> Iterator[int]:
        """The places of the done actions that store that text, the latest first. None is read."""
        wanted, encoded = json.encode(text), self.encoded
        return (index for index in range(self.cursor - 1, -1, -1) if wanted in encoded[index])

    def check_storable(self, action: tuple[E, ...]) -> None:
        """Refuses a new action that a file could not give back."""
        # The file also holds the present state, which can be as large as all that led to it.
        most = limits.STORED_BYTES // 2
        try:
            data = json.encode(action)
            if len(data) + self._bytes[self.cursor] > most:
                raise Refusal(
                    f"That is too much to save: the limit is {most // 1_000_000} MB of actions. "
                    "Each member of a group has its own copy of the notes."
                )
            json.decode(data, type=self.form.action)
        except UnicodeEncodeError:
            raise Refusal("Some of that text is not valid Unicode.") from None
        except msgspec.DecodeError as error:
            raise Refusal(f"That could not be saved: {complaint(error)}.") from None

    def add(self, action: tuple[E, ...]) -> None:
        """Takes the place of whatever could have been redone. A refusal changes nothing."""
        cursor = self.cursor
        state = self.form.checked_apply(self.state, action, self._entries[cursor])
        encoded = b"[\n      %s\n    ]" % b",\n      ".join(map(one_line, action))
        self._actions[cursor:] = [action]
        self.encoded[cursor:] = [encoded]
        self._entries[cursor + 1 :] = [self._entries[cursor] + len(action)]
        self._bytes[cursor + 1 :] = [self._bytes[cursor] + len(encoded)]
        while self.checkpoints[-1].count > cursor:
            self.checkpoints.pop()
        self.state, self.cursor = state, cursor + 1
        if self._entries[-1] - self._entries[self.checkpoints[-1].count] >= _CHECKPOINT_ENTRIES:
            self.checkpoints.append(Checkpoint(self.cursor, self.form.state, state))

    def go_to(self, count: int) -> None:
        self.state, self.cursor = self.state_at(count), count

    def state_at(self, count: int) -> S:
        if not 0 <= count <= len(self):
            raise IndexError(count)
        nearest = self.checkpoints[bisect_right(self.checkpoints, count, key=_count) - 1]
        if nearest.count <= self.cursor <= count:
            done, state = self.cursor, self.state
        else:
            done, state = nearest.count, nearest.state
        if done == count:
            return state
        return self.form.apply(state, *chain.from_iterable(self.between(done, count)))


def _count(checkpoint: Checkpoint[S]) -> int:
    return checkpoint.count
