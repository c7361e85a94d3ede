import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from odd_tracker.domain.options import HouseCell
from odd_tracker.domain.record import Refusal
from odd_tracker.model.prep import Prep
from odd_tracker.storage.house_files import read_house, write_starter
from odd_tracker.storage.tables import load_tables

MACE = (HouseCell("man_to_man", ("mace",), "plate_shield", "9"),)


def read(folder, data, name="man_to_man.csv"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_house(folder)


@pytest.mark.parametrize(
    "data",
    [
        "weapon,plate_shield\nmace,9\n",
        "\ufeffPlate & Shield;Weapon\r\n9,0;Mace\r\n;\r\n",
        "weapon,plate_shield,Notes\nmace,9,too good\n",
        "sep=;\nweapon;plate_shield\nmace;9",
        "My rules,,\n\n,weapon,plate_shield,\n,mace, 9 ,\n",
        'weapon,plate,plate_shield\rmace,7,"=""9"""\rsword,,\r',
        "weapon\tplate_shield\nmace\t9.0\n".encode("utf-16"),
        "Règles\nweapon,plate_shield\nmace,'9\nmace,9\n".encode("cp1252"),
    ],
)
def test_a_correction_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, data, "Man to man.CSV") == MACE


def test_a_dash_blanks_a_cell(tmp_path):
    tables = load_tables(read(tmp_path, "weapon,plate,chain\ndagger,–,\n"))
    assert (tables.man_to_man["dagger"]["plate"], tables.man_to_man["dagger"]["chain"]) == (None, 9)


def test_headings_that_differ_only_in_signs_are_told_apart(tmp_path):
    tables = load_tables(read(tmp_path, "ac,11 & +,1+1\n2,5,18\n", "d20_monsters.csv"))
    assert tables.d20_monsters[2] == (17, 18, 15, 13, 12, 11, 9, 5)


def test_the_starter_and_whole_copies_of_the_book_change_nothing(tmp_path):
    write_starter(tmp_path)
    assert read_house(tmp_path) == ()
    shutil.copytree(tmp_path / "book", tmp_path, dirs_exist_ok=True)
    assert read_house(tmp_path) == ()


def test_the_instructions_add_a_weapon_and_the_starter_spares_it(tmp_path):
    write_starter(tmp_path)
    shown = [
        line for line in (tmp_path / "README.txt").read_text().splitlines() if line[:4] == "    "
    ]
    assert read(tmp_path, "\n".join(shown[:2])) == MACE
    read(tmp_path, "\n".join(shown[2:4]))
    for n, table in enumerate(("deeds", "powers", "pursuit"), 2):
        (tmp_path / f"{table}.csv").write_text("\n".join(shown[2 * n : 2 * n + 2]))
    write_starter(tmp_path)
    tables = load_tables(read_house(tmp_path))
    assert (tables.weapons["maul"].weapon_class, tables.man_to_man["maul"]["plate"]) == (6, 7)
    assert tables.deeds["throw acid"].power.element == "acid"
    assert tables.ploys["caltrops"].keep_on == (2, 3, 4)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("man_to_man.csv", "weapon,plate\nmace,ten", "man_to_man.csv, row “mace”, column “plate”"),
        ("man_to_man.csv", "weapon,plate\nmase,9", "line 2: Unknown row “mase”. Did you mean mace"),
        ("man_to_man.csv", "weapon,plat\nmace,9", "Unknown column “plat”. Did you mean plate"),
        ("man_to_man.csv", "weapon,plate\nmace,9,8", "line 2: a cell stands under no heading"),
        ("man_to_man.csv", "weapon,plate\n,9", "line 2: the row needs its weapon"),
        ("man_to_man.csv", "weapon,plate\nmace,9\nmace,8", "column “plate”: it is given twice"),
        ("man_to_man.csv", "weapon,plate,Plate\nmace,9,8", "stands twice"),
        ("man_to_man.csv", "mace,9", "no header row names the column weapon"),
        ("man_to_man.csv", b"PK\3\4\0\0", "not plain text"),
        ("man_to_man.xlsx", b"PK", "Save it as man_to_man.csv"),
        ("man_to_men.csv", "weapon", "Did you mean man_to_man"),
        ("d20_men.csv", "ac,band1\n1,18", "row “1”: the table has no such row"),
        ("d20_men_bands.csv", "band,cleric_levels\n2,5-Aug", "column “cleric_levels”: A spread"),
        ("morale.csv", "troop_type,loss_fraction\nlight foot,1/3/2024", "made a date"),
    ],
)
def test_a_fault_is_named_by_its_place(tmp_path, name, data, message):
    with pytest.raises(Refusal, match=message):
        read(tmp_path, data, name)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.lists(st.sampled_from([*',;\n"-9', "mace", "weapon", "plate"]) | st.text(max_size=3)))
