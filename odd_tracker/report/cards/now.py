"""The words of the Now card: the one thing to decide, why, and the number needed."""

from collections.abc import Sequence

from odd_tracker.domain import prompts as p
from odd_tracker.domain.attack import chance_of
from odd_tracker.domain.combatant import Move
from odd_tracker.domain.dice import D20, TWO_D6, Throw
from odd_tracker.domain.facts import Moved
from odd_tracker.domain.power import Save
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.cards.attack_card import attack_card
from odd_tracker.report.cards.card import OVERRULE, WHY, Card, Figure, Span, named, odds, reminders
from odd_tracker.report.cards.steps import REMINDERS
from odd_tracker.report.log.combat import move_lines
from odd_tracker.report.words import name, names, verb

_ROOM_FOR_MOVES = 190  # characters in the card's two lines
SAVES: dict[Save, str] = {
    "poison": "death ray or poison",
    "wands": "wands",
    "stone": "stone",
    "breath": "dragon breath",
    "spells": "spells",
}


def card(asked: p.Prompt, state: State, tables: Tables) -> Card:
    match asked:
        case p.AskAttack():
            return attack_card(asked, state, tables)
        case p.AskMoves():
            return _moves(asked, state, tables)
        case p.AskSpells():
            return _spells(asked, state)
        case p.AskPower():
            return _power(asked, state)
        case p.AskSaves():
            return _saves(asked, state)
        case p.AskMorale():
            return _morale(asked, state)
        case p.AskRegeneration() | p.AskExpiry() | p.AskArrivals():
            return _round_end(asked, state)
        case p.AskInitiative() | p.AskChoice():
            return _initiative(asked, state)
        case p.AskStep(step):
            title = words.step_heading(step, state.progress.first)
            buttons = [("accept", "Next"), ("back", "Back"), ("note", "Note"), WHY]
            return Card([(title, None)], REMINDERS[step], buttons)
        case p.FightOver():
            return _over(asked, state)
    return _opening(asked, state, tables)


def _side(side: Side) -> Span:
    return f"The {side}", side


def _opening(asked: p.Prompt, state: State, tables: Tables) -> Card:
    buttons = [("accept", "Roll"), ("pass", "Skip"), WHY]
    match asked:
        case p.AskSurprise():
            reason = "A side is surprised on 1 or 2, and the other has a round to itself."
            figure = Figure("Surprised on", "1–2", "on d6 · 33%")
            return Card(
                [("Is anyone surprised?", None)], reason, buttons, figure, "Party, foes", "4 2"
            )
        case p.AskDistance(dice):
            now = words.distance(state, state.setup.distance)
            reason = f"Skip it, and the sides stay {now} apart."
            figure = Figure("Distance", str(dice), f"× {words.distance(state, 1)}")
            return Card([("How far apart do they meet?", None)], reason, buttons, figure, str(dice))
        case p.AskReaction():
            reason = f"{_reactions(tables)}. Skip it if they mean to fight anyway."
            return Card([("How do the foes react?", None)], reason, buttons, dice="2d6")
        case p.AskStart(missing) if missing:
            headline = f"Add the {' and the '.join(missing)}"
            reason = "Type them in a line, such as “6 orcs spear”, or fill in a sheet."
            adding = [("quick_add", "Quick add"), ("add", "New combatant"), ("party", "Party")]
            return Card([(headline, None)], reason, adding)
    sizes = [
        sum(one.side == side for one in state.combatants.values()) for side in ("party", "foes")
    ]
    reason = f"{sizes[0]} against {sizes[1]}, {words.distance(state, state.setup.distance)} apart."
    reason += " Enter always takes the next step, and Ctrl+Z takes anything back."
    starting = [
        ("accept", "Start the fight"),
        ("opening", "Surprise first"),
        ("forecast", "Forecast"),
    ]
    return Card([("Ready to fight", None)], reason, [*starting, ("setup", "Setup")])


def _reactions(tables: Tables) -> str:
    told, low = [], TWO_D6.count
    for high, result in tables.reactions:
        chance = chance_of(TWO_D6, low) - chance_of(TWO_D6, high + 1)
        told.append(f"{low}–{high} {result} ({words.percent(chance)})")
        low = high + 1
    return ", ".join(told)


