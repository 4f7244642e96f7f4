"""The system's own Firefox, driven through Marionette, which is built into it.

Playwright can drive only a Firefox of its own making.
"""

import json
import shutil
import socket
import subprocess

from other_programs import PATIENCE_SECONDS, eventually

PATH = shutil.which("firefox-esr") or shutil.which("firefox")
MISSING = "The test in a second browser is SKIPPED: no Firefox is on PATH."


class Firefox:
    def __init__(self, profile, stack):
        """`stack` closes it."""
        profile.mkdir()
        (profile / "user.js").write_text('user_pref("marionette.port", 0);')
        command = [PATH, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = stack.enter_context(subprocess.Popen(command, **quiet))
        stack.callback(process.kill)
        told = profile / "MarionetteActivePort"
        port = int(eventually(lambda: told.exists() and told.read_text()))
        link = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS))
        self._wire = stack.enter_context(link.makefile("rwb"))
        self._read()
        self.ask("NewSession")
        self.ask("SetTimeouts", implicit=PATIENCE_SECONDS * 500)
        self.ask("SetWindowRect", width=360, height=740)

    def _read(self):
        length = b"".join(iter(lambda: self._wire.read(1) or b":", b":"))
        return json.loads(self._wire.read(int(length)))

    def ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._wire.write(b"%d:%s" % (len(message), message))
        self._wire.flush()
        _, _, error, answer = self._read()
        assert not error, error["message"]
        return answer.get("value") if isinstance(answer, dict) else answer

    def run(self, script):
        return self.ask("ExecuteScript", script=f"return {script}", args=[])

    def _find(self, path):
        [id] = self.ask("FindElement", using="xpath", value=path).values()
        return id

    def press(self, words):
        # The page ignores a second tap for half a second.
        eventually(lambda: not self.run("document.querySelector('.tapped')"))
        path = f'(//button | //summary)[starts-with(normalize-space(), "{words}")]'
        self.ask("ElementClick", id=self._find(path))

    def type(self, label, text):
        path = f'//label[starts-with(normalize-space(), "{label}")]//input'
        self.ask("ElementSendKeys", id=self._find(path), text=text)

    def text(self):
        return self.run("document.body.innerText")

    def sees(self, words):
        return eventually(lambda: words in self.text())
