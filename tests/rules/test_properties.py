"""What must hold in any fight. ODD_TRACKER_FIGHTS sets how many seeds each test tries."""

import os
from collections import Counter
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.changes import Draft
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.enmity import are_enemies, camp, stance_of
from odd_tracker.domain.journal import walk
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import SIDES
from odd_tracker.domain.state import Step
from odd_tracker.model.encounter import Encounter
from odd_tracker.rules import engine
from odd_tracker.rules.combat.capability import profile
from odd_tracker.rules.combat.morale import morale_plan
from tests.rules import chaos

SEEDS = range(int(os.environ.get("ODD_TRACKER_FIGHTS", "30")))
# These may put more into a melee, or give more attacks, than the rules would.
RULINGS = (c.Engage, c.TakeAim, c.Correct, c.ChangeRules, c.Together, c.Edit, c.Muster, c.Back)


class Watch:
    """Runs commands, and checks every entry and every state that they make."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.encounter = Encounter(chaos.start(self.rng), RolledDice(Random(seed).random))
        self.ruled = False
        self.made = Counter()
        self.first_sheets = {}
        self.last_able = {}
        self.run(chaos.roster(self.rng))

    def run(self, command):
        encounter, before = self.encounter, self.encounter.state
        frozen = msgspec.msgpack.encode(before)
        try:
            action = encounter.run(command)
        except Refusal as refusal:
            assert str(refusal)
            assert encounter.state is before
            action = ()
        assert msgspec.msgpack.encode(before) == frozen, "a state was changed in place"
        self.ruled |= bool(action) and isinstance(command, RULINGS)
        draft = Draft(before)
        for entry in action:
            if isinstance(entry.fact, f.Attacked):
                self.note_the_able(entry, draft.state)
                self.check_attack(entry, draft.state)
            elif isinstance(entry.fact, f.Moved):
                for move in entry.fact.moves:
                    self.check_move(move, draft.state)
            elif isinstance(entry.fact, f.SpellBegun | f.Tried):
                assert draft.combatants[entry.fact.who].able
            for change in entry.changes:
                change.make(draft)
        self.check_state()

    def note_the_able(self, entry, state):
        for one in state.combatants.values():
            if one.able:
                self.last_able[one.id] = (entry.round, entry.step)

    def check_move(self, move, state):
        one = state.combatants[move.who]
        assert one.able
        low, high = sorted((move.start, move.end))
        for foe in state.combatants.values():
            seen = foe.able and not (foe.status.hidden or foe.invisible)
            if seen and are_enemies(state, one, foe):
                assert not low < foe.status.position < high, "it passed an enemy"

    def check_attack(self, entry, state):
        attack, tables = entry.fact.attack, self.encounter.tables
        one, target = state.combatants[attack.striker], state.combatants[attack.target]
        if attack.deed or attack.purpose == "deed":
            assert one.able and target.present
            return
        if not self.ruled:
            # Only a shot that was ordered, or was in the air, goes at one who is no enemy.
            assert are_enemies(state, one, target) or (attack.fire and one.status.order)
            assert not (one.deeds.occupied or one.status.carrying or one.fleeing) or attack.fire
        sheet = self.first_sheets.setdefault((entry.round, one.id), one.sheet)
        kind = "shot" if attack.fire else ("extra", target.id) if attack.extra else "blow"
        self.made[entry.round, one.id, kind] += 1
        made = self.made[entry.round, one.id, kind]
        if attack.fire:
            assert made <= 2
            assert self.last_able[one.id] == (entry.round, entry.step), "fell before this volley"
            if not self.ruled:
                name = next(arm.name for arm in one.missiles if arm.label == attack.weapon)
                assert made == 1 or (tables.missiles[name].rate == "bow" and not one.deeds.moved)
                assert not one.pairs and not one.deeds.busy
            return
        assert entry.step == Step.MELEE
        assert one.able and target.present and not one.deeds.busy
        if not self.ruled:
            men = max(profile(sheet, tables).capability.men, sheet.has("heads") * 12)
            assert made <= (2 if attack.extra else men if state.options.multiple_attacks else 1)

    def check_state(self):
        state, tables = self.encounter.state, self.encounter.tables
        for one in state.combatants.values():
            assert 0 <= one.status.hp <= one.status.max_hp
            assert (one.status.hp == 0) == (one.status.fate in ("slain", "down"))
            assert len(set(one.foes)) == len(one.pairs)
            assert self.ruled or len(one.pairs) <= 6
            for pair in one.pairs:
                foe = state.combatants[pair.other(one.id)]
                assert pair in foe.pairs and one.present and are_enemies(state, one, foe)
            assert all(item.count >= 0 for item in one.sheet.items)
        if state.options.frontage != "open" and not self.ruled:
            engaged = Counter(camp(one) for one in state.combatants.values() if one.pairs)
            assert all(count <= state.options.frontage for count in engaged.values())
        # What the window asks of every state.
        self.encounter.outlook()
        morale_plan(state, tables)
        engine.areas(state, tables)
        engine.second_rank(state, tables)
        if state.combatants:
            who = self.rng.choice(list(state.combatants))
            self.encounter.prompt(who)
            engine.open_attacks(state, tables, who)
            engine.waits_for(state, tables, who)

    def check_the_round_ends(self):
        encounter = self.encounter

        def round_due():
            """The chase's card opens the next round."""
            return encounter.state.progress.round + isinstance(encounter.prompt(), p.AskChase)

        round_ = round_due()
        if round_ and not isinstance(encounter.prompt(), p.FightOver):
            # It stops for each free deed, and each blast that would catch a friend.
            for _ in range(1 + len(encounter.state.attempts) + len(encounter.state.combatants)):
                self.run(c.Finish("round"))
                if not isinstance(encounter.prompt(), p.AskDeed | p.AskPower):
                    break
                if round_due() > round_:
                    break
            assert encounter.state.progress.outcome or round_due() == round_ + 1

    def check_undo_and_reopening(self, folder):
        encounter = self.encounter
        state, asked, end = encounter.state, encounter.prompt(), encounter.cursor
        encounter.go_to(self.rng.randint(0, end))
        encounter.go_to(end)
        assert (encounter.state, encounter.prompt()) == (state, asked)
        (folder / "fight.json").write_bytes(encounter.encode())
        reopened = Encounter.open(folder / "fight.json", saving=False)
        assert (reopened.state, reopened.prompt()) == (state, asked)


