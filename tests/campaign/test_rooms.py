"""What a party does to a dungeon's rooms stays done, whatever then happens to the key."""

from random import Random

import pytest

from odd_tracker.domain import commands as fight
from odd_tracker.domain import prompts as asked
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign import facts as f
from odd_tracker.domain.campaign.state import Watch
from odd_tracker.domain.dice import Roll, Throw
from odd_tracker.domain.dungeon import Dungeon, Room, Stock, Wanderer
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.sheet import FISTS
from odd_tracker.model import orders
from odd_tracker.model.evening import FightFiles, evening_document
from odd_tracker.model.expedition_orders import read_order
from odd_tracker.model.key_edits import revised, with_ids, with_room, with_rooms, without_ids
from odd_tracker.model.room_fights import Company, as_it_stands
from odd_tracker.model.room_treasure import finds, some_of
from odd_tracker.readers.loot import read_loot
from odd_tracker.report.documents.formats import written
from odd_tracker.report.expedition import log, rooms
from odd_tracker.report.players import Screen
from tests.campaign.company import Low, facts, founded, ids_of, recruit, started, win

ORCS = replace(recruit("Orc", "foes", hd=1, count=3), hit_points=(6, 5, 4))
CHIEF = recruit("Urzag", "foes", hd=2, hp=11)
RATS = replace(recruit("Rat", "foes", hd=1), count_dice=Throw(2, 4))
WYRM = replace(recruit("Wyrm", "foes", hd=6, hp=18), asleep=True)
KEY = Dungeon(
    "The cellars",
    rooms=(
        Room("1", "Stairs"),
        Room("2", "Vampire's guard", "Tallow.", (Stock(ORCS), Stock(CHIEF)), "400 gp, a dagger"),
        Room("2a", "Nest", monsters=(Stock(RATS),)),
        Room("3", "Lair", monsters=(Stock(WYRM),), distance=3, frontage=1, surprise=4),
    ),
    wandering=(Wanderer("3 orcs", (ORCS,), faces=2), Wanderer("A cold wind")),
    watch=Watch(every=0, level=2),
)


class Trip:
    def __init__(self):
        self.campaigns = started()
        self.key = self.campaigns.workspace.dungeons.keep(KEY)
        self.campaign = founded(self.campaigns)
        self.campaign.run(c.EnterDungeon(self.key.dungeon.id))

    def restart(self):
        self.campaigns.close()
        self.campaigns = started()
        self.campaign = self.campaigns.current()
        self.campaign.dice = Low()

    def room(self, number):
        return self.campaign.level.numbered(number)

    def go(self, number):
        self.campaign.run(c.EnterRoom(self.room(number).id))

    def fight(self, number):
        self.go(number)
        encounter = self.campaigns.fight_room(self.campaign)
        while not encounter.state.progress.round:
            encounter.run(fight.Answer(choice="pass"))
        return encounter

    def there(self, number):
        """Each monster that is not slain, with its hit points and its lot."""
        return [
            (band.stock.recruit.sheet.name, (band.hit_points(n) or (0,))[0], one.lot)
            for band in self.campaign.level.bands(self.room(number))
            for n, one in band.dwellers.items()
            if one.lot != "slain"
        ]

    def skirmish(self):
        """Orc 1 is slain, Orc 2 flees with 2 left, Orc 3 yields, and Urzag flees with 7."""
        encounter = self.fight("2")
        for name, amount in (("Orc 1", 6), ("Orc 2", 3), ("Urzag", 4)):
            encounter.run(fight.Wound(ids_of(encounter, name), amount))
        encounter.run(fight.SetFate(ids_of(encounter, "Orc 3"), "captured"))
        encounter.run(fight.SetFate(ids_of(encounter, "Orc 2", "Urzag"), "fled"))
        return encounter

    def move(self, number, to, name):
        room = self.room(number)
        who = tuple(
            (band.stock.id, n)
            for band in self.campaign.level.bands(room)
            for n, one in band.dwellers.items()
            if band.stock.recruit.sheet.name == name and one.lot != "slain"
        )
        self.campaign.run(c.MoveDwellers(room.id, who, self.room(to).id))

    def take(self, number, *parts):
        loot = read_loot(", ".join(parts))
        self.campaign.run(c.TakeTreasure(self.room(number).id, parts, loot))


@pytest.fixture
def trip():
    made = Trip()
    yield made
    made.campaigns.close()


AFTER = [("Orc", 2, "fled"), ("Orc", 4, "captured"), ("Urzag", 7, "fled")]


def test_a_room_asks_for_a_fight_only_while_hostile_monsters_are_there(trip):
    trip.go("1")
    assert not trip.campaign.prompt().hostile and trip.campaign.state.clock.turn == 1
    trip.go("2")
    assert trip.campaign.prompt().hostile
    win(trip.fight("2"))
    assert not trip.campaign.prompt().hostile and trip.there("2") == []
    with pytest.raises(Refusal, match="Nobody is left"):
        trip.campaigns.fight_room(trip.campaign)


