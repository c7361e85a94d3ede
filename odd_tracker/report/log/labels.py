"""The names of undo steps."""

from collections import Counter

from odd_tracker.domain import facts
from odd_tracker.domain.changes import (
    SetAttempt,
    SetAttempts,
    SetCalls,
    SetSheet,
    SetStatus,
    SetVisit,
)
from odd_tracker.domain.deed import Deed
from odd_tracker.domain.journal import Action, Entry
from odd_tracker.domain.state import State
from odd_tracker.report import words
from odd_tracker.report.log import deeds
from odd_tracker.report.log.combat import attack_verb
from odd_tracker.report.log.entries import describe
from odd_tracker.report.words import name, names

_LABEL_CHARACTERS = 36
_ORDERS = (facts.Ordered, facts.Planned, facts.Declared, facts.Drew)


def label(action: Action, state: State) -> str:
    """The short name of an undo step, such as "Gak hits Finnigan" or "7 blows"."""
    told = [entry for entry in action if entry.fact]
    if not told:
        changes = [change for entry in action for change in entry.changes]
        of_members = (
            isinstance(change, SetSheet | SetStatus) and state.sheet(change.who).member
            for change in changes
        )
        if any(isinstance(change, SetVisit) for change in changes) or (changes and all(of_members)):
            return "Muster the party"
        if state.calls and any(isinstance(change, SetCalls) for change in changes):
            return f"Call for {'a reaction' if state.calls[-1].check == 'reaction' else 'morale'}"
        if any(isinstance(change, SetAttempts | SetAttempt) for change in changes):
            return "Deed"
        return words.step_name(state.progress.step, state.progress.first)
    first, last = told[0], told[-1]
    attacks = [entry.fact for entry in told if isinstance(entry.fact, facts.Attacked)]
    steps = {(entry.round, entry.step) for entry in told}
    if attacks and len(steps) > 1 + isinstance(first.fact, facts.Attacked):
        if first.round == last.round:
            return f"Round {first.round}"
        return f"Rounds {max(first.round, 1)}–{last.round}"
    if len(attacks) > 1:
        kinds = Counter("shot" if one.attack.fire else "blow" for one in attacks)
        return words.joined([words.counted(count, kind) for kind, count in kinds.items()])
    main = next((entry for entry in told if not isinstance(entry.fact, facts.Noted)), first)
    return _several(told) or cut_label(_label(main, state))


def _several(told: list[Entry]) -> str:
    """Of a whole roster, or of orders that were pasted together."""
    joined = [entry.fact.who for entry in told if isinstance(entry.fact, facts.Joined)]
    if len(joined) > 1:
        return f"Add {sum(map(len, joined)):,} combatants"
    ordered = {entry.fact.who for entry in told if isinstance(entry.fact, _ORDERS)}
    doers = {who if isinstance(who, tuple) else (who,) for who in ordered}
    return words.counted(len(doers), "order") if len(doers) > 1 else ""


def _label(entry: Entry, state: State) -> str:
    match fact := entry.fact:
        case facts.Attacked(attack=attack):
            return f"{name(state, attack.striker)} {attack_verb(fact)} {name(state, attack.target)}"
        case facts.Initiative() | facts.Surprise() | facts.Distance() | facts.Reaction():
            return type(fact).__name__
        case facts.Moved() if len(fact.moves) != 1:
            return words.counted(len(fact.moves), "move")
        case facts.Resolved():
            return f"Saves against {fact.power.name}"
        case facts.Wounded(harms=harms) if len(harms) > 1:
            does = "Heal" if harms[0].amount < 0 else "Wound"
            return f"{does} {names(state, [harm.who for harm in harms], most=2)}"
        case facts.Planned(deed=Deed() as deed):
            return deeds.sentence(state, fact.who, deed, fact.targets).removesuffix(".")
        case facts.Rolled():
            return f"Roll {deeds.trial(fact.trial)}"
        case facts.Evaded():
            return words.capital(fact.ploy.words)
        case facts.Chased():
            return "A round of the chase"
        case facts.Noted():
            return "Note"
        case facts.Corrected():
            return "Correction"
    found = describe(entry, state)
    return found[0].text.removesuffix(".") if found else words.step_name(entry.step)


def cut_label(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LABEL_CHARACTERS else text[: _LABEL_CHARACTERS - 1].rstrip() + "…"
