"""Damaging a campaign's file, and looking at the backups beside it."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

PAGE = 4096  # The bytes in a page of an SQLite file.
BACKUPS = Path("game.muster.backups")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def rewrite(path, change):
    path.write_bytes(change(path.read_bytes()))


def corrupt(path, old, new):
    """Replace some bytes as a failing disk would: the file's time stays as it was."""
    before, content = path.stat(), path.read_bytes()
    assert old in content
    time.sleep(0.02)  # The clock that stamps files may tick only every 10 ms.
    path.write_bytes(content.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def commands_in_backups(referee):
    """How many commands each backup holds, latest first."""
    return [each["commands"] for each in referee.json("restore")]
