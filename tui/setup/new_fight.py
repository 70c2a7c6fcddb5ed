"""The new-fight screen: who fights, under which game and options, and what was made of their files."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen

from phasekeeper.domain.fight import open_fight
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.play import opening
from phasekeeper.domain.rulebook import TITLES, Refusal
from phasekeeper.domain.state import PARTY
from phasekeeper.language.roster import keys_to_add
from phasekeeper.rosters.document import Guess, typed_in
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.files import check_documents
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.library import save
from phasekeeper.rosters.party import RESTS
from phasekeeper.session import Session, Store, now
from phasekeeper.text import printable
from phasekeeper.tui.forecast.strips import ForecastStrip
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.panel import Ask, Pick
from phasekeeper.tui.setup.choosing import CoverPanel, FightPicker, tick
from phasekeeper.tui.setup.combatant import figured
from phasekeeper.tui.setup.details import about, problem_lines
from phasekeeper.tui.setup.form import Form, Review
from phasekeeper.tui.setup.library import LibraryPanel
from phasekeeper.tui.setup.picker import FilePicker
from phasekeeper.tui.setup.plan import Entrant, Plan
from phasekeeper.tui.widgets.keys import KeyBar
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text


class Step(NamedTuple):
    action: str
    help: str


class Doubt(NamedTuple):
    entrant: Entrant
    guess: Guess


class File(NamedTuple):
    """One with no combatant to show: it has problems, or holds only Moves."""

    source: int


class NewFightScreen(Screen[Session | None]):
    DEFAULT_CSS = """
    NewFightScreen Horizontal { height: 1fr; }
    NewFightScreen Menu { width: 2fr; min-width: 38; height: 1fr; }
    NewFightScreen #details { width: 3fr; height: 1fr; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s,ctrl+s", "start"),
        Binding("f", "files"),
        Binding("n", "type_in"),
        Binding("l,ctrl+f", "library"),
        Binding("k", "keep"),
        Binding("c", "carry"),
        Binding("p", "party"),
        Binding("o", "ask('forecast')"),
        Binding("m", "ask('matchups')"),
        Binding("plus,equals_sign", "more(1)"),
        Binding("minus", "more(-1)"),
        Binding("delete,backspace", "remove"),
        Binding("space", "choose"),
        Binding("pagedown", "read(1)", priority=True),
        Binding("pageup", "read(-1)", priority=True),
        Binding("escape", "leave"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._folder = Path.cwd()
        self._warned = False
        self.plan = Plan(store.catalogue.free_name("Fight"))
        self.menu, self.details, self.keys = Menu(classes="pane"), Text(id="details", classes="pane"), KeyBar()
        self.forecast = ForecastStrip()

    def compose(self) -> ComposeResult:
        yield Horizontal(self.menu, self.details)
        yield self.forecast
        yield self.keys

    def on_mount(self) -> None:
        self.menu.entitle("New fight")
        self._redraw()

    def on_menu_moved(self) -> None:
        self._describe()

    async def on_menu_chosen(self) -> None:
        await self.action_choose()

    async def action_choose(self) -> None:
        match self.menu.value:
            case Step(action):
                await self.run_action(action)
            case Entrant() as entrant:
                self._form(self.plan.table(entrant), lambda table: self._correct(entrant, table))
            case Doubt(entrant, guess):
                table = self.plan.table(entrant)
                self._ask(
                    CoverPanel(guess), lambda names: self._correct(entrant, guess.settled_in(table, names), guess)
                )
            case File():
                self._doing(self.plan.reload)
            case str(option):
                self._doing(lambda: self.plan.toggle(option))

    def action_start(self) -> None:
        plan = self.plan
        if plan.checked is None or not plan.checked.roster.sheets:
            self.details.show(problem_lines(plan.refusal) or [line("Nobody is here to fight yet. Add files with f.")])
            return
        try:
            self.dismiss(self._store.create_from(plan.name, plan.checked.roster, options=plan.options))
        except Refusal as refusal:
            self.details.show(problem_lines(refusal))

    def action_ask(self, question: str) -> None:
        """Of the fight as it is set up, which is held in memory for the purpose."""
        from phasekeeper.tui.answers import SCREENS

        plan = self.plan
        if plan.checked and self.forecast.display and not self.forecast.obstacle:
            session = Store(":memory:").create_from("Forecast", plan.checked.roster, options=plan.options)
            if found := session.send(question, at_table=True).subject:
                self.forecast.playing.stop()
                self.app.push_screen(SCREENS[type(found)](session, question, found), lambda _: self._foresee())

    def action_files(self) -> None:
        def add(paths: list[Path]) -> None:
            self._folder = paths[-1].parent
            self.plan.add_files(paths)

        self._ask(FilePicker(self._folder), add)

    def action_type_in(self) -> None:
        self._form({}, self.plan.add_typed)

    def action_carry(self) -> None:
        def ask_rest(fight: str) -> None:
            earlier, rests = self._store.open(fight), {text: rest for rest, text in RESTS.items()}
            earlier.party()  # if it has no party, that is said before the question
            pick = Pick("How long have they rested?", rests)
            self._ask(pick, lambda text: self.plan.add_party(earlier.party(rests[text])))

        self._doing(lambda: self._ask(FightPicker(self._store.fights()), ask_rest))

    def action_library(self) -> None:
        panel = LibraryPanel(self.plan.rules, any_game=not self.plan.documents)
        self._ask(panel, lambda chosen: self.plan.add_kept(*chosen))

    def action_keep(self) -> None:
        if isinstance(entrant := self.menu.value, Entrant):
            self._doing(lambda: self.notify(self._save(self.plan.table(entrant)), markup=False))

    def _save(self, table: Values) -> str:
        state = check_documents([*self.plan.catalogues(), typed_in(table)], self.plan.rules).state
        return printable(save(state, next(iter(state.combatants))))

    def action_rename(self) -> None:
        ask = Ask(
            "The fight's name", [line("It is listed, resumed and exported by this name.")], default=self.plan.name
        )
        self._ask(ask, lambda name: setattr(self.plan, "name", name))

    def action_game(self) -> None:
        self._doing(self.plan.next_game)

    def action_party(self) -> None:
        self._change(lambda table: table | {"side": "" if table.get("side", "").casefold() == PARTY else PARTY})

    def action_more(self, more: int) -> None:
        self._change(lambda table: table | {"count": max(1, table.get("count", 1) + more)})

    def action_remove(self) -> None:
        if isinstance(row := self.menu.value, File):
            self._doing(lambda: self.plan.remove(row.source))
        else:
            self._change(lambda _: None)

    def action_read(self, pages: int) -> None:
        self.details.scroll_by(pages * (self.details.size.height - 1))

    def action_leave(self) -> None:
        if self._warned or not self.plan.documents:
            self.dismiss(None)
        else:
            self._warned = True
            self.details.show([line(Span("s starts the fight. Escape again throws this setup away.", "warn"))])

    def _change(self, change: Callable[[Values], Values | None]) -> None:
        if isinstance(entrant := self.menu.value, Entrant):
            self._doing(lambda: self.plan.change(entrant, change(self.plan.table(entrant))))

    def _correct(self, entrant: Entrant, table: Values, guess: Guess | None = None) -> None:
        if kept := self.plan.correct(entrant, table, guess):
            self.notify(f"Saved in {kept.name}, and made again whenever this character is loaded.", markup=False)

    def _form(self, table: Values, keep: Callable[[Values], None]) -> None:
        rules, sound = self.plan.rules, self.plan.catalogues()

        def review(table: Values) -> Review:
            try:
                state = check_documents([*sound, typed_in(table)], rules).state
            except Refusal as refusal:
                return Review(refusal)
            return Review(figured=figured(state), state=state)

        title = table.get("name", "New combatant")
        self._ask(Form(title, keys_to_add(rules), READERS[rules].usual, table, review, self._save), keep)

    def _ask(self, screen: Screen[Any], keep: Callable[[Any], None]) -> None:
        self.app.push_screen(screen, lambda answer: self._doing(lambda: keep(answer)) if answer else None)

    def _doing(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Refusal as refusal:
            self._redraw()
            self.details.show(problem_lines(refusal))
        else:
            self._redraw()

    def _redraw(self) -> None:
        """The cursor stays in its place, so it comes to rest on Start when the first combatant arrives."""
        self.menu.show(list(self._items()), self.menu.cursor)
        self._describe()
        self._foresee()

    def _foresee(self) -> None:
        plan, state = self.plan, None
        with suppress(Refusal):  # starting the fight will report it
            if plan.checked:
                state = opening(open_fight(plan.rules, plan.options, plan.checked.roster.commands, "", now())).state
        self.forecast.follow(state)

    def _items(self) -> Iterator[Item]:
        plan = self.plan
        if plan.documents:
            verdict = Span("  mend what is wrong first", "bad") if plan.refusal else ""
            yield Item(line(Span("Start the fight", "bold good"), verdict), Step("start", ""))
        yield Item(line(Span("Combatants", "accent")))
        for source, document in enumerate(plan.documents):
            if not (tables := plan.tables(source)):
                yield Item(line(Span(document.name, "bad" if plan.refusal else "dim")), File(source))
            for row, table in enumerate(tables):
                many = f" ×{table['count']}" if table.get("count", 1) > 1 else ""
                side = Span(f"  {table.get('side', '')}", "dim")
                yield Item(line(Span(f"{table['name']}{many}", "bold"), side), entrant := Entrant(source, row))
                for guess in document.guesses:
                    mark = Span("  ✓ ", "good") if guess.settled else Span("  ? ", "bold warn")
                    covers = ", ".join(guess.covers) or "nothing yet"
                    yield Item(line(mark, f"{guess.name}: {covers}"), Doubt(entrant, guess), indent=4)
        yield _step(
            "+ Files…", "files", "Hero Designer files, spreadsheets (Excel, ODS, CSV), TOML rosters and Move cards."
        )
        yield _step(
            "+ From the library…", "library", "Stock foes, and anyone you have saved. Type 6 ag for six Agents."
        )
        yield _step("+ Type one in…", "type_in", "A form for one combatant, or for six of the same.")
        yield _step("+ The party of an earlier fight…", "carry", "Those on the party's side come along, rested or not.")
        yield Item(line(Span("Fight", "accent")))
        yield _step(f"Name: {plan.name}", "rename", "Enter changes it.")
        yield _step(TITLES[plan.rules], "game", "Enter changes the game. Files that tell theirs set it.")
        for option in RULESETS[plan.rules].options:
            yield Item(line(tick(option in plan.options), option), option)

    def _describe(self) -> None:
        self._warned = False
        keys = [("enter", "choose"), ("f", "files"), ("l", "library"), ("n", "type one in"), ("c", "carry party")]
        lines: list[Line] = []
        match self.menu.value:
            case Step("start"):
                lines = about(self.plan)
            case Step(_, text):
                lines = [line(text)]
            case Entrant() as entrant:
                lines = about(self.plan, entrant, self.details.size.width)
                keys = [("enter", "edit"), ("p", "party"), ("+", "more"), ("k", "keep in library")]
                keys += [("backspace", "out"), ("pagedown", "read on")]
            case Doubt(_, guess):
                lines = [line(guess.note), (), line(Span("Enter corrects it. That is kept beside the file.", "dim"))]
            case File(source) if self.plan.is_party(source):
                lines = [line("Its whole party is in the files, with the wounds from that fight.")]
            case File():
                lines = problem_lines(self.plan.refusal) or [line("It adds no combatant.")]
                keys = [("enter", "read it again"), ("delete", "leave it out")]
            case str(option):
                lines = [line(RULESETS[self.plan.rules].options[option].text)]
        self.details.show(lines)
        self.keys.show([("s", "start"), *keys, ("escape", "back")])


def _step(label: str, action: str, text: str) -> Item:
    return Item(line(label), Step(action, text))
