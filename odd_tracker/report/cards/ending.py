"""The cards of the round's end, and of the fight's."""

from odd_tracker.domain import prompts as p
from odd_tracker.domain.dice import TWO_D6
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.cards.card import WHY, Card, Figure, named, odds
from odd_tracker.report.words import name, names, verb


def regeneration_card(asked: p.AskRegeneration, state: State, _tables: Tables) -> Card:
    who = [one for one, _ in asked.gains]
    gains = ", ".join(f"{name(state, one)} +{gain}" for one, gain in asked.gains)
    headline = [named(state, who), (verb(who, " regenerates", " regenerate"), None)]
    reason = f"{gains}. Pass over it where fire or acid made the wounds."
    return Card(headline, reason, [("accept", "Regenerate"), ("pass", "Not now"), WHY])


def expiry_card(asked: p.AskExpiry, state: State, _tables: Tables) -> Card:
    effects = list(dict.fromkeys(effect.name for _, effect in asked.effects))
    ends = f"{words.joined(effects)} {verb(effects, 'ends', 'end')}"
    reason = f"On {names(state, [who for who, _ in asked.effects])}."
    return Card([(ends, None)], reason, [("accept", "End it"), ("pass", "One more round"), WHY])


def arrivals_card(asked: p.AskArrivals, state: State, _tables: Tables) -> Card:
    headline = [named(state, asked.who), (verb(asked.who, " arrives", " arrive"), None)]
    reason = f"The reserves come into sight, and first act in round {state.progress.round + 1}."
    return Card(headline, reason, [("accept", "Arrive"), ("pass", "A round later"), WHY])


def morale_card(asked: p.AskMorale, state: State, _tables: Tables) -> Card:
    check = asked.check
    lost = words.losses(check)
    when = "A lone creature checks at half" if check.lone else f"They check at {check.fraction}"
    reason = f"{lost}. {when}{', for the last time' * check.second}."
    reason += f" On a failure {verb(check.who, 'it flees', 'they flee')}."
    detail = ", ".join(
        filter(None, [f"{check.base} as {check.troop}", words.modifiers(check.modifiers)])
    )
    buttons = [("accept", "Roll"), ("pass", "Stand"), ("flee", "Flee"), ("surrender", "Surrender")]
    return Card(
        [named(state, check.who), (verb(check.who, " checks morale", " check morale"), None)],
        reason,
        [*buttons, WHY],
        odds("To stay", TWO_D6, check.need, detail),
        "2d6",
    )


def by_fate(lost: p.Losses) -> list[tuple[str, tuple[int, ...]]]:
    fates = {
        "Slain": lost.slain,
        "Down": lost.down,
        "Fled": lost.fled,
        "Captured": lost.captured,
        "Helpless or charmed": lost.helpless,
    }
    return [(fate, who) for fate, who in fates.items() if who]


def over_card(asked: p.FightOver, state: State, _tables: Tables) -> Card:
    lost = asked.losses
    reason = " ".join(f"{fate}: {names(state, who, 6)}." for fate, who in by_fate(lost))
    buttons = [
        ("experience", "Experience"),
        ("apply_to_party", "Apply to party"),
        ("print", "Print"),
    ]
    if state.progress.called:
        buttons.append(("resume", "Fight on"))
    shares = f"{lost.experience // len(lost.sharers):,} each" if len(lost.sharers) > 1 else ""
    detail = "shared out" if asked.awarded else "nobody is left to share it" * (not lost.sharers)
    figure = Figure("Experience", f"{lost.experience:,}", shares, detail)
    headline = f"{words.OUTCOMES[asked.outcome]} in round {state.progress.round}"
    return Card([(headline, None)], reason or "Nobody was lost.", buttons, figure)
