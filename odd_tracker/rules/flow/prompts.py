"""The table of prompts: what each takes for an answer, and what the answer does."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from odd_tracker.domain import prompts as p
from odd_tracker.domain.commands import Answer, Choice
from odd_tracker.domain.dice import D6, D20, D100, TWO_D6, Throw
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Step
from odd_tracker.rules.deeds.doing import answer_deed
from odd_tracker.rules.deeds.flight import answer_chase
from odd_tracker.rules.deeds.subdual import answer_subdual
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow import breath, casting, checks, movement, opening, round_end
from odd_tracker.rules.flow.attacks import answer_attack
from odd_tracker.rules.flow.ending import answer_burning
from odd_tracker.rules.flow.round import advance, begin, next_step, replan, settle
from odd_tracker.rules.magic import powers

_P = TypeVar("_P")
_Answering = Callable[[Fight, _P, Answer], None]


class Handling(NamedTuple):
    answer: _Answering[Any]
    throws: Callable[[Any], tuple[Throw, ...]]  # the dice that can be typed, in order
    choices: tuple[Choice, ...]


def _row(
    kind: type[_P],
    answer: _Answering[_P],
    throws: Callable[[_P], tuple[Throw, ...]] = lambda _: (),
    choices: tuple[Choice, ...] = ("pass",),
) -> tuple[type, Handling]:
    return kind, Handling(answer, throws, choices)


def _once(answer: _Answering[_P]) -> _Answering[_P]:
    """Its stage ends with the answer. The others go on until they have nothing left to ask."""

    def and_go_on(fight: Fight, asked: _P, given: Answer) -> None:
        answer(fight, asked, given)
        advance(fight)

    return and_go_on


def _out_of_turn(answer: _Answering[_P], called: Callable[[_P], bool]) -> _Answering[_P]:
    """What the referee called for can undo the volley or the blow order under way."""

    def and_plan_again(fight: Fight, asked: _P, given: Answer) -> None:
        before = fight.snapshot() if called(asked) else None
        answer(fight, asked, given)
        if before:
            replan(fight, before)

    return and_plan_again


def _start(fight: Fight, asked: p.AskStart, given: Answer) -> None:
    if asked.missing:
        raise Refusal(f"A fight takes two sides: add the {' and the '.join(asked.missing)}.")
    if given.choice == "opening":
        advance(fight)
    else:
        begin(fight)
    if given.dice:
        first = settle(fight)
        if not isinstance(first, p.AskInitiative):
            raise Refusal("This fight does not open with initiative. Press Enter to start it.")
        opening.answer_initiative(fight, first, given)


def _reaction(fight: Fight, asked: p.AskReaction, given: Answer) -> None:
    checks.answer_reaction(fight, asked, given)
    if not asked.who:
        advance(fight)


def _upkeep_dice(asked: p.AskUpkeep) -> tuple[Throw, ...]:
    throws = (effect.each_round for _, effect in asked.effects)
    return tuple(throw for throw in throws if throw and throw.count)


def _power(fight: Fight, asked: p.AskPower, given: Answer) -> None:
    breathes = fight.state.progress.stage == "breath"
    (breath.answer_breath if breathes else casting.answer_spell)(fight, asked, given)


def _step(fight: Fight, asked: p.AskStep, given: Answer) -> None:
    if asked.step == Step.SPELLS_BEGIN and (declared := casting.ask_spells(fight)):
        casting.answer_spells(fight, declared, given)
    next_step(fight)


def _over(_fight: Fight, _asked: p.FightOver, _given: Answer) -> None:
    raise Refusal("The fight is over.")


def _roll_and_damage(asked: p.AskAttack) -> tuple[Throw, ...]:
    dice, damage = asked.attack.dice, asked.attack.damage
    return (dice, damage) if damage and damage.count else (dice,)


_RESULTS: tuple[Choice, ...] = ("pass", "hit", "miss")

PROMPTS = dict(
    (
        _row(p.AskStart, _start, lambda asked: () if asked.missing else (D6, D6), ("opening",)),
        _row(p.AskSurprise, _once(opening.answer_surprise), lambda _: (D6, D6)),
        _row(p.AskDistance, _once(opening.answer_distance), lambda asked: (asked.dice,)),
        _row(
            p.AskReaction,
            _out_of_turn(_reaction, lambda asked: bool(asked.who)),
            lambda _: (TWO_D6,),
            ("pass", "adopt"),
        ),
        _row(p.AskInitiative, opening.answer_initiative, lambda _: (D6, D6), ()),
        _row(p.AskChoice, opening.answer_choice, choices=("first", "wait")),
        _row(p.AskSpells, _once(casting.answer_spells)),
        _row(p.AskMoves, _once(movement.answer_moves)),
        _row(p.AskAttack, answer_attack, _roll_and_damage, _RESULTS),
        _row(p.AskPower, _power, lambda asked: asked.dice, _RESULTS),
        _row(
            p.AskSaves,
            _out_of_turn(powers.answer_saves, lambda asked: not asked.threat.source),
            lambda asked: (D20,) * len(asked.saves),
            _RESULTS,
        ),
        _row(p.AskRegeneration, _once(round_end.answer_regeneration)),
        _row(p.AskExpiry, _once(round_end.answer_expiry)),
        _row(
            p.AskMorale,
            _out_of_turn(checks.answer_morale, lambda asked: asked.check.called),
            lambda _: (TWO_D6,),
            ("pass", "flee", "surrender", "run"),
        ),
        _row(p.AskDeed, answer_deed, lambda asked: asked.dice, _RESULTS),
        _row(p.AskUpkeep, _once(round_end.answer_upkeep), _upkeep_dice),
        _row(p.AskSubdual, answer_subdual, lambda _: (D100,), _RESULTS),
        _row(p.AskChase, _once(answer_chase), choices=("pass", "flee")),
        _row(p.AskBurning, answer_burning),
        _row(p.AskArrivals, _once(round_end.answer_arrivals)),
        _row(p.AskStep, _step, choices=()),
        _row(p.FightOver, _over, choices=()),
    )
)


def throws(asked: p.Prompt) -> tuple[Throw, ...]:
    return PROMPTS[type(asked)].throws(asked)


def choices(asked: p.Prompt) -> tuple[Choice, ...]:
    return PROMPTS[type(asked)].choices
