"""Free deeds, effects that go on, and checks on demand."""

import pytest

from odd_tracker.domain import facts
from odd_tracker.domain import prompts as p
from odd_tracker.domain.commands import Edit
from odd_tracker.domain.deed import Attempt, Deed
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.power import Effect
from odd_tracker.rules.flow.prompts import choices
from odd_tracker.ui.prompts import handling


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


@pytest.fixture
def rope(room):
    """Finnigan's free deed is up."""
    room.press("Down", "Shift+D").enter("cuts the rope")
    assert room.count() == 3 + len("cuts the rope")
    room.enter().enter("6 1")
    return room.until(lambda: isinstance(room.prompt, p.AskDeed), room.enter)


def last(referee, kind):
    return [one.fact for one in referee.encounter.entries() if isinstance(one.fact, kind)][-1]


@pytest.mark.parametrize(
    ("typed", "dice", "succeeded"),
    [
        (["2 in 6", "2"], Throw(1), True),
        (["2 in 6 = 3"], Throw(1), False),
        (["chance", "2", "3"], Throw(1), False),
        (["under 14", "14"], Throw(1, 20), True),
        (["score", "9", "10"], Throw(1, 20), False),
        (["1d10", "7"], Throw(1, 10), None),
        (["dice", "2d8+1", "7"], Throw(2, 8, 1), None),
    ],
)
def test_a_deed_takes_any_roll_on_real_dice(rope, typed, dice, succeeded):
    rolled = last(rope.press("Shift+T").enter(*typed), facts.Rolled)
    assert (rolled.trial.dice, rolled.succeeded, rolled.roll.typed) == (dice, succeeded, True)
    assert rolled.who == (rope.named("Finnigan").id,)
    assert isinstance(rope.prompt, p.AskDeed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(["lots"], "A roll is written"), (["1001d6"], "1,000 dice"), (["1d6", "7"], "from 1 to 6")],
)
def test_a_bad_roll_is_refused_in_place(rope, typed, cause):
    state = rope.state
    assert cause in rope.press("Shift+T").enter(*typed).window.picker.message.text()
    assert rope.state == state


def test_a_deed_takes_an_attack_roll_and_a_save(rope):
    rope.press("Shift+T").enter("blow", "ogre").enter("12")
    assert (last(rope, facts.Attacked).result, rope.named("Ogre").status.hp) == ("hit", 19)
    rope.press("Shift+T").enter("saving", "ogre", "breath").enter("20")
    assert last(rope, facts.Resolved).results[0].saved
    assert isinstance(rope.prompt, p.AskDeed)


def test_a_deed_has_any_outcome_for_anyone(rope):
    rope.click("Outcome", "A wound…", "Ogre").press("Enter").click("5")
    assert last(rope, facts.Wounded).by == rope.named("Finnigan").id
    rope.press("Shift+O").enter("cure", "ogre", "2")
    rope.press("Shift+O").enter("mark", "gak", "prone")
    rope.press("Shift+O").enter("move", "finn", "-30")
    rope.press("Shift+O").enter("effect", "ogre").fill(name="Tangled", attack="-2").press("Enter")
    ogre = rope.named("Ogre").status
    assert (ogre.hp, ogre.effects[0].attack) == (16, -2)
    assert (rope.named("Gak").status.prone, rope.named("Finnigan").status.position) == (True, -3)
    assert not isinstance(rope.enter().prompt, p.AskDeed)


def test_a_deed_is_given_a_step_made_quick_and_secret_and_taken_back(room):
    room.select("Ilse").press("Shift+D").type("palms the gem").press("Tab")
    room.fill(when="in the melee").press("Tab", " ", "Tab", " ", "Enter")
    deed = room.state.attempts[0].deed
    assert (deed.words, deed.when, deed.quick, deed.secret) == (
        "palms the gem",
        "melee",
        True,
        True,
    )
    assert not room.press("Shift+D").enter("no deed").state.attempts


def test_a_potion_is_drunk_with_no_question_or_given(room):
    room.run(Edit((room.named("Ilse").id,), {"items": "healing potion"}))
    assert room.select("Ilse").press("Shift+D", "Enter").state.attempts[0].deed.power.heals
    room.press("Shift+D").enter("give", "aldous")
    assert room.state.attempts[0].targets == (room.named("Aldous").id,)


