"""The board's layout, with a type in which every character is seven pixels wide."""

import os
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.record import Refusal
from odd_tracker.model.board import diagram
from odd_tracker.model.encounter import Encounter
from odd_tracker.report.board.layout import brought_up_to_date, height_for, lay_out
from odd_tracker.report.board.shapes import Caption, Patch, Stroke
from odd_tracker.report.board.tips import tip
from odd_tracker.report.health import Health
from odd_tracker.report.players import Screen
from odd_tracker.rules import engine
from tests.report import fights
from tests.report.board import scenes
from tests.report.board.scenes import fight, ids
from tests.rules import chaos
from tests.rules.table import foe, player


def measure(text):
    return 7 * len(text)


def plan_of(encounter, width=1000, rows=5, focus=(), screen=None):
    shown = diagram(encounter.state, encounter.tables, screen)
    return lay_out(shown, width, height_for(rows), measure, focus)


def names(plan):
    return [piece.name for piece in sorted(plan.pieces, key=lambda piece: piece.box)]


def captions(plan):
    return [shape.text for shape in plan.shapes if isinstance(shape, Caption)]


def arrows(plan):
    """Each as the tokens nearest to its tail and to its head."""

    def nearest(x, y):
        level = [piece for piece in plan.pieces if piece.box.top <= y <= piece.box.bottom]
        return min(level, key=lambda one: min(abs(one.box.left - x), abs(one.box.right - x)))

    blows = [one for one in plan.shapes if isinstance(one, Stroke) and one.kind == "blow"]
    return [(nearest(*one.start), nearest(*one.end)) for one in blows]


def melees_in(state):
    found = []
    for one in state.combatants.values():
        if one.pairs:
            own = {one.id, *one.foes}
            found = [m for m in found if not m & own] + [own.union(*(m for m in found if m & own))]
    return found


