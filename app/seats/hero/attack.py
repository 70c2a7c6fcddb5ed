"""An attack: the target, then the roll. The attack is the one that he last used, until he chooses another."""

from collections.abc import Iterator, Sequence
from itertools import islice

from phasekeeper.domain.dice import stem
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.odds import Odds
from phasekeeper.domain.hero.attack.prepare import plain_attack
from phasekeeper.domain.hero.attack.ranges import doublings, free_range
from phasekeeper.domain.hero.maneuvers.sweep import MAN_SWEEP
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.powers.mental import LEVELS
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.terms import Sum
from phasekeeper.domain.timeline import standing
from phasekeeper.language.words import quote
from phasekeeper.seats.hero.dice import HeroPlayer, rolling
from phasekeeper.seats.menu import Button, Field, Group, Menu, Player, bare, legal_first

LOOK_BACK = 200  # steps in which his last attack is looked for
RANGE_KEYS = 5  # a longer range is typed

# Each is offered if the attack is legal with the figure beside it.
FIGURES = {
    "range": ("Range", 9),
    "velocity": ("Velocity", 1),
    "shots": ("Shots", 2),
    "push": ("Points Pushed", 1),
    "boost": ("Extra Charges", 1),
    "spread": ("Dice Spread", 1),
    "points": ("Active Points", 5),
}


def attack(player: HeroPlayer) -> Menu:
    player = Player(player.seat, player.who, player.having(**{"with": _weapon(player)}))
    words, anyway = _words(player), _as_it_is(player)
    figures, ocv = _odds(player, words)
    no_figures = dict.fromkeys(("dice", *FIGURES), "")
    weapons = [
        Button(
            bare(name),
            go=player.having(level="", **no_figures, **{"with": name, "and": ""}),
            chosen=name == _weapon(player),
        )
        for name in player.offers(f"attack {player['target']} with")
    ]
    ways = [
        Button("Maneuver", bare(player["as"]), go=player.having(menu="maneuver", dice="")),
        Button("Another target", go=player.having(menu="targets", dice="")),
    ]
    if not player.fault(_words(player, at="chest"), anyway):
        ways.append(Button("Aim at", bare(player["at"]), go=player.having(menu="location", dice="")))
    # With no Attack Roll to give, he would otherwise never be asked for the power's dice.
    sent = words if "attack" in map(stem, player.trial(words).rolls) else f"{words} wait"
    weapon, target = bare(_weapon(player)), bare(player["target"])
    deed, title = (
        (f"Use {weapon}", f"{weapon} on {target}") if weapon in _harmless(player) else ("Attack", f"Attack {target}")
    )
    return Menu(
        title + (player["and"] and f", adding {bare(player['and'])}"),
        [
            Group("", weapons, "chips"),
            _range(player, anyway),
            _level(player, anyway),
            _figures(player, anyway),
            *rolling(player, sent, deed),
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
    if not earlier and _harmless(player):
        buttons.append(Button(player.who, go=player.having(menu="attack", target=quote(player.who))))
    back = player.having(menu="attack") if earlier else {}
    return Menu("Add a target" if earlier else "Choose a target", [Group("", buttons)], player.choices, back)


def _range(player: HeroPlayer, anyway: Sequence[Refusal]) -> Group:
    """A key for each step of the penalty, as far as the attack reaches."""
    edition, typed = player.state.edition, player["range"][:9]
    steps = doublings(int(typed), edition) if typed.isdecimal() else 0
    distances = [free_range(edition) << step for step in range(RANGE_KEYS)]
    ways = {distance: _words(player, range=str(distance)) for distance in distances}
    ways = {distance: words for distance, words in ways.items() if not player.fault(words, anyway)}
    buttons = [
        Button(
            length(distance, edition),
            go=player.having(dice="", range=str(distance) if step else ""),
            chosen=step == steps,
        )
        for step, distance in enumerate(ways)
    ]
    attacks = player.state[player.who].sheet.every_attack
    is_ranged = any((each.name, each.kind) == (bare(_weapon(player)), "ranged") for each in attacks)
    return Group("Range, up to", buttons if is_ranged and len(buttons) > 1 else [], "scale")


def _level(player: HeroPlayer, anyway: Sequence[Refusal]) -> Group:
    def button(level: int) -> Button:
        word = str(level or "")
        return Button(
            f"+{level}" if level else "EGO", go=player.having(dice="", level=word), chosen=word == player["level"]
        )

    has_levels = not player.fault(_words(player, level=str(LEVELS[-1])), anyway)
    return Group("Level of effect", [*map(button, LEVELS)] if has_levels else [], "scale")


def _figures(player: HeroPlayer, anyway: Sequence[Refusal]) -> Group:
    fields = [
        Field(label, word, value=player[word])
        for word, (label, figure) in FIGURES.items()
        if player[word] or not player.fault(_words(player, **{word: str(figure)}), anyway)
    ]
    given = ", ".join(f"{field.label} {field.value}" for field in fields if field.value)
    return player.figures(given or ", ".join(each.word for each in fields).capitalize(), fields)


def _extra(player: HeroPlayer, word: str, title: str, offering: str) -> Group:
    """A choice of one or none, among those that the rules allow with the attack as it is."""
    chosen, anyway = player[word], _as_it_is(player)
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


def _as_it_is(player: HeroPlayer) -> Sequence[Refusal]:
    """The same, with what is against the attack already: one fault must not hide the choices that are open."""
    tried = player.trial(_words(player))
    return [*_anyway(player), *(tried.breaches if tried.state else ())]


def _words(player: HeroPlayer, **changes: str) -> str:
    player = Player(player.seat, player.who, player.having(**changes))
    order = dict.fromkeys(
        ("points", "and", "using", "as", "at", "level", *FIGURES)
    )  # `points` is of the attack before it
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
    # An Aid is not the first choice against a foe, nor a sword for a friend.
    is_friend, harmless = player.seat.sight.shows(bare(player["target"])), _harmless(player)
    every = [each.name for each in player.state[player.who].sheet.every_attack]
    history, names = player.seat.history, [name for name in every if (name in harmless) == is_friend] or every
    commands = (c for step in islice(standing(history, history.fight), LOOK_BACK) for c in step.instruction.commands)
    used = (each.attack for each in commands if isinstance(each, MakeAttack) and each.who == player.who)
    return quote(next((name for name in used if name in names), names[0]))


def _harmless(player: HeroPlayer) -> list[str]:
    fighter = player.state[player.who]
    return [each.name for each in fighter.sheet.attacks if plain_attack(player.state, fighter, each).harmless]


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
