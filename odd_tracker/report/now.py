"""The words of the Now card: the one thing to decide, why, and the number needed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odd_tracker.domain import prompts as p
from odd_tracker.domain.attack import Attack, chance_of
from odd_tracker.domain.dice import D20, TWO_D6, Throw
from odd_tracker.domain.facts import Moved
from odd_tracker.domain.power import Save
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.fight_lines import move_lines
from odd_tracker.report.steps import REMINDERS
from odd_tracker.report.words import name, names, verb

# A run of text, in a side's colour or in none.
Span = tuple[str, Side | None]


class Figure(NamedTuple):
    title: str = ""
    value: str = ""
    note: str = ""
    detail: str = ""


class Card(NamedTuple):
    headline: Sequence[Span]
    reason: str
    # The keys of the actions worth a button here, with their labels. The first is the default.
    buttons: Sequence[tuple[str, str]]
    figure: Figure = Figure()
    dice: str = ""  # what can be typed
    example: str = ""
    reminder: str = ""


_WHY = ("why", "Why")
_OVERRULE = ("overrule", "Overrule")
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
            return _attack(asked, state, tables)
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
            buttons = [("accept", "Next"), ("back", "Back"), ("note", "Note"), _WHY]
            return Card([(title, None)], REMINDERS[step], buttons)
        case p.FightOver():
            return _over(asked, state)
    return _opening(asked, state)


def _who(state: State, who: Sequence[int], most: int = 3) -> Span:
    one = state.combatants.get(who[0]) if who else None
    return words.capital(names(state, who, most)), one.side if one else None


def _side(side: Side) -> Span:
    return f"The {side}", side


def _odds(title: str, dice: Throw, need: int | None, detail: str) -> Figure:
    needs = words.needs(need, dice.count * dice.sides)
    note = f"on {str(dice).removeprefix('1')} · {words.percent(chance_of(dice, need))}"
    return Figure(title, needs, note if needs[-1] == "+" else "", detail)


def _opening(asked: p.Prompt, state: State) -> Card:
    buttons = [("accept", "Roll"), ("pass", "Skip"), _WHY]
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
            reason = "Low is hostile, high is friendly. Skip it if they mean to fight anyway."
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


def _initiative(asked: p.AskInitiative | p.AskChoice, state: State) -> Card:
    if isinstance(asked, p.AskChoice):
        verbs = (
            " wins: move first or wait?" if asked.side == "party" else " win: move first or wait?"
        )
        reason = "Whoever closes is the attacker. Whoever waits can shoot at those who move."
        buttons = [("accept", "Move first"), ("wait", "Wait"), _WHY]
        return Card([_side(asked.side), (verbs, None)], reason, buttons)
    headline = "A tie: roll again" if asked.tied else f"Round {state.progress.round}: initiative"
    reason = "Type the party's d6 and then the foes', or press Enter to roll both."
    if state.setup.way == "miniatures":
        reason += " Rolling the whole round moves only those who have orders."
    rest = ("skip", "Next") if state.setup.way == "steps" else ("finish_round", "Roll the round")
    buttons = [("accept", "Roll"), rest, _WHY]
    return Card([(headline, None)], reason, buttons, dice="Party, foes", example="5 2")


def _spells(asked: p.AskSpells, state: State) -> Card:
    could = f"{names(state, asked.casters, 4)} could cast. " if asked.casters else ""
    reason = f"{could}A caster does nothing else this round; the spell goes off in step 8."
    if not asked.castings:
        buttons = [("accept", "No spells"), ("cast", "Cast"), _WHY]
        return Card([("Does anyone begin a spell?", None)], reason, buttons)
    headline: list[Span] = []
    for who, casting in asked.castings:
        headline += [(", " * bool(headline), None), _who(state, [who])]
        headline.append((f" begins {casting.power.name}", None))
    return Card(headline, reason, [("accept", "Begin"), ("cast", "Cast"), ("pass", "None"), _WHY])


def _moves(asked: p.AskMoves, state: State, tables: Tables) -> Card:
    measured = state.setup.way == "guided"
    told = [line.text for line in move_lines(Moved(asked.moves, measured), state)]
    if asked.idle:
        holds = verb(asked.idle, "holds", "hold")
        how = "select a row and give an order" if measured else "say who closes and who moves"
        told.append(f"{words.capital(names(state, asked.idle, 5))} {holds}: {how}.")
    buttons = [
        ("accept", "Move" if asked.moves else "Nobody moves"),
        ("close", "Close"),
        ("orders", "Orders") if measured else ("move", "Moved"),
        *([("pass", "All hold")] if asked.moves else []),
        _WHY,
    ]
    closing = sum(bool(move.foes) for move in asked.moves)
    figure = (
        Figure("Moving", str(len(asked.moves)), f"{closing} into melee")
        if asked.moves
        else Figure()
    )
    headline = [_side(asked.side), (" moves" if asked.side == "party" else " move", None)]
    meeting = [who for move in asked.moves for who in (move.who, *move.foes)]
    reminder = _reminders(state, tables, [(who, "always") for who in meeting])
    return Card(headline, " ".join(told), buttons, figure, reminder=reminder)


def _attack(asked: p.AskAttack, state: State, tables: Tables) -> Card:
    attack = asked.attack
    striker, target = state.combatants[attack.striker], state.combatants[attack.target]
    typed = striker.side in state.setup.typed
    buttons = [("accept", "Roll" if typed else f"Roll for the {striker.side}")]
    buttons += [("finish_step", "Roll the rest"), ("target", "Target")]
    if attack.fire and attack.fire.inches is None:
        buttons.append(("range", "Range"))
    if attack.fire:
        buttons.append(("pass", "Hold fire"))
    if other := asked.other_way:
        buttons.append(("other_way", "Fantastic" if other.kind == "fantastic" else "As a man"))
    if asked.can_parry:
        buttons.append(("parry", "No parry" if striker.deeds.aim.parried else "Parry"))
    cell = "–" if attack.cell.value is None else attack.cell.value
    base = f"over {cell}" if attack.kind == "fantastic" else f"{cell} v AC {target.sheet.ac}"
    detail = ", ".join(filter(None, [base, words.modifiers(attack.modifiers)]))
    moments = [(striker.id, "always"), (target.id, "always"), (target.id, "struck")]
    moments += [(target.id, "falls")] + ([] if attack.fire else [(striker.id, "strikes")])
    return Card(
        [_who(state, [striker.id]), (f" {_does(attack)} ", None), _who(state, [target.id])],
        _shot_reason(attack, state) if attack.fire else _blow_reason(asked, state),
        [*buttons, _OVERRULE, _WHY],
        _odds("Needs", attack.dice, attack.need, detail),
        "Roll, damage",
        "9 4" if attack.dice == TWO_D6 else "15 4",
        _reminders(state, tables, moments),
    )


def _does(attack: Attack) -> str:
    if attack.fire:
        return f"throws the {attack.weapon} at" if attack.fire.thrown else "shoots at"
    first = attack.first_blow
    if first is None or attack.number > 1:
        return "strikes at"
    return "strikes first at" if first.first.who == attack.striker else "strikes back at"


def _shot_reason(attack: Attack, state: State) -> str:
    assert attack.fire
    kind = {
        "pass-through": "Pass-through fire at the halfway point",
        "split-move": "Split-move and fire, at the halfway point",
        "ordinary": "Missile fire",
        "second": "A second shot",
    }[attack.fire.kind]
    at = "" if attack.fire.inches is None else f" at {words.distance(state, attack.fire.inches)}"
    text = f"{kind}: {attack.weapon}{at}, {attack.fire.band} range."
    gives_up = attack.fire.kind == "pass-through" and state.progress.step == Step.FIRST_MOVE
    return text + " It gives up the move." * gives_up


def _blow_reason(asked: p.AskAttack, state: State) -> str:
    attack, told = asked.attack, []
    if attack.extra:
        told.append("An extra blow for the lighter weapon.")
    elif attack.of > 1:
        told.append(f"Blow {attack.number} of {attack.of}.")
    if asked.other_way:
        told.append(f"{words.capital(_way(attack))}, or {_way(asked.other_way)}.")
    if first := attack.first_blow:
        strikes = "strikes" if first.first.who == attack.striker else "struck"
        told.append(words.first_blow_full(state, first, strikes))
    return " ".join(told)


def _way(attack: Attack) -> str:
    way = "a fantastic strike" if attack.kind == "fantastic" else "as a normal man"
    return f"{way} ({words.percent(attack.chance)} for {attack.damage or 'the kill'})"


def _reminders(state: State, tables: Tables, moments: Iterable[tuple[int, str]]) -> str:
    """A trait that the tables lack is the referee's own, and matters at any meeting."""
    found: dict[tuple[str, str], str] = {}
    for who, moment in moments:
        sheet = state.sheet(who)
        for trait in sheet.traits:
            rule = tables.traits.get(trait.name)
            if (rule.matters if rule else "always") == moment:
                text = rule.reminder if rule else str(trait)
                found.setdefault((sheet.kind, text), f"{sheet.name}: {text[:1].lower()}{text[1:]}.")
    return " ".join(found.values())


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
        figure = _odds(
            "Needs", asked.dice[0], asked.need, "to use it" if breath else "to turn them"
        )
    elif asked.dice:
        what = "Affects" if power.table else "Heals" if power.heals else "Damage"
        figure = Figure(what, str(asked.dice[0]))
    buttons = [("accept", "Roll" if asked.dice else "Go on"), ("target", "Targets")]
    buttons += [("pass", "Does not" if breath else "Fizzles"), _OVERRULE, _WHY]
    dice = ", ".join(str(Throw(one.count, one.sides)) for one in asked.dice)
    return Card([_who(state, [asked.who]), (does, None)], reason, buttons, figure, dice)


