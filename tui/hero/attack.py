"""An attack in two keys: the target, then the attack. The dice are then typed in the input line."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.hero.maneuvers.sweep import MAN_SWEEP, is_offered
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.state import Fighter
from phasekeeper.domain.state import Sheet
from phasekeeper.language.interpreter import complete
from phasekeeper.language.preview import preview, trial
from phasekeeper.language.words import quote
from phasekeeper.projections.games import view_of
from phasekeeper.session import Session
from phasekeeper.tui.actors import members, pattern, prefix
from phasekeeper.tui.hero.actor import actor, comrades, foes_first, hero_state
from phasekeeper.tui.paint import Span, bar, fit, line
from phasekeeper.tui.panel import Ask, Draft, Panel, command_line, refusal_line
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

Choice = Literal["target", "attack", "maneuver"]

QUESTIONS = {"range": "How far away is the target?", "velocity": "At what velocity?", "shots": "How many shots?"}
AMONG = "among "
NAME_WIDTH, ODDS_WIDTH = 20, 60


def _is_with(one: Sheet, other: Sheet) -> bool:
    """Those who have no side are taken to be on the same one."""
    return one.is_friend(other) or not (one.side or other.side)


def _several(targets: list[str]) -> bool:
    return len(targets) > 1 or any("*" in each for each in targets)


class AttackPanel(Panel[Draft]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "maneuver"),
        Binding("r", "ask('range')"),
        Binding("w", "words"),
        Binding("t", "another"),
        Binding("s", "share"),
        Binding("b", "ask('shots')"),
        Binding("g", "together"),
        Binding("backspace,left", "back"),
    ]

    def __init__(self, session: Session, selected: str | None) -> None:
        self._state = state = hero_state(session)
        self._fighter: Fighter = actor(state, selected)
        super().__init__("Attack")
        self._session = session
        self._together = len(comrades(state, self._fighter)) > 1
        self._choosing: Choice = "target"
        self._targets: list[str] = []
        self._attacks = {quote(attack.name): attack for attack in self._fighter.sheet.every_attack}
        sheet = self._fighter.sheet
        self._maneuvers = {
            quote(name): each for name, each in maneuvers_of(sheet).items() if is_offered(each, sheet.edition)
        }
        self._words = {"attack": next(iter(self._attacks)), "maneuver": "", "range": "", "velocity": "", "shots": ""}
        self._shared = False  # each of the group takes one of the targets
        self._menu, self._built = Menu(numbered=True), Text(id="built")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._built

    def on_mount(self) -> None:
        self._offer("target")

    def on_menu_moved(self) -> None:
        command = self._command(self._menu.value)
        found = preview(self._session.history, command)
        fault = [refusal_line(found.refusal)] if found.refusal else []
        self._built.show([command_line(command), *fault, *(line(Span(text, "dim")) for text in found.lines[1:])])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self._choosing == "attack":
            several = self._together or _several(self._targets)
            self.dismiss(Draft(f"{self._command(message.value)} roll{'s' if several else ''} ", send=False))
        elif self._choosing == "target":
            self._targets.append(message.value)
            self._offer("attack")
        else:
            self._words |= {"maneuver": message.value, "attack": self._attack_for(message.value), "velocity": ""}
            self._offer("attack")
            if self._maneuvers[message.value].velocity:
                self.action_ask("velocity")

    def action_maneuver(self) -> None:
        if self._choosing == "attack":
            self._words["attack"] = self._menu.value
            self._offer("maneuver")

    def action_ask(self, word: str) -> None:
        def take(answer: str | None) -> None:
            if answer and not answer.isdecimal():
                self.notify(f"The {word} is a whole number.", severity="warning")
                return
            self._words[word] = answer or ""
            self._offer(self._choosing, self._menu.cursor)

        self.app.push_screen(Ask(word.capitalize(), [line(QUESTIONS[word])]), take)

    def action_words(self) -> None:
        """The rest of an attack's words, such as a Hit Location or a modifier, are added in the line."""
        self.dismiss(Draft(f"{self._command(self._menu.value)} ", send=False, with_words=True))

    def action_another(self) -> None:
        self._offer("target")

    def action_share(self) -> None:
        """One more target for the group to share. One who is named twice has twice the attackers."""
        if self._together and self._targets and not self._targets[0].startswith(AMONG):
            self._shared = True
            self._offer("target")

    def action_together(self) -> None:
        self._together = not self._together and len(comrades(self._state, self._fighter)) > 1
        if self._shared or any(each.startswith(AMONG) for each in self._targets):
            self._targets, self._shared, self._choosing = [], False, "target"
        self._offer(self._choosing, self._menu.cursor)

    def action_back(self) -> None:
        if self._choosing == "maneuver":
            self._offer("attack")
        else:
            self._targets[-1:] = []
            self._offer("target")

    def _command(self, choice: str | None) -> str:
        """The command as it would be with this choice in the list now shown."""
        words = self._words | {self._choosing: choice or ""}
        targets = [*self._targets, words["target"]] if self._choosing == "target" else self._targets
        attack = self._attack_for(choice) if choice and self._choosing == "maneuver" else words["attack"]
        keys = (("as", "maneuver"), ("range", "range"), ("velocity", "velocity"), ("shots", "shots"))
        extras = "".join(f" {key} {words[name]}" for key, name in keys if words[name])
        start = prefix(self._state, self._fighter.name, together=self._together)
        shared = self._shared and bool(targets[1:])
        command = f"{start}attack {AMONG * shared}{', '.join(targets)} with {attack}{extras}"
        return self._spread(command) if _several(targets) and not shared else command

    def _spread(self, command: str) -> str:
        """On several targets, what is neither an area nor Autofire is made as a Sweep or its like."""
        ways = [command, *(f"{command} as {name}" for name, each in self._maneuvers.items() if each.rule == MAN_SWEEP)]
        return next((way for way in ways if not trial(self._session.history, way).breaches), command)

    def _attack_for(self, maneuver: str) -> str:
        """The attack chosen so far, or else the first that the maneuver can be made with."""
        names, kinds = (self._words["attack"], *self._attacks), self._maneuvers[maneuver].kinds
        return next((name for name in names if self._attacks[name].kind in kinds), names[0])

    def _offer(self, choosing: Choice, cursor: int = 0) -> None:
        self._choosing = choosing
        who = (
            f"{self._fighter.sheet.group} ×{len(comrades(self._state, self._fighter))}"
            if self._together
            else self._fighter.name
        )
        self.entitle(f"{who}: choose the {choosing}")
        if choosing == "target":
            items = sorted(
                (*self._group_items(), *self._target_items(), *self._everyone()), key=lambda item: item.greyed
            )
        elif choosing == "attack":
            names = list(self._attacks)
            items, cursor = [*map(self._with_odds, names)], cursor or names.index(self._words["attack"])
        else:
            start = prefix(self._state, self._fighter.name, together=False)
            names = list(complete(self._session.history, f"{start}attack {self._targets[0]} as ").candidates)
            items = sorted(map(self._with_odds, names), key=lambda item: item.greyed)
        self._menu.show(items, cursor)
        self.on_menu_moved()
        more = [("m", "maneuver"), ("t", "+target"), ("w", "more")] if choosing == "attack" else []
        attacks = self._attacks.values() if choosing == "attack" else ()
        more[:0] = [("b", "burst")] if any(each.autofire for each in attacks) else []
        group = [*([("s", "share out")] if more else []), ("g", "just one")] if self._together else []
        self.keys.show([("enter", "pick"), *group, ("r", "range"), *more, ("backspace", "back"), ("escape", "close")])

    def _target_items(self) -> Iterator[Item]:
        board = view_of(self._state).board(self._state)
        for row in foes_first(self._state, self._fighter, board) or board.rows:
            health, dcv = row.gauges[0], row.values[board.columns.index("DCV")]
            figures = f" {health.name.upper()} {health.now:>3}   DCV {dcv:<6} "
            text = line(
                Span(fit(row.name, self._room), "bold"),
                bar(health.now, health.full, 6),
                figures,
                Span(", ".join(row.tags), "warn"),
            )
            friend = self._fighter.sheet.is_friend(self._state[row.name].sheet)
            yield Item(text, quote(row.name), greyed=friend or row.standing == "out")

    def _everyone(self) -> Iterator[Item]:
        """A group can share out all the foes who are still up."""
        board, sheet = view_of(self._state).board(self._state), self._fighter.sheet
        foes = [
            row.name for row in board.rows if row.standing != "out" and not _is_with(sheet, self._state[row.name].sheet)
        ]
        if self._together and foes[1:] and not self._targets:
            text = line(Span(fit("Share them out", self._room), "bold"), ", ".join(foes))
            yield Item(text, AMONG + ", ".join(map(quote, foes)))

    @property
    def _room(self) -> int:
        """For a name, which the odds follow."""
        names = (*self._state.combatants, *self._attacks, *self._maneuvers)
        return max(NAME_WIDTH, min(max(map(cell_len, names)) + 1, self.app.size.width - ODDS_WIDTH))

    def _group_items(self) -> Iterator[Item]:
        """One who has an area attack can take in a whole group of foes at once."""
        state, sheet = self._state, self._fighter.sheet
        if any(attack.has("area") or attack.has("explosion") for attack in sheet.attacks):
            foes = (each.sheet for each in state.combatants.values() if not sheet.side or each.sheet.side != sheet.side)
            for group in dict.fromkeys(foe.group for foe in foes if foe.group != sheet.group):
                if count := len(members(state, group)):
                    yield Item(
                        line(Span(fit(f"{group} ×{count}", self._room), "bold"), "all of them"), pattern(state, group)
                    )

    def _with_odds(self, name: str) -> Item:
        found = preview(self._session.history, self._command(name))
        odds = found.lines[0].removeprefix(name.strip('"')).strip() if found.lines else ""
        if found.refusal and self._fighter.phase:  # without a Phase, everything is refused, but the odds are of use
            odds = f"✗ {fit(found.refusal.message, 49)}"
        text = line(Span(fit(name.strip('"'), self._room), "bold"), f" {odds}")
        return Item(text, name, greyed=found.refusal is not None, indent=self._room + 1)
