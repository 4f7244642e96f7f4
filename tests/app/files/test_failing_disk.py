"""Restoring and copying on a disk that is full, or that fails one write."""

import _sqlite3
import ctypes
import errno
import os
import shutil
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from campaign_files import BACKUPS

from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game
from muster.app.seats import links
from muster.files import writing


@pytest.fixture
def disk(monkeypatch):
    """Counts the writes of SQLite and of Python, and fails those whose numbers are in `failing`."""
    if sys.platform != "linux":
        pytest.skip("Replaces a system call of SQLite's on Linux")
    disk = SimpleNamespace(writes=0, failing=range(0), errno=errno.ENOSPC)

    def fails():
        disk.writes += 1
        return disk.writes in disk.failing

    def faulty(real):
        def call(*args, **options):
            if fails():
                raise OSError(disk.errno, os.strerror(disk.errno))
            return real(*args, **options)

        return call

    monkeypatch.setattr(os, "fsync", faulty(os.fsync))
    monkeypatch.setattr(shutil, "copy", faulty(shutil.copy))

    address, size = ctypes.c_void_p, ctypes.c_ssize_t
    pwrite = ctypes.CFUNCTYPE(size, ctypes.c_int, address, size, ctypes.c_int64, use_errno=True)
    real = pwrite(("pwrite64", ctypes.CDLL(None)))

    @pwrite
    def write(*args):
        if not fails():
            return real(*args)
        ctypes.set_errno(disk.errno)
        return -1

    class Vfs(ctypes.Structure):
        """`sqlite3_vfs` in sqlite3.h, as far as xSetSystemCall."""

        _fields_ = (
            ("numbers", ctypes.c_int * 3),
            ("pointers", address * 16),
            ("set_call", ctypes.CFUNCTYPE(ctypes.c_int, address, ctypes.c_char_p, address)),
        )

    library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
    if not (find := getattr(library, "sqlite3_vfs_find", None)):
        pytest.skip("This Python hides SQLite's own functions")
    find.restype = ctypes.POINTER(Vfs)
    vfs = find(None)
    for name in (b"pwrite", b"pwrite64"):
        vfs.contents.set_call(vfs, name, ctypes.cast(write, address))
    yield disk
    vfs.contents.set_call(vfs, None, None)


def files():
    """SQLite may leave an empty journal, which the next command clears away."""
    found = (each for each in Path().rglob("*") if not each.name.endswith("-journal"))
    return {each: each.read_bytes() for each in found if each.is_file()}


@pytest.mark.parametrize("fault", ["one write", "full"])
@pytest.mark.parametrize("case", ["backup", "export", "ruined"])
def test_a_restore_with_a_failed_write_is_whole_or_changes_nothing(referee, disk, case, fault):
    link = referee("link Dan").strip().removeprefix("/join/")
    referee("export -o copy" if case == "export" else "backup -o copy")
    then = referee("export")
    referee("advance 7")
    now = referee("export")
    if case == "ruined":
        referee.path.write_bytes(bytes(9000))
    before, refusals = files(), 0
    for number in count(1):
        shutil.rmtree(BACKUPS, ignore_errors=True)
        referee.put_back(before[referee.path])
        disk.errno = errno.ENOSPC if fault == "full" else errno.EIO
        disk.writes, disk.failing = 0, range(number, 10**6 if fault == "full" else number + 1)
        result = referee.run("restore copy")
        disk.failing, reached = range(0), disk.writes >= number
        if result.exit_code:
            refusals += 1
            assert "disk" in result.stderr
            assert "damaged" not in result.stderr
            if "may or may not" in result.stderr:  # Not even the rollback could be written.
                assert fault == "full"
                assert referee("export") == now
            else:
                assert "Nothing was changed" in result.stderr
                assert files() == before, number
                assert case == "ruined" or referee("export") == now
        else:
            assert referee("export") == then
        if case != "ruined":
            assert links.seat_for(Game(referee.path), link), number
            assert not list(BACKUPS.glob("*damaged*"))
        if not reached:
            break
    assert result.exit_code == 0
    assert refusals > 12


def test_on_macos_a_copy_reaches_the_disk_before_an_older_one_goes(referee, monkeypatch):
    for _ in range(11):
        referee("pay 1 --who Dan")
        AutoBackup(Game(referee.path)).check()
    referee("pay 1 --who Dan")
    older, synced = set(BACKUPS.iterdir()), []

    def fcntl(descriptor, request):
        synced.append((request, os.fstat(descriptor).st_ino, older <= set(BACKUPS.iterdir())))

    monkeypatch.setattr(writing, "sys", SimpleNamespace(platform="darwin"), raising=False)
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    AutoBackup(Game(referee.path)).check()
    [new] = set(BACKUPS.iterdir()) - older
    assert synced[0] == (51, new.stat().st_ino, True)
    assert os.name != "posix" or synced[1] == (51, BACKUPS.stat().st_ino, True)
    assert older - set(BACKUPS.iterdir())


@pytest.mark.parametrize("version", [-5, 0])
def test_an_export_in_a_format_that_never_was_is_refused(referee, campaign_at, version):
    export = f'{{"muster_campaign":{version},{referee("export").partition(",")[2]}'
    campaign_at("new.muster").refuses("import -", f"no format {version}", export)
    referee.refuses("restore -", f"no format {version}", export)
