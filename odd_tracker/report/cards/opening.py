"""The cards before the first blow: the start, surprise, distance, reaction and initiative."""

from odd_tracker.domain import prompts as p
from odd_tracker.domain.attack import chance_of
from odd_tracker.domain.dice import TWO_D6
from odd_tracker.domain.sheet import SIDES
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.cards.card import WHY, Card, Figure, side_span

_ROLL_OR_SKIP = (("accept", "Roll"), ("pass", "Skip"), WHY)


def start_card(asked: p.AskStart, state: State, _tables: Tables) -> Card:
    if asked.missing:
        headline = f"Add the {' and the '.join(asked.missing)}"
        reason = "Type them in a line, such as “6 orcs spear”, or fill in a sheet."
        adding = [("quick_add", "Quick add"), ("add", "New combatant"), ("party", "Party")]
        return Card([(headline, None)], reason, adding)
    sizes = [sum(one.side == side for one in state.combatants.values()) for side in SIDES]
    reason = f"{sizes[0]} against {sizes[1]}, {words.distance(state, state.setup.distance)} apart."
    reason += " Enter always takes the next step, and Ctrl+Z takes anything back."
    starting = [
        ("accept", "Start the fight"),
        ("opening", "Surprise first"),
        ("forecast", "Forecast"),
    ]
    return Card([("Ready to fight", None)], reason, [*starting, ("setup", "Setup")])


def surprise_card(asked: p.AskSurprise, _state: State, _tables: Tables) -> Card:
    reason = "A side is surprised on 1 or 2, and the other has a round to itself."
    chance = words.percent(asked.chances[0])
    figure = Figure("Surprised on", f"1–{asked.on[0]}", f"on d6 · {chance}")
    headline = [("Is anyone surprised?", None)]
    return Card(headline, reason, _ROLL_OR_SKIP, figure, "Party, foes", "4 2")


def distance_card(asked: p.AskDistance, state: State, _tables: Tables) -> Card:
    reason = f"Skip it, and the sides stay {words.distance(state, state.setup.distance)} apart."
    figure = Figure("Distance", str(asked.dice), f"× {words.distance(state, 1)}")
    headline = [("How far apart do they meet?", None)]
    return Card(headline, reason, _ROLL_OR_SKIP, figure, str(asked.dice))


def reaction_card(_asked: p.AskReaction, _state: State, tables: Tables) -> Card:
    reason = f"{_reactions(tables)}. Skip it if they mean to fight anyway."
    return Card([("How do the foes react?", None)], reason, _ROLL_OR_SKIP, dice="2d6")


def _reactions(tables: Tables) -> str:
    told, low = [], TWO_D6.count
    for high, result in tables.reactions:
        chance = chance_of(TWO_D6, low) - chance_of(TWO_D6, high + 1)
        told.append(f"{low}–{high} {result} ({words.percent(chance)})")
        low = high + 1
    return ", ".join(told)


def initiative_card(asked: p.AskInitiative, state: State, _tables: Tables) -> Card:
    headline = "A tie: roll again" if asked.tied else f"Round {state.progress.round}: initiative"
    reason = "Type the party's d6 and then the foes', or press Enter to roll both."
    if state.setup.way == "miniatures":
        reason += " Rolling the whole round moves only those who have orders."
    rest = ("skip", "Next") if state.setup.way == "steps" else ("finish_round", "Roll the round")
    buttons = [("accept", "Roll"), rest, WHY]
    figure = Figure("The party wins", words.percent(asked.chance))
    return Card([(headline, None)], reason, buttons, figure, "Party, foes", "5 2")


def choice_card(asked: p.AskChoice, _state: State, _tables: Tables) -> Card:
    wins = " wins" if asked.side == "party" else " win"
    reason = "Whoever closes is the attacker. Whoever waits can shoot at those who move."
    buttons = [("accept", "Move first"), ("wait", "Wait"), WHY]
    return Card([side_span(asked.side), (f"{wins}: move first or wait?", None)], reason, buttons)
