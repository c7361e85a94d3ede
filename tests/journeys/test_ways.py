"""The guardroom in each way of use, and the orders."""

import pytest

from odd_tracker.domain.commands import Edit
from odd_tracker.domain.prompts import AskAttack, FightOver


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


def test_with_miniatures_the_referee_says_who_closes_and_the_range(room):
    room.press("F6").enter("min").enter().enter("1 6").enter().enter()
    assert not room.window.board.plan.stops
    assert room.window.now.card.buttons[0][1] == "Nobody moves"
    room.select("Ogre").press("c").enter("ald").press("Esc")
    assert room.message.startswith("Ogre closes on Aldous.")
    room.enter().press("p")
    assert (room.headline, room.needs) == ("Ilse shoots at Ogre", "7+")
    room.press("b").enter("long")
    assert room.needs == "9+"
    room.enter("2")
    assert room.named("Ogre").foes == [room.named("Aldous").id]


def test_steps_only_goes_next_and_back_with_reminders(room):
    room.press("F6").enter("steps").enter().enter("5 2").enter()
    seen = []
    for _ in range(7):
        seen.append(room.headline)
        room.enter()
    assert seen == [
        "2 · Spells begin",
        "3 · Party moves",
        "4 · Foes move",
        "5 · Missiles",
        "6 · Melee",
        "7 · Second shots",
        "8 · Spells go off",
    ]
    room.enter("5 2").enter().enter().press("Shift+Enter")
    assert (room.state.progress.round, room.headline) == (2, "2 · Spells begin")
    room.select("Finnigan", "Gak")
    assert room.message.strip() == (
        "Finnigan needs 7+; Gak needs 8+. Finnigan strikes first at the opening and Gak after."
    )


@pytest.mark.parametrize(
    ("keys", "doing"),
    [
        (["k"], "holds, still shoots"),
        (["c", "Enter"], "close"),
        (["c", "o", "g", "Enter"], "close on Ogre"),
        (["s", "g", "a", "k", "Enter"], "shoot at Gak"),
        (["g", "2", "5", "Enter"], "move to 25′"),
        (["l", "Enter"], "split-move"),
        (["r", "Enter"], "withdraw"),
        (["q", "h", "o", "Enter"], "holds, still shoots"),
        (["k", "z"], ""),
        (["e", "o", "g", "Enter"], "fights Ogre"),
        (["i", "a", "s", "l", "Enter"], "asleep"),
        (["i", "h", "e", "l", "d", " ", "i", "Enter", "Down", "Enter"], "due in round 2"),
    ],
)
def test_an_order_to_the_selected_row(room, keys, doing):
    room.run(Edit((room.named("Ilse").id,), {"traits": "split-move"}))
    room.select("Ilse").press(*keys)
    assert room.row("Ilse")["doing"] == doing


def test_an_order_with_nobody_selected_asks_whom(room):
    room.press("a", " ", "Down", " ", "Enter")
    assert [one.name for one in room.state.in_order() if one.status.above] == ["Finnigan", "Aldous"]


def test_an_order_that_cannot_be_carried_out_says_why(room):
    room.select("Aldous").press("s")
    assert room.message == "Aldous has nothing to shoot or throw."


@pytest.mark.parametrize("attack", ["chainmail", "d20"])
def test_the_guardroom_is_fought_to_its_end_and_experience_shared(room, attack):
    room.run(Edit((room.named("Aldous").id,), {"hp": "200"}))
    room.press("Ctrl+R").fill(attack=attack).press("Enter")
    room.select("Finnigan", "Aldous", "Sister Wren").press("c", "Enter", "Esc")
    room.until(lambda: isinstance(room.prompt, FightOver), lambda: room.press("Ctrl+Shift+Enter"))
    assert room.headline.startswith("The party wins")
    room.enter().fill(foes="900", more="300").press("Enter")
    shares = [one.status.experience for one in room.state.in_order() if one.status.experience]
    assert sum(shares) == 1200


