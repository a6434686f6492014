"""The unit tests' relay, which misbehaves to order, on a real socket on loopback."""

import contextlib
import threading
import time

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.app.fake_relays import Relay


class Client:
    def __init__(self, socket):
        self.subscriptions, self.drop, self._socket = {}, socket.close, socket

    def deliver(self, text):
        with contextlib.suppress(ConnectionClosed):
            self._socket.send(text)


@contextlib.contextmanager
def stand_in(**settings):
    """A `Relay` with these attributes, and a `url`."""
    relay, one_at_a_time = Relay(time.time), threading.Lock()
    vars(relay).update(settings)

    def talk(socket):
        relay.connections.append(client := Client(socket))
        with contextlib.suppress(ConnectionClosed):
            for text in socket:
                with one_at_a_time:
                    relay.hear(client, text)

    with serve(talk, "127.0.0.1", 0, compression=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        relay.url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        yield relay
