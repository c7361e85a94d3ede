"""One main order and a remainder. The posts and their meanings are model-labelled."""

import pytest

from odd_tracker.domain import facts
from odd_tracker.model.orders import read_orders
from odd_tracker.model.pasted_orders import PastedOrders
from tests.readers.orders.table import Table

AT_THE_START = """
    Aldous: move up next to Finn and swing at whichever goblin gets closest | the nearest goblin
    Wren: hangs back behind the fighters, ready to heal whoever drops | Wren is to hold
    Wren: staying in the second rank, saving my cure for when it's needed | Wren is to hold
    Ilse: longbow at the chief | shoot at Gak. Gak is taken for the leader
    Finn: chuck my hand axe at Gak then get the battleaxe out | throw the hand axe at Gak
    Corvin: I cast charm person on Gak and tell him to call off his boys | Charm Person on Gak
    Corvin: saves his spells and backs up 20 ft, keeping out of the way | withdraw to −40′
    Corvin: throws his dagger at Gak, not wasting sleep on these guys | throw the dagger at Gak
    Corvin: I'd cast Sleep but Finn is in the way, so I'll stay put | strike back. Warning
    Corvin: gonna open with sleep, aim it at the archers | cast Sleep on 6 goblin archers
    Corvin: nope nope nope. running for the door | Corvin is to flee
    Finn: try to tackle Gak and pin him so we can question him later | grapple with Gak
    Finn: Can I reach Gak this round? If so I charge him | close on Gak
    Finn: YOLO. straight at the ogre with the battleaxe | close on Ogre
    Finn: I ignore the ogre and attack | close on Gak, 8 goblins, 6 goblin archers and Skel
    Finn: My axe finds the ogre's ribs | close on Ogre
    Finn: Finn grins. (OOC: attack Gak) | close on Gak
    Ilse: I shoot Gak, is that allowed? | shoot at Gak
    Ilse: I shoot Gak, then fall back | shoot at Gak
    Ilse: I attack the goblins, not Gak | close on 8 goblins
    Ilse: I stay well away and attack the ogre | shoot at Ogre
    Ilse: I don't want to hit Finn so I'll aim for Gak instead | shoot at Gak
    Ilse: if the ogre comes, I attack it | Ilse is to hold
    Ilse: attacks the ogre unless it surrenders | close on Ogre
    Ilse: moves up and shoots | standing orders pick the foe
    Aldous: I sheathe my sword and ask Gak what he wants | parley with Gak
    Aldous: calls out to Gak, "We don't want trouble, let us pass for 20 gp" | parley with Gak
    Aldous: will move towards the ogre, trying not to trip | close on Ogre
    Aldous: I tell the hirelings to hold, and I attack Gak | back. Aldous is to close on Gak
    Aldous: "Your ogre is bleeding, Gak. Walk away while you can." | parley
    Aldous: tells Gak to surrender and charges him | close on Gak
    Wren: I've got a flask of oil, I'll light it and chuck it at the ogre | oil at Ogre
    Wren: brandishes her cross and tries to drive them off | turn undead
    Ogre: ignores the others and keeps tearing at Aldous | close on Aldous
    Ilse: I'll wait for a clear shot | Ilse is to hold
    Hirelings: the two of them stay put and guard Corvin | are to hold
    Hirelings: one attacks Gak while the other holds the lantern | Hireling 2 is to hold
    Hirelings: fall back, spears pointed at the goblins | are to withdraw
    Corvin: dagger throw at Gak, why not | throw the dagger at Gak
    Finn: jumps Gak and tries to pin his arms | grapple with Gak
    Finn: slashes at the ogre, yelling for someone to bring fire | close on Ogre
    Hirelings: set spears vs charge and hold the line | are to hold
    Hirelings: Tell them to guard the door and not do anything stupid | are to hold
    Hirelings: one runs away, the other attacks Gak | 1 is to flee. Hireling 2 is to close on Gak
    Hirelings: one bars the door, the other attacks Gak | Hireling 1: “bars the door”
    """
