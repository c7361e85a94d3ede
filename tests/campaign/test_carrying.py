"""The party goes into a fight, and the result comes back once."""

import pytest

from odd_tracker.domain import commands as fight
from odd_tracker.domain import prompts as asked
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign import facts as f
from odd_tracker.domain.campaign import prompts as p
from odd_tracker.domain.campaign.state import Overcome, Watch
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.domain.power import Casting
from odd_tracker.domain.record import Refusal
from odd_tracker.rules.expedition.results import result_of
from tests.campaign.company import (
    ALDOUS,
    CORVIN,
    ILSE,
    PARTY,
    PORTER,
    WREN,
    Low,
    begun,
    effects,
    facts,
    founded,
    hp,
    ids_of,
    items,
    member,
    monsters,
    recruit,
    started,
    win,
)


@pytest.fixture
def campaigns():
    campaigns = started()
    yield campaigns
    campaigns.close()


@pytest.fixture
def campaign(campaigns):
    return founded(campaigns)


def wound(encounter, name, amount):
    encounter.run(fight.Wound(ids_of(encounter, name), amount))


def afflict(encounter, power, name):
    encounter.run(fight.Afflict(encounter.tables.powers[power], ids_of(encounter, name), saved=()))


def play(encounter, rounds):
    """With every die a 1, nobody is hit."""
    for _ in range(rounds):
        encounter.run(fight.Answer((6, 1)))
        encounter.run(fight.Finish("round"))


def prepped(campaigns, campaign):
    encounter = campaigns.follow(campaigns.workspace.new_encounter())
    encounter.dice = Low()
    encounter.run(campaigns.join(encounter, campaign))
    encounter.run(fight.Add(monsters()))
    return encounter


def test_a_fight_has_the_party_as_it_marches_and_opens_with_surprise(campaigns, campaign):
    campaign.run(
        c.AllOf((c.March((PORTER,), 3), c.Bench((WREN,)), fight.Wound((ALDOUS,), 5), c.Kindle()))
    )
    campaign.run(c.Meet(monsters(count=2)))
    encounter = campaigns.begin_fight(campaign)
    places = {one.name: one.status.position for one in encounter.state.in_order()[:4]}
    assert places == {"Aldous": 0, "Ilse": 0, "Corvin": -1, "Porter": -2}
    assert encounter.state.combatants[1].status.hp == 12
    assert encounter.prompt() == asked.AskSurprise((2, 0))
    assert campaign.prompt() == p.AskFight(encounter.id)
    assert campaigns.fight_path(encounter.id) == encounter.path
    at_a_door = campaigns.begin_fight(campaign, monsters(), through_door=True)
    assert at_a_door.prompt() == asked.AskSurprise((2, 2))


def test_all_of_a_fight_comes_back_by_itself_as_one_action(campaigns, campaign):
    campaign.run(c.AllOf((c.Kindle(), c.ChangeWatch(Watch()), c.Supply(ILSE, "arrows", 10))))
    encounter = begun(campaigns, campaign, monsters(count=3, move=0))
    encounter.run(fight.GiveOrder(ids_of(encounter, "Wren"), fight.Order("stand-by")))
    play(encounter, 11)
    shot = 30 - encounter.state.combatants[ids_of(encounter, "Ilse")[0]].missiles[0].count
    wound(encounter, "Aldous", 6)
    afflict(encounter, "paralysis", "Wren")
    before = campaign.cursor
    win(encounter)
    assert campaign.cursor == before + 1
    assert shot and member(campaign, ILSE).missiles[0].count == 30 - shot
    assert (hp(campaign, ALDOUS), effects(campaign, WREN)) == (11, {"Paralysis": None})
    assert (campaign.state.clock.turn, effects(campaign, PORTER)) == (3, {"Torch": 40})
    assert campaign.state.overcome == {encounter.id: (Overcome("Orc", HitDice(1), 3),)}
    action = campaign.action(before)
    assert facts(action, f.FightCarried)[0].result == result_of(encounter.state, encounter.tables)
    assert len(facts(action, f.Watched)) == 1
    # What is done on the field afterwards comes back too.
    (corvin,), light = ids_of(encounter, "Corvin"), encounter.tables.spell("Light", "magic-user")
    encounter.run(fight.Cast(corvin, Casting(light.power), now=True))
    encounter.run(fight.Do(ids_of(encounter, "Aldous"), encounter.tables.potion("healing potion")))
    encounter.run(fight.Answer((3,)))
    assert (hp(campaign, ALDOUS), items(campaign, ALDOUS)["potion of healing"]) == (15, 0)
    assert member(campaign, CORVIN).spells_left == ["Sleep"]
    assert effects(campaign, CORVIN) == {"Light": 12 + 80 - 20}
    assert campaign.state.clock.turn == 3


