import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odd_tracker.domain.record import Record, Refusal
from odd_tracker.storage.documents import Kind, Store
from odd_tracker.storage.files import Conflict, NotSaved, Unreadable


class Purse(Record, frozen=True):
    owner: str = ""
    coins: tuple[int, ...] = ()


PURSE = Kind("purse", Purse)
HERE = Path("purse.json")
GOOD = PURSE.encode(Purse("Cædmon", (3, 4)))
HEAD = b'{"format": "odd-tracker-purse", "version": 1, '


def store(folder):
    return Store(PURSE, folder / "own" / "purse.json", Purse("nobody"))


def test_a_file_names_its_format_and_version():
    assert json.loads(GOOD) == {
        "format": "odd-tracker-purse",
        "version": 2,
        "owner": "Cædmon",
        "coins": [3, 4],
    }


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + GOOD,
        GOOD.replace(b"\n", b"\r\n"),
        GOOD.decode().encode("utf-16"),
        json.dumps(json.loads(GOOD), sort_keys=True).encode(),
    ],
)
def test_a_file_that_an_editor_saved_again_reads_the_same(data):
    assert PURSE.decode(data, HERE) == Purse("Cædmon", (3, 4))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"\0" * 4096, "it is empty"),
        (b"name,hd\nOrc,1\n", "not an odd-tracker file"),
        (b"[1, 2]", "not an odd-tracker file"),
        (b'{"name": "Orc"}', "not an odd-tracker purse file"),
        (b'{"format": "odd-tracker-party", "version": 1}', "“party” file"),
        (b'{"format": "odd-tracker-purse", "version": 3, "gems": 1}', "a newer odd-tracker"),
        (b'{"format": "odd-tracker-purse", "version": true}', "version must be a whole number"),
        (HEAD + b'"coins": ' + b"[" * 2_000_000, "nested far too deeply"),
        (HEAD + b'"coins": ["x"]}', r"got str, at coins\[0\]"),
        (HEAD + b'"gems": 1}', "unknown field gems"),
        (HEAD + b'\n\n"coins": [1,]}', "broken at line 3"),
        (GOOD.decode().encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(data, cause):
    with pytest.raises(Unreadable, match=f"Cannot open “purse.json”: .*{cause}"):
        PURSE.decode(data, HERE)


def test_every_cut_is_called_a_cut():
    for length in range(1, len(GOOD) - 1):
        with pytest.raises(Unreadable, match="cut short"):
            PURSE.decode(GOOD[:length], HERE)


@given(st.integers(0, len(GOOD)), st.binary(max_size=8))
def test_any_bytes_are_read_or_refused_in_one_line(place, noise):
    try:
        assert isinstance(PURSE.decode(GOOD[:place] + noise + GOOD[place:], HERE), Purse)
    except Unreadable as damage:
        assert "\n" not in str(damage)


def test_only_an_old_version_is_migrated():
    kind = Kind("purse", Purse, migrations=(lambda old: Purse(coins=(*old.coins, 1)),))
    migrated = kind.decode(HEAD + b'"coins": [7]}', HERE)
    assert migrated == Purse(coins=(7, 1))
    assert kind.decode(kind.encode(migrated), HERE) == migrated


def test_reading_a_store_writes_nothing(tmp_path):
    assert (store(tmp_path).value, store(tmp_path).problem) == (Purse("nobody"), "")
    assert not list(tmp_path.iterdir())


def test_a_damaged_store_gives_the_default_and_is_never_overwritten(tmp_path):
    first = store(tmp_path)
    first.save(Purse("Ilse"))
    first.save(Purse("Wren"))
    first.path.write_bytes(b'{"format": "odd')
    second = store(tmp_path)
    assert second.value == Purse("nobody")
    assert "cut short" in second.problem
    for either in (first, second):
        with pytest.raises(NotSaved):
            either.save(Purse("Gak"))
        with pytest.raises(NotSaved):
            either.update(lambda _: Purse("Gak"))
    assert first.path.read_bytes() == b'{"format": "odd'

    aside = second.recover()
    assert aside.read_bytes() == b'{"format": "odd'
    assert (store(tmp_path).value, second.problem) == (Purse("Ilse"), "")


def test_a_second_copy_is_not_overwritten(tmp_path):
    one, other = store(tmp_path), store(tmp_path)
    assert one.value == other.value
    one.save(Purse("Ilse", (1,)))
    with pytest.raises(Conflict):
        other.save(Purse("Wren"))
    assert other.value == Purse("Ilse", (1,))


def test_updates_by_two_copies_are_both_kept(tmp_path):
    one, other = store(tmp_path), store(tmp_path)
    for coin, copy in enumerate((one, other, one)):
        copy.update(lambda purse, coin=coin: Purse("", (*purse.coins, coin)))
    assert store(tmp_path).value.coins == (0, 1, 2)


def test_what_could_not_be_read_back_is_not_saved(tmp_path):
    def check(purse):
        if not purse.owner:
            raise Refusal("it has no owner")

    own = Store(Kind("purse", Purse, check=check), tmp_path / "purse.json", Purse("nobody"))
    for value in (Purse(""), Purse("\udc80"), Purse("Ilse", ("x",))):
        with pytest.raises(NotSaved):
            own.save(value)
    assert not own.path.exists()
