"""What each prompt takes for an answer, and answering many prompts by their defaults."""

from odd_tracker.domain import limits
from odd_tracker.domain import prompts as p
from odd_tracker.domain.commands import Answer, Choice, Finish, PlayOn
from odd_tracker.domain.dice import D6, D20, TWO_D6, Throw
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Step
from odd_tracker.rules.combat import morale
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow import casting, opening, round_end
from odd_tracker.rules.flow.attacks import answer_attack
from odd_tracker.rules.flow.movement import answer_moves
from odd_tracker.rules.flow.round import advance, ask, begin, next_step, settle
from odd_tracker.rules.magic import monsters, powers

_DEFAULT = Answer()


def throws(asked: p.Prompt) -> tuple[Throw, ...]:
    """The dice that can be typed at a prompt, in order."""
    match asked:
        case p.AskAttack(attack):
            damage = attack.damage
            return (attack.dice, damage) if damage and damage.count else (attack.dice,)
        case p.AskSurprise() | p.AskInitiative():
            return (D6, D6)
        case p.AskReaction() | p.AskMorale():
            return (TWO_D6,)
        case p.AskDistance():
            return (asked.dice,)
        case p.AskPower():
            return asked.dice
        case p.AskSaves():
            return (D20,) * len(asked.saves)
    return ()


def choices(asked: p.Prompt) -> tuple[Choice, ...]:
    match asked:
        case p.AskStart():
            return ("opening",)
        case p.AskChoice():
            return ("first", "wait")
        case p.AskAttack() | p.AskSaves() | p.AskPower():
            return ("pass", "hit", "miss")
        case p.AskMorale():
            return ("pass", "flee", "surrender")
        case p.AskInitiative() | p.AskStep() | p.FightOver():
            return ()
    return ("pass",)


def answer(fight: Fight, given: Answer) -> None:
    asked = settle(fight)
    if given.who in fight.combatants:
        asked = ask(fight, given.who) or asked
    if given.choice and given.choice not in choices(asked):
        raise Refusal(f"“{given.choice.capitalize()}” is no answer to what is asked now.")
    most = len(throws(asked))
    if given.choice:
        most = int(given.choice == "hit" and isinstance(asked, p.AskAttack))
    if len(given.dice) > most:
        if not most:
            raise Refusal("No dice are wanted here.")
        wanted = "One number is" if most == 1 else f"{most} numbers at most are"
        raise Refusal(f"{wanted} wanted here, not {len(given.dice)}.")
    fight.typed = list(given.dice)
    _answer(fight, asked, given)
    fight.typed = []


def _answer(fight: Fight, asked: p.Prompt, given: Answer) -> None:
    match asked:
        # These stages go on until they have nothing left to ask.
        case p.AskAttack():
            answer_attack(fight, asked, given)
        case p.AskInitiative():
            opening.answer_initiative(fight, asked, given)
        case p.AskChoice():
            opening.answer_choice(fight, asked, given)
        case p.AskMorale():
            morale.answer_morale(fight, asked, given)
        case p.AskSaves():
            powers.answer_saves(fight, asked, given)
        case p.AskPower() if fight.state.progress.stage == "breath":
            monsters.answer_breath(fight, asked, given)
        case p.AskPower():
            casting.answer_spell(fight, asked, given)
        case p.AskStart(missing):
            if missing:
                raise Refusal(f"A fight takes two sides: add the {' and the '.join(missing)}.")
            if given.choice == "opening":
                advance(fight)
            else:
                begin(fight)
        case p.AskStep(step):
            if step == Step.SPELLS_BEGIN and (declared := casting.ask_spells(fight)):
                casting.answer_spells(fight, declared, given)
            next_step(fight)
        case p.FightOver():
            raise Refusal("The fight is over.")
        case _:
            _answer_once(fight, asked, given)
            advance(fight)


def _answer_once(fight: Fight, asked: p.Prompt, given: Answer) -> None:
    match asked:
        case p.AskMoves():
            answer_moves(fight, asked, given)
        case p.AskSpells():
            casting.answer_spells(fight, asked, given)
        case p.AskSurprise():
            opening.answer_surprise(fight, asked, given)
        case p.AskDistance():
            opening.answer_distance(fight, asked, given)
        case p.AskReaction():
            opening.answer_reaction(fight, asked, given)
        case p.AskRegeneration():
            round_end.answer_regeneration(fight, asked, given)
        case p.AskExpiry():
            round_end.answer_expiry(fight, asked, given)
        case p.AskArrivals():
            round_end.answer_arrivals(fight, asked, given)


def finish(fight: Fight, command: Finish) -> None:
    asked = settle(fight)
    if command.who in fight.combatants:
        asked = ask(fight, command.who) or asked
    round_, step = max(1, fight.round), fight.state.progress.step
    side = fight.combatants[asked.attack.striker].side if isinstance(asked, p.AskAttack) else None
    while True:
        _answer(fight, asked, _DEFAULT)
        asked = settle(fight)
        if isinstance(asked, p.FightOver) or fight.round > round_:
            return
        if command.scope != "round" and fight.state.progress.step != step:
            return
        if command.scope == "run" and not (
            isinstance(asked, p.AskAttack) and fight.combatants[asked.attack.striker].side == side
        ):
            return


def play_on(fight: Fight, command: PlayOn) -> None:
    fight.attended = False
    first = max(1, fight.round)
    fight.last_round = limits.ROUNDS if first <= limits.ROUNDS else first + limits.ROUNDS
    while type(asked := settle(fight)) is not p.FightOver:
        if command.rounds is not None and max(1, fight.round) >= first + command.rounds:
            break
        _answer(fight, asked, _DEFAULT)
    fight.attended = True
