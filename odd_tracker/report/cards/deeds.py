"""The cards of a deed, a grapple's contest and subdual."""

from odd_tracker.domain import prompts as p
from odd_tracker.domain.deed import Attempt
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.cards.card import WHY, Card, Figure, Span, named
from odd_tracker.report.log.deeds import quoted, sentence
from odd_tracker.report.words import name, names, verb

_ROOM_FOR_A_HEADLINE = 52  # characters


def deed_card(asked: p.AskDeed, state: State, _tables: Tables) -> Card:
    attempt, deed = asked.attempt, asked.attempt.deed
    if deed.does == "grapple" and len(asked.dice) == 2:
        return _contest_card(asked, state)
    told = sentence(state, attempt.who, deed, attempt.targets)
    fits = len(told) <= _ROOM_FOR_A_HEADLINE
    headline = _headline(attempt, state, told if fits else "")
    lead = "" if fits else f"{told if deed.name else quoted(deed)} "
    if deed.secret:
        lead += "The players are not told. "
    if not asked.dice:
        buttons = [("accept", "Done"), ("deed_roll", "Roll"), ("deed_outcome", "Outcome"), WHY]
        reason = "What comes of it? Make any roll, and give any outcome. Enter ends the deed."
        return Card(headline, lead + reason, buttons)
    power, first = deed.power, asked.dice[0]
    if power and power.amount:
        figure = Figure("Heals" if power.heals else "Damage", str(first))
    else:
        figure = Figure("Lasts", str(first), "turns")
    reason = f"{lead}Type what the dice show, or press Enter to have them rolled."
    dice = ", ".join(str(Throw(one.count, one.sides)) for one in asked.dice)
    return Card(headline, reason, [("accept", "Roll"), ("pass", "No effect"), WHY], figure, dice)


def _headline(attempt: Attempt, state: State, told: str) -> list[Span]:
    doers = named(state, attempt.who, 8 if told else 3)
    rest = told[len(doers[0]) :].removesuffix(".") if told else ": a deed"
    return [doers, (rest, None)]


def _contest_card(asked: p.AskDeed, state: State) -> Card:
    attempt, (theirs, victims) = asked.attempt, asked.dice
    who = attempt.hits or attempt.who
    headline = [named(state, who), (verb(who, " grapples ", " grapple "), None)]
    reason = "A d6 for each hit die. If the grapplers roll higher, they pin "
    reason += f"{names(state, attempt.targets)}; if lower, they are thrown off and stunned."
    return Card(
        [*headline, named(state, attempt.targets)],
        reason,
        [("accept", "Roll"), ("yes", "Pinned"), ("no", "Thrown off"), WHY],
        Figure("Grapplers", str(theirs), f"against {victims}"),
        "Grapplers, victim",
        f"{int(theirs.mean)} {int(victims.mean)}",
    )


def subdual_card(asked: p.AskSubdual, state: State, _tables: Tables) -> Card:
    full = state.combatants[asked.who].status.max_hp
    reason = f"The blows to subdue come to {asked.tally} of its {full} hit points. "
    reason += f"If {name(state, asked.who)} yields, it counts as captured."
    chance = words.percent(min(asked.need, 100) / 100)
    return Card(
        [("Is ", None), named(state, [asked.who]), (" subdued?", None)],
        reason,
        [("accept", "Roll"), ("yes", "Subdued"), ("no", "Not yet"), WHY],
        Figure("Yields on", f"≤{asked.need}", f"on d100 · {chance}"),
        "d100",
    )