def test_survivors_keep_their_wounds_through_a_restart(trip):
    trip.skirmish()
    trip.restart()
    assert trip.there("2") == AFTER
    level = trip.campaign.level
    assert rooms.standing(level, trip.room("2")).text == "fought · 2 fled · 1 captured · treasure"


def test_moved_survivors_fight_on_in_their_new_room_as_they_were_left(trip):
    trip.skirmish()
    trip.move("2", "1", "Urzag")
    trip.move("2", "1", "Orc")
    assert trip.there("2") == []
    state = trip.fight("1").state
    foes = [(one.status.hp, one.status.max_hp) for one in state.in_order() if one.side == "foes"]
    assert foes == [(2, 5), (4, 4), (7, 11)]


def test_a_changed_fight_carries_only_the_difference_to_the_room(trip):
    first = trip.skirmish()
    trip.move("2", "1", "Urzag")
    second = trip.fight("1")
    second.run(fight.Wound(ids_of(second, "Urzag"), 2))
    second.run(fight.SetFate(ids_of(second, "Urzag"), "fled"))
    first.run(fight.Wound(ids_of(first, "Urzag"), 1))
    assert trip.there("1") == [("Urzag", 11 - 4 - 2 - 1, "fled")]


def test_a_rehearsal_leaves_the_room_as_it_was(trip):
    before = trip.there("2")
    encounter = trip.skirmish()
    encounter.run(fight.Rehearse())
    assert trip.there("2") == before and not trip.campaign.level.record(trip.room("2")).fight


def test_a_rolled_number_is_rolled_once(trip):
    encounter = trip.fight("2a")  # every die shows 1
    encounter.run(fight.SetFate(ids_of(encounter, "Rat 1"), "slain"))
    encounter.run(fight.SetFate(ids_of(encounter, "Rat 2"), "fled"))
    assert trip.there("2a") == [("Rat", 1, "fled")]


def test_monsters_that_are_talked_round_stay_so(trip):
    encounter = trip.fight("2")
    encounter.run(fight.SetStance(ids_of(encounter, "Orc", "Urzag"), "neutral"))
    assert encounter.state.progress.outcome
    prompt = trip.campaign.prompt()
    assert len(prompt.monsters) == 2 and not prompt.hostile


def test_a_room_sets_out_its_own_fight(trip):
    trip.go("3")
    encounter = trip.campaigns.fight_room(trip.campaign)
    assert encounter.prompt() == asked.AskSurprise((4, 2))
    encounter.run(fight.Answer(choice="pass"))
    assert not isinstance(encounter.prompt(), asked.AskDistance)
    state = encounter.state
    wyrm = state.combatants[ids_of(encounter, "Wyrm")[0]]
    assert (state.options.frontage, wyrm.status.position, wyrm.dozing) == (1, 3, True)


def test_treasure_is_taken_once_and_in_parts(trip):
    trip.take("2", "400 gp")
    assert trip.campaign.level.treasure(trip.room("2")) == ["a dagger"]
    with pytest.raises(Refusal, match="no longer there"):
        trip.take("2", "400 gp")
    (loot,) = trip.campaign.state.loot.values()
    assert (loot.gold, loot.level) == (400, 2)  # Urzag has 2 hit dice
    trip.take("2", "a dagger")
    trip.key.change(lambda key: with_room(key, replace(key.rooms[1], treasure="450 gp")))
    assert trip.campaign.level.treasure(trip.room("2")) == []


def test_a_key_read_afresh_loses_nothing_that_was_played(trip):
    trip.skirmish()
    trip.take("2", "400 gp", "a dagger")
    stairs, guard, *others = map(without_ids, KEY.rooms)
    more = Stock(replace(ORCS, count=4, sheet=replace(ORCS.sheet, ac=3)))
    renamed = Stock(replace(CHIEF, sheet=replace(CHIEF.sheet, name="Urzog")))
    guard = replace(guard, number="7", title="Barracks", monsters=(renamed, more))
    new = replace(KEY, rooms=(Room("2", "New"), *others, guard, stairs))
    trip.key.change(lambda old: revised(old, new))
    assert trip.there("7") == [("Urzog", 7, "fled"), *AFTER[:2], ("Orc", 0, "here")]
    assert trip.campaign.level.treasure(trip.room("7")) == []
    assert trip.campaign.prompt().room == "7 · Barracks"
    assert not trip.campaign.level.record(trip.room("2")).seen


def test_other_monsters_put_in_a_cleared_room_are_alive(trip):
    win(trip.fight("2"))
    new = replace(KEY, rooms=(replace(KEY.rooms[1], monsters=(Stock(WYRM),)),))
    trip.key.change(lambda old: revised(old, new))
    assert trip.there("2") == [("Wyrm", 18, "here")]


