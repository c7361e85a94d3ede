import pytest

from odd_tracker.domain.combatant import Order
from odd_tracker.domain.commands import Afflict, Answer, Finish, GiveOrder, Note, PlayOn, SetMark
from odd_tracker.domain.power import Effect, Power
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.model import reports
from odd_tracker.report.documents.formats import written
from tests.report.fights import ambush, fight, guardroom, hero, leaks, played, recruit, who


def post(encounter, style="short", players=True):
    return " ".join(written(reports.post_document(encounter, players, style), "text").split())


def fought(rolls, **fields):
    """One round. Aldous has these rolls, and each orc rolls 2."""
    encounter = fight(
        hero("Aldous", level=4, hp=20), recruit("Orc", 5, hp=5, ac=9, **fields), morale=False
    )
    rolls = iter(rolls)
    while not isinstance(encounter.prompt(), AskAttack):
        encounter.run(Answer())
    while isinstance(asked := encounter.prompt(), AskAttack):
        encounter.run(Answer(next(rolls) if asked.attack.striker == 1 else (2,)))
    return encounter


def test_a_strikers_hits_share_a_sentence_and_the_misses_another():
    text = post(fought([(12, 6), (12, 5), (12, 1), (11, 2)]))
    assert "In the melee, Aldous slays Orcs 1 and 2 and hits Orc 3 twice for 3." in text
    assert text.count("wide") == 1
    assert "rolled" not in text
    assert "The party: Aldous (20 hp). Foes in sight: Orcs 3–5. Slain: Orcs 1 and 2." in text
    assert text.endswith("Orders due for round 2: Aldous.")


@pytest.mark.parametrize("style", ["full", "short"])
def test_what_was_said_before_the_first_round_is_in_its_post_alone(style):
    encounter = fight(hero("Aldous", hp=900), recruit("Orc", hp=900))
    encounter.run(Note("For the king!"))
    encounter.run(Note("The floor is false", secret=True))
    encounter.run(Finish("round"))
    first = post(encounter, style)
    assert "For the king!" in first and "floor" not in first
    encounter.run(Finish("round"))
    assert "For the king!" not in post(encounter, style)


def test_the_outcome_names_those_who_are_left_asleep():
    encounter = fight(hero("Aldous", hp=900), recruit("Orc", 2, hp=900))
    encounter.run(Finish("round"))
    encounter.run(Afflict(Power("Nap", effect=Effect("Nap", "asleep")), (2, 3)))
    assert "Foes helpless: Orcs 1 and 2." in post(encounter, "full")


def test_the_dice_are_an_option_and_a_foes_number_stays_secret():
    text = post(fought([(12, 1), (3,), (4,), (5,)]), "short with dice")
    # A sword needs 7 against no armor.
    assert "Aldous hits Orc 1 for 1 (rolled 12, needing 7)." in text
    assert "Aldous (rolled 3, 4 and 5, needing 7)" in text
    assert "5 orcs (rolled 2, 2, 2, 2 and 2)" in text


def test_it_is_less_than_half_as_long_as_the_full_post():
    encounter = played(guardroom(), 1)
    assert 2 * len(post(encounter)) < len(post(encounter, "full"))


@pytest.mark.parametrize("style", ["short", "short with dice"])
def test_only_the_referees_copy_has_secrets(style):
    encounter = ambush()
    assert leaks(post(encounter, style)) == []
    assert "A bell tolls." in post(encounter, style)
    assert "Private: the idol is cursed" in post(encounter, style, players=False)


def test_one_who_struck_from_hiding_is_not_named_for_it_once_revealed():
    encounter = fight(hero("Aldous", hp=400), recruit("Lurker", hd="9", hp=50, hidden=True))
    played(encounter, 2).run(SetMark((who(encounter, "Lurker"),), "hidden", 0))
    encounter.run(Note("It steps out."))
    assert "omeone unseen hits Aldous" in post(encounter)
    assert "Lurker hits" not in post(encounter)


def test_the_end_is_told_and_no_orders_are_due():
    text = post(played(fight(hero("Aldous", level=8, hp=400), recruit("Rat", hp=1))))
    assert "The party wins." in text
    assert "Foes in sight: nobody is left. Slain: Rat." in text
    assert "Orders due" not in text


def test_a_battle_is_told_by_kind_and_stays_short():
    encounter = fight(recruit("Pikeman", 100, side="party"), recruit("Orc", 100), morale=False)
    text = post(played(encounter, 1))
    slain = sum(
        one.status.fate == "slain" and one.side == "foes" for one in encounter.state.in_order()
    )
    assert f"pikemen bring down {slain} orcs" in text
    assert len(text) < 1000


@pytest.mark.parametrize("command", [PlayOn(1), Finish("round")])
def test_a_chase_is_played_and_posted_a_whole_round_at_a_time(command):
    encounter = fight(hero("Hild", hp=90, move=6), recruit("Wolf", hd=9, move=18))
    encounter.run(GiveOrder((1,), Order("flee")))
    for number in (1, 2, 3):
        encounter.run(command)
        text = post(encounter, "short with dice")
        assert f"Round {number} " in text
        assert text.endswith(f"Orders due for round {number + 1}: Hild.")
    assert "The chase goes on" in text
    assert "Wolf hits Hild" in text
