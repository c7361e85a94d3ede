"""Rolls, wounds and the referee's other rulings."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain.deed import Trial
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.prompts import AskDeed
from odd_tracker.model.orders import is_an_order


@pytest.mark.parametrize(
    ("line", "roll"),
    [
        ("3d6", c.RollDice(Trial(Throw(3)))),
        ("d100", c.RollDice(Trial(Throw(1, 100)))),
        ("roll 2d6 + 1 public", c.RollDice(Trial(Throw(2, 6, 1)), public=True)),
        ("2 in 6", c.RollDice(Trial(Throw(1), 2))),
        ("under 14 = 9", c.RollDice(Trial(Throw(1, 20), 14), typed=9)),
        ("under 14 on 3d6", c.RollDice(Trial(Throw(3), 14))),
    ],
)
def test_free_rolls(prep, line, roll):
    assert (prep.meaning(line), is_an_order(line)) == (roll, True)


def test_dice_for_a_prompt_are_no_order():
    assert not any(map(is_an_order, ["9", "9 4", "-3", "h 4", "6 orcs spear", ""]))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1001d6", "The limit is 1,000 dice"),
        ("3d0", "Dice are written like"),
        ("ogre -2d", "Dice are written like"),
        ("ogre takes 5000d6", "The limit is 1,000 dice"),
        ("7 in 6", "from 1 to 6"),
        ("ogre -0", "1 to 9,999"),
        ("ogre cover 5", "Cover is"),
        ("ogre 5", "A wound is written like -3"),
        ("finn", "Say what Finnigan does"),
        ("finn " + "a" * 1000, "at most 1,000 characters"),
    ],
)
def test_bad_input_is_refused_with_its_cause(prep, line, cause):
    reading = prep.read(line)
    assert reading.command is None and cause in reading.problem


def test_rulings(prep):
    ogre, goblins, finn = prep.ids("Ogre"), prep.ids("Goblin"), prep.ids("Finnigan")
    expected = {
        "ogre -3": c.Wound(ogre, 3),
        "ogre takes 3 damage": c.Wound(ogre, 3),
        "goblin 3 -2": c.Wound(prep.ids("Goblin 3"), 2),
        "ogre -2d6": c.RollWound(ogre, Throw(2)),
        "finn +1d6+1": c.RollWound(finn, Throw(1, 6, 1), heals=True),
        "finn 2 in 6": c.RollDice(Trial(Throw(1), 2), finn),
        "goblins morale": c.CallCheck("morale", goblins),
        "goblins check morale at -2": c.CallCheck("morale", goblins, -2),
        "ogre reaction +1": c.CallCheck("reaction", ogre, 1),
        "goblins neutral": c.SetStance(goblins, "neutral"),
        "the ogre is hostile to the goblins": c.SetFeud(ogre, goblins),
        "ogre is dead": c.SetFate(ogre, "slain"),
        "goblins surrender": c.SetFate(goblins, "captured"),
        "goblins rout": c.Rout(goblins),
        "Finn: I drop prone": c.SetMark(finn, "prone", 1),
        "goblins cover -2": c.SetMark(goblins, "cover", 2),
        "ogre hidden": c.SetMark(ogre, "hidden", 1),
        "finn engage ogre now": c.Engage(finn, ogre),
        "finn flanks the ogre": c.Engage(finn, ogre, flank=True),
        "finn place -20": c.Place(finn, -2),
    }
    assert {line: prep.read(line).command for line in expected} == expected
    assert prep.meaning("-3", "Ogre") == c.Wound(ogre, 3)


def test_saves_and_conditions(table):
    save = table.meaning("goblins save vs. breath -1 or 3d6 half")
    power = save.power
    assert (save.targets, save.ask) == (table.ids("Goblin"), True)
    assert (power.save, power.save_modifier, power.amount) == ("breath", -1, Throw(3))
    assert power.save_halves and table.meaning("ogre save poison or die").power.slays
    assert table.meaning("ogre stunned for 2 turns").power.rounds == 20
    table.say("ogre falls asleep")
    assert not table.one("Ogre").able
    table.say("ogre wakes")
    assert table.one("Ogre").able


def test_rolls_at_a_free_deeds_card_are_the_doers(table):
    table.say("finn swings from the chandelier")
    while not isinstance(table.encounter.prompt(), AskDeed):
        table.run(c.Answer())
    assert table.meaning("attack ogre", "Ilse") == c.RollAttack(table.ids("Ogre")[0])
    assert table.meaning("throw at the ogre") == c.RollAttack(table.ids("Ogre")[0], thrown=True)
    assert table.meaning("save poison", "Ogre").targets == table.ids("Finnigan")
    assert table.read("2 in 6").preview == "Roll 2 in 6 for Finnigan. The players see it."
    assert table.read("attack skeleton").choices
    assert table.meaning("aldous attack ogre") == table.order("Aldous", "close", "Ogre")
