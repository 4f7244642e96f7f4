"""A real Caddy on loopback, with a certificate authority of its own that nothing else trusts."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

from other_programs import eventually

PATH = shutil.which("caddy")
MISSING = "The tests through a real proxy are SKIPPED: no Caddy is on PATH."

_CADDYFILE = """\
{{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	storage file_system "{folder}"
}}
{url} {{
	bind 127.0.0.1
	{directives}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


class Caddy:
    def __init__(self, folder):
        self._folder, self._process, self._port = folder, None, free_port()
        self.url = f"https://localhost:{self._port}"
        self.authority = folder / "pki/authorities/local/root.crt"

    def start(self, directives):
        """Start, or start again, with these directives for the site."""
        self.stop()
        config = self._folder / "Caddyfile"
        config.write_text(
            _CADDYFILE.format(folder=self._folder, url=self.url, directives=directives)
        )
        self._process = subprocess.Popen(
            [PATH, "run", "--config", config],
            env=os.environ | {"HOME": str(self._folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        eventually(self._has_certificate)

    def _has_certificate(self):
        assert self._process.poll() is None, "Caddy refused its configuration."
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as plain:
            context = ssl.create_default_context(cafile=self.authority)
            context.wrap_socket(plain, server_hostname="localhost").close()
            return True
        return False

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
