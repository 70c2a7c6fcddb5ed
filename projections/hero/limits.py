"""What limits the use of a power, and attacks that last, in plain sentences."""

from phasekeeper.domain.hero.attack import costs
from phasekeeper.domain.hero.model.measures import duration
from phasekeeper.domain.hero.powers import (
    ablative,
    charges,
    concentration,
    constant,
    damage_shield,
    extra_time,
    frameworks,
    over_time,
    required_rolls,
    reserves,
    weakness,
)
from phasekeeper.domain.hero.time.speed import segment_of
from phasekeeper.domain.plural import counted
from phasekeeper.projections.sentences import listed, silent, tells


def moment(tick: int, dex: int | None) -> str:
    segment = f"Turn {(tick - 1) // 12 + 1}, Segment {segment_of(tick)}"
    return f"at the end of {segment}" if dex is None else f"at DEX {dex} in {segment}"


def _pool_filled(event: frameworks.PoolFilled) -> str:
    return f"{event.who}'s {event.pool} {'is changed to' if event.changed else 'holds'} {listed(event.powers)}."


def _constant_began(event: constant.ConstantBegan) -> str:
    how = f"for {counted(event.phases, 'more Phase')}" if event.phases else "while it is kept up"
    return f"{event.plan.attack} stays on {event.target} {how}."


def _doses_began(event: over_time.DosesBegan) -> str:
    form = event.hit.form
    return f"{event.who} will take {counted(form.doses, 'dose')} of {event.hit.damage}, {duration(form.every)} apart."


def _charge_began(event: charges.ChargeBegan) -> str:
    if event.ends:
        return f"The Charge runs out {moment(event.ends, event.dex)}."
    return f"The Charge lasts until {event.who}'s {'next Phase' if event.phases == 1 else 'Phase after next'}."


def _worn(event: ablative.DefenseWorn) -> str:
    return f"{event.who}'s {event.defense} {f'now works on {event.need}-' if event.need else 'is worn away'}."


def _weakness(event: weakness.WeaknessSought) -> str:
    if not event.found:
        return f"{event.who} can find no more in {event.target}."
    return f"{event.who} finds a weakness in {event.target}'s {'resistant' if event.resistant else 'normal'} defences."


silent(frameworks.SlotUsed, extra_time.SlowSwitchEnded, concentration.ConcentrationEnded, over_time.DosesChanged)

tells(required_rolls.PowerLost, lambda e: f"{e.who}'s {e.power} {'jams' if e.jammed else 'burns out'}.")
tells(costs.Repaired, lambda e: f"{e.who}'s {e.ability} is put right.")
tells(charges.ChargeBegan, _charge_began)
tells(charges.ChargeEnded, lambda e: f"{e.who}'s Charge of {e.power} is spent.")
tells(frameworks.PoolFilled, _pool_filled)
tells(reserves.ReserveRefilled, lambda e: f"{e.who}'s {e.reserve} regains {e.end} END, and has {e.left}.")

tells(extra_time.SlowAttackBegun, lambda e: f"It will go off {moment(e.lands, e.dex)}.")
tells(extra_time.SlowSwitchBegun, lambda e: f"{e.who}'s {e.power} will come on {moment(e.lands, e.dex)}.")
tells(extra_time.SlowAttackLanded, lambda e: f"{e.who}'s {e.attack} goes off at {listed(e.targets)}.")
tells(extra_time.SlowPowerLost, lambda e: f"{e.who}'s {e.power} comes to nothing.")
tells(concentration.ConcentrationBegan, lambda e: f"{e.who} concentrates, at {'0' if e.zero else 'half'} DCV.")

tells(constant.ConstantBegan, _constant_began)
tells(
    constant.ConstantStruck,
    lambda e: f"{e.who}'s {e.attack} strikes {e.target} {'a last time' if e.last else 'again'}.",
)
tells(constant.ConstantEnded, lambda e: f"{e.who}'s {e.attack} on {e.target} ends.")
tells(over_time.DosesBegan, _doses_began)
tells(over_time.DoseCame, lambda e: f"{e.attack} works on {e.who}: dose {e.dose} of {e.of}.")
tells(damage_shield.ShieldStruck, lambda e: f"{e.who}'s {e.attack} strikes {e.target}.")
tells(ablative.DefenseWorn, _worn)
tells(weakness.WeaknessSought, _weakness)
