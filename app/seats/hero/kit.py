"""What a seat may send in HERO, and the menus for all but attacks and levels."""

from collections.abc import Iterator

from phasekeeper.domain.dice import stem
from phasekeeper.domain.hero.attack.apply import DMG_PENDING
from phasekeeper.domain.hero.maneuvers.dive import DIVE
from phasekeeper.domain.hero.model.measures import length, one_hex
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.breakout import Feeding
from phasekeeper.domain.hero.powers.switches import is_on
from phasekeeper.domain.hero.time.speed import next_action
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.step import Instruction
from phasekeeper.language.words import quote
from phasekeeper.projections.hero.cv_sheet import status
from phasekeeper.projections.players.known.hero import UNTOLD_DICE
from phasekeeper.projections.view import Board
from phasekeeper.seats.hero import attack, dice
from phasekeeper.seats.hero.dice import HeroPlayer
from phasekeeper.seats.hero.levels import levels
from phasekeeper.seats.menu import Button, Choices, Field, Group, Kit, Menu, bare, legal_first
from phasekeeper.seats.seat import Grammar

# Damage never goes with the attack: dice that do not fit are refused only on a hit, which would tell the foe's DCV.
VERBS = {
    "attack": ("attack", "activation", "skill", "ego"),
    **dict.fromkeys(("switch", "shift", "move", "heal"), ("activation", "skill")),
    "damage": ("damage", "stundie", "location"),
    "abort": ("skill", "block"),
    **dict.fromkeys(("dive", "skill", "early", "weakness", "perceive", "bandage"), ("skill",)),
    "escape": ("strength", "activation"),
    **dict.fromkeys(("land", "squeeze", "throw", "reflect"), ("attack",)),
    "presence": ("damage",),
    "breakout": ("breakout",),
    "luck": ("luck",),
    **dict.fromkeys(("levels", "stand", "dodge", "block", "hold", "recover", "act", "aim"), ()),
    **dict.fromkeys(("suppress", "guard", "reload", "release", "dismiss", "sustain", "speed"), ()),
}
DIVE_KEYS = 12  # in hexes
# Each is offered by itself whenever it can be played.
_PRESSING = {
    "breakout": "Break out",
    "escape casual": "Shrug free",
    "escape": "Escape",
    "squeeze": "Squeeze",
    "throw": "Throw",
    "reflect": "Reflect it",
    "land": "Land the blow",
    "stand": "Stand up",
}
_AIMED = {
    "heal": "Heal",
    "bandage": "Stop Bleeding",
    "weakness": "Find Weakness",
    "perceive": "Look for a foe",
    "aim": "Set",
    "presence": "Presence Attack",
}
_ON_HIMSELF = ("heal", "bandage")


def home(player: HeroPlayer) -> Menu:
    state, fighter = player.state, player.state[player.who]
    if _owes_damage(state, player.who):
        return dice.damage(player, state.pending[0])
    pressing = [button for words, label in _PRESSING.items() if not (button := _doing(player, label, words)).barred]
    more = Button("More…", go={"menu": "more"})
    if not fighter.phase:
        aborting = Button("Abort…", "to a defence", go={"menu": "abort"}, barred=player.fault("abort dodge"))
        return Menu("Until your Phase", [Group("", [*pressing, aborting, more])])
    first = [Button("Levels…", go={"menu": "levels"})] if fighter.sheet.levels else []
    others = [_doing(player, word.capitalize(), word) for word in ("dodge", "block", "hold", "recover")]
    return Menu(
        "Your Phase",
        [
            Group("", [*pressing, *first, Button("Move…", go={"menu": "move"})]),
            Group("Attack", player.targets(lambda name: {"menu": "attack", "target": name}, foes=True)),
            Group("Or", [*others, *([Button("Abort…", go={"menu": "abort"})] if fighter.phase.held else []), more]),
        ],
    )


def do(player: HeroPlayer) -> Menu:
    """The dice of a command, or a last look at it."""
    words, label = player["words"], player["label"]
    return Menu(label, [*dice.rolling(player, words, label)], player.choices, {}, barred=player.fault(words))


