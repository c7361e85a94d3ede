import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from odd_tracker.domain.changes import (
    Enlist,
    Remove,
    SetPair,
    SetProgress,
    SetQueue,
    SetStatus,
    Unpair,
)
from odd_tracker.domain.combatant import Order, Pair, Status
from odd_tracker.domain.facts import Corrected, Engaged, Harm, Joined, Wounded
from odd_tracker.domain.journal import Entry, apply
from odd_tracker.domain.options import Options
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Arm, Sheet
from odd_tracker.domain.state import Progress, Queued, State, Step
from odd_tracker.storage.encounter_file import History, Snapshot, decode_encounter
from odd_tracker.storage.files import Unreadable

HERE = Path("fight.json")


def action(fact, *changes):
    return (Entry(0, Step.PREP, fact, changes),)


def wound(hp):
    return action(Wounded((Harm(2, 1, hp + 1, hp, 900),)), SetStatus(2, Status("foes", hp, 900)))


def duel():
    history = History(State(Options()))
    history.add(
        action(
            Joined((1, 2), 1),
            Enlist(1, Sheet("Cædmon", "party", weapons=(Arm("mace"),)), Status("party", 6, 6)),
            Enlist(2, Sheet("Gak", missiles=(Arm("short bow"),)), Status("foes", 900, 900)),
        )
    )
    history.add(action(Engaged(((1, 2),)), SetPair(Pair(1, 2)), SetQueue((Queued(1, 2),))))
    history.add(wound(899))
    return history


def encoded(history):
    return Snapshot.of("abc", history).encode()


def test_the_file_is_json_with_an_entry_to_a_line():
    data = encoded(duel())
    saved = json.loads(data)
    assert list(saved) == ["format", "version", "id", "cursor", "start", "actions", "state"]
    assert (saved["format"], saved["version"], saved["cursor"]) == ("odd-tracker-encounter", 2, 3)
    assert saved["state"]["combatants"]["2"]["status"]["hp"] == 899
    assert sum(b'"fact"' in line for line in data.splitlines()) == 3
    assert "Cædmon".encode() in data


def test_what_can_be_redone_is_kept():
    history = duel()
    history.go_to(1)
    encounter_id, again = decode_encounter(encoded(history), HERE)
    assert (encounter_id, again.cursor, again.actions) == ("abc", 1, history.actions)
    assert again.state_at(3).combatants[2].status.hp == 899


def test_sorted_keys_do_not_reorder_the_combatants():
    many = [Enlist(who, Sheet(f"Orc {who}"), Status("foes", 3, 3)) for who in range(1, 13)]
    data = encoded(History(apply(State(Options()), *action(None, *many))))
    _, history = decode_encounter(json.dumps(json.loads(data), sort_keys=True).encode(), HERE)
    assert list(history.state.combatants) == list(range(1, 13))


def test_any_state_of_a_long_history_is_found_again_after_a_branch():
    history = duel()
    for hp in range(898, 500, -1):
        history.add(wound(hp))
    history.go_to(152)
    for hp in range(400, 200, -1):
        history.add(wound(hp))
    expected = [*range(900, 749, -1), *range(400, 200, -1)]
    for cursor in (352, 120):
        history.go_to(cursor)
        assert [history.state_at(n).combatants[2].status.hp for n in range(2, 353)] == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"cursor": 3', '"cursor": 4', "cursor must be from 0 to 3"),
        ('"cursor": 3', '"cursor": -1', "cursor must be from 0 to 3"),
        ('"cursor": 3', '"cursor": 2', "state does not follow"),
        ('"who": [1, 2]', '"who": [1, 7]', "action 1 .* id 7"),
        ('"pairs": [[1, 2]]', '"pairs": [[1, 7]]', "action 2 .* id 7"),
        ('"defender": 2', '"defender": 7', "action 2 .* id 7"),
        ('"defender": 2', '"defender": 1', "action 2 .* itself"),
        ('"target": 2', '"target": 7', "action 2 .* id 7"),
        ('[{"who": 2, "amount"', '[{"who": 0, "amount"', "action 3 .* id 0"),
        ('"status", "who": 2', '"status", "who": 7', "action 3 .* id 7"),
        ('"mace"', '"spork"', "weapon “spork”"),
        ('"mace"', '"short bow"', "weapon “short bow”"),
        ('"short bow"', '"musket"', "missile “musket”"),
        ('"name": "Gak"', '"name": "Gak", "morale": {"troop": "mob"}', "troop type “mob”"),
        ('"round": 0', '"round": -3', "“round” must be from 0"),
        ('"hp": 899, "max_hp": 900}}', '"hp": 899, "max_hp": 0}}', "“max_hp” must be from 1"),
        ('"step": 0', '"step": 9', r"at actions\[0\]\[0\].step"),
        ('"is": "joined"', '"is": "danced"', "danced"),
        ('"actions": [', '"actions": [[], ', "action 1 .* no entries"),
        (
            '"start": {',
            '"start": {"house": [{"table": "x", "row": [], "column": "", "value": ""}],',
            "its start .* no table “x”",
        ),
    ],
)
def test_nonsense_is_refused_with_its_cause(old, new, cause):
    text = encoded(duel()).decode()
    assert old in text
    with pytest.raises(Unreadable, match=cause):
        decode_encounter(text.replace(old, new).encode(), HERE)


@pytest.mark.parametrize(
    "bad",
    [
        action(None, Remove(2)),
        action(None, Unpair(1, 2), Remove(2)),
        action(None, SetProgress(Progress(1, Step.MISSILES, "volley")), SetQueue((Queued(1),))),
        action(None, Enlist(2, Sheet("Twin"), Status("foes", 1, 1))),
        action(None, SetStatus(1, Status("party", 1, 6, order=Order("close", (7,))))),
        action(Corrected(3, 0, 1, None, None, None)),
    ],
)
def test_an_action_that_could_not_be_opened_again_is_never_taken(bad):
    history = duel()
    before = encoded(history)
    with pytest.raises(Refusal):
        history.add(bad)
    assert encoded(history) == before


def test_no_value_anywhere_gets_past_the_reader_as_a_crash():
    saved, tried = json.loads(encoded(duel())), 0

    def spoil(node):
        nonlocal tried
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            good = node[key]
            for node[key] in (None, -1, 10**30, 1e300, "", [], {}):
                tried += 1
                with suppress(Unreadable):
                    decode_encounter(json.dumps(saved).encode(), HERE)
            node[key] = good
            if isinstance(good, dict | list):
                spoil(good)

    spoil(saved)
    assert tried > 1000


def test_opening_needs_no_rules_and_writes_nothing(tmp_path):
    path = tmp_path / "fight.json"
    path.write_bytes(encoded(duel()))
    before = path.stat().st_mtime_ns
    script = (
        "import sys, pathlib; sys.modules['odd_tracker.rules'] = None;"
        "from odd_tracker.model.encounter import Encounter;"
        "fight = Encounter.open(pathlib.Path(sys.argv[1])); fight.close(); print(fight.cursor)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b"3"
    assert (list(tmp_path.iterdir()), path.stat().st_mtime_ns) == ([path], before)
