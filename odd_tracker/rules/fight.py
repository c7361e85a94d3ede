"""The working copy of a state while a command is decided, and the entries that it gathers."""

from collections.abc import Iterable

from msgspec.structs import replace

from odd_tracker.domain.changes import (
    Change,
    Draft,
    SetDeeds,
    SetProgress,
    SetQueue,
    SetStatus,
)
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.dice import Dice, Roll, Throw
from odd_tracker.domain.facts import Fact
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import Queued, State, Way
from odd_tracker.domain.tables import Tables


class Fight(Draft):
    """A rule makes its changes, and then records the fact that explains them."""

    def __init__(self, state: State, tables: Tables, dice: Dice | None = None) -> None:
        super().__init__(state)
        self.tables = tables
        self.round = state.progress.round  # `set_progress` keeps it true
        self.attended = True
        self.last_round: int | None = None  # after which it is called undecided
        self.entries: list[Entry] = []
        self.typed: list[int] = []  # used up before any die is rolled
        self.shaken = True  # somebody may have left the fight or joined it
        self.reached = 0  # cues before this one are known to be done
        self._dice = dice
        self._changes: list[Change] = []
        self._consequences: list[Fact] = []

    @property
    def way(self) -> Way:
        return self.state.setup.way if self.attended else "guided"

    @property
    def measured(self) -> bool:
        return not self.attended or self.state.setup.way == "guided"

    def belongs_to_player(self, one: Combatant) -> bool:
        return self.attended and one.sheet.player and one.status.side == one.sheet.side

    def acts(self, one: Combatant) -> bool:
        """Able, and neither surprised nor taken up with a spell."""
        if not one.able or one.deeds.busy:
            return False
        progress = self.state.progress
        return not progress.surprised or one.status.side != progress.caught

    def standing(self, side: Side) -> list[Combatant]:
        return [one for one in self.combatants.values() if one.status.side == side and one.able]

    def in_sight(self, side: Side) -> list[Combatant]:
        """Whom standing orders aim at: the hidden only when nobody else is left."""
        standing = self.standing(side)
        return [one for one in standing if not one.status.hidden] or standing

    def named(self, who: Iterable[int]) -> list[Combatant]:
        """The combatants that a command names."""
        try:
            found = [self.combatants[one] for one in dict.fromkeys(who)]
        except KeyError:
            raise Refusal("That combatant is no longer in the encounter.") from None
        if not found:
            raise Refusal("Select a combatant first.")
        return found

    def roll(self, throw: Throw) -> Roll:
        if not throw.count:
            return Roll(0)
        if self.typed:
            natural = self.typed.pop(0)
            low, high = throw.count, throw.count * throw.sides
            if not low <= natural <= high:
                dice = Throw(throw.count, throw.sides)
                raise Refusal(f"{natural} cannot be rolled on {dice}: it gives {low} to {high}.")
            return Roll(natural, typed=True)
        assert self._dice is not None, "a question about a state rolls no dice"
        return self._dice.roll(throw)

    def change(self, change: Change) -> None:
        change.make(self)
        self._changes.append(change)

    def set_status(self, who: int, **fields: object) -> None:
        self.change(SetStatus(who, replace(self.combatants[who].status, **fields)))

    def set_deeds(self, who: int, **fields: object) -> None:
        self.change(SetDeeds(who, replace(self.combatants[who].deeds, **fields)))

    def set_progress(self, **fields: object) -> None:
        if self._changes and type(self._changes[-1]) is SetProgress:
            self._changes.pop()  # steps that pass by themselves leave one change, not one each
        progress = replace(self.state.progress, **fields)
        self.round = progress.round
        self.change(SetProgress(progress))

    def set_queue(self, cues: Iterable[Queued]) -> None:
        self.reached = 0
        if (queue := tuple(cues)) != self.state.queue:
            self.change(SetQueue(queue))

    def follow_with(self, fact: Fact) -> None:
        """Logs a consequence, straight after the fact that causes it."""
        self._consequences.append(fact)

    def record(self, fact: Fact | None = None) -> None:
        progress = self.state.progress
        if fact or self._changes:
            self.entries.append(Entry(progress.round, progress.step, fact, tuple(self._changes)))
            self._changes.clear()
        while self._consequences:
            self.entries.append(Entry(progress.round, progress.step, self._consequences.pop(0)))


def ids(combatants: Iterable[Combatant]) -> tuple[int, ...]:
    return tuple([one.id for one in combatants])


def distance(one: Combatant, other: Combatant) -> float:
    return round(abs(one.status.position - other.status.position), 4)
