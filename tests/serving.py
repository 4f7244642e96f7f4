"""A real `muster serve` on loopback, for the tests that need one."""

import subprocess
import sys


class Server:
    def __init__(self, campaign, port=0):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "muster", "-c", campaign, "serve", "--port", str(port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        said = []
        for line in self.process.stdout:
            said.append(line)
            if "/join/" in line:
                break
        else:
            raise RuntimeError(f"The server did not start: {''.join(said)}")
        self.link = line.strip()
        self.address = self.link.partition("/join/")[0]
        self.port = int(self.address.rpartition(":")[2])

    def stop(self):
        """Returns all that it printed after its link."""
        self.process.kill()
        return self.process.communicate()[0]
