"""Where Muster keeps things on this computer, unless it is told otherwise.

A sync program can put an older file back under a running game, so campaigns stay out of Documents,
which is often synchronised. Backups never change, and are safer for being synchronised.
"""

import re
import unicodedata
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

# In bytes. The names of its temporary files and its folder of backups must fit as well.
_LONGEST_FILE_NAME = 150


def file_name(name: str) -> str:
    """Return as much of a campaign's name as every system allows in the name of a file."""
    plain = " ".join(re.sub(r'[<>:"/\\|?*]', " ", unicodedata.normalize("NFC", name)).split())
    stem = plain.lstrip(". ").encode()[:_LONGEST_FILE_NAME].decode(errors="ignore").rstrip(". ")
    # Windows keeps these for its devices, whatever follows a dot.
    devices = r"con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]"
    return re.sub(rf"(?i)^({devices})(?= *\.|$)", r"\1_", stem)


def local_folder() -> Path:
    """Return Muster's own folder, which belongs to this user and is not synchronised."""
    return user_data_path("Muster", appauthor=False, roaming=False)


def campaigns_folder() -> Path:
    return local_folder() / "Campaigns"


def documents_folder() -> Path:
    """Return the folder for backups. Muster 0.2.0 kept the campaigns themselves there too."""
    return user_documents_path() / "Muster"


def copies_folder(folder: Path) -> Path:
    """Return the folder that holds the backups of the campaigns in `folder`."""
    return documents_folder() if folder.resolve() == campaigns_folder().resolve() else folder
