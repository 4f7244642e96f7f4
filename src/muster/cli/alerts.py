"""Showing a message to someone who started Muster with no terminal."""

import sys
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

_PATIENCE_SECONDS = 20


def alert(title: str, text: str) -> None:
    """Show a message in a window, unless a terminal has shown it already."""
    if sys.platform == "win32":
        import ctypes

        if not ctypes.windll.kernel32.GetConsoleWindow():
            ctypes.windll.user32.MessageBoxW(None, text, title, 0x10)  # With the icon of an error.
    elif not sys.stderr.isatty():
        _show_in_browser(f"{title}\n\n{text}\n")


def _show_in_browser(text: str) -> None:
    """Serve the text to a browser, the only window that every Linux desktop has.

    It is not written to a file, because a sandboxed browser may be unable to read one.
    """

    class Page(BaseHTTPRequestHandler):
        timeout = _PATIENCE_SECONDS

        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode(errors="replace"))
            finished.set()

        def log_message(self, *_: object) -> None:
            pass

    def open_browser() -> None:
        if not webbrowser.open(f"http://127.0.0.1:{server.server_address[1]}/"):
            finished.set()

    finished = threading.Event()
    with TCPServer(("127.0.0.1", 0), Page) as server:
        for job in (server.serve_forever, open_browser):
            threading.Thread(target=job, daemon=True).start()
        finished.wait(_PATIENCE_SECONDS)
        server.shutdown()