def _initiative_chance(state: State) -> float:
    """The party's, with ties rolled again."""
    party, foes = state.setup.initiative_modifiers
    leads = [ours + party - theirs - foes for ours in range(6) for theirs in range(6)]
    return sum(lead > 0 for lead in leads) / sum(lead != 0 for lead in leads)


def _initiative(asked: p.AskInitiative | p.AskChoice, state: State) -> Card:
    if isinstance(asked, p.AskChoice):
        verbs = (
            " wins: move first or wait?" if asked.side == "party" else " win: move first or wait?"
        )
        reason = "Whoever closes is the attacker. Whoever waits can shoot at those who move."
        buttons = [("accept", "Move first"), ("wait", "Wait"), WHY]
        return Card([_side(asked.side), (verbs, None)], reason, buttons)
    headline = "A tie: roll again" if asked.tied else f"Round {state.progress.round}: initiative"
    reason = "Type the party's d6 and then the foes', or press Enter to roll both."
    if state.setup.way == "miniatures":
        reason += " Rolling the whole round moves only those who have orders."
    rest = ("skip", "Next") if state.setup.way == "steps" else ("finish_round", "Roll the round")
    buttons = [("accept", "Roll"), rest, WHY]
    figure = Figure("The party wins", words.percent(_initiative_chance(state)))
    return Card([(headline, None)], reason, buttons, figure, "Party, foes", "5 2")


def _spells(asked: p.AskSpells, state: State) -> Card:
    could = f"{names(state, asked.casters, 4)} could cast. " if asked.casters else ""
    reason = f"{could}A caster does nothing else this round; the spell goes off in step 8."
    if not asked.castings:
        buttons = [("accept", "No spells"), ("cast", "Cast"), WHY]
        return Card([("Does anyone begin a spell?", None)], reason, buttons)
    headline: list[Span] = []
    for who, casting in asked.castings:
        headline += [(", " * bool(headline), None), named(state, [who])]
        headline.append((f" begins {casting.power.name}", None))
    return Card(headline, reason, [("accept", "Begin"), ("cast", "Cast"), ("pass", "None"), WHY])


def _moves_in_short(moves: Sequence[Move], state: State) -> list[str]:
    """The log will have who takes whom."""
    closers = [move.who for move in moves if move.foes]
    others = [move.who for move in moves if not move.foes]
    foes = names(state, sorted({foe for move in moves for foe in move.foes}), 4)
    told = []
    if closers:
        told.append(f"{names(state, closers, 4)} {verb(closers, 'closes', 'close')} on {foes}.")
    if others:
        told.append(f"{names(state, others, 4)} {verb(others, 'moves', 'move')}, short of melee.")
    return told


def _moves(asked: p.AskMoves, state: State, tables: Tables) -> Card:
    measured = state.setup.way == "guided"
    told = [line.text for line in move_lines(Moved(asked.moves, measured), state)]
    if len(" ".join(told)) > _ROOM_FOR_MOVES:
        told = _moves_in_short(asked.moves, state)
    if asked.idle:
        holds = verb(asked.idle, "holds", "hold")
        how = "select a row and give an order" if measured else "say who closes and who moves"
        told.append(f"{words.capital(names(state, asked.idle, 5))} {holds}: {how}.")
    buttons = [
        ("accept", "Move" if asked.moves else "Nobody moves"),
        ("close", "Close"),
        ("orders", "Orders") if measured else ("move", "Moved"),
        *([("pass", "All hold")] if asked.moves else []),
        WHY,
    ]
    closing = sum(bool(move.foes) for move in asked.moves)
    figure = (
        Figure("Moving", str(len(asked.moves)), f"{closing} into melee")
        if asked.moves
        else Figure()
    )
    headline = [_side(asked.side), (" moves" if asked.side == "party" else " move", None)]
    meeting = [who for move in asked.moves for who in (move.who, *move.foes)]
    reminder = reminders(state, tables, [(who, "always") for who in meeting])
    return Card(headline, " ".join(told), buttons, figure, reminder=reminder)


