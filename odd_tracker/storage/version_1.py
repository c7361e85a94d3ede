"""Fills in what an encounter of format version 1 did not store. Its wording is fixed for good."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from odd_tracker.domain import facts
from odd_tracker.domain.attack import Attack, Modifier, ModifierSource, MoraleCheck, SavingThrow
from odd_tracker.domain.changes import Change, Enlist, SetRules, SetStatus
from odd_tracker.domain.combatant import Status
from odd_tracker.domain.journal import Action, Entry
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm, Quality
from odd_tracker.domain.state import State

_Ruled = TypeVar("_Ruled", State, SetRules)
_ON_ATTACKS: dict[str, ModifierSource] = {
    "capability": "capability",
    "monstrous strike": "monstrous strike",
    "heroic entry": "heroic entry",
    "no heroic entry": "heroic entry",
    "magic weapon": "magic weapon",
    "close range": "range",
    "medium range": "range",
    "cover": "cover",
    "rear": "rear",
    "rider": "rider",
    "mounted foe": "rider",
    "parry": "parry",
    "ruling": "ruling",
    "armor class": "armor class",
    "magic armor": "magic armor",
}
_QUALITIES: tuple[Quality, ...] = ("silver", "flaming", "magic")


def with_its_hydra(ruled: _Ruled) -> _Ruled:
    """In version 1 a hydra always struck once for each head."""
    return replace(ruled, options=replace(ruled.options, hydra="heads"))


def upgraded_actions(start: State, actions: Iterable[Action]) -> list[Action]:
    journal = _Journal(start)
    return [tuple(map(journal.entry, action)) for action in actions]


class _Journal:
    """Follows only who bears which effects, so nonsense in a file is left for `History` to name."""

    def __init__(self, start: State) -> None:
        self._statuses: dict[int, Status] = {
            who: one.status for who, one in start.combatants.items()
        }

    def entry(self, entry: Entry) -> Entry:
        # The dice were rolled before the entry's changes were made.
        fact = self._fact(entry.fact)
        return Entry(entry.round, entry.step, fact, tuple(map(self._change, entry.changes)))

    def _change(self, change: Change) -> Change:
        if isinstance(change, Enlist | SetStatus):
            self._statuses[change.who] = change.status
        return with_its_hydra(change) if isinstance(change, SetRules) else change

    def _fact(self, fact: facts.Fact | None) -> facts.Fact | None:
        match fact:
            case facts.Attacked():
                return replace(fact, attack=self._attack(fact.attack))
            case facts.MoraleChecked():
                return replace(fact, check=self._morale(fact.check))
            case facts.Worked() | facts.Resolved():
                results = (
                    replace(one, save=one.save and self._save(one.save)) for one in fact.results
                )
                return replace(fact, results=tuple(results))
        return fact

    def _effects(self, who: Collection[int], source: ModifierSource) -> dict[str, ModifierSource]:
        statuses = filter(None, map(self._statuses.get, who))
        return {effect.name: source for status in statuses for effect in status.effects}

    def _attack(self, attack: Attack) -> Attack:
        modifiers = attack.modifiers
        if modifiers:
            # Where a label could be either's, it counts as the target's, which players never see.
            own = self._effects([attack.striker], "effect")
            theirs = self._effects([attack.target], "target's effect")
            modifiers = _typed(modifiers, own | _ON_ATTACKS | theirs, "trait")
        return replace(attack, modifiers=modifiers, arm=_arm(attack.weapon))

    def _morale(self, check: MoraleCheck) -> MoraleCheck:
        sources = self._effects(check.who, "effect")
        sources["morale"] = "morale"
        return replace(check, modifiers=_typed(check.modifiers, sources, "trait"))

    def _save(self, save: SavingThrow) -> SavingThrow:
        sources = self._effects([save.who], "effect")
        return replace(save, modifiers=_typed(save.modifiers, sources, "power"))


def _typed(
    modifiers: tuple[Modifier, ...], sources: Mapping[str, ModifierSource], others: ModifierSource
) -> tuple[Modifier, ...]:
    return tuple(replace(one, source=sources.get(one.label, others)) for one in modifiers)


@lru_cache(maxsize=256)
def _arm(label: str) -> Arm:
    """The weapon whose label is such as "silver dagger +1"."""
    name, magic = label, 0
    if found := re.search(r" ([+-][0-9]{1,9})$", label):
        name, magic = label[: found.start()], int(found[1])
    for quality in _QUALITIES:
        if name.startswith(f"{quality} "):
            return Arm(name.removeprefix(f"{quality} "), magic, quality)
    return Arm(name, magic)