def test_surprise_a_lost_spell_a_sleep_reserves_and_a_troll(referee):
    def miss():
        referee.enter("m" if isinstance(referee.prompt, AskAttack) else "")

    referee.example("doorway").press("Ctrl+Shift+N")
    referee.fill(name="Corvin", side="party", player="yes", **{"class": "magic-user"})
    referee.fill(level="2", hp="9", spells="Sleep x2", behind="2").press("Enter", "Ctrl+Shift+N")
    referee.fill(name="Troll", hd="6+3", hp="30", traits="regenerate 3", arrives="3").press("Enter")

    referee.press("u").enter("5 1")
    assert referee.window.now.needs.figure.value == "1d3"
    referee.enter("3").press("p")
    assert referee.window.stepper.cards[1][1] == "foes surprised"
    referee.press("x").enter().enter().select("Corvin").enter("-1").press("Esc")
    assert "Corvin is wounded and loses Sleep." in referee.log
    referee.press("Ctrl+Shift+Enter").enter("6 1").enter().press("x").enter().enter()
    assert referee.row("Corvin")["notes"] == "goes off in step 8"
    referee.until(lambda: "Sleep goes off" in referee.headline, miss)
    referee.enter("9")
    assert referee.row("Gak")["doing"] == "asleep"
    assert referee.headline == "Troll arrives"
    referee.enter().select("Troll").enter("-5").press("Esc")
    referee.until(lambda: "regenerates" in referee.headline, miss)
    assert referee.enter().row("Troll")["hp"] == "28 / 30"


def test_the_card_and_the_log_name_what_a_way_means(referee):
    referee.example("guardroom").enter().press("F6").enter("mini")
    assert "moves only those who have orders" in referee.message
    assert "Way of play: steps only." in referee.press("F6").enter("steps").log


def test_with_miniatures_archers_who_cannot_hit_are_brought_closer(referee):
    archers = [f"Goblin archer {number}" for number in range(1, 7)]
    referee.example("guardroom").press("F6").enter("mini")
    others = ("Finnigan", "Sister Wren", "Ilse", "Corvin", "Hireling 1", "Hireling 2")
    referee.select(*others).press("Del").enter().press("Ctrl+Shift+Enter")
    assert "Goblin archer" not in referee.log  # a short bow needs close range against AC 2
    referee.select(*archers).press("b").enter("close").press("Esc", "Ctrl+Shift+Enter")
    assert referee.log.count("short bow, close range") >= 6


def test_with_miniatures_an_order_to_close_holds_and_a_move_does_not(room):
    room.press("F6").enter("min").select("Aldous").press("c", "Enter").select("Ilse").press("g")
    room.press("Esc").enter().enter("6 1").enter().enter().enter()
    orders = [room.named(name).status.order for name in ("Aldous", "Ilse")]
    assert (orders[0].kind, orders[1]) == ("close", None)


def test_a_rider_is_marked_from_the_list(room):
    room.select("Aldous").press("i").enter("mounted").select("Aldous", "Gak")
    assert room.message.startswith("Aldous needs 8+, 8+, 8+, 8+; Gak needs 9+.")


def test_an_order_passes_over_the_selected_who_have_fallen(room):
    room.select("Finnigan").enter("-9").select("Finnigan", "Aldous").press("k")
    assert "Aldous is to hold." in room.log
    assert room.message.startswith("Finnigan is slain, and left out.")


def test_a_spells_targets_are_picked_as_it_goes_off(room):
    room.press("F6").enter("steps").enter().enter("5 2").enter().press("x").enter()
    room.until(lambda: "Sleep goes off" in room.headline, room.enter)
    room.press("t").enter("ogre").enter()
    assert [one.name for one in room.state.in_order() if not one.able] == ["Ogre"]


def test_a_cure_after_the_fight_goes_to_the_wounded_first(room):
    room.enter().select("Aldous").enter("-9").window.commands["end"].trigger()
    room.select("Sister Wren").press("x").enter("cure").enter()
    assert 10 <= room.named("Aldous").status.hp <= 15
