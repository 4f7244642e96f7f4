"""The whole process of one `muster task`, against a Python that only loads what any tool would."""

import sys
from collections.abc import Iterator

from benchmarks import Row
from benchmarks.timing import MUSTER, process_timer, ratio

TELLER = "Major Teller (Computer-2, Electronics-1, Int 8)"


def measure() -> Iterator[Row]:
    bare = process_timer(sys.executable, "-I", "-S", "-c", "import argparse, json, tomllib")
    task = process_timer(MUSTER, "task", 8, "--who", TELLER, "--skill", "computer", "--stat", "int")
    yield "muster task, from start to exit", ratio(task, bare, 31), 4, "x a bare start"