def test_one_left_paralyzed_among_ghouls_is_lost_and_the_rest_need_two_turns_of_rest(
    campaigns, campaign
):
    encounter = begun(campaigns, campaign, monsters("Ghoul", hd=2))
    afflict(encounter, "paralysis", "Wren")
    encounter.run(fight.SetFate(ids_of(encounter, "Aldous", "Corvin", "Ilse", "Porter"), "fled"))
    assert [campaign.state.lost(who) for who in (ALDOUS, WREN)] == [None, "left behind"]
    for due in (0, 0, 5):
        assert campaign.prompt().rest_in == due
        campaign.run(c.PassTurns("rested"))
    assert not ids_of(begun(campaigns, campaign), "Wren")


def test_a_fallen_friend_who_is_carried_out_is_not_left_behind(campaigns, campaign):
    encounter = begun(campaigns, campaign, monsters("Ghoul", hd=2))
    aldous, wren = ids_of(encounter, "Aldous"), ids_of(encounter, "Wren")
    encounter.run(fight.SetFate(wren, "down"))
    encounter.run(fight.Do(aldous, encounter.tables.deeds["carry"], wren))
    encounter.run(fight.Answer((6, 1)))
    encounter.run(fight.Answer())
    while encounter.state.attempts:
        encounter.run(fight.Answer(choice="pass"))
    encounter.run(fight.SetFate(ids_of(encounter, "Aldous", "Corvin", "Ilse", "Porter"), "fled"))
    assert (encounter.state.progress.how, campaign.state.lost(WREN)) == ("escape", None)


def test_a_hireling_checks_morale_for_an_old_wound_only_when_hurt_again(campaigns, campaign):
    campaign.run(fight.Wound((PORTER,), 2))
    encounter = begun(campaigns, campaign)
    assert encounter.outlook().morale_due == ()
    wound(encounter, "Porter", 1)
    assert [check.who for check in encounter.outlook().morale_due] == [ids_of(encounter, "Porter")]


def test_a_changed_fight_carries_only_the_difference(campaigns, campaign):
    encounter = begun(campaigns, campaign)
    start = encounter.cursor
    wound(encounter, "Aldous", 6)
    wound(encounter, "Corvin", 4)
    afflict(encounter, "energy drain", "Wren")
    win(encounter)
    assert (campaign.state.lost(CORVIN), member(campaign, WREN).sheet.level) == ("slain", 1)
    campaign.run(fight.Wound((ALDOUS,), 3))
    cursor = campaign.cursor
    encounter.undo()
    encounter.redo()
    assert campaign.cursor == cursor
    encounter.go_to(start)
    wound(encounter, "Aldous", 2)
    win(encounter)
    assert [hp(campaign, who) for who in (ALDOUS, CORVIN)] == [17 - 2 - 3, 4]
    assert (member(campaign, WREN).sheet.level, member(campaign, WREN).status.max_hp) == (2, 8)
    assert (campaign.state.lost(CORVIN), campaign.state.clock.turn) == (None, 2)
    fact = campaign.carried(encounter.id)
    assert fact.again and dict(fact.changes)[ALDOUS].wounds == -4