def check(plan, state, width, height):
    boxes = [piece.box for piece in plan.pieces]
    for box in boxes:
        assert 0 <= box.left < box.right <= width and 0 <= box.top < box.bottom <= height
    texts = [shape.box for shape in plan.shapes if boxes and isinstance(shape, Caption)]
    for a, b in combinations(boxes + texts, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top
    shown = sorted(who for piece in plan.pieces for who in piece.token.who)
    figures = state.combatants.values()
    if state.setup.way == "guided":
        bodies = {one.id for one in figures if one.status.fate == "slain" and one.side == "party"}
        alive = {one.id for one in figures if one.status.fate in ("fighting", "down")}
        needed = alive | set(engine.rising(state))
        assert shown in (sorted(needed | bodies), sorted(needed))
    else:
        assert len(shown) == len(set(shown))
        assert set(shown) >= {one.id for one in figures if one.pairs}
    pointed = {who for pair in arrows(plan) for piece in pair for who in piece.token.who}
    melees = melees_in(state)
    assert sum(bool(melee & pointed) for melee in melees) + plan.counted == len(melees)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ODD_TRACKER_FIGHTS", 25))))
def test_any_fight_fits_any_board(seed):
    rng = Random(seed)
    encounter = Encounter(chaos.start(rng), RolledDice(rng.random))
    encounter.run(chaos.roster(rng))
    for _ in range(40):
        makers = chaos.interventions(rng, encounter)
        command = rng.choice(
            [c.Engage, c.Place, c.Add, c.Finish, c.Finish, *rng.sample([*makers], 3)]
        )
        with suppress(Refusal):
            encounter.run(makers[command]())
        state = encounter.state
        if state.setup.way != "steps":
            width, rows = rng.choice((200, 400, 700, 1000, 1900)), rng.choice((2, 3, 4, 5, 12))
            focus = rng.sample([*state.combatants], min(2, len(state.combatants)))
            screen = rng.choice((None, None, Screen(state)))
            plan = plan_of(encounter, width, rows, focus, screen)
            check(plan, screen.state(state) if screen else state, width, height_for(rows))


@pytest.mark.parametrize("scene", scenes.SCENES)
def test_the_usual_fights_show_every_melee_and_whole_names(scene):
    encounter = scenes.SCENES[scene]()
    plan = plan_of(encounter, width=1150)  # this type is wider than the window's
    check(plan, encounter.state, 1150, height_for(5))
    assert plan.counted == 0
    assert all(piece.name == piece.token.name for piece in plan.pieces)


def test_groups_fold_outside_a_melee_and_each_place_has_its_distance():
    plan = plan_of(scenes.prep())
    assert names(plan) == [
        *("Corvin", "Ilse", "Finnigan", "Aldous", "Sister Wren", "Hirelings ×2"),
        *("Gak", "Goblins ×8", "Ogre", "Goblin archers ×6"),
    ]
    assert captions(plan)[:2] == ["−20′ · range 80′", "−10′ · range 70′"]


def test_the_arrow_runs_from_the_first_blow_with_many_on_one():
    encounter = fight(player("Aldous"), foe("Gak", weapon="mace"), foe("Orc", weapon="dagger"))
    encounter.run(c.Engage(ids(encounter, "Gak", "Orc"), ids(encounter, "Aldous")))
    # A sword (4) outreaches a dagger (1) by two classes or more, but not a mace (3).
    found = {(tail.name, head.name) for tail, head in arrows(plan_of(encounter))}
    assert found == {("Gak", "Aldous"), ("Aldous", "Orc")}


def test_the_melee_in_focus_is_drawn_and_the_rest_are_counted():
    encounter = fight(player("Guard", count=60), foe("Orc", 60))
    encounter.run(c.Engage(ids(encounter, "Orc"), ids(encounter, "Guard")))
    for name in ("Guard 10", "Guard 33", "Orc 60"):
        plan = plan_of(encounter, focus=ids(encounter, name))
        assert name in names(plan)
        assert f"in {60 - len(arrows(plan))} more melees with" in captions(plan)


def test_hundreds_of_places_share_columns():
    encounter = fight(player("Aldous"), foe("Orc", 150))
    places = (c.Place((who,), who) for who in ids(encounter, "Orc"))
    encounter.run(c.Together(tuple(places)))
    plan = plan_of(encounter)
    check(plan, encounter.state, 1000, height_for(5))
    assert captions(plan)[-1].endswith("to 1,510′")


def test_with_miniatures_only_the_melees_show():
    plan = plan_of(scenes.miniatures())
    assert set(names(plan)) == {"Aldous", "Finnigan", "Gak", "Ogre", "Goblin 1", "Goblin 2"}
    assert not any("′" in text for text in captions(plan))


def under(plan, title):
    """The names in the zone of that title."""
    caption = next(one for one in plan.shapes if isinstance(one, Caption) and one.text == title)
    patches = (one.box for one in plan.shapes if isinstance(one, Patch))
    zone = next(box for box in patches if box.left == caption.box.left)
    return [piece.name for piece in plan.pieces if zone.holds(piece.box.left, piece.box.top)]


def test_a_door_shows_its_second_rank_those_who_wait_neutrals_oil_and_a_spell():
    plan = plan_of(scenes.busy_door(), width=1400)
    pieces = {piece.name: piece for piece in plan.pieces}
    for name in ("Hireling 1", "Hireling 2"):
        box = pieces[name].box
        dots = (one for one in plan.shapes if isinstance(one, Stroke) and one.kind == "second rank")
        assert any(box.holds(*one.end) for one in dots)
    assert (pieces["Hobgoblins ×4"].note, pieces["Corvin"].note) == ("neutral", "4 · casting")
    assert under(plan, "Sleep, step 8") == ["Goblin archers ×5"]
    assert "Burning oil" in captions(plan)
    assert "Goblins ×4" in pieces and any("waiting" in text for text in captions(plan))


def test_allies_runners_sleepers_and_the_carried_say_so():
    tokens = {piece.name: piece.token for piece in plan_of(scenes.rout(), width=1400).pieces}
    notes = [tokens[name].note for name in ("Aldous", "Ilse", "Corvin", "Dwarf 1", "Gnolls ×4")]
    assert notes == ["carrying", "carried", "running", "ally", "asleep"]
    assert [name for name, token in tokens.items() if token.helpless] == ["Ilse", "Gnolls ×4"]


def test_an_ambush_from_behind_is_drawn_on_the_left():
    encounter = fight(player("Aldous"), foe("Orc"), foe("Gnoll"))
    encounter.run(c.Place(ids(encounter, "Gnoll"), -3))
    encounter.run(c.GiveOrder(ids(encounter, "Orc"), scenes.Order("hold")))
    assert names(plan_of(scenes.to_blows(encounter))) == ["Gnoll", "Aldous", "Orc"]


@pytest.mark.parametrize("scene", ["guardroom", "busy_door", "horde"])
def test_a_plan_that_is_kept_from_key_to_key_is_the_one_that_would_be_made(scene):
    encounter, last, plan, kept = scenes.SCENES[scene](), None, None, 0
    for _ in range(40):
        shown = diagram(encounter.state, encounter.tables, last=last)
        fresh = plan_of(encounter)
        if last and shown.columns is last.columns:
            found = brought_up_to_date(plan, shown, ())
            assert found in (fresh, None)  # None where a number has lost a digit
            kept += bool(found)
        last, plan = shown, fresh
        with suppress(Refusal):
            encounter.run(c.Answer())
    assert kept >= 5


def test_the_players_board_leaks_nothing_at_any_prompt():
    encounter, seen = fights.ambush(rounds=1), ""
    while encounter.state.progress.round < 3:
        shown = diagram(encounter.state, encounter.tables, Screen(encounter.state))
        plan = lay_out(shown, 1000, 200, measure)
        seen += " ".join([plan.description, *captions(plan)])
        seen += " ".join(tip(shown, piece.token) for piece in plan.pieces)
        assert not any(one.token.health for one in plan.pieces if one.token.allegiance == "foe")
        encounter.run(c.Answer())
    assert "Aldous" in seen and "Stranger" in seen
    assert fights.leaks(seen) == []


@pytest.mark.parametrize(
    ("health", "notes"),
    [
        (Health(), ["17", ""]),
        (Health("words", "words"), ["hurt", "hurt"]),
        (Health("nothing", "numbers"), ["", "17"]),
    ],
)
def test_the_players_board_tells_health_as_the_referee_chose(health, notes):
    encounter = fight(player("Aldous"), foe("Ogre"))
    encounter.run(c.Wound(ids(encounter, "Aldous", "Ogre"), 3))
    plan = plan_of(encounter, screen=Screen(encounter.state, health))
    assert [piece.note for piece in plan.pieces] == notes


def test_the_players_see_the_area_of_their_own_spell_and_not_of_a_foes():
    casters = player("Corvin", "magic-user", spells="Sleep"), foe("Witch", spells="Charm Person")
    encounter = fight(*casters)
    (corvin,), (witch,) = ids(encounter, "Corvin"), ids(encounter, "Witch")
    for who, spell, at in ((corvin, "Sleep", witch), (witch, "Charm Person", corvin)):
        power = encounter.tables.spell(spell, "magic-user").power
        encounter.run(c.Cast(who, scenes.Casting(power, at=(at,))))
    assert "Charm Person, declared" in captions(plan_of(encounter))
    told = plan_of(encounter, screen=Screen(encounter.state)).description
    assert "Sleep" in told and "Charm" not in told


def test_a_column_that_an_area_covers_only_in_part_says_so():
    encounter = scenes.busy_door()
    assert "Partly: Sleep, step 8" in plan_of(encounter, width=720, rows=2).description


def test_where_columns_must_join_the_nearest_do_and_a_chase_stays_apart():
    near = [player(f"Man at arms {n}", behind=1 + n / 10) for n in range(6)]
    encounter = fight(*near, player("Aldous"), foe("Orc"))
    encounter.run(c.Place(ids(encounter, "Aldous"), 6))
    encounter.run(c.Place(ids(encounter, "Orc"), 13))
    told = plan_of(encounter, 700, 8).description.splitlines()
    assert len(told) < 8
    assert told[-2:] == ["60′ · range 70′: Aldous.", "130′ · range 70′: Orc."]
