"""Fights, reopenings, undos, rests and restarts in any order, beside a model of plain numbers.

The model keeps no differences: a member's wounds are the sum of what stands against it.
"""

import os
import shutil
import tempfile
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from odd_tracker.domain import commands as fight
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign.state import Watch
from tests.campaign.company import Low, begun, hp, ids_of, items, monsters, recruit, started

FULL, FLASKS = 900, 500


class Fought(NamedTuple):
    wounds: int
    flasks: int
    orcs: int


class Books(NamedTuple):
    """All that should stand after one of the campaign's actions."""

    traps: int = 0  # wounds since the last rest
    turns: int = 0
    fights: tuple = ()  # (id, Fought), for those that count
    mended: frozenset = frozenset()  # the fights whose wounds a rest has healed


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.outer, self.home = os.environ["ODD_TRACKER_HOME"], tempfile.mkdtemp()
        os.environ["ODD_TRACKER_HOME"] = self.home
        self.campaigns = started()
        self.campaign = self.campaigns.new("Thursday")
        self.campaign.dice = Low()
        hero = recruit("Hero", class_="fighting-man", hp=FULL, items=f"oil x{FLASKS}")
        self.campaign.run(c.AllOf((c.Join((hero,)), c.ChangeWatch(Watch(every=0)), c.SetOut())))
        self.books = {self.campaign.cursor: Books()}
        self.open, self.fights, self.last = [], [], {}

    def teardown(self):
        self.close()
        os.environ["ODD_TRACKER_HOME"] = self.outer
        shutil.rmtree(self.home)

    def close(self):
        for encounter in self.open:
            encounter.close()
        assert not self.campaigns.close()

    @property
    def now(self):
        return self.books[self.campaign.cursor]

    def enter(self, books):
        self.books[self.campaign.cursor] = books

    def settle(self, before, key, fought):
        """A result that is the same as the last one is no news, even if that was undone."""
        if self.last.get(key) != fought:
            self.last[key] = fought
            others = tuple(one for one in before.fights if one[0] != key)
            if fought:
                before = before._replace(fights=(*others, (key, fought)))
            else:
                before = before._replace(fights=others, mended=before.mended - {key})
        self.enter(before)

    def finish(self, encounter, fought):
        before, hero, orcs = self.now, ids_of(encounter, "Hero"), ids_of(encounter, "Orc")
        left = next(iter(encounter.state.combatants[hero[0]].sheet.items)).count - fought.flasks
        commands = [fight.Wound(hero, fought.wounds), fight.Edit(hero, {"items": f"oil x{left}"})]
        commands += [fight.SetFate(orcs, "fled"), fight.SetFate(orcs[: fought.orcs], "slain")]
        encounter.run(fight.Together(tuple(commands)))
        self.settle(before, encounter.id, fought)

    def reopen(self, choice):
        path, start = self.fights[choice % len(self.fights)]
        self.open.append(self.campaigns.follow(self.campaigns.workspace.open(path)))
        self.open[-1].go_to(start)
        return self.open[-1]

    def go_on(self):
        if self.campaign.state.fight:
            before = self.now
            self.campaign.run(fight.Answer(choice="pass"))
            self.enter(before)

    results = st.builds(Fought, st.integers(1, 4), st.integers(0, 2), st.integers(1, 3))

    @rule(fought=results)
    def fight(self, fought):
        before = self.now
        encounter = begun(self.campaigns, self.campaign, monsters(count=3))
        self.enter(before)
        self.open.append(encounter)
        self.fights.append((encounter.path, encounter.cursor))
        self.finish(encounter, fought)

    @precondition(lambda self: self.fights)
    @rule(choice=st.integers(0, 9), fought=results)
    def change_a_fight(self, choice, fought):
        self.finish(self.reopen(choice), fought)

    @precondition(lambda self: self.fights)
    @rule(choice=st.integers(0, 9))
    def make_it_a_rehearsal(self, choice):
        before, encounter = self.now, self.reopen(choice)
        encounter.run(fight.Rehearse())
        self.settle(before, encounter.id, None)

    @rule(wounds=st.integers(1, 4))
    def trap(self, wounds):
        before = self.now
        self.campaign.run(fight.Wound((1,), wounds))
        self.enter(before._replace(traps=before.traps + wounds))

    @rule()
    def pass_a_turn(self):
        self.go_on()
        before = self.now
        self.campaign.run(c.PassTurns())
        self.enter(before._replace(turns=before.turns + 1))

    @rule()
    def rest(self):
        before = self.now
        self.campaign.run(c.Restore())
        self.enter(before._replace(traps=0, mended=frozenset(dict(before.fights))))

    @precondition(lambda self: self.campaign.cursor > 1)
    @rule()
    def undo(self):
        self.campaign.undo()

    @rule()
    def redo(self):
        self.campaign.redo()

    @rule()
    def restart(self):
        self.close()
        self.open, self.campaigns = [], started()
        self.campaign = self.campaigns.current()
        self.campaign.dice = Low()

    @precondition(lambda self: self.fights)
    @rule(choice=st.integers(0, 9), fought=results)
    def die_before_the_campaign_is_saved(self, choice, fought):
        encounter = self.reopen(choice)
        self.campaign.flush()
        path, old = self.campaign.path, self.campaign.path.read_bytes()
        self.finish(encounter, fought)
        self.close()
        path.write_bytes(old)
        self.restart()

    @invariant()
    def the_party_is_as_the_books_say(self):
        books, state = self.now, self.campaign.state
        fights = dict(books.fights)
        wounds = sum(one.wounds for key, one in fights.items() if key not in books.mended)
        assert hp(self.campaign, 1) == FULL - books.traps - wounds
        assert items(self.campaign, 1) == {"oil": FLASKS - sum(o.flasks for o in fights.values())}
        assert state.clock.turn == 1 + books.turns + len(fights)
        banked = {key: sum(one.count for one in kinds) for key, kinds in state.overcome.items()}
        assert banked == {key: one.orcs for key, one in fights.items()}
        assert not self.campaigns.problem


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=int(os.environ.get("ODD_TRACKER_EVENINGS", "30")), stateful_step_count=25
)
