"""Powers that are placed on the ground, and who is within them. There is no map, so the GM says who is."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import PERSONAL_IMMUNITY
from phasekeeper.domain.hero.health.effects import change_values
from phasekeeper.domain.hero.mechanic import POWERS, AttackPower, end_all
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.powers.kept_up import KeptUp
from phasekeeper.domain.hero.powers.tally import unused_name
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter, NothingToDo

SURROUNDINGS = Chapter("HERO", "Body, senses and surroundings")
PLACED = SURROUNDINGS.rule(
    "PLACED",
    "A Darkness, a Change Environment or a wall is placed like an area attack. Those who are named are inside it, or "
    "behind it. Its maker may have several at once, and pays for each.",
    basis="engine",
    reading="A second use of Gloom is called Gloom 2. Only a Barrier outlasts its maker's leaving.",
    gm="Who is inside later on: `enter` and `exit` take no time, since the move is made separately. `dismiss` ends it.",
)


class Zone(KeptUp, frozen=True):
    kind = "zone"
    label: str
    form: Attack
    body: int = 0  # that is left of it
    lasts: bool = False  # with nothing more paid, whatever befalls its maker

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        return () if self.lasts else ((self.attack, self.points),)

    @property
    def figures(self) -> dict[str, str]:
        return {f"{self.label} in place": f"{self.body} BODY" if self.body else "yes"}

    def upkeep(self, state: HeroState) -> int:
        return 0 if self.lasts else KeptUp.upkeep(self, state)

    @property
    def outlasts(self) -> bool:
        return self.lasts

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        return not self.lasts and KeptUp.is_broken(self, signal, who, others)

    def end(self, decision: HeroDecision) -> None:
        decision.record(ZoneEnded(self.by, self.label))
        end_all(decision, [each for each in Inside.every(decision.state) if each.label == self.label])


class Inside(Ongoing, frozen=True):
    kind, rank, outlasts = "inside", 1, True
    label: str
    form: Attack

    @property
    def gives(self) -> tuple[str, str]:
        return "", next(iter(POWERS[self.form.power].conditions), "")

    @property
    def figures(self) -> dict[str, str]:
        return {self.label: "inside"}

    def end(self, decision: HeroDecision) -> None:
        who, rule = self.on, POWERS[self.form.power].rule
        stands = Zone.find(decision.state, label=self.label) is not None
        decision.record(Crossed(who, self.by, self.label, self.form, inside=False, told=stands))
        change_values(decision, who, self.label, rule, {})
        if condition := self.gives[1]:
            put_condition(decision, who, condition, rule, on=bool(decision.state.giving(who, condition)))


class ZonePlaced(FighterEvent, frozen=True):
    label: str
    form: Attack
    rule: str
    lasts: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        form, who, body = self.form, self.who, dict(self.form.changes).get("body", 0)
        zone = Zone(
            who,
            "" if self.lasts else who,
            entry,
            form.name,
            form.active_points or 0,
            self.label,
            form,
            body,
            self.lasts,
        )
        return state.replacing(new=zone)


class ZoneEnded(FighterEvent, frozen=True):
    rule = PLACED
    label: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Zone.find(state, label=self.label))


class Crossed(FighterEvent, frozen=True):
    rule = PLACED
    by: str
    label: str
    form: Attack
    inside: bool
    told: bool = True  # unless the end of the whole has just been

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        new = Inside(self.by, self.who, entry, self.label, self.form) if self.inside else None
        return state.replacing(Inside.find(state, on=self.who, label=self.label), new=new)


class Cross(FighterCommand, frozen=True):
    label: str
    inside: bool = True

    def decide(self, decision: HeroDecision) -> None:
        if not (zone := Zone.find(decision.state, label=self.label)):
            raise NothingToDo(f"Nothing called {self.label} is in place. Attack with it first.")
        was = Inside.find(decision.state, on=self.who, label=self.label)
        if self.inside == bool(was):
            raise NothingToDo(f"{self.who} is {'already' if was else 'not'} within {self.label}.")
        if was:
            was.end(decision)
        else:
            _enter(decision, decision.state[self.who].name, zone)


class PlacedPower(AttackPower):
    covers_area, kept_up = True, True

    def lasts(self, state: HeroState, form: Attack) -> bool:
        """Whether it stands by itself once it is made."""
        return False

    def changes(self, form: Attack) -> dict[str, int]:
        """To the values of whoever is inside."""
        return {}

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.harmless, prepared.form = True, replace(prepared.form, damage=None)

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        who, form = prepared.fighter.name, prepared.form
        if not Zone.find(decision.state, by=who, attack=form.name, cause=decision.entry):
            label = unused_name(form.name, [each.label for each in Zone.every(decision.state)])
            decision.record(ZonePlaced(who, label, form, self.rule, self.lasts(decision.state, form)))
        zone = [each for each in Zone.every(decision.state, by=who) if each.attack == form.name][-1]
        if not Inside.find(decision.state, on=target, label=zone.label):
            _enter(decision, target, zone)


def _enter(decision: HeroDecision, who: str, zone: Zone) -> None:
    decision.record(Crossed(who, zone.by, zone.label, zone.form, inside=True))
    power = POWERS[zone.form.power]
    if isinstance(power, PlacedPower) and not (who == zone.by and zone.form.has(PERSONAL_IMMUNITY)):
        change_values(decision, who, zone.label, power.rule, power.changes(zone.form))
    for condition in power.conditions:
        put_condition(decision, who, condition, power.rule)
