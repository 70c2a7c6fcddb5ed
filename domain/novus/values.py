"""DEF, AB, range, damage and armour, each as a sum. Play, `odds` and the screens all ask here."""

from collections.abc import Callable

from phasekeeper.domain.common import GM_WORD
from phasekeeper.domain.novus.actions import Attack, Run
from phasekeeper.domain.novus.catalogue import Effects, Move
from phasekeeper.domain.novus.gear import UNARMED, BodyPart, Weapon
from phasekeeper.domain.novus.moves import MOVE_AB, MOVE_DAMAGE, MOVE_DEF, MOVE_RANGE, is_shot
from phasekeeper.domain.novus.roll import situation
from phasekeeper.domain.novus.sheet import ADVANCED_TRAINING, AGILE_DEFENSE, AMBIDEXTERITY, NovusSheet, Skill
from phasekeeper.domain.novus.state import DAZED, IMMOBILE, PRONE, STRAINED, UNAWARE, Effect, Fighter, NovusState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

WORST_RUN = -10
_DEFENSIVELY = "Fighting Defensively"
_AIMING: dict[BodyPart, int] = {"head": -8, "arm": -4, "leg": -4}

_chapter = Chapter("Novus", "Attack and defence")
DEF_BASE = _chapter.rule(
    "DEF-BASE",
    "DEF is 15, plus the Spd bonus, plus 1 per 5 ranks of the best melee skill. A shield adds 2, 3 or 4 and "
    "Combat Training I adds 1. Agile Defense counts the ranks twice, in light armour.",
    reading="What Combat Training II adds is not known to us, so nothing is added: give the sheet's `def`.",
)
DEF_HELPLESS = _chapter.rule(
    "DEF-HELPLESS",
    "Someone prone, immobile or wholly unaware has DEF 12 plus magic, and nothing else.",
    reading="So has someone Stunned or dying. An effect that lowers DEF still counts, and so does any of the GM's.",
    gm="Any penalty for attacking from the ground.",
)
ATTACK_BONUS = _chapter.rule(
    "ATTACK-BONUS",
    "AB is the skill's ranks and stat bonus, plus the Move's modifier and the situation's. "
    "An untrained brawler has the Str and Dex bonuses. The off hand is at -4.",
    reading="A stat's bonus is a third of what it has over 10, rounded down, which fits every printed figure.",
    gm="Cover, darkness, flanking and the like, given with `mod`.",
)
ATTACK_RANGE = _chapter.rule(
    "ATTACK-RANGE",
    "A shot is at -4 for each whole Range Increment to the target. A thrown weapon's increment is the thrower's "
    "Str in feet, and twice that for spears and javelins.",
)
ATTACK_CALLED = _chapter.rule(
    "ATTACK-CALLED",
    "A Called Shot is at -4 for an arm or a leg and -8 for the head, and meets only the armour on that part. "
    "Each hit on a limb gives -2 to its use, and damage beyond Con leaves it useless. A head hit earns a Boon Point "
    "for each multiple of the Con bonus plus 5 that the head's damage exceeds, good only for dazing.",
    reading="The arm is the weapon arm, so its -2 counts in attacks and Blocks. A useless leg cannot run.",
    gm="What else a hurt leg hinders, and a Block with a useless arm.",
)
ATTACK_DAMAGE = _chapter.rule(
    "ATTACK-DAMAGE",
    "A hit deals Base Damage, which is the weapon's DR plus the skill's stat bonus, and Scaled Damage, "
    "which is 1 for each point over DEF.",
)
ARMOR_RATING = _chapter.rule(
    "ARMOR-RATING",
    "AR comes off the damage. It is the torso's armour, plus 1 each for a helm, bracers and greaves. "
    "Heavy pieces hinder skills that rest on Dex.",
    reading="Damage is never below 0. Armour counts against spells, but not against bleeding.",
)
AP_RUN = Chapter("Novus", "Action Points").rule(
    "AP-RUN",
    "One AP moves Base Movement, or runs twice that. Each AP run gives -2 to the round's other actions, and 1 more "
    "for each 5 feet of a faster pace. After a round of nothing but running, the penalty falls on the next.",
    reading="The penalty is never worse than a whole round's.",
    gm="The Athletics roll that sets a faster pace.",
)
EFFECT_GM = Chapter("Novus", "Wounds and conditions").rule(
    "EFFECT-GM",
    "The GM may change AB, DEF, AP, AR, damage, initiative or all actions, or give a condition. It lasts until it is "
    "lifted, for so many rounds, or through the next attack that it bears on.",
    basis="engine",
    reading="The round in which it begins is the first. An effect with the label and the value of an earlier one "
    "replaces it. What is already declared stands when AP are taken away.",
)
HINDERED = Chapter("Novus", "Wounds and conditions").rule(
    "HINDERED", "Someone Dazed is at -4 on all actions, and someone strained at -1 for each Snag that strained him."
)


