"""Asking a player for his dice, a throw at a time. Trying the command shows which are due."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from phasekeeper.domain.dice import stem
from phasekeeper.domain.hero.mechanic import POWERS
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.projections.players.known.hero import UNTOLD_DICE
from phasekeeper.seats.menu import Button, Field, Group, Menu, Player

HeroPlayer = Player[HeroState]

MOST_KEYS = 80  # on a pad; a total with more values than this is typed


class Pad(Struct, frozen=True):
    title: str
    word: str
    values: Sequence[int] = range(3, 19)


PADS = {
    "attack": Pad("Your Attack Roll, on 3d6", "roll"),
    "activation": Pad("Your Activation Roll, on 3d6", "activation"),
    "ego": Pad("Your EGO Roll, on 3d6", "ego"),
    "skill": Pad("Your roll, on 3d6", "roll"),
    "block": Pad("Your roll, on 3d6", "roll"),
    "breakout": Pad("Your Breakout Roll, on 3d6", "roll"),
    "location": Pad("The Hit Location, on 3d6", "location"),
    "stundie": Pad("The STUN Multiplier's die", "stundie", range(1, 7)),
}


def rolling(player: HeroPlayer, words: str, label: str) -> Iterator[Group]:
    """The pad for the next throw, or else a button with this label that sends the command."""
    words += player["dice"]
    if pad := _due(player, words):
        yield _keys(player, words, pad, is_last=_due(player, f"{words} {pad.word} {pad.values[0]}") is None)
        yield _engine(player, words)
    else:
        yield Group("", [Button(label, send=player.command(words), main=True)], "list")


def damage(player: HeroPlayer, hit: Hit) -> Menu:
    given, title = player["dice"], f"{hit.attack} on {hit.target}: roll {hit.damage}"
    words, at = f"damage{given}", player.having(menu="damage")
    if hit.damage == UNTOLD_DICE:
        text = "Only the GM knows how many dice get through. Ask, or have them rolled."
        return Menu(f"{hit.attack} hits {hit.target}", [_engine(player, "damage")], text=text)
    player = Player(player.seat, player.who, at)
    pads = _totals(player, hit)[len(given.split()) // 2 :]
    if not pads:
        groups = list(rolling(player, "damage", "Deal the damage"))
    else:
        lowest = f"{words} {pads[0].word} {pads[0].values[0]}"
        groups = [_keys(player, words, pads[0], is_last=not pads[1:] and _due(player, lowest) is None)]
    if not given:
        faces = Field(f"The {hit.damage.thrown} faces, with spaces between", "dice", "words")
        each_die = Group("Give each die", [Button("Send", send=player.command(words))], fields=[faces], folded=True)
        return Menu(title, [_engine(player, words), *groups, each_die])
    return Menu(title, groups, at, {})


def _totals(player: HeroPlayer, hit: Hit) -> list[Pad]:
    """What a player calls for this hit's dice, each from its least to its most."""
    dice, ends = hit.damage, [(face,) * hit.damage.thrown for face in (1, 6)]

    def between(least: int, most: int) -> range:
        return range(least, most + 1)

    if (power := POWERS.get(hit.form.power)) and not power.counts_both(hit.form):
        counts = between(*(power.count(dice, faces, player.state.edition) for faces in ends))
        return [Pad("The BODY on the dice" if power.counts_body else "The total on the dice", "total", counts)]
    totals = between(*map(dice.total, ends))
    if dice.killing:
        return [Pad("The BODY: the total on the dice", "body", totals)]
    stun = Pad("The STUN: the total on the dice", "stun", totals)
    body = Pad("The BODY: 0 for a 1, 2 for a 6, else 1", "body", between(*map(dice.normal_body, ends)))
    return [stun, body] if player.fault(f"damage stun {totals[0]}") else [stun]


def _due(player: HeroPlayer, words: str) -> Pad | None:
    own = player.seat.dice_for(words)
    due = next((each for each in map(stem, player.trial(words).rolls) if each in PADS and each in own), None)
    if due == "skill" and "skill" in player.offers(words):
        return Pad("The roll that the power requires, on 3d6", "skill")
    return PADS[due] if due else None


def _keys(player: HeroPlayer, words: str, pad: Pad, *, is_last: bool) -> Group:
    def key(value: int) -> Button:
        clause = f" {pad.word} {value}"
        if is_last:
            return Button(str(value), send=player.command(words + clause))
        return Button(str(value), go=player.having(dice=player["dice"] + clause))

    so_far = player["dice"] and f"So far: {player['dice'].strip()}."
    if len(pad.values) <= MOST_KEYS:
        return Group(pad.title, [key(value) for value in pad.values], "pad", so_far)
    onward = Button("Next", go=player.having(dice=f"{player['dice']} {pad.word}"))
    return Group(pad.title, [onward], text=so_far, fields=[Field(f"From {pad.values[0]} to {pad.values[-1]}", "dice")])


def _engine(player: HeroPlayer, words: str) -> Group:
    label = "Roll the rest for me" if player["dice"] else "Roll for me"
    return Group("", [Button(label, send=player.command(words), main=True)], "list")
