"""What the window does with each kind of prompt, beyond showing its card."""

from collections.abc import Callable, Collection
from typing import NamedTuple, assert_never

from odd_tracker.domain import prompts as p
from odd_tracker.domain.commands import Choice
from odd_tracker.domain.state import State
from odd_tracker.report import words

Rulings = tuple[tuple[str, Choice], ...]


def _any_roll(state: State, number: int) -> str:
    return "The next roll" if number else "The roll"


def _side_roll(state: State, number: int) -> str:
    return "The foes' roll" if number else "The party's roll"


def _grapple_roll(state: State, number: int) -> str:
    return "The victim's roll" if number else "The grapplers' roll"


class Handling(NamedTuple):
    actor: int = 0  # the one who is up, and who may be called out of turn
    involved: Collection[int] = ()  # whose rows the table marks
    rulings: Rulings = ()  # the answers that Overrule offers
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
        case p.AskDeed(attempt, dice):
            involved = (*attempt.who, *attempt.targets)
            if attempt.deed.does == "grapple":
                results: Rulings = (
                    ("The victim is pinned", "hit"),
                    ("The grapplers are thrown off", "miss"),
                )
                return Handling(0, involved, results, _grapple_roll)
            return Handling(0, involved, (("Nothing comes of it", "pass"),) if dice else ())
        case p.AskUpkeep(effects, bleeding):

            def effect_roll(state: State, number: int) -> str:
                rolled = [
                    pair for pair in effects if pair[1].each_round and pair[1].each_round.count
                ]
                who, effect = rolled[number]
                return f"{effect.name}, for {words.name(state, who)},"

            bearers = (*(who for who, _ in effects), *bleeding)
            return Handling(0, bearers, (("Nothing happens this round", "pass"),), effect_roll)
        case p.AskSubdual(who):
            return Handling(0, (who,), (("It is subdued", "hit"), ("It fights on", "miss")))
        case p.AskChase(runners=runners):
            return Handling(0, runners, (("They get away", "flee"),))
        case p.AskBurning(who):
            return Handling(0, who, (("The bodies are left unburned", "pass"),))
        case p.AskReaction(who):
            return Handling(0, who, (("No reaction is rolled", "pass"),))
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
                    ("They run, and can be chased", "run"),
                    ("They surrender", "surrender"),
                ),
            )
        case p.AskSurprise() | p.AskInitiative():
            return Handling(roll_title=_side_roll)
        case (
            p.AskStart()
            | p.AskDistance()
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


def has_default(asked: p.Prompt, state: State) -> bool:
    """Whether Enter does anything. After a fight at home it only shares out experience, once."""
    if isinstance(asked, p.FightOver) and not (state.visit and state.visit.turn):
        return bool(asked.losses.sharers) and not asked.awarded
    return True