def test_every_kind_of_command_is_tried():
    watch = Watch(0)
    assert set(chaos.interventions(watch.rng, watch.encounter)) == set(get_args(c.Command))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_by_standing_orders_keeps_the_rules(seed, tmp_path):
    watch = Watch(seed)
    for _ in range(6):
        watch.run(c.PlayOn(1))
    progress = watch.encounter.state.progress
    assert progress.outcome or progress.round == 7
    watch.check_undo_and_reopening(tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_referee_can_step_in_at_any_moment(seed, tmp_path):
    watch = Watch(seed)
    rng, encounter = watch.rng, watch.encounter
    barred = RULINGS if seed % 2 else ()
    for _ in range(120):
        if rng.random() < 0.6 and not isinstance(encounter.prompt(), p.FightOver):
            watch.run(chaos.answer(rng, encounter))
        else:
            makers = chaos.interventions(rng, encounter)
            watch.run(makers[rng.choice([kind for kind in makers if kind not in barred])]())
    watch.check_the_round_ends()
    watch.check_undo_and_reopening(tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_finishing_a_round_is_the_same_as_answering_each_prompt(seed):
    at_once, one_by_one = Watch(seed).encounter, Watch(seed).encounter
    while at_once.state.progress.round < 3 and not at_once.state.progress.outcome:
        at_once.run(c.Finish("round"))
    while one_by_one.state.progress.round < 3 and not one_by_one.state.progress.outcome:
        one_by_one.run(c.Answer())
    assert at_once.state == one_by_one.state


@pytest.mark.parametrize("seed", SEEDS)
def test_deeds_talk_and_flight_at_any_moment(seed, tmp_path):
    watch = Watch(seed)
    rng, encounter = watch.rng, watch.encounter
    kinds = [c.Do] * 8 + [c.GiveOrder, c.SetStance, c.Evade, c.CallCheck, c.RollAttack, c.Resume]
    for _ in range(150):
        if rng.random() < 0.7 and not isinstance(encounter.prompt(), p.FightOver):
            watch.run(chaos.answer(rng, encounter))
        else:
            watch.run(chaos.interventions(rng, encounter)[rng.choice(kinds)]())
    watch.check_the_round_ends()
    watch.check_undo_and_reopening(tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_neutrals_harm_nobody_unprovoked(seed):
    watch = Watch(seed)
    watch.run(c.Add((replace(chaos.recruit(watch.rng, "foes", True), stance="neutral"),)))
    encounter = watch.encounter
    start, done = encounter.state, len(encounter.entries())
    watch.run(c.PlayOn(8))
    for entry, state in walk(start, encounter.entries()[done:]):
        fact = entry.fact
        if isinstance(fact, f.TookStance):
            assert fact.why in ("attacked", "attacks")
        elif isinstance(fact, f.Attacked):
            one, target = (state.combatants[w] for w in (fact.attack.striker, fact.attack.target))
            assert (stance_of(state, one), target.side) != ("neutral", "party")
            assert (one.side, stance_of(state, target)) != ("party", "neutral")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("side", SIDES)
def test_every_flight_comes_to_an_end(seed, side):
    watch = Watch(seed)
    encounter = watch.encounter
    watch.run(c.PlayOn(1))
    running = [one.id for one in encounter.state.in_order() if one.side == side and one.able]
    watch.run(c.GiveOrder(tuple(running), Order("flee")))
    watch.run(c.PlayOn(12))
    for who in running:
        one = encounter.state.combatants[who]
        # Only one who has been caught, or laid low, is still there after a turn.
        assert encounter.state.progress.outcome or one.pairs or not (one.able and one.fleeing)
