"""Starting the packaged program with no arguments. The build tries the real one, in tools/app/."""

import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from queue import SimpleQueue
from urllib.request import urlopen

import pytest

from muster.app.files.campaign_folder import CampaignFolders
from muster.cli import alerts, launcher
from muster.cli.instance import InstanceLock


@pytest.fixture
def shown(muster, monkeypatch):
    shown = []
    monkeypatch.setattr(alerts, "alert", lambda title, text: shown.append(text))
    monkeypatch.setattr(launcher, "PORTS", [])
    return shown


def test_a_failure_to_start_is_shown_and_logged(shown, user_home, monkeypatch):
    Path("in the way").touch()
    monkeypatch.setenv("MUSTER_FOLDER", "in the way")
    assert launcher.open_with_log() == 1
    log = user_home / "data" / "Muster" / "Muster.log"
    assert "in the way" in shown[0]
    assert str(log) in shown[0]
    assert "in the way" in log.read_text(encoding="utf-8")


def test_an_unexpected_error_leaves_its_traceback_in_a_log_of_bounded_size(
    shown, user_home, monkeypatch
):
    log = user_home / "data" / "Muster" / "Muster.log"
    log.parent.mkdir(parents=True)
    log.write_text("x" * 1_000_001)
    monkeypatch.setattr(launcher, "_free_port", lambda: 1 / 0)
    assert launcher.open_with_log() == 1
    assert "ZeroDivisionError" in shown[0]
    assert "Traceback" in log.read_text(encoding="utf-8")
    assert log.stat().st_size < 10_000


def test_it_will_not_run_from_the_folder_of_dated_copies(shown, user_home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(user_home / "Documents" / "Muster" / "Muster"))
    assert launcher.open_with_log() == 1
    assert "Unzip it somewhere else" in shown[0]


def test_a_port_that_another_program_holds_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        with socket.create_server(("127.0.0.1", 0)) as other:
            free = other.getsockname()[1]
        monkeypatch.setattr(launcher, "PORTS", [taken.getsockname()[1], free])
        assert launcher._free_port() == free


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a message box for this")
def test_with_no_terminal_the_reason_is_shown_in_the_browser(monkeypatch):
    pages = SimpleQueue()

    def browser(address):
        with urlopen(address) as page:
            pages.put(page.read().decode())
        return True

    monkeypatch.setattr(sys, "__stderr__", None)
    monkeypatch.setattr(webbrowser, "open", browser)
    alerts.alert("Muster cannot run", "Zoë's disk is full.")
    assert pages.get(timeout=20) == "Muster cannot run\n\nZoë's disk is full.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a message box for this")
def test_with_no_terminal_and_no_browser_a_dialog_says_so(muster, monkeypatch):
    Path("kdialog").write_text('#!/bin/sh\nprintf %s "$2" > shown.txt')
    Path("kdialog").chmod(0o700)
    monkeypatch.setenv("PATH", str(Path.cwd()))
    monkeypatch.setattr(sys, "__stderr__", None)
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    monkeypatch.setattr(launcher, "PORTS", [])
    running = InstanceLock(CampaignFolders(Path("shelf").absolute()))
    with running.claimed():
        running.announce("http://127.0.0.1:1105/join/secret")
        assert "running already" in muster("open")
        assert not Path("shown.txt").exists()
        assert launcher.open_with_log() == 0
    shown = Path("shown.txt").read_text()
    assert "could not open a browser" in shown and "/join/" not in shown


def test_a_command_runs_with_no_standard_streams(muster):
    program = "import sys, muster.cli.main as m; sys.stdout = sys.stderr = None; m.main()"
    subprocess.run([sys.executable, "-c", program, "-c", "game.muster", "new"], check=True)
    assert Path("game.muster").exists()
