"""One combatant's Action Points, free, committed and owed, and his DEF and AB with their terms."""

from msgspec.structs import replace

from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.initiative import initiative
from phasekeeper.domain.novus.moves import slots, usual_move
from phasekeeper.domain.novus.plan import AP_ROUND, AP_SPAN
from phasekeeper.domain.novus.spells import casting_bonus
from phasekeeper.domain.novus.state import DECLARING, ROUND_AP, Fighter, NovusState, Planned
from phasekeeper.domain.novus.values import armor, attack_bonus, base_damage, defense, increment, wielding
from phasekeeper.domain.plural import counted
from phasekeeper.domain.terms import Sum, Term, sum_of
from phasekeeper.projections.novus.phrases import brief, phrase
from phasekeeper.projections.view import Card, Json, Pips


def free_ap(fighter: Fighter) -> Sum:
    spent = (
        Term(phrase(each.action), -each.ap, AP_SPAN if each.carried else AP_ROUND, each.cause) for each in fighter.plan
    )
    return sum_of("AP", Term("a round's", ROUND_AP, AP_ROUND), *spent).at_least(0, AP_ROUND)


def current_bonus(state: NovusState, fighter: Fighter) -> Sum:
    """The AB of the roll that he has yet to make this round, or else that of his first weapon."""
    if (index := fighter.next_roll) is not None:
        action = fighter.plan[index].action
        if isinstance(action, Attack):
            return attack_bonus(state, fighter, action, fighter.plan[index].cause)
        if isinstance(action, Cast):
            return replace(casting_bonus(state, fighter, action), label="AB")
    weapon = fighter.sheet.every_weapon[0]
    return attack_bonus(state, fighter, Attack("", weapon.name, usual_move(weapon).name))


def sums(state: NovusState, who: str) -> list[Sum]:
    fighter = state[who]
    return [
        free_ap(fighter),
        defense(state, fighter),
        current_bonus(state, fighter),
        *(
            replace(wielding(state, fighter, weapon, usual_move(weapon)), label=f"AB {weapon.name}")
            for weapon in fighter.sheet.every_weapon
        ),
        armor(fighter),
        initiative(state, fighter),
    ]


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
            " · ".join(str(each) for each in pools if each),
            *(_weapon_line(state, fighter, weapon.name) for weapon in sheet.weapons or sheet.every_weapon),
            *(f"{spell.name} · CTN {spell.ctn} · {spell.sp} SP" for spell in sheet.spells),
            *(
                f"{skill.name}: {', '.join(skill.moves)} ({len(skill.moves)} of {slots(sheet, skill)})"
                for skill in sheet.skills
                if skill.moves
            ),
        ],
    )


def readiness(fighter: Fighter, weapon: str) -> str:
    """Why a weapon cannot be used as it is, or nothing."""
    if fighter.grip(weapon) != "in hand":
        return fighter.grip(weapon)
    return "unloaded" if fighter.loads.get(weapon) == 0 else ""


def _weapon_line(state: NovusState, fighter: Fighter, name: str) -> str:
    sheet = fighter.sheet
    weapon = sheet.weapon(name)
    move = usual_move(weapon)
    parts = (
        f"{name} AB {wielding(state, fighter, weapon, move).total}",
        f"BD {base_damage(sheet, weapon, move).total}",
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
        "ab": {
            weapon.name: wielding(state, fighter, weapon, usual_move(weapon)).total for weapon in sheet.every_weapon
        },
        "ap": fighter.free,
        "committed": fighter.committed,
        "owed": fighter.owed,
        "actions": [
            {"action": phrase(each.action), "ap": each.ap, "owed": each.owed, "done": each.done, "entry": each.cause}
            for each in fighter.plan
        ],
        "initiative": None if fighter.initiative is None else initiative(state, fighter).total,
        "fate": sheet.fate,
        "points": sheet.points,
        "sp": fighter.sp,
        "bleeding": fighter.bleeding,
        "conditions": list(fighter.conditions),
        "moves": {skill.name: list(skill.moves) for skill in sheet.skills},
    }
