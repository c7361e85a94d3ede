"""Spells, conditions, saving throws, turning, and the monsters' powers."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.power import Effect, Power
from odd_tracker.domain.record import Refusal
from odd_tracker.rules.flow.prompts import throws
from odd_tracker.rules.magic.saves import saving_throw
from tests.rules.table import Table, ally, foe, needs, player

MAGE = player("Mage", "magic-user", 6)
FAR = foe("Far", behind=99)


def casting(spell, *others, caster=MAGE, at=(), **options):
    """The spell is about to go off."""
    table = Table(caster, *others, FAR, **options).hold()
    table.cast(caster.sheet.name, spell, *at)
    table.until(p.AskPower)
    return table


def disabled(table):
    return [one.name for one in table.state.in_order() if one.present and not one.able]


def test_a_caster_does_nothing_else_and_the_spell_is_spent():
    mage = player("Mage", "magic-user", spells="Sleep", missile="dagger")
    table = Table(mage, foe("Orc"), distance=2)
    table.cast("Mage", "Sleep")
    table.until(p.AskPower)
    assert (table.now, table.strikers(), table.shots("Mage")) == ((1, 8), ["Orc"], [])
    assert table["Mage"].spells_left == []
    table.answer(choice="pass")
    with pytest.raises(Refusal, match="already cast Sleep"):
        table.cast("Mage", "Sleep")
    with pytest.raises(Refusal, match="not prepared Light"):
        table.cast("Mage", "Light")


@pytest.mark.parametrize(
    ("spell", "spell_loss", "damage", "lost"),
    [
        ("Sleep", True, 1, ["wounded"]),
        ("Sleep", False, 1, []),
        ("Sleep", False, 20, ["disabled"]),
        ("Wand of Fire Balls", True, 1, []),
    ],
)
def test_losing_a_spell(spell, spell_loss, damage, lost):
    table = Table(MAGE, player("Friend", behind=9), foe("Orc"), spell_loss=spell_loss)
    table.engage("Mage", "Orc")
    table.cast("Mage", spell, "Orc")
    table.until(p.AskAttack)
    table.answer(damage, choice="hit")
    table.play()
    assert [fact.why for fact in table.facts(f.SpellLost)] == lost
    assert len(table.facts(f.Worked)) == 1 - len(lost)


@pytest.mark.parametrize("spell", ["Fire Ball", "Charm Person"])
def test_all_spells_standing_at_step_8_go_off(spell):
    witch = foe("Witch", hp=1, spells="Sleep", **{"class": "magic-user"})
    table = Table(MAGE, player("Friend"), witch, foe("Orc", move=0, behind=3))
    table.cast("Mage", spell, "Witch")
    assert disabled(table.play()) == ["Friend"]


def test_a_spell_that_the_fights_end_overtakes_stays_prepared():
    table = Table(player("Mage", "magic-user", spells="Sleep"), foe("Orc"))
    table.cast("Mage", "Sleep")
    table.until(p.AskMoves)
    table.do(c.Wound(table.ids("Orc"), 20))
    assert table["Mage"].spells_left == ["Sleep"]


@pytest.mark.parametrize(
    ("hd", "dice", "asleep"),
    [
        ("1+1", Throw(2, 8), 3),
        ("2+1", Throw(2), 3),
        ("3", Throw(1), 3),
        ("4+1", None, 1),
        ("5", None, 0),
    ],
)
def test_sleep_by_hit_dice(hd, dice, asleep):
    table = casting("Sleep", foe("Orc", 5, hd=hd))
    assert throws(table.asked) == ((dice,) if dice else ())
    table.answer(*([3] if dice else []))
    assert len(disabled(table)) == asleep


def test_sleep_takes_the_weakest_first_and_spares_the_undead():
    table = casting("Sleep", foe("Gnoll", 3, hd=2), foe("Orc", 2), foe("Bones", traits="undead"))
    table.answer(4, 4)  # two of four orcs leave half of four gnolls
    assert disabled(table) == ["Gnoll 1", "Gnoll 2", "Orc 1", "Orc 2"]


def test_the_charmed_change_sides_until_it_is_lifted():
    table = casting("Charm Person", foe("Orc", 2), at=["Orc 1"])
    table.answer()
    assert [save.need for save in table.asked.saves] == [16]
    table.answer(15)
    assert table.play().foes_of("Orc 1") == ["Orc 2"]
    table.do(c.Lift(table.ids("Orc 1"), "Charm Person"))
    assert (table["Orc 1"].side, table["Orc 1"].pairs) == ("foes", ())


def test_charm_person_takes_persons_only():
    table = casting("Charm Person", foe("Ogre", hd=4), at=["Ogre"])
    assert table.answer()[0].unaffected == table.ids("Ogre")


@pytest.mark.parametrize(("count", "expected"), [(1, [18]), (6, [16] * 4)])
def test_hold_person(count, expected):
    table = casting("Hold Person", foe("Orc", count))
    table.answer()
    assert [save.need for save in table.asked.saves] == expected
    (resolved,) = table.answer(choice="hit")
    assert {result.effect.until for result in resolved.results} == {1 + (6 + 6) * 10}


@pytest.mark.parametrize("spell", ["Fire Ball", "Lightning Bolt"])
def test_a_save_halves_a_blast_and_saves_can_be_called_one_by_one(spell):
    table = casting(spell, foe("Orc", 2))
    assert throws(table.asked) == (Throw(6),)
    table.answer(15)
    table.answer(16)
    table.answer(15)
    assert (table.hp("Orc 1"), table.hp("Orc 2")) == (13, 5)


@pytest.mark.parametrize(("choice", "hp"), [("hit", 5), ("miss", 13), ("pass", 20)])
def test_the_referee_can_rule_on_saves(choice, hp):
    table = casting("Fire Ball", foe("Orc"))
    table.answer(15)
    table.answer(choice=choice)
    assert table.hp("Orc") == hp


def test_the_immune_are_unharmed_and_never_aimed_at():
    others = foe("Giant", traits="immune fire"), foe("Orc", behind=3)
    table = casting("Fire Ball", *others)
    assert table.asked.casting.targets == table.ids("Orc")
    assert casting("Fire Ball", *others, at=["Giant"]).play().hp("Giant") == 20


@pytest.mark.parametrize(
    ("spell", "roll", "hp"), [("Cure Light Wounds", 3, 4), ("Cure Serious Wounds", 12, 9)]
)
def test_a_cure_raises_the_downed_and_stops_at_full(spell, roll, hp):
    table = casting(spell, ally("A", hp=9), caster=player("Cleric", "cleric", 6), zero_hp="down")
    table.do(c.Wound(table.ids("A"), 12))
    table.answer(roll)
    assert (table.hp("A"), table.fate("A")) == (hp, "fighting")


def test_bless_helps_those_not_yet_in_melee():
    table = Table(player("Cleric", "cleric", 4), player("A"), ally("B"), foe("Orc")).engage(
        "B", "Orc"
    )
    table.cast("Cleric", "Bless")
    table.play()
    assert [table.matchup(name, "Orc").attacks[0].need for name in "AB"] == [5, 7]
    assert table["A"].status.effects[0].until == 61


def test_protection_from_evil(tables):
    table = casting("Protection from Evil")
    table.answer()
    assert table.matchup("Far", "Mage").attacks[0].need == 8
    assert saving_throw(table["Mage"], "spells", tables).need == 11


def test_any_other_spell_is_a_named_effect():
    table = casting("Light")
    table.answer()
    assert table["Mage"].status.effects == (Effect("Light", until=121),)


def test_a_spell_begun_late_is_a_ruling_and_a_declaration_can_be_taken_back():
    table = Table(MAGE, foe("Orc")).hold()
    table.cast("Mage", "Sleep")
    table.do(c.Cast(table["Mage"].id, None))
    assert table.until(p.AskSpells) == p.AskSpells((), table.ids("Mage"))
    table.answer()
    assert table.cast("Mage", "Sleep", now=True)[0].late
    assert disabled(table.play()) == ["Orc"]


def test_passing_at_step_2_spends_nothing():
    table = Table(player("A"), foe("Witch", spells="Sleep", **{"class": "magic-user"}))
    table.until(p.AskSpells)
    table.answer(choice="pass")
    assert table.play()["Witch"].spells_left == ["Sleep"]


@pytest.mark.parametrize(
    ("one", "save", "need"),
    [
        (foe("A", hd="1/2"), "poison", 12),
        (foe("A", hd="4+1"), "breath", 13),
        (foe("A", hd=15), "spells", 8),
        (player("A", "cleric", 5), "wands", 10),
        (player("A", "magic-user", 5), "stone", 13),
    ],
)
def test_saving_throws(one, save, need, tables):
    assert saving_throw(Table(one)["A"], save, tables).need == need


@pytest.mark.parametrize(
    ("level", "undead", "dice", "fates"),
    [
        (1, "Skeleton", (7, 2), ["fled", "fled", "fighting"]),
        (1, "Skeleton", (6,), ["fighting"] * 3),
        (2, "Skeleton", (3,), ["fled"] * 3),
        (4, "Skeleton", (2,), ["slain", "slain", "fighting"]),
        (1, "Wight", (), ["fighting"] * 3),
        (3, "Haunt", (9, 3), ["fled"] * 3),  # as a wight, by its hit dice
    ],
)
def test_turning(level, undead, dice, fates):
    cleric = player("Cleric", "cleric", level)
    table = casting("Turn Undead", foe(undead, 3, hd=3, traits="undead"), caster=cleric)
    table.answer(*dice)
    assert [table.fate(f"{undead} {n}") for n in (1, 2, 3)] == fates


@pytest.mark.parametrize(("undead", "tries"), [("Zombie", 1), ("Ghoul", 0)])
def test_unbidden_a_cleric_turns_what_it_has_a_fair_chance_to(undead, tries):
    table = Table(ally("Cleric", **{"class": "cleric"}), foe(undead, traits="undead")).play()
    assert len(table.facts(f.Worked)) == tries


def struck_by(traits, victim=None):
    table = Table(
        victim or player("A", level=4), player("B", behind=9), foe("Beast", traits=traits)
    )
    table.engage("Beast", "A").until(p.AskAttack)
    table.answer(12, 1)
    return table


@pytest.mark.parametrize(("roll", "fate"), [(10, "fighting"), (9, "slain")])
def test_poison(roll, fate):
    table = struck_by("poison")
    table.answer(roll)
    assert table.fate("A") == fate


def test_a_sting_takes_a_roll_of_its_own():
    table = struck_by("sting")
    assert table.facts(f.Tried)[0].roll.natural == 1 and table.striker == "A"


@pytest.mark.parametrize("traits", ["paralysis", "petrify touch"])
def test_the_paralyzed_and_the_petrified_leave_the_blow_order(traits):
    table = struck_by(traits)
    assert table.asked.saves[0].need == 12
    table.answer(11)
    assert (disabled(table), table.strikers(), table.now) == (["A"], ["Beast"], (2, 1))


@pytest.mark.parametrize(("traits", "victim"), [("paralysis", "elf"), ("poison", "only magic")])
def test_an_elf_is_not_paralyzed_and_a_harmless_bite_is_not_poisonous(traits, victim):
    assert struck_by(traits, player("A", traits=victim)).striker == "A"


def test_energy_drain():
    drained = struck_by("drain 2")["A"]
    assert (drained.sheet.level, str(drained.sheet.hit_dice), drained.status.max_hp) == (2, "2", 10)
    assert struck_by("drain", player("A")).fate("A") == "slain"


def dragon():
    return Table(player("A", hp=99), foe("Dragon", hd=9, hp=21, traits="fire breath"))


def test_breath_comes_before_the_blows_and_takes_their_place():
    table = dragon()
    assert table.until(p.AskPower).need == 7
    table.answer(7)
    table.answer(15)
    assert (table.hp("A"), table.play().strikers()) == (89, ["A"])
    table.until(p.AskPower)
    table.answer(6)
    assert table.play().strikers(2).count("Dragon") == 9


def test_breath_is_good_for_three_times():
    table = dragon()
    for _ in range(3):
        table.until(p.AskPower)
        table.answer(choice="hit")
    assert table.play(2).hp("A") == 99 - 3 * 21 and not table.facts(f.Tried)


def test_a_breath_that_is_aimed_and_skipped_never_goes_off():
    table = dragon()
    table.until(p.AskPower)
    table.cast("Dragon", "Fire breath", "A")
    table.do(c.Skip())
    assert table.now == (2, 1)


@pytest.mark.parametrize(
    ("traits", "weapon", "dealt"),
    [
        ("only silver", "sword", 0),
        ("only silver", "silver sword", 5),
        ("only silver", "+1 sword", 5),
        ("only magic", "silver sword", 0),
        ("only fire", "+1 sword", 0),
        ("only fire", "flaming sword", 5),
        ("only silver missiles", "sword", 5),
        ("only magic or fire, half damage", "+1 sword", 2),
    ],
)
def test_what_harms_a_monster(traits, weapon, dealt):
    table = Table(player("A", weapon=weapon), foe("B", traits=traits)).engage("A", "B")
    table.until(p.AskAttack)
    table.answer(12, 5)
    assert table.hp("B") == 20 - dealt


def test_a_dwarf_takes_half_from_an_ogre():
    table = Table(player("A", traits="dwarf"), foe("Ogre", hd=4, column="ogre"))
    table.until(p.AskAttack)
    table.answer(12, 6)
    assert table.hp("A") == 17


def test_a_hydra_loses_a_head_for_every_six_hit_points():
    table = Table(player("A", level=4), foe("Hydra", hd=5, hp=30, traits="heads"), hydra="heads")
    table.do(c.Wound(table.ids("Hydra"), 13))
    assert table.play().strikers().count("Hydra") == 3


def test_daylight_and_berserkers():
    orc, berserker = foe("Orc", traits="daylight"), foe("Berserker", traits="berserk")
    assert (needs(orc, ally("A")), needs(orc, ally("A"), daylight=True)) == ([7], [8])
    assert (needs(berserker, ally("A")), needs(berserker, ally("A", hd=2))) == ([5], [7])


@pytest.mark.parametrize(("wound", "choice", "hp"), [(5, None, 18), (2, None, 20), (5, "pass", 15)])
def test_regeneration(wound, choice, hp):
    table = Table(player("A"), foe("Troll", traits="regenerate 3"))
    table.do(c.Wound(table.ids("Troll"), wound))
    table.until(p.AskRegeneration)
    table.answer(choice=choice)
    assert table.hp("Troll") == hp


@pytest.mark.parametrize(("choice", "round_"), [(None, 4), ("pass", 5)])
def test_an_effect_of_two_rounds_lasts_through_round_three(choice, round_):
    table = Table(ally("A"), foe("Orc"))
    table.until(p.AskAttack)
    table.do(c.Afflict(Power("Nap", effect=Effect("Nap", "asleep"), rounds=2), table.ids("Orc")))
    table.until(p.AskExpiry)
    assert table.now[0] == 3
    table.answer(choice=choice)
    table.until(p.AskAttack)
    assert table.now[0] == round_