def test_a_lowered_count_brings_none_of_the_slain_back(trip):
    trip.skirmish()

    def fewer(key):
        orcs = replace(key.rooms[1].monsters[0], recruit=replace(ORCS, count=2, hit_points=()))
        return with_room(key, replace(key.rooms[1], monsters=(orcs,)))

    trip.key.change(fewer)
    assert trip.there("2") == [("Orc", 2, "fled")]


def test_those_moved_to_a_room_that_is_then_removed_are_in_their_own(trip):
    trip.move("2", "1", "Urzag")
    trip.key.change(lambda key: with_rooms(key, 0, 1))
    assert ("Urzag", 11, "here") in trip.there("2")


def test_an_id_is_not_used_again_after_an_undo(trip):
    trip.key.change(lambda key: with_rooms(key, 0, 0, Room("9")))
    trip.go("9")
    trip.key.take_back()
    trip.key.change(lambda key: with_rooms(key, 0, 0, Room("8")))
    assert not trip.campaign.level.record(trip.room("8")).seen


def test_restocking_brings_back_the_key(trip):
    before = trip.there("2")
    trip.skirmish()
    trip.take("2", "400 gp")
    trip.campaign.run(c.Restock(trip.room("2").id))
    assert trip.there("2") == before
    assert trip.campaign.level.treasure(trip.room("2")) == ["400 gp", "a dagger"]


def test_two_campaigns_share_a_key_and_nothing_else(trip):
    win(trip.fight("2"))
    other = founded(trip.campaigns, "Friday")
    other.run(c.EnterDungeon(trip.key.dungeon.id))
    assert other.level.monsters(trip.room("2")) and other.state.watch.level == 2
    assert trip.key.dungeon.rooms[1].recruits == (ORCS, CHIEF)


@pytest.mark.parametrize(("roll", "count"), [(1, 3), (2, 3), (3, 0)])
def test_the_dungeons_own_table_comes_before_the_books(trip, roll, count):
    class Loaded:
        def roll(self, throw):
            assert throw == Throw(1, 3)
            return Roll(roll)

    trip.campaign.dice = Loaded()
    action = trip.campaign.run(c.Meet())
    assert sum(one.count for one in trip.campaign.state.meeting) == count
    assert facts(action, f.Met)[0].keyed[2] == ("3 orcs" if count else "A cold wind")
    assert ("A cold wind" in log.outcome(action, trip.campaign.state)) == (not count)


def test_a_deleted_key_stops_no_campaign_and_comes_back(trip):
    trip.skirmish()
    dungeons = trip.campaigns.workspace.dungeons
    deleted = dungeons.delete(trip.key.store.path)
    assert trip.campaign.level is None and trip.campaign.prompt().room is None
    trip.campaign.run(c.PassTurns())
    dungeons.restore(deleted)
    assert trip.there("2") == AFTER and trip.campaign.prompt().room


def test_the_players_learn_nothing_of_the_key(trip):
    encounter = trip.skirmish()
    trip.move("2", "3", "Urzag")
    files = FightFiles(trip.campaigns.workspace, shown=[encounter])
    told = written(evening_document(trip.campaign, files, True, True, True), "text")
    told += repr(Screen(encounter.state).view(encounter.state).state.setup)
    assert "Urzag" in told
    for secret in ("Vampire", "Tallow", "Lair", "cellars", "400"):
        assert secret not in told


@pytest.mark.parametrize("text", ["go to 2a", "room 2A", "party enters the nest", "We go 2a."])
def test_the_order_line_goes_to_a_room(trip, text):
    assert read_order(text, trip.campaign).command == c.EnterRoom(trip.room("2a").id)


def test_a_room_that_is_not_there_is_refused_by_its_number(trip):
    assert "no room “9”" in read_order("room 9", trip.campaign).problem


def test_the_booklet_and_the_forecast_start_from_today(trip):
    encounter = trip.skirmish()
    encounter.run(fight.Wound(ids_of(encounter, "Aldous"), 5))
    trip.move("2", "1", "Urzag")
    stairs, guard = as_it_stands(trip.campaign.level).rooms[:2]
    assert [one.hit_points for one in stairs.recruits] == [(7,)] and not guard.monsters
    aldous = Company.of_campaign(trip.campaign.state).lined_up().in_order()[0]
    assert (aldous.status.hp, aldous.status.max_hp) == (12, 17)


