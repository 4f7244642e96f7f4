"""Adding a character to the campaign, and choosing the skill that a cascade stands for."""

from collections import ChainMap
from collections.abc import Iterable
from secrets import token_hex

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import a_name, numbered
from muster.campaign.calendar import day_of
from muster.campaign.events import Joined, MemberChosen, Standing
from muster.campaign.state import Member
from muster.chargen.history import Step
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.ratings import combined
from muster.rules.spelling import squash
from muster.standard.skills import standard_skills


def new_id() -> str:
    """Return a random id, so that none is reused after an undo or lets players count the NPCs."""
    return token_hex(6)


def join(
    play: Play,
    sheet: Character,
    npc: bool,
    history: Iterable[Step] = (),
    id: str | None = None,
    referee_notes: str = "",
    open_tables: bool = False,
) -> Member:
    """Add a character to the campaign. A name that is missing or taken gets a number."""
    who = id or new_id()
    accounts = {squash(account.name): "" for account in play.campaign.open_accounts}
    taken = ChainMap(play.campaign.names, accounts)
    sheet = replace(sheet, name=numbered(a_name(sheet.called), taken))
    if not all(map(standard_skills(edition=1).find, sheet.skills)):
        # The referee's own skills get the campaign's spelling, so that each stays one skill.
        known = play.skills
        sheet = replace(sheet, skills={known.find(s) or s: r for s, r in sheet.skills.items()})
    standing = Standing(day_of(play.campaign.date), npc, referee_notes=referee_notes)
    play.record(Joined(who, sheet, standing, tuple(history), open_tables))
    return play.campaign.members[who]


def choose_member(play: Play, member: Member, cascade: str, skill: str) -> None:
    """Move a cascade's rating to one of its skills, adding to any points already in that skill."""
    skills, held = play.skills, member.sheet.skills
    cascade, skill = skills.require(cascade, "cascade", cascades=True), skills.require(skill)
    if cascade not in skills.cascades or cascade not in held:
        raise MusterError(
            f"{member.name} has no {cascade} that is waiting for a choice of skill.", "cascade"
        )
    if skill not in skills.cascades[cascade]:
        members = ", ".join(skills.cascades[cascade])
        raise MusterError(f"{skill} is not part of {cascade}. Choose from: {members}.", "skill")
    rating = held[cascade]
    if own := held.get(skill):
        rating = combined(rating, own, play.campaign.rules.skills == "levels")
    play.record(MemberChosen(member.id, cascade, skill, rating))
