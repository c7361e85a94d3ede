"""Real dice and wounds for the mouse: what the dice box takes, as numbers to click."""

from collections.abc import Callable

from odd_tracker.domain.commands import Answer
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.text import plain, whole
from odd_tracker.model import typed
from odd_tracker.readers.orders import rolls
from odd_tracker.report import words
from odd_tracker.rules.flow.prompts import throws
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import Ids, with_selection
from odd_tracker.ui.fight.screen import Screen
from odd_tracker.ui.prompts import handling
from odd_tracker.ui.widgets.choice import Choice

_MOST_KEYS = 120
_USUAL_HARM = ("1d6", "1d6+1", "2d6", "3d6", "4d6", "1d3")
_WOUNDS = (*range(-1, -13, -1), *range(1, 7))


def dice(frame: Frame, so_far: str = "") -> None:
    """Asks for the prompt's throws one by one, and answers it after the last that matters."""
    desk, asked = frame.desk, frame.desk.prompt
    wanted, number = throws(asked), len(so_far.split())
    if not wanted:
        raise Refusal("No dice are wanted here.")

    def take(text: str) -> None:
        entry = f"{so_far} {text}".strip()
        command = typed.box_command(entry, asked, desk.state, desk.selected, desk.caller)
        more = isinstance(command, Answer) and len(command.dice) < len(wanted)
        if isinstance(asked, AskAttack):
            more = typed.lacks_damage(command, asked)
        if text and more:
            desk.encounter.preview(command)  # an impossible roll is refused now
            dice(frame, entry)
        else:
            desk.run(command)
            frame.now.box.clear()

    count, sides = wanted[number].count, wanted[number].sides
    totals = range(count, count * sides + 1)[:_MOST_KEYS]
    keys = [Choice(str(total), str(total)) for total in totals]
    title = f"{handling(asked).roll_title(desk.state, number)} on {Throw(count, sides)}"
    frame.picker.pick_number(title, keys + [Choice("Roll", "")] * bool(number), take)


def real_or_rolled(
    frame: Screen, title: str, throw: Throw, then: Callable[[int | None], object]
) -> None:
    """Asks what real dice showed. Enter alone has them rolled."""
    low, high = throw.count, throw.count * throw.sides

    def take(text: str) -> None:
        then(whole(text, "The roll", low, high) if text.strip() else None)

    keys = [Choice(str(total), str(total)) for total in range(low, high + 1)[:_MOST_KEYS]]
    frame.picker.pick_number(
        f"{title} on {Throw(throw.count, throw.sides)}",
        [Choice("Roll", ""), *keys],
        take,
        "Enter rolls it. Or give what real dice showed.",
    )


def harm(frame: Frame, who: Ids, heals: bool = False) -> None:
    """Asks for a number or for dice, which need no sign."""

    def take(text: str) -> None:
        frame.desk.run(rolls.wound(plain(text).removeprefix("+" if heals else "-"), who, heals))

    keys = [Choice(text, text) for text in (*_USUAL_HARM, *map(str, range(1, 13)))]
    title = f"{'Heal' if heals else 'Wound'} {words.names(frame.desk.state, who, 3)} by how much?"
    frame.picker.pick_number(title, keys, take, "Click one, or type a number or any dice.")


def wound(frame: Screen) -> None:
    desk = frame.desk

    def how_much(who: Ids) -> None:
        def take(text: str) -> None:
            desk.run(typed.wound_command(text, who))

        keys = [Choice(words.signed(amount), f"{amount:+}") for amount in _WOUNDS]
        frame.picker.pick_number(f"Wound or heal {words.names(desk.state, who, 3)}", keys, take)

    with_selection(frame, "Wound or heal whom?", how_much)
