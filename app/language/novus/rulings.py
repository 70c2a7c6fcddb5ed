"""The verbs by which the GM puts effects, wounds, cures and Moves on the record."""

from phasekeeper.domain.novus.catalogue import CHANGEABLE, Move
from phasekeeper.domain.novus.effects import LiftEffect, PutEffect, labels
from phasekeeper.domain.novus.gear import HARMS
from phasekeeper.domain.novus.moves import AddMove
from phasekeeper.domain.novus.overrule import Heal, Hurt
from phasekeeper.domain.novus.state import AFFLICTIONS, NovusState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.novus.actions import NovusReader
from phasekeeper.language.verb import Verb
from phasekeeper.language.words import in_quotes, quote
from phasekeeper.rosters.fields import Cell, Values, as_cell
from phasekeeper.rosters.limits import LONGEST_NAME
from phasekeeper.rosters.novus.moves import EFFECT_KEYS, move_from, move_keys, move_table

_ELEMENTS = ("fire", "cold", "electricity", "acid", "holy")


def _names(line: NovusReader) -> list[str]:
    return list(dict.fromkeys(line.combatants()))


def _label(line: NovusReader, default: str = "") -> str:
    return line.words.text("a label")[:LONGEST_NAME] if line.words.peek().quoted else default


def _effect(line: NovusReader) -> list[PutEffect]:
    words, names, value, rounds = line.words, _names(line), 0, 0
    if on := words.accept(*CHANGEABLE):
        if not (value := words.number("the change", -99, 99)):
            raise BadInput("An effect of 0 changes nothing. Give a number above or below 0.")
    else:
        on = _label(line).casefold() or words.name("a value or a condition", AFFLICTIONS, bare=True)
    label, lasting = _label(line, "GM's effect"), words.accept("for", "until")
    if lasting == "for":
        rounds = words.number("how many rounds it lasts", 1, 999)
        words.expect("`rounds`", ("rounds", "round"))
    elif lasting:
        words.accept("next")
        rounds = int(words.expect("`attack` or `round`", ("attack", "round")) == "round")
    label = _label(line, label)
    return [PutEffect(who, label, on, value, rounds, next_attack=bool(lasting) and not rounds) for who in names]


def _lift(line: NovusReader) -> list[LiftEffect]:
    bearers = {who: labels(line.state[who]) for who in _names(line)}
    every = dict.fromkeys(label for own in bearers.values() for label in own)
    if not every:
        raise BadInput(f"There is no effect on {', '.join(bearers)} to lift.")
    label = line.words.name("an effect", every)
    return [LiftEffect(who, label) for who, own in bearers.items() if label in own]


def _hurt(line: NovusReader) -> list[Hurt]:
    words, names = line.words, _names(line)
    amount, direct, label, kind = words.number("the damage", 1), False, "", ""
    sheets = [line.state[who].sheet for who in names]
    kinds = (*HARMS, *_ELEMENTS, *(word for sheet in sheets for word in (*sheet.immune, *sheet.resists)))
    while True:
        label = _label(line, label)
        if words.accept("direct"):
            direct = True
        elif kind or not (kind := words.accept(*kinds) or ""):
            kind = kind or (label.casefold() if label.casefold() in kinds else "")
            return [Hurt(who, amount, direct, label, (kind,) if kind else ()) for who in names]


def _heal(line: NovusReader) -> list[Heal]:
    names = _names(line)
    line.words.accept("total")
    amount, label = line.words.number("the Hit Points", 1), _label(line)
    return [Heal(who, amount, label) for who in names]


def _known(state: NovusState, name: str) -> Values:
    found = (move_table(move) for move in state.catalogue if move.name.casefold() == name.casefold())
    return next(found, {"name": name})


def _card(line: NovusReader) -> AddMove:
    words, keys = line.words, {name: key for name, key in move_keys().items() if name != "name"}
    words.offer(quote(move.name) for move in line.state.catalogue)
    table, typed = _known(line.state, words.text("the Move's name")), Values()
    while word := words.accept(*keys):
        words.offer(("yes", "no") if keys[word].kind == "flag" else map(quote, keys[word].choices))
        typed[word] = Cell("" if words.accept_blank() else words.text(f"a value for {word}"))
    if not typed or (words and words.peek().keyword != "allow"):
        raise words.complaint("a key of a Move", keys)
    if not typed.keys().isdisjoint(EFFECT_KEYS):
        table["set_up"] = True
    if "like" in typed:
        table = {key: value for key, value in table.items() if key not in EFFECT_KEYS}
    return AddMove(move_from(table | typed))


def card_command(state: NovusState, move: Move) -> str:
    """The command that makes the fight's Move of that name into this one."""
    old, new = _known(state, move.name), move_table(move)
    changed = {key: as_cell(new.get(key)) for key in old | new if old.get(key) != new.get(key) and key != "name"}
    changed["set_up"] = as_cell(move.is_set_up)
    clauses = (f"{key} {text if text.lstrip('-').isalnum() else in_quotes(text)}" for key, text in changed.items())
    return " ".join((f"card {in_quotes(move.name)}", *clauses))


VERBS = (
    Verb(
        "effect",
        'NAME FIELD ±N | CONDITION ["LABEL"] [for N rounds | until attack]',
        "Change ab, def, ap, ar, damage, initiative or actions, or give a condition, for a time.",
        _effect,
    ),
    Verb("lift", 'NAME "LABEL"', "End an effect now.", _lift),
    Verb(
        "hurt",
        'NAME[, NAME] N [direct] [KIND] ["LABEL"]',
        "Deal damage with no attacker. Armour counts unless it is `direct`.",
        _hurt,
    ),
    Verb("heal", 'NAME[, NAME] N ["LABEL"]', "Restore Hit Points, up to the full number.", _heal),
    Verb("card", "MOVE KEY VALUE…", "Add a Move or set up its effects, in the keys of a [[move]].", _card),
)
