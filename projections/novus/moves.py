"""A Move as the engine understands it, in words that can be held against its card."""

from phasekeeper.domain.novus.catalogue import ATTACKS, CHANGEABLE, DISARMED, Effects, Move, Needs, Result
from phasekeeper.domain.novus.moves import WEAPON_NEEDS
from phasekeeper.domain.novus.needs import MOMENTS
from phasekeeper.domain.novus.state import BLEEDING
from phasekeeper.domain.plural import counted
from phasekeeper.projections.novus.phrases import ap_text, change_text

NOT_SET_UP = "not set up"
WHEN_TEXTS = {"use": "When used", "hit": "On a hit", "miss": "On a miss", "block": "If it stops a blow"}
_DOES = {"attack": "", "block": "Blocks one melee attack.", "dodge": "A dodge, with no attack.", "other": "No attack."}


def unset(move: Move) -> str:
    return "" if move.is_set_up else f" [{NOT_SET_UP}]"


def offered(move: Move) -> str:
    return move.name + unset(move)


def result_text(result: Result) -> str:
    who = "the user" if result.on == "self" else "the attacker" if result.when == "block" else "the target"
    if result.what in CHANGEABLE:
        deed = f"has {change_text(result.what, result.by)}"
    elif result.what == "hp":
        deed = f"{'regains' if result.by > 0 else 'loses'} {abs(result.by)} HP"
    elif result.what == BLEEDING:
        deed = f"bleeds {abs(result.by)} {'more' if result.by > 0 else 'less'} a round"
    else:
        deed = {ATTACKS: "makes one more attack", DISARMED: "drops the weapon"}.get(result.what, f"is {result.what}")
    until = {"next attack": "for the next attack", "end of round": "for this round"}.get(
        result.until or "", "to the end of next round"
    )
    plus = {"margin": " + 1 per 5 over DEF", "ranks": " + ranks", None: ""}[result.plus]
    article = "an" if result.save == "int" else "a"
    parts = (
        f"{WHEN_TEXTS[result.when]}, {who} {deed}",
        result.until and f" {until}",
        result.rounds and f" for {counted(result.rounds, 'round')}",
        result.this_foe and " between these two",
        result.save and f", unless {article} {result.save.title()} Save makes {result.tn}{plus}",
    )
    return "".join(part for part in parts if isinstance(part, str)) + "."


def results_in_brief(effects: Effects) -> str:
    def brief(result: Result) -> str:
        what = change_text(result.what, result.by) if result.by else result.what
        what = "one more attack" if result.what == ATTACKS else what
        start = "on a miss " * (result.when == "miss") + "foe " * (result.on == "target")
        return start + what + "?" * bool(result.save)

    return ", ".join(map(brief, effects.every_result))


def need_text(need: Needs) -> str:
    if need in MOMENTS:
        return f"It {MOMENTS[need]}."
    return f"Needs {WEAPON_NEEDS[need].text if need in WEAPON_NEEDS else 'a shield'}."


def effects_text(effects: Effects) -> str:
    parts = (
        _DOES[effects.does],
        effects.harmless and "No damage.",
        effects.multiply != 1 and f"Base Damage ×{effects.multiply}.",
        effects.damage and f"Base Damage {effects.damage:+}.",
        not effects.scaled and "No Scaled Damage.",
        effects.halved and "Half damage.",
        effects.ignores_armor and "Ignores armour.",
        effects.pierce and f"Ignores {effects.pierce} AR.",
        effects.tags and f"Counts as {' and '.join(effects.tags)}.",
        effects.braced and "Its AB only cancels range penalties.",
        effects.arrows > 1 and "Two arrows at once.",
        *map(result_text, effects.every_result),
        *map(need_text, effects.every_need),
    )
    return " ".join(part for part in parts if isinstance(part, str) and part)


def effect_text(move: Move) -> str:
    return " ".join(filter(None, (unset(move).strip(), effects_text(move.effects), move.text)))


def played_as(move: Move) -> str:
    return effects_text(move.effects) or "A plain attack."


def figures(move: Move) -> str:
    return f"AB {move.ab:+}  DEF {move.defense:+}  AP {ap_text(move)}" + (f"  Rng {move.rng:+}" if move.rng else "")


def heading(move: Move) -> str:
    kind = "any weapon" if move.kind == "any" else move.kind
    return f"{move.name} ({kind}, {counted(move.cost, 'point') if move.cost else 'Basic'})"


def as_understood(move: Move) -> list[str]:
    played = f"Played as: {played_as(move)}"
    if not move.is_set_up:
        played = f"Its effect is {NOT_SET_UP} (F5 or `card` does that). For now: {played_as(move)}"
    return [heading(move), *(f"  {line}" for line in (figures(move), move.text, played) if line)]
