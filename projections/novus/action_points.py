"""One combatant's Action Points, free, committed and owed, and his DEF and AB with their terms."""

from msgspec.structs import replace

from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.gear import UNARMED
from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.initiative import initiative
from phasekeeper.domain.novus.moves import slots, slots_used, usual_move
from phasekeeper.domain.novus.plan import AP_ROUND, AP_SPAN, round_ap
from phasekeeper.domain.novus.sheet import NovusSheet, Skill
from phasekeeper.domain.novus.spells import casting_bonus
from phasekeeper.domain.novus.state import DECLARING, Fighter, NovusState, Planned
from phasekeeper.domain.novus.values import armor, attack_bonus, base_damage, defense, increment, wielding
from phasekeeper.domain.novus.weapons import hands_full
from phasekeeper.domain.plural import counted
from phasekeeper.domain.terms import Sum, Term
from phasekeeper.projections.novus.moves import offered
from phasekeeper.projections.novus.phrases import brief, change_text, lasting, phrase, resistances
from phasekeeper.projections.view import Card, Json, Pips


def free_ap(fighter: Fighter) -> Sum:
    spent = (
        Term(phrase(each.action), -each.ap, AP_SPAN if each.carried else AP_ROUND, each.cause) for each in fighter.plan
    )
    return round_ap(fighter).plus(*spent).at_least(0, AP_ROUND)


def current_bonus(state: NovusState, fighter: Fighter) -> Sum:
    """The AB of the roll that he has yet to make this round, or else that of his first weapon."""
    if (index := fighter.next_roll) is not None:
        action = fighter.plan[index].action
        if isinstance(action, Attack):
            return attack_bonus(state, fighter, action, fighter.plan[index].cause)
        if isinstance(action, Cast):
            return replace(casting_bonus(fighter, action), label="AB")
    weapon = fighter.sheet.every_weapon[0]
    return attack_bonus(state, fighter, Attack("", weapon.name, usual_move(weapon).name))


def sums(state: NovusState, who: str) -> list[Sum]:
    fighter = state[who]
    return [
        free_ap(fighter),
        defense(state, fighter),
        current_bonus(state, fighter),
        *(
            replace(wielding(fighter, weapon, usual_move(weapon)), label=f"AB {weapon.name}")
            for weapon in fighter.sheet.every_weapon
        ),
        armor(fighter),
        initiative(fighter),
    ]


def behind_sums(state: NovusState, who: str) -> object:
    """Many entries change only his wounds, or whether he has been up."""
    return replace(state[who], hp=0, declared=False, came_up=0), behind_all_sums(state)


def behind_all_sums(state: NovusState) -> object:
    return state.moves, state.options


def pips(fighter: Fighter) -> list[Pips]:
    now = Pips("AP", [(brief(each.action), each.ap) for each in fighter.plan if each.ap], fighter.free)
    owed = [(brief(each.action), each.owed) for each in fighter.plan if each.owed]
    return [now, Pips("Owed", owed, 0)] if owed else [now]


def plan_line(planned: Planned) -> str:
    notes = (
        f"{planned.ap} AP",
        planned.owed and f"{planned.owed} more owed",
        planned.carried and "begun earlier",
        planned.done and "done",
    )
    return f"{phrase(planned.action)}: {', '.join(str(note) for note in notes if note)}"


def status(state: NovusState, fighter: Fighter) -> str:
    if fighter.disability or not state.started:
        return fighter.disability or "ready"
    if state.wave == DECLARING and not fighter.declared:
        return "to declare"
    return "done" if fighter.came_up and all(each.done or each.owed for each in fighter.plan) else "declared"


