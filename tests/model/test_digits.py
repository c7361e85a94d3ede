"""Digits run together, and quick dice, mean what the same rolls mean with spaces and Enter."""

from random import Random

import pytest

from odd_tracker.domain.commands import Answer, ChangeRules, Edit, RollWound, Wound
from odd_tracker.domain.dice import RolledDice, Throw
from odd_tracker.domain.prompts import (
    AskAttack,
    AskDistance,
    AskInitiative,
    AskSaves,
    AskStart,
    FightOver,
)
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.model import digits, typed
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state
from tests.rules import chaos


def guardroom(attack="chainmail", seed=1):
    dice = RolledDice(Random(seed).random)
    encounter = Encounter(example_state("guardroom", dice), dice)
    encounter.run(ChangeRules(replace(encounter.state.options, attack=attack), ()))
    encounter.run(Edit(tuple(encounter.state.combatants), {"hp": "90"}))
    return encounter


def at_a_blow(attack):
    """One that hits on 12 with 2d6, or on 20 with a d20, and misses on 3."""
    encounter = guardroom(attack)
    while True:
        asked = encounter.prompt()
        blow = isinstance(asked, AskAttack) and not asked.attack.fire
        if blow and asked.attack.damage == Throw(1) and 4 < asked.attack.need <= 14:
            return encounter
        encounter.run(Answer())


def entered(text, encounter):
    return typed.box_command(text, encounter.prompt(), encounter.state, ())


@pytest.mark.parametrize(
    ("attack", "text", "dice"),
    [
        ("chainmail", "94", (9, 4)),
        ("chainmail", "12", (12,)),
        ("chainmail", "121", (12, 1)),
        ("chainmail", "106", (10, 6)),
        ("chainmail", "34", (3, 4)),
        ("chainmail", "13", (13,)),
        ("chainmail", "97", (97,)),
        ("chainmail", "9411", (9411,)),
        ("d20", "14", (14,)),
        ("d20", "144", (14, 4)),
        ("d20", "20", (20,)),
        ("d20", "206", (20, 6)),
        ("d20", "23", (23,)),
        ("d20", "014", (14,)),
    ],
)
def test_the_longest_roll_comes_first_and_what_cannot_be_parted_stays_whole(attack, text, dice):
    assert entered(text, at_a_blow(attack)).dice == dice


@pytest.mark.parametrize(
    ("attack", "text", "taken"),
    [
        ("chainmail", "3", ((3,), "", True, False)),
        ("chainmail", "1", ((), "1", False, False)),
        ("chainmail", "12", ((12,), "", False, False)),
        ("chainmail", "124", ((12, 4), "", True, False)),
        ("chainmail", "13", ((), "13", False, True)),
        ("chainmail", "127", ((12,), "7", False, True)),
        ("d20", "3", ((3,), "", True, False)),
        ("d20", "2", ((), "2", False, False)),
        ("d20", "2 ", ((2,), "", True, False)),
        ("d20", "02", ((2,), "", True, False)),
        ("d20", "27", ((2,), "7", True, False)),
        ("d20", "20", ((20,), "", False, False)),
        ("d20", "00", ((), "00", False, True)),
    ],
)
def test_a_digit_is_taken_once_it_can_mean_only_one_thing(attack, text, taken):
    assert digits.take(text, at_a_blow(attack)) == taken


@pytest.mark.parametrize(
    "throw", [Throw(1), Throw(2), Throw(6), Throw(1, 100), Throw(24), Throw(1, 10)]
)
def test_a_roll_waits_only_if_a_longer_one_begins_with_it(throw):
    class Asking:
        def prompt(self, who):
            return AskDistance(throw)

    rolls = [str(roll) for roll in range(throw.count, throw.highest + 1)]
    for roll in rolls:
        longer = any(other != roll and other.startswith(roll) for other in rolls)
        assert digits.take(roll, Asking()).complete != longer, roll


