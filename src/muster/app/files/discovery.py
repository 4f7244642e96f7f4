"""Finding the campaigns in a referee's folders, with their leftover copies and backups.

Files are matched by the identity inside them. Names only decide which of several files of one
campaign is the one to play.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from muster.store import dated, user_folders
from muster.store.dated import DatedCopy
from muster.store.identity import Identity, contents_of, identity_of
from muster.store.user_folders import file_name

# Muster itself gives this ending to the copy that it keeps when it upgrades a file.
KEPT_AT_UPGRADE = re.compile(r"\.format-\d+(-\d+)?$")


@dataclass
class ListedCampaign:
    """One campaign. If it is `gone`, `path` is where its file used to be.

    `leftovers` are other files of the same campaign, which must not be played. `strays` are its
    backups that are filed under a name which its file no longer has, newest first.
    """

    path: Path
    identity: Identity | None
    gone: bool = False
    leftovers: list[Path] = field(default_factory=list)
    strays: list[DatedCopy] = field(default_factory=list)


def former_paths(folder: Path) -> list[Path]:
    """Return each path in `folder` that has a folder of backups, even if its file is missing."""
    found = user_folders.copies_folder(folder).glob("[!.]*.muster.backups")
    return [folder / each.stem for each in sorted(found)]


def folders_under_other_names(path: Path) -> list[Path]:
    """Return the folders of this campaign's backups from before its file was renamed."""
    identity = identity_of(path)
    return [
        dated.folder_of(was)
        for was in former_paths(path.parent)
        if not was.exists() and any(each == identity for each, _ in _identified(was))
    ]


def find_campaigns(
    files: Sequence[Path], former: Iterable[Path], last: Path | None
) -> list[ListedCampaign]:
    """Find the campaigns among `files`, and among the backups of `former` paths.

    Of two files with an equal claim to be a campaign's own, the earlier in `files` is chosen.
    `last` is the file that was open last.
    """
    identities = _identities(files)
    found = [ListedCampaign(path, None) for path in files if not identities[path]]
    files_of = defaultdict(list)
    strays_of: defaultdict[Identity, dict[Path, list[DatedCopy]]] = defaultdict(dict)
    for path in files:
        if identity := identities[path]:
            files_of[identity].append(path)
    owners = {(dated.folder_of(path), identities[path]) for path in files}
    for path in former:
        for identity, copy in _identified(path):
            if (dated.folder_of(path), identity) not in owners:
                strays_of[identity].setdefault(path, []).append(copy)
    for identity in {**files_of, **strays_of}:
        found += _campaigns(identity, files_of[identity], strays_of[identity], last)
    return sorted(found, key=lambda each: each.path.stem.casefold())


def _identities(files: Sequence[Path]) -> dict[Path, Identity | None]:
    """Identify each file. A ruined one is known by its backups, or by a copy with its name."""
    own = {path: identity_of(path) for path in files}
    named = {file_name(each.name): each for each in own.values() if each}
    return {
        path: own[path] or next((each for each, _ in _identified(path)), named.get(path.stem))
        for path in files
    }


def _identified(path: Path) -> Iterator[tuple[Identity, DatedCopy]]:
    """Yield this path's readable backups with their identities, newest first."""
    copies = [copy for copy in dated.dated_copies(path) if copy.occasion != "damaged"]
    # A sync program may have to download each file that is opened, so check the two ends first.
    ends = {identity_of(copy.path) for copy in copies[:1] + copies[-1:]}
    common = ends.pop() if len(ends) == 1 else None
    for copy in copies:
        if identity := common or identity_of(copy.path):
            yield identity, copy


def _campaigns(
    identity: Identity, files: list[Path], strays: dict[Path, list[DatedCopy]], last: Path | None
) -> list[ListedCampaign]:
    """Divide one identity's files and stray backups into campaigns and leftover copies."""
    playable = _playable(identity, files, [copies[0].path for copies in strays.values()], last)
    found = [ListedCampaign(path, identity) for path in playable]
    for was, copies in strays.items():
        renamed = (e for e in found if not e.gone and _inherits(e.path, copies[0].path))
        if own := next(renamed, None):
            own.strays += copies
        else:
            found.append(ListedCampaign(was, identity, gone=True, strays=copies))
    if not found:
        was = files[0].with_name(KEPT_AT_UPGRADE.sub("", files[0].stem) + ".muster")
        found.append(ListedCampaign(was, identity, gone=True))
    for path in files:
        if path not in playable:
            namesakes = [each for each in found if path.stem.startswith(each.path.stem)]
            own = max(namesakes, key=lambda each: len(each.path.stem), default=found[0])
            own.leftovers.append(path)
    return found