ATTACK_DEFENSIVE = _chapter.rule(
    "ATTACK-DEFENSIVE",
    "Someone Fighting Defensively shifts up to half of his weapon's AB to DEF, point for point, when he declares an "
    "attack. It holds for the whole round, and comes off all his attacks and Blocks.",
    basis="house",
    reading="The book has this rule, but its figures are not known to us.",
)
ATTACK_SPLIT = _chapter.rule(
    "ATTACK-SPLIT",
    "For 5 AP, one melee weapon makes an extra attack for each full 10 of its AB. That AB loses 2 for each extra "
    "attack and 2 for each extra foe, and the rest is shared out evenly, rounding down. With Advanced Combat Training "
    "each attack has all of the rest.",
    basis="house",
    reading="The book has this rule, but its threshold and its modifiers are not known to us.",
)


def changes(fighter: Fighter, on: str, foe: str = "", only: Callable[[Effect], bool] = lambda _: True) -> list[Term]:
    """What his effects do to one value, against this foe."""
    return [
        Term(each.label, each.value, each.rule, each.cause)
        for each in fighter.effects
        if each.on == on and each.counts(foe) and only(each)
    ]


def _given(fighter: Fighter, field: str, value: int, rule: str) -> Term:
    if field in fighter.edited:
        return Term("set by the GM", value, GM_WORD, fighter.edited[field])
    return Term("sheet", value, rule)


def base_def(fighter: Fighter) -> Sum:
    sheet = fighter.sheet
    if sheet.defense is not None:
        return sum_of("DEF", _given(fighter, "def", sheet.defense, DEF_BASE))
    ranks = max((skill.ranks for skill in sheet.skills if sheet.is_melee(skill)), default=0) // 5
    agile = AGILE_DEFENSE in sheet.talents and all(piece.light for piece in sheet.armor)
    return sum_of(
        "DEF",
        Term("base", 15, DEF_BASE),
        sheet.stat_term("spd", DEF_BASE),
        Term("melee ranks", ranks, DEF_BASE),
        Term(AGILE_DEFENSE, ranks * agile, DEF_BASE),
        Term("Combat Training", int(sheet.training == 1), DEF_BASE),
        Term("shield", sheet.shield, DEF_BASE),
        Term("magic", sheet.magic_def, DEF_BASE),
    )


def exposure(fighter: Fighter) -> str | None:
    """The condition that leaves him unable to defend himself, if one does."""
    return fighter.disability or next((each for each in (PRONE, IMMOBILE, UNAWARE) if each in fighter.conditions), None)


def defense(state: NovusState, fighter: Fighter, foe: str = "") -> Sum:
    if condition := exposure(fighter):
        helpless = Term(condition, 12, DEF_HELPLESS, fighter.conditions[condition])
        effects = changes(fighter, "def", foe, lambda each: each.value < 0 or each.rule == EFFECT_GM)
        return sum_of("DEF", helpless, Term("magic", fighter.sheet.magic_def, DEF_HELPLESS), *effects)
    declared = {each.move: each.cause for each in reversed(fighter.plan) if each.move}
    moves = (Term(name, state.move(name).round_def, MOVE_DEF, cause) for name, cause in reversed(declared.items()))
    shifted, cause = fighter.defensive
    return base_def(fighter).plus(
        *moves, Term(_DEFENSIVELY, shifted, ATTACK_DEFENSIVE, cause), *changes(fighter, "def", foe)
    )


