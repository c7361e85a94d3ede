"""Short answers that the window gives before anything is done."""

from collections import Counter
from itertools import islice

from odd_tracker.domain.attack import FirstBlow, Matchup
from odd_tracker.domain.facts import Attacked, Grappled, Subdued
from odd_tracker.domain.journal import Action
from odd_tracker.domain.state import State
from odd_tracker.report import words
from odd_tracker.report.first_blow import first_blow_full
from odd_tracker.report.log.entries import describe
from odd_tracker.report.words import name

_A_BATCH = 4
_LINES_TOLD = 3


def foresight(action: Action, state: State) -> str:
    """What the typed dice would do to an attack's target, in a few words."""
    fact = action[0].fact if action else None
    if isinstance(fact, Grappled):
        return fact.result
    if isinstance(fact, Subdued):
        return "subdued" if fact.yields else "not subdued"
    if not isinstance(fact, Attacked):
        return ""
    if fact.harm is None and fact.result == "hit":
        return "hit"
    if fact.harm is None:
        return {"driven": "driven back", "broke": "the weapon breaks"}.get(fact.result, "miss")
    if fact.harm.fate:
        return f"hit: {name(state, fact.harm.who)} is {fact.harm.fate}"
    if fact.harm.tally:
        return f"hit: {fact.harm.tally} of {fact.harm.max_hp} tallied"
    return f"hit: {fact.harm.hp} of {fact.harm.max_hp} left" if fact.harm.amount else "hit: no harm"


def taken(dice: str, action: Action, state: State) -> str:
    """What quick dice took, and for an attack whose it was and what came of it."""
    fact = action[0].fact
    if not isinstance(fact, Attacked):
        return f"Took {dice}."
    return f"Took {dice} for {name(state, fact.attack.striker)} ({foresight(action, state)})."


def outcome(action: Action, state: State) -> str:
    """The first lines that an action wrote in the log. `state` is the one after it."""
    lines = (line for entry in action for line in describe(entry, state))
    *first, last = [line.text for line in islice(lines, _LINES_TOLD)] or [""]
    # A note may have no stop of its own.
    return " ".join([*(f"{text}." if text[-1:].isalnum() else text for text in first), last])


def tally(action: Action, state: State) -> str:
    """What a batch of attacks came to, for those who will not hear every one read out."""
    attacks = [entry.fact for entry in action if isinstance(entry.fact, Attacked)]
    if len(attacks) < _A_BATCH:
        return ""
    harms = [one.harm for one in attacks if one.harm]
    fallen = {harm.who: harm.fate for harm in harms if harm.fate}
    wounds: Counter[int] = Counter()
    for harm in harms:
        if harm.who not in fallen and not harm.tally:
            wounds[harm.who] += harm.amount
    hurt = [f"{name(state, who)} takes {amount}" for who, amount in wounds.items() if amount]
    parts = hurt if len(hurt) <= _A_BATCH else [f"{len(hurt)} are wounded"]
    if fallen:
        parts.append(f"{words.names(state, fallen)} {words.verb(fallen, 'falls', 'fall')}")
    count = f"{words.counted(len(harms), 'hit')} in {len(attacks)} attacks"
    return f"{count}: {'; '.join(parts)}." if parts else f"{count}."


def face_off(one: Matchup, other: Matchup, actual: FirstBlow | None, state: State) -> str:
    """Who strikes first between two, and what each needs."""

    def needs(way: Matchup) -> str:
        rolls = [words.needs(a.need, a.dice.highest) for a in way.attacks]
        listed = (
            ", ".join(rolls) if len(rolls) <= 4 else f"{rolls[0]} ×{len(rolls) - 1}, {rolls[-1]}"
        )
        strike = way.fantastic_strike
        also = f" (or a fantastic strike on {words.needs(strike.need)})" if strike else ""
        return f"{name(state, way.striker)} needs {listed}{also}".replace("needs cannot", "cannot")

    def leads(way: Matchup) -> str:
        opening, later = way.opening.first.who, way.later.first.who
        then = (
            "throughout" if opening == later else f"at the opening and {name(state, later)} after"
        )
        return f"{name(state, opening)} strikes first {then}"

    if actual:
        first = first_blow_full(state, actual)
    elif leads(one) == leads(other):
        first = f"{leads(one)}."
    else:
        first = f"If {name(state, one.striker)} closes, {leads(one)}; otherwise {leads(other)}."
    return f"{needs(one)}; {needs(other)}. {first}"
