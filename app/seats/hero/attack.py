"""An attack: the target, then the roll. The attack is the one that he last used, until he chooses another."""

from collections.abc import Iterator, Sequence
from itertools import islice

from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.odds import Odds
from phasekeeper.domain.hero.maneuvers.sweep import MAN_SWEEP
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.terms import Sum
from phasekeeper.domain.timeline import standing
from phasekeeper.language.words import quote
from phasekeeper.seats.hero.dice import HeroPlayer, rolling
from phasekeeper.seats.menu import Button, Field, Group, Menu, Player, bare, legal_first

LOOK_BACK = 200  # steps in which his last attack is looked for

# Each is offered if the attack is legal with the figure beside it.
FIGURES = {
    "range": ("Range", 9),
    "velocity": ("Velocity", 1),
    "shots": ("Shots", 2),
    "push": ("Points Pushed", 1),
    "boost": ("Extra Charges", 1),
    "spread": ("Dice Spread", 1),
    "points": ("Active Points", 5),
    "level": ("Level of effect", 10),
}


def attack(player: HeroPlayer) -> Menu:
    player = Player(player.seat, player.who, player.having(**{"with": _weapon(player)}))
    words, anyway = _words(player), _anyway(player)
    figures, ocv = _odds(player, words)
    weapons = [
        Button(
            bare(name),
            go=player.having(dice="", points="", level="", **{"with": name, "and": ""}),
            chosen=name == _weapon(player),
        )
        for name in player.offers(f"attack {player['target']} with")
    ]
    fields = [
        Field(label, word, value=player[word])
        for word, (label, figure) in FIGURES.items()
        if player[word] or not player.fault(_words(player, **{word: str(figure)}), anyway)
    ]
    ways = [
        Button("Maneuver", bare(player["as"]), go=player.having(menu="maneuver", dice="")),
        Button("Another target", go=player.having(menu="targets", dice="")),
    ]
    if not player.fault(_words(player, at="chest"), anyway):
        ways.append(Button("Aim at", bare(player["at"]), go=player.having(menu="location", dice="")))
    given = ", ".join(f"{field.label} {field.value}" for field in fields if field.value)
    blank = player.having(dice="", **dict.fromkeys(FIGURES, ""))
    title = given or ", ".join(each.word for each in fields).capitalize()
    details = Group(title, [Button("Set", go=blank)], fields=fields, folded=True)
    return Menu(
        f"Attack {bare(player['target'])}" + (player["and"] and f", adding {bare(player['and'])}"),
        [
            Group("", weapons, "chips"),
            *([details] if fields else []),
            *rolling(player, words, "Attack"),
            Group("", ways),
            _extra(player, "and", "Combine with", f"attack {player['target']} with {_weapon(player)} and"),
            _extra(player, "using", "Use a talent", f"attack {player['target']} using"),
        ],
        player.choices,
        back={},
        text=figures,
        sums=ocv,
        barred=player.fault(words),
    )


def maneuver(player: HeroPlayer) -> Menu:
    anyway = _anyway(player)

    def button(name: str) -> Button:
        # With the attack chosen so far, or else the first that the maneuver can be made with.
        weapons = [_weapon(player), *player.offers(f"attack {player['target']} with")]
        ways = [{"as": name, "with": each, "velocity": ""} for each in weapons]
        way = next((each for each in ways if not player.fault(_words(player, **each), anyway)), ways[0])
        words = _words(player, **way)
        note = f"{bare(way['with'])}: {_odds(player, words)[0]}"
        return Button(bare(name), note, go=player.having(menu="attack", **way), barred=player.fault(words, anyway))

    buttons = legal_first(map(button, player.offers(f"attack {player['target']} as")))
    return Menu("Choose a maneuver", [Group("", buttons, "list")], player.choices, player.having(menu="attack"))


def location(player: HeroPlayer) -> Menu:
    def button(label: str, place: str) -> Button:
        return Button(label, _odds(player, _words(player, at=place))[0], go=player.having(menu="attack", at=place))

    places = [button(bare(each).capitalize(), each) for each in player.offers(f"attack {player['target']} at")]
    return Menu("Aim at", [Group("", [button("Anywhere", ""), *places])], player.choices, player.having(menu="attack"))


def targets(player: HeroPlayer) -> Menu:
    earlier = f"{player['target']}, " if player["target"] else ""
    buttons = player.targets(lambda name: player.having(menu="attack", target=earlier + name))
    back = player.having(menu="attack") if earlier else {}
    return Menu("Add a target" if earlier else "Choose a target", [Group("", buttons)], player.choices, back)


def _extra(player: HeroPlayer, word: str, title: str, offering: str) -> Group:
    """A choice of one or none, among those that the rules allow with the attack as it is."""
    chosen, anyway = player[word], _anyway(player)
    names = (name for name in player.offers(offering) if name != _weapon(player))
    buttons = [
        Button(bare(name), go=player.having(dice="", **{word: "" if name == chosen else name}), chosen=name == chosen)
        for name in names
        if name == chosen or not player.fault(_words(player, **{word: name}), anyway)
    ]
    return Group(title, buttons, "chips", folded=not chosen)


def _anyway(player: HeroPlayer) -> Sequence[Refusal]:
    """What stops him from doing anything just now, which says nothing of one choice or another."""
    return player.trial('act half "anything"').breaches


def _words(player: HeroPlayer, **changes: str) -> str:
    player = Player(player.seat, player.who, player.having(**changes))
    order = dict.fromkeys(("points", "and", "using", "as", "at", *FIGURES))  # `points` is of the attack before it
    clauses = "".join(f" {word} {player[word]}" for word in order if player[word])
    words = f"attack {player['target']} with {_weapon(player)}{clauses}"
    return next((way for way in _spread(player, words) if not player.fault(way)), words)


def _spread(player: HeroPlayer, words: str) -> Iterator[str]:
    """On several targets, what is neither an area nor Autofire is made as a Sweep or its like."""
    if "," in player["target"]:
        yield words
        maneuvers = maneuvers_of(player.state[player.who].sheet)
        yield from (f"{words} as {quote(name)}" for name, each in maneuvers.items() if each.rule == MAN_SWEEP)


def _weapon(player: HeroPlayer) -> str:
    if player["with"]:
        return player["with"]
    history, names = player.seat.history, [each.name for each in player.state[player.who].sheet.every_attack]
    commands = (c for step in islice(standing(history, history.fight), LOOK_BACK) for c in step.instruction.commands)
    used = (each.attack for each in commands if isinstance(each, MakeAttack) and each.who == player.who)
    return quote(next((name for name in used if name in names), names[0]))


def _odds(player: HeroPlayer, words: str) -> tuple[str, list[Sum]]:
    """Only his own side of the sums: the target's are a blank's."""
    try:
        preview = player.seat.parse(player.command(words)).preview
        answer = preview() if preview else None
    except Refusal:
        answer = None
    if answer is None or not isinstance(odds := answer.subject, Odds):
        return "", []
    parts = (f"{odds.ocv.label} {odds.ocv.total}", answer.data["damage"], f"{answer.data['end']} END")
    return " · ".join(filter(None, parts)), [player.seat.sight.sum(odds.ocv)]
