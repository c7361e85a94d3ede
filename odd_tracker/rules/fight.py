"""The working copy of a state while a command is decided, and the entries that it gathers."""

from collections.abc import Iterable
from typing import Unpack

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
from odd_tracker.domain.enmity import camp, enemies_of
from odd_tracker.domain.facts import Fact
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.state import Queued, State, Way
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.ground.choice import GROUNDS
from odd_tracker.rules.ground.protocol import Ground
from odd_tracker.rules.setters import DeedsFields, ProgressFields, StatusFields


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
        self.reached = 0  # Those queued before this one are known to be done
        self._dice = dice
        self._changes: list[Change] = []
        self._consequences: list[Fact] = []

    @property
    def way(self) -> Way:
        return self.state.setup.way if self.attended else "guided"

    @property
    def ground(self) -> Ground:
        return GROUNDS[self.state.setup.way if self.attended else "guided"]

    def belongs_to_player(self, one: Combatant) -> bool:
        return self.attended and one.sheet.player and one.status.side == one.sheet.side

    def acts(self, one: Combatant) -> bool:
        """Able, and neither surprised nor taken up with a spell."""
        if not one.able or one.deeds.busy:
            return False
        progress = self.state.progress
        return not progress.surprised or one.status.side != progress.caught

    def comrades(self, one: Combatant) -> list[Combatant]:
        """Those of its camp who can fight, itself among them."""
        own = camp(one)
        return [other for other in self.combatants.values() if camp(other) == own and other.able]

    def enemies(self, one: Combatant) -> list[Combatant]:
        """Those who can fight."""
        return [other for other in enemies_of(self.state, one) if other.able]

    def in_sight(self, one: Combatant) -> list[Combatant]:
        """The enemies whom it can aim at: the hidden only when nobody else is left."""
        enemies = self.enemies(one)
        return [other for other in enemies if not other.status.hidden] or enemies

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

    def set_status(self, who: int, **fields: Unpack[StatusFields]) -> None:
        self.change(SetStatus(who, replace(self.combatants[who].status, **fields)))

    def set_deeds(self, who: int, **fields: Unpack[DeedsFields]) -> None:
        self.change(SetDeeds(who, replace(self.combatants[who].deeds, **fields)))

    def set_progress(self, **fields: Unpack[ProgressFields]) -> None:
        if self._changes and type(self._changes[-1]) is SetProgress:
            self._changes.pop()  # steps that pass by themselves leave one change, not one each
        progress = replace(self.state.progress, **fields)
        self.round = progress.round
        self.change(SetProgress(progress))

    def set_queue(self, places: Iterable[Queued]) -> None:
        self.reached = 0
        if (queue := tuple(places)) != self.state.queue:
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
