"""Keys in the order they were typed, however fast.

Textual sends each key to whatever has the focus when it arrives, while the key before may still be on its way
to opening a panel or sending the line. So the next key waits here until the last has had its effect.
"""

import asyncio
from collections import deque

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widgets import Input

MOST_ROUNDS = 10  # so that a screen that is never idle cannot hold the keys up
PATIENCE = 10.0  # seconds; a locked store may hold one command for five


class TypeaheadApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed: deque[events.Event] = deque()
        self._dealer: asyncio.Task[None] | None = None

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self._dealer:
            self._typed.append(event)
        else:
            only_text = isinstance(event, events.Key) and event.is_printable and isinstance(self.focused, Input)
            await super().on_event(event)
            if not only_text:
                self._dealer = asyncio.create_task(self._deal())

    async def _deal(self) -> None:
        try:
            await self._settle()
            while self._typed:
                self.call_later(super().on_event, self._typed.popleft())
                await self._settle()
        finally:
            self._dealer = None

    async def _settle(self) -> None:
        """Until two rounds in a row find the same widgets in focus, with nothing left to do."""
        before: list[MessagePump] = []
        for _ in range(MOST_ROUNDS):
            if not self.screen_stack:
                return
            chain: list[MessagePump] = [self, *(self.focused or self.screen).ancestors_with_self]
            if chain == before and not any(node.message_queue_size for node in chain):
                return
            # Once for the key to bubble up, once for the message that it causes.
            for node in chain * 2:
                await _drained(node)
            before = chain


async def _drained(node: MessagePump) -> None:
    done = asyncio.get_running_loop().create_future()
    # Textual looks up each callback's signature, which for a built-in method takes long enough to delay a repaint.
    if node.is_attached and node.call_later(lambda: done.set_result(None)):
        ends = [done] if isinstance(node, App) else [done, node.task]
        await asyncio.wait(ends, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
