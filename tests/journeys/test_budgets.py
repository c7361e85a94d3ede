"""The key budgets. A chord counts as one key."""

from odd_tracker.domain.combatant import Order
from odd_tracker.domain.commands import Edit, GiveOrder, Together
from odd_tracker.domain.facts import Attacked
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.state import Step


def guardroom(referee, tough=True):
    """With `tough`, nobody falls, so that every round is as full as it can be."""
    referee.example("guardroom")
    if tough:
        referee.run(Edit(tuple(referee.state.combatants), {"hp": "90"}))
    return referee


def go_to(referee, wanted):
    referee.until(lambda: wanted(referee.prompt), referee.enter).count()


def attack_by(referee, side, step):
    def wanted(asked):
        at = isinstance(asked, AskAttack) and referee.state.progress.step == step
        return at and referee.state.combatants[asked.attack.striker].side == side

    return wanted


def last_attacks(referee):
    facts = [entry.fact for entry in referee.encounter.actions[-1]]
    return [fact for fact in facts if isinstance(fact, Attacked)]


def test_a_typed_blow_with_its_damage_takes_five_keys(referee):
    go_to(guardroom(referee), attack_by(referee, "party", Step.MELEE))
    referee.enter("12 4")
    assert referee.count() == 5
    assert last_attacks(referee)[0].harm.amount == 4
    go_to(referee, attack_by(referee, "party", Step.MELEE))
    referee.enter("12", "3")
    assert referee.count() == 5
    (blow,) = last_attacks(referee)
    assert (blow.roll.natural, blow.harm.amount, blow.damage_roll.typed) == (12, 3, True)


def test_a_wound_on_the_selected_row_takes_three_keys(referee):
    guardroom(referee, tough=False).select("Aldous").enter("-3")
    assert (referee.count(), referee.row("Aldous")["hp"]) == (3, "14 / 17")


def test_a_whole_volley_takes_one_key(referee):
    go_to(guardroom(referee), attack_by(referee, "foes", Step.MISSILES))
    referee.enter()
    assert (referee.count(), len(last_attacks(referee))) == (1, 6)


def test_the_foes_blows_in_a_row_take_one_key(referee):
    go_to(guardroom(referee), attack_by(referee, "foes", Step.MELEE))
    referee.enter()
    assert referee.count() == 1
    assert len(last_attacks(referee)) > 1
    assert not attack_by(referee, "foes", Step.MELEE)(referee.prompt)


def test_a_round_in_which_nothing_happens_takes_four_keys(referee):
    everyone = tuple(guardroom(referee).state.combatants)
    referee.run(Together((Edit(everyone, {"missile": ""}), GiveOrder(everyone, Order("hold")))))
    referee.enter().count()
    referee.until(lambda: referee.state.progress.round == 2, referee.enter)
    assert referee.count() == 4


def steady_round(referee, give):
    """The keys of round 2, with the party's dice and both initiative dice typed by `give`."""
    referee.count()
    rolls = iter([5, 9, 7, 10, 4, 6, 8, 11, 7, 3, 9, 6] * 3)

    def answer():
        asked = referee.prompt
        if attack_by(referee, "party", referee.state.progress.step)(asked):
            roll = next(rolls)
            give(f"{roll} 3" if roll >= asked.attack.need else str(roll))
        else:
            referee.enter()

    give("5 2")
    referee.until(lambda: referee.state.progress.round == 3, answer)
    return referee.count()


def test_a_steady_round_with_the_partys_dice_typed_takes_41_keys(referee):
    guardroom(referee).press("Ctrl+Shift+Enter")
    assert steady_round(referee, referee.enter) <= 41


def test_the_same_round_with_quick_dice_takes_25_keys(referee):
    guardroom(referee).press("Ctrl+Shift+Enter").window.commands["quick_dice"].trigger()
    assert steady_round(referee, lambda text: referee.type(text.replace(" ", ""))) <= 25


def test_a_rolled_round_why_undo_and_a_forum_copy_take_one_key_each(referee, qapp):
    guardroom(referee).press("Ctrl+Shift+Enter")
    assert (referee.count(), referee.state.progress.round) == (1, 2)
    qapp.clipboard().clear()
    referee.press("Ctrl+Shift+C")
    assert "ound 1" in qapp.clipboard().text()
    referee.press("?")
    assert "d6" in referee.dialog.page.toPlainText()
    referee.press("Esc", "Ctrl+Z")
    assert referee.state.progress.round == 0


def test_a_free_deed_takes_two_keys_and_its_words(referee):
    guardroom(referee).select("Corvin").enter(" cuts the rope")
    assert referee.count() == 2 + len("cuts the rope")
    assert referee.state.attempts[0].deed.words == "cuts the rope"


def test_oil_thrown_at_a_group_and_rolled_takes_20_keys(referee):
    guardroom(referee).run(Edit((referee.named("Ilse").id,), {"items": "oil x2"}))
    referee.press("Ctrl+Shift+Enter")
    referee.count()
    said = referee.enter(" ilse oil goblins").count()
    go_to(
        referee, lambda asked: isinstance(asked, AskAttack) and asked.attempt
    )  # the others' turns
    (throw,) = last_attacks(referee.enter())
    assert said + referee.count() == 19
    assert referee.state.combatants[throw.attack.target].sheet.kind == "Goblin"
    assert referee.named("Ilse").sheet.items[0].count == 1


def test_five_pasted_orders_the_round_and_its_post_take_six_keys(referee, qapp):
    qapp.clipboard().setText(
        "Finnigan: I charge the ogre!\n"
        "Aldous: attacks the goblins\n"
        "Sister Wren: I overturn the table\n"
        "Ilse: I shoot at the archers.\n"
        "Corvin: casts sleep on the goblins\n"
    )
    guardroom(referee).press("Ctrl+V", "Enter", "Ctrl+Shift+Enter")
    assert "the table" in referee.headline  # a free deed waits for the referee's word
    referee.press("Ctrl+Shift+Enter", "Ctrl+Shift+C")
    assert (referee.count(), referee.state.progress.round) == (5, 2)
    post = qapp.clipboard().text()
    assert all(words in post for words in ("ound 1", "the table", "Sleep", "Ilse"))
