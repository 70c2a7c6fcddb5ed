"""A round's declaration, built an action at a time while its Action Points fill."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.novus.actions import Action, Attack, Guard, Modifier, Other, Stand, Wait, target_of
from phasekeeper.domain.novus.clock import kept
from phasekeeper.domain.novus.declare import available, faults
from phasekeeper.domain.novus.gear import BODY_PARTS
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import Fighter, NovusState
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.novus.repeating import again
from phasekeeper.language.novus.writing import declaration
from phasekeeper.language.words import quote
from phasekeeper.projections.novus.moves import effect_text
from phasekeeper.projections.novus.phrases import brief, phrase, resistances
from phasekeeper.projections.view import Pips
from phasekeeper.tui.actors import prefix
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.novus.combatants import able_members, sides, target_items
from phasekeeper.tui.novus.options import NAME_WIDTH, Options, Pick, Situation
from phasekeeper.tui.paint import Line, Span, fit, line, pips_line
from phasekeeper.tui.panel import Ask, Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text


class DeclarationPanel(Panel[Draft]):
    DEFAULT_CSS = "DeclarationPanel #pips { height: auto; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "again"),
        Binding("r", "range"),
        Binding("m", "modifier"),
        Binding("c", "called"),
        Binding("d", "defensively"),
        Binding("g", "together"),
        Binding("s,space", "share"),
        Binding("backspace,left", "back"),
    ]

    def __init__(self, state: NovusState, fighter: Fighter) -> None:
        super().__init__("Declare")
        self._state, self._fighter = state, fighter
        self._members = able_members(state, fighter)
        self._together = len(self._members) > 1 and not any(each.declared for each in self._members)
        self._picks: list[tuple[Action, ...]] = [()]  # the declaration after each choice, for going back
        self._target = ""
        self._among: list[str] = []  # the foes over whom a group is shared out
        self._situation = Situation()
        self._warned = False  # that the last target is down
        self._pips, self._menu, self._built = Text(id="pips"), Menu(numbered=True), Text(id="built")

    def body(self) -> ComposeResult:
        yield self._pips
        yield self._menu
        yield self._built

    def on_mount(self) -> None:
        self._offer()

    def on_menu_moved(self) -> None:
        value = self._menu.value
        actions = value.actions if isinstance(value, Pick) else self._picks[-1]
        fault = next(faults(self._state, self._fighter.name, actions), None)
        self._pips.show([self._pips_line(actions)])
        command = self._command(actions)
        if isinstance(value, Fighter):
            command = f"{command}, attack" if actions else f"{command.removesuffix('nothing')}attack"
            names = [*map(quote, dict.fromkeys((*self._sharing, value.name)))]
            command += f" {'among ' * bool(names[1:])}{', '.join(names)} …"
        about = [refusal_line(Refusal(*fault))] if fault else []
        if isinstance(value, Pick) and isinstance(last := actions[-1], Attack | Guard):
            about += [line(Span(text, "dim")) for text in [effect_text(self._state.move(last.move))] if text]
        elif isinstance(value, Fighter):
            about += [line(Span(text, "warn")) for text in [resistances(value.sheet)] if text]
        self._built.show([command_line(command), *about])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        match message.value:
            case Fighter() as target:
                self._aim([*self._sharing, target.name])
            case Pick(actions):
                self._take(actions)
            case action:
                action()

    def action_again(self) -> None:
        """It takes a second press to go on at someone who has fallen."""
        if (actions := self._again()) is None:
            return
        state, self._among = self._state, []
        together = self._together and all(each.last for each in self._members)  # each may have had a target of his own
        last = [action for each in self._members for action in each.last] if together else actions
        down = [name for name in map(target_of, last) if name in state.combatants and state[name].fallen]
        if down and not self._warned:
            self._warned = True
            self._built.show([line(Span(f"{down[0]} is down. Choose another foe, or Again once more.", "bold warn"))])
        elif together:
            self.dismiss(Draft(f"{prefix(state, self._fighter.name, together=True)}declare again"))
        else:
            self.dismiss(Draft(self._command(actions)))

    def action_range(self) -> None:
        self._ask("Range", "How many feet away is the target?", lambda feet, _: self._set(range=max(0, feet)))

    def action_modifier(self) -> None:
        def add(value: int, label: str) -> None:
            self._set(modifiers=(*self._situation.modifiers, Modifier(value, label or "situation")))

        self._ask("Modifier", "A number and what it is for, as in: -2 darkness", add)

    def action_called(self) -> None:
        parts = (None, *BODY_PARTS)
        self._set(part=parts[(parts.index(self._situation.part) + 1) % len(parts)])

    def action_defensively(self) -> None:
        question = "How much AB goes to DEF this round? Up to half of it, by our house rule."
        self._ask("Fighting Defensively", question, lambda points, _: self._set(defensive=max(0, points)))

    def action_share(self) -> None:
        """Tick one more foe for the group to be shared out over."""
        if self._can_share and isinstance(foe := self._menu.value, Fighter):
            others = [name for name in self._among if name != foe.name]
            self._among = others if foe.name in self._among else [*others, foe.name]
            self._offer(self._menu.cursor)

    @property
    def _can_share(self) -> bool:
        """Only one attack of a declaration is shared out."""
        return self._together and not self._target and not any(map(target_of, self._picks[-1]))

    @property
    def _sharing(self) -> list[str]:
        return self._among if self._can_share else []

    def _aim(self, names: Sequence[str]) -> None:
        if self._can_share:
            self._among = list(dict.fromkeys(names))
        self._target = names[0]
        self._offer()

    def action_together(self) -> None:
        self._among = []
        self._together = not self._together and len(self._members) > 1
        self._offer(self._menu.cursor)

    def action_back(self) -> None:
        if not self._target and self._picks[1:]:
            self._picks.pop()
        self._target = ""
        self._among = self._among if any(map(target_of, self._picks[-1])) else []
        self._offer()

    def _set(self, **changes: object) -> None:
        self._situation = replace(self._situation, **changes)
        self._offer(0 if self._target else self._menu.cursor)

    def _ask(self, title: str, question: str, take: Callable[[int, str], None]) -> None:
        """For a number, and any words after it."""

        def answered(answer: str | None) -> None:
            number, _, words = (answer or "").partition(" ")
            if number.lstrip("+-").isdecimal() and len(number) < 6 and number.count("-") + number.count("+") < 2:
                take(int(number), words.strip())

        self.app.push_screen(Ask(title, [line(question)]), answered)

    def _take(self, actions: tuple[Action, ...]) -> None:
        self._picks.append(actions)
        self._target = ""
        self._offer()

    def _again(self) -> tuple[Action, ...] | None:
        with suppress(Refusal):
            return tuple(again(self._state, self._fighter.name))
        return None

    def _command(self, actions: tuple[Action, ...]) -> str:
        state, fighter = self._state, self._fighter
        return prefix(state, fighter.name, together=self._together) + declaration(
            state, fighter.name, actions, self._among
        )

    def _pips_line(self, actions: tuple[Action, ...]) -> Line:
        left, uses = available(self._fighter), [(brief(each.action), each.ap) for each in kept(self._fighter)]
        for action, price in zip(actions, costs(self._state, self._fighter, actions), strict=True):
            uses.append((brief(action), min(price.total, max(0, left))))
            left -= price.total
        over = [Span(f"  {-left} beyond this round", "warn")] if left < 0 else []
        return (*pips_line(Pips("AP", uses, left)), *over)

    def _offer(self, cursor: int = 0) -> None:
        state, fighter, picked = self._state, self._fighter, self._picks[-1]
        options, situation = Options(state, fighter.name, picked), self._situation
        who = f"{fighter.sheet.group} ×{len(self._members)}" if self._together else fighter.name
        notes = [f"{situation.range} ft"] if situation.range else []
        notes += [f"at the {situation.part}"] if situation.part else []
        notes += [f"{each.value:+} {each.label}" for each in situation.modifiers]
        notes += [f"{situation.defensive} AB to DEF"] if situation.defensive else []
        target = self._target
        if self._among[1:] and self._among[0] == target:
            target = f"{len(self._among)} foes · odds against {target}"
        self.entitle(" · ".join([f"{who} attacks {target}" if self._target else f"{who} declares", *notes]))
        self._menu.show(options.attacks(self._target, situation) if self._target else self._actions(options), cursor)
        self.on_menu_moved()
        keys = [("a", "again")] if self._again() is not None and not self._target else []
        keys += [("g", "just one" if self._together else "all")] if len(self._members) > 1 else []
        keys += [("s", "share out")] if self._can_share else []
        keys += [("r", "range"), ("m", "modifier"), ("c", "called"), ("d", "defensively"), ("backspace", "back")]
        self.keys.show([("enter", "choose"), *keys, ("escape", "close")])

    def _actions(self, options: Options) -> list[Item]:
        picked, (foes, rest) = self._picks[-1], sides(self._state, self._fighter)

        def send() -> None:
            self.dismiss(Draft(self._command(picked)))

        def delay() -> None:
            self._ask("Delay", "Until which Initiative Point?", lambda ip, _: self._take((Wait(ip), *picked)))

        def other() -> None:
            def add(ap: int, text: str) -> None:
                self._take((*picked, Other(max(0, ap), text or "something else")))

            self._ask("Anything else", "Its AP and what it is, as in: 2 bars the door", add)

        last = None if picked else self._again()
        repeat = line(fit("Again", NAME_WIDTH), ", ".join(map(phrase, last or ())))
        attacks = [
            item._replace(line=(Span("+ ", "bold good"), *item.line)) if item.value.name in self._sharing else item
            for item in target_items(self._state, self._fighter.name, foes)
        ]
        if self._can_share and foes[1:]:
            names = [each.name for each in foes]
            everyone = line(Span(fit("Share them out", 20), "bold"), ", ".join(names))
            attacks.append(Item(everyone, lambda: self._aim(names)))
        listed = list(options.others())
        others, barred = ([item for item in listed if item.greyed == greyed] for greyed in (False, True))
        standing = [item for item in others if item.value.actions == (Stand(),)]  # too easily forgotten further down
        others = [item for item in others if item not in standing]
        return [
            *([Item(line(Span("Done: declare this", "bold good")), send), *others] if picked else standing),
            *attacks,
            *([Item(repeat, self.action_again, indent=NAME_WIDTH)] if last else []),
            *([] if picked else [*others, Item(line("Nothing"), send)]),
            Item(line("Delay…"), delay),
            Item(line("Anything else…"), other),
            *barred,
            *target_items(self._state, self._fighter.name, rest, greyed=True),
        ]
