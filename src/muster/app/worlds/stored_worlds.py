"""The campaign's own copies of its worlds."""

from collections.abc import Callable, Collection
from pathlib import Path

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import a_name
from muster.campaign.events import WorldRemoved, WorldRenamed, WorldStored
from muster.campaign.state import Campaign
from muster.files.reading import read_file
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.skills import Rarity
from muster.rules.spelling import hint, same_name
from muster.standard.skills import standard_skills
from muster.store import migrations, seats
from muster.worlds.loading import (
    WorldError,
    check_world,
    edition_of,
    inherited_document,
    is_secret,
    load_world,
    spare_parts_in,
    world_text,
)
from muster.worlds.syntax import tidied

WHEN_OPEN = (
    "Players who begin a career on this world will see its dice, targets, odds, table rows and "
    "assignments. Careers that were begun in secret stay secret."
)
_WHEN_SECRET = "Careers that were begun while this world's tables were open stay open."


def stored_name(campaign: Campaign, name: str) -> str | None:
    """Return the campaign's own spelling of a world's name, ignoring case and punctuation."""
    return name if name in campaign.worlds else same_name(name, campaign.worlds)


def stored_world(campaign: Campaign, name: str | None) -> str | None:
    """Return a world's text. No name means the standard careers, and gives None."""
    if not name:
        return None
    if not (kept := stored_name(campaign, name)):
        raise MusterError(f"The world {name} is no longer in the campaign.", "world")
    return campaign.worlds[kept]


def current_name(campaign: Campaign, name: str) -> str | None:
    """Like `stored_name`, for a name that the world may have had earlier."""
    return stored_name(campaign, campaign.renamed_worlds.get(name, name))


def id_for_seat(play: Play, name: str | None) -> str | None:
    """Return the id by which an invitation refers to this world. No name gives None."""
    if not (name and stored_world(play.campaign, name)):
        return None
    migrations.upgrade(play.db)  # An older Muster would take the id for a name.
    return play.campaign.world_id(required_name(name, play.campaign.worlds, "world"))


def seats_world(campaign: Campaign, id: str | None) -> str | None:
    """Return the text of the world that a player was invited to, even if renamed or removed."""
    name = campaign.world_name(id)
    if id in campaign.displaced_worlds:
        return campaign.displaced_worlds[id]
    if name in campaign.removed_worlds and not stored_name(campaign, name):
        return campaign.removed_worlds[name]
    return stored_world(campaign, name)


def missing_world(campaign: Campaign, id: str | None) -> bool:
    """Return whether a player was invited to a world whose adding has since been undone."""
    name = None if id in campaign.displaced_worlds else campaign.world_name(id)
    return bool(name and name not in campaign.removed_worlds and not stored_name(campaign, name))


def on_renamed_world(campaign: Campaign, sheet: Character, world: str | None) -> Character:
    """Return a sheet with the present names of its world, and of a career named after it."""
    career = sheet.career
    text = (campaign.removed_worlds | campaign.worlds).get(world or "")
    if career and sheet.world and world and text:
        renamed = career.replace(sheet.world, world)
        career = renamed if renamed in load_world(text).spellings else career
    return replace(sheet, world=world, career=career)


def with_own_skills(campaign: Campaign | None, text: str) -> str:
    """Return a world's text with any of the campaign's added skills that it uses declared."""
    added = campaign.world_skills | campaign.rarities if campaign else {}
    if not (own := {name: its for name, its in added.items() if not standard_skills().find(name)}):
        return text
    from muster.worlds.editing import with_skills_declared  # Slow to import.

    return with_skills_declared(text, own)


def find_world(
    campaign: Campaign | None, named: str, read: Callable[[Path, int], str] = read_file
) -> str:
    """Return the text of a world: a file, the campaign's copy, or one that comes with Muster."""
    if Path(named).is_file():
        return world_text(
            named, lambda path, limit: with_own_skills(campaign, tidied(read(path, limit)))
        )
    if not campaign:
        return world_text(named)
    kept = stored_name(campaign, named) or stored_name(campaign, Path(named).stem)
    if not kept:
        try:
            shipped = world_text(named)
        except MusterError as error:
            own = f" In the campaign: {hint(named, campaign.worlds)}" if campaign.worlds else ""
            raise MusterError(f"{error}{own}", error.field) from None
        # `rugged` is short for Torvane, of which the campaign may have an edited copy.
        if not (kept := stored_name(campaign, load_world(shipped).world or "")):
            return shipped
    return campaign.worlds[kept]


def use_world(play: Play, text: str) -> str:
    """Store a world if it is new. An existing copy stays, as it may hold the referee's edits."""
    kept = stored_name(play.campaign, load_world(text).world or "")
    if kept and play.campaign.worlds[kept] != text:
        play.notices.append(
            f"The campaign's own copy of {kept} differs from that file, and stays as it is. "
            "To replace it, add the file as a world."
        )
    return kept or store_world(play, text)


def add_world(play: Play, text: str, replacing: str = "") -> str:
    """Like `store_world`, but the only world that it may change is the one named."""
    text = with_own_skills(play.campaign, text)
    name = check_world(text).world or ""
    taken = stored_name(play.campaign, name)
    differs = taken and play.campaign.worlds[taken] != text
    if differs and taken != stored_name(play.campaign, replacing):
        raise MusterError(f"The campaign already has a world called {taken}.", "name")
    return store_world(play, text)


