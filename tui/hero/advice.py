"""Advice on levels. Pick the target and the attack, sort by any column, and apply a split with one key."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.hero.advice.ranking import Advice, Choice, advise
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.model.attack import PLAIN
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.language.hero.advice import COLUMNS, NO_LEVELS, RankedAdvice, levels_command
from phasekeeper.language.interpreter import complete
from phasekeeper.language.words import quote
from phasekeeper.projections.games import view_of
from phasekeeper.session import Session
from phasekeeper.tui.actors import NOBODY, prefix
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.hero.actor import comrades, foes_first, hero_state
from phasekeeper.tui.paint import Line, Span, fit, line, looking
from phasekeeper.tui.panel import Ask, Panel, Pick
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Painted, Text

WIDTH = 7  # of a column of figures
LEAD = 19  # of the CVs and dice before them

MEANINGS = {
    "hit": "the chance to hit",
    "stun": "the STUN that he can expect to get past defences",
    "body": "the BODY that he can expect to get past defences",
    "stuns": "the chance to Stun",
    "taken": "the least STUN taken in return",
    "wounds": "the least BODY taken in return",
    "net": "STUN dealt less STUN taken",
}


class AdvicePanel(Panel[Draft]):
    DEFAULT_CSS = """
    AdvicePanel #exchange { height: 3; padding: 0 1; }
    AdvicePanel #headings { height: 1; }
    """
    KEYS = (("enter", "apply"), ("right", "sort"), ("t", "target"), ("a", "attack"), ("c", "counter"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,s", "sort(1)"),
        Binding("left", "sort(-1)"),
        Binding("t", "pick('target')"),
        Binding("a", "pick('with')"),
        Binding("m", "pick('as')"),
        Binding("c", "pick('against')"),
        Binding("r", "pick('range')"),
        Binding("g", "just_one"),
    ]

    def __init__(self, session: Session, selected: str | None, ranked: RankedAdvice | None = None) -> None:
        """`counsel` is the answer to a question that was typed."""
        self._state = state = hero_state(session)
        self._who = ranked.advice.attack.who if ranked else selected or ""
        if not ranked and not (selected and state[selected].sheet.levels):
            raise BadInput(NOBODY if selected is None else f"{selected} has no Combat Skill Levels.")
        self._targets = _targets(state, state[self._who])
        super().__init__(f"Advice on {self._who}'s levels")
        self._together = len(band := comrades(state, state[self._who])) > 1 and self._who in band
        self.add_class("tall")
        self._session = session
        self._by = ranked.by if ranked else "net"
        usual = MakeAttack(self._who, (self._targets[0],), state[self._who].sheet.every_attack[0].name)
        self._attack = ranked.advice.attack if ranked else usual
        self._against = ranked.advice.counter.attack if ranked else None
        self._advice: Advice | None = None
        self._menu, self._built = Menu(numbered=True), Text(id="built")
        self._exchange, self._headings = Text(id="exchange", indent=0), Text(id="headings")

    def body(self) -> ComposeResult:
        yield from (self._exchange, self._headings, self._menu, self._built)

    def on_mount(self) -> None:
        self._weigh()

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self._list(self._menu.cursor))

    def on_menu_moved(self) -> None:
        if self._advice and (choice := self._menu.value):
            fault = self._advice.fault
            self._built.show(
                [
                    command_line(self._command(choice) or NO_LEVELS),
                    *([refusal_line(Refusal(*fault))] if fault else []),
                    line(Span(f"Ranked by {MEANINGS[self._by]}. Misses count as nothing.", "dim")),
                ]
            )

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        command = self._command(message.value)
        self.dismiss(Draft(command) if command else None)

    def on_painted_clicked(self, message: Painted.Clicked) -> None:
        message.stop()
        match message.target:
            case ("by", str(merit)):
                self._by = merit
                self._list()
            case ("pick", str(part)):
                self.action_pick(part)

    def action_just_one(self) -> None:
        self._together = False
        self._list(self._menu.cursor)

    def action_sort(self, step: int) -> None:
        merits = list(COLUMNS)
        self._by = merits[(merits.index(self._by) + step) % len(merits)]
        self._list()

    def action_pick(self, part: str) -> None:
        take = partial(self._take, part)
        if part == "range":
            self.app.push_screen(Ask("Range", [line("How far away is the target?")], default="0"), take)
        elif part == "target":
            self.app.push_screen(Pick("Choose the target", self._targets), take)
        else:
            start = f"{quote(self._who)}: advise {quote(self._attack.targets[0])} {part} "
            names = [word.strip('"') for word in complete(self._session.history, start).candidates]
            title = {"with": "attack", "as": "maneuver", "against": "attack expected in return"}[part]
            self.app.push_screen(Pick(f"Choose the {title}", names), take)

    def _take(self, part: str, word: str | None) -> None:
        match part, word:
            case "target", str():
                self._attack, self._against = replace(self._attack, targets=(word,)), None
            case "with", str():
                self._attack = replace(self._attack, attack=word)
            case "as", str():
                self._attack = replace(self._attack, maneuver=word, how=PLAIN)
            case "range", str() if word.isdecimal() and len(word) < 7:
                self._attack = replace(self._attack, range=int(word))
            case "against", str():
                self._against = word
            case _:
                return
        self._weigh()

    def _weigh(self) -> None:
        try:
            self._advice = advise(self._state, self._attack, self._against)
        except Refusal as refusal:
            self._advice = None
            self._built.show([refusal_line(refusal)])
        attack, against = self._attack, self._advice.counter.attack if self._advice else self._against or "…"
        self._exchange.show(
            [
                (*_choice("t", "target", attack.targets[0]), *_choice("c", "against", against)),
                (
                    *_choice("a", "with", attack.attack),
                    *_choice("m", "as", attack.maneuver),
                    *_choice("r", "range", str(attack.range)),
                ),
            ]
        )
        self._list()

    def _list(self, cursor: int = 0) -> None:
        headings = (
            Span(
                f"{'▼' if merit == self._by else ''}{text}".rjust(WIDTH),
                "bold accent" if merit == self._by else "dim",
                ("by", merit),
            )
            for merit, (text, _) in COLUMNS.items()
        )
        self.keys.show(
            [self.KEYS[0], *([("g", "just one")] if self._together else []), *self.KEYS[1:], ("escape", "close")]
        )
        self._headings.show([line(Span(f"   {'OCV DCV  Dice':{LEAD}}", "dim"), *headings)])
        self._menu.show([*map(self._item, self._advice.ranked(self._by))] if self._advice else (), cursor)
        self.on_menu_moved()

    def _item(self, choice: Choice) -> Item:
        lead = fit(f"{choice.ocv:>3} {choice.dcv:>3}  {choice.damage or '-'}", LEAD)
        cells = [
            Span(cell(choice).rjust(WIDTH), "bold" if merit == self._by else "") for merit, (_, cell) in COLUMNS.items()
        ]
        room = self._menu.size.width - LEAD - WIDTH * len(cells) - 5
        shares = self._command(choice).partition("levels ")[2]
        return Item(line(lead, *cells, Span(fit(f"  {shares}", room), "dim") if room > 12 else ""), choice)

    def _command(self, choice: Choice) -> str:
        state, who = self._state, self._who
        command = levels_command(state, who, choice.split).removeprefix(prefix(state, who))
        return command and prefix(state, who, together=self._together) + command


def _choice(key: str, part: str, value: str) -> Line:
    return looking(
        line(Span(f"{key} ", "bold accent"), Span(f"{part} ", "dim"), Span(value, "bold"), "   "), "", ("pick", part)
    )


def _targets(state: HeroState, fighter: Fighter) -> list[str]:
    if names := [row.name for row in foes_first(state, fighter, view_of(state).board(state))]:
        return names
    raise BadInput(f"There is nobody for {fighter.name} to attack.")
