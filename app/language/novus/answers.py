"""Answers to Novus's own questions: odds, advice, the Moves and everyone's Action Points."""

from collections.abc import Sequence

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Guard
from phasekeeper.domain.novus.advice import Choice, later_damage
from phasekeeper.domain.novus.declare import action_faults, in_hands
from phasekeeper.domain.novus.initiative import in_order
from phasekeeper.domain.novus.moves import move_faults
from phasekeeper.domain.novus.needs import MOVE_NEEDS, unmet
from phasekeeper.domain.novus.odds import odds
from phasekeeper.domain.novus.offers import offers
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.language.answers import sum_json
from phasekeeper.language.novus.writing import declaration
from phasekeeper.language.verb import Answer
from phasekeeper.projections.novus.action_points import summary
from phasekeeper.projections.novus.moves import (
    NOT_SET_UP,
    effect_text,
    effects_text,
    offered,
    result_text,
    results_in_brief,
)
from phasekeeper.projections.novus.phrases import ap_text, offer_name, phrase
from phasekeeper.projections.sentences import listed
from phasekeeper.text import columns


def chances(state: NovusState, who: str, action: Attack | Cast, cause: int = 0) -> Answer:
    found = odds(state, who, action, cause)
    shown = [each for each in (found.ab, found.defense, found.ctn) if each]
    faults = list(action_faults(state, state[who], action))
    faults += [(MOVE_NEEDS, need) for need in unmet(state, state[who], action)]
    set_up = isinstance(action, Cast) or state.move(action.move).is_set_up
    later = later_damage(state, who, action, found)
    data = {
        "ab": found.ab.total,
        "def": found.defense.total if found.defense else None,
        "ap": found.ap.total,
        "need": found.need,
        "chance": round(float(found.chance), 6),
        "expected": round(float(found.expected), 4),
        "later": round(float(later), 4),
        "effects": effects_text(found.effects),
        "set_up": set_up,
        "increment": found.increment.total if found.increment else None,
        "ctn": found.ctn.total if found.ctn else None,
        "faults": [{"rule": rule, "message": message} for rule, message in faults],
        "sums": [sum_json(each) for each in (*shown, found.ap, found.base, found.ar, found.increment) if each],
    }
    parts = (
        not set_up and f"{found.name}'s effect is {NOT_SET_UP}, so these figures may be wrong",
        f"{offer_name(state[who].sheet, action)} needs {found.need}, {float(found.chance):.1%}",
        found.block and f"if not Blocked ({float(found.block_chance):.0%})",
        found.defense and f"{float(found.expected):.1f} damage on average",
        found.resistance and f"{action.target} {'is ' if found.resistance.is_total else ''}{found.resistance}",
        later and f"{float(later):+.1f} from its results",
        f"{found.ap.total} AP",
        found.shot and found.increment and f"increment {found.increment.total} ft",
        faults and f"breaks {faults[0][0]}",
    )
    return Answer(
        data,
        [
            " · ".join(str(part) for part in parts if part),
            *map(str, shown),
            *map(result_text, found.effects.every_result),
        ],
        found,
    )


def outlook(state: NovusState, who: str, actions: Sequence[Action]) -> Answer:
    """Of a declaration that is being typed."""
    for action in in_hands(state[who], actions):
        if isinstance(action, Attack) or (isinstance(action, Cast) and action.spell):
            return chances(state, who, action)
    prices = costs(state, state[who], actions)
    lines = [" · ".join(f"{phrase(a)}, {ap.total} AP" for a, ap in zip(actions, prices, strict=True))]
    lines += [effect_text(state.move(action.move)) for action in actions if isinstance(action, Guard)]
    return Answer({}, list(filter(None, lines)))


def advice(state: NovusState, who: str, choices: Sequence[Choice]) -> Answer:
    ranked, unknown = ([each for each in choices if each.set_up == set_up] for set_up in (True, False))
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
            "later": round(float(each.later), 4),
            "effects": effects_text(each.odds.effects),
        }
        for each in ranked
    ]
    rows = [
        [
            offer_name(state[who].sheet, each.attack) + (", readied first" if len(each.actions) > 1 else ""),
            str(each.ap),
            f"{float(each.odds.chance):.1%}",
            f"{float(each.expected):.1f}",
            f"{float(each.later):+.1f}" if each.later else "",
            f"{each.defense:+}" if each.defense else "",
            results_in_brief(each.odds.effects),
        ]
        for each in ranked
    ]
    heading = [
        "The most damage a round first",
        "AP",
        "hits",
        "damage",
        "later" * any(each.later for each in ranked),
        "DEF",
        "",
    ]
    lines = columns([heading, *rows]) if rows else [f"No attack fits {who}'s AP and weapons."]
    if names := list(dict.fromkeys(each.odds.name for each in unknown)):
        lines = [*lines, f"Not ranked, as their effects are {NOT_SET_UP}: {listed(names)}. F5 or `card` does that."]
    return Answer({"advice": data, "not_set_up": names}, lines, ranked)


def boons_or_snags(state: NovusState, who: str) -> Answer:
    found = [each for each in offers(state, who) if not each.fault]
    data = [
        {"name": each.name, "points": each.points, "outcome": each.outcome, "worth": round(float(each.worth), 4)}
        for each in found
    ]
    lines = columns([[each.name, str(each.points), each.outcome] for each in found])
    return Answer({"who": who, "offers": data}, lines if found else [f"{who} has no points to spend."])


def moves(state: NovusState, who: str | None) -> Answer:
    """The catalogue, and the weapons with which someone may use each Move."""
    sheet = state[who].sheet if who else None
    data, rows = [], []
    for move in state.catalogue:
        usable = [w.name for w in sheet.every_weapon if not any(move_faults(sheet, move, w))] if sheet else []
        figures = {"cost": move.cost, "ab": move.ab, "def": move.defense, "ap": ap_text(move), "rng": move.rng}
        data.append(
            {"name": move.name, "kind": move.kind}
            | figures
            | {"effect": effect_text(move), "with": usable, "set_up": move.is_set_up}
        )
        held = "" if move.effects.does in ("dodge", "other") and usable else ", ".join(usable) or "-"
        about = [
            f"{offered(move) if sheet else move.name} ({move.cost})",
            f"{move.ab:+}",
            f"{move.defense:+}",
            ap_text(move),
        ]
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
