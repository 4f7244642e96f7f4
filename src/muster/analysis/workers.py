"""Worker processes, for work that would otherwise use only one core or hold up the server.

Each has a pipe of its own. The standard pools cannot stop one job without failing the others.
Whatever is sent to a worker, and whatever it returns, must be something that can be pickled.
"""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from muster.rules.errors import MusterError

T = TypeVar("T")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
_CHECK_SECONDS = 0.05
_LOW_PRIORITY = 10
_DIED = "A worker process stopped before it had finished. Nothing was changed. Try again."


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end, _ctrl_c_blocked():
            self.process.start()

    def send(self, function: Callable[..., object] | None, *arguments: object) -> None:
        """Start a job. None repeats the last function, which saves pickling it again."""
        with suppress(OSError):  # If the worker has died, `result` says so.
            self.pipe.send((function, arguments))

    def has_result(self, seconds: float = 0) -> bool:
        return bool(wait([self.pipe], seconds))

    def result(self) -> Any:
        try:
            result = self.pipe.recv()
        except (EOFError, OSError):
            raise MusterError(_DIED) from None
        if isinstance(result, MusterError):
            raise result
        return result


# Workers are kept between jobs, because starting one takes longer than most jobs do.
_idle: deque[_Worker] = deque()


@contextmanager
def _borrowed_worker() -> Iterator[_Worker]:
    """Lend a worker. If the block raises, the worker may still be busy, so it is killed."""
    try:
        while not (worker := _idle.pop()).process.is_alive():
            pass
    except IndexError:
        worker = _Worker()
    try:
        yield worker
    except BaseException:
        worker.process.kill()
        worker.process.join()
        raise
    _idle.append(worker)


def in_worker(job: Callable[[], T], check: Callable[[], None]) -> T:
    """Wait for a worker to do the job. `check` is called meanwhile, and stops it by raising."""
    with _borrowed_worker() as worker:
        if sys.platform != "win32" and (pid := worker.process.pid):
            with suppress(OSError):  # On a busy computer, the table's own requests come first.
                os.setpriority(os.PRIO_PROCESS, pid, _LOW_PRIORITY)
        worker.send(job)
        while not worker.has_result(_CHECK_SECONDS):
            check()
        result: T = worker.result()
    return result


def in_parallel(function: Callable[..., T], jobs: Sequence[object], processes: int) -> Iterator[T]:
    """Like `map`. This process is one of the `processes`, so it works while the others start."""
    waiting = deque(enumerate(jobs))
    results: dict[int, T] = {}
    with ExitStack() as stack:
        workers = [stack.enter_context(_borrowed_worker()) for _ in range(processes - 1)]
        sent = {worker: deque[int]() for worker in workers}
        to_send = dict.fromkeys(workers, function)
        for wanted in range(len(jobs)):
            while wanted not in results:
                for worker, numbers in sent.items():
                    while numbers and (worker.has_result() or (not waiting and wanted in numbers)):
                        results[numbers.popleft()] = worker.result()
                    # With a second job in hand, a worker need not wait for this process.
                    while waiting and len(numbers) < 2:
                        number, job = waiting.popleft()
                        worker.send(to_send.pop(worker, None), job)
                        numbers.append(number)
                if waiting:
                    number, job = waiting.popleft()
                    results[number] = function(job)
            yield results.pop(wanted)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl-C. A new process inherits this, so it prints no traceback while it starts."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # If it started later, it would lift the block.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and stops this.
    Thread(target=_exit_with_parent, daemon=True).start()
    function: Any = None
    with suppress(EOFError, OSError):
        while True:
            new, arguments = pipe.recv()
            function = new or function
            try:
                pipe.send(function(*arguments))
            except MusterError as error:
                pipe.send(error)


def _exit_with_parent() -> None:
    """Exit when the parent does, since one that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