def card(state: NovusState, who: str) -> Card:
    fighter, sheet = state[who], state[who].sheet
    pools = (
        f"AR {armor(fighter).total}",
        f"Fate {sheet.fate}",
        sheet.spells and f"Spellcasting {casting_bonus(fighter, Cast()).total}",
        sheet.sp and f"Spell Points {fighter.sp}/{sheet.sp}",
        sheet.points and counted(sheet.points, "Character Point"),
    )
    return Card(
        name=who,
        status=status(state, fighter),
        pips=pips(fighter),
        sums=[defense(state, fighter), current_bonus(state, fighter)],
        lines=[
            *map(plan_line, fighter.plan),
            *effect_lines(fighter),
            *filter(None, [resistances(sheet)]),
            " · ".join(str(each) for each in pools if each),
            *(_weapon_line(fighter, weapon.name) for weapon in sheet.weapons or sheet.every_weapon),
            *(f"{spell.name} · CTN {spell.ctn} · {spell.sp} SP" for spell in sheet.spells),
            *(_skill_line(state, sheet, skill) for skill in sheet.skills if skill.moves),
        ],
    )


def _skill_line(state: NovusState, sheet: NovusSheet, skill: Skill) -> str:
    names = ", ".join(offered(state.move(name)) for name in skill.moves)
    return f"{skill.name}: {names} ({slots_used(state, skill)} of {slots(skill.ranks, sheet.training)})"


def effect_lines(fighter: Fighter) -> list[str]:
    lines = [f"{each.label}: {change_text(each.on, each.value)}{lasting(each)}" for each in fighter.effects]
    for condition in dict.fromkeys((*fighter.expiry, *fighter.labels)):
        name = f"{fighter.labels[condition]}: {condition}" if condition in fighter.labels else condition.capitalize()
        last = fighter.expiry.get(condition)
        lines.append(name if last is None else f"{name} to the end of round {last}")
    return lines


def readiness(fighter: Fighter, weapon: str) -> str:
    """Why a weapon cannot be used as it is, or nothing."""
    if fighter.grip(weapon) != "in hand":
        return fighter.grip(weapon)
    notes = (hands_full(fighter, weapon) and "put away", fighter.loads.get(weapon) == 0 and "unloaded")
    return ", ".join(note for note in notes if isinstance(note, str))


def _weapon_line(fighter: Fighter, name: str) -> str:
    sheet = fighter.sheet
    weapon = sheet.weapon(name)
    move = usual_move(weapon)
    parts = (
        f"{name} AB {wielding(fighter, weapon, move).total}",
        f"BD {base_damage(sheet, weapon, move).total}",
        weapon.size is None and not (weapon.natural or weapon.missile or name == UNARMED.name) and "no size, so 3 AP",
        weapon.missile and f"{increment(sheet, weapon, move).total} ft",
        readiness(fighter, name),
    )
    return " · ".join(str(part) for part in parts if part)


def summary(state: NovusState, who: str) -> Json:
    fighter, sheet = state[who], state[who].sheet
    return {
        "name": who,
        "hp": fighter.hp,
        "max_hp": full_hp(sheet).total,
        "def": defense(state, fighter).total,
        "ar": armor(fighter).total,
        "ab": {weapon.name: wielding(fighter, weapon, usual_move(weapon)).total for weapon in sheet.every_weapon},
        "ap": fighter.free,
        "committed": fighter.committed,
        "owed": fighter.owed,
        "actions": [
            {"action": phrase(each.action), "ap": each.ap, "owed": each.owed, "done": each.done, "entry": each.cause}
            for each in fighter.plan
        ],
        "initiative": None if fighter.initiative is None else initiative(fighter).total,
        "fate": sheet.fate,
        "points": sheet.points,
        "sp": fighter.sp,
        "bleeding": fighter.bleeding,
        "conditions": list(fighter.conditions),
        "effects": [
            {
                "label": each.label,
                "on": each.on,
                "value": each.value,
                "last_round": each.last,
                "next_attack": each.next_attack,
                "entry": each.cause,
            }
            for each in fighter.effects
        ],
        "moves": {skill.name: list(skill.moves) for skill in sheet.skills},
    }
