"""Showing a message to someone who started Muster with no terminal."""

import shutil
import subprocess
import sys
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

_PATIENCE_SECONDS = 20
_DIALOGS = (["zenity", "--error", "--no-markup", "--text"], ["kdialog", "--error"], ["xmessage"])


def alert(title: str, text: str) -> None:
    """Show a message in a window, unless a terminal has shown it already."""
    if sys.platform == "win32":
        import ctypes

        if not ctypes.windll.kernel32.GetConsoleWindow():
            ctypes.windll.user32.MessageBoxW(None, text, title, 0x10)  # With the icon of an error.
    elif not (sys.__stderr__ and sys.__stderr__.isatty()):  # The launcher's log replaces stderr.
        message = f"{title}\n\n{text}\n"
        if not _show_in_browser(message):
            _show_in_dialog(message)


def _show_in_dialog(text: str) -> None:
    """Show the text with whichever desktop's dialog program is installed, if any is."""
    if command := next((each for each in _DIALOGS if shutil.which(each[0])), None):
        subprocess.run([*command, text], check=False)


def _show_in_browser(text: str) -> bool:
    """Show the text in a browser, and return whether one fetched it.

    It is not written to a file, because a sandboxed browser may be unable to read one.
    """

    class Page(BaseHTTPRequestHandler):
        timeout = _PATIENCE_SECONDS

        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode(errors="replace"))
            shown.set()
            finished.set()

        def log_message(self, *_: object) -> None:
            pass

    def open_browser() -> None:
        if not webbrowser.open(f"http://127.0.0.1:{server.server_address[1]}/"):
            finished.set()

    shown, finished = threading.Event(), threading.Event()
    with TCPServer(("127.0.0.1", 0), Page) as server:
        for job in (server.serve_forever, open_browser):
            threading.Thread(target=job, daemon=True).start()
        finished.wait(_PATIENCE_SECONDS)
        server.shutdown()
    return shown.is_set()