def skill_bonus(sheet: NovusSheet, skill: Skill, label: str = "AB", rule: str = ATTACK_BONUS) -> Sum:
    if skill.ab is not None:
        return sum_of(label, Term(skill.name, skill.ab, rule))
    return sum_of(
        label,
        Term(f"ranks in {skill.name}", skill.ranks, rule),
        sheet.stat_term(skill.stat, rule),
        Term("talents", skill.bonus, rule),
        Term("armour", sum(piece.penalty for piece in sheet.armor) * (skill.stat == "dex"), ARMOR_RATING),
    )


def weapon_bonus(sheet: NovusSheet, weapon: Weapon) -> Sum:
    if weapon.ab is not None:
        return sum_of("AB", Term(weapon.name, weapon.ab, ATTACK_BONUS))
    if skill := sheet.skill_with(weapon):
        return skill_bonus(sheet, skill)
    brawling = [sheet.stat_term("dex", ATTACK_BONUS)] if weapon.name == UNARMED.name else []
    return sum_of("AB", sheet.stat_term("str", ATTACK_BONUS), *brawling)


def run_penalty(sheet: NovusSheet, run: Run) -> int:
    """For each AP of it."""
    return -2 - max(0, run.pace - 2 * sheet.movement) // 5


def hindrances(fighter: Fighter) -> list[Term]:
    """What weighs on every action of his this round."""
    runs = [(each.action, each.cause) for each in fighter.plan if isinstance(each.action, Run)]
    running = [Term("running", run.ap * run_penalty(fighter.sheet, run), AP_RUN, cause) for run, cause in runs]
    running += changes(fighter, "actions", only=lambda each: each.rule == AP_RUN)
    worst = min([WORST_RUN, *(5 * run_penalty(fighter.sheet, run) for run, _ in runs), *(t.value for t in running)])
    conditions = [(name, value) for name, value in ((DAZED, -4), (STRAINED, -1)) if name in fighter.conditions]
    return [
        *Sum("", tuple(running)).at_least(worst, AP_RUN).terms,
        *(Term(name, value, HINDERED, fighter.conditions[name]) for name, value in conditions),
        *changes(fighter, "actions", only=lambda each: each.rule != AP_RUN),
    ]


def wielding(fighter: Fighter, weapon: Weapon, move: Move, attack: Attack | None = None) -> Sum:
    """AB with a weapon and a Move: in this attack, or else in any that he might make."""
    off_hand, blocks = bool(attack and attack.off_hand), move.effects.does == "block"
    arm = None if off_hand else fighter.injuries.get("arm")
    shifted, cause = fighter.defensive
    if attack and attack.defensive > shifted:
        shifted, cause = attack.defensive, 0
    foe = attack.target if attack else ""
    return weapon_bonus(fighter.sheet, weapon).plus(
        Term(move.name, 0 if move.effects.braced else move.ab, MOVE_AB),
        Term("off hand", -4 * (off_hand and AMBIDEXTERITY not in fighter.sheet.talents), ATTACK_BONUS),
        *([Term("hurt arm", -2 * arm.hits, ATTACK_CALLED, arm.cause)] if arm else []),
        *hindrances(fighter),
        Term(_DEFENSIVELY, -shifted, ATTACK_DEFENSIVE, cause),
        *changes(fighter, "ab", foe, lambda each: not each.is_boost and not (blocks and each.next_attack)),
    )


