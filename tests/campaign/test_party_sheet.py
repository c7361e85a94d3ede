"""The party sheet, and `roster` on a campaign."""

import json
from pathlib import Path

from odd_tracker.cli import main
from odd_tracker.domain import commands as fight
from odd_tracker.model.party_sheet import party_sheet
from odd_tracker.report.documents.formats import written
from tests.campaign.company import ALDOUS, CORVIN, PARTY, company, founded, recruit, started

VERSION_1 = Path(__file__).parents[1] / "saves" / "1" / "data" / "party.json"


def lines(campaign, players=False):
    text = written(party_sheet(campaign, players), "text")
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_sheet_has_wounds_saves_gear_the_next_level_and_the_lost():
    campaign = company()
    campaign.run(fight.Wound((ALDOUS,), 6))
    campaign.run(fight.Wound((CORVIN,), 9))
    found = lines(campaign)
    assert "1 Aldous Hero 11 / 17 9 120′ sword 8,000 / 16,000" in found
    assert "Aldous 10 11 12 13 14" in found  # a fighting-man of levels 4 to 6
    assert "Ilse: carries arrows ×20" in found
    assert found[-2:] == ["The lost", "Corvin: slain."]


def test_an_elf_has_both_titles_and_both_next_levels():
    elf = recruit("Lirael", class_="fighting-man/magic-user", level="2/1", hp=9)
    (row,) = [line for line in lines(company((elf,))) if line.startswith("1 Lirael")]
    assert "Warrior/Medium" in row and row.endswith("F 2,000 / 4,000; M 0 / 2,500")


def test_the_players_get_no_notes_and_no_loyalty():
    campaign = company((*PARTY, recruit("Snell", hp=3, loyalty=5, notes="a spy")))
    assert "Snell: Loyalty 5 · a spy" in lines(campaign)
    assert not [line for line in lines(campaign, True) if "spy" in line or "Loyalty" in line]


def roster(path, capsys):
    assert main(["roster", str(path), "--json"]) == 0
    return {one["name"]: one for one in json.loads(capsys.readouterr().out)["combatants"]}


def test_roster_lists_a_campaign_with_the_lost(capsys):
    campaign = founded(started())
    campaign.run(fight.Wound((ALDOUS, CORVIN), 6))
    campaign.flush()
    found = roster(campaign.path, capsys)
    assert (found["Aldous"]["hp"], found["Aldous"]["items"]["oil"]) == (11, 2)
    assert (found["Corvin"]["fate"], found["Corvin"]["lost"]) == ("slain", "slain")


def test_roster_lists_the_party_of_version_1(capsys):
    members = json.loads(VERSION_1.read_text("utf-8"))["members"]
    found = roster(VERSION_1, capsys)
    assert {name: one["lost"] for name, one in found.items()} == {
        one["sheet"]["name"]: one.get("lost") for one in members
    }
