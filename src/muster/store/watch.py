"""Noticing that the file has been written to, by any program.

File times will not do: a memory stick keeps them only to the nearest two seconds.
"""

from sqlite3 import Connection

_QUERIES = (
    "SELECT number, checksum FROM log ORDER BY number DESC LIMIT 1",
    "SELECT * FROM seats",
    # Saving an attempt gives it a new row, and a length is known without reading it.
    "SELECT count(*), max(rowid), total(length(attempt)) FROM attempts",
)


def stamp(db: Connection) -> object:
    """Return a value that differs after any visible change, at a cost that does not grow."""
    return [db.execute(query).fetchall() for query in _QUERIES]
