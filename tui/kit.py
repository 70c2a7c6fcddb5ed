"""What a game brings to the live screen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct
from textual.screen import Screen

from phasekeeper.session import Reply, Session
from phasekeeper.tui.draft import Draft

Opener = Callable[[Session, str | None], Screen[Draft | None]]  # gets the selected combatant; may raise Refusal
# By the type of a reply's subject. Each gets the session, the question as it was typed, and the subject.
Screens = Mapping[type, Callable[[Session, str, Any], Screen[Draft | None]]]


def when_opened(name: str) -> Callable[..., Screen[Draft | None]]:
    """The panel of this import name. Importing it now would hold up the first frame."""
    return lambda *arguments: resolve_name(f"phasekeeper.tui.{name}")(*arguments)


class Tool(Struct, frozen=True):
    """A panel on one of the keys F2 to F5, or on Ctrl+A."""

    key: str
    label: str
    help: str
    open: Opener


class Kit(Struct, frozen=True, kw_only=True):
    tools: Sequence[Tool]
    # The command that a line stands for, given the state: an empty line, or dice typed with no verb.
    expand: Callable[[Any, str], str]
    # For a first-time GM: what to try now, or "" when the lesson is over.
    lesson: Callable[[Session], str]
    repeats: Collection[str]  # the verbs that the repeat key brings back
    dice_words: Collection[str]  # keywords that it leaves out, with their numbers
    roll_word: str = ""  # it ends a draft that awaits dice, and is dropped if none are typed
    screens: Callable[[], Screens] = dict  # for the answers to the game's own questions
    # The panel that takes these lines, if they were pasted at the prompt and are something that the game reads.
    pasted: Callable[[Session, str], Screen[Draft | None] | None] = lambda session, text: None
    # The key of a tool that opens by itself after this reply.
    follow_up: Callable[[Session, Reply], str | None] = lambda session, reply: None
