"""Dice, hit dice, capability, weapons and options, as they are written."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odd_tracker.domain.attack import chance_of
from odd_tracker.domain.dice import D20, TWO_D6, RolledDice, Throw, read_throw
from odd_tracker.domain.fields import FIELDS, read_arm, read_morale, with_fields
from odd_tracker.domain.hit_dice import Capability, HitDice, read_capability, read_hit_dice
from odd_tracker.domain.options import OPTIONS, Options, show_option, with_option
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Arm, Morale, Sheet
from odd_tracker.storage.bestiary import book_monsters


@pytest.mark.parametrize(
    ("text", "throw"),
    {
        "d8": Throw(1, 8),
        "2D6 + 1": Throw(2, 6, 1),
        "2-12": Throw(2),
        "3-8": Throw(1, 6, 2),
        "7": Throw(0, 6, 7),
    }.items(),
)
def test_dice(text, throw):
    assert read_throw(text) == throw


@given(st.integers(0, 99), st.integers(1, 99))
def test_a_range_is_covered_exactly(low, span):
    throw = read_throw(f"{low}-{low + span}")
    assert (throw.count + throw.plus, throw.count * throw.sides + throw.plus) == (low, low + span)


def test_rolled_dice_reach_both_ends():
    assert [RolledDice(lambda n=n: n).roll(TWO_D6).natural for n in (0, 0.999999)] == [2, 12]


@pytest.mark.parametrize("need", range(-1, 23))
def test_chances_agree_with_counting(need):
    ways = sum(a + b >= need for a, b in product(range(1, 7), repeat=2))
    assert chance_of(TWO_D6, need) == pytest.approx(ways / 36)
    assert chance_of(D20, need) == pytest.approx(sum(n >= need for n in range(1, 21)) / 20)


@pytest.mark.parametrize(
    ("text", "hit_dice", "throw"),
    [
        ("½", HitDice(1, part=2), Throw(1, 3)),
        ("1–1", HitDice(1, -1), Throw(1, 6, -1)),
        ("4 + 1", HitDice(4, 1), Throw(4, 6, 1)),
    ],
)
def test_hit_dice(text, hit_dice, throw):
    assert (read_hit_dice(text), hit_dice.throw) == (hit_dice, throw)


@pytest.mark.parametrize(
    ("text", "why"), [("", "blank"), ("0", "written like"), ("2-12", "range"), ("101", "limit")]
)
def test_unreadable_hit_dice(text, why):
    with pytest.raises(Refusal, match=why):
        read_hit_dice(text)


@pytest.mark.parametrize(
    ("text", "capability"),
    {
        "Man + 1": Capability(1, 1),
        "Hero - 1": Capability(4, -1, "hero", -1),
        "Superhero": Capability(8, 0, "superhero"),
        "Wizard + 2": Capability(5, 2, "wizard", 2),
        "3 Men or Hero - 1": Capability(3, 0, "hero", -1),
        "Hero + 1 or 6 Men": Capability(6, 0, "hero", 1),
    }.items(),
)
def test_fighting_capability(text, capability):
    assert read_capability(text) == read_capability(str(capability)) == capability


def test_weapons_and_morale(tables):
    assert read_arm("Silver Longsword +1", tables) == Arm("sword", 1, "silver")
    assert read_arm("longbow x20", tables, missile=True) == Arm("longbow", count=20)
    assert read_morale("ML 9", tables, Morale()) == Morale(score=5)
    assert read_morale("-1", tables, Morale("light foot")) == Morale("light foot", -1)


def test_every_field_reads_back_what_it_shows(tables):
    for monster in book_monsters():
        texts = {key: field.show(monster.sheet) for key, field in FIELDS.items()}
        assert with_fields(Sheet(""), texts, tables) == monster.sheet


@given(key=st.sampled_from(sorted(FIELDS)), text=st.text("0123456789d+-/x ,.½²aswor", max_size=9))
def test_any_text_is_read_or_refused_by_field(key, text, tables):
    try:
        sheet = with_fields(Sheet("A"), {key: text}, tables)
    except Refusal as refusal:
        assert refusal.field == key
    else:
        assert with_fields(sheet, {key: FIELDS[key].show(sheet)}, tables) == sheet


def test_the_options_defaults():
    assert {name: show_option(Options(), name) for name in OPTIONS} == {
        "attack": "chainmail",
        "scale": "dungeon",
        "melee-range": "3",
        "frontage": "open",
        "multiple-attacks": "on",
        "fantastic-strike": "dice",
        "damage": "d6",
        "spell-loss": "on",
        "fire-into-melee": "off",
        "morale": "on",
        "zero-hp": "slain",
        "extra-blows": "off",
        "parry": "off",
        "second-rank": "off",
        "charge": "off",
        "hydra": "monstrous",
        "experience": "scaled",
    }


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_takes_its_values_and_no_others(name):
    for value in OPTIONS[name].values:
        assert show_option(with_option(Options(), name, value), name) == value
    with pytest.raises(Refusal, match=name):
        with_option(Options(), name, "-1")


@pytest.mark.parametrize(("name", "said"), [("arquebus", "An arquebus"), ("sling", "A sling")])
def test_a_missile_is_no_melee_weapon(tables, name, said):
    with pytest.raises(Refusal, match=f"^{said} is a missile"):
        read_arm(name, tables)
