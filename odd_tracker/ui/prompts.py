"""What the window does with each kind of prompt, beyond showing its card."""

from collections.abc import Callable, Collection
from typing import NamedTuple, assert_never

from odd_tracker.domain import prompts as p
from odd_tracker.domain.commands import Choice
from odd_tracker.domain.state import State
from odd_tracker.report import words


def _any_roll(state: State, number: int) -> str:
    return "The next roll" if number else "The roll"


def _side_roll(state: State, number: int) -> str:
    return "The foes' roll" if number else "The party's roll"


class Handling(NamedTuple):
    actor: int = 0  # the one who is up, and who may be called out of turn
    involved: Collection[int] = ()  # whose rows the table marks
    rulings: tuple[tuple[str, Choice], ...] = ()  # the answers that Overrule offers
    roll_title: Callable[[State, int], str] = _any_roll  # of each throw, when it is clicked in


def handling(asked: p.Prompt) -> Handling:
    match asked:
        case p.AskAttack(attack):

            def blow(state: State, number: int) -> str:
                if number:
                    return "A hit: its damage"
                return f"{words.name(state, attack.striker)}'s roll"

            return Handling(attack.striker, (attack.striker, attack.target), roll_title=blow)
        case p.AskPower(who, casting):
            return Handling(who, (who, *casting.targets))
        case p.AskSaves(saves=saves):
            return Handling(
                involved=[save.who for save in saves],
                rulings=(
                    ("All make the save", "miss"),
                    ("All fail the save", "hit"),
                    ("No effect", "pass"),
                ),
                roll_title=lambda state, number: f"{words.name(state, saves[number].who)}'s save",
            )
        case p.AskMorale(check):
            return Handling(
                involved=check.who,
                rulings=(
                    ("They stand", "pass"),
                    ("They flee", "flee"),
                    ("They surrender", "surrender"),
                ),
            )
        case p.AskSurprise() | p.AskInitiative():
            return Handling(roll_title=_side_roll)
        case (
            p.AskStart()
            | p.AskDistance()
            | p.AskReaction()
            | p.AskChoice()
            | p.AskSpells()
            | p.AskMoves()
            | p.AskRegeneration()
            | p.AskExpiry()
            | p.AskArrivals()
            | p.AskStep()
            | p.FightOver()
        ):
            return Handling()
        case _:
            assert_never(asked)


def actor(asked: p.Prompt) -> int:
    return handling(asked).actor
