"""Answers to Novus's own questions: odds, advice, the Moves and everyone's Action Points."""

from collections.abc import Sequence

from phasekeeper.domain.novus.actions import Action, Attack, Cast
from phasekeeper.domain.novus.advice import Choice
from phasekeeper.domain.novus.declare import action_faults
from phasekeeper.domain.novus.initiative import in_order
from phasekeeper.domain.novus.moves import move_faults
from phasekeeper.domain.novus.odds import odds
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.language.answers import sum_json
from phasekeeper.language.novus.writing import declaration
from phasekeeper.language.verb import Answer
from phasekeeper.projections.novus.action_points import summary
from phasekeeper.projections.novus.phrases import ap_text, effect_text, offer_name, phrase
from phasekeeper.text import columns


def chances(state: NovusState, who: str, action: Attack | Cast, cause: int = 0) -> Answer:
    found = odds(state, who, action, cause)
    shown = [each for each in (found.ab, found.defense, found.ctn) if each]
    faults = list(action_faults(state, state[who], action))
    data = {
        "ab": found.ab.total,
        "def": found.defense.total if found.defense else None,
        "ap": found.ap.total,
        "need": found.need,
        "chance": round(float(found.chance), 6),
        "expected": round(float(found.expected), 4),
        "increment": found.increment.total if found.increment else None,
        "ctn": found.ctn.total if found.ctn else None,
        "faults": [{"rule": rule, "message": message} for rule, message in faults],
        "sums": [sum_json(each) for each in (*shown, found.ap, found.base, found.ar, found.increment) if each],
    }
    parts = (
        f"{offer_name(state[who].sheet, action)} needs {found.need}, {float(found.chance):.1%}",
        found.block and f"if not Blocked ({float(found.block_chance):.0%})",
        found.defense and f"{float(found.expected):.1f} damage on average",
        f"{found.ap.total} AP",
        found.shot and found.increment and f"increment {found.increment.total} ft",
        faults and f"breaks {faults[0][0]}",
    )
    return Answer(data, [" · ".join(str(part) for part in parts if part), *map(str, shown)], found)


def outlook(state: NovusState, who: str, actions: Sequence[Action]) -> Answer:
    """Of a declaration that is being typed."""
    for action in actions:
        if isinstance(action, Attack) or (isinstance(action, Cast) and action.spell):
            return chances(state, who, action)
    prices = costs(state, state[who], actions)
    return Answer(
        {},
        [" · ".join(f"{phrase(a)}, {ap.total} AP" for a, ap in zip(actions, prices, strict=True))] if actions else [],
    )


def advice(state: NovusState, who: str, choices: Sequence[Choice]) -> Answer:
    data = [
        {
            "command": declaration(state, who, each.actions),
            "with": each.attack.weapon if isinstance(each.attack, Attack) else each.attack.spell,
            "move": each.attack.move if isinstance(each.attack, Attack) else None,
            "ap": each.ap,
            "ab": each.odds.ab.total,
            "def_modifier": each.defense,
            "chance": round(float(each.odds.chance), 6),
            "expected": round(float(each.expected), 4),
        }
        for each in choices
    ]
    rows = [
        [
            offer_name(state[who].sheet, each.attack) + (", readied first" if len(each.actions) > 1 else ""),
            str(each.ap),
            f"{float(each.odds.chance):.1%}",
            f"{float(each.expected):.1f}",
            f"{each.defense:+}" if each.defense else "",
        ]
        for each in choices
    ]
    lines = columns([["The most damage a round first", "AP", "hits", "damage", "DEF"], *rows])
    return Answer({"advice": data}, lines if rows else [f"No attack fits {who}'s AP and weapons."], choices)


def moves(state: NovusState, who: str | None) -> Answer:
    """The catalogue, and the weapons with which someone may use each Move."""
    sheet = state[who].sheet if who else None
    data, rows = [], []
    for move in state.catalogue:
        usable = [w.name for w in sheet.every_weapon if not any(move_faults(sheet, move, w))] if sheet else []
        figures = {"cost": move.cost, "ab": move.ab, "def": move.defense, "ap": ap_text(move), "rng": move.rng}
        data.append({"name": move.name, "kind": move.kind} | figures | {"effect": effect_text(move), "with": usable})
        held = "" if move.effects.does == "dodge" and usable else ", ".join(usable) or "-"
        about = [f"{move.name} ({move.cost})", f"{move.ab:+}", f"{move.defense:+}", ap_text(move)]
        rows.append([*about, f"{move.rng:+}" if move.rng else "", held if sheet else effect_text(move)])
    return Answer(
        {"moves": data}, columns([["Move", "AB", "DEF", "AP", "Rng", f"{who} may use" if who else ""], *rows])
    )


def action_points(state: NovusState) -> Answer:
    fighters = in_order(state)
    keys = ("ap", "committed", "owed", "actions")
    data = {each.name: {k: v for k, v in summary(state, each.name).items() if k in keys} for each in fighters}
    rows = [
        [
            fighter.name,
            *map(str, (fighter.free, fighter.committed, fighter.owed)),
            "; ".join(
                f"{phrase(each.action)} ({each.ap}{f'+{each.owed}' if each.owed else ''})" for each in fighter.plan
            ),
        ]
        for fighter in fighters
    ]
    return Answer({"combatants": data}, columns([["", "free", "committed", "owed", ""], *rows]))
