"""A Novus combat sheet."""

from phasekeeper.domain.novus.catalogue import STATS
from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.moves import move_ap, slots, slots_used, usual_move
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.domain.novus.values import armor, base_damage, base_def, skill_bonus, weapon_bonus
from phasekeeper.domain.plural import counted
from phasekeeper.projections.novus.moves import as_understood, effects_text, offered
from phasekeeper.projections.novus.phrases import resistances
from phasekeeper.rosters.novus.kept import catalogue_path, kept
from phasekeeper.rosters.summary import Summary, listed, points, section

USUAL = (
    *("name", "side", "count", "skill", "ranks", "stat", "ab", "moves", "base_damage", "dr", "size"),
    *(*STATS, "hp", "def", "ar", "fate", "training", "points", "skills", "weapons"),
)


def summary(sheet: NovusSheet, state: NovusState) -> Summary:
    fighter = state[sheet.name]
    totals = {"hp": full_hp(sheet).total, "def": base_def(fighter).total, "ar": armor(fighter).total}
    pools = {"training": sheet.training, "points": sheet.points, "fate": sheet.fate, "sp": sheet.sp}
    attacks = [
        {
            "name": weapon.name,
            "ab": weapon_bonus(sheet, weapon).total,
            "damage": base_damage(sheet, weapon, usual_move(weapon)).total,
            "ap": move_ap(usual_move(weapon), weapon).total,
            "end": None,
        }
        for weapon in sheet.weapons
    ]
    skills = [
        {
            "name": skill.name,
            "ranks": skill.ranks,
            "ab": skill_bonus(sheet, skill).total,
            "slots": slots(skill.ranks, sheet.training),
            "moves": list(skill.moves),
        }
        for skill in sheet.skills
    ]
    data = {
        "characteristics": {stat: sheet[stat] for stat in STATS} | totals | pools,
        "attacks": attacks,
        "skills": skills,
        "spells": [{"name": each.name, "ctn": each.ctn, "sp": each.sp} for each in sheet.spells],
        "levels": [],
    }
    labels = {"training": "Combat Training", "points": "Character Points", "fate": "Fate", "sp": "Spell Points"}
    lines = [
        "  ".join(f"{stat.title()} {sheet[stat]}" for stat in STATS),
        "  ".join(f"{labels.get(key, key.upper())} {n}" for key, n in (totals | pools).items() if n or key in totals),
        *section("Weapons", [[f"{a['name']}", f"AB {a['ab']}", f"BD {a['damage']}", f"{a['ap']} AP"] for a in attacks]),
        *section(
            "Skills",
            [
                [
                    each.name,
                    f"{each.ranks} ranks",
                    f"Moves {slots_used(state, each)} of {slots(each.ranks, sheet.training)}",
                    listed(*(f"{offered(state.move(move))} ({points(state.move(move).cost)})" for move in each.moves)),
                ]
                for each in sheet.skills
            ],
        ),
        *section(
            "Spells",
            [[each.name, f"CTN {each.ctn}", f"{each.sp} SP", effects_text(each.effects)] for each in sheet.spells],
        ),
        *filter(None, [resistances(sheet)]),
    ]
    return Summary(data, lines)


def moves(state: NovusState) -> list[str]:
    """The rosters' own Moves as they were understood, to be held against the book."""
    own = kept()
    lines = [line for move in state.moves.values() if move not in own.moves for line in as_understood(move)]
    if count := sum(move in own.moves for move in state.moves.values()):
        lines.append(f"{counted(count, 'Move')} from your catalogue, {catalogue_path()}")
    return [*lines, *filter(None, [own.problem])]