def _saves(asked: p.AskSaves, state: State) -> Card:
    power, first, who = asked.threat.power, asked.saves[0], [save.who for save in asked.saves]
    headline = [_who(state, who), (f" {verb(who, 'saves', 'save')} against {power.name}", None)]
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
        _OVERRULE,
        _WHY,
    ]
    figure = _odds("Needs", D20, first.need, detail or f"as {first.row}")
    return Card(headline, reason, buttons, figure, verb(who, "d20", "d20 each"))


def _morale(asked: p.AskMorale, state: State) -> Card:
    check = asked.check
    lost = f"{check.lost} of {check.of} {'hit points ' * check.lone}lost"
    when = "A lone creature checks at half" if check.lone else f"They check at {check.fraction}"
    reason = f"{lost}. {when}{', for the last time' * check.second}."
    reason += f" On a failure {verb(check.who, 'it flees', 'they flee')}."
    detail = ", ".join(
        filter(None, [f"{check.base} as {check.troop}", words.modifiers(check.modifiers)])
    )
    buttons = [("accept", "Roll"), ("pass", "Stand"), ("flee", "Flee"), ("surrender", "Surrender")]
    return Card(
        [_who(state, check.who), (verb(check.who, " checks morale", " check morale"), None)],
        reason,
        [*buttons, _WHY],
        _odds("To stay", TWO_D6, check.need, detail),
        "2d6",
    )