def move(player: HeroPlayer) -> Menu:
    distance = "".join(f" {word}" for word in (player["distance"], player["by"] and f"by {player['by']}") if word)
    sends = [
        player.sending("Half Move", f"move{distance}", "and act after it", main=True),
        player.sending("Full Move", f"move full{distance}", "the whole Phase"),
    ]
    modes = [
        Button(bare(mode), go=player.having(by=mode), chosen=mode == player["by"])
        for mode in player.offers("move 1 by")
    ]
    field = Field(
        f"Distance, in {'inches' if player.state.edition == 5 else 'metres'}", "distance", value=player["distance"]
    )
    far = player.figures("", [field], folded=False)
    return Menu("Move", [far, Group("", modes, "chips"), Group("", sends)], player.choices, {})


def abort(player: HeroPlayer) -> Menu:
    anyway = player.trial("abort dodge").breaches

    def button(label: str, words: str) -> Button:
        go = {"menu": "dive", "abort": "abort"} if label == DIVE.name else _aborting(player, label, words)
        return Button(label, go=go, barred=player.fault(words, anyway))

    ways = [(bare(name), f"abort as {name}") for name in player.offers("abort as")]
    ways += [(f"Block with {bare(name)}", f"abort block with {name}") for name in _melee(player)]
    off = (name for name in player.offers("abort switch") if not is_on(player.state, player.who, bare(name)))
    ways += [(bare(name), f"abort switch {name}") for name in off]
    buttons = sorted(legal_first(button(*way) for way in ways), key=lambda each: each.label != "Dodge")
    text = "It costs your next Phase, or the one that you hold."
    return Menu("Abort", [Group("", buttons)], player.choices, {}, text, barred=next(iter(anyway), None))


def dive(player: HeroPlayer) -> Menu:
    """With the choice `abort`, he Aborts to it."""
    edition, verb = player.state.edition, "abort dive" if player["abort"] else "dive"
    anyway = player.trial(verb).breaches

    def button(distance: int) -> Button:
        words = f"{verb} {distance}"
        go = _aborting(player, DIVE.name, words) if player["abort"] else _doing(player, DIVE.name, words).go
        return Button(length(distance, edition), go=go, barred=player.fault(words, anyway))

    buttons = (button(hexes * one_hex(edition)) for hexes in range(1, DIVE_KEYS + 1))
    far = Group("How far", [each for each in buttons if not each.barred])
    return Menu(DIVE.name, [far], player.choices, {}, barred=next(iter(anyway), None))


def _aborting(player: HeroPlayer, label: str, words: str) -> Choices:
    has_levels = player.state[player.who].sheet.levels
    go = {"menu": "levels", "abort": words} if has_levels else {"menu": "do", "words": words}
    return go | {"label": f"Abort to {label}"}


def more(player: HeroPlayer) -> Menu:
    doing = Field("What you do", "", "text")
    acts = [
        Group(
            f"Another {size} Phase action",
            [Button("Send", send=player.command(f"act {size.lower()}"))],
            fields=[doing],
            folded=True,
        )
        for size in ("Half", "Full")
    ]
    return Menu("More", [Group("", legal_first(_rarer(player)), "list"), *acts, player.typing()], player.choices, {})


def aimed(player: HeroPlayer) -> Menu:
    """A verb that takes a target, and then perhaps a power."""
    verb, label = player["verb"], _AIMED.get(player["verb"], "")
    if not (target := player["target"]):
        buttons = player.targets(lambda name: player.having(target=name))
        own = [Button(player.who, go=player.having(target=quote(player.who)))] if verb in _ON_HIMSELF else []
        return Menu(label, [Group("", [*own, *(reversed(buttons) if own else buttons)])], player.choices, {})
    label, words = f"{label}: {bare(target)}", f"{verb} {target}"
    powers = [_at_once(player, f"With {bare(name)}", f"{words} with {name}") for name in player.offers(f"{words} with")]
    groups = [Group("", [each for each in powers if not each.barred] or [_doing(player, label, words)], "list")]
    if "damage" in player.seat.dice_for(words):
        total = Field("The total on the dice", "total")
        groups.append(Group("With your own dice", [Button("Send", send=player.command(words))], fields=[total]))
    return Menu(label, groups, player.choices, player.having(target=""))


