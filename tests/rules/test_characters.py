import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import prompts as p
from odd_tracker.domain.character import experience_percent, hit_points_rolled
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import Refusal
from odd_tracker.rules.combat.morale import morale_plan
from odd_tracker.rules.magic.saves import saving_throw
from odd_tracker.rules.magic.spells import castable
from odd_tracker.rules.tactics.fire import likeness
from tests.rules.table import Table, ally, foe, needs, player, versus

BOTH = "fighter/magic-user"


@pytest.mark.parametrize("attack", ["chainmail", "d20"])
@pytest.mark.parametrize(("dex", "gain"), [(8, -1), (9, 0), (12, 0), (13, 1)])
def test_dexterity_counts_on_missiles_alone(dex, gain, attack):
    plain, deft = (
        versus(player("A", missile="longbow", dex=score), foe("Orc"), attack=attack)
        for score in ("", dex)
    )
    assert [a.need - b.need for a, b in zip(plain.shots, deft.shots, strict=True)] == [gain] * 3
    assert plain.attacks == deft.attacks


def test_dexterity_counts_on_oil_and_a_damage_modifier_does_not():
    def throw(**fields):
        table = Table(player("A", items="oil", **fields), foe("Orc"), distance=2).hold()
        table.deed("A", "throw oil", "Orc")
        table.until(p.AskAttack)
        return table.attack

    plain, deft = throw(), throw(dex=16, modifiers="belt +2 damage")
    assert (deft.deed, deft.need, deft.damage) == ("Throw oil", plain.need - 1, plain.damage)


@pytest.mark.parametrize(("con", "points"), [(6, 8), (7, 10), (14, 10), (15, 13), ("", 10)])
def test_constitution_counts_on_each_die_but_leaves_it_one(con, points):
    assert hit_points_rolled(player("A", con=con).sheet, (1, 3, 6)) == points


def test_constitution_counts_as_hit_points_are_rolled():
    assert Table(player("A", level=4, con=15, hp=""), foe("Orc")).hp("A") == 4 * (1 + 1)


@pytest.mark.parametrize(
    ("score", "percent"),
    [(6, -20), (7, -10), (8, -10), (9, 0), (12, 0), (13, 5), (14, 5), (15, 10)],
)
def test_the_prime_requisite(score, percent):
    for name, key in (("fighter", "str"), ("magic-user", "int"), ("cleric", "wis")):
        scores = {"str": 10, "int": 10, "wis": 10, key: score}
        assert experience_percent(player("A", name, **scores).sheet) == percent
    assert experience_percent(player("A", BOTH, int=score).sheet, "magic-user") == percent


def test_standing_modifiers_count_where_they_say(tables):
    text = "ring +1 saves; gauntlets +2 melee, damage; curse -1 to hit"
    plain, decked = (player("A", missile="sling", modifiers=one) for one in ("", text))
    before, after = versus(plain, foe("Orc")), versus(decked, foe("Orc"))
    assert after.attacks[0].need == before.attacks[0].need - 1
    assert after.shots[0].need == before.shots[0].need + 1
    assert after.attacks[0].damage == Throw(1, 6, 2)
    table = Table(decked, player("B", missile="sling"))
    for save in tables.saves["fighting-man"][0].needs:
        assert (
            saving_throw(table["A"], save, tables).need + 1
            == saving_throw(table["B"], save, tables).need
        )
    assert likeness(table["A"], None) != likeness(table["B"], None)


@pytest.mark.parametrize(
    "text", ["ring", "ring +1", "ring +1 ac", "ring +1 ac +1 saves", "x +99 saves"]
)
def test_a_modifier_that_cannot_be_read_is_refused(text):
    with pytest.raises(Refusal, match="modifier"):
        player("A", modifiers=text)


@pytest.mark.parametrize("attack", ["chainmail", "d20"])
def test_an_elf_fights_by_the_better_class(attack):
    for levels, better in (("4/1", ("fighter", 4)), ("1/8", ("magic-user", 8))):
        elf, single = player("A", BOTH, levels), player("A", *better)
        assert needs(elf, foe("Orc"), attack=attack) == needs(single, foe("Orc"), attack=attack)
        assert elf.sheet.hit_dice == single.sheet.hit_dice


def test_an_elf_saves_by_the_better_and_casts_as_a_magic_user(tables):
    table = Table(player("Elf", BOTH, "4/1"), player("F", level=4), player("M", "magic-user"))
    for save in tables.saves["fighting-man"][0].needs:
        elf, *others = (saving_throw(table[n], save, tables).need for n in ("Elf", "F", "M"))
        assert elf == min(others)
    assert castable(table["Elf"], tables) == castable(table["M"], tables) != []


def test_an_elf_closes_where_a_magic_user_hangs_back():
    table = Table(
        ally("Man"), ally("Elf", **{"class": BOTH}), ally("Mage", **{"class": "mu"}), foe("Orc", 3)
    )
    table.hold().play()
    assert table.foes_of("Elf") and not table.foes_of("Mage")


def test_classes_and_levels_are_edited_raised_and_drained(tables):
    table = Table(player("A", level=3), foe("Orc"))
    table.do(c.Edit(table.ids("A"), {"class": "mu/fighter", "level": "2/3", "dex": "13"}))
    sheet = table["A"].sheet
    assert (sheet.levels, sheet.abilities.dexterity) == ({"fighting-man": 3, "magic-user": 2}, 13)
    assert list(tables.with_levels(sheet, {"magic-user": 3}).levels.values()) == [3, 3]
    assert list(tables.at_level(sheet, 2).levels.values()) == [2, 1]
    table.do(c.Edit(table.ids("A"), {"class": "magic-user"}))
    assert table["A"].sheet.levels == {"magic-user": 2}


@pytest.mark.parametrize(
    ("loyalty", "gain"),
    [(4, -2), (6, -2), (7, -1), (8, -1), (9, 0), (12, 0), (13, 1), (15, 2), (18, 2)],
)
def test_loyalty_changes_morale(loyalty, gain, tables):
    (check,) = morale_plan(Table(ally("Wat", morale="", loyalty=loyalty)).state, tables)
    assert check.need == check.base - gain


def test_at_a_loyalty_of_19_there_is_no_check(tables):
    assert morale_plan(Table(ally("Wat", morale="", loyalty=19)).state, tables) == ()
