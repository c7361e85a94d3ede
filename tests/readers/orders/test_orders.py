"""Orders, spells and deeds, as a referee types them and as players write them."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.deed import Deed
from odd_tracker.domain.options import HouseCell
from odd_tracker.domain.power import Effect, Power
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm
from odd_tracker.report.log.labels import label
from tests.readers.orders.table import Table


@pytest.mark.parametrize(
    "line",
    [
        "finn close ogre",
        "Finnigan attacks the ogre",
        "FINN: ATTACK OGRE!!",
        "Finn: I'll attack the ogre with my axe.",
        "Finn: I’m going to try to hit the ogre again",
        "Finn's going to charge the ogre",
        "Finn is attacking the ogre",
        "Finn - swings his trusty battle-axe at the big ogre",
        "[b]Finnigan[/b]: moves up to attack the ogre",
        "**Finnigan:** *charges at the ogre, yelling*",
        "> Finnigan (Bob): OOC: Finn will keep hacking at the ogre :)",
        '[quote="Finnigan"]I attack the ogre[/quote]',
        "Finn: [quote]The goblins jeer.[/quote] I go for the ogre",
        'Finn: "I attack the ogre."',
        '"For the king!" Finnigan rushes toward the ogre and swings at it.',
        "Raising his shield, Finnigan closes with the ogre",
        "Finn: roars and buries his axe in the ogre's skull",
        "Finn: I help Aldous fight the ogre",
        "Finn: I run and attack the ogre",
        "Finn: steps up beside Aldous and tries to finish the ogre off",
        "Finn: moves up to melee with the ogre, axe held high",
        "\x1b[32mFinn: attacks the ogre\x1b[0m\x00",
    ],
)
def test_ways_to_attack(prep, line):
    assert prep.meaning(line) == prep.order("Finnigan", "close", "Ogre")


@pytest.mark.parametrize(
    ("line", "who", "kind", "targets"),
    [
        ("ilse shoot archers", "Ilse", "shoot", ["Goblin archer"]),
        ("Ilse: nocks an arrow and fires at Gak", "Ilse", "shoot", ["Gak"]),
        ("Ilse attacks the ogre with her bow", "Ilse", "shoot", ["Ogre"]),
        ("Ilse: stays back and sends another arrow at goblin #2", "Ilse", "shoot", ["Goblin 2"]),
        ("Ilse: takes aim at Gak and lets fly", "Ilse", "shoot", ["Gak"]),
        ("finn throws his axe at gak", "Finnigan", "shoot", ["Gak"]),
        ("archers shoot the cleric", "Goblin archer", "shoot", ["Sister Wren"]),
        ("goblins attack the archers", "Goblin", "close", ["Ilse"]),
        ("aldous attacks gak and the ogre", "Aldous", "close", ["Gak", "Ogre"]),
        (
            "aldous charges the nearest goblin with his sword, yelling",
            "Aldous",
            "close",
            ["Goblin"],
        ),
        ("Corvin: stays behind the fighters", "Corvin", "hold", []),
        ("Aldous: Charge!", "Aldous", "close", []),
        ("hirelings hold", "Hireling", "hold", []),
        ("Aldous: the hirelings stand their ground", "Hireling", "hold", []),
        ("Ilse: I hold my fire", "Ilse", "stand-by", []),
        ("Wren: backs away slowly, shield raised", "Sister Wren", "withdraw", []),
        ("Corvin: I turn and run for the exit!", "Corvin", "flee", []),
    ],
)
def test_orders(prep, line, who, kind, targets):
    assert prep.meaning(line) == prep.order(who, kind, *targets)


@pytest.mark.parametrize(
    ("line", "kind", "inches"),
    [
        ("ilse withdraw 30", "withdraw", -4),  # she stands 10 feet behind the front
        ("ilse falls back 10 yards", "withdraw", -4),
        ("ilse withdraw to -30", "withdraw", -3),
        ("ilse withdraw -30", "withdraw", -3),
        ("ilse falls back behind Corvin", "withdraw", -3),
        ("ilse move to 20", "move", 2),
        ("ilse moves forward 20'", "move", 1),
        ('ilse advances 2"', "move", 1),
    ],
)
def test_distances_and_places(prep, line, kind, inches):
    assert prep.meaning(line) == prep.order("Ilse", kind, to=inches)


def test_a_bare_number_after_move_is_asked_about(prep):
    lines = [line for _, line in prep.read("ilse move 20").choices]
    assert [prep.meaning(line).order.to for line in lines] == [2, 1]


def test_a_change_of_weapon_goes_before_the_attack(prep):
    draw = c.Draw(prep.ids("Aldous"), Arm("dagger"))
    assert prep.meaning("aldous draws dagger") == draw
    both = c.Together((draw, prep.order("Aldous", "close", "Ogre")))
    assert prep.meaning("aldous draws dagger and attacks the ogre") == both
    assert prep.meaning("aldous stabs the ogre with his knife") == both


def test_a_weapon_is_the_one_carried(table):
    table.edit("Aldous", weapon="sword, silver dagger, dagger +1", missile="sling, javelin")
    assert table.meaning("aldous draws his magic dagger").weapon == Arm("dagger", 1)
    assert [label for label, _ in table.read("aldous draws dagger").choices] == [
        "silver dagger",
        "dagger +1",
    ]
    assert table.meaning("aldous hurls a javelin at gak").order.missile == "javelin"
    assert table.meaning("aldous slings a stone at gak").order.missile == "sling"
    assert table.read("aldous shoots an arrow at gak").problem


@pytest.mark.parametrize(
    ("line", "power", "kind", "targets"),
    [
        ("corvin cast sleep on goblins", "Sleep", "spell", ["Goblin"]),
        ("corvin cast sl", "Sleep", "spell", []),
        ('Corvin: begins casting his "Sleep" spell, centered on Gak', "Sleep", "spell", ["Gak"]),
        ("Corvin: Sleep on the archers!", "Sleep", "spell", ["Goblin archer"]),
        ("Corvin: I put the goblins to sleep", "Sleep", "spell", ["Goblin"]),
        ("corvin casts charm at gak", "Charm Person", "spell", ["Gak"]),
        ("Wren: rushes to Finn and casts CLW on him", "Cure Light Wounds", "spell", ["Finnigan"]),
        ("Wren: I heal myself", "Cure Light Wounds", "spell", ["Sister Wren"]),
        (
            "Wren: raises her holy symbol and turns the skeletons",
            "Turn Undead",
            "innate",
            ["Skeleton"],
        ),
        ("wren turn undead", "Turn Undead", "innate", []),
        ("corvin reads a scroll of fireball at the ogre", "Fire Ball", "item", ["Ogre"]),
        ("corvin casts hold person from a scroll on gak", "Hold Person", "item", ["Gak"]),
        ("corvin uses his wand of lightning on gak", "Wand of Lightning Bolts", "item", ["Gak"]),
    ],
)
def test_spells(prep, line, power, kind, targets):
    casting = prep.meaning(line).casting
    assert (casting.power.name, casting.power.kind, casting.at) == (power, kind, prep.ids(*targets))


def test_a_spells_name_as_a_verb_casts_nothing(prep):
    assert prep.read("corvin sleeps").free and prep.read("Corvin: I sleep").free


def test_a_weapon_thrown_down_is_no_shot(prep):
    assert prep.read("finn throws his axe down").free


def test_two_spells_are_never_guessed_between(table):
    table.edit("Corvin", spells="Charm Person, Charm Monster, Lightning Bolt")
    reading = table.read("corvin casts charm on gak")
    assert reading.command is None
    assert [table.meaning(line).casting.power.name for _, line in reading.choices] == [
        "Charm Person",
        "Charm Monster",
    ]
    assert "has not prepared Light." in table.read("corvin casts light").problem
    assert "cannot cast Sleep" in table.read("finn casts sleep").problem
    assert "no cleric" in table.read("finn turns undead").problem


@pytest.mark.parametrize(
    ("line", "deed", "targets"),
    [
        ("finn throws oil at goblins", "Throw oil", ["Goblin"]),
        ("Finn: I pull out a flask of oil, light it, and chuck it at Gak", "Throw oil", ["Gak"]),
        ("Finn: hurls a flask of flaming oil at the ogre", "Throw oil", ["Ogre"]),
        ("Finn: pours oil on the floor and lights it", "Pour oil", []),
        ("wren splashes a vial of holy water on skeleton 2", "Holy water", ["Skeleton 2"]),
        ("finn quaffs his healing draught", "Potion of healing", []),
        ("finn gives Wren a potion of healing", "Potion of healing", ["Sister Wren"]),
        ("Finn: I drink my last healing potion to heal", "Potion of healing", []),
        ("finn drinks potion", "Potion", []),
        ("goblins grapple aldous", "Grapple", ["Aldous"]),
        ("Aldous: I try to wrestle Gak to the ground", "Grapple", ["Gak"]),
        ("aldous lowers his sword and tries to talk to the ogre", "Parley", ["Ogre"]),
    ],
)
def test_named_deeds(prep, line, deed, targets):
    command = prep.meaning(line)
    assert (command.deed.name, command.targets) == (deed, prep.ids(*targets))


def test_a_potion_is_the_one_carried_and_two_are_asked_about(table):
    assert table.meaning("finn drinks a potion of giant strength").deed.item == (
        "potion of giant strength"
    )
    table.edit("Finnigan", items="healing potion")
    assert table.meaning("finn drinks potion").deed.name == "Potion of healing"
    table.edit("Finnigan", items="healing potion, potion of flying")
    lines = [line for _, line in table.read("finn drinks a potion").choices]
    items = [table.meaning(line).deed.item for line in lines]
    assert items == ["potion of healing", "potion of flying"]


def test_a_referees_own_deed_is_read_by_its_words(table):
    cells = {"item": "net", "attack": "throw"}
    house = tuple(HouseCell("deeds", ("Throw net",), column, cells[column]) for column in cells)
    table.run(c.ChangeRules(table.state.options, house))
    command = table.meaning("finn hurls his net at the ogre")
    assert (command.deed.item, command.targets) == ("net", table.ids("Ogre"))


def test_the_fallen_are_carried_off(table):
    table.say("finn down")
    flee, carry = table.meaning("Aldous: I pick Finn up and run").commands
    assert flee == table.order("Aldous", "flee")
    assert (carry.deed.does, carry.targets) == ("carry", table.ids("Finnigan"))


def test_to_subdue_one_must_close(prep):
    subdue, close = prep.meaning("aldous tries to subdue the ogre").commands
    assert (subdue.deed.does, close) == ("subdue", prep.order("Aldous", "close", "Ogre"))


def test_a_ploy_is_one_only_in_flight(table):
    assert table.read("party drops food").free
    table.say("party flee")
    table.run(c.Answer((6, 1)))
    assert table.meaning("party drops food") == c.Evade("food")
    assert table.meaning("finn throws down some gold = 37") == c.Evade("treasure", typed=37)
    assert table.meaning("party goes through the secret door") == c.Evade("secret door")


@pytest.mark.parametrize(
    "words",
    [
        "cuts the chandelier's rope",
        "does not attack the ogre",
        "I won't flee",
        'attacks the ogre. "Only if it moves."',
        "attacks the ogre and kicks the table over",
        "attacks the ogre next round",
        "attacks the ogre from behind",
        "swings at the ogre's knee",
        "shoots the ogre and runs",
        "pretends to attack the ogre",
        "is attacked by the ogre",
        "shouts, attack the ogre!",
        "yells to attack the ogre",
        "I shout and they run",
        "Finn, attack the ogre!",
        '"Run!"',
        "~~attacks the ogre~~",
        "[s]attacks the ogre[/s]",
        "drops her sword and attacks",
        "closes the door",
        "holds the door shut",
        "casts a glance at the ogre",
        "draws a torch",
        "drinks the red potion",
        "picks up the sword",
        "talks to Wren",
        "I surrender",
        "flanks the ogre",
    ],
)
def test_what_is_not_wholly_understood_is_kept_whole(prep, words):
    reading = prep.read(f"Ilse: {words}")
    assert (reading.command, reading.free) == (c.Do(prep.ids("Ilse"), Deed(words)), True)
    assert "costs the attack" in reading.preview


def test_brackets_give_a_deeds_step_and_say_that_it_is_quick_or_secret(prep):
    deed = prep.read("finn pockets the gem (no time, secret)").command.deed
    assert deed == Deed("pockets the gem", quick=True, secret=True)
    assert "takes no time" in prep.read("finn spits (no time)").preview
    assert prep.read("finn trips Gak (in melee)").command.deed == Deed("trips Gak", when="melee")
    assert prep.read("finn waves (to Wren)").command.deed == Deed("waves (to Wren)")
    assert prep.meaning("finn drinks potion (now)").deed.when == "now"
    assert prep.read("finn attacks ogre (free deed)").command.deed == Deed("attacks ogre")
    assert prep.read("finn attacks ogre (secret)").command.deed == Deed("attacks ogre", secret=True)


def test_what_the_rules_refuse_can_still_be_a_free_deed(prep):
    reading = prep.read("aldous shoots the ogre")
    assert (reading.command, reading.problem) == (None, "Aldous has nothing to shoot or throw.")
    assert prep.read(reading.choices[0][1]).command.deed == Deed("shoots the ogre")


def test_an_attack_takes_the_place_of_a_deed_or_a_spell(table):
    table.say("finn cuts the rope")
    table.say("corvin casts sleep")
    assert "takes back the deed" in table.read("finn attacks gak").preview
    table.say("finn and corvin attack gak")
    assert (table.state.attempts, table.one("Corvin").status.casting) == ((), None)
    assert table.one("Corvin").status.order == Order("close", table.ids("Gak"))


def test_the_selection_stands_for_the_name():
    table = Table("fire giant")
    assert table.meaning("close ogre", "Aldous") == table.order("Aldous", "close", "Ogre")
    assert table.meaning("I fire at Gak", "Ilse") == table.order("Ilse", "shoot", "Gak")
    assert table.meaning("fire at Gak", "Ilse") == table.order("Ilse", "shoot", "Gak")
    assert table.meaning("finn hold", "Aldous") == table.order("Finnigan", "hold")
    assert table.read("go through his pockets", "Ilse").command.who == table.ids("Ilse")
    assert "Say who" in table.read("close ogre").problem


@pytest.mark.parametrize("text", ["Wren just parries this round", "Wren blocks with her shield"])
def test_one_who_only_defends_does_not_attack(table, text):
    reading = table.read(text)
    assert reading.free and "costs the attack" in reading.preview


def test_a_door_is_no_place_on_the_line_and_the_preview_says_so(table):
    assert "Left aside: “to the door”" in table.read("everyone fall back to the door!").preview
    assert table.read("Wren falls back to the door and bars it").free


def test_a_misspelt_name_can_be_picked_after_a_misspelt_verb(table):
    line = dict(table.read("Aldous atacks the orge").choices)["Ogre"]
    assert table.meaning(line) == table.order("Aldous", "close", "Ogre")


def test_we_surrender_is_the_referees_ruling_but_not_a_players(table):
    assert table.meaning("we surrender") == table.meaning("the party surrenders")
    assert table.read("Ilse: I surrender").free


def test_an_order_for_a_kind_leaves_out_one_who_is_charmed(table):
    charm = Power("Charm", effect=Effect("Charm", "charmed"))
    table.run(c.Afflict(charm, table.ids("Goblin archer 2"), table.one("Corvin").id))
    others = set(table.ids("Goblin archer")) - set(table.ids("Goblin archer 2"))
    assert set(table.meaning("archers flee").who) == others


def test_the_preview_tells_what_a_player_would_not_expect(table):
    assert "costs the attack" in table.read("aldous tells gak to surrender").preview
    table.say("gak asleep")
    assert "Gak is helpless, but each blow is rolled" in table.read("wren attacks gak").preview


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Wren: I bash Gak with my mace. 2d6: 9", "2d6: 9"),
        ("Aldous bellows at the goblins to surrender or die", "surrender or die"),
    ],
)
def test_posted_dice_and_the_terms_of_a_parley_are_logged(table, text, kept):
    note, _ = table.read(text).command.commands
    assert kept in note.text


def test_a_shot_at_a_foe_in_melee_and_a_set_spear_are_remarked_on(table):
    assert not table.read("ilse shoots the ogre").warns
    table.say("aldous engage ogre now")
    assert "Ogre is in melee" in table.read("ilse shoots the ogre").preview
    assert "adds nothing" in table.read("hirelings set their spears against a charge").preview


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("finn charges the goblin archers", "a nearer enemy screens 6 goblin archers"),
        ("corvin casts charm person on the ogre", "Charm Person cannot work on Ogre"),
    ],
)
def test_the_preview_warns(prep, text, warning):
    reading = prep.read(text)
    assert reading.warns and not reading.free and warning in reading.preview


def test_a_foe_is_known_by_a_weapon_that_it_alone_has(table):
    table.run(c.Dismiss(table.ids("Skeleton", "Ogre")))
    meant = table.order("Ilse", "shoot", "Gak")
    assert table.meaning("Ilse: I put an arrow in the goblin with the mace") == meant
    assert "Gak" not in table.read("Aldous attacks the goblins with the mace").preview


def test_the_spearmen_are_those_with_spears(prep):
    assert prep.meaning("the two spearmen hold") == prep.order("Hireling", "hold")
    assert prep.meaning("finn attacks the spearmen") == prep.order("Finnigan", "close", "Goblin")


@pytest.mark.parametrize(
    "text",
    [
        "Aldous: 2 attacks on the ogre, other 2 on the goblins",
        "Ilse: one arrow at gak and one at the ogre",
        "Ilse: hold fire until Gak moves, then shoot him",
        "Corvin yells that the ogre plans to eat them",
    ],
)
def test_what_no_one_order_holds_is_kept_whole(prep, text):
    assert prep.read(text).free


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Ilse drops her bow, draws her sword and attacks the ogre", "stays on the sheet"),
        ("Finnigan makes a fighting withdrawal", "a full move each round"),
        ("hirelings stab whatever goblin is in front of them", "close on the nearest goblin."),
        ("Ilse shoots @ gak", "Ilse is to shoot at Gak."),
    ],
)
def test_the_preview_says_what_will_come_of_it(prep, text, told):
    assert told in prep.read(text).preview


def test_an_order_with_a_remainder_is_undone_by_the_orders_name(table):
    assert (
        label(table.say("Ilse: I shoot Gak. To hit: 9"), table.state) == "Ilse is to shoot at Gak"
    )


def test_split_blows_are_kept_whole_when_some_of_the_troop_have_fallen(table):
    for line in ("goblin 1 slain", "ogre engage aldous now", "goblins 2-3 engage aldous now"):
        table.say(line)
    assert table.read("Aldous: Two swings on the ogre, the other two on the goblins.").free


def test_the_same_target_is_the_one_that_the_friend_was_told_to_attack(table):
    table.say("ogre engage aldous now")
    table.say("goblins 2-4 engage aldous now")
    table.say("aldous attacks goblin 4")
    assert table.meaning("Finn: Same target as Aldous") == table.order(
        "Finnigan", "close", "Goblin 4"
    )


def test_something_thrown_at_a_foe_is_not_lost_behind_a_stance(prep):
    assert prep.read(
        "Corvin: I throw a handful of flour in the ogre's eyes and duck behind Aldous"
    ).free


def test_the_preview_of_an_attack_leaves_out_a_prisoner(table):
    table.edit("Hireling 1", traits="prisoner")
    assert table.read("hirelings attack gak").preview == "Hireling 2 is to close on Gak."


def test_with_miniatures_a_withdrawal_is_not_said_to_go_on(table):
    table.run(c.ChangeSetup(replace(table.state.setup, way="miniatures")))
    assert table.read("finn withdraws").preview == "Finnigan is to withdraw."