def test_a_deeds_keys_are_refused_away_from_its_card(room):
    for key in ("Shift+T", "Shift+O"):
        assert "free deed's card" in room.press(key).message


def test_a_free_roll_is_secret_unless_it_is_made_public(room):
    for key, secret in (("Enter", True), ("Tab", False)):
        room.window.commands["roll_dice"].trigger()
        assert last(room.type("3d6").press(key), facts.Rolled).secret == secret


@pytest.mark.parametrize(("nature", "hp"), [("acid damage", 7), ("healing", 13)])
def test_an_effect_wounds_or_heals_each_round(room, nature, hp):
    room.select("Ogre").enter("-9").press("Shift+K").enter().press("Shift+V")
    room.fill(each_round="1d6", nature=nature, lasts="2").press("Enter", "Esc")
    room.select("Ilse", "Finnigan").press("Shift+K", "Esc")
    room.until(lambda: isinstance(room.prompt, p.AskUpkeep), room.enter)
    before = room.named("Ogre").status.hp
    assert room.enter("3").named("Ogre").status.hp - before == hp - 10


def test_morale_is_called_for_and_the_broken_run(room):
    goblins = [f"Goblin {n}" for n in range(1, 9)]
    room.enter().select(*goblins).press("Shift+C").enter("-2")
    check = room.prompt.check
    assert (check.called, check.need - check.base) == (True, 2)
    assert room.enter("2").named("Goblin 1").status.fate == "fled"
    runner = room.press("Esc", "Shift+L").named("Goblin 1")
    assert (runner.present, runner.fleeing) == (True, True)


def test_a_reaction_is_called_for_and_adopted_with_its_dice(room):
    room.select("Ogre").press("Shift+U").enter("+1").type("6")
    room.window.commands["adopt"].trigger()
    assert (last(room, facts.TookStance).stance, room.box) == ("neutral", "")


def test_a_reaction_is_overruled(room):
    room.select("Ogre").press("Shift+U").enter().press("o").enter("friendly")
    assert last(room, facts.TookStance).stance == "friendly"
    assert not isinstance(room.prompt, p.AskReaction)


def test_the_chances_of_surprise_are_set(room):
    room.press("Ctrl+T").fill(Party_surprised="never", Foes_surprised="4 in 6").press("Enter")
    assert room.press("u").enter("1 4").state.progress.surprised == ("foes",)


def test_the_flank_is_engaged(room):
    room.select("Aldous").press("Shift+F").enter("ogre")
    assert room.named("Aldous").pairs[0].flank


def test_every_new_line_of_the_log_has_its_why(rope):
    rope.press("Shift+T").enter("2 in 6", "2").press("Shift+O").enter("wound", "ogre", "1d6")
    rope.press("Ctrl+L")
    for _ in range(3):
        assert rope.press("?").dialog.page.toPlainText().strip()
        rope.press("Esc", "Up")


def test_the_last_card_gives_chase_whoever_is_selected(referee):
    referee.example("doorway").enter().select("Gak").press("i").enter("fled")
    referee.select("Finnigan").press("Shift+L")
    assert (referee.named("Gak").fleeing, referee.named("Finnigan").fleeing) == (True, False)


def test_clicked_dice_name_the_effect_that_is_rolled(room):
    fixed, rolled = (
        Effect("Thorns", each_round=Throw(0, plus=1)),
        Effect("Acid", each_round=Throw(1)),
    )
    asked = p.AskUpkeep(((room.named("Gak").id, fixed), (room.named("Ogre").id, rolled)))
    assert handling(asked).roll_title(room.state, 0) == "Acid, for Ogre,"


@pytest.mark.parametrize(
    "asked",
    [
        p.AskDeed(Attempt((1,), Deed("grapple", "Grapple", does="grapple")), (Throw(1), Throw(2))),
        p.AskDeed(Attempt((1,), Deed("drink", "Potion")), (Throw(1),)),
        p.AskUpkeep(),
        p.AskSubdual(1, 10, 25),
        p.AskChase("party", (1,), (2,), 3, (9, 9), "intelligent", 5),
        p.AskBurning((1,)),
        p.AskReaction(),
    ],
    ids=lambda asked: type(asked).__name__,
)
def test_overrule_offers_answers_that_the_prompt_takes(asked):
    offered = {choice for _, choice in handling(asked).rulings}
    assert offered
    assert offered <= set(choices(asked))
