"""What this computer remembers of the addresses at which players reach it.

Links and sign-ins both belong to an address, so they stop working when it changes. Addresses
belong to the computer and not the campaign, so they are kept in Muster's local folder.
"""

from contextlib import suppress
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from muster.files.writing import whole_file
from muster.store.user_folders import local_folder

_changing = Lock()


class _Record(Struct):
    public: tuple[str, int] | None = None
    # For each campaign, the address that its players know for each entrance.
    known: dict[str, dict[str, str]] = {}


def _path() -> Path:
    return local_folder() / "Addresses.json"


def _read() -> _Record:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(_path().read_bytes(), type=_Record)
    return _Record()


def _write(record: _Record) -> None:
    with suppress(OSError):  # A full disk must not keep players out.
        local_folder().mkdir(0o700, parents=True, exist_ok=True)
        with whole_file(_path(), replace=True) as draft:
            draft.write_bytes(msgspec.json.encode(record))


def last_public() -> tuple[str, int] | None:
    """Return the public address and port that were last used, to be offered again."""
    return _read().public


def remember_public(url: str, port: int) -> None:
    with _changing:
        record = _read()
        record.public = url, port
        _write(record)


def changed(campaign: str, now: dict[str, str], told: bool = False) -> dict[str, str]:
    """Return the old address of each entrance whose address has changed since players got it.

    Players are assumed to know the first address that is seen here, until they are `told` of a new
    one.
    """
    with _changing:
        record = _read()
        before = record.known.get(campaign, {})
        known = record.known[campaign] = before | now if told else now | before
        if known != before:
            _write(record)
    return {entrance: known[entrance] for entrance in now if known[entrance] != now[entrance]}
