import pytest

from odd_tracker.domain.facts import Attacked


@pytest.fixture
def odo(referee):
    """The cleric's first blow of four, after the spear and the flail have missed."""
    referee.example("one-against-three").enter().enter("6 1").enter().enter().enter()
    referee.enter("2", "2")
    assert referee.headline.startswith("Brother Odo strikes")
    return referee


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("13", "13 cannot be rolled on 2d6"),
        ("1", "1 cannot be rolled on 2d6"),
        ("12 7", "7 cannot be rolled on 1d6"),
        ("9 4 2", "not 3"),
        ("97", "97 cannot be rolled on 2d6"),
        ("hello", "“hello” is not a roll"),
        ("h 0", "not 0"),
        ("-3", "Select whom to wound"),
    ],
)
def test_bad_dice_change_nothing_say_why_and_stay_in_the_box(odo, text, cause):
    state = odo.state
    odo.enter(text)
    assert cause in odo.message
    assert (odo.state, odo.box) == (state, text)


def test_the_box_says_what_the_dice_would_do(odo):
    foresight = odo.window.now.foresight
    assert odo.type("8") and foresight.text() == "miss"
    assert odo.press("Esc").type("9") and foresight.text() == "hit: and the damage?"
    assert odo.type(" 1") and foresight.text() == "hit: 3 of 4 left"
    assert odo.press("Backspace").type("4") and foresight.text() == "hit: Spearman is slain"
    assert odo.named("Spearman").status.hp == 4


def test_a_hit_waits_for_its_damage_and_a_second_enter_rolls_it(odo):
    state = odo.state
    odo.enter("9")
    assert (odo.state, odo.box) == (state, "9 ")
    odo.enter()
    blow = odo.encounter.actions[-1][0].fact
    assert (blow.roll.typed, blow.damage_roll.typed) == (True, False)


def test_results_without_a_roll_are_rulings(odo):
    odo.enter("m", "h 3")
    assert odo.named("Spearman").status.hp == 1
    assert odo.log.count("Ruling") == 2


def test_finishing_the_step_takes_the_typed_dice_first(odo):
    odo.type("9 2").press("Ctrl+Enter")
    blows = [e.fact for e in odo.encounter.entries() if isinstance(e.fact, Attacked)]
    assert (blows[2].roll.natural, blows[2].harm.amount) == (9, 2)
    assert odo.state.progress.stage != "blows"


def test_target_sends_the_blow_elsewhere(odo):
    odo.press("t").enter("fl").enter("9 4")
    assert odo.named("Flail man").status.fate == "slain"


def test_selecting_a_row_takes_its_blow_unless_a_foe_comes_first(referee):
    referee.example("one-against-three").enter().enter("6 1").enter().enter().enter()
    assert referee.headline.startswith("Spearman")
    assert referee.select("Flail man").headline.startswith("Flail man")
    assert referee.select("Brother Odo").headline.startswith("Spearman")
    assert referee.message.startswith("Brother Odo must wait for Spearman's blow.")


def test_what_is_typed_at_the_table_goes_to_the_box(odo):
    odo.window.table.view.setFocus()
    odo.enter("9 1")
    assert odo.named("Spearman").status.hp == 3


def test_a_letter_typed_over_a_refused_entry_is_an_order(referee):
    referee.example("guardroom").enter().enter("5 2", "5 2")
    assert referee.message == "No dice are wanted here."
    assert "The party waits." in referee.press("w").log
    assert referee.box == ""


def test_a_spell_is_found_by_its_caster_and_without_its_spaces(referee):
    referee.example("guardroom").select("Corvin").press("x").enter("corvin charmperson")
    assert referee.named("Corvin").status.casting.power.name == "Charm Person"


def test_digits_may_run_together(odo):
    assert odo.type("92").window.now.foresight.text() == "9 2 · hit: 2 of 4 left"
    assert odo.enter().named("Spearman").status.hp == 2


@pytest.mark.parametrize("text", ["5 2", "52"])
def test_initiative_starts_the_fight(referee, text):
    assert referee.example("guardroom").enter(text).state.progress.initiative == (5, 2)


def test_a_wound_or_a_cure_may_be_dice(referee):
    ogre = referee.example("guardroom").select("Ogre").enter("-2d6").named("Ogre").status.hp
    assert 7 <= ogre <= 17
    assert referee.enter("+1d1+1").named("Ogre").status.hp == ogre + 2
    assert "1,000 dice" in referee.enter("-1001d6").message
    assert (referee.box, referee.named("Ogre").status.hp) == ("-1001d6", ogre + 2)
