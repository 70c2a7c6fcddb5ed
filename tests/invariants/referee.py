"""Sends commands to a fight, and holds every invariant after each of them."""

import re
import tempfile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from phasekeeper.domain.entries import Change, Played
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.rerun import rerun
from phasekeeper.domain.rulebook import LOG, RULES, STORE
from phasekeeper.domain.table import RuleLifted
from phasekeeper.domain.timeline import standing
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import told
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.session import Store
from phasekeeper.store.logfile import lines_of
from tests.invariants.casts import CASTS
from tests.invariants.games import GAMES
from tests.table import Fight


class Referee:
    def __init__(self, rules, options, seed):
        self.fight = Fight(rules, CASTS[rules], options=options, seed=seed)
        self.game = GAMES[rules]
        self.sent = []

    @property
    def history(self):
        return self.fight.history

    @property
    def state(self):
        return self.history.fight.state

    def ask(self, line):
        """Send a line with no check but that the reply is well formed."""
        self.sent.append(line)
        reply = self.fight.session.send(line)
        msgspec.json.encode(reply.data)
        if reply.refusal:
            assert reply.refusal.rule in RULES
            assert reply.refusal.rule not in (LOG, STORE), reply.lines
            assert reply.refusal.message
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
            assert entry.step.order.reason or not entry.step.lifted
            if foreseen:
                self.game.odds_were_kept(foreseen, entry.step.events)
        elif foreseen and "combatants" in foreseen:
            assert foreseen["combatants"] == self.fight.play("show")["combatants"], "`amend` differs from `whatif`"
        self._nothing_is_overspent()
        self._projections_agree(before.state)
        self._can_be_explained(reply.entry)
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

    def undo_restores(self, line):
        before = self.history.fight
        if self.send(line).entry == self.history.fight.tip != before.tip:
            after = self.state
            assert self.ask("undo").ok
            assert (self.state, self.history.fight.disputes) == (before.state, before.disputes)
            assert self.ask("redo").ok
            assert self.state == after

    def amend_with_itself(self, back):
        """By the words that were typed or, if an amendment has moved it among other people's Phases, by its order."""
        fight = self.history.fight
        steps = [step for step in standing(self.history, fight) if step.number > 1 and step.order.commands]
        if not steps:
            return
        step = steps[back % len(steps)]
        self.sent.append(f"# whatif {step.number} {step.order.text}")
        if isinstance(self.history.entry(step.number), Played) and step.number not in fight.moved:
            reply = self.ask(f"whatif {step.number} {step.order.text}")
            assert reply.ok, reply.lines
            assert reply.data["stopped"] is None, reply.lines
            assert reply.data["combatants"] == self.fight.play("show")["combatants"]
        elif step.order.reason and not step.lifted:
            return  # given afresh, a permission that was idle could lift a rule that the new course brings in
        course = rerun(self.history, fight, Change("replace", step.number, replace(step.order, dice=())))
        assert (course.stopped, course.gained, course.lost) == (None, (), ()), (course.stopped, course.gained, course.lost)
        assert course.state == fight.state

    def the_log_holds_it_all(self):
        live = self.history.fight
        assert self.history.rebuild().fight == live, "a rebuild without snapshots differs"
        assert self.fight.reopen().history.fight == live, "a rebuild from a snapshot differs"
        chronicle = Chronicle(self.history, live)
        for entry in self.history.entries():
            assert told(entry, self.history, live).text
            chronicle.told(entry)
            chronicle.explain(entry.number)
            if entry.number in live.moved:
                self._can_be_explained(entry.number)
        chronicle.board(live.state)
        assert self.ask("audit all").ok
        assert self.ask("stats").ok
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "fight.jsonl")
            path.write_bytes(b"".join(lines_of(self.history)))
            assert Store(":memory:").import_log(path).history.fight == live

    def _foresee(self, line):
        """What `odds` or `whatif` says of the line, if it is an attack or an amendment."""
        for verb, question in (("amend", "whatif"), self.game.attack_and_odds):
            if re.match(rf'(("[^"*]*"|\w+): )?{verb}\b', line):
                asked = line if verb == "amend" else line.partition(" allow ")[0]
                reply = self.fight.session.send(asked.replace(verb, question, 1))
                return reply.data if reply.ok else None
        return None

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
        if isinstance(entry, Played) and number not in self.history.fight.moved:
            lifted = {event.rule for event in entry.step.events if isinstance(event, RuleLifted)}
            assert lifted <= set(why["rules"])
            assert not any(RULES[rule].firm for rule in lifted)
