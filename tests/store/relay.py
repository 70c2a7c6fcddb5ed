"""A relay on loopback between Phasekeeper and the test server, which can lose a commit or its answer."""

import select
import socket
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port or 5432)
        self._listener = socket.create_server(("127.0.0.1", 0))
        address = f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = parts._replace(netloc=address, query="sslmode=disable&gssencmode=disable").geturl()
        self.down = False
        self._loses, self._stays_down, self._ends = None, False, []
        Thread(target=self._serve, daemon=True).start()

    def lose(self, what, *, stay_down=False):
        """Cut the line at the next commit: before the server hears the "commit", or before we hear its "answer"."""
        self._loses, self._stays_down = what, stay_down

    def cut(self):
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._ends.append(self._listener)
        self.cut()
        self._listener.close()

    def _serve(self):
        with suppress(OSError):
            while True:
                Thread(target=self._carry, args=[self._listener.accept()[0]], daemon=True).start()

    def _carry(self, client):
        with suppress(OSError), client, socket.create_connection(self._server) as server:
            self._ends.append(client)
            while not self.down:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                if b"COMMIT" in data and self._loses == ("commit" if source is client else "answer"):
                    self._loses, self.down = None, self._stays_down
                    return
                (server if source is client else client).sendall(data)