def real_rolls(asked, random):
    """What a player would call out: no damage with a miss."""
    rolls = [RolledDice(random.random).roll(throw).natural for throw in digits.wanted(asked)]
    if isinstance(asked, AskAttack) and not typed.lacks_damage(Answer((rolls[0],)), asked):
        return rolls[:1]
    return rolls


def keys_for(rolls, asked):
    """A roll that could be the start of a longer one is ended with a space."""
    for roll, throw in zip(rolls, digits.wanted(asked), strict=False):
        yield from str(roll)
        if roll * 10 <= throw.count * throw.sides:
            yield " "


def type_quickly(keys, encounter):
    """Saves are taken one by one. A breath that is not used leaves its damage untyped."""
    text, saves = "", isinstance(encounter.prompt(), AskSaves)
    for key in keys:
        taken = digits.take(text + key, encounter)
        text = taken.rest if taken.complete else taken.text
        if taken.complete:
            encounter.run(Answer(taken.dice))
            if not saves:
                break
    assert text == ""


def takes_dice(encounter):
    """The first card takes none where the fight does not open with initiative."""
    try:
        encounter.preview(Answer((digits.wanted(encounter.prompt())[0].count,)))
    except Refusal:
        assert isinstance(encounter.prompt(), AskStart)
        return False
    return True


def fights():
    yield from (guardroom(attack, seed) for attack in ("chainmail", "d20") for seed in (1, 2))
    for seed in range(12):
        random = Random(seed)
        encounter = Encounter(chaos.start(random), RolledDice(random.random))
        encounter.run(chaos.roster(random))
        yield encounter


def test_digits_give_the_same_result_as_the_spaced_and_entered_form():
    random, kinds = Random(7), set()
    for encounter in fights():
        for _ in range(120):
            asked = encounter.prompt()
            if isinstance(asked, FightOver) or getattr(asked, "missing", ()):
                break
            if not digits.wanted(asked) or not takes_dice(encounter):
                encounter.run(Answer())
                continue
            rolls = real_rolls(asked, random)
            spaced, keys = entered(" ".join(map(str, rolls)), encounter), [*keys_for(rolls, asked)]
            if " " not in keys:
                assert entered("".join(keys), encounter) == spaced
            before, seed = encounter.cursor, random.random()
            encounter.dice = RolledDice(Random(seed).random)
            type_quickly(keys, encounter)
            quick = encounter.state
            encounter.go_to(before)
            encounter.dice = RolledDice(Random(seed).random)
            encounter.run(spaced)
            assert encounter.state == quick
            kinds.add(type(asked))
    assert {AskAttack, AskInitiative, AskSaves} < kinds
    assert len(kinds) >= 5


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("-2d6", RollWound((1,), Throw(2))),
        ("2d6", RollWound((1,), Throw(2))),
        ("− d8", RollWound((1,), Throw(1, 8))),
        ("+1d6+1", RollWound((1,), Throw(1, 6, 1), heals=True)),
        ("+2", Wound((1,), -2)),
    ],
)
def test_a_wound_may_be_dice(text, command):
    assert typed.wound_command(text, [1]) == command


@pytest.mark.parametrize(
    ("text", "cause"),
    [("-1001d6", "1,000 dice"), ("-2d", "written like"), ("-2d0", "written like"), ("x", "-2d6")],
)
def test_bad_dice_for_a_wound_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed.wound_command(text, [1])


@pytest.mark.parametrize(
    ("place", "texts"),
    [
        ("order line", ["3d6", "d100", "2 in 6", "2in6", "3 d6", "5000d6", "1d20 under 14"]),
        ("quick add", ["6 orcs spear", "2d4 orcs", "1 ox", "2 invisible stalkers"]),
        (None, ["", "9", "9 4", "h 4", "-2d6", "hello", "9 x"]),
    ],
)
def test_what_is_no_answer_is_handed_on(place, texts):
    assert [typed.meant_for(text) for text in texts] == [place] * len(texts)


def test_a_hit_point_cell_takes_dice():
    encounter = guardroom()
    one = encounter.state.in_order()[0]
    command = typed.cell_command("hp", "-2d6", [one], encounter.tables)
    assert command == RollWound((one.id,), Throw(2))
