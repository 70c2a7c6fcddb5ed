"""Seeded play that stacks amendments of every kind, undos and disputes. PHASEKEEPER_FIGHTS=N plays more fights."""

import os
from functools import reduce
from random import Random

import msgspec
import pytest

from phasekeeper.domain.course import Course
from phasekeeper.domain.entries import step_in
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.outcomes import fortunes
from phasekeeper.domain.play import steps
from phasekeeper.domain.step import evolve
from phasekeeper.projections.amendment import standing_play
from phasekeeper.projections.effects import net_change
from tests.invariants import amending
from tests.invariants.referee import Referee

FIGHTS = int(os.environ.get("PHASEKEEPER_FIGHTS", "3"))
ROUNDS = 30


class Sceptic(Referee):
    def play(self, random, lines):
        for _ in range(lines):
            if not self.ask(amending.play(self.state, random)).ok:
                self.move_on()

    def amend(self, words):
        """It gives what its what-if showed, tells it all, and comes undone."""
        before, dice = self.history.fight, self._engine_dice()
        foreseen = self.ask(f"whatif {words}")
        if foreseen.ok and (stop := foreseen.data["stopped"]):
            number, _, rest = words.partition(" ")
            dropping = " ".join(map(str, [stop, *foreseen.data["stop"]["others"]]))
            foreseen = self.ask(f"whatif {(words := f'{number} dropping {dropping} {rest}')}")
        if not (reply := self.send(f"amend {words}")).ok:
            assert not foreseen.ok or foreseen.data["stopped"]
            return None
        told, after = reply.data, self.history.fight
        assert [told[key] for key in ("effects", "new_rolls", "closes")] == [
            foreseen.data[key] for key in ("effects", "new_rolls", "closes")
        ]
        assert told["effects"] == msgspec.to_builtins(net_change(before.state, after.state))
        assert {number for number, *_ in self._engine_dice() - dice - self._first_dice()} <= set(told["new_rolls"])
        why = self.ask(f"why {reply.entry}").data
        assert (why["story"], why["effects"]) == (told["story"].partition(" Dice not used")[0], told["effects"])
        self._the_board_is_its_steps()
        assert self.ask("undo").ok
        assert (self.state, self.history.fight.disputes) == (before.state, before.disputes)
        assert self.ask("redo").ok
        assert self.history.fight.play.course == after.play.course
        return words

    def twice_is_once(self, words):
        if " insert " not in words and " dropping " not in words and (again := self.ask(f"whatif {words}")).ok:
            assert (again.data["effects"], again.data["closes"]) == ([], [])

    def only_is_full_where_nothing_depended(self, words):
        full, only = (self.ask(f"whatif {words.replace('only ', each, 1)}") for each in ("", "only "))
        if full.ok and only.ok and not full.data["stopped"] and not self.history.fight.play.corrections:
            named = (None, int(words.split()[0]))
            if all(each["entry"] in named for each in full.data["differences"]):
                assert only.data["combatants"] == full.data["combatants"]

    def a_full_amendment_outdates_a_correction(self, words):
        """Whether or not `only` came first, so nothing that it gave back is given again."""
        plain = self.ask(f"whatif {words.replace('only ', '', 1)}")
        if self.amend(words) and " insert " not in words and plain.ok and not plain.data["stopped"]:
            after = self.ask(f"whatif {words.replace('only ', '', 1)}")
            if after.ok and not after.data["stopped"]:
                assert fortunes(after.subject.would) == fortunes(plain.subject.would)
            self.twice_is_once(words)

    def nothing_outlives_its_time(self):
        for fighter in self.state.combatants.values():
            if self.state.rules == "novus":
                assert all(last >= self.state.round for last in fighter.expiry.values())
                assert all(each.last is None or each.last >= self.state.round for each in fighter.effects)
                assert "dazed" not in fighter.conditions or "dazed" in fighter.expiry
            else:
                assert all(each.at >= self.state.tick for each in fighter.effects if each.ends == "segment")
                assert "blinded" not in fighter.conditions or any(each.on == "blinded" for each in fighter.effects)

    def every_wound_is_counted_once(self):
        """In Novus, where only damage, bleeding, healing and the GM move Hit Points."""
        lost, healed = dict.fromkeys(self.state.combatants, 0), dict.fromkeys(self.state.combatants, 0)
        for step in standing_play(self.history, self.history.fight):
            for event in () if step.is_correction else step.events:
                if type(event).__name__ in ("DamageTaken", "BloodLost"):
                    lost[event.who] += (getattr(event, "damage", None) or event.loss).total
                elif type(event).__name__ == "Healed":
                    healed[event.who] += event.gain.total
                elif getattr(event, "field", "") == "hp":
                    lost[event.who] += event.was - event.value
        gauges = {who: RULESETS["novus"].gauges(self.state, who)[0] for who in lost}
        for who, each in gauges.items():
            # A cure stands when `only` takes its wound away, and then has less to heal.
            unused = healed[who] if self.history.fight.play.corrections else 0
            assert 0 <= (each.full - each.now) - (lost[who] - healed[who]) <= unused, who

    def _the_board_is_its_steps(self):
        played = steps(self.history, self.history.fight.course.after(Course()))
        assert reduce(evolve, played, RULESETS[self.state.rules].empty()) == self.state

    def _engine_dice(self):
        played = standing_play(self.history, self.history.fight)
        return {
            (step.number, roll.purpose, *each)
            for step in played
            for roll in step.rolled
            for each in enumerate(roll.faces)
        }

    def _first_dice(self):
        firsts = (step_in(entry, entry.number) for entry in self.history.entries(1, self.history.fight.version - 1))
        rolls = ((step.number, roll) for step in firsts if step for roll in step.rolled)
        held = steps(self.history, reversed(self.history.at(self.history.fight.version - 1).course))
        rolls = (*rolls, *((step.number, roll) for step in held for roll in step.rolled))
        return {(number, roll.purpose, *each) for number, roll in rolls for each in enumerate(roll.faces)}


@pytest.mark.parametrize("fight", range(FIGHTS))
@pytest.mark.parametrize("rules", RULESETS)
def test_every_promise_of_an_amendment_holds_however_they_are_stacked(rules, fight):
    random = Random(f"{rules} {fight}")
    options = [option for option in RULESETS[rules].options if random.random() < 0.3]
    gm = Sceptic(rules, options, fight, at_table=False)
    try:
        gm.play(random, 12)
        for _ in range(ROUNDS):
            gm.play(random, random.choice([0, 1, 3, 8]))
            words = amending.change(gm.history, random)
            if random.random() < 0.3:
                gm.ask(f'dispute {words.split()[0]} "surely not"')
            if " only " in words:
                gm.only_is_full_where_nothing_depended(words)
                gm.a_full_amendment_outdates_a_correction(words)
            elif amended := gm.amend(words):
                gm.twice_is_once(amended)
            for _ in range(random.choice([0, 0, 0, 1, 3])):
                gm.ask(random.choice(["undo", "undo", "redo", 'late mod -2 "smoke"']))
            gm.nothing_outlives_its_time()
            if rules == "novus":
                gm.every_wound_is_counted_once()
        gm.the_log_holds_it_all()
    except AssertionError:
        print("\n".join(line for line in gm.sent if not line.startswith(("whatif", "why"))))
        raise
