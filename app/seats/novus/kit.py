"""What a seat may send in Novus, and the menus for all but the declaration."""

from collections.abc import Iterator

from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.boons import BOONS, spendable
from phasekeeper.domain.novus.building import guards
from phasekeeper.domain.novus.catalogue import STATS
from phasekeeper.domain.novus.clock import ROUND_DECLARE, lost_target
from phasekeeper.domain.novus.initiative import RollInitiative, is_awaited
from phasekeeper.domain.novus.reactions import is_reflex
from phasekeeper.domain.novus.resolve import may_roll
from phasekeeper.domain.novus.snags import SNAGS
from phasekeeper.domain.novus.state import DECLARING, Blow, NovusState, Planned
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import INPUT, BadInput
from phasekeeper.domain.step import Instruction
from phasekeeper.language.novus.writing import spelt
from phasekeeper.language.words import quote
from phasekeeper.projections.novus.action_points import current_bonus, status
from phasekeeper.projections.novus.moves import offered
from phasekeeper.projections.novus.phrases import phrase
from phasekeeper.projections.view import Board
from phasekeeper.seats.menu import Button, Choices, Field, Group, Kit, Menu, Player, bare, legal_first
from phasekeeper.seats.novus import declaring
from phasekeeper.seats.novus.declaring import NovusPlayer
from phasekeeper.seats.seat import Grammar

VERBS = {
    "resolve": ("attack", "fate"),
    "cancel": ("block",),
    **{verb: (verb,) for verb in ("initiative", "snag", "save", "aid")},
    **dict.fromkeys(("declare", "attack", "forgo", "boon", "fate", "delay"), ()),
}


def home(player: NovusPlayer) -> Menu:
    state, fighter = player.state, player.state[player.who]
    if not state.started and fighter.initiative is None:
        return roll(Player(player.seat, player.who, {"menu": "roll", "words": "initiative", "label": "Initiative"}))
    if state.started and state.wave == DECLARING and not (fighter.declared or fighter.disability):
        return declaring.declare(player)
    blow = state.blows.get(player.who)
    if _has_points(blow):
        return points(player)
    if may_roll(state, fighter):
        return resolve(player)
    buttons = [Button("Declare afresh…", go={"menu": "declare"})] if state.started and state.wave == DECLARING else []
    buttons += [Button("Boons by Fate…", go={"menu": "points"})] if blow and blow.hit and fighter.sheet.fate else []
    return Menu("Until your turn", [Group("", [*buttons, *_cancels(player), _MORE])])


def declare(player: NovusPlayer) -> Menu:
    return declaring.declare(player) if player.state.wave == DECLARING else home(player)


def resolve(player: NovusPlayer) -> Menu:
    state, fighter = player.state, player.state[player.who]
    if (planned := may_roll(state, fighter)) is None:
        return home(player)
    forgo = player.sending("Give it up", "forgo")
    if lost_target(state, planned) and not player["target"]:
        buttons = player.targets(lambda name: {"menu": "resolve", "target": name}, foes=True)
        return Menu("Your target is gone", [Group("Attack instead", buttons), Group("", [forgo, _MORE])])
    player = Player(player.seat, player.who, player.having(menu="resolve"))
    words = (
        "resolve" + (player["target"] and f" at {player['target']}") + (player["fate"] and f" fate {player['fate']}")
    )
    legal = (str(count) for count in range(1, 10) if not player.fault(f"{words} fate {count}"))
    fate = [Button(count, go=player.having(fate=count), chosen=count == player["fate"]) for count in legal]
    groups = [*_rolling(player, words), Group("Add Fate dice", fate, "chips", folded=True), Group("", [forgo, _MORE])]
    return Menu(
        f"Roll: {bare(player['target']) or _what(player, planned)}",
        groups,
        player.choices,
        back={} if len(player.choices) > 1 else None,
        sums=[player.seat.sight.sum(current_bonus(state, fighter))],
        barred=player.fault(words),
    )


def roll(player: NovusPlayer) -> Menu:
    words = player["words"]
    if words == "initiative" and (player.state.started or player.state[player.who].initiative is not None):
        return home(player)
    back: Choices | None = None if words == "initiative" and not player["faces"] else {}
    return Menu(player["label"], [*_rolling(player, words)], player.choices, back, barred=player.fault(words))


def points(player: NovusPlayer) -> Menu:
    if (blow := player.state.blows.get(player.who)) is None:
        return home(player)
    left = counted(blow.boons + blow.head_boons, "Boon Point") if blow.hit else counted(blow.snags, "Snag Point")
    buttons = list(_spending(player, blow))
    rolling = (
        [Button("On to your roll", go={"menu": "resolve"})] if may_roll(player.state, player.state[player.who]) else []
    )
    groups = [
        Group("", [*(each for each in buttons if not each.barred), *rolling], "list"),
        Group("What you cannot buy, and why", [each for each in buttons if each.barred], "list", folded=True),
    ]
    return Menu(f"Spend {left}", groups, player.having(menu=player["menu"]), {} if player["menu"] else None)


def whom(player: NovusPlayer) -> Menu:
    """Finishes `words` with a target."""
    names = [each.label for each in player.targets(lambda name: {})]
    buttons = [player.sending(name, f"{player['words']} {quote(name)}") for name in names]
    return Menu(player["label"], [Group("", legal_first(buttons))], player.choices, {})


