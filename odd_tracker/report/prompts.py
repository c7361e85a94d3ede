"""The table of what each prompt says: on its card, in its Why, and to the players."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from odd_tracker.domain import prompts as p
from odd_tracker.domain.enmity import stance_of
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.lazy import on_first_call
from odd_tracker.report import words
from odd_tracker.report.cards import deeds, ending, magic, moves, opening
from odd_tracker.report.cards.attack_card import attack_card
from odd_tracker.report.cards.card import Card
from odd_tracker.report.cards.chase import chase_card
from odd_tracker.report.cards.steps import step_card
from odd_tracker.report.log.deeds import sentence
from odd_tracker.report.log.phrases import UNTOLD

with on_first_call():
    from odd_tracker.report.explain import citations
    from odd_tracker.report.explain.why import (
        topic,
        why_attack,
        why_morale,
        why_power,
        why_step,
        why_subdual,
    )
    from odd_tracker.report.players.told import public_attack

if TYPE_CHECKING:
    from odd_tracker.report.explain.why import Explanation
    from odd_tracker.report.players import Screen
    from odd_tracker.report.players.view import View

_P = TypeVar("_P")
_ROOM_FOR_A_NAME = 16  # characters, on a button


class Wording(NamedTuple):
    card: Callable[[Any, State, Tables], Card]
    why: Callable[[Any, State], Explanation]
    public: Callable[[Any, View], str]  # empty where it is the referee's business


def _row(
    kind: type[_P],
    card: Callable[[_P, State, Tables], Card],
    why: Callable[[_P, State], Explanation],
    public: Callable[[_P, View], str] = lambda *_: "",
) -> tuple[type, Wording]:
    return kind, Wording(card, why, public)


def _about(title: str, *rules: str) -> Callable[[object, State], Explanation]:
    return lambda *_: topic(title, *rules)


def _its_step(_asked: object, state: State) -> Explanation:
    return why_step(state.progress.step)


def _why_moves(asked: p.AskMoves, state: State) -> Explanation:
    return topic(words.step_name(state.progress.step), *citations.of_moves_asked(asked))


def _why_deed(asked: p.AskDeed, _state: State) -> Explanation:
    deed = asked.attempt.deed
    return topic(deed.name or "A deed", *citations.of_deed(deed))


def _why_chase(_asked: p.AskChase, _state: State) -> Explanation:
    return topic("Pursuit", *citations.of_ending("escape"))


def _why_over(asked: p.FightOver, _state: State) -> Explanation:
    return topic("The fight is over", *citations.of_ending(asked.how), "experience", "small_foes")


def _public_deed(asked: p.AskDeed, view: View) -> str:
    attempt = view.attempt(asked.attempt)
    if attempt is None:
        return ""
    return sentence(view.state, attempt.who, attempt.deed, attempt.targets).removesuffix(".")


def _public_attack(asked: p.AskAttack, view: View) -> str:
    if not view.sees(asked.attack.striker) or (asked.attempt and asked.attempt.deed.secret):
        return ""
    attack = public_attack(view, asked.attack)
    striker, target = (view.sheet(who).name for who in (attack.striker, attack.target))
    does = "grabs at" if attack.purpose == "grapple" else "strikes at"
    if attack.fire:
        does = "throws at" if attack.fire.thrown else "shoots at"
    text = f"{striker} {does} {target}"
    if attack.need == UNTOLD:
        return text
    return f"{text}: {words.needs(attack.need, attack.dice.highest)}"


def _public_power(asked: p.AskPower, view: View) -> str:
    if not view.knows(asked.who):
        return ""
    return f"{view.sheet(asked.who).name}: {asked.casting.power.name}"


def _public_saves(asked: p.AskSaves, view: View) -> str:
    who = [save.who for save in asked.saves if view.knows(save.who)]
    return f"Saving throws: {words.names(view.state, who)}" if who else ""


def _public_choice(asked: p.AskChoice, _view: View) -> str:
    return words.side_does(asked.side, "chooses", "choose") + ": move first or wait"


WORDINGS = dict(
    (
        _row(p.AskStart, opening.start_card, _its_step),
        _row(
            p.AskSurprise, opening.surprise_card, _about("Surprise", "surprise", "surprise_round")
        ),
        _row(p.AskDistance, opening.distance_card, _about("Distance", "distance", "scale")),
        _row(p.AskReaction, opening.reaction_card, _about("Reaction", "reaction", "suggestion")),
        _row(p.AskInitiative, opening.initiative_card, _its_step, lambda *_: "Roll for initiative"),
        _row(p.AskChoice, opening.choice_card, _its_step, _public_choice),
        _row(p.AskSpells, magic.spells_card, _its_step),
        _row(
            p.AskMoves,
            moves.moves_card,
            _why_moves,
            lambda asked, _: words.side_does(asked.side, "moves", "move"),
        ),
        _row(p.AskAttack, attack_card, why_attack, _public_attack),
        _row(
            p.AskPower,
            magic.power_card,
            lambda asked, state: why_power(asked.casting.power, (), state),
            _public_power,
        ),
        _row(
            p.AskSaves,
            magic.saves_card,
            lambda asked, state: why_power(asked.threat.power, asked.saves, state),
            _public_saves,
        ),
        _row(p.AskDeed, deeds.deed_card, _why_deed, _public_deed),
        _row(
            p.AskSubdual,
            deeds.subdual_card,
            lambda asked, state: why_subdual(asked.who, asked.tally, asked.need, state),
        ),
        _row(
            p.AskChase,
            chase_card,
            _why_chase,
            lambda asked, _: words.side_does(asked.side, "is in flight", "are in flight"),
        ),
        _row(
            p.AskUpkeep,
            ending.upkeep_card,
            _about("Lasting wounds and cures", "each_round", "bleeding"),
        ),
        _row(p.AskBurning, ending.burning_card, _about("Burning the slain", "troll", "burning")),
        _row(
            p.AskRegeneration,
            ending.regeneration_card,
            _about("Regeneration", "troll", "round_end"),
        ),
        _row(p.AskExpiry, ending.expiry_card, _about("Effects end", "duration", "round_end")),
        _row(p.AskMorale, ending.morale_card, lambda asked, state: why_morale(asked.check, state)),
        _row(p.AskArrivals, ending.arrivals_card, _about("Arrivals", "round_end", "pairs")),
        _row(p.AskStep, step_card, lambda asked, _: why_step(asked.step)),
        _row(
            p.FightOver,
            ending.over_card,
            _why_over,
            lambda asked, _: words.outcome(asked.outcome, asked.how),
        ),
    )
)


def card(asked: p.Prompt, state: State, tables: Tables) -> Card:
    found = WORDINGS[type(asked)].card(asked, state, tables)
    return found if isinstance(asked, p.AskReaction) else _with_suggestion(found, state)


def _with_suggestion(found: Card, state: State) -> Card:
    """Offers the stance that the last reaction pointed to, while it would change anything."""
    suggestion = state.progress.suggestion
    if suggestion is None:
        return found
    band = state.reacting()
    if all(stance_of(state, one) == suggestion.stance for one in band):
        return found
    whom = band[0].sheet.faction or words.names(state, [one.id for one in band])
    offer = f"Make {whom if len(whom) <= _ROOM_FOR_A_NAME else 'them'} {suggestion.stance}"
    *others, last = (button for button in found.buttons if button[0] != "order_line")
    return found._replace(buttons=[*others, ("adopt", offer), last])


def why_prompt(asked: p.Prompt, state: State) -> Explanation:
    return WORDINGS[type(asked)].why(asked, state)


def who_is_up(asked: p.Prompt, screen: Screen) -> str:
    """For the players."""
    return WORDINGS[type(asked)].public(asked, screen.view())
