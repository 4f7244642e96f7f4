"""The sector files stored in a campaign, and drafting the worlds that are in them."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePath

from msgspec import structs

from muster.app.game import Play
from muster.app.inputs import a_name, numbered
from muster.app.worlds.stored_worlds import add_world, current_name, required_name
from muster.campaign.events import SectorRemoved, SectorStored
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.rules.spelling import same_name, squash
from muster.views.wording.searching import holding, plain
from muster.views.wording.words import counted
from muster.worlds.drafting import draft_world
from muster.worlds.loading import load_world
from muster.worlds.sectors import SectorWorld, read_sector

MAX_SECTOR_BYTES = 1_000_000
_MOST_PROBLEMS = 10


def name_of(file: str) -> str:
    """Return a sector's name, which is that of its file."""
    stem = PurePath(file).stem
    return stem if squash(stem) else "Sector"


def worlds_in(text: str, file: str, notices: list[str]) -> list[SectorWorld]:
    """Return the worlds in a new sector file. Its unreadable rows are added to `notices`."""
    listed, problems = read_sector(text)
    if not listed:
        first = f" {problems[0]}" if problems else ""
        raise MusterError(
            f"{file} lists no worlds. A sector file has a line for each, with its name, hex and "
            f"UWP, like: Harrow 0412 C867741-8{first}",
            "sector",
        )
    notices += [f"{file}: {problem}" for problem in problems[:_MOST_PROBLEMS]]
    if more := len(problems[_MOST_PROBLEMS:]):
        notices.append(f"{file}: {counted(more, 'more row')} could not be read.")
    return [structs.replace(each, sector=name_of(file)) for each in listed]


def keep_sector(play: Play, text: str, file: str) -> str:
    """Store a sector, replacing any of the same name, and return its name in the campaign."""
    if len(text) > MAX_SECTOR_BYTES:
        raise MusterError(f"{file} is too large for a sector. The limit is 1 MB.", "sector")
    count, kept = len(worlds_in(text, file, play.notices)), play.campaign.sectors
    if same := next((name for name in kept if kept[name] == text), None):
        play.already_so(f"The campaign has that file already, as {same}.")
        return same
    replaced = same_name(name_of(file), kept)
    name = replaced or a_name(name_of(file), "sector")
    play.record(SectorStored(name, text, count, bool(replaced)))
    return name


def remove_sector(play: Play, typed: str) -> None:
    play.record(SectorRemoved(required_name(typed, play.campaign.sectors, "sector")))


def on_the_map(campaign: Campaign, sector: str | None = None) -> list[SectorWorld]:
    """Return the worlds of one stored sector, or of all."""
    kept = campaign.sectors
    names = sorted(kept, key=plain) if sector is None else [required_name(sector, kept, "sector")]
    return [each for name in names for each in _listed(name, kept[name])]


@lru_cache(maxsize=256)
def _listed(name: str, text: str) -> list[SectorWorld]:
    return [structs.replace(each, sector=name) for each in read_sector(text)[0]]


def search_text(world: SectorWorld) -> str:
    return f"{world.name} {world.hex} {world.sector}"


def search(worlds: Iterable[SectorWorld], sought: str) -> list[SectorWorld]:
    """Return the worlds with every word in their name, hex or sector, best matches first."""
    holds, key = holding(sought), plain(sought.strip())

    def distance(world: SectorWorld) -> tuple[bool, bool]:
        return key not in (plain(world.name), world.hex), not holds(f"{world.name} {world.hex}")

    return sorted(
        (each for each in worlds if holds(search_text(each))), key=distance if key else bool
    )


def drafted_as(campaign: Campaign, world: SectorWorld) -> str | None:
    """Return the name of the campaign's world with this name and profile, if it has one."""
    kept = (current_name(campaign, name) for name in (world.title, world.with_hex))
    return next(
        (n for n in kept if n and load_world(campaign.worlds[n]).uwp == world.uwp.text), None
    )


def draft_from_the_map(play: Play, world: SectorWorld) -> str:
    """Draft a world and return its name, which includes its hex if the plain name is taken."""
    campaign = play.campaign
    if kept := drafted_as(campaign, world):
        play.already_so(f"The campaign already has that world, as {kept}.")
        return kept
    taken = set(map(squash, campaign.worlds))
    title = world.with_hex if squash(world.title) in taken else world.title
    title = numbered(title, taken) if squash(title) in taken else title
    return add_world(play, draft_world(world.called, world.uwp, title))
