"""play --orders"""

from pathlib import Path

import pytest

from odd_tracker.assets import resource
from odd_tracker.cli import main
from odd_tracker.domain.combatant import Order
from odd_tracker.model.encounter import Encounter

POSTS = """Finnigan: I attack the ogre.

Corvin: casts sleep on the goblins
Ilse: sings “Olé”
"""


@pytest.fixture
def play(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(orders, output="out.json"):
        Path("orders.txt").write_bytes(orders)
        roster = str(resource("examples", "guardroom.csv"))
        flags = ["--orders", "orders.txt", "-o", output, "--rounds", "1", "--seed", "3"]
        return main(["play", roster, *flags]), capsys.readouterr().err

    return play


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_orders_are_given_before_the_round(play, capsys, encoding):
    status, said = play(POSTS.encode(encoding))
    assert status == 0
    assert "line 4 is taken as a free deed: Ilse: sings “Olé”" in said
    main(["log", "out.json"])
    log = capsys.readouterr().out
    finnigan, *_, ogre = Encounter.open(Path("out.json")).state_at(2).in_order()
    assert finnigan.status.order == Order("close", (ogre.id,))
    assert "Corvin begins Sleep" in log
    assert "Ilse sings “Olé”" in log


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Zork: attacks the ogre", "Nobody here is called “Zork”"),
        ("gob hold", "could be Goblins or Goblin archers"),
        ("Aldous: shoots the ogre", "nothing to shoot"),
    ],
)
def test_a_bad_line_is_one_error_and_nothing_is_written(play, line, cause):
    status, said = play(f"Ilse: sings\n{line}\n".encode())
    assert (status, len(said.splitlines()), Path("out.json").exists()) == (2, 1, False)
    assert "line 2" in said and cause in said


def test_the_orders_are_not_written_over(play):
    assert play(b"finn hold", output="orders.txt")[0] == 2
    assert Path("orders.txt").read_bytes() == b"finn hold"


def test_words_left_aside_are_remarked_on(play):
    status, said = play(b"Finn: I set my jaw and attack the ogre")
    assert status == 0 and "line 1: Left aside: “set my jaw”." in said


def test_an_empty_file_is_remarked_on(play):
    status, said = play(b"")
    assert status == 0 and "has no orders" in said
