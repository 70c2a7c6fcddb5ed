"""An attack in two keys: the target, then the attack. The dice are then typed in the input line."""

import re
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.hero.advantages import is_area, is_selective
from phasekeeper.domain.hero.maneuvers.sweep import MAN_SWEEP, is_offered
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.sheet import Attack, HeroSheet, Maneuver
from phasekeeper.domain.hero.model.state import Fighter
from phasekeeper.domain.hero.powers.traits import ADJ_TRAIT
from phasekeeper.domain.hero.powers.vulnerability import in_doubt
from phasekeeper.language.hero.attack import NO_ROLL
from phasekeeper.language.interpreter import complete
from phasekeeper.language.preview import Preview, preview, trial
from phasekeeper.language.words import quote
from phasekeeper.projections.hero.abilities import for_the_gm
from phasekeeper.session import Session
from phasekeeper.tui.actors import prefix
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.hero.actor import actor, comrades, hero_state
from phasekeeper.tui.hero.details import DETAILS, POINTS, RANGE, VELOCITY, Detail, Scene, at_stake
from phasekeeper.tui.hero.targets import AMONG, targets
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Ask, Panel, Pick
from phasekeeper.tui.widgets.keys import KeyBar
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

Choice = Literal["target", "attack", "maneuver"]
Attacks = tuple[Attack, ...]  # that are made together

NAME_WIDTH, ODDS_WIDTH = 20, 60
WIDEST, MARGINS = 120, 9  # of the panel
FEW = 6  # attacks, which a short panel has room for


def _several(targets: list[str]) -> bool:
    return len(targets) > 1 or any("*" in each for each in targets)


def _offered(sheet: HeroSheet) -> list[Attacks]:
    """An attack comes first with all that is Linked to it, and then alone."""
    offered: list[Attacks] = []
    for attack in sheet.every_attack:
        linked = [each for each in sheet.every_attack if each.use.linked == attack.name]
        offered += [(attack, *linked), (attack,)] if linked else [(attack,)]
    return offered


def _name(attacks: Attacks) -> str:
    return " and ".join(each.name for each in attacks)


def _odds(found: Preview) -> str:
    """Without the attack's name, with which they begin."""
    return re.sub("^.*? (?=needs )", "", found.lines[0]) if found.lines else ""


def _clause(word: str, value: str | None) -> str:
    return f" {word} {value}" if value else ""