def store_world(play: Play, text: str) -> str:
    """Store a world, replacing any of the same name, and return its name in the campaign."""
    campaign, book = play.campaign, check_world(text)
    assert book.world
    name = stored_name(campaign, book.world) or book.world
    if campaign.worlds.get(name) != text:
        play.notices += (f"{each.key}: {each.message}" for each in spare_parts_in(text))
    _record(play, name, text)
    return name


def _record(play: Play, name: str, text: str, only_secrecy: bool = False) -> None:
    campaign, book = play.campaign, load_world(text)
    standard = standard_skills(edition_of(text)).rarities
    own = {skill: its for skill, its in book.skills.rarities.items() if standard.get(skill) != its}
    changed = {skill: its for skill, its in own.items() if skill in standard}
    added = {skill: its for skill, its in own.items() if skill not in changed}
    if (campaign.worlds.get(name), campaign.world_rarities.get(name, {})) == (text, own):
        play.already_so(f"The campaign's copy of {name} is already the same.")
        return
    was_secret = is_secret(campaign.worlds.get(name, ""))
    _tell_of_rarities(play, name, changed)
    _free_name(play, name)
    # Saving and a change of secrecy each get an event, so the chronicle says just what happened.
    if not only_secrecy:
        play.record(WorldStored(name, text, added, changed))
    if book.secret != was_secret:
        play.notices.append(_WHEN_SECRET if book.secret else WHEN_OPEN)
        play.record(WorldStored(name, text, added, changed, now_secret=book.secret))


def _tell_of_rarities(play: Play, world: str, changed: dict[str, Rarity]) -> None:
    before = play.campaign.world_rarities.get(world, {})
    for skill, rarity in changed.items():
        if before.get(skill) == rarity:
            continue
        if (ruled := play.campaign.rarities.get(skill, rarity)) != rarity:
            play.notices.append(f"{skill} stays a {ruled} skill, as the campaign's rules say.")
        else:
            play.notices.append(f"{world} makes {skill} a {rarity} skill, for the whole campaign.")


def _free_name(play: Play, name: str) -> None:
    """Before a former name is reused, point older invitations that use it at their world's id."""
    if now := play.campaign.renamed_worlds.get(name):
        seats.move(play.db, name, play.campaign.world_id(now))


def required_name(typed: str, kept: Collection[str], what: str) -> str:
    """Return the campaign's own spelling of a world or sector that must exist."""
    if not (name := typed if typed in kept else same_name(typed, kept)):
        raise MusterError(f"The campaign has no {what} called '{typed}'. {hint(typed, kept)}", what)
    return name


def rename_world(play: Play, typed: str, to: str) -> str:
    """Rename a world, also in its descriptions, stories, careers and characters' sheets."""
    from muster.worlds.editing import renamed  # Slow to import.

    campaign = play.campaign
    name, to = required_name(typed, campaign.worlds, "world"), a_name(to, "to")
    if name == to:
        play.already_so(f"It is called {name} already.")
        return name
    if (taken := stored_name(campaign, to)) not in (None, name):
        raise MusterError(f"The campaign already has a world called {taken}.", "to")
    text = renamed(campaign.worlds[name], to, throughout=True)
    try:
        load_world(text)
    except WorldError:  # A career might take another's name.
        text = renamed(campaign.worlds[name], to, throughout=False)
        load_world(text)
        play.notices.append(f"Its careers and descriptions still use the name {name}.")
    _free_name(play, to)
    _keep_invitees_of_removed(play, to)
    before, after = (_career_names(each) for each in (campaign.worlds[name], text))
    careers = {old: new for old, new in zip(before, after, strict=True) if old != new}
    play.record(WorldRenamed(name, to, text, careers))
    return to


def _career_names(text: str) -> list[str]:
    return [key["name"].line() for _, key in inherited_document(text)["careers"].items()]


def _keep_invitees_of_removed(play: Play, taken: str) -> None:
    """Before a removed world's name is reused, point its older invitations at its id."""
    campaign = play.campaign
    if removed := same_name(taken, campaign.removed_worlds):
        former = [old for old, now in campaign.renamed_worlds.items() if now == removed]
        for name in (removed, *former):
            seats.move(play.db, name, campaign.world_id(removed))


def set_secret(play: Play, typed: str, secret: bool) -> None:
    """Open a world's tables to the players, or make them secret again (ruling W5)."""
    from muster.worlds.rewriting import with_key, without_key  # Slow to import.

    name = required_name(typed, play.campaign.worlds, "world")
    text = play.campaign.worlds[name]
    if is_secret(text) == secret:
        play.already_so(f"The tables of {name} are {'secret' if secret else 'open'} already.")
        return
    text = without_key(text, ("secret",)) if secret else with_key(text, ("secret",), False)
    _record(play, name, text, only_secrecy=True)


def remove_world(play: Play, typed: str) -> None:
    campaign = play.campaign
    name = required_name(typed, campaign.worlds, "world")
    invited = [
        seat.label
        for seat in seats.every_seat(play.db)
        if seat.open and stored_name(campaign, campaign.world_name(seat.world) or "") == name
    ]
    if invited:
        play.notices.append(
            f"Its invited players can still make characters on it: {', '.join(invited)}."
        )
    play.record(WorldRemoved(name))
