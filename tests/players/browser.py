"""Headless Chromium, driven over its debugging protocol. It can reach nothing but this machine."""

import asyncio
import base64
import shutil
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

FLAGS = (
    "--headless",
    "--no-sandbox",  # it refuses to run as root with one, as in a container
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-port=0",
    "--window-size=1200,900",
)


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._ids = count(1)
        self.requests = []
        self.complaints = []
        self.received = b""

    async def call(self, method, **params):
        await self._socket.send_json({"id": (asked := next(self._ids)), "method": method, "params": params})
        while (message := await self._next()).get("id") != asked:
            pass
        return message["result"]

    async def value(self, script):
        return (await self.call("Runtime.evaluate", expression=script))["result"]["value"]

    async def press(self, key, code):
        for kind in ("keyDown", "keyUp"):
            await self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    async def until(self, words):
        """Wait until the server has drawn these words."""
        while words.encode() not in self.received:
            await self._next()

    async def _next(self):
        message = await self._socket.receive_json()
        details = message.get("params", {})
        match message.get("method"):
            case "Network.requestWillBeSent":
                self.requests.append(details["request"]["url"])
            case "Network.webSocketFrameReceived" if details["response"]["opcode"] == 2:
                self.received += base64.b64decode(details["response"]["payloadData"])
            case "Runtime.exceptionThrown":
                self.complaints.append(details["exceptionDetails"])
            case "Log.entryAdded" if details["entry"]["level"] == "error":
                self.complaints.append(details["entry"])
        return message


@asynccontextmanager
async def browsing(url, profile):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.DEVNULL)
    process = await asyncio.create_subprocess_exec(CHROMIUM, *FLAGS, f"--user-data-dir={profile}", **quiet)
    try:
        notice = profile / "DevToolsActivePort"
        while not (notice.exists() and "\n" in notice.read_text()):
            assert process.returncode is None, "Chromium did not start"
            await asyncio.sleep(0.05)
        async with aiohttp.ClientSession() as client:
            opened = await client.put(f"http://127.0.0.1:{notice.read_text().split()[0]}/json/new")
            async with client.ws_connect((await opened.json())["webSocketDebuggerUrl"], max_msg_size=0) as socket:
                tab = Tab(socket)
                for domain in ("Network", "Runtime", "Log"):
                    await tab.call(f"{domain}.enable")
                await tab.call("Page.navigate", url=url)
                yield tab
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
