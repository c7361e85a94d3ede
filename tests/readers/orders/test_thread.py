"""Posts copied from a forum or a chat, headers and all."""

import pytest

from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state
from odd_tracker.model.orders import read_order
from odd_tracker.model.pasted_orders import PastedOrders, are_orders
from odd_tracker.readers.orders.thread import posts_in

NAMES = ("Aldous", "Sister Wren", "Ilse")
FORUM = """Re: The old mill
Post by greyhawk74 » Fri Dec 25, 2026 9:14 am
"Behind me, Ilse!" Aldous attacks the ogre.
OOC: back on Tuesday
Top

Post by ilse_fan » Fri Dec 25, 2026 9:40 am
I shoot
at Gak.
"""


def test_a_post_is_one_line_under_its_characters_name():
    assert [one.line for one in posts_in(FORUM, NAMES)] == [
        'Aldous: "Behind me, Ilse!" Aldous attacks the ogre.',
        "Aldous: OOC: back on Tuesday",
        "Ilse: I shoot at Gak.",
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Wren (Tom) — Today at 9:14 AM\nI hold", ["Sister Wren: I hold"]),
        ("tom — 12/25/2026 9:14\nAldous: holds\nIlse: flees", ["Aldous: holds", "Ilse: flees"]),
        ('jo wrote:\n[quote="al"]Aldous charges[/quote]\nIlse flees', ["Ilse: Ilse flees"]),
        ("jo wrote:\nIlse flees.\nWren holds.", ["Ilse flees.", "Wren holds."]),
        ("jo wrote:\nIlse flees\nWren holds\nOOC: no", ["Ilse flees", "Wren holds", "OOC: no"]),
        ("ilse_fan wrote:\nIlse flees.\nWren must hold!", ["Ilse: Ilse flees. Wren must hold!"]),
        ("tom wrote:\nI guard Ilse", ["tom: I guard Ilse"]),
        ("Aldous: holds\n\nIlse - may shoot", ["Aldous: holds", "Ilse - may shoot"]),
    ],
)
def test_nobody_is_taken_for_the_author_on_a_guess(text, lines):
    assert [one.line for one in posts_in(text, NAMES)] == lines


def test_a_copied_thread_is_given_with_nothing_to_correct():
    fight = Encounter(example_state("guardroom"))
    pasted = PastedOrders(FORUM, fight)
    assert are_orders(FORUM, fight) and not pasted.unsettled
    assert [one.action for one in pasted.ready] == ["close", "shoot"]


def test_semicolons_part_the_orders_of_several():
    fight = Encounter(example_state("guardroom"))
    fight.run(
        read_order("aldous charges gak; ilse shoots ogre; goblin 4 is tied up", fight).command
    )
    status = {one.name: one.status for one in fight.state.in_order()}
    assert (status["Aldous"].order.kind, status["Ilse"].order.kind) == ("close", "shoot")
    assert status["Goblin 4"].fate == "captured"


def test_an_author_is_remembered_by_the_character_played_before():
    fight = Encounter(example_state("guardroom"))
    known = PastedOrders(FORUM, fight).posters()
    later = PastedOrders("greyhawk74 wrote:\nI attack Gak", fight, posters=known)
    assert later.lines == ["Aldous: I attack Gak"]