IN_MELEE = """
    Hirelings: both stab at the same goblin Aldous is fighting | are to close on Goblin 2
    Hirelings: attack Wren's goblin, we need her free | are to close on Goblin 5
    Corvin: I light the oil and throw it at Gak. Sorry Aldous! | throw burning oil at Gak
    Ilse: Shooting at Gak. Kill the leader and the rest may run | shoot at Gak
    Ilse: No shot, so I move up 20 feet | Ilse is to move to 10′
    Ilse: too risky to shoot, so I stay put | Ilse is to hold
    Ilse: move up 10' and hold | Ilse is to move to 0′
    Aldous: Same goblin. Rolled 9, is that a hit? | close on Goblin 2
    Aldous: we're outnumbered, fighting retreat to the hall | Aldous is to withdraw
    Skeletons: two go for Ilse, the rest attack Corvin | Skeleton 3 is to close on Corvin
    Hirelings: move up to support Wren | are to close on Goblin 5
    Ilse: drops the bow, draws her sword and wades in with Aldous | close on Goblin 2
    Ilse: Not shooting into that melee. I'll go for the archers instead | shoot at 6 goblin archers
    Corvin: I throw a dagger at the one Wren is fighting | throw the dagger at Goblin 5
    Wren: Same as Finn, lets gang up on the big guy | close on Ogre
    Wren: touches Aldous, praying for his wounds to close | Cure Light Wounds on Aldous
    Wren: I hold my action until someone gets hurt, then heal them | Wren is to stand by
    Aldous: Switching to the ogre, Finn needs the help | close on Ogre
    Aldous: Once this goblin's dead I'll help with the ogre but for now keep hitting it | Goblin 2
    Finn: I need a heal!! pulling back to Wren | Finnigan is to withdraw
    """


@pytest.fixture(scope="module")
def melee():
    table = Table()
    for pair in ("finn engage ogre", "aldous engage goblin 2", "wren engage goblin 5"):
        table.say(f"{pair} now")
    return table


def check(table, row):
    post, meant = row.strip().split(" | ")
    reading = table.read(post)
    assert not reading.free and meant in reading.preview, reading[2:4]


@pytest.mark.parametrize("row", AT_THE_START.strip().splitlines(), ids=str.strip)
def test_the_remainder_does_not_spoil_the_order(prep, row):
    check(prep, row)


@pytest.mark.parametrize("row", IN_MELEE.strip().splitlines(), ids=str.strip)
def test_who_is_meant_follows_the_melees(melee, row):
    check(melee, row)


def test_a_post_may_follow_an_earlier_one_of_the_paste(prep):
    _, second = read_orders("Aldous: I charge Gak\nFinn: same as Aldous", prep.encounter)
    assert second.command == prep.order("Finnigan", "close", "Gak")


@pytest.mark.parametrize(("who", "whom", "secret"), [("Finn", "Gak", False), ("Gak", "Finn", True)])
def test_a_remainder_that_could_matter_is_amber_and_logged(table, who, whom, secret):
    post = f"{who}: I attack {whom}, and yodel"
    reading = table.read(post)
    assert reading.warns and "“yodel”" in reading.preview
    assert facts.Noted(post, secret) in [entry.fact for entry in table.say(post)]
    assert table.read(dict(reading.choices)["As a free deed"]).free


@pytest.mark.parametrize("dice", ["(rolled 14)", "To hit: 17, dmg 5"])
def test_posted_dice_are_logged_for_the_referee_to_type(prep, dice):
    reading = prep.read(f"Finn: I attack Gak. {dice}")
    note, order = reading.command.commands
    assert reading.warns and dice in note.text
    assert order == prep.order("Finnigan", "close", "Gak")


def test_a_free_deed_offers_the_orders_that_it_holds(table):
    post = "Ilse: If the ogre comes at us I hit it, otherwise I shoot Gak"
    pasted = PastedOrders(post, table.encounter)
    assert pasted.readings[0].free
    first, second = (line for _, line in pasted.readings[0].choices)
    assert table.meaning(first) == table.order("Ilse", "close", "Ogre")
    assert table.meaning(second) == table.order("Ilse", "shoot", "Gak")
    assert facts.Noted(post) in [entry.fact for entry in table.say(second)]


def test_a_declaration_that_ends_in_a_question_is_not_left_out(prep):
    reading = prep.read("Ilse: I want to shoot the rope so the lamp drops, is that doable?")
    assert reading.free and not reading.no_order