@pytest.mark.parametrize("seed", range(8))
def test_no_edit_or_move_raises_the_dead_or_loses_the_living(trip, seed):
    rng = Random(seed)
    trip.skirmish()
    for _ in range(12):
        level = trip.campaign.level
        source, target = (rng.choice(level.dungeon.rooms).number for _ in range(2))
        if names := [name for name, *_ in trip.there(source)]:
            trip.move(source, target, rng.choice(names))
        shuffled = tuple(map(without_ids, rng.sample(level.dungeon.rooms, 4)))
        trip.key.change(lambda old, rooms=shuffled: revised(old, replace(old, rooms=rooms)))
    alive = sorted(one[:2] for room in KEY.rooms for one in trip.there(room.number))
    assert alive == [("Orc", 2), ("Orc", 4), ("Rat", 0), ("Urzag", 7), ("Wyrm", 18)]


def test_a_follower_is_taken_along_with_its_wounds(trip):
    trip.skirmish()
    orcs = trip.room("2").monsters[0].id
    trip.campaign.run(c.MoveDwellers(trip.room("2").id, ((orcs, 1),), lot="joined"))
    last = trip.campaign.state.party.combatants[6]
    assert (last.name, last.status.hp, last.status.max_hp, last.side) == ("Orc", 2, 5, "party")
    assert ("Orc", 2, "joined") in trip.there("2") and not last.sheet.player


def test_a_prisoner_is_unarmed_keeps_back_and_has_no_share(trip):
    trip.skirmish()
    room = trip.room("2")
    orc = ((room.monsters[0].id, 1),)
    trip.campaign.run(c.MoveDwellers(room.id, orc, lot="joined", prisoners=True))
    state = trip.campaign.state
    last = state.party.combatants[6]
    assert (last.weapon, last.missiles, state.share(6)) == (FISTS, (), 0)
    assert last.sheet.has("noncombatant")


def test_what_is_done_or_noted_in_a_room_is_kept_with_it(trip):
    trip.go("1")
    for line in ("aldous spikes the door", "ilse stays behind", "note a draught"):
        trip.campaign.run(read_order(line, trip.campaign).command)
    notes = trip.campaign.level.record(trip.room("1")).notes
    assert notes == ("Aldous: spikes the door", "Ilse: stayed behind here", "a draught")


def test_coins_are_rolled_for_the_fallen_and_a_weapon_flees_with_its_bearer(trip):
    treasure = "silver pieces (3d6 each), 2d4x100 gp, a sword, a cheese"
    trip.key.change(lambda key: with_room(key, replace(key.rooms[1], treasure=treasure)))
    trip.skirmish()  # one is slain and one captured, and every die shows 1
    found = finds(trip.campaign.level, trip.room("2"), Low())
    assert [one.words for one in found if one.at_hand] == ["6 sp", "200 gp", "a cheese"]
    assert found[2].note == "Urzag has it"


def test_rooms_without_titles_are_known_by_their_text_when_they_are_renumbered():
    def numbered(*texts):
        return Dungeon(rooms=tuple(Room(str(n), text=text) for n, text in enumerate(texts, 1)))

    old = with_ids(numbered("Empty.", "A chest.", "Empty.", "A pit."))
    new = revised(old, numbered("Empty.", "A well.", "Empty.", "A chest.", "A pit."))
    first, chest, third, pit = (room.id for room in old.rooms)
    assert [room.id for room in new.rooms] == [first, old.last_id + 1, third, chest, pit]


def test_a_part_of_the_coins_is_taken_and_the_rest_stays(trip):
    for text, left in (("150 gp", "250 gp"), ("50", "200 gp")):
        found = finds(trip.campaign.level, trip.room("2"), Low())
        trip.campaign.run(some_of(trip.room("2"), found, text))
        assert trip.campaign.level.treasure(trip.room("2")) == ["a dagger", left]
    assert sum(one.gold for one in trip.campaign.state.loot.values()) == 200


@pytest.mark.parametrize(
    ("line", "orcs"),
    [
        ("Aldous kills the orcs", [("Orc", 2, "fled")]),
        ("the orc joins the party", [("Orc", 2, "fled"), ("Orc", 4, "joined")]),
        ("orcs flee to room 1", []),
    ],
)
def test_a_rooms_survivors_are_named_on_the_order_line(trip, line, orcs):
    trip.skirmish()
    trip.campaign.run(read_order(line, trip.campaign).command)
    assert trip.there("2") == [*orcs, ("Urzag", 7, "fled")]


@pytest.mark.parametrize(
    ("line", "prisoners"),
    [
        ("we take the orc along as a prisoner", True),
        ("we take the orc with us", True),
        ("the orc joins the party", False),
    ],
)
def test_a_captive_who_is_taken_along_is_a_prisoner_unless_it_joins(trip, line, prisoners):
    trip.skirmish()
    command = read_order(line, trip.campaign).command
    assert (command.lot, command.prisoners) == ("joined", prisoners)


def test_in_a_rooms_fight_running_to_a_room_is_flight(trip):
    assert orders.read_order("orcs run to 3", trip.fight("2")).action == "run_away"
