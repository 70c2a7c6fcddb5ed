"""Different attacks in one action: Combined, Linked, or one after another in a Multiple Attack."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.attack.costs import CHARGES, charges_left
from phasekeeper.domain.hero.attack.locations import can_be_located
from phasekeeper.domain.hero.attack.odds import defended_as
from phasekeeper.domain.hero.attack.prepare import prepared_as
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import LIMITS, Movement
from phasekeeper.domain.hero.model.attack import Details
from phasekeeper.domain.hero.model.questions import PreparedAttack, Usage
from phasekeeper.domain.hero.model.sheet import KIND_NAMES, STRIKE, Attack
from phasekeeper.domain.hero.model.state import HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.switches import POWER_LINKED, in_use, is_on, stop_using
from phasekeeper.domain.rulebook import BadInput, Breach

COMBINED = LIMITS.rule(
    "COMBINED",
    "Several attacks, each once, may be made on one target with one Attack Roll and no penalty. Each is paid for, "
    "meets the defences and may Stun by itself, and only the worst Knockback counts. HTH, Ranged and mental attacks "
    "do not mix unless they are Linked.",
    basis="unconfirmed",
    reading="The roll is at the worst of their OCVs, so a level helps only if it covers them all. A maneuver, a Push "
    "and Spreading go to the first. They take effect in the order in which they are named. "
    "Made as a Sweep, Rapid Fire or Multiple Attack, they have a roll each, and take "
    "the targets in order.",
)


class Combined(Mechanic):
    called_by = ("others",)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        attacks = [*map(prepared.fighter.sheet.attack, prepared.how.others)]
        lead, leads = prepared, [prepared]
        for attack in attacks:
            if prepared.repeats and attack.use.linked != lead.attack.name:
                leads.append(lead := _next_blow(state, prepared, attack))
            else:
                lead.joined.append(_joining(state, lead, attack))
        if leads[1:]:
            _share_out(prepared, leads)
        for each in leads if prepared.repeats else ():
            for part in each.joined:
                part.repeats, part.shots, part.burst = each.repeats, each.shots, 1
        for part in prepared.every[1:]:
            part.leads = False
        prepared.takes = max(part.takes for part in prepared.every)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        for lead in (prepared, *prepared.following):
            yield from _faults(lead)
        used: Counter[str] = Counter()
        for part in prepared.every:
            used[pool := part.attack.pool or part.attack.name] += part.shots
            if (left := charges_left(prepared.fighter, part.attack)) is not None and part.shots <= left < used[pool]:
                yield CHARGES, f"{pool} has too few Charges for all of that. Leave one attack out."


class Linked(Mechanic):
    called_by = ("linked", "limits")

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        sheet, together = state[who].sheet, {*in_use(state, who), *(each.ability.name for each in usages)}
        for ability in (each.ability for each in usages if each.ability.use.linked not in ("", *together)):
            if not isinstance(other := sheet.ability(ability.use.linked), Movement):
                both = isinstance(other, Attack) and isinstance(ability, Attack)
                way = f"Attack `with {other.name} and {ability.name}`." if both else f"Use {other.name} first."
                yield POWER_LINKED, f"{ability.name} is Linked to {other.name}. {way}"

    def touches(self, decision: HeroDecision, prepared: PreparedAttack, target: str, *, wait: bool) -> None:
        used = [each.attack.name for each in prepared.every]
        for each in prepared.fighter.sheet.every_attack if target == prepared.declared.targets[0] else ():
            if each.use.linked in used and each.name not in used:
                text = f"{each.name} is Linked to {each.use.linked}, and was left out: `and {each.name}` adds it."
                decision.record(PointedOut(POWER_LINKED, text))

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        """What the sheet has on goes off if the other is not."""
        switchables = decision.state[who].sheet.switchables if signal is Signal.JOINED else ()
        off = [each.name for each in switchables if not is_on(decision.state, who, each.name)]
        for each in switchables:
            if each.use.linked in off:
                stop_using(decision, who, each.name)


def _joining(state: HeroState, lead: PreparedAttack, attack: Attack) -> PreparedAttack:
    """An attack that shares the lead's roll."""
    how = lead.how
    own = replace(
        _shared(how),
        location=how.location * can_be_located(attack),
        modifiers=tuple(each for each in how.modifiers if each.on != "dc"),
    )
    distance = lead.declared.range if attack.kind == lead.attack.kind or attack.kind != "hth" else 0
    declared = replace(lead.declared, attack=attack.name, maneuver=STRIKE.name, range=distance, how=own)
    part = prepared_as(state, lead.fighter, attack, [STRIKE], declared)
    part.many_targets = True  # that is for the lead to say
    return part


def _next_blow(state: HeroState, first: PreparedAttack, attack: Attack) -> PreparedAttack:
    how = replace(_shared(first.how), also=first.how.also, velocity=first.how.velocity)
    declared = replace(first.declared, attack=attack.name, how=how)
    return prepared_as(state, first.fighter, attack, [*first.maneuvers], declared)


def _shared(how: Details) -> Details:
    return replace(how, others=(), also=(), velocity=0, shots=0, hexes=0, push=0, boost=0, spread=0, bounce=0)


def _share_out(prepared: PreparedAttack, leads: list[PreparedAttack]) -> None:
    targets = prepared.declared.targets
    if len(targets) not in (1, len(leads)) or prepared.how.shots not in (0, len(leads)):
        raise BadInput(f"That is {len(leads)} attacks. Name one target for them all, or one for each.")
    prepared.following = leads[1:]
    for each in leads:
        each.rolls, each.shots = tuple((target,) for target in targets) * (len(leads) // len(targets)), 1


def _faults(lead: PreparedAttack) -> Iterable[Breach]:
    first, seen = lead.attack, {lead.attack.name}
    for attack in (each.attack for each in lead.joined):
        linked = attack.use.linked in seen or first.use.linked == attack.name
        if attack.name in seen:
            yield COMBINED, f"{attack.name} can be in a Combined Attack only once. Leave one out."
        elif attack.kind != first.kind and not linked:
            kinds = f"{first.name} is {KIND_NAMES[first.kind]} and {attack.name} is {KIND_NAMES[attack.kind]}"
            yield COMBINED, f"{kinds}, and those do not combine. Leave one out."
        elif defended_as(attack) != defended_as(first) and not linked:
            yield COMBINED, f"{first.name} and {attack.name} are rolled against different CVs. Make them separately."
        elif is_area(attack) != is_area(first):
            yield COMBINED, f"Only one of {first.name} and {attack.name} covers an area. Make them separately."
        seen.add(attack.name)
