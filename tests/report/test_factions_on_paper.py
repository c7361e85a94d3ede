"""Factions, supplies and the states that deeds leave, in the documents."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.deed import Deed
from odd_tracker.domain.power import Effect, Power
from odd_tracker.domain.record import replace
from odd_tracker.model import forecasting, reports
from odd_tracker.report.documents.chances import forecast_document
from odd_tracker.report.documents.discord import discord_parts
from odd_tracker.report.documents.document import Table
from odd_tracker.report.documents.formats import written
from tests.report.fights import fight, guardroom, hero, leaks, played, recruit, who


def band(name, count, faction, stance="hostile", enemies=(), **fields):
    one = recruit(name, count, **fields)
    return replace(one, sheet=replace(one.sheet, faction=faction), stance=stance, enemies=enemies)


def crossroads(**options):
    encounter = fight(
        hero("Hild", level=4, hp=90, items="oil x3, potion of healing"),
        hero("Brand", hp=80, weapon="spear"),
        band("Orc", 3, "Orcs", hp=60, weapon="spear"),
        band("Gnoll", 2, "Gnolls", "neutral", ("Orcs",), hd=2, hp=70, weapon="dagger"),
        band("Pilgrim", 2, "Pilgrims", "neutral", hp=3),
        band("Dwarf", 2, "Iron Guard", "friendly", hp=777, items="the idol is cursed"),
        **options,
    )
    for name, place in (("Orc", 6), ("Gnoll", 9), ("Pilgrim", 20), ("Dwarf", -1)):
        some = [one.id for one in encounter.state.in_order() if one.sheet.kind == name]
        encounter.run(c.Place(tuple(some), place))
    return encounter


def text(document):
    return " ".join(written(document, "markdown").replace("\\", "").split())


def heads(document):
    return [block.head for block in document.blocks if isinstance(block, Table)]


@pytest.mark.parametrize("players", [False, True])
def test_each_faction_has_its_stance_and_its_range_from_its_nearest_enemy(players):
    log = text(reports.log_document(crossroads(), None, players))
    for title in ("Gnolls (neutral; at war with the orcs)", "Iron Guard (friendly)"):
        assert f"| {title} |" in log
    rows = {row.split(" | ")[0]: row for row in log.split("| | ")}
    assert "60′ from the orcs" in rows["Hild"]
    assert "30′ from the gnolls" in rows["Orcs ×3"]
    assert "200′ from the party" in rows["Pilgrims ×2"]


def test_grids_set_enemies_against_each_other_and_the_party_against_neutrals():
    found = heads(reports.sheet_document(crossroads()))
    assert ("The party strikes at", "Orcs ×3", "Gnolls ×2", "Pilgrims ×2") in found
    assert ("Orcs: strike at", "Hild", "Brand", "Gnolls ×2", "Dwarves ×2") in found
    assert ("Pilgrims: strike at", "Hild", "Brand") in found
    assert ("Iron Guard: strike at", "Orcs ×3") in found
    # A spear opens against a dagger, which is inside it afterwards.
    assert "| Orcs ×3 | Orcs, then foe |" in text(reports.sheet_document(crossroads()))


def test_no_players_output_has_a_friends_numbers_a_hidden_band_or_a_secret_deed():
    encounter = crossroads()
    lurkers = band("Lurker", 2, "Lurkers", enemies=("Gnolls",), hidden=True, hp=50)
    encounter.run(c.Add((lurkers, band("Vampire", 1, "Vampires", "neutral", disguise="Monk"))))
    encounter.run(c.Do((1,), Deed("finds the trap under the rug", secret=True)))
    played(encounter, 1)
    for players in (False, True):
        documents = [
            reports.log_document(encounter, None, players),
            reports.sheet_document(encounter, players),
            reports.post_document(encounter, players),
            reports.post_document(encounter, players, "short with dice"),
        ]
        for document in documents:
            assert bool(leaks(text(document) + "".join(discord_parts(document)))) != players


def test_a_plain_sheet_says_nothing_of_factions_or_deeds():
    sheet = text(reports.sheet_document(guardroom()))
    for word in ("hostile", "neutral", "In this fight"):
        assert word not in sheet
    assert "Corvin has Sleep □" in sheet
    # A fighting-man of levels 4 to 6.
    assert "10/11/12/13/14 for Aldous;" in sheet
    assert "| 1–2 on d6 | 1 on d6 | 1–10/50/90 on d100 |" in sheet


def test_the_sheet_has_what_this_fight_needs():
    encounter = crossroads(second_rank=True, zero_hp="bleeding")
    encounter.run(c.Add((recruit("Dragon", hd=10, traits="fire breath"),)))
    sheet = text(reports.sheet_document(encounter))
    for part in (
        "Hild has oil □□□, potion of healing □",
        "Dragon has Fire breath □□□",
        "deals 1d6, and 1d6 more at the next round's end",
        "heals 1d6+1",
        "at 10′/20′/30′ it needs 6/7/8 for Hild",
        "Fire breath takes all within 90′",
        "Second rank:",
        "dies at −10",
    ):
        assert part in sheet
    assert "Holy water" not in sheet
    assert "Charge" not in sheet


def test_a_plan_is_told_only_as_it_is_carried_out():
    encounter = played(crossroads(), 1)
    encounter.run(c.Do((1,), Deed("cuts the rope")))
    assert "rope" not in text(reports.post_document(encounter))
    for style in ("full", "short"):
        played(encounter, 1 if style == "full" else 0)
        assert text(reports.post_document(encounter, style=style)).count("cuts the rope") == 1


def test_the_fallen_are_bleeding_and_carried_and_runners_run():
    encounter = fight(
        hero("Hild", hp=90), hero("Brand", hp=5), recruit("Slug", move=0), zero_hp="bleeding"
    )
    encounter.run(c.Wound((2,), 5))
    encounter.run(c.Do((1,), encounter.tables.deeds["carry"], (2,)))
    played(encounter, 1).run(c.GiveOrder((1,), Order("flee")))
    post = text(reports.post_document(encounter))
    assert "Brand: −1 of 5 hp · down, bleeding, carried by Hild" in post
    assert "carrying Brand, running" in post
    assert "**End of the round** - Brand" in "".join(
        discord_parts(reports.post_document(encounter))
    ).replace("\n", " ")
    assert "The party escapes after" in text(reports.log_document(played(encounter), None, True))


def test_the_forecast_does_not_count_friends_among_the_foes_slain():
    encounter = fight(
        hero("Hild", hp=90),
        recruit("Ogre", hd=4, hp=60),
        band("Dwarf", 4, "Iron Guard", "friendly", hp=1),
        morale=False,
    )
    tally = forecasting.forecast(encounter.state, 20, 1, cores=1)
    assert tally.slain[who(encounter, "Dwarf 1")] > 0
    assert {lost for side, lost in tally.losses if side == "foes"} <= {0, 1}
    said = text(forecast_document(encounter.state, encounter.tables, tally, 1))
    assert "Dwarves ×4 (Iron Guard)" in said
    assert "Iron Guard (friendly)" in said


def test_the_forecast_tells_escapes_from_defeats():
    encounter = fight(hero("Hild", hp=90), recruit("Slug", move=1))
    encounter.run(c.GiveOrder((1,), Order("flee")))
    tally = forecasting.forecast(encounter.state, 5, 1, cores=1)
    assert "100% party escapes" in text(
        forecast_document(encounter.state, encounter.tables, tally, 1)
    )


def test_two_factions_need_no_party_for_a_forecast():
    encounter = fight(band("Orc", 2, "Orcs"), band("Gnoll", 2, "Gnolls", enemies=("Orcs",)))
    tally = forecasting.forecast(forecasting.starting_state(encounter), 10, 1, cores=1)
    assert tally.holding["Orcs"] + tally.holding["Gnolls"] in range(1, 11)


def test_sleepers_the_burning_the_pinned_and_the_second_rank_are_shown():
    def post(encounter):
        return text(reports.post_document(encounter)).partition("## The party")[2]

    door = fight(
        hero("Hild", hp=90),
        hero("Brand", hp=90, weapon="spear"),
        recruit("Ogre", hp=90),
        frontage=1,
        second_rank=True,
    )
    assert "in the second rank behind Hild" in post(played(door, 2))
    door.run(c.Afflict(door.tables.powers["burning oil"], (3,)))
    door.run(c.Afflict(Power("Net", effect=Effect("Net", "pinned")), (2,)))
    assert "Ogre: burning" in post(door)
    assert "hp · pinned" in post(door)
    lair = fight(hero("Hild"), replace(recruit("Dragon", hd=10), asleep=True))
    assert "| Dragon | asleep" in text(reports.log_document(lair, None, True))
