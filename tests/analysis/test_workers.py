"""Real worker processes. Those that a command starts are found through Linux's /proc."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest

from muster.analysis import survey, workers
from muster.analysis.search import Order
from muster.analysis.workers import in_parallel, in_worker
from muster.chargen.options import HouseRules
from muster.rules.errors import MusterError
from muster.rules.spelling import whole_number
from muster.worlds.loading import career_book

# Only a test that has already failed waits this long.
PATIENCE = 25
AS_MODULE = [sys.executable, "-m", "muster"]
AS_SCRIPT = [Path(sys.executable).with_name("muster")]
needs_two_cores = pytest.mark.skipif(
    sys.platform != "linux" or workers.CORES < 2, reason="Needs Linux, and two cores"
)


def keep_waiting():
    pass


def test_a_seed_gives_the_same_survey_with_any_number_of_workers(monkeypatch):
    monkeypatch.setattr(survey, "CAREERS_PER_PROCESS", 1)
    rules = HouseRules("yearly")
    run = partial(survey.survey, career_book(rules, None), rules, Order("Army", terms=2), 2750)
    alone, *shared = (run(Random(1), cores=cores) for cores in (1, 2, 3))
    assert len(multiprocessing.active_children()) >= 2
    assert alone.survivors + alone.deaths.total() == 2750
    for each in shared:
        assert each == alone
        assert list(each.levels) == list(alone.levels)


def test_a_small_survey_starts_no_worker(muster, monkeypatch):
    monkeypatch.setattr(workers, "_borrowed_worker", lambda: pytest.fail("A worker was used."))
    assert "2,000 recruits" in muster("survey --service army -n 2000")


def test_the_library_does_not_even_import_multiprocessing():
    script = "import sys, muster; muster.roll(); sys.exit('multiprocessing' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_worker_is_kept_for_the_next_job():
    assert in_worker(os.getpid, keep_waiting) == in_worker(os.getpid, keep_waiting) != os.getpid()


def test_an_error_in_a_worker_keeps_its_message_and_field():
    with pytest.raises(MusterError, match="many") as raised:
        in_worker(partial(whole_number, "many", "count"), keep_waiting)
    assert raised.value.field == "count"


def test_a_worker_that_dies_gives_an_error_and_the_next_job_is_done():
    with pytest.raises(MusterError, match="worker process stopped"):
        in_worker(partial(os._exit, 1), keep_waiting)
    assert list(in_parallel(abs, range(0, -9, -1), 2)) == list(range(9))


def test_a_worker_that_died_while_idle_is_replaced():
    first = in_worker(os.getpid, keep_waiting)
    for child in multiprocessing.active_children():
        child.kill()
        child.join()
    assert in_worker(os.getpid, keep_waiting) != first


def test_cancelling_a_job_stops_its_worker():
    def give_up():
        raise MusterError("Too slow.")

    busy = in_worker(os.getpid, keep_waiting)
    with pytest.raises(MusterError, match="Too slow"):
        in_worker(partial(time.sleep, PATIENCE), give_up)
    assert busy not in [child.pid for child in multiprocessing.active_children()]


@contextmanager
def long_survey(program, running):
    """The command and its first worker, which has only just been started unless `running`."""
    words = [*program, "survey", "--service", "army", "-n", "10000000"]
    # A suite that is run in the background would hand down its deafness to Ctrl-C.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"stderr": subprocess.PIPE, "text": True, "process_group": 0, "preexec_fn": hear}
    with subprocess.Popen(words, **options) as command:
        try:
            children = Path(f"/proc/{command.pid}/task/{command.pid}/children")
            deadline, found = time.monotonic() + PATIENCE, []
            while not found:
                assert time.monotonic() < deadline
                time.sleep(0.01)
                found = [pid for pid in children.read_text().split() if is_worker(pid, running)]
            yield command, int(found[0])
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)


def is_worker(pid, running):
    folder = Path("/proc", pid)
    has_second_thread = len(list((folder / "task").iterdir())) > 1
    return b"spawn_main" in (folder / "cmdline").read_bytes() and (has_second_thread or not running)


def last_words(command):
    """Workers share the command's stderr, so this returns only when they have all ended."""
    return command.communicate(timeout=PATIENCE)[1].strip()


@needs_two_cores
@pytest.mark.parametrize(("program", "running"), [(AS_MODULE, False), (AS_SCRIPT, True)])
def test_ctrl_c_stops_every_process_with_no_traceback(program, running):
    with long_survey(program, running) as (command, _):
        os.killpg(command.pid, signal.SIGINT)
        assert last_words(command) == "Aborted!"


@needs_two_cores
def test_a_survey_says_so_when_its_worker_is_killed():
    with long_survey(AS_MODULE, running=True) as (command, worker):
        os.kill(worker, signal.SIGKILL)
        assert last_words(command).startswith("Error: A worker process stopped")
        assert command.returncode == 1


def test_a_busy_worker_does_not_outlive_a_parent_that_is_killed():
    job = f"import time; print('busy', flush=True); time.sleep({2 * PATIENCE})"
    script = (
        "from functools import partial; from muster.analysis.workers import in_worker;"
        f"in_worker(partial(exec, {job!r}), lambda: None)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as parent:
        assert parent.stdout.readline() == "busy\n"
        parent.kill()
        assert last_words(parent) == ""