class AttackPanel(Panel[Draft]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "maneuver"),
        Binding("a", "combine"),
        Binding("w", "words"),
        Binding("t", "another"),
        Binding("s", "share"),
        Binding("g", "together"),
        Binding("backspace,left", "back"),
        *(Binding(each.key, f"ask('{each.word}')") for each in DETAILS if each.key),
    ]

    def __init__(self, session: Session, selected: str | None) -> None:
        self._state = state = hero_state(session)
        self._fighter: Fighter = actor(state, selected)
        super().__init__("Attack")
        self._session = session
        self._together = len(comrades(state, self._fighter)) > 1
        self._choosing: Choice = "target"
        self._targets: list[str] = []
        sheet = self._fighter.sheet
        self._offered = _offered(sheet)
        self._maneuvers = {
            quote(name): each for name, each in maneuvers_of(sheet).items() if is_offered(each, sheet.edition)
        }
        self._before: Attacks = ()  # that the one being chosen is combined with
        self._attacks, self._maneuver = self._offered[0], ""
        self._details: dict[str, str] = {}  # by word
        self._points: dict[str, str] = {}  # by attack
        self._shared = False  # each of the group takes one of the targets
        self._menu, self._built, self._own_keys = Menu(numbered=True), Text(id="built"), KeyBar()
        self.set_class(len(self._offered) > FEW or any(each.note for each in sheet.every_attack), "long")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._built
        yield self._own_keys

    def on_mount(self) -> None:
        self._offer("target")

    def on_menu_moved(self) -> None:
        command, attacks = self._command(self._menu.value), self._made(self._menu.value)
        found = self._preview(self._menu.value)
        fault = [refusal_line(found.refusal)] if found.refusal else []
        notes = [text for each in attacks for text in for_the_gm(self._fighter, each)]
        notes += [f"GM: {each.note}" for each in self._maneuvers_made(self._menu.value) if each.note]
        notes += [] if self._details.get("sfx") else self._doubts(attacks[-1])
        told = [line(Span(text, "warn")) for text in notes if self._choosing != "target"]
        rest = found.lines[
            0 if self._choosing != "target" and cell_len(_odds(found)) > self._odds_room - len("GM ") else 1 :
        ]
        sums = (line(Span(text, "dim")) for text in rest if text not in notes)
        self._built.show([command_line(command), *fault, *told, *sums])
        own = [(each.key, each.label) for each in self._suiting(attacks) if each.key]
        combine = [("a", "+attack")] if self._offered[1:] else []
        self._own_keys.show([*own, *combine] if self._choosing == "attack" else [(RANGE.key, RANGE.label)])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self._choosing == "attack":
            needed = [x for x in self._suiting(self._made(message.value)) if x.unasked and x.word not in self._details]
            self._finish(needed)
        elif self._choosing == "target":
            self._targets.append(message.value)
            self._details.pop("distances", None)
            self._offer("attack")
        else:
            self._attacks, self._maneuver = self._attacks_for(message.value), message.value
            self._details.pop(VELOCITY.word, None)
            self._offer("attack")
            if self._maneuvers[message.value].velocity:
                self.action_ask(VELOCITY.word)

    def action_maneuver(self) -> None:
        if self._choosing == "attack":
            self._attacks = self._menu.value
            self._offer("maneuver")

    def action_combine(self) -> None:
        if self._choosing == "attack" and self._left(made := self._made(self._menu.value)):
            self._before, self._attacks = made, self._left(made)[0]
            self._offer("attack")

    def action_ask(self, word: str) -> None:
        suiting = self._suiting(self._made(self._menu.value)) if self._choosing == "attack" else [RANGE]
        for detail in (each for each in suiting if each.word == word):
            self._ask(detail, lambda: self._offer(self._choosing, self._menu.cursor))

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
        if self._choosing == "target" or (self._choosing == "attack" and not self._before):
            self._targets[-1:] = []
            self._offer("target")
        else:
            self._before = self._before if self._choosing == "maneuver" else ()
            self._offer("attack")

    def _finish(self, needed: Sequence[Detail]) -> None:
        if needed:
            self._ask(needed[0], lambda: self._finish(needed[1:]))
        elif self._heals(self._made(self._menu.value)):
            self.dismiss(Draft(self._command(self._menu.value)))
        elif NO_ROLL in _odds(self._preview(self._menu.value)):
            self.dismiss(Draft(f"{self._command(self._menu.value)} wait"))
        else:
            lead = self._made(self._menu.value)[0]
            several = self._together or (_several(self._targets) and (is_selective(lead) or not is_area(lead)))
            self.dismiss(Draft(f"{self._command(self._menu.value)} roll{'s' if several else ''} ", send=False))

    def _ask(self, detail: Detail, then: Callable[[], None]) -> None:
        scene, attacks = self._scene, self._made(self._menu.value)
        said, key = (
            (self._points, attacks[len(self._before)].name) if detail is POINTS else (self._details, detail.word)
        )

        def take(answer: str | None) -> None:
            numbers = (answer or "").replace(",", " ").split()
            if detail.choices and answer is None:
                return
            if detail.choices or all(each.isdecimal() for each in numbers):
                said[key] = choices.get(answer or "", "") if detail.choices else " ".join(numbers)
                then()
            else:
                self.notify(f"The {detail.word} must be given in whole numbers.", severity="warning")

        if detail.choices:
            choices = detail.choices(next(each for each in attacks if detail.suits(each, scene)), scene)
            self.app.push_screen(Pick(detail.question, choices, none="" if detail.unasked else "None"), take)
        else:
            aimed = [line(Span(", ".join(self._targets), "dim"))] if detail.unasked else []
            self.app.push_screen(Ask(detail.label.capitalize(), [line(detail.question), *aimed]), take)

    def _heals(self, attacks: Attacks) -> bool:
        """Whoever is healed is taken to be willing, so there is no Attack Roll."""
        return attacks[0].power == "heal" and not self._maneuver and self._choosing != "maneuver"

    def _maneuvers_made(self, choice: str | Attacks) -> list[Maneuver]:
        name = choice if self._choosing == "maneuver" else self._maneuver
        return [each for key, each in self._maneuvers.items() if key == name]

    def _doubts(self, attack: Attack) -> list[str]:
        """The log asks too, but only once the attack has been made."""
        words = in_doubt(self._fighter.sheet, attack, (x for each in self._scene.targets for x in at_stake(each)))
        return [f"If it is {' or '.join(words)}, press f."] if words and self._choosing == "attack" else []

    def _suiting(self, attacks: Attacks) -> list[Detail]:
        return [each for each in DETAILS if any(each.suits(attack, self._scene) for attack in attacks)]

    def _left(self, made: Attacks) -> list[Attacks]:
        return [each for each in self._offered if not any(attack in made for attack in each)]

    def _made(self, choice: str | Attacks) -> Attacks:
        """The attacks as they would be with this choice in the list now shown."""
        if isinstance(choice, tuple):
            return (*self._before, *choice)
        return (*self._before, *(self._attacks_for(choice) if self._choosing == "maneuver" else self._attacks))

    def _command(self, choice: str | Attacks) -> str:
        attacks, picked = self._made(choice), choice if isinstance(choice, str) else ""
        aimed_at = [*self._targets, picked] if self._choosing == "target" else self._targets
        maneuver = picked if self._choosing == "maneuver" else self._maneuver
        names = (quote(each.name) + _clause(POINTS.word, self._points.get(each.name)) for each in attacks)
        details = "".join(_clause(each.word, self._details.get(each.word)) for each in self._suiting(attacks))
        start = prefix(self._state, self._fighter.name, together=self._together)
        shared = self._shared and bool(aimed_at[1:])
        verb = "heal" if self._heals(attacks) else "attack"
        command = f"{start}{verb} {AMONG * shared}{', '.join(aimed_at)} with {' and '.join(names)}"
        command += _clause("as", maneuver) + details
        return self._as_sweep(command) if _several(aimed_at) and not shared else command

    def _as_sweep(self, command: str) -> str:
        """On several targets, what is neither an area, Autofire nor Spread is made as a Sweep or its like."""
        ways = [command, *(f"{command} as {name}" for name, each in self._maneuvers.items() if each.rule == MAN_SWEEP)]
        return next((way for way in ways if not trial(self._session.history, way).breaches), command)

    def _attacks_for(self, maneuver: str) -> Attacks:
        """The attack chosen so far, or else the first that the maneuver can be made with."""
        kinds = self._maneuvers[maneuver].kinds
        return next((x for x in (self._attacks, *self._left(self._before)) if x[0].kind in kinds), self._attacks)

    def _offer(self, choosing: Choice, cursor: int = 0) -> None:
        self._choosing = choosing
        group = f"{self._fighter.sheet.group} ×{len(comrades(self._state, self._fighter))}"
        beside = f" to go with {_name(self._before)}" if self._before and choosing == "attack" else ""
        self.entitle(f"{group if self._together else self._fighter.name}: choose the {choosing}{beside}")
        if choosing == "target":
            items = targets(self._state, self._fighter, self._room, sharing=self._together and not self._targets)
        elif choosing == "attack":
            left = self._left(self._before)
            items, cursor = [*map(self._with_odds, left)], cursor or left.index(self._attacks)
        else:
            start = prefix(self._state, self._fighter.name, together=False)
            names = list(complete(self._session.history, f"{start}attack {self._targets[0]} as ").candidates)
            items = sorted(map(self._with_odds, names), key=lambda item: item.greyed)
        self._menu.show(items, cursor)
        self.on_menu_moved()
        more = [("m", "maneuver"), ("t", "+target"), ("w", "more")] if choosing == "attack" else []
        sharing = [*([("s", "share out")] if more else []), ("g", "just one")] if self._together else []
        self.keys.show([("enter", "pick"), *sharing, *more, ("backspace", "back"), ("escape", "close")])

    @property
    def _scene(self) -> Scene:
        named = [each.sheet for who, each in self._state.combatants.items() if quote(who) in self._targets]
        return Scene(self._fighter.sheet, named)

    @property
    def _room(self) -> int:
        """For a name, which the odds follow."""
        names = (*self._state.combatants, *map(_name, self._offered), *self._maneuvers)
        return max(NAME_WIDTH, min(max(map(cell_len, names)) + 1, self.app.size.width - ODDS_WIDTH))

    def _preview(self, choice: str | Attacks) -> Preview:
        """That no trait is named yet is no fault, since the panel will ask."""
        found = preview(self._session.history, self._command(choice))
        unnamed = found.refusal and found.refusal.rule == ADJ_TRAIT and not self._details.get("on")
        return replace(found, refusal=None) if unnamed else found

    def _with_odds(self, choice: str | Attacks) -> Item:
        found, parts = self._preview(choice), choice if isinstance(choice, tuple) else self._maneuvers_made(choice)
        noted = any(each.note for each in parts)
        name = choice.strip('"') if isinstance(choice, str) else _name(choice)
        odds = _odds(found)
        if found.refusal and self._fighter.phase:  # without a Phase, everything is refused, but the odds are of use
            odds = f"✗ {found.refusal.message}"
        mark = Span("GM " * noted, "bold warn")
        text = line(Span(fit(name, self._room), "bold"), " ", mark, fit(odds, self._odds_room - len(mark.text)))
        return Item(text, choice, greyed=found.refusal is not None)

    @property
    def _odds_room(self) -> int:
        return max(min(self.app.size.width, WIDEST) - MARGINS - self._room, 10)
