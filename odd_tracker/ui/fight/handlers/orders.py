"""Orders to one combatant or to a selection."""

from collections.abc import Callable
from functools import partial

from odd_tracker.domain.combatant import Combatant, Order, OrderKind
from odd_tracker.domain.commands import Draw, Engage, GiveOrder, SetMark
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.fields import read_arm
from odd_tracker.domain.sheet import Arm
from odd_tracker.model.typed import read_place
from odd_tracker.report import words
from odd_tracker.rules import engine
from odd_tracker.rules.ground.choice import ground_of
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import Ids, pick_combatants, with_actors
from odd_tracker.ui.widgets.choice import Choice
from odd_tracker.ui.widgets.parts import key_name


def _foes_of(frame: Frame, who: Ids) -> list[Combatant]:
    return engine.opponents(frame.desk.state, who[0])


def _give(frame: Frame, who: Ids, order: Order | None) -> None:
    frame.desk.run(GiveOrder(who, order))


def hold(frame: Frame) -> None:
    def give(who: Ids) -> None:
        _give(frame, who, Order("hold"))
        if any(frame.desk.state.combatants[one].missiles for one in who):
            key = key_name(frame.commands["stand_by"])
            frame.desk.say(f"One who holds still shoots. Stand by ({key}) does nothing at all.")

    with_actors(frame, "Who holds?", give)


def stand_by(frame: Frame) -> None:
    with_actors(frame, "Who stands by?", lambda who: _give(frame, who, Order("stand-by")))


def run_away(frame: Frame) -> None:
    with_actors(frame, "Who flees?", lambda who: _give(frame, who, Order("flee")))


def standing_orders(frame: Frame) -> None:
    with_actors(frame, "Who returns to standing orders?", lambda who: _give(frame, who, None))


def close(frame: Frame) -> None:
    def at_whom(who: Ids) -> None:
        pick_combatants(
            frame,
            f"{words.names(frame.desk.state, who, 3)}: close on whom?",
            _foes_of(frame, who),
            lambda targets: _give(frame, who, Order("close", targets)),
            first=[Choice("Whoever can be reached", (), "the least beset first")],
        )

    with_actors(frame, "Who closes?", at_whom)


def shoot(frame: Frame) -> None:
    def at_whom(who: Ids, missile: str = "") -> None:
        frame.desk.encounter.preview(GiveOrder(who, Order("shoot")))  # refuses the unarmed at once
        pick_combatants(
            frame,
            f"{words.names(frame.desk.state, who, 3)}: shoot at whom?",
            _foes_of(frame, who),
            lambda targets: _give(frame, who, Order("shoot", targets, missile=missile)),
            first=[Choice("Whoever is in range", (), "the nearest first")],
        )

    def with_what(who: Ids) -> None:
        missiles = frame.desk.state.combatants[who[0]].missiles
        if len(missiles) < 2:
            at_whom(who)
            return
        choices = [Choice(words.capital(str(arm)), arm.name) for arm in missiles]
        frame.picker.pick("Shoot with what?", choices, lambda name: at_whom(who, name))

    with_actors(frame, "Who shoots?", with_what)


def ask_place(
    frame: Frame, title: str, who: Ids, then: Callable[[float | None], object], usual: str = ""
) -> None:
    """Offers a few likely places, and takes any typed one."""
    state = frame.desk.state
    one = state.combatants[who[0]]
    here, move = one.status.position, one.sheet.move
    ahead = partial(ground_of(state).ahead, one)
    places = [
        ("Forward a full move", ahead(move)),
        ("Forward half a move", ahead(move / 2)),
        ("Back half a move", ahead(-move / 2)),
        ("Back a full move", ahead(-move)),
    ]
    choices: list[Choice[float | None]] = [Choice(usual, None)] if usual else []
    choices += [Choice(text, at, f"to {words.distance(state, at)}") for text, at in places]
    hint = f"Or type a place on the line, such as 20 or -10. Now at {words.distance(state, here)}."
    frame.picker.pick(title, choices, then, lambda text: then(read_place(text)), hint)


def move(frame: Frame, kind: OrderKind) -> None:
    usual = {"split-move": "Toward the foe, short of melee", "withdraw": "Away, and keep going"}

    def whither(who: Ids) -> None:
        if frame.desk.state.setup.way != "guided":
            _give(frame, who, Order(kind))
            return
        frame.desk.encounter.preview(GiveOrder(who, Order(kind, to=0)))
        title = f"{words.names(frame.desk.state, who, 3)}: {kind} to where?"
        ask_place(
            frame, title, who, lambda to: _give(frame, who, Order(kind, to=to)), usual.get(kind, "")
        )

    with_actors(frame, f"Who is to {kind}?", whither)


def change_weapon(frame: Frame) -> None:
    encounter = frame.desk.encounter

    def which(who: Ids) -> None:
        one, weapons = encounter.state.combatants[who[0]], encounter.tables.weapons
        carried = list(one.weapons[1:])
        others = [Arm(name) for name in weapons if Arm(name) not in one.weapons]
        choices = [
            Choice(
                words.capital(arm.label),
                arm,
                words.dotted(
                    "carried" * (arm in carried), f"class {weapons[arm.name].weapon_class}"
                ),
            )
            for arm in carried + others
        ]
        frame.picker.pick(
            f"{words.names(encounter.state, who, 3)}: take up which weapon?",
            choices,
            lambda arm: frame.desk.run(Draw(who, arm)),
            lambda text: frame.desk.run(Draw(who, read_arm(text, encounter.tables))),
        )

    with_actors(frame, "Who changes weapon?", which)


def stand_above(frame: Frame) -> None:
    def toggle(who: Ids) -> None:
        above = all(frame.desk.state.combatants[one].status.above for one in who)
        frame.desk.run(SetMark(who, "above", not above))

    with_actors(frame, "Who stands above, or steps down?", toggle)


def engage(frame: Frame, rear: bool = False, flank: bool = False) -> None:
    """Puts the selected in melee at once, as the attackers."""

    def with_whom(who: Ids) -> None:
        state = frame.desk.state
        first = state.combatants[who[0]]
        ours = tuple(one for one in who if are_comrades(first, state.combatants[one]))
        theirs = tuple(one for one in who if one not in ours)
        how = " from the rear" if rear else " on the left flank" if flank else ""
        if theirs:
            choices = [
                Choice(f"{words.names(state, a, 3)} closed{how}", Engage(a, b, rear, flank))
                for a, b in ((ours, theirs), (theirs, ours))
            ]
            frame.picker.pick("Who is the attacker?", choices, frame.desk.run)
            return
        pick_combatants(
            frame,
            f"{words.names(state, who, 3)}: in melee{how} with whom?",
            _foes_of(frame, who),
            lambda foes: frame.desk.run(Engage(who, foes, rear, flank)),
        )

    with_actors(frame, "Who is the attacker?", with_whom)
