"""What players try besides blows, each played through the window by keys."""

import pytest

from odd_tracker.domain import prompts as p
from odd_tracker.domain.enmity import stance_of

HEAD = "name,side,count,player,class,level,hd,hp,ac,move,weapon,position,items,faction,enemies\n"
ALDOUS = "Aldous,party,,yes,fighting-man,4,,20,2,9,sword,0,,,\n"


@pytest.fixture
def scene(referee, tmp_path):
    """Opens a roster, with the dice of both sides typed."""

    def start(rows):
        path = tmp_path / "scene.csv"
        path.write_text(HEAD + rows, "utf-8")
        if referee.start(path).dialog:  # the preview of what it guessed
            referee.press("Enter")
        referee.window.commands["dice_foes"].trigger()
        assert (referee.dialog, referee.headline) == (None, "Ready to fight")
        return referee

    return start


def on_to(referee, kind, fits=lambda asked: True):
    """Takes each default, and has each attack miss, until that kind of card is up."""

    def step():
        typed = {p.AskAttack: "m", p.AskInitiative: "6 1"}
        referee.enter(typed.get(type(referee.prompt), ""))

    return referee.until(lambda: isinstance(referee.prompt, kind) and fits(referee.prompt), step)


def deed(referee, who, *typed):
    return referee.select(*who).press("Shift+D").enter(*typed).press("Esc")


def test_a_door_is_held_with_two_ranks(scene):
    door = scene(
        ALDOUS + "Pike,party,,no,,,1,5,7,12,spear,0,,,\nOrc,foes,4,,,,1,6,6,9,sword,0,,,\n"
    )
    door.press("Ctrl+R").fill(frontage="1", **{"second-rank": "on"}).press("Enter")
    door.select("Aldous").press("e").enter("orc 1").press("Esc")
    on_to(door, p.AskAttack, lambda asked: asked.attack.second_rank)
    assert door.headline.startswith("Pike strikes")
    assert door.enter("12 4").named("Orc 1").status.hp == 2
    on_to(door, p.AskInitiative)
    assert (door.named("Pike").pairs, door.named("Pike").status.hp) == ((), 5)


def test_oil_is_thrown_used_up_and_burns_again(scene):
    room = scene(
        "Hild,party,,yes,fighting-man,1,,6,5,9,sword,0,oil x3,,\n"
        "Ogre,foes,,,,,4+1,19,5,9,club,0,,,\n"
    )
    room.select("Ogre").press("Shift+K", "Esc").count()
    room.press("Down", "Shift+D", "Enter")
    assert room.count() == 3
    on_to(room.press("Esc"), p.AskAttack, lambda asked: asked.attempt).enter("12 4")
    assert room.named("Ogre").status.hp == 15
    assert str(room.named("Hild").sheet.items[0]) == "oil x2"
    on_to(room, p.AskUpkeep).click("Dice…", "3")
    assert room.named("Ogre").status.hp == 12


@pytest.fixture
def grapple(scene):
    """Three orcs have taken hold of the hero, and the contest's dice are asked for."""
    room = scene(ALDOUS + "Orc,foes,3,,,,1,6,6,9,sword,0,,,\n")
    deed(room, ["Orc 1", "Orc 2", "Orc 3"], "grapple")
    for _ in range(3):
        on_to(room, p.AskAttack, lambda asked: asked.attempt).enter("12")
    return on_to(room, p.AskDeed)


def test_a_hero_is_grappled_and_pinned(grapple):
    assert [str(dice) for dice in grapple.prompt.dice] == ["3d6", "4d6"]
    assert not grapple.click("Dice…", "15", "9").named("Aldous").able


def test_a_grapple_is_overruled(grapple):
    grapple.press("o").enter("thrown")
    assert grapple.named("Aldous").able
    assert "Ruling" in grapple.log


def test_a_hold_has_no_damage_to_overrule(grapple):
    assert "no damage to correct" in grapple.press("Ctrl+L", "o").message
    assert "damage" not in grapple.press("Esc", "Ctrl+Z", "o").dialog.fields


def test_those_who_wait_at_a_door_draw_the_oil_and_cannot_grapple(scene):
    door = scene(
        ALDOUS
        + "Hild,party,,yes,fighting-man,1,,6,5,9,sword,1,oil,,\n"
        + "Orc,foes,3,,,,1,6,6,9,sword,0,,,\n"
    )
    door.press("Ctrl+R").fill(frontage="1").press("Enter")
    deed(door, ["Orc 1", "Orc 2", "Orc 3"], "grapple", "aldous")
    deed(door, ["Hild"], "throw oil", "orcs").enter("1 6")
    on_to(door, p.AskAttack, lambda asked: asked.attempt)
    assert door.headline == "Hild throws burning oil at Orc 2"
    on_to(door, p.AskAttack, lambda asked: asked.attack.purpose == "grapple").enter("12")
    assert [str(dice) for dice in door.prompt.dice] == ["1d6", "4d6"]


def test_one_of_two_rival_bands_is_talked_round(scene):
    hall = scene(
        ALDOUS
        + "Orc,foes,3,,,,1,6,6,9,sword,0,,Red Hand,Black Fang\n"
        + "Gnoll,foes,2,,,,2,9,5,9,sword,3,,Black Fang,\n"
    )
    on_to(deed(hall, ["Aldous"], "parley", "black"), p.AskReaction).enter("11")
    assert stance_of(hall.state, hall.named("Gnoll 1")) == "hostile"
    hall.press("Shift+A")
    assert hall.row("Black Fang")["hp"].startswith("friendly")
    assert hall.row("Red Hand")["hp"].startswith("hostile")
    hall.select("Orc 1", "Orc 2", "Orc 3").enter("-9")
    assert hall.headline.startswith("The party wins")


def test_a_fallen_friend_is_carried_out_of_a_chase(scene):
    cave = scene(
        ALDOUS
        + "Mab,party,,yes,magic-user,1,,3,9,12,dagger,0,,,\n"
        + "Zombie,foes,2,,,,1,6,8,3,sword,0,,,\n"
    )
    cave.press("Ctrl+R").fill(**{"zero-hp": "down"}).press("Enter").select("Mab").enter("-3")
    deed(cave, ["Aldous"], "carry").select("Aldous").press("Shift+R", "Esc")
    on_to(cave, p.AskChase)
    assert cave.named("Mab").status.position == cave.named("Aldous").status.position
    cave.press("Shift+P").enter("corner", "2")
    assert isinstance(cave.prompt, p.AskChase)
    cave.press("Shift+P").enter("go through a door", "3")
    assert cave.headline.startswith("The party escapes")
    assert "Mab" in cave.log.rpartition("door")[2]


def test_a_sleeping_dragon_is_subdued(scene):
    lair = scene(ALDOUS + "Dragon,foes,,,,,10,40,2,9,large teeth,0,,,\n")
    lair.select("Dragon").press("i").enter("asleep")
    deed(lair, ["Aldous"], "subdue").select("Aldous").press("c").enter("dragon").press("Esc")
    on_to(lair, p.AskAttack)
    assert 2 in [modifier.value for modifier in lair.prompt.attack.modifiers]
    lair.enter("h 6").press("Ctrl+L")
    lair.until(lambda: lair.press("o").dialog, lambda: lair.press("Up"))
    lair.fill(damage="10").press("Enter")
    dragon = on_to(lair, p.AskSubdual).named("Dragon").status
    assert (dragon.hp, dragon.tally, lair.prompt.need) == (40, 10, 25)
    assert lair.enter("25").row("Dragon")["doing"] in ("captured", "subdued")
    assert lair.headline.startswith("The party wins")
