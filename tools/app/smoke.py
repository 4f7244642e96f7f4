"""Trying a built program as a referee would: `smoke.py dist/Muster`.

A copy is started from a read-only folder with an awkward name, with a new home folder and nothing
on the path. This script stands in for the browser.
"""

import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

SOURCE = Path(__file__).resolve().parents[2] / "src" / "muster"
WINDOWS = sys.platform == "win32"
TIMEOUT_SECONDS = 120
PAGES = """/referee /referee/characters /referee/players /referee/calendar /referee/adventure
/referee/money /referee/chronicle /referee/chronicle/recap /referee/worlds /referee/rules
/referee/backups /campaigns /notice""".split()  # noqa: SIM905


def require(condition, fault):
    if not condition:
        sys.exit(f"The built program failed its trial: {fault}.")


class Computer:
    """A new user's computer, in a temporary folder."""

    def __init__(self, home):
        self.home, self.program = home, home / "Zoë's jeux d'été" / "Muster"
        self.log = home / "data" / "Muster" / "Muster.log"
        self._opened = home / "opened.txt"
        kept = ("SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "LANG", "LC_ALL")
        self.environment = {
            name: value for name, value in os.environ.items() if name.startswith((*kept, "WINE"))
        }
        for folder, names in {
            "": ("HOME", "USERPROFILE"),
            "data": ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"),
            "Documents": ("XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_PERSONAL"),
        }.items():
            self.environment |= dict.fromkeys(names, str(home / folder))
        # The "browser" only writes down the address that it is given.
        (home / "browser.py").write_text(
            "import sys; print(sys.argv[2], file=open(sys.argv[1], 'w'))"
        )
        words = (Path(sys.executable), home / "browser.py", self._opened)
        browser = shlex.join(word.as_posix() for word in words)
        self.environment |= {"PATH": "", "BROWSER": f"{browser} %s"}

    def install(self, built):
        """Put a read-only copy of the program in place of any earlier one."""
        if self.program.exists():
            for path in (self.program, *self.program.rglob("*")):
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
            shutil.rmtree(self.program)
        shutil.copytree(built, self.program, symlinks=True)
        for path in (self.program, *self.program.rglob("*")):
            path.chmod(path.stat().st_mode & ~0o222)

    def command(self, *words):
        program = self.program / ("muster-cli.exe" if WINDOWS else "Muster")
        done = subprocess.run(
            [program, *words], env=self.environment, cwd=self.home, capture_output=True, input=b""
        )
        require(done.returncode == 0, f"{words} printed {done.stderr.decode()}")
        return done.stdout.decode()

    @contextmanager
    def double_click(self):
        """Yields the process, and the address that it gave the browser."""
        self._opened.write_text("")
        streams = {"stdout": subprocess.DEVNULL}
        if WINDOWS:  # A double-click gives it no streams at all.
            none = dict.fromkeys(("hStdInput", "hStdOutput", "hStdError"), 0)
            start = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESTDHANDLES, **none)
            streams = {"startupinfo": start}
        program = self.program / ("Muster.exe" if WINDOWS else "Muster")
        process = subprocess.Popen([program], env=self.environment, cwd=self.program, **streams)
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not (address := self._opened.read_text()).endswith("\n"):
                require(not process.poll(), "it ended without opening a browser")
                require(time.monotonic() < deadline, "it opened no browser")
                time.sleep(0.01)
            require("/join/" in address, "it could not start")
            yield process, address.strip()
        except BaseException:
            print(self.log.read_text(encoding="utf-8") if self.log.exists() else "There is no log.")
            raise
        finally:
            process.kill()
            process.wait()


class Browser:
    """Any answer but a success raises an error."""

    def __init__(self, address):
        self._site = address.partition("/join/")[0]
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor)
        self.first_page = self.get(address.removeprefix(self._site))

    def get(self, path, form=None):
        request = Request(self._site + path, form, {"Origin": self._site})
        with self._opener.open(request, timeout=TIMEOUT_SECONDS) as response:
            return response.read()

    def post(self, path, **fields):
        return self.get(path, urlencode(fields).encode())

    def quit(self, process):
        require(b"Everything is saved" in self.post("/referee/quit"), "Quit made no last backup")
        require(process.wait(TIMEOUT_SECONDS) == 0, "it did not end cleanly")


def try_program(built):
    for source in SOURCE.rglob("*.py"):
        copy = built / "_internal" / "muster" / source.relative_to(SOURCE)
        # Without these, a newer program would trust the snapshots that an older one had made.
        require(copy.exists() or source.stem == "__main__", f"it lacks {copy}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        computer = Computer(Path(home).resolve())
        computer.install(built)
        _use_terminal(computer)
        _play(computer)
        computer.install(built)
        _play_on(computer)
        log = computer.log.read_text(encoding="utf-8")
        unusual = re.sub(r"(?m)^.*(Muster was started|It ended normally)\.\n", "", log)
        require(log and not unusual, f"its log has warnings:\n{unusual}")
    print("It served its pages, made a PDF, used a worker, quit, and kept its campaign.")


def _use_terminal(computer):
    require("Muster" in computer.command("--version"), "it does not know its version")
    started = time.monotonic()
    said = computer.command(
        "task", "8", "--who", "Zoë (Pilot-2)", "--skill", "pilot", "--dice", "7"
    )
    print(f"A task in the terminal took {time.monotonic() - started:.2f} s.")
    require("Zoë" in said and "success by 1" in said, f"a task printed {said}")
    require(computer.command("roll", "-n", "2").strip(), "it rolled no characters")


def _play(computer):
    started = time.monotonic()
    with computer.double_click() as (process, address):
        browser = Browser(address)
        print(f"The first start took {time.monotonic() - started:.1f} s to show the Table.")
        require(b"Start your own campaign" in browser.first_page, "it showed no demonstration")
        pages = b"".join(browser.get(page) for page in PAGES)
        for path in set(re.findall(rb'"(/static/[^"]+)"', pages)):
            browser.get(path.decode())
        browser.post("/referee/pass", span=7)
        require(browser.get("/referee/paper/card").startswith(b"%PDF"), "it made no PDF")
        browser.post("/campaigns/start", name="Réft")
        browser.post("/referee/characters/roll", count=1, group="Smugglers")  # In a worker.
        with computer.double_click() as (second, address):
            require(second.wait(TIMEOUT_SECONDS) == 0, "a second start did not end")
            require("Réft".encode() in Browser(address).first_page, "a second start led elsewhere")
        browser.quit(process)
    require(any(computer.home.glob("Documents/Muster/R*.backups/*")), "it made no backup")


def _play_on(computer):
    started = time.monotonic()
    with computer.double_click() as (process, address):
        browser = Browser(address)
        print(f"A later start took {time.monotonic() - started:.1f} s.")
        require(b"Smugglers" in browser.get("/referee/characters"), "it lost the campaign")
        browser.quit(process)


if __name__ == "__main__":
    try_program(Path(sys.argv[1]).resolve())
