"""The live screen: the board, and the input line that drives the fight.

Other screens are imported when first opened, to keep the first frame quick.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import ClassVar

from textual.actions import SkipAction
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.timeline import standing
from phasekeeper.language.interpreter import complete, verbs_of
from phasekeeper.language.preview import preview
from phasekeeper.language.words import allowed, in_quotes
from phasekeeper.projections.games import view_of
from phasekeeper.projections.throws import in_brief, unused_dice
from phasekeeper.session import Reply, Session
from phasekeeper.tui import hints, offers
from phasekeeper.tui.draft import Draft, refusal_line
from phasekeeper.tui.fight_screen import FightScreen
from phasekeeper.tui.games import KITS
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.players.sharing import Sharing
from phasekeeper.tui.repeat import last_attack
from phasekeeper.tui.widgets.command_line import CommandLine
from phasekeeper.tui.widgets.keys import KeyBar, press
from phasekeeper.tui.widgets.painted import Painted, Text

POLL_SECONDS = 0.1
RECALLED = 50  # commands from an earlier sitting that the up key brings back

LINE_KEYS = (
    ("enter", "Send the line. On an empty line: start, roll what is due, or pass on"),
    ("tab", "Complete the word; again for the next choice"),
    ("up,down", "Earlier commands"),
)


class Hint(Text):
    """What it says depends on the room that it has."""

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__(id="hint")
        self._resized = resized

    def on_resize(self) -> None:
        self._resized()


class LiveScreen(FightScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"tool('{key}')") for key in ("f2", "f3", "f4", "f5")),
        Binding("ctrl+a", "on_empty_line('ctrl+a')", priority=True),
        Binding("ctrl+r", "repeat", "Repeat this combatant's last attack"),
        Binding(offers.MORE_KEY, "unfold", "List every word that may come next, with a pad of digits"),
        Binding("ctrl+z", "send('undo')", "Undo"),
        Binding("ctrl+y", "send('redo')", "Redo"),
        Binding("ctrl+n", "form(False)", "Add a combatant, or six of them"),
        Binding("ctrl+f", "library", "Find someone in the library, and bring him in", priority=True),
        Binding("ctrl+t", "form(True)", "Edit the selected combatant's sheet"),
        Binding("ctrl+b", "seats", "Seats: bring the players in on their phones, or answer one"),
        Binding("right", "pick(1)", "On an empty line, show the next combatant's card (or click a row)", priority=True),
        Binding("left", "pick(-1)", "On an empty line, show the previous combatant's card", priority=True),
        Binding("f6", "why", "Why the last action came out as it did (or click any entry)"),
        Binding("f7", "replay", "Replay"),
        Binding("f8", "send('audit')", "Audit: disputes, and wherever the GM stepped in"),
        Binding(hints.ALLOW_KEY, "allow", "Allow a refused command, with a reason"),
        Binding("pageup", "scroll_log(-1)", "Scroll the log back", priority=True),
        Binding("pagedown", "scroll_log(1)", "Scroll the log on", priority=True),
        Binding("escape", "clear", "Clear the line"),
        Binding("f10", "app.home", "Leave for the home screen; the fight is already saved"),
    ]

    def __init__(self, session: Session, *, guided: bool = False) -> None:
        super().__init__(session)
        self.kit = KITS[session.state.rules]
        history = session.history
        typed = [step.instruction.text for step in islice(standing(history, history.fight), RECALLED) if not step.went]
        self.line = CommandLine(partial(complete, history), [text for text in reversed(typed) if text])
        self.hint = Hint(self._hint)
        self.sharing = Sharing(session)
        self._guided = guided
        self._drawn = 0  # the entry that the board shows
        self._drawn_sharing = False
        self._warned_at = 0  # the entry at which Enter was last held back from passing an unused turn
        self._warnings: Sequence[str] = ()
        self._hint_for: str | None = None  # the line that the hint speaks of
        self._refused: Refusal | None = None
        self._unfolded = False

    @cached_property
    def _verbs(self) -> list[Span]:
        return offers.chips("", (verb.name for verb in verbs_of(self.session.state.rules)))

    def compose(self) -> ComposeResult:
        yield self.board
        yield Horizontal(Text([line(Span(" >", "bold accent"))], id="prompt"), self.line, id="line")
        yield self.hint
        tools = ((tool.key, tool.label) for tool in self.kit.tools)
        yield KeyBar(
            ("enter", "go"),
            *tools,
            ("ctrl+z", "undo"),
            ("f6", "why"),
            ("ctrl+r", "repeat"),
            ("f7", "replay"),
            ("f8", "audit"),
            ("ctrl+b", "seats"),
            ("f10", "home"),
            ("f1", "help"),
        )

    def on_mount(self) -> None:
        self._redraw()
        self.set_interval(POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self.sharing.stop()

    def on_input_changed(self) -> None:
        if self.line.value != self._hint_for:
            self._hint()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        unused = "" if message.value.strip() else hints.unused_turn(self.session.history, self._meant(""))
        if unused and self._warned_at != self._drawn:
            self._warned_at = self._drawn
            self._say([line(Span(f"! {unused}", "bold warn"))])
        else:
            self.send(message.value)

    def on_command_line_pasted(self, message: CommandLine.Pasted) -> None:
        if panel := self.kit.pasted(self.session, message.text):
            self.line.put("")
            self.app.push_screen(panel, self.take)

    def on_painted_clicked(self, message: Painted.Clicked) -> None:
        match message.target:
            case ("line", str(text)):
                self.line.put(text)
            case ("key", str(key)):
                press(self.app, key)

    def send(self, typed: str) -> None:
        """A command that is refused, or could not be stored, stays in the line."""
        from phasekeeper.tui.audit.reason import ask_for_reason

        typed = typed.strip()
        # These two mean whatever is due, and a player may have changed that this instant.
        if typed in ("", "undo") and self._moved_on():
            self._redraw()
            self._say([line(Span("Someone has just played. Look at the log, then press the key again.", "warn"))])
        elif not ask_for_reason(self.app, self.session, typed, self._send):
            self._send(typed)

    def _send(self, typed: str) -> None:
        reply = self.session.send(command := self._meant(typed), at_table=True)
        self.line.remember(typed)
        self.line.put("" if reply.ok else typed and command)
        self._unfold(self._unfolded and not reply.ok)
        self._redraw()
        if reply.refusal:
            self._refuse(reply.refusal)
        elif reply.entry is None:
            self._answer(command, reply)
        else:
            if unused := unused_dice(self.session.history.entry(reply.entry)):
                self._say([line(Span(f"! Dice not used ({in_brief(unused)}).", "bold warn"))])
            if key := self.kit.follow_up(self.session, reply):
                self.action_tool(key)

    def take(self, draft: Draft | None) -> None:
        if draft and self._moved_on():
            self.line.put(draft.text)
            self._redraw()
            self._say([line(Span("Another terminal has played meanwhile. Check who is up, then send this.", "warn"))])
        elif draft and draft.send:
            self.send(draft.text)
        elif draft:
            self._unfold(draft.with_words)
            self.line.put(draft.text)

    def palette(self) -> Iterator[SystemCommand]:
        for tool in self.kit.tools:
            yield SystemCommand(f"{tool.label.capitalize()} panel", tool.help, partial(self.action_tool, tool.key))
        yield from super().palette()
        for verb in verbs_of(self.session.state.rules):
            draft = Draft(f"{verb.name} ", send=not verb.usage, with_words=True)
            yield SystemCommand(verb.name, verb.help, partial(self.take, draft))

    def action_send(self, command: str) -> None:
        """What is half typed stays."""
        typed = self.line.value
        self.send(command)
        if typed:
            self.line.put(typed)

    def action_tool(self, key: str) -> None:
        for tool in self.kit.tools:
            if tool.key == key:
                try:
                    self.app.push_screen(tool.open(self.session, self.board.selected), self.take)
                except Refusal as refusal:
                    self._say([refusal_line(refusal)])

    def action_on_empty_line(self, key: str) -> None:
        if self.line.value:
            raise SkipAction  # it goes to the start of the line
        self.action_tool(key)

    def action_form(self, editing: bool) -> None:
        from phasekeeper.tui.setup.combatant import open_form

        open_form(self.app, self.session, self.board.selected if editing else None, self.take)

    def action_seats(self) -> None:
        from phasekeeper.tui.players.seats import open_seats

        try:
            open_seats(self.app, self.sharing)
        except Refusal as refusal:
            self._say([refusal_line(refusal)])

    def action_library(self) -> None:
        from phasekeeper.tui.setup.library import Chosen, LibraryPanel

        def bring(chosen: Chosen | None) -> None:
            if chosen:
                self.take(Draft(f"bring {chosen.many} {in_quotes(chosen.kept.name)}"))

        self.app.push_screen(LibraryPanel(self.session.state.rules), bring)

    def action_pick(self, step: int) -> None:
        if self.line.value:
            raise SkipAction  # the arrow is the line's
        self.action_select(step)

    def action_repeat(self) -> None:
        if text := last_attack(self.session, self.kit):
            self.line.put(text)
        else:
            self._say([line("There is no attack of theirs to repeat yet.")])

    def action_allow(self) -> None:
        from phasekeeper.tui.panel import Ask

        command = self._meant(self.line.value)
        refusal = self._refused or preview(self.session.history, command).refusal
        if refusal is None or not refusal.liftable:
            reason = f"No permission lifts {refusal.rule}." if refusal else "Nothing here needs a permission."
            self._say([line(reason)])
            return
        ask = Ask("Allow it", [refusal_line(refusal), line("Your reason, for the log:")], default="the GM's call")
        self.app.push_screen(ask, lambda reason: self.send(allowed(command, reason)) if reason else None)

    def action_why(self) -> None:
        history = self.session.history
        actions = (step.number for step in standing(history, history.fight) if not step.routine)
        self.explain(next(actions))

    def action_replay(self) -> None:
        from phasekeeper.tui.replay import ReplayScreen

        self.app.push_screen(ReplayScreen(self.session, at=self.session.history.fight.version))

    def action_help(self) -> None:
        from phasekeeper.tui.help import HelpPanel

        keys = [*LINE_KEYS, *((tool.key, tool.help) for tool in self.kit.tools), *self.described_keys()]
        self.app.push_screen(HelpPanel(keys, verbs_of(self.session.state.rules)), self.take)

    def action_scroll_log(self, pages: int) -> None:
        self.board.story.scroll_by(pages * max(1, self.board.story.size.height - 1))

    def action_unfold(self) -> None:
        self._unfold(not self._unfolded)
        self._hint()

    def action_clear(self) -> None:
        self.line.put("")
        self.board.select(None)
        self._unfold(False)
        self._hint()

    def _moved_on(self) -> bool:
        """Since the board was drawn. The store is not polled while a panel is open."""
        with suppress(Refusal):  # sending will report it
            self.session.history.refresh()
        return self.session.history.fight.version != self._drawn

    def _meant(self, typed: str) -> str:
        if self._awaits_dice(typed):
            typed = typed.rsplit(maxsplit=1)[0]
        return self.kit.expand(self.session.state, typed.strip())

    def _awaits_dice(self, typed: str) -> bool:
        words, roll = typed.split(), self.kit.roll_word
        return bool(roll and words[1:]) and words[-1] in (roll, f"{roll}s")

    def _unfold(self, unfolded: bool) -> None:
        if unfolded != self._unfolded:
            self._unfolded = unfolded
            self.hint.set_class(unfolded, "unfolded")

    def _is_drawn(self) -> bool:
        return (self._drawn, self._drawn_sharing) == (self.session.history.fight.version, bool(self.sharing.server))

    def _redraw(self) -> None:
        history = self.session.history
        if not self._is_drawn():
            self._drawn, self._drawn_sharing = history.fight.version, bool(self.sharing.server)
            disputes = f"{len(history.fight.disputes)} disputed · " if history.fight.disputes else ""
            sharing = "sharing · " if self._drawn_sharing else ""
            board = self.show(history.fight, f"{sharing}{disputes}head {history.head[:8]}")
            self._warnings = [*hints.last_side_standing(board), *board.warnings]
        self._hint()

    def _hint(self) -> None:
        typed, history, state = self.line.value, self.session.history, self.session.state
        width, height = self.hint.size
        self._refused = None
        if not width:
            return
        if typed.strip():
            meant, due = self._meant(typed), self._awaits_dice(typed)
            self._say(hints.while_typing(history, typed, meant, width, dice_due=due, unfolded=self._unfolded))
            return
        lesson = self.kit.lesson(self.session) if self._guided else ""
        self._guided = bool(lesson)
        warnings = [*self.sharing.notices(), *self._warnings]
        waiting = hints.waiting_for(view_of(state).prompt(state), warnings, lesson, (width, height))
        chips = self._verbs
        verbs = offers.all_of(chips, "", width) if self._unfolded else [offers.first_few(chips, width)]
        self._say([*waiting, *verbs])

    def _say(self, lines: Sequence[Line]) -> None:
        self._hint_for = self.line.value
        self.hint.show(lines)

    def _refuse(self, refusal: Refusal) -> None:
        self._refused = refusal
        self._say(lines := hints.refused(refusal, can_allow=refusal.liftable))
        if not self.hint.fits(lines):
            allow = [line(Span("To allow it, close this and press F9.", "accent"))] if refusal.liftable else []
            self.show_page("Refused", [*hints.refused(refusal, can_allow=False), *allow])

    def _answer(self, question: str, reply: Reply) -> None:
        from phasekeeper.tui.answers import screen_for
        from phasekeeper.tui.panel import Page

        screen, lines = screen_for(self.session, self.kit, question, reply), [line(text) for text in reply.lines]
        if isinstance(screen, Page) and self.hint.fits(lines):
            self._say(lines)
        else:
            self.app.push_screen(screen, self.take)

    def _poll(self) -> None:
        """A player or another terminal may be playing the same fight."""
        history = self.session.history
        try:
            if self.app.screen is not self:
                return
            history.refresh()
            if self.sharing.seating.refresh() or not self._is_drawn():
                self._redraw()
        except Refusal as failure:
            self._say([refusal_line(failure)])
