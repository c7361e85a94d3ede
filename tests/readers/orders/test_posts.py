"""Forum posts in many voices. The posts and their meanings are model-labelled."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state
from odd_tracker.model.orders import read_orders
from odd_tracker.report.cards.order_preview import parts
from tests.readers.orders.table import Table

# What the preview must hold, and the posts that mean it.
PLAIN = {
    "close on Ogre": """
        Aldous: atack teh ogre
        Aldous: atack the orge again
        Aldous: I'll take the big one. Attack with sword.
        Aldous: I'll take the ogre
        Aldous: ogre again
        Wren: Mace to the ogre's face
        Wren: I help Finn with the ogre
        Finn: Axe. Ogre. Face.
        Aldous: Attack ogre. To hit: 17, dmg 5
        Aldous: I charge the ogre to keep it off Corvin
        Aldous: Aldous wipes the blood from his eyes and hacks at the ogre once more.
        Finn: Finn swings his axe in a wide arc at the ogre
        Finn: I've had enough of this. I attack the ogre!
        Finn: hit the ogre (rolled 14, 6 damage)
        Finn: attack the ogre [1d20+1 = 15]
        Finn: With a snarl of pure hatred, Finnigan hurls himself at the ogre.
        Wren: I smack the snarling ogre with my mace, praying for strength
        Aldous: Not wasting any time, I go after the ogre
        Aldous: I attack the ogre before it can reach Wren
        Aldous: Ok, sorry for the delay. Aldous will attack the ogre.
        Finn: I recklessly charge the ogre like a man possessed
        Finn: Heart pounding, I step up and swing at the ogre. Here goes nothing!
        Aldous: Aldous drives his notched sword deep into the ogre
        Aldous: I attack the ogre with a mighty overhead chop
        Finn: The ogre has to die. I charge it.
        Finn: attacks the ogre with grim determination
        Aldous: I slash at the ogre, hoping to finish it off
        Wren: Wren mutters a prayer to St Cuthbert and brings her mace down on the ogre
        Aldous: I step in and try to run the ogre through
        Finn: I bring my axe crashing down on the ogre's head!
        Finn: chrage the ogre
        Finn: CHARGE!!! (at the ogre)
        Aldous: My turn? Great. I attack the ogre.
        Aldous: I can't let it reach Wren! I charge the ogre.
        Aldous: Aldous, bleeding from a dozen cuts, presses the attack on the ogre
        Aldous: I attack the ogre with my longsword. Rolled a 15, 4 damage if it hits
        Aldous: keep hitting the ogre lol
        Aldous: I'm going to stab the ogre right in its ugly face
        Finn: Attack the ogre. OOC: away until Monday, bot me
        """,
    "close on Gak": """
        Aldous: Aldous sets his jaw and brings his blade down upon Gak, crying "For the Marches!"
        Finn: Seeing the ogre busy, I rush Gak
        Finn: Finnigan spits on his hands, grips his axe and goes for Gak.
        Aldous: sword on Gak
        Aldous: Time to end this. Aldous strikes at Gak, eyes blazing.
        Wren: I'll bonk Gak on the head
        Finn: *cracks his neck* I attack Gak
        """,
    "close on Goblin 3": """
        Aldous: I don't attack the ogre this time, I go for goblin 3 instead
        Aldous: Goblin 3 looks shaky, so I attack goblin 3
        Finn: swing at goblin 3 with everything I've got
        """,
    "shoot at": """
        Ilse: another arrow at the ogre
        Ilse: Ilse narrows her eyes, draws the string to her cheek and looses at Gak
        Ilse: I shoot the ogre, hoping for a lucky hit
        Ilse: shot goblin 2. 2d6: 9
        Ilse: I'll put an arrow into Gak to shut him up
        Ilse: Ilse breathes out slowly and fires at the ogre.
        Ilse: shoots at the archers to keep their heads down
        Ilse: shoot the ogre again (rolled 8 and 11)
        Ilse: sohot gak
        Ilse: Cool as ice, Ilse sends a shaft at the ogre
        """,
    "throw the": """
        Finn: chuck my hand axe at the nearest gob
        Corvin: I throw my dagger at Gak
        """,
    "strike to subdue Gak": """
        Aldous: I hit Gak with the flat of my blade, we want him alive
        Aldous: I bash Gak with the pommel of my sword
        Aldous: take Gak alive
        Aldous: I try to knock Gak out
        """,
    "cast Sleep": """
        Corvin: Casts Sleep on the goblins (OOC: trying not to catch our guys)
        Corvin: cast sleep (2d8: 9) on the goblins
        Corvin: Corvin adjusts his hat and casts Sleep on the goblins
        Corvin: I cast sleep on the goblins, hoping to get as many as possible
        Corvin: Time for the big guns. Sleep on the goblins!
        Corvin: csat sleep on goblins
        Corvin: Corvin's eyes glow as he casts Sleep at the archers
        """,
    "cast Charm Person on Gak": """
        Corvin: Charm Person on Gak (OOC: sorry for the late post, kids were sick)
        Corvin: I smile sweetly and cast charm person on Gak
        """,
    "cast Cure Light Wounds on Finnigan": """
        Wren: I cast cure light wounds on Finn, because he looks awful
        Wren: Cure light on Finn
        Wren: Wren lays hands on Finn and prays (CLW)
        Wren: Wren, pale and trembling, heals Finnigan
        """,
    "throw holy water at Ogre": "Wren: Wren lobs her holy water at the ogre, just in case",
    "throw burning oil at": """
        Ilse: I lob a flask of oil at the ogre. Eat this!
        Ilse: throws oil at the goblins with a wicked grin
        """,
    "pour oil": """
        Corvin: pours oil across the floor in front of the goblins
        finn pours oil in the doorway
        """,
    "grapple with Gak": """
        Finn: I tackle Gak and try to pin him to the floor
        Finn: I grab Gak in a bear hug
        """,
    "drink a potion": """
        Aldous: I knock back my healing potion, grimacing at the taste
        Aldous: Ouch. That hurt. Drinking my potion of healing.
        """,
    "parley": """
        Corvin: In goblin: "Throw down your weapons and nobody else has to die!"
        Corvin: "Wait! We have gold! Let us talk!" I shout in Goblin
        aldous offers the goblins half the loot
        """,
    "withdraw to −20′": """
        Wren: Move back 10' to stand with Corvin
        Wren: I'll stay next to Corvin and keep watch
        Wren: Wren will guard Corvin
        """,
    "withdraw": """
        Ilse: I fall back 20 feet, keeping an arrow nocked
        Corvin: I back away nervously, keeping an eye on the ogre
        Finn: I'm down to 2 hp so I'm backing off
        Finn: Too rich for my blood, I retreat
        Wren: Wren falls back to catch her breath
        """,
    "flee": """
        Finn: Screw this, I'm outta here. RUN!
        Corvin: Corvin takes to his heels, robes flapping
        Corvin: I run away screaming like a child
        """,
    "hold": """
        Corvin: Corvin keeps behind Wren, dagger out
        Corvin: I'll hold my spell for now
        Wren: I hold my ground, jaw set
        Corvin: Corvin hangs back, watching the goblins warily
        Aldous: I stand firm to protect Corvin
        """,
    "stand by": """
        Corvin: Corvin stays well back and does nothing this round.
        Corvin: I wait. Nothing useful to do.
        """,
}
NOT_TO_OBEY = """
    I will not draw my sword and attack the ogre
    I attack the ogre. No, wait.
    I attack the ogre. Actually, scratch that
    I don't attack the ogre, I sulk instead
    I attack the ogre with a chair
    I attack the ogre and ring the bell
    I attack the ogre, knocking it into the pit
    I attack the ogre, hoping to trip it
    I attack the ogre while retreating
    I sneak round and attack the ogre
    I shoot the ogre with the flat of my blade
    I run over to Finn and check his pulse
    "We will never surrender!"
    I almost attack the ogre
    I nearly attack the ogre
    I tell Finn to attack the ogre
    I scream at the hirelings, attack the ogre!
    Wren attacks the ogre and I watch
    I shoot the rope above the ogre
    I shoot the lamp
    I sling my bow
    I attach the ogre
    I hold the ogre
    I hold my breath
    I swing from the chandelier and boot the ogre in the face
    I shoot the ogre and drink my potion
    I shoot the ogre. Or should I run?
    I think about it, then decide against attacking the ogre
    The ogre attacks me
    I run to the altar
    I take the potion
    I take a potion from Finn
    "No talk! Die!" I shout
    I grab the ogre's club
    I attack the ogre with my poisoned dagger
    I shoot the ogre with a fire arrow
    My dog growls and attacks the ogre
    I'm too scared to stand and fight
    I tell the men to form up and charge
    May I shoot the ogre
    I attack the ogre and run
    I shoot in the air
    Finn! Attack the ogre!
    I won't do it. Attack the ogre, they say
    """


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("post", "meant"), [(post, meant) for meant, posts in PLAIN.items() for post in lines(posts)]
)
def test_a_plain_post_is_read(prep, post, meant):
    reading = prep.read(post)
    assert not reading.free and f"is to {meant}" in reading.preview, reading[2:4]


@pytest.mark.parametrize("post", lines(NOT_TO_OBEY))
def test_what_could_change_an_order_is_never_let_go(prep, post):
    reading = prep.read(f"Ilse: {post}")
    assert reading.free or not reading.command, reading.preview


@pytest.mark.parametrize(
    ("post", "told"),
    [
        ("Aldous: Attack ogre. To hit: 17, dmg 5", "logged with the order: “To hit: 17, dmg 5”."),
        ("Aldous: atack teh ogre", "Read “atack” as “attack”, “teh” as “the”."),
        ("Finn: I attack the ogre from behind", "“from behind” could change the attack"),
        ("Wren: I feed my potion to Aldous", "Aldous drinks it there and then."),
        ("Wren: I give my potion to Aldous", "handed over, not drunk"),
        ("Ilse: Ilse hands her potion to Finnigan", "handed over, not drunk"),
        ("Wren: heals Finn", "Finnigan is unhurt"),
        ("Finn: throw my axe at Gak", "it is 60′, and the hand axe carries 30′"),
        ("Finn: attack the ogre (OOC: if it stays put)", "Warning: left aside"),
        ("Finn: cuts the rope", "Finnigan: “cuts the rope”. It comes up"),
        ("Finn: cuts the rope!", "Finnigan: “cuts the rope!” It comes up"),
    ],
)
def test_the_preview_tells(prep, post, told):
    assert told in prep.read(post).preview


def test_standing_by_is_one_sentence(prep):
    preview = prep.read("Corvin: stays back and does nothing").preview
    assert preview == "Corvin is to stand by: do nothing but strike back."


@pytest.mark.parametrize(
    "post",
    [
        "another arrow at the ugly guy",
        "The fat one is mine. I shoot.",
        "Shoot. I want the one with the scar.",
        "I shoot the one with the red hat",
    ],
)
def test_a_description_is_asked_about(prep, post):
    line = dict(prep.read(f"Ilse: {post}").choices)["Ogre"]
    assert prep.meaning(line) == prep.order("Ilse", "shoot", "Ogre")


def test_one_cure_is_not_put_on_two(prep):
    choices = dict(prep.read("Wren: I heal Finn and Aldous").choices)
    assert list(choices) == ["Finnigan", "Aldous"]
    assert prep.meaning(choices["Aldous"]).casting.at == prep.ids("Aldous")


def test_a_potion_given_to_the_hurt_is_drunk(table):
    table.say("aldous -3")
    preview = table.read("Wren: I give my healing potion to Aldous").preview
    assert "Aldous drinks it" in preview and "wasted" not in preview


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("Wren: Holds up her cross and attempts to turn them", "no undead"),
        ("Wren: Wren drags Finnigan out of the fight", "Finnigan is neither fallen"),
        ("Finn: Ties up Gak with his rope", "Gak is neither fallen"),
        ("Aldous: shoots an arrow at Gak", "Aldous has no bow"),
        ("Aldous: attack the wounded goblin", "Nobody here fits"),
    ],
)
def test_what_does_not_fit_the_scene_is_refused(table, post, cause):
    table.say("skeletons slain")
    reading = table.read(post)
    assert cause in reading.problem
    assert table.read(dict(reading.choices)["As a free deed"]).free


def test_the_helpless_can_be_tied_up(table):
    table.say("gak asleep")
    command = table.meaning("Finn: Ties up Gak with his rope")
    assert (command.deed.name, command.targets) == ("Tie up", table.ids("Gak"))


def test_the_fallen_are_dragged_and_burnt(table):
    table.say("finn down")
    table.say("ogre slain")
    dragged = parts(table.meaning("Wren: Wren drags Finnigan out of harm's way"))
    assert [type(part) for part in dragged] == [c.GiveOrder, c.Do]
    assert table.meaning("ilse sets fire to the ogre's body").deed.does == "burn"


def test_the_same_again_repeats_an_order_but_no_deed(table):
    assert "no plain order" in table.read("Ilse: Same as last round.").problem
    table.say("ilse shoots the ogre")
    assert table.meaning("Ilse: Same as last round.") == table.order("Ilse", "shoot", "Ogre")
    table.say("ilse spits (now)")
    assert "no plain order" in table.read("Ilse: Same as last round.").problem


def test_a_weapon_in_hand_can_be_thrown(table):
    table.say("corvin throws his dagger at gak")
    corvin = table.one("Corvin")
    assert [(arm.name, arm.count) for arm in corvin.missiles] == [("dagger", 1)]
    assert corvin.status.order.missile == "dagger"


def test_the_preview_tells_of_a_walk_and_of_friends_in_the_area():
    table = Table()
    for line in ("corvin place -20", "finn place 0", "ogre place 30"):
        table.say(line)
    assert "walk 20′ toward the enemy" in table.read("corvin throws oil at ogre").preview
    assert "walk 20′ toward the enemy" in table.read("corvin gives finn a potion").preview
    table.say("finn engage ogre now")
    assert "would catch Finnigan" in table.read("corvin reads scroll of fire ball at ogre").preview


@pytest.mark.parametrize(
    ("post", "action"),
    [
        ("Wren: cure on Aldous if he gets hurt, otherwise I hold", "hold"),
        ("Wren: if Ilse is hurt I heal her", "hold"),
        ("Ilse holds her fire, and shoots if they come", "hold"),
        ("Ilse holds her shot", "stand_by"),
        ("Wren hangs back with Corvin, shield up", "withdraw"),
        ("Wren: If anyone gets hurt I cure them, otherwise I stay where I am", "hold"),
        ("Corvin: I am saving Sleep for later, so I back up 10 feet", "withdraw"),
        ("Aldous: advances at a steady pace and engages Gak", "close"),
        ("Wren: I hang back and keep my CLW for whoever gets hurt", "hold"),
        ("Hirelings: the two lads follow Aldous in and stab whatever he's fighting", "close"),
        ("Ilse: drop the bow, draw sword and help Aldous", "close"),
        ("Ilse: shoots teh chief", "shoot"),
        ("Corvin: running back up the stairs", "run_away"),
        ("Wren: I call out to Gak that they may live if they yield", "deed"),
    ],
)
def test_what_waits_for_its_moment_is_neither_spent_nor_given_up(post, action):
    (reading,) = read_orders(post, Encounter(example_state("guardroom")))
    assert (reading.action, reading.free) == (action, False)


@pytest.mark.parametrize(
    "post",
    [
        'Corvin: "Come now, Gak, we are all friends." *casts charm person*',
        'Aldous: "Die, Gak!" I attack',
    ],
)
def test_the_one_foe_who_is_spoken_to_is_the_target(post):
    (reading,) = read_orders(post, Encounter(example_state("guardroom")))
    assert "on Gak" in reading.preview