def _playable(
    identity: Identity, files: list[Path], latest_strays: list[Path], last: Path | None
) -> list[Path]:
    """Return the campaign's own file, if it is here, and then any that are separate campaigns."""
    played = {path: [c for each, c in _identified(path) if each == identity] for path in files}
    candidates = [
        path
        for path in files
        if not KEPT_AT_UPGRADE.search(path.stem)
        if played[path] or not latest_strays or any(_was_renamed(path, c) for c in latest_strays)
    ]
    # Sync programs and file managers name a copy by adding to the name of the original.
    name = file_name(identity.name)
    candidates.sort(key=lambda path: (path.stem != name, not played[path], len(path.stem)))

    def is_a_campaign_too(path: Path, first: Path) -> bool:
        opened = bool(played[path]) or path == last
        own_play = _has_own_play(path, first)
        if not are_separate(path, first):
            return opened and own_play
        renamed = any(_was_renamed(path, copy) for copy in latest_strays)
        # A copy made before anyone had a link shares none either, so more evidence is needed.
        return opened or renamed or (own_play and first.stem not in path.stem)

    return candidates[:1] + [
        path
        for path in candidates[1:]
        if path.stem != candidates[0].stem and is_a_campaign_too(path, candidates[0])
    ]


def are_separate(one: Path, other: Path) -> bool:
    """Whether two files of one identity are different campaigns, one imported from the other.

    Muster 0.2.0 and the `import` command give the new campaign no identity of its own. They do
    revoke every link and session, whereas a plain copy shares at least the referee's sessions.
    """
    first, second = contents_of(one), contents_of(other)
    return bool(first and second and first.sign_ins.isdisjoint(second.sign_ins))


def twin_that_made(backup: Path, path: Path) -> Path | None:
    """Return the separate campaign that a backup is of, if that shares the identity of `path`.

    Having no link in common proves nothing, since an export has none and a restore may revoke them
    all. So the other campaign must be here, and must have more of the backup's play.
    """
    identity, ours, saved = identity_of(path), contents_of(path), contents_of(backup)
    if not (ours and saved and saved.beyond(ours)) or identity_of(backup) != identity:
        return None
    if not saved.sign_ins.isdisjoint(ours.sign_ins):
        return None
    folders = (path.parent, user_folders.campaigns_folder(), user_folders.documents_folder())
    nearby = (file.resolve() for folder in folders for file in sorted(folder.glob("[!.]*.muster")))
    files = [file for file in dict.fromkeys(nearby) if identity_of(file) == identity]
    for other in (each.path for each in find_campaigns(files, (), None)):
        its = contents_of(other)
        if its and saved.beyond(its) < saved.beyond(ours) and are_separate(path, other):
            return other
    return None


def _inherits(path: Path, latest_stray: Path) -> bool:
    """Whether a backup that is filed under another name was made of the campaign at `path`."""
    stray = contents_of(latest_stray)
    if stray and stray.sign_ins and dated.dated_copies(path) and are_separate(path, latest_stray):
        return False
    return _continues(path, latest_stray)


def _has_own_play(path: Path, original: Path) -> bool:
    """Whether the file has play that the original lacks. If either is damaged, assume so."""
    its, theirs = contents_of(path), contents_of(original)
    return not (its and theirs) or its.beyond(theirs) > 0


def _continues(path: Path, copy: Path) -> bool:
    """Whether the file holds all the play in the copy, as far as the two can be read."""
    later, earlier = contents_of(path), contents_of(copy)
    return not (later and earlier and earlier.beyond(later))


def _was_renamed(path: Path, latest_copy: Path) -> bool:
    """Whether the file continues the latest backup, and has no other link."""
    file, copy = contents_of(path), contents_of(latest_copy)
    return _continues(path, latest_copy) and not (file and copy and file.links - copy.links)
