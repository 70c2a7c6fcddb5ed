"""A round's declaration, built an action at a time while its Action Points fill. The choice `plan` holds it so far."""

from contextlib import suppress

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Guard
from phasekeeper.domain.novus.advice import every_attack, weigh
from phasekeeper.domain.novus.building import adding, guards, unaimed
from phasekeeper.domain.novus.clock import kept
from phasekeeper.domain.novus.declare import Declare, available, with_readying
from phasekeeper.domain.novus.gear import BODY_PARTS
from phasekeeper.domain.novus.moves import MOVE_WEAPON, usual_move
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.step import Instruction
from phasekeeper.language.novus.writing import declaration
from phasekeeper.projections.novus.moves import results_in_brief, unset
from phasekeeper.projections.novus.phrases import brief, offer_name, phrase
from phasekeeper.projections.view import Pips
from phasekeeper.seats.menu import Button, Field, Group, Menu, Player, bare

NovusPlayer = Player[NovusState]


def declare(player: NovusPlayer) -> Menu:
    picked = _actions(player, player["plan"])
    words, at = _words(player, picked), {"menu": "declare", "plan": player["plan"]}
    targets = player.targets(lambda name: at | {"menu": "attack", "target": name}, foes=True)
    rest = player.targets(lambda name: at | {"menu": "attack", "target": name}, foes=False)
    others = [
        _adding(player, picked, each, _capital(phrase(each))) for each in unaimed(player.state, player.who, picked)
    ]
    legal, barred = ([each for each in others if bool(each.barred) == wanted] for wanted in (False, True))
    early = player.trial("declare nothing").breaches
    wait = Refusal(early[0].rule, "It is not yet your turn to declare.") if early else None
    nothing = [] if picked or early else [Button("Nothing", send=player.command(words))]
    if picked:
        first = Button("Declare this", _listed(picked), send=player.command(words), barred=wait, main=True)
    elif last := _actions(player, "declare again"):
        first = Button("The same again", _listed(last), go=at | {"plan": _words(player, last)})
    else:
        first = None
    delay = Button("Add", go=at | {"plan": f"{words}, delay"})
    groups = [
        Group("", [first] if first else [], "list"),
        Group("Add an attack on" if picked else "Attack", targets),
        Group("Or add" if picked else "Or", [*legal, *nothing], "list"),
        Group("What you cannot add, and why", barred, "list", folded=True),
        Group("Attack someone else", rest, folded=True),
        Group("Delay", [delay], fields=[Field("Until which Initiative Point", "plan")], folded=True),
        player.typing(),
    ]
    back = at | {"plan": _words(player, picked[:-1])} if picked else None
    title = "Get your declaration ready" if early else "Declare"
    return Menu(title, groups, at, back, pips=[_pips(player, picked)], barred=player.fault(words, early))


def attack(player: NovusPlayer) -> Menu:
    state, sheet, picked = player.state, player.state[player.who].sheet, _actions(player, player["plan"])
    back = {"menu": "declare", "plan": player["plan"]}
    if (target := bare(player["target"])) not in state.combatants:
        return declare(player)
    feet = int(player["range"]) if player["range"].isdecimal() and len(player["range"]) < 6 else 0
    part = next((each for each in BODY_PARTS if each == player["part"]), None)

    def button(action: Attack | Cast) -> Button:
        # Only his own side of the sums: the target's are a blank's.
        found = weigh(state, player.who, with_readying(state, player.who, [*picked, action]))
        note = f"AB {found.odds.ab.total}" + (f" · DEF {found.defense:+}" if found.defense else "")
        return _adding(player, picked, action, offer_name(sheet, action), note)

    def is_usual(action: Attack | Cast) -> bool:
        return isinstance(action, Cast) or action.move == usual_move(sheet.weapon(action.weapon), feet).name

    every = sorted(every_attack(state, player.who, target, feet, (), part), key=lambda each: not is_usual(each))
    buttons = [button(each) for each in every]
    buttons += [_adding(player, picked, each, each.move) for each in guards(state, player.who, target)]
    barred = [each for each in buttons if each.barred and each.barred.rule != MOVE_WEAPON]
    parts = [
        Button(each or "anywhere", go=player.having(part=each), chosen=each == (part or ""))
        for each in ("", *BODY_PARTS)
    ]
    distance = Field("Range in feet", "range", value=player["range"])
    groups = [
        Group("", [each for each in buttons if not each.barred], "list"),
        player.figures(f"Range: {feet} ft" if feet else "Range", [distance]),
        Group(f"Called Shot: {part}" if part else "Called Shot", parts, "chips", folded=True),
        Group("What you cannot use, and why", barred, "list", folded=True),
    ]
    return Menu(f"Attack {target}", groups, player.choices, back, pips=[_pips(player, picked)])


def _adding(player: NovusPlayer, picked: tuple[Action, ...], action: Action, label: str, note: str = "") -> Button:
    actions = adding(player.state, player.who, picked, action)
    move = player.state.move(action.move) if isinstance(action, Attack | Guard) else None
    words, price = _words(player, actions), sum(_prices(player, actions)) - sum(_prices(player, picked))
    barred = player.fault(words, player.trial("declare nothing").breaches)
    results, readied = (
        results_in_brief(move.effects) if move else "",
        "readied first" * (len(actions) > len(picked) + 1),
    )
    note = " · ".join(filter(None, (f"{price} AP", note, results, readied)))
    return Button(label + (unset(move) if move else ""), note, go={"menu": "declare", "plan": words}, barred=barred)


def _actions(player: NovusPlayer, words: str) -> tuple[Action, ...]:
    with suppress(Refusal):
        match player.seat.read(player.command(words)):
            case Instruction(commands=(Declare(actions=actions),)):
                return actions
    return ()


def _words(player: NovusPlayer, actions: tuple[Action, ...]) -> str:
    return declaration(player.state, player.who, actions)


def _prices(player: NovusPlayer, actions: tuple[Action, ...]) -> list[int]:
    return [each.total for each in costs(player.state, player.state[player.who], actions)]


def _pips(player: NovusPlayer, actions: tuple[Action, ...]) -> Pips:
    fighter, prices = player.state[player.who], _prices(player, actions)
    begun = [("under way", each.ap) for each in kept(fighter)]
    return Pips("AP", [*begun, *zip(map(brief, actions), prices, strict=True)], available(fighter) - sum(prices))


def _listed(actions: tuple[Action, ...]) -> str:
    return ", ".join(map(phrase, actions))


def _capital(text: str) -> str:
    text = text.removeprefix("a ")
    return text[0].upper() + text[1:]
