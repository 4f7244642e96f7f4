"""Adding, editing and publishing a character's notes. Each line is one note."""

from collections import Counter
from collections.abc import Iterable
from zlib import crc32

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import prose
from muster.app.party.edits import record_edit
from muster.campaign.state import Member
from muster.rules.errors import MusterError

_GONE = "That note has been changed or moved since it was shown. Check it, and try again."


def keyed(lines: Iterable[str]) -> dict[str, str]:
    """Key each line by its checksum, so that a click on a stale page never moves another line."""
    seen: Counter[int] = Counter()
    found = {}
    for line in lines:
        check = crc32(line.strip().encode())
        seen[check] += 1
        found[f"{check:08x}-{seen[check]}"] = line
    return found


def publish(play: Play, member: Member, key: str) -> None:
    secret = keyed(_lines(member, secret=True))
    if note := " ".join(secret.pop(key, "").split()):
        _record_both(play, member, [*member.sheet.notes, note], secret.values())
    elif key in keyed(member.sheet.notes):
        play.already_so("That note is already on the sheet.")
    else:
        raise MusterError(_GONE)


def make_secret(play: Play, member: Member, key: str) -> None:
    public, secret = keyed(member.sheet.notes), _lines(member, secret=True)
    if key in public:
        note = public.pop(key)
        _record_both(play, member, public.values(), [*secret, note])
    elif key in keyed(secret):
        play.already_so("That note is already among your secret notes.")
    else:
        raise MusterError(_GONE)


def write(play: Play, member: Member, text: str, secret: bool) -> None:
    """Add a note for each line of the text."""
    if not (added := _typed_lines(text)):
        raise MusterError("Type the note.", "text")
    _record(play, member, [*_lines(member, secret), *added], secret)


def reword(play: Play, member: Member, key: str, text: str | None, secret: bool) -> None:
    """Replace one note, or remove it if `text` is None. It must not have changed or moved."""
    held = keyed(_lines(member, secret))
    if key not in held:
        raise MusterError(_GONE)
    new = _typed_lines(text or "")
    if text is not None and not new:
        raise MusterError("Type the note, or press Remove.", "text")
    lines = [line for each, old in held.items() for line in (new if each == key else [old])]
    _record(play, member, lines, secret)


def _typed_lines(text: str) -> list[str]:
    return [line for line in prose(text, "text").splitlines() if line.strip()]


def _lines(member: Member, secret: bool) -> list[str]:
    return member.standing.referee_notes.splitlines() if secret else list(member.sheet.notes)


def _record(play: Play, member: Member, lines: list[str], secret: bool) -> None:
    sheet, standing = member.sheet, member.standing
    if secret:
        standing = replace(standing, referee_notes=prose("\n".join(lines), "text"))
    else:
        sheet = replace(sheet, notes=tuple(" ".join(line.split()) for line in lines))
    record_edit(play, member, sheet, standing)


def _record_both(play: Play, member: Member, public: Iterable[str], secret: Iterable[str]) -> None:
    standing = replace(member.standing, referee_notes="\n".join(secret).strip())
    record_edit(play, member, replace(member.sheet, notes=tuple(public)), standing)
