"""Sends commands to a fight, and holds every invariant after each of them."""

import re
import tempfile
from functools import reduce
from pathlib import Path

import msgspec

from phasekeeper.domain.chances_to_act import phases_changed
from phasekeeper.domain.correction import corrected
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.entries import Played
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.rerun import rerun
from phasekeeper.domain.rulebook import INVARIANT, LOG, RULES, STORE
from phasekeeper.domain.step import evolve
from phasekeeper.domain.timeline import standing
from phasekeeper.exports import export_to
from phasekeeper.language.interpreter import understand
from phasekeeper.projections.effects import Comparer, changed
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import fate, told
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.session import Store
from phasekeeper.store.logfile import lines_of
from phasekeeper.store.verification import verify_fight
from tests.invariants.casts import CASTS
from tests.invariants.games import GAMES
from tests.table import Fight

MOST_STOPS = 60
PERMISSION = ' allow "why not"'


class Referee:
    def __init__(self, rules, options, seed, *, at_table, cast=None):
        self.fight = Fight(rules, cast or CASTS[rules], options=options, seed=seed)
        self.game = GAMES[rules]
        self.at_table = at_table
        self.sent = []
        self.comparer = Comparer()

    @property
    def history(self):
        return self.fight.history

    @property
    def state(self):
        return self.history.fight.state

    def ask(self, line):
        """Send a line with no check but that the reply is well formed."""
        self.sent.append(line)
        reply = self.fight.session.send(line, at_table=self.at_table)
        msgspec.json.encode(reply.data)
        if reply.refusal:
            assert reply.refusal.rule in RULES
            assert reply.refusal.rule not in (LOG, STORE, INVARIANT), reply.lines
            assert reply.refusal.message
            if reply.refusal.liftable and line.endswith(PERMISSION):
                order = understand(self.history, line).meaning
                assert not getattr(order, "reason", ""), f"`allow` does not lift {reply.lines}"
        return reply

    def send(self, line):
        before, head = self.history.fight, self.history.head
        foreseen = self._foresee(line)
        reply = self.ask(line)
        if reply.entry is None:
            self.history.refresh()
            assert (self.history.fight, self.history.head) == (before, head), (
                "a refusal or a question changed the fight"
            )
            return reply
        assert reply.entry == before.version + 1
        entry = self.history.entry(reply.entry)
        if isinstance(entry, Played):
            assert entry.step.instruction.reason or not entry.step.lifted
            if foreseen:
                self.game.odds_were_kept(foreseen, entry.step.events)
        elif foreseen and "combatants" in foreseen:
            assert foreseen["combatants"] == self.fight.play("show")["combatants"], "`amend` differs from `whatif`"
        self._nothing_is_overspent()
        self._projections_agree(before.state)
        self._can_be_explained(reply.entry)
        for who in self.state.combatants:
            remembered, afresh = (each.totals(self.state, who) for each in (self.comparer, Comparer()))
            assert remembered == afresh, "`behind_sums` leaves out something that a sum depends on"
        same = (before.state.combatants.keys() & self.state.combatants.keys()) - {*changed(before.state, self.state)}
        assert all(Comparer().totals(before.state, who) == self.comparer.totals(self.state, who) for who in same)
        return reply

    def move_on(self):
        """Whatever has happened, play can go on."""
        if self.state.combatants:
            refusals = []
            for line in self.game.ways_on:
                if (reply := self.send(line)).ok:
                    return
                refusals += reply.lines
            raise AssertionError(f"the fight is stuck: {refusals}")

    def time_passes(self):
        """No Segment and no round goes on for ever."""

        def clock():
            shown = view_of(self.state).clock(self.state)
            return [shown[unit] for unit in self.game.units]

        began = clock()
        for _ in range(MOST_STOPS):
            self.move_on()
            if clock() != began or not self.state.combatants:
                return
        raise AssertionError(f"the clock stands still at {began}")

    def undo_restores(self, line):
        before = self.history.fight
        if self.send(line).entry == self.history.fight.tip != before.tip:
            after = self.state
            assert self.ask("undo").ok
            assert (self.state, self.history.fight.disputes) == (before.state, before.disputes)
            assert self.ask("redo").ok
            assert self.state == after

    def amend_with_itself(self, back):
        """Words that an amendment has moved may mean something else where they now stand: a note goes before those."""
        fight = self.history.fight
        steps = [step for step in standing(self.history, fight) if step.number > 1]
        if not steps:
            return
        step = steps[back % len(steps)]
        as_typed = (
            isinstance(self.history.entry(step.number), Played) and fight.course.holder(step.number) == step.number
        )
        # An entry that `only` has corrected no longer stands for what was typed.
        as_typed = as_typed and step.number not in corrected(self.history, fight.play)
        line = f"whatif {step.number} {step.instruction.text if as_typed else 'insert note again'}"
        reply = self.ask(line)
        assert reply.ok, reply.lines
        assert reply.data["stopped"] is None, reply.lines
        course = rerun(self.history, fight, understand(self.history, line.replace("whatif", "amend", 1)).meaning)
        assert phases_changed(course) == ((), ())
        assert course.resumes or reduce(evolve, course.new, course.before) == fight.state

    def the_log_holds_it_all(self):
        live = self.history.fight
        assert self.history.rebuild().fight == live, "a rebuild without snapshots differs"
        assert self.fight.reopen().history.fight == live, "a rebuild from a snapshot differs"
        chronicle = Chronicle(self.history, live)
        for entry in self.history.entries():
            assert told(entry, self.history, live).text
            chronicle.told(entry)
            chronicle.explain(entry.number)
            if fate(entry, self.history, live)[0] != "stands":
                self._can_be_explained(entry.number)
        chronicle.board(live.state)
        assert self.ask("audit all").ok
        assert self.ask("stats").ok
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "fight.jsonl")
            path.write_bytes(b"".join(lines_of(self.history)))
            assert Store(":memory:").import_log(path).history.fight == live
            for ending in (".md", ".csv", ".html"):
                export_to(self.history, path.with_suffix(ending))
        verdict = verify_fight(self.fight.store.catalogue, self.fight.session.name, self.history.head)
        assert (verdict.fault, verdict.entries) == (None, live.version), verdict.fault

    def _foresee(self, line):
        """What `odds` or `whatif` says of the line, if it is an attack or an amendment."""
        actor, words = re.fullmatch(r'("[^"*]*": |\w+: |)(.*)', line).groups()
        question = self.game.odds_of(actor, words.partition(" allow ")[0])
        if getattr(self.state, "pending", ()):  # that hit is settled first, and may change the odds
            question = None
        if words.startswith("amend "):
            question = f"{actor}whatif {words.removeprefix('amend ')}"
        reply = question and self.fight.session.send(question, at_table=self.at_table)
        return reply.data if reply and reply.ok else None

    def _nothing_is_overspent(self):
        def permitted(rule):
            events = (event for step in standing(self.history, self.history.fight) for event in step.events)
            return any(isinstance(event, RuleLifted) and event.rule == rule for event in events)

        for combatant in self.state.combatants.values():
            self.game.within_means(self.state, combatant, permitted)

    def _projections_agree(self, before):
        state = self.state
        view, ruleset = view_of(state), RULESETS[state.rules]
        rows = {row.name: row for row in view.board(state).rows}
        assert rows.keys() == state.combatants.keys()
        assert view.clock(state)["acting"] == state.acting
        assert state.acting is None or state.acting in state.combatants
        assert view.prompt(state)
        for who in [name for name, each in state.combatants.items() if each != before.combatants.get(name)][:2]:
            summary = view.summary(state, who)
            assert list(rows[who].gauges) == list(ruleset.gauges(state, who))
            assert all(summary[gauge.name] == gauge.now for gauge in rows[who].gauges)
            assert set(summary["conditions"]) >= set(state[who].conditions)
            assert all(term.rule in RULES for value in view.card(state, who).sums for term in value.terms)
            self.game.agrees(summary, {value.label: value.total for value in view.sums(state, who)})

    def _can_be_explained(self, number):
        why = self.fight.play(f"why {number}")
        assert set(why["rules"]) <= RULES.keys()
        causes = [term["cause"] or 0 for value in why["sums"] for term in value["terms"]]
        assert max(causes, default=0) <= self.history.fight.version
        entry = self.history.entry(number)
        if (
            isinstance(entry, Played)
            and why["status"] == "stands"
            and self.history.fight.course.holder(number) == number
        ):
            lifted = {event.rule for event in entry.step.events if isinstance(event, RuleLifted)}
            assert lifted <= set(why["rules"])
            assert not any(RULES[rule].firm for rule in lifted)
