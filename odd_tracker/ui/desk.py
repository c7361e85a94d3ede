"""What every panel shares: the open encounter, the selection, and the gate for commands."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Command
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.prompts import Prompt
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import State
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.cards.hints import face_off
from odd_tracker.report.log.entries import label
from odd_tracker.rules import engine
from odd_tracker.ui.prompts import actor
from odd_tracker.ui.widgets.part_copier import PartCopier

if TYPE_CHECKING:
    from odd_tracker.model.campaign import Campaign
    from odd_tracker.model.campaigns import Campaigns


class GoTo(NamedTuple):
    """Undo or redo, until that many actions stand."""

    actions: int


class Desk(QObject):
    opened = Signal()  # another encounter; `changed` follows
    explored = Signal(object)  # a campaign, whose screen is to be shown
    changed = Signal()
    selection_changed = Signal()
    save_changed = Signal()  # also emitted from the writer's thread
    said = Signal(str, bool)  # a message, and whether it is a refusal

    def __init__(self, workspace: Workspace, encounter: Encounter) -> None:
        super().__init__()
        self.workspace = workspace
        self.selected: tuple[int, ...] = ()
        self.encounter = encounter
        self.copier = PartCopier()
        self._follow(encounter)

    @property
    def state(self) -> State:
        return self.encounter.state

    @property
    def chosen(self) -> list[Combatant]:
        return [self.state.combatants[who] for who in self.selected]

    @cached_property
    def campaigns(self) -> "Campaigns":
        """Made late, so that one who has no campaign never waits for it."""
        from odd_tracker.model.campaigns import Campaigns

        return Campaigns(self.workspace)

    @property
    def has_used_campaigns(self) -> bool:
        return "campaigns" in vars(self)

    def explore(self, campaign: "Campaign") -> None:
        """Shows the expedition's screen. The encounter stays open behind it."""
        self.explored.emit(campaign)

    def open(self, encounter: Encounter) -> None:
        """Shows the fight's screen."""
        if encounter is not self.encounter:
            self.encounter.close()
            self.encounter, self.selected = encounter, ()
            self._follow(encounter)
        self.opened.emit()
        self.changed.emit()

    def _follow(self, encounter: Encounter) -> None:
        encounter.subscribe(self._tell_of_change)
        encounter.on_save(lambda _: self.save_changed.emit())

    def _tell_of_change(self) -> None:
        self.selected = tuple(who for who in self.selected if who in self.state.combatants)
        self.changed.emit()

    def select(self, who: Iterable[int]) -> None:
        if (selected := tuple(who)) != self.selected:
            self.selected = selected
            self.selection_changed.emit()

    @property
    def caller(self) -> int:
        """The selected one who would act out of turn: players call their rolls in any order."""
        state = self.state
        if not self.selected or not actor(self.encounter.prompt()):
            return 0
        queued = {cue.who for cue in state.queue}
        for who in [who for who in self.selected if who in queued][:8]:
            if actor(self.encounter.prompt(who)) == who:
                return who
        return 0

    @property
    def prompt(self) -> Prompt:
        return self.encounter.prompt(self.caller)

    def aside(self) -> str:
        """What the selection asks: how two foes match, or why one cannot strike yet."""
        state, tables, chosen = self.state, self.encounter.tables, self.chosen
        if len(chosen) == 2 and not are_comrades(*chosen):
            one, other = self.selected
            actual = engine.first_blow_between(state, tables, one, other)
            ways = self.encounter.matchup(one, other), self.encounter.matchup(other, one)
            return face_off(*ways, actual, state)
        waiting = len(chosen) == 1 and state.setup.way != "steps" and not self.caller
        if waiting and (first := engine.waits_for(state, tables, chosen[0].id)):
            return f"{chosen[0].name} must wait for {state.sheet(first).name}'s blow."
        return ""

    def run(self, change: Command | GoTo, encounter: Encounter | None = None) -> bool:
        """The one gate for the window's commands, undo and redo. True if anything changed.

        The views hear of it through `changed`. A Refusal changes nothing, and is left for whoever
        asked to show in its own place. `encounter` is for one that is about to be opened.
        """
        encounter = encounter or self.encounter
        before = encounter.cursor
        if isinstance(change, GoTo):
            encounter.go_to(change.actions)
        else:
            encounter.run(change)
        return encounter.cursor != before

    def try_run(self, command: Command) -> bool:
        """False, with the cause shown on the Now card, if it was refused."""
        try:
            self.run(command)
        except Refusal as refusal:
            self.refuse(str(refusal))
            return False
        return True

    def undo(self) -> None:
        if done := self.encounter.actions:
            name = label(done[-1], self.state)
            self.run(GoTo(len(done) - 1))
            self.say(f"Undone: {name}.")
        else:
            self.say("There is nothing to undo.")

    def redo(self) -> None:
        if action := self.encounter.redoable:
            self.run(GoTo(self.encounter.cursor + 1))
            self.say(f"Redone: {label(action, self.state)}.")
        else:
            self.say("There is nothing to redo.")

    def say(self, message: str) -> None:
        self.said.emit(message, False)

    def refuse(self, message: str) -> None:
        self.said.emit(message, True)