def test_any_text_is_read_or_refused_by_file(tmp_path, pieces):
    try:
        cells = read(tmp_path, "weapon,plate\n" + "".join(pieces))
        assert {cell.table for cell in cells} <= {"man_to_man"}
    except Refusal as refusal:
        assert "man_to_man.csv" in str(refusal)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
def test_a_table_is_read_in_any_encoding_that_a_roster_is(tmp_path, encoding):
    data = "troop_type,loss_fraction,score_to_remain\nlevée,1/4,9\n".encode(encoding)
    assert "levée" in load_tables(read(tmp_path, data, "morale.csv")).troops


def test_a_scroll_counts_the_plus_of_each_of_its_six_levels(tmp_path):
    tables = load_tables(read(tmp_path, "name,amount\nFire Ball,1d6+1\n", "powers.csv"))
    assert str(tables.scroll(tables.spell("Fire Ball")).amount) == "6d6+6"


def test_a_referee_s_own_deed_power_trait_and_ploy(tmp_path):
    for name, text in {
        "powers": "name,kind,aim,amount,element,each_round,rounds,shape,size\n"
        "Acid flask,item,foes,1d6,acid,1d4,2,burst,0.5",
        "deeds": "name,words_at,when,item,item_also_called,attack,power,also_called\n"
        "Throw acid,throw acid at,missiles,acid,vial of acid,throw,Acid flask,lob acid",
        "pursuit": "ploy,dice,unintelligent,semi_intelligent,intelligent,item\n"
        "caltrops,1d6,3,2,1,caltrops\ncorner,,,,3,",
        "traits": "trait,save_levels\ngnome,4",
    }.items():
        house = read(tmp_path, text, f"{name}.csv")
    tables = load_tables(house)
    deed = tables.deeds[tables.deed_phrases["lob acid"]]
    assert (deed.when, deed.aim, deed.attack, deed.item) == ("missiles", "foe", "throw", "acid")
    assert (str(deed.power.effect.each_round), deed.power.rounds) == ("1d4", 2)
    assert (deed.power.area.shape, deed.power.area.size) == ("burst", 0.5)
    assert tables.item_key("vials of acid") == tables.item_key("acid")
    assert [tables.ploys[name].keep_on for name in ("caltrops", "corner")] == [(3, 2, 1), (2, 2, 3)]
    assert tables.traits["gnome"].save_levels == 4
    (mab,) = Prep(tables).read("Mab F1 2 vials of acid caltrops x3").recruits
    assert list(map(str, mab.sheet.items)) == ["acid x2", "caltrops x3"]


def test_files_without_the_newer_columns_leave_them_as_the_book_has_them(tmp_path):
    read(tmp_path, "trait,also_called,morale\ndwarf,dwarrow,1", "traits.csv")
    tables = load_tables(read(tmp_path, "name,amount\nFire Ball,1d8", "powers.csv"))
    assert (tables.traits["dwarf"].morale, tables.traits["dwarf"].save_levels) == (1, 4)
    assert tables.spell("Fire Ball").power.area == load_tables().spell("Fire Ball").power.area


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("deeds.csv", "name,power\nThrow acid,Acid flask", "power"),
        ("deeds.csv", "name,when\nSing,later", "when"),
        ("deeds.csv", "name,power\nPotion,-", "power"),
        ("pursuit.csv", "ploy,dice\ncaltrops,1d6", "unintelligent"),
        ("powers.csv", "name,shape\nSleep,burst", "size"),
        ("powers.csv", "name,size\nFire Ball,-2", "size"),
    ],
)
def test_a_bad_cell_of_a_deed_ploy_or_area_is_named(tmp_path, name, text, column):
    with pytest.raises(Refusal, match=f"{name}, row .*, column “{column}”"):
        read(tmp_path, text, name)
