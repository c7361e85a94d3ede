"""What the Now card shows, and the parts that many kinds of card share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odd_tracker.domain.attack import chance_of
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.words import names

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
    box: str = "Wound, heal"  # the dice box's title, where no dice are asked for
    long: bool = False  # its reason may take more lines


WHY = ("why", "Why")
OVERRULE = ("overrule", "Overrule")


def named(state: State, who: Sequence[int], most: int = 3) -> Span:
    one = state.combatants.get(who[0]) if who else None
    return words.capital(names(state, who, most)), one.side if one else None


def odds(title: str, dice: Throw, need: int | None, detail: str) -> Figure:
    needs = words.needs(need, dice.highest)
    note = f"on {str(dice).removeprefix('1')} · {words.percent(chance_of(dice, need))}"
    return Figure(title, needs, note if needs[-1] == "+" else "", detail)


def reminders(state: State, tables: Tables, moments: Iterable[tuple[int, str]]) -> str:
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


def side_span(side: Side) -> Span:
    return f"The {side}", side
