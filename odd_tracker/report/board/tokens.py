"""A token stands for one figure on the board, or for several."""

from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import stance_of
from odd_tracker.domain.state import State
from odd_tracker.report import words

# Toward the party. A token for those of several is "mixed".
Allegiance = Literal["party", "ally", "neutral", "foe", "mixed"]
Figures = Sequence[Combatant]
HealthOf = Callable[[int], str]

_Plight = tuple[Allegiance, str, bool]  # with its condition, and whether it is able
_ID = attrgetter("id")
_BY_STANCE: dict[str, Allegiance] = {"friendly": "ally", "neutral": "neutral", "hostile": "foe"}
_SAID = {"ally": "ally", "neutral": "neutral"}
_PLURALS = {"party": "of the party", "ally": "allies", "neutral": "neutrals", "foe": "foes"}


class Token(NamedTuple):
    who: tuple[int, ...]
    name: str
    note: str
    allegiance: Allegiance
    helpless: bool
    health: str = ""  # of a single figure

    @property
    def aside(self) -> str:
        """What follows its name."""
        return words.dotted(self.health, self.note)


class Tokens:
    """Makes the tokens of one state. `last` are those of a state where only `changed` differed."""

    def __init__(
        self,
        state: State,
        health: HealthOf,
        rising: Collection[int],
        last: "Tokens | None" = None,
        changed: Iterable[int] = (),
    ) -> None:
        self._state, self._health, self._rising = state, health, rising
        everyone = state.combatants
        self._carried = {one.status.carrying for one in everyone.values()}
        # A crowd's token looks at every figure in it, and is made for each layout that is tried.
        self._plights: dict[int, _Plight] = {}
        if last and last._carried == self._carried:
            self._plights = dict(last._plights)
        else:
            changed = everyone
        for one in map(everyone.__getitem__, changed):
            stance: Allegiance = (
                "party" if one.status.side == "party" else _BY_STANCE[stance_of(state, one)]
            )
            self._plights[one.id] = (stance, self._condition(one), one.able and not one.dozing)
        self._kinds: dict[int, str] = (
            last._kinds if last else {who: one.sheet.kind for who, one in everyone.items()}
        )

    def allegiance(self, one: Combatant) -> Allegiance:
        return self._plights[one.id][0]

    def condition(self, one: Combatant) -> str:
        """The one thing about it that matters most, if anything does."""
        return self._plights[one.id][1]

    def _condition(self, one: Combatant) -> str:
        status = one.status
        if one.id in self._carried:
            return "carried"
        if status.fate in ("down", "slain"):
            return "may rise" if one.id in self._rising else status.fate
        if status.effects:
            if one.dozing:
                return "asleep"
            if one.disability:
                return one.disability
            if one.invisible:
                return "invisible"
        if status.hidden:
            return "hidden"
        if status.order and one.fleeing:
            return "running"
        if one.deeds.casting:
            return "casting"
        if status.carrying:
            return "carrying"
        return "grappling" if status.holding else ""

    def of(self, figures: Figures, numbered: bool = False) -> Token:
        """Several are "Goblins ×3", or, `numbered`, "Goblin 1, 4, 5"."""
        first = figures[0]
        if len(figures) == 1:
            return self._of_one(first)
        who, kind = tuple(map(_ID, figures)), first.sheet.kind
        allegiances, conditions, able = map(
            set, zip(*set(map(self._plights.__getitem__, who)), strict=True)
        )
        allegiance: Allegiance = allegiances.pop() if len(allegiances) == 1 else "mixed"
        note = conditions.pop() if len(conditions) == 1 else ""
        if not kind or not all(map(kind.__eq__, map(self._kinds.__getitem__, who))):
            name = f"{len(figures):,} {_PLURALS.get(allegiance, 'figures')}"
        elif numbered and len(figures) < 4 and all(one.sheet.is_numbered for one in figures):
            name = words.names(self._state, who)
        else:
            name = words.group_name([one.sheet for one in figures])
        return Token(who, name, note or _SAID.get(allegiance, ""), allegiance, not any(able))

    def _of_one(self, one: Combatant) -> Token:
        allegiance, condition, able = self._plights[one.id]
        note = condition or _SAID.get(allegiance, "")
        return Token((one.id,), one.name, note, allegiance, not able, self._health(one.id))

    def at_most(self, bunches: Sequence[Figures], most: int) -> list[Token]:
        """A token for each bunch. Beyond `most`, the last of each allegiance share one."""
        if len(bunches) <= most:
            return [self.of(bunch) for bunch in bunches]
        alike: dict[Allegiance, list[Figures]] = {}
        for bunch in bunches:
            alike.setdefault(self._plights[bunch[0].id][0], []).append(bunch)
        if len(alike) > most:
            return [self.of([one for bunch in bunches for one in bunch])]
        found: list[Token] = []
        for done, own in enumerate(sorted(alike.values(), key=len)):
            named = min(len(own), (most - len(found)) // (len(alike) - done)) - 1
            found += map(self.of, [*own[:named], [one for bunch in own[named:] for one in bunch]])
        return found