def more(player: NovusPlayer) -> Menu:
    def saving(stat: str) -> Button:
        return Button(stat.title(), go={"menu": "roll", "words": f"save {stat}", "label": f"{stat.title()} Save"})

    aid = player.targets(lambda name: {"menu": "roll", "words": f"aid {name}", "label": f"First Aid: {bare(name)}"})
    delay = Button("Delay", send=player.command("delay"))
    groups = [
        Group("", [*_cancels(player)]),
        Group("Delay", [delay], fields=[Field("Until which Initiative Point", "")], folded=True),
        Group("Make a Save", [*map(saving, STATS)], "chips", folded=True),
        Group("Give First Aid", aid[::-1], folded=True),
        player.typing(),
    ]
    return Menu("More", groups, player.choices, {})


_MORE = Button("More…", go={"menu": "more"})


def _rolling(player: NovusPlayer, words: str) -> Iterator[Group]:
    """A die at a time, until the faces make a whole roll: one that explodes or implodes needs more."""
    faces = player["faces"].split()

    def key(face: str) -> Button:
        thrown = " ".join((*faces, face))
        whole = f"{words} roll {thrown}"
        if faces and all(each.rule != INPUT for each in player.trial(whole).breaches):
            return Button(face, send=player.command(whole))
        return Button(face, go=player.having(faces=thrown))

    which = ("Your first d10", "Your second d10")[len(faces)] if len(faces) < 2 else "Your next reroll"
    so_far = f"So far: {', '.join(faces)}." if faces else ""
    so_far += " The first die's rerolls come before the second's." if faces[1:] else ""
    yield Group(which, [key(str(face)) for face in range(1, 11)], "pad", so_far)
    if not faces:
        yield Group("", [Button("Roll for me", send=player.command(words), main=True)], "list")


def _has_points(blow: Blow | None) -> bool:
    return bool(blow and (blow.boons or blow.head_boons or blow.snags))


def _what(player: NovusPlayer, planned: Planned) -> str:
    assert isinstance(planned.action, Attack | Cast)
    return player.seat.sight.words(phrase(planned.action), "your attack")


def _cancels(player: NovusPlayer) -> Iterator[Button]:
    if player.state.started and player.state.wave != DECLARING:
        for guard in guards(player.state, player.who):
            if is_reflex(move := player.state.move(guard.move)):
                yield player.sending(f"Cancel into {offered(move)}", f"cancel {spelt(player.state, player.who, guard)}")


def _spending(player: NovusPlayer, blow: Blow) -> Iterator[Button]:
    """One that scales is offered at each price that he can pay."""
    offers = [
        (f"boon {quote(boon.name)}", boon.name, price, boon.text)
        for boon in (BOONS.values() if blow.hit else ())
        for price in range(boon.price, max(boon.price, spendable(blow, boon.name) * boon.scales) + 1)
    ]
    offers = [(f"{words} {price}", name, price, text) for words, name, price, text in offers]
    offers += [(f"snag {quote(x.name)}", x.name, x.price, x.text) for x in (() if blow.hit else SNAGS.values())]
    for words, name, price, text in offers:
        label = f"{name} · {price}"
        if "at" in player.offers(words):
            barred = player.fault(f"{words} at {quote(blow.action.target or player.who)}")
            yield Button(label, text, go={"menu": "whom", "words": f"{words} at", "label": name}, barred=barred)
        else:
            yield player.sending(label, words, text)
    if blow.hit:
        yield player.sending("Buy a Boon Point with Fate", "fate boon")
    else:
        yield player.sending("Cancel a Snag Point with Fate", "fate snag")


def _check(state: NovusState, instruction: Instruction) -> None:
    for command in instruction.commands:
        if isinstance(command, RollInitiative) and state[command.who].initiative is not None:
            raise BadInput(f"{command.who} has rolled initiative. Only the GM can change it.")


def _when(state: NovusState, board: Board, who: str) -> str:
    fighter = state[who]
    if _has_points(state.blows.get(who)):
        return "points to spend"
    if may_roll(state, fighter):
        return "to roll"
    if not state.started or state.acting == who or not is_awaited(fighter, state.wave):
        return status(state, fighter)
    order = [row.name for row in board.rows][:: -1 if state.wave == DECLARING else 1]
    ahead = [name for name in order[: order.index(who)] if name == state.acting or is_awaited(state[name], state.wave)]
    verb = "declares" if state.wave == DECLARING else "acts"
    return f"{verb} after {ahead[-1]}" if ahead else f"{verb} next"


def _is_due(state: NovusState, who: str) -> bool:
    fighter = state[who]
    if not state.started:
        return fighter.initiative is None
    to_declare = state.acting == who and state.wave == DECLARING and not fighter.declared
    return to_declare or _has_points(state.blows.get(who)) or may_roll(state, fighter) is not None


NOVUS = Kit(
    Grammar(VERBS, _check, untold=(ROUND_DECLARE,)),
    {"": home, **{each.__name__: each for each in (declare, declaring.attack, resolve, roll, points, whom, more)}},
    _when,
    _is_due,
)
