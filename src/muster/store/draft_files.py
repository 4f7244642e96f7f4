"""The files that hold a campaign's drafts, in Muster's own folder.

They are kept apart from the campaign file, so that typing neither waits for its lock nor counts as
play. Each draft is one small JSON file.
"""

from hashlib import sha256
from pathlib import Path

import msgspec

from muster.files.writing import whole_file
from muster.store import user_folders
from muster.store.identity import Identity, identity_of


def owner_of(path: Path, identity: Identity) -> str:
    """Return the text that marks a campaign's drafts, even after its file is moved or renamed.

    An imported campaign may share its original's identity. The two must not share drafts, so
    while the original is in one of the usual places, the other is known by its file's name too.
    """
    name = f"{user_folders.file_name(identity.name)}.muster"
    folders = (path.parent, user_folders.campaigns_folder(), user_folders.documents_folder())
    if path.name != name and any(identity_of(folder / name) == identity for folder in folders):
        return f"{identity.origin} {path.name!a}"
    return identity.origin


def path_of(owner: str, key: str) -> Path:
    """Return the path of a draft. `owner` comes from `owner_of`."""
    name = sha256(msgspec.json.encode([owner, key])).hexdigest()[:32]
    return user_folders.local_folder() / "Drafts" / f"{name}.json"


def read(path: Path) -> dict[str, str]:
    """Return a draft's fields. A missing or damaged draft has none, and must not stop play."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError, UnicodeError):
        return {}


def write(path: Path, fields: dict[str, str]) -> None:
    if not fields:
        path.unlink(missing_ok=True)
        return
    # Drafts hold the referee's secrets, so other users of the computer are kept out.
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with whole_file(path, replace=True) as temporary:
        temporary.write_bytes(msgspec.json.encode(fields))