def splitting(sheet: NovusSheet, attack: Attack, cause: int) -> list[Term]:
    if attack.split < 2:
        return []
    lost = 2 * (attack.split - 1) + 2 * (attack.foes - 1)
    rest = max(0, weapon_bonus(sheet, sheet.weapon(attack.weapon)).total - lost)
    share = rest if ADVANCED_TRAINING in sheet.talents else rest // attack.split
    return [
        Term(f"for {attack.split} attacks on {counted(attack.foes, 'foe')}", -lost, ATTACK_SPLIT, cause),
        Term("shared out", share - rest, ATTACK_SPLIT, cause),
    ]


def increment(sheet: NovusSheet, weapon: Weapon, move: Move) -> Sum:
    own = weapon.increment or weapon.throw * sheet["str"]
    total = sum_of("Range Increment", Term(weapon.name, own, ATTACK_RANGE), Term(move.name, move.rng, MOVE_RANGE))
    return total.at_most(own + max(20, own // 2), "over the cap", MOVE_RANGE).at_least(1, MOVE_RANGE)


def range_penalty(state: NovusState, sheet: NovusSheet, attack: Attack) -> int:
    weapon, move = sheet.weapon(attack.weapon), state.move(attack.move)
    return -4 * (attack.range // increment(sheet, weapon, move).total) if is_shot(move, weapon, attack.range) else 0


def attack_bonus(state: NovusState, fighter: Fighter, attack: Attack, cause: int = 0) -> Sum:
    """`cause` is the entry that declared the attack."""
    move, far = state.move(attack.move), range_penalty(state, fighter.sheet, attack)
    primary = not any(each.done and isinstance(each.action, Attack) for each in fighter.plan)
    own = wielding(fighter, fighter.sheet.weapon(attack.weapon), move, attack)
    terms = tuple(Term(t.label, t.value, t.rule, cause) if t.rule == MOVE_AB else t for t in own.terms)
    return Sum("AB", terms).plus(
        Term(f"range {attack.range} ft", far, ATTACK_RANGE, cause),
        Term(move.name, min(move.ab, -far) if move.effects.braced else 0, MOVE_AB, cause),
        *([Term(f"at the {attack.part}", _AIMING[attack.part], ATTACK_CALLED, cause)] if attack.part else []),
        *changes(fighter, "ab", only=lambda each: primary and each.is_boost),
        *splitting(fighter.sheet, attack, cause),
        *situation(attack.modifiers, ATTACK_BONUS),
    )


def base_damage(sheet: NovusSheet, weapon: Weapon, move: Move) -> Sum:
    if weapon.base_damage is not None:
        own = sum_of("Base Damage", Term(weapon.name, weapon.base_damage, ATTACK_DAMAGE))
    else:
        skill = sheet.skill_with(weapon)
        stat = sheet.stat_term(skill.stat if skill else "str", ATTACK_DAMAGE)
        own = sum_of("Base Damage", Term(weapon.name, weapon.dr, ATTACK_DAMAGE), stat)
    return as_changed(own, move.name, move.effects)


def as_changed(base: Sum, name: str, effects: Effects) -> Sum:
    """Base Damage under the effects of a Move or a spell."""
    more = Term(f"{name} ×{effects.multiply}", max(0, base.total) * (effects.multiply - 1), MOVE_DAMAGE)
    return base.plus(more, Term(name, effects.damage, MOVE_DAMAGE))


def worn(fighter: Fighter, part: BodyPart | None = None) -> Sum:
    sheet = fighter.sheet
    if part:
        pieces = (Term(piece.name, piece.called_ar, ATTACK_CALLED) for piece in sheet.armor if piece.covers == part)
        return Sum("AR", tuple(pieces))
    if sheet.ar is not None:
        return sum_of("AR", _given(fighter, "ar", sheet.ar, ARMOR_RATING))
    return Sum("AR", tuple(Term(piece.name, piece.ar, ARMOR_RATING) for piece in sheet.armor))


def armor(fighter: Fighter, part: BodyPart | None = None, foe: str = "") -> Sum:
    return worn(fighter, part).plus(*changes(fighter, "ar", foe)).at_least(0, ARMOR_RATING)
