"""A loopback proxy that delays what a server sends, as a crowded classroom's network does."""

import contextlib
import socket
import socketserver
import threading
import time
from urllib.parse import urlsplit


def _pass_on(source, sink, delay_s):
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 20):
            time.sleep(delay_s)
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def delayed(site, delay_s=0.08):
    """Yield another address for the loopback server at `site`."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(site).port)) as server:
                asking = (self.request, server, 0)
                threading.Thread(target=_pass_on, args=asking, daemon=True).start()
                _pass_on(server, self.request, delay_s)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
