"""The verbs and words that belong to one power or another."""

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.domain.hero.model.state import Ongoing
from phasekeeper.domain.hero.powers.bleeding import Bandage, Bleed
from phasekeeper.domain.hero.powers.breakout import BreakOut, Sustain
from phasekeeper.domain.hero.powers.deflection import Reflect
from phasekeeper.domain.hero.powers.dismissing import Dismiss, label_of
from phasekeeper.domain.hero.powers.falls import Fall
from phasekeeper.domain.hero.powers.invisibility import Perceive
from phasekeeper.domain.hero.powers.susceptibility import Expose
from phasekeeper.domain.hero.powers.zones import Cross, Zone
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.hero.attack import declared, odds_answer
from phasekeeper.language.hero.words import HeroReader, all_damage_dice, attack_name, damage_dice, modifier, targets
from phasekeeper.language.verb import Verb


def _heal(line: HeroReader) -> MakeAttack:
    if not (own := [each.name for each in line.state[line.actor].sheet.every_attack if each.power == "heal"]):
        raise BadInput(f"{line.actor} has no Healing. `set NAME body +N` restores BODY on the GM's word.")
    command = declared(line, targets(line), among=own)
    wait = command.wait or (line.at_table and "damage" not in line.dice)
    command = replace(command, wait=wait, how=replace(command.how, willing=True))
    line.preview = lambda: odds_answer(line.state, command)
    return command


def _roll(line: HeroReader, purpose: str, *, damage: bool = False) -> tuple[Modifier, ...]:
    """Read the modifiers and the dice of a 3d6 roll, and of any damage that may follow it."""
    modifiers: list[Modifier] = []
    while True:
        match line.words.accept("roll", "mod"):
            case "roll":
                line.give_roll(purpose, 6, 3, 18)
            case "mod":
                modifiers.append(modifier(line))
            case _ if not (damage and damage_dice(line)):
                return tuple(modifiers)


def _breakout(line: HeroReader) -> BreakOut:
    modifiers = _roll(line, "breakout", damage=True)
    return BreakOut(line.actor, modifiers, wait=line.at_table and "breakout" in line.dice)


def _reflect(line: HeroReader) -> Reflect:
    target = line.combatant() if line.words.accept("at") else ""
    modifiers = _roll(line, "attack", damage=True)
    return Reflect(line.actor, target, modifiers, wait=line.at_table and "attack" in line.dice)


def _expose(line: HeroReader) -> Expose:
    who = line.combatant()
    if not (names := [each.name for each in line.state[who].sheet.susceptibilities]):
        raise BadInput(f"{who} has no Susceptibility. Deal other damage with `hurt`.")
    to = (
        line.words.name(f"one of {who}'s Susceptibilities", names) if line.words.accept("to") or names[1:] else names[0]
    )
    if line.words.accept("off"):
        return Expose(who, to, on=False)
    all_damage_dice(line, ("dice", "stun", "body"))
    return Expose(who, to)


def _fall(line: HeroReader) -> Fall:
    command = Fall(line.combatant(), line.words.number("how far he falls", 1, 999_999))
    if line.words.accept("roll"):
        line.give_roll("skill", 6, 3, 18)
    all_damage_dice(line)
    return command


def _bleed(line: HeroReader) -> Bleed:
    who = line.combatant()
    line.words.accept("dice")
    line.give("bleeding", *line.words.numbers("a d6", 1, 6))
    return Bleed(who)


def _cross(line: HeroReader, *, inside: bool) -> Cross:
    if not (labels := [each.label for each in Zone.every(line.state)]):
        raise BadInput("No Darkness, Change Environment or wall is in place.")
    return Cross(line.actor, line.words.name("something that is in place", labels), inside)


def _dismiss(line: HeroReader) -> Dismiss:
    if not (labels := dict.fromkeys(filter(None, map(label_of, Ongoing.every(line.state, by=line.actor))))):
        raise BadInput(f"{line.actor} has nothing to dismiss. Put its maker's name first, as in `NAME: dismiss …`.")
    return Dismiss(line.actor, line.words.name(f"something of {line.actor}'s", labels))


_DICE = "[dice FACES | stun N body N]"
_ROLL = "[mod ±N] [roll N]"

VERBS = (
    Verb(
        "heal",
        "TARGET [with POWER] [on TRAIT] [total N | dice FACES | stun N body N]",
        "Heal someone willing, with no Attack Roll.",
        _heal,
    ),
    Verb("breakout", f"{_ROLL} {_DICE}", "A Breakout Roll against a mental power, which takes no time.", _breakout),
    Verb(
        "sustain",
        "POWER [on|off]",
        "Pay END in each Phase, so that a mental power's hold does not weaken.",
        lambda line: Sustain(line.actor, attack_name(line), line.words.accept("on", "off") != "off"),
    ),
    Verb("reflect", f"[at NAME] {_ROLL} [DAMAGE]", "Send back a Ranged attack that has just been Blocked.", _reflect),
    Verb(
        "perceive",
        f"TARGET {_ROLL}",
        "A PER Roll, in a Half Phase, to find a foe who cannot be seen.",
        lambda line: Perceive(line.actor, line.combatant(), _roll(line, "skill")),
    ),
    Verb(
        "enter",
        "POWER",
        "Be inside a Darkness or a Change Environment, or behind a wall.",
        lambda line: _cross(line, inside=True),
    ),
    Verb("exit", "POWER", "Be outside it again.", lambda line: _cross(line, inside=False)),
    Verb("dismiss", "POWER", "End one Darkness, wall, Suppress or hold on a mind.", _dismiss),
    Verb("expose", f"NAME [to SUSCEPTIBILITY] [off] {_DICE}", "Expose someone to his Susceptibility.", _expose),
    Verb("fall", f"NAME DISTANCE [roll N] {_DICE}", "Deal the damage of a fall. `roll` is his Breakfall.", _fall),
    Verb("bleed", "NAME dice FACES", "Give the table's dice for his Bleeding in the coming Segment 1.", _bleed),
    Verb(
        "bandage",
        f"TARGET {_ROLL}",
        "Stop Bleeding with Paramedics, in a Full Phase.",
        lambda line: Bandage(line.actor, line.combatant(), _roll(line, "skill")),
    ),
)
