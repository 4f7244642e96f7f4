"""Who is in the campaign, and their money."""

from collections.abc import Iterable
from itertools import count
from secrets import token_hex

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.typing_in import a_name, one_line
from muster.campaign.calendar import day_of
from muster.campaign.events import Joined, MemberChosen, Paid, Standing
from muster.campaign.state import Campaign, Member
from muster.chargen.history import Step
from muster.packs.typed import read_characters
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.ratings import from_points
from muster.rules.spelling import squash
from muster.views.statline import credits

MAX_CASH = 10**15


def new_id() -> str:
    """Random, so that no id is reused after an undo and none lets players count the NPCs."""
    return token_hex(6)


def name_is_free(campaign: Campaign, name: str, but: Member | None = None) -> bool:
    others = (each for each in campaign.members.values() if each is not but)
    return all(squash(each.name) != squash(name) for each in others)


def free_name(campaign: Campaign, name: str) -> str:
    taken = {squash(member.name) for member in campaign.members.values()}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if squash(each) not in taken)


def join(
    play: Play, sheet: Character, npc: bool, history: Iterable[Step] = (), id: str | None = None
) -> Member:
    """Someone whose name is missing or taken is given a number."""
    who = id or new_id()
    sheet = replace(sheet, name=free_name(play.campaign, a_name(sheet.called)))
    play.record(Joined(who, sheet, Standing(day_of(play.campaign.date), npc), tuple(history)))
    return play.campaign.members[who]


def add_typed(play: Play, text: str, npc: bool, as_points: bool) -> list[Member]:
    reading = read_characters(text, play.skills, as_points)
    play.notices += reading.notices
    members = []
    for sheet in reading.characters:
        # Far more often the same sheet added twice than a namesake.
        if sheet.name and not name_is_free(play.campaign, sheet.name):
            raise MusterError(f"{sheet.name} is already in the campaign. Change one name.", "text")
        members.append(join(play, sheet, npc))
    return members


def pay(play: Play, member: Member, amount: int, reason: str = "") -> None:
    cash = member.sheet.cash or 0
    if amount < 0 and cash + amount < 0:
        raise MusterError(
            f"{member.name} has {credits(cash)}, too little cash to pay {credits(-amount)}.",
            "amount",
        )
    if not amount or cash + amount > MAX_CASH:
        raise MusterError(
            f"The amount cannot be 0, or take cash past {credits(MAX_CASH)}.", "amount"
        )
    play.record(Paid(member.id, amount, cash + amount, one_line(reason, "reason")))


def choose_member(play: Play, member: Member, cascade: str, skill: str) -> None:
    """Give a bare cascade's rating to one of its members. Points already in that one add to it."""
    skills, held = play.skills, member.sheet.skills
    cascade, skill = skills.require(cascade, "cascade", cascades=True), skills.require(skill)
    if cascade not in skills.cascades or cascade not in held:
        raise MusterError(f"{member.name} has no bare cascade called {cascade}.", "cascade")
    if skill not in skills.cascades[cascade]:
        members = ", ".join(skills.cascades[cascade])
        raise MusterError(f"{skill} is not a member of {cascade}. They are: {members}.", "skill")
    rating = held[cascade]
    if own := held.get(skill):
        both = from_points(rating.total_points + own.total_points)
        if play.campaign.rules.skills == "levels":
            both = replace(
                rating, level=rating.aim + own.aim - 2, points=max(rating.points, own.points)
            )
        rating = both.with_training(max(rating.training_points, own.training_points))
    play.record(MemberChosen(member.id, cascade, skill, rating))
