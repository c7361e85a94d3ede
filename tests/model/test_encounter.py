import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from odd_tracker.domain import commands as do
from odd_tracker.domain.combatant import Aim, Order
from odd_tracker.domain.facts import Attacked
from odd_tracker.domain.options import HouseCell, Options
from odd_tracker.domain.prompts import AskAttack, AskInitiative, FightOver
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Arm, Sheet
from odd_tracker.model.encounter import Encounter
from tests.model.prepared import endless, guardroom, seeded

MAUL = tuple(
    HouseCell("man_to_man", ("maul",), column, value)
    for column, value in (("class", "6"), ("none", "4"))
)


def reach(fight, kind):
    while not isinstance(fight.prompt(), kind):
        fight.run(do.Answer())
    return fight.prompt()


def test_a_fight_reopens_the_same_at_every_prompt(tmp_path):
    fight, path = guardroom(), tmp_path / "fight.json"
    fight.run(do.Mark((len(fight.state.combatants),), "hidden", 1))
    fight.save_as(path)
    while not isinstance(fight.prompt(), FightOver):
        fight.run(do.Answer())
        fight.flush()
        again = Encounter.open(path)
        assert (again.state, again.prompt(), again.id) == (fight.state, fight.prompt(), fight.id)
    fight.close()
    assert again.actions == fight.actions
    assert fight.cursor > 20


def test_undo_and_redo_outlive_a_restart_and_never_roll_again(tmp_path):
    fight = endless()
    fight.save_as(tmp_path / "fight.json")
    for _ in range(3):
        fight.run(do.Finish("round"))
    end, last = fight.state, fight.actions[-1]
    assert fight.undo() == last
    fight.close()
    again = Encounter.open(fight.path, seeded(99))
    assert (again.redoable, again.redo(), again.state, again.redo()) == (last, last, end, None)
    again.go_to(0)
    assert (again.state.combatants, again.undo()) == ({}, None)
    again.close()


@pytest.mark.parametrize("command", [do.Answer((7, 1)), do.Note("\udc80")])
def test_a_refusal_changes_nothing(command):
    fight, heard = endless(), []
    reach(fight, AskInitiative)
    fight.run(do.Note("to be redone"))
    fight.undo()
    before = fight.encode()
    fight.subscribe(lambda: heard.append(fight.cursor))
    with pytest.raises(Refusal):
        fight.run(command)
    assert (fight.encode(), heard) == (before, [])


def test_listeners_hear_of_each_change_once():
    fight, heard = endless(), []
    fight.subscribe(lambda: heard.append(fight.cursor))
    fight.run(do.Together((do.Note("a"), do.Note("b"))))
    fight.run(do.ChangeSetup(fight.state.setup))
    fight.undo()
    fight.redo()
    fight.redo()
    assert heard == [2, 1, 2]


def test_a_preview_rolls_nothing_and_changes_nothing():
    fight = endless()
    reach(fight, AskInitiative)
    before = fight.encode()
    assert fight.preview(do.Answer()) is None
    assert fight.preview(do.Answer((5, 2)))[0].fact.winner == "party"
    with pytest.raises(Refusal):
        fight.preview(do.Answer((7, 2)))
    assert fight.encode() == before


def test_a_second_correction_starts_from_the_first():
    fight = endless()
    target = reach(fight, AskAttack).attack.target
    fight.run(do.Answer((4,), "hit"))
    index = max(n for n, entry in enumerate(fight.entries()) if isinstance(entry.fact, Attacked))
    for damage in (6, 0, 1):
        fight.run(fight.correction(index, target, damage))
        assert fight.state.combatants[target].status.hp == 9999 - damage
    assert fight.standing_harm(index).amount == 1
    fight.undo()
    assert fight.standing_harm(index) is None
    with pytest.raises(Refusal, match="blow or a shot"):
        fight.correction(0, target, 1)


def test_a_house_weapon_travels_with_the_file_and_cannot_be_taken_from_a_hand(tmp_path):
    fight = endless()
    troll = Recruit(Sheet("Troll", weapons=(Arm("maul"),)))
    fight.run(do.Together((do.ChangeRules(Options(), MAUL), do.Add((troll,)))))
    fight.save_as(tmp_path / "fight.json")
    assert Encounter.open(fight.path).matchup(5, 1).attacks[0].need == 4
    with pytest.raises(Refusal, match="maul"):
        fight.run(do.ChangeRules(Options(), ()))


anyone = st.integers(1, 26)
some = st.lists(anyone, min_size=1, max_size=3, unique=True).map(tuple)
commands = st.one_of(
    st.sampled_from([do.Answer(), do.Finish("step"), do.Finish("round"), do.PlayOn(1)]),
    st.sampled_from([do.Skip(), do.Back(), do.EndFight(), do.Resume(), do.Answer(choice="pass")]),
    st.builds(do.Wound, some, st.integers(-5, 9)),
    st.builds(do.Dismiss, some),
    st.builds(do.Copy, some),
    st.builds(do.Engage, some, some),
    st.builds(do.Part, some),
    st.builds(do.SetFate, some, st.sampled_from(["fighting", "reserve", "fled"])),
    st.builds(do.GiveOrder, some, st.builds(Order, st.sampled_from(["close", "shoot"]), some)),
    st.builds(do.TakeAim, anyone, st.builds(Aim, anyone)),
    st.builds(do.Edit, some, st.fixed_dictionaries({"name": st.text(max_size=5)})),
    st.builds(do.Note, st.text(max_size=5)),
    st.builds(do.ChangeRules, st.just(Options(attack="d20")), st.sampled_from([(), MAUL])),
)


class Session(RuleBasedStateMachine):
    """The encounter must agree with a plain list of its states."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.fight = guardroom()
        self.save_as("a")
        self.states, self.at = [self.fight.state], 0

    @rule(batch=st.lists(commands, min_size=1, max_size=4))
    def run(self, batch):
        for command in batch:
            # What the rules allow must also be fit to store.
            allowed = False
            with suppress(Refusal):
                allowed = bool(self.fight._decide(command, seeded(self.at)))
            if allowed:
                self.fight.dice = seeded(self.at)
                self.fight.run(command)
                self.at += 1
                self.states[self.at :] = [self.fight.state]

    @rule()
    def undo(self):
        self.fight.undo()
        self.at = max(self.at - 1, 0)

    @rule()
    def redo(self):
        self.fight.redo()
        self.at = min(self.at + 1, len(self.states) - 1)

    @rule(name=st.sampled_from("ab"))
    def save_as(self, name):
        self.fight.save_as(Path(self.folder.name, f"{name}.json"))

    @rule()
    def reopen(self):
        prompt = self.fight.prompt()
        assert self.fight.close().kind == "saved"
        self.fight = Encounter.open(self.fight.path)
        assert self.fight.prompt() == prompt

    @invariant()
    def agrees(self):
        assert (self.fight.cursor, self.fight.state) == (self.at, self.states[self.at])
        assert (self.fight.redoable is None) == (self.at == len(self.states) - 1)

    def teardown(self):
        self.fight.close()
        self.folder.cleanup()


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=20, stateful_step_count=30)