def test_a_rehearsal_is_kept_out_and_can_be_let_in(campaigns, campaign):
    encounter = begun(campaigns, campaign)
    encounter.run(fight.Rehearse())
    wound(encounter, "Aldous", 6)
    win(encounter)
    for rehearsal, left, turn in ((True, 17, 1), (False, 11, 2), (True, 17, 1)):
        encounter.run(fight.Rehearse(rehearsal))
        assert (hp(campaign, ALDOUS), campaign.prompt().turn) == (left, turn)
        assert bool(campaign.state.overcome) != rehearsal


def test_an_undone_result_stays_out_until_it_is_asked_for(campaigns, campaign):
    encounter = begun(campaigns, campaign)
    wound(encounter, "Aldous", 6)
    win(encounter)
    campaign.undo()
    campaign.run(fight.Note("Never mind"))
    encounter.close()
    campaigns.close()
    again = started()
    reopened = again.follow(again.workspace.reopen_last())
    assert hp(again.current(), ALDOUS) == 17
    assert again.carry(reopened) and not again.carry(reopened)
    assert hp(again.current(), ALDOUS) == 11


def test_single_fights_never_meet_the_clock(campaigns):
    party = campaigns.party()
    assert party.path is None
    party.run(c.Join(PARTY))
    encounter = prepped(campaigns, party)
    encounter.run(fight.Answer())
    wound(encounter, "Aldous", 6)
    win(encounter)
    encounter.run(fight.Award(ids_of(encounter, "Aldous", "Wren"), 100))
    assert (hp(party, ALDOUS), party.state.members[ALDOUS].experience) == (11, 8050)
    assert (party.state.clock.away, party.state.overcome) == (False, {})
    party.run(c.Restore())
    wound(encounter, "Aldous", 1)
    assert hp(party, ALDOUS) == 17


def test_a_prepped_encounter_is_mustered_as_the_party_is_today(campaigns, campaign):
    encounter = prepped(campaigns, campaign)
    assert campaigns.muster(encounter) is None
    encounter.run(fight.Dismiss(ids_of(encounter, "Ilse")))
    encounter.run(fight.Edit(ids_of(encounter, "Corvin"), {"ac": "2"}))
    campaign.run(c.AllOf((fight.Wound((ALDOUS, ILSE), 1), c.Lose((WREN,)), c.Kindle())))
    campaign.run(c.AllOf((c.March((ALDOUS,), 2), c.Join((recruit("Mab", hp=3),)))))
    encounter.run(campaigns.muster(encounter))
    here = {one.name: one for one in encounter.state.in_order() if one.side == "party"}
    assert here.keys() == {"Aldous", "Corvin", "Porter", "Mab"}
    assert (here["Aldous"].status.hp, here["Aldous"].status.position) == (16, -1)
    assert (here["Corvin"].sheet.ac, here["Porter"].status.effects[0].name) == (2, "Torch")
    assert (campaigns.muster(encounter), encounter.state.visit.turn) == (None, 1)
    encounter.run(campaigns.join(encounter, campaign))
    assert ids_of(encounter, "Ilse")


def test_those_of_a_fight_become_the_party_with_their_wounds_counted_once(campaigns):
    encounter = campaigns.follow(campaigns.workspace.new_encounter())
    encounter.run(fight.Add((*PARTY[:2], *monsters())))
    encounter.run(fight.Answer())
    wound(encounter, "Aldous", 6)
    party = campaigns.party()
    campaigns.enlist_from(encounter, party)
    wound(encounter, "Aldous", 1)
    win(encounter)
    assert (hp(party, ALDOUS), campaigns.strangers(encounter.state, party)) == (10, [])


def test_two_campaigns_keep_their_own_wounded(campaigns, campaign):
    other = founded(campaigns, "Forum")
    encounter = begun(campaigns, campaign)
    wound(encounter, "Aldous", 6)
    win(encounter)
    assert (hp(campaign, ALDOUS), hp(other, ALDOUS)) == (11, 17)
    with pytest.raises(Refusal, match="another campaign, Thursday"):
        campaigns.join(encounter, other)