def _round_end(asked: p.AskRegeneration | p.AskExpiry | p.AskArrivals, state: State) -> Card:
    if isinstance(asked, p.AskRegeneration):
        who = [one for one, _ in asked.gains]
        gains = ", ".join(f"{name(state, one)} +{gain}" for one, gain in asked.gains)
        headline = [_who(state, who), (verb(who, " regenerates", " regenerate"), None)]
        reason = f"{gains}. Pass over it where fire or acid made the wounds."
        return Card(headline, reason, [("accept", "Regenerate"), ("pass", "Not now"), _WHY])
    if isinstance(asked, p.AskExpiry):
        effects = list(dict.fromkeys(effect.name for _, effect in asked.effects))
        ends = f"{words.joined(effects)} {verb(effects, 'ends', 'end')}"
        reason = f"On {names(state, [who for who, _ in asked.effects])}."
        return Card(
            [(ends, None)], reason, [("accept", "End it"), ("pass", "One more round"), _WHY]
        )
    headline = [_who(state, asked.who), (verb(asked.who, " arrives", " arrive"), None)]
    reason = f"The reserves come into sight, and first act in round {state.progress.round + 1}."
    return Card(headline, reason, [("accept", "Arrive"), ("pass", "A round later"), _WHY])


def losses(lost: p.Reckoned) -> list[tuple[str, tuple[int, ...]]]:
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