def _power(asked: p.AskPower, state: State) -> Card:
    power, targets = asked.casting.power, asked.casting.targets
    breath = state.progress.stage == "breath"
    does = f" may use {power.name.lower()}" if breath else f"'s {power.name} goes off"
    reason = (
        f"On {names(state, targets, 5)}." if targets else "Nobody that it could take is in range."
    )
    if power.table == "sleep" and targets:
        reason += " The weakest fall first, with no saving throw."
    elif power.save and targets:
        reason += (
            f" A save against {SAVES[power.save]} {'halves' if power.save_halves else 'stops'} it."
        )
    elif power.effect and power.rounds:
        reason += " It stays on them as an effect. Overrule gives it damage, a save or modifiers."
    figure = Figure()
    if asked.need is not None and asked.dice:
        figure = odds("Needs", asked.dice[0], asked.need, "to use it" if breath else "to turn them")
    elif asked.dice:
        what = "Affects" if power.table else "Heals" if power.heals else "Damage"
        figure = Figure(what, str(asked.dice[0]))
    buttons = [("accept", "Roll" if asked.dice else "Go on"), ("target", "Targets")]
    buttons += [("pass", "Does not" if breath else "Fizzles"), OVERRULE, WHY]
    dice = ", ".join(str(Throw(one.count, one.sides)) for one in asked.dice)
    return Card([named(state, [asked.who]), (does, None)], reason, buttons, figure, dice)


def _saves(asked: p.AskSaves, state: State) -> Card:
    power, first, who = asked.threat.power, asked.saves[0], [save.who for save in asked.saves]
    headline = [named(state, who), (f" {verb(who, 'saves', 'save')} against {power.name}", None)]
    stake = f"{asked.threat.amount} damage" if asked.threat.amount else ""
    outcome = "slain" if power.slays else power.effect and (power.effect.condition or "affected")
    failing = words.joined([part for part in (stake, outcome) if part]) or "no more than a result"
    reason = f"Against {SAVES[power.save or 'spells']}. A failure: {failing}."
    reason += " A save halves the damage." * bool(stake and power.save_halves)
    if len(who) > 1:
        needs = ", ".join(f"{name(state, save.who)} {save.need}" for save in asked.saves[:8])
        reason += f" Type the rolls in order: {needs}{'…' * (len(who) > 8)}"
    detail = words.dotted(name(state, first.who) * (len(who) > 1), words.modifiers(first.modifiers))
    buttons = [
        ("accept", verb(who, "Roll", "Roll for all")),
        ("pass", "No effect"),
        OVERRULE,
        WHY,
    ]
    figure = odds("Needs", D20, first.need, detail or f"as {first.row}")
    return Card(headline, reason, buttons, figure, verb(who, "d20", "d20 each"))


def _morale(asked: p.AskMorale, state: State) -> Card:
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


def _round_end(asked: p.AskRegeneration | p.AskExpiry | p.AskArrivals, state: State) -> Card:
    if isinstance(asked, p.AskRegeneration):
        who = [one for one, _ in asked.gains]
        gains = ", ".join(f"{name(state, one)} +{gain}" for one, gain in asked.gains)
        headline = [named(state, who), (verb(who, " regenerates", " regenerate"), None)]
        reason = f"{gains}. Pass over it where fire or acid made the wounds."
        return Card(headline, reason, [("accept", "Regenerate"), ("pass", "Not now"), WHY])
    if isinstance(asked, p.AskExpiry):
        effects = list(dict.fromkeys(effect.name for _, effect in asked.effects))
        ends = f"{words.joined(effects)} {verb(effects, 'ends', 'end')}"
        reason = f"On {names(state, [who for who, _ in asked.effects])}."
        return Card([(ends, None)], reason, [("accept", "End it"), ("pass", "One more round"), WHY])
    headline = [named(state, asked.who), (verb(asked.who, " arrives", " arrive"), None)]
    reason = f"The reserves come into sight, and first act in round {state.progress.round + 1}."
    return Card(headline, reason, [("accept", "Arrive"), ("pass", "A round later"), WHY])


def losses(lost: p.Losses) -> list[tuple[str, tuple[int, ...]]]:
    fates = {
        "Slain": lost.slain,
        "Down": lost.down,
        "Fled": lost.fled,
        "Captured": lost.captured,
        "Helpless or charmed": lost.helpless,
    }
    return [(fate, who) for fate, who in fates.items() if who]


def _over(asked: p.FightOver, state: State) -> Card:
    lost = asked.reckoned
    reason = " ".join(f"{fate}: {names(state, who, 6)}." for fate, who in losses(lost))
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
