"""The timeline against a model that keeps the standing commands in a list, and copies it for every change."""

from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from phasekeeper.domain.replay import CHECKPOINT_EVERY
from phasekeeper.projections.narration import told
from tests.hero.cast import attack, hero
from tests.table import character

FULL_STUN = 9000
DUMMY = character("Dummy", dex=30, con=99, stun=FULL_STUN, pd=0)
ARCHER = character("Archer", attacks=[attack("Bow", "ranged", "9d6", end=0)])
START = 2


class Deed(NamedTuple):
    """Chosen so that the order matters, and any order is legal."""

    kind: str
    size: int

    def __str__(self):
        return {
            "shoot": f'Archer: attack Dummy roll 3 stun {9 + self.size} body 0 allow "out of turn"',
            "armour": f"set Dummy pd {self.size}",
            "heal": f"set Dummy stun {FULL_STUN - self.size}",
            "wound": f"adjust Dummy stun -{self.size}",
        }[self.kind]


def stun_after(course):
    stun, armour = FULL_STUN, 0
    for _, (kind, size) in course:
        if kind == "shoot":
            stun -= max(0, 9 + size - armour)
        elif kind == "armour":
            armour = size
        else:
            stun = (FULL_STUN if kind == "heal" else stun) - size
    return stun


def outcomes(course):
    """For each entry, all that it records, and what it comes to."""
    found, armour = {}, 0
    for index, (entry, (kind, size)) in enumerate(course):
        before, after = stun_after(course[:index]), stun_after(course[: index + 1])
        if kind == "shoot":
            found[entry] = (kind, size, armour), before - after
        else:
            found[entry] = (armour, size) if kind == "armour" else ("stun", before, after), None
        armour = size if kind == "armour" else armour
    return found


class Edit(NamedTuple):
    before: list
    after: list
    closed: frozenset


deeds = st.builds(Deed, st.sampled_from(["shoot", "shoot", "armour", "wound", "heal"]), st.integers(1, 20))
picks = st.integers(0, 999)


class Timeline(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.fight = hero(DUMMY, ARCHER).given("start")
        self.course = []  # (entry, deed) for each command that stands
        self.done, self.undone = [], []
        self.disputes = frozenset()  # (raised, about)
        self.played = set()
        self.recorded = {START: (FULL_STUN, 0)}

    @property
    def coming(self):
        return max(self.recorded) + 1

    def send(self, command):
        """Call this once the model has changed."""
        number = self.coming
        assert self.fight.play(command)["entry"] == number
        self.recorded[number] = (stun_after(self.course), len(self.disputes))

    def edit(self, command, course, about=None):
        was, now = (outcomes(each) if about else {} for each in (self.course, course))
        changed = {entry for entry in was if was[entry][1] != now.get(entry, (None, "dropped"))[1]}
        changed |= {about} if was.get(about) != now.get(about) else set()
        closed = frozenset(each for each in self.disputes if each[1] in changed)
        self.done.append(Edit(self.course, course, closed))
        self.course, self.undone, self.disputes = course, [], self.disputes - closed
        self.send(command)

    def some_entry(self, pick):
        return self.coming - 1 - pick % len(self.recorded)

    @rule(deed=deeds, times=st.sampled_from([1, 1, 1, 2, CHECKPOINT_EVERY // 3]))
    def play(self, deed, times):
        for _ in range(times):
            self.played.add(self.coming)
            self.edit(str(deed), [*self.course, (self.coming, deed)])

    @rule(times=st.sampled_from([1, 1, 2, 5, 30]))
    def undo(self, times):
        for _ in range(min(times, len(self.done))):
            self.undone.append(edit := self.done.pop())
            self.course, self.disputes = edit.before, self.disputes | edit.closed
            self.send("undo")

    @rule(times=st.sampled_from([1, 1, 2, 5, 30]))
    def redo(self, times):
        for _ in range(times):
            if not self.undone:
                assert self.fight.refused("redo") == "UNDO"
                return
            self.done.append(edit := self.undone.pop())
            self.course, self.disputes = edit.after, self.disputes - edit.closed
            self.send("redo")

    @rule(deed=deeds)
    def late(self, deed):
        attacks = [index for index, (_, each) in enumerate(self.course) if each.kind == "shoot"]
        if not attacks:
            assert self.fight.refused(f"late {deed}") == "LATE"
            return
        earlier, later = self.course[: attacks[-1]], self.course[attacks[-1] :]
        self.edit(f"late {deed}", [*earlier, (self.coming, deed), *later], about=later[0][0])

    @precondition(lambda self: self.course)
    @rule(pick=picks, how=st.sampled_from(["replace", "drop", "insert"]), deed=deeds)
    def amend(self, pick, how, deed):
        index = len(self.course) - 1 - pick % len(self.course)
        about, course = self.course[index][0], list(self.course)
        words, course[index : index + 1] = {
            "replace": (str(deed), [(about, deed)]),
            "drop": ("drop", []),
            "insert": (f"insert {deed}", [(self.coming, deed), course[index]]),
        }[how]
        foreseen = self.fight.play(f"whatif {about} {words}")
        assert (foreseen["combatants"]["Dummy"]["stun"], foreseen["stopped"]) == (stun_after(course), None)
        self.edit(f"amend {about} {words}", course, about)

    @rule(pick=picks)
    def amend_what_does_not_stand(self, pick):
        if (about := self.some_entry(pick)) not in (START, *dict(self.course)):
            assert self.fight.refused(f"amend {about} drop") == "AMEND-STANDING"

    @rule(pick=picks)
    def dispute(self, pick):
        about = self.some_entry(pick)
        self.disputes |= {(self.coming, about)}
        self.send(f'dispute {about} "surely not"')

    @precondition(lambda self: self.disputes)
    @rule(pick=picks, verdict=st.sampled_from(["stands", "concede"]))
    def settle(self, pick, verdict):
        _, about = sorted(self.disputes)[pick % len(self.disputes)]
        self.disputes = frozenset(each for each in self.disputes if each[1] != about)
        self.send(f'{verdict} {about} "ruled"')

    @rule()
    def reopen(self):
        before = self.fight.history.fight
        self.fight.reopen()
        assert self.fight.history.fight == before

    @rule(pick=picks)
    def look_back(self, pick):
        entry = self.some_entry(pick)
        assert self.shown(f"show at {entry}") == self.recorded[entry]

    @invariant()
    def the_fight_is_the_list_played_in_order(self):
        assert self.shown("show") == (stun_after(self.course), len(self.disputes))

    def teardown(self):
        history = self.fight.history
        assert history.rebuild().fight == history.fight
        struck = {each for each in self.played if told(history.entry(each), history, history.fight).status == "struck"}
        assert struck == self.played - set(dict(self.course))

    def shown(self, command):
        data = self.fight.play(command)
        return data["combatants"]["Dummy"]["stun"], data["disputes"]


TestTimeline = Timeline.TestCase
TestTimeline.settings = settings(
    max_examples=20, stateful_step_count=60, deadline=None, derandomize=True, database=None
)