def _rarer(player: HeroPlayer) -> Iterator[Button]:
    state, sheet = player.state, player.state[player.who].sheet
    yield Button("Attack or aid anyone…", go={"menu": "targets"})
    if sheet.levels:
        yield Button("Levels…", go={"menu": "levels"})
    for name in player.offers("switch"):
        word = "off" if is_on(state, player.who, bare(name)) else "on"
        yield _at_once(player, f"Switch {bare(name)} {word}", f"switch {name} {word}")
    for verb, label in _AIMED.items():
        if any(player.trial(f"{verb} {name}").state for name in _some_targets(player, verb)):
            yield Button(f"{label}…", go={"menu": "aimed", "verb": verb})
    yield Button(f"{DIVE.name}…", go={"menu": "dive"}, barred=player.fault("dive"))
    for name in player.offers("dodge as"):
        if bare(name) not in ("Dodge", "Block", DIVE.name):
            yield _doing(player, bare(name), f"dodge as {name}")
    yield from (_doing(player, f"Block with {bare(name)}", f"block with {name}") for name in _melee(player))
    rest = [
        (f"{verb.capitalize()} {bare(x)}", f"{verb} {x}")
        for verb in ("reload", "release", "dismiss")
        for x in player.offers(verb)
    ]
    fed = {each.attack for each in Feeding.every(state, by=player.who)}
    rest += [
        (f"Stop paying for {x.name}", f"sustain {quote(x.name)} off")
        if x.name in fed
        else (f"Pay to keep {x.name} up", f"sustain {quote(x.name)}")
        for x in sheet.attacks
        if x.kind == "mental"
    ]
    buttons = (
        _doing(player, label, words) for label, words in (*rest, ("Defense Maneuver", "guard"), ("Roll Luck", "luck"))
    )
    yield from (each for each in buttons if not each.barred)


def _some_targets(player: HeroPlayer, verb: str) -> list[str]:
    """Enough to tell whether he can do it at all. Foes are all alike, being blanks."""
    party = [quote(who) for who in player.state.combatants if player.seat.sight.shows(who)]
    return [*party, *[name for name in player.offers(verb) if name not in party][:1]]


def _melee(player: HeroPlayer) -> list[str]:
    own = {each.name for each in player.state[player.who].sheet.attacks if (each.kind, each.power) == ("hth", "damage")}
    return [name for name in player.offers("block with") if bare(name) in own]


def _doing(player: HeroPlayer, label: str, words: str) -> Button:
    return Button(label, go={"menu": "do", "words": words, "label": label}, barred=player.fault(words))


def _at_once(player: HeroPlayer, label: str, words: str) -> Button:
    """It sends the command, unless dice must be asked for first."""
    return _doing(player, label, words) if player.trial(words).rolls else player.sending(label, words)


def _check(state: HeroState, instruction: Instruction) -> None:
    if not any(command.completes for command in instruction.commands):
        return
    if any(roll.purpose != stem(roll.purpose) for roll in instruction.dice):
        raise BadInput("Give the damage of one hit at a time.")
    if instruction.dice and state.pending and state.pending[0].damage == UNTOLD_DICE:
        raise BadInput("Only the GM knows how many dice get through. Ask, or have them rolled.")


def _when(state: HeroState, board: Board, who: str) -> str:
    if _owes_damage(state, who):
        return "dice to roll"
    if state.acting not in (None, who) and not state[who].phase and next_action(state, state[who]) == state.tick:
        # That a foe has a Phase to come is not known, so only a friend or the one who is up is named.
        order = [row.name for row in board.rows]
        ahead = [row.name for row in board.rows[: order.index(who)] if row.standing == "waiting"]
        return f"this Segment, after {ahead[-1] if ahead else state.acting}"
    text = status(state, state[who]) if state.started else ""
    return text.removeprefix("Phase over, ").replace("acts in", "next Phase in Segment")


def _owes_damage(state: HeroState, who: str) -> bool:
    return bool(state.pending) and state.pending[0].who == who


def _is_due(state: HeroState, who: str) -> bool:
    phase = state[who].phase
    return _owes_damage(state, who) or (state.acting == who and phase is not None and not phase.held)


HERO = Kit(
    Grammar(VERBS, _check, untold=(DMG_PENDING,)),
    {
        "": home,
        **{each.__name__: each for each in (do, move, abort, dive, more, aimed, levels)},
        **{each.__name__: each for each in (attack.attack, attack.maneuver, attack.location, attack.targets)},
    },
    _when,
    _is_due,
)
