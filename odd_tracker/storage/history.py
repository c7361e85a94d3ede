"""An encounter's actions from its start, with the state after any number of them."""

from bisect import bisect_right
from itertools import chain

from msgspec import json

from odd_tracker.domain.journal import Action, apply
from odd_tracker.domain.state import State
from odd_tracker.storage.soundness import check_state, checked_apply

# A state is kept each time this many entries have passed; the others are folded when wanted.
_CHECKPOINT_ENTRIES = 100


def one_line(value: object) -> bytes:
    return json.format(json.encode(value), indent=0)


class History:
    """It holds nothing unsound, so whatever is saved from it can be opened again."""

    def __init__(self, start: State) -> None:
        check_state(start)
        self.start = start
        self.state = start  # at the cursor
        self.cursor = 0
        self.actions: list[Action] = []  # with those that can be redone
        self.encoded: list[bytes] = []  # each action as the file has it, so that a save is a join
        self._entries = [0]  # how many there are in the first n actions
        self._checkpoints = [(0, start)]

    def add(self, action: Action) -> None:
        """Takes the place of whatever could have been redone. A refusal changes nothing."""
        cursor = self.cursor
        state = checked_apply(self.state, action, self._entries[cursor])
        encoded = b"[\n      %s\n    ]" % b",\n      ".join(map(one_line, action))
        self.actions[cursor:] = [action]
        self.encoded[cursor:] = [encoded]
        self._entries[cursor + 1 :] = [self._entries[cursor] + len(action)]
        while self._checkpoints[-1][0] > cursor:
            self._checkpoints.pop()
        self.state, self.cursor = state, cursor + 1
        if self._entries[-1] - self._entries[self._checkpoints[-1][0]] >= _CHECKPOINT_ENTRIES:
            self._checkpoints.append((self.cursor, state))

    def go_to(self, count: int) -> None:
        self.state, self.cursor = self.state_at(count), count

    def state_at(self, count: int) -> State:
        if not 0 <= count <= len(self.actions):
            raise IndexError(count)
        place = bisect_right(self._checkpoints, count, key=lambda checkpoint: checkpoint[0])
        done, state = self._checkpoints[place - 1]
        if done <= self.cursor <= count:
            done, state = self.cursor, self.state
        if done == count:
            return state
        return apply(state, *chain.from_iterable(self.actions[done:count]))
