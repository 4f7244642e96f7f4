"""The people in a scene: passers-by, groups of NPCs, and who is at the Table."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from muster.app.game import Play, skills_of
from muster.app.inputs import a_name, by_any_part, one_line
from muster.app.party.edits import record_edit
from muster.campaign.events import PASSERBY, Brought, ClearedAway, Grouped, Seen, Standing
from muster.campaign.state import Campaign, Member
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.typed import read_one

# The Table lists every NPC who is at it, so their number is limited.
MOST_AT_TABLE = 24


def someone(campaign: Campaign, typed: str, notices: list[str]) -> Member:
    """Find a character, or read a typed sheet as a passer-by, who does not join the campaign."""
    try:
        return campaign.find(typed)
    except MusterError as unknown:
        return passerby(campaign, typed, notices, str(unknown))


def passerby(campaign: Campaign, typed: str, notices: list[str], unknown: str = "") -> Member:
    """Read a typed sheet. `unknown` is the error to give if it looks more like a mistyped name."""
    skills = skills_of(campaign)
    try:
        reading = read_one(one_line(typed, "who"), skills, campaign.armoury)
    except MusterError as error:
        looks_typed = any(mark in typed for mark in "(,")
        raise MusterError(str(error) if looks_typed else unknown, "who") from None
    sheet, notes = reading.characters[0], reading.referee_notes[0]
    # `Guard 7` reads as a skill that nobody has heard of, and is far likelier a wrong name.
    skilled = sheet.skills if sheet.name else any(map(skills.find, sheet.skills))
    if not skilled and set(sheet.characteristics) == {None}:
        raise MusterError(unknown, "who")
    if namesake := campaign.named(sheet.name or ""):
        raise MusterError(
            f"{namesake.name} is in the campaign. Give the name alone, or call the passer-by "
            "something else.",
            "who",
        )
    sheet = replace(sheet, name=sheet.full_name if sheet.name else "A passer-by")
    notices += reading.notices
    return Member(PASSERBY, sheet, Standing(1, npc=True, referee_notes=notes), b"", False)


def fighter(campaign: Campaign, typed: str, notices: list[str]) -> Member:
    """Find someone for an attack, in which an animal may take part too."""
    return campaign.animal_named(typed) or someone(campaign, typed, notices)


def someone_active(campaign: Campaign, typed: str, notices: list[str]) -> Member:
    found = someone(campaign, typed, notices)
    return found if found.passing else campaign.find_active(found.id)


def show(play: Play, member: Member) -> None:
    """Put an NPC in the players' sight until the fight ends, as when they act in the open."""
    if play.campaign.unseen(member) and not member.passing:
        play.record(Seen(member.id, member.name))


def in_sight(campaign: Campaign, member: Member) -> bool:
    return not member.standing.npc or member.id in campaign.seen


def group_of(campaign: Campaign, typed: str) -> list[Member]:
    groups = campaign.groups
    return groups[by_any_part(typed, groups, "group")]


def npcs_named(campaign: Campaign, names: Iterable[str]) -> list[Member]:
    """Find NPCs by name or by group. A whole name wins over a part, and a group over an NPC."""
    groups, found = {squash(name): each for name, each in campaign.groups.items()}, []
    for name in names:
        key = squash(name)
        if key in groups:
            found += groups[key]
        elif not campaign.named(name) and key and any(key in group for group in groups):
            found += group_of(campaign, name)
        else:
            found.append(_npc(campaign.find(name)))
    return list({member.id: member for member in found}.values())


def to_clear(campaign: Campaign, names: Iterable[str]) -> list[Member]:
    """Find NPCs as `npcs_named` does, and also animals by name or by group."""
    found = []
    for name in names:
        herd = [each for each in campaign.animals.values() if squash(each.group) == squash(name)]
        one = campaign.animal_named(name)
        found += [one] if one else herd or npcs_named(campaign, [name])
    return list({member.id: member for member in found}.values())


def put_in_group(play: Play, member: Member, group: str, role: str | None = None) -> None:
    """Move an NPC to a group, or out of theirs if it is empty. A `role` of None is unchanged."""
    if group.strip():
        group = a_name(group, "group")
        group = next((n for n in play.campaign.groups if squash(n) == squash(group)), group)
        role = member.role if role is None else one_line(role, "role")
    else:
        if role and role.strip():
            raise MusterError("A role belongs to a group. Name the group too.", "group")
        group = role = ""
    if (_npc(member).group, member.role) != (group, role):
        play.record(Grouped(member.id, group, role))
    else:
        play.already_so(f"{member.name} is already in {group or 'no group'}.")


def bring(play: Play, members: Sequence[Member]) -> None:
    present = {member.id for member in play.campaign.at_table}
    coming = [_npc(each) for each in members if each.active and each.id not in play.campaign.table]
    if not coming:
        if not any(each.id in present for each in members):
            raise MusterError("There is nobody to bring: they are dead or retired.")
        play.already_so("They are already at the Table.")
    if len(present | {member.id for member in coming}) > MOST_AT_TABLE:
        raise MusterError(f"The Table has room for {MOST_AT_TABLE} NPCs. Clear some away first.")
    for member in coming:
        play.record(Brought(member.id))


def clear(play: Play, members: Sequence[Member] | None = None, retire: bool = False) -> None:
    """Take these NPCs, or by default all of them, off the Table and out of the players' sight."""
    campaign, before = play.campaign, len(play.happenings)
    here = {each.id: each for each in campaign.at_table}
    here |= {who: campaign.members[who] for who in campaign.seen if who in campaign.members}
    here |= campaign.animals
    for member in list(here.values()) if members is None else members:
        if member.id in here:
            play.record(ClearedAway(member.id))
        if retire and member.standing.npc and member.active and not member.animal:
            record_edit(play, member, member.sheet, replace(member.standing, retired=True))
    if len(play.happenings) == before:
        play.already_so("There is nobody to clear away.")


def _npc(member: Member) -> Member:
    if not member.standing.npc:
        raise MusterError(
            f"{member.name} is a player's character, and this works only for NPCs.", "who"
        )
    return member
