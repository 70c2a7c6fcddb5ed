"""Force Walls and Barriers."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import ARMOR_PIERCING, AVLD, CONSTANT, INDIRECT, does_body, is_exotic
from phasekeeper.domain.hero.attack.defences import ADV_PIERCING
from phasekeeper.domain.hero.attack.protection import DEFENCE_NAMES
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import Counted, Guard, PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.zones import SURROUNDINGS, Inside, PlacedPower, Zone
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.terms import Sum, Term, sum_of

WALL = SURROUNDINGS.rule(
    "WALL",
    "A wall meets each attack between someone behind it and someone who is not, either way. BODY up to its defence "
    "does nothing, STUN included. More brings a Force Wall down; a 6th Edition Barrier, which is paid for once, must "
    "first lose its own BODY. The attack then goes on, less the wall's defence and BODY. Mental attacks, Flashes and "
    "Ranged attacks on Power Defense pass, less any such defence that the wall has. Indirect attacks pass unless it is "
    "Hardened.",
    basis="unconfirmed",
    reading="A miss raises nothing. A Barrier with a hole in it shelters nobody. It stops Entangles, Grabs, touch "
    "and the hit of a Damage Over Time, but no dose of one that has already hit. One whose sheet gives no PD, or no "
    "ED, is transparent to those attacks.",
    gm="Who is behind it, and an NND that would pass: `allow` lets it through. The rest of a long Barrier.",
)

ONE_WAY = "one way transparent"
FIGURES = ("pd", "ed", "body", "hardened", "mental_defense", "flash_defense", "power_defense")

_ON_POWER_DEFENSE = ("drain", "transfer", "suppress", "dispel", "transform", "aid", "succor", "heal")
_PASSED = ("mental_defense", "flash_defense", "power_defense")  # by what it has no such defence against


class WallStruck(FighterEvent, frozen=True):
    """`who` is behind it."""

    rule = WALL
    label: str
    body: Sum  # that got past its defence
    left: int
    falls: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        wall = Zone.find(state, label=self.label)
        ongoing = (replace(each, body=self.left) if each is wall and wall else each for each in state.ongoing)
        return replace(state, ongoing=tuple(ongoing))


class WallMet(FighterEvent, frozen=True):
    """It keeps an attack from `who`, and is none the worse."""

    rule = WALL
    label: str


class Wall(PlacedPower):
    called_by, rule = ("wall", Inside.kind), WALL
    advantages = {ONE_WAY: (4, 4)}

    def lasts(self, state: HeroState, form: Attack) -> bool:
        return state.edition == 6 and not form.has(CONSTANT)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        super().prepare(state, prepared)
        prepared.helps = True

    def guards(self, state: HeroState, prepared: PreparedAttack, target: str, ocv: Sum) -> Guard | None:
        """Against what has no BODY to break it with."""
        form = prepared.form
        touches = form.kind == "hth" and form.power != "damage"
        holds = form.power == "entangle" or (form.power == "damage" and (prepared.maneuver.effect or not form.damage))
        lingers = form.doses and form.power == "damage" and _defence(form) not in _PASSED
        for wall in _between(state, prepared.fighter.name, target, form) if touches or holds or lingers else ():
            if (form.defense if lingers else "pd") in dict(wall.form.changes):
                return Guard(f"stopped by {wall.label}", Fraction(1), partial(_stops, target, wall), stops_all=False)
        return None

    def shields(self, decision: HeroDecision, hit: Hit, who: str, body: int) -> bool:
        state, form = decision.state, hit.form
        later = hit.targets[hit.targets.index(who) + 1 :] if who in hit.targets else ()
        for wall in _between(state, hit.who, who, form) if form.power == "damage" and not form.doses else ():
            if (key := _defence(form)) in _PASSED or key not in dict(wall.form.changes):
                continue
            if not does_body(form):
                if _stops(who, wall, decision):
                    return True
                continue
            past = sum_of("BODY", Term("rolled", body, WALL), *_protection(wall, form)).at_least(0, WALL)
            falls = past.total >= max(wall.body, 1)
            # One blow on several behind it strikes it once, as it reaches the last of them.
            if not any(wall in _between(state, hit.who, each, form) for each in later):
                decision.record(WallStruck(who, wall.label, past, max(0, wall.body - past.total), falls))
                if falls:
                    wall.end(decision)
            elif not falls:
                decision.record(WallMet(who, wall.label))
            if not falls:
                return True
            body = past.total - wall.body
        return False

    def alters(self, state: HeroState, hit: Hit, target: Fighter, rolled: Sum, of: Counted) -> Sum:
        form = hit.form
        for wall in () if form.doses else _between(state, hit.who, target.name, form):
            if (key := _defence(form)) in dict(wall.form.changes) and (key in _PASSED or does_body(form)):
                broken = Term(f"{wall.label}'s BODY", -wall.body * (key not in _PASSED), WALL, wall.cause)
                rolled = rolled.plus(*_protection(wall, form), broken).at_least(0, WALL)
        return rolled


def _between(state: HeroState, attacker: str, target: str, form: Attack) -> list[Zone]:
    walls = []
    for each in Zone.every(state) if attacker else ():
        from_behind, behind = (bool(Inside.find(state, on=who, label=each.label)) for who in (attacker, target))
        goes_round = form.has(INDIRECT) and not dict(each.form.changes).get("hardened")
        passes = goes_round or (from_behind and each.form.has(ONE_WAY))
        if each.form.power == "wall" and from_behind != behind and not passes:
            walls.append(each)
    return walls


def _defence(form: Attack) -> str:
    """The one of the wall's that an attack meets."""
    if form.kind == "mental":
        return "" if is_exotic(form) and form.against in ("pd", "ed") else "mental_defense"
    if form.power == "damage":
        return form.against if form.has(AVLD) and form.against in _PASSED else form.defense
    return "flash_defense" if form.power == "flash" else "power_defense" * (form.power in _ON_POWER_DEFENSE)


def _protection(wall: Zone, form: Attack) -> list[Term]:
    figures, key = dict(wall.form.changes), _defence(form)
    pierced = form.has(ARMOR_PIERCING) > figures.get("hardened", 0)
    own = Term(f"{wall.label}'s {DEFENCE_NAMES[key]}", -figures[key], WALL, wall.cause)
    return [own, Term("Armor Piercing", figures[key] // 2 * pierced, ADV_PIERCING)]


def _stops(who: str, wall: Zone, decision: HeroDecision) -> bool:
    if decision.excuses(WALL, f"It reaches {who} in spite of {wall.label}."):
        return False
    decision.record(WallMet(who, wall.label))
    return True
