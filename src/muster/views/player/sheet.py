"""A player's own sheet, with what is asked of them."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from muster.campaign.events import (
    Ask,
    AskClosed,
    AttackAsked,
    DateReached,
    ProposalClosed,
    Proposed,
    TaskRolled,
    Trained,
    Wounded,
)
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign, Member
from muster.rules.arms import Arms, arms_owned
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.ruleset import Numbers, Ruleset
from muster.rules.skills import SkillList
from muster.rules.tasks import Odds, assess
from muster.rules.wounds import Wound
from muster.standard.skills import standard_skills
from muster.views.campaign.browsing import Told, each_deal_once, told
from muster.views.campaign.chronicle import Line
from muster.views.campaign.health import Fitness, fitness
from muster.views.campaign.progress import (
    Activity,
    Waiting,
    activities,
    as_rated,
    crisis_text,
    waiting,
)
from muster.views.player.chronicle import public_line
from muster.views.player.fights import VisibleNpc, in_sight


def public_skills(campaign: Campaign, own: Member | None = None) -> SkillList:
    """Return the standard skills, the referee's published ones, and those of the `own` sheet."""
    theirs = filter(None, (*own.sheet.skills, own.study)) if own else ()
    return standard_skills().including(theirs).with_rarities(campaign.rarities)


def public_ruleset(campaign: Campaign) -> Ruleset:
    return Ruleset(public_skills(campaign), campaign.rules)


class AskedRoll(Struct, frozen=True):
    id: str
    note: str
    odds: Odds


class LastRoll(Struct, frozen=True):
    """A player's latest result. `at`, its time, is its id: a number would count secret entries."""

    at: str
    line: Line
    # What came with it: training points, a burst's second roll, and the target's condition.
    gains: list[Line]


class SharedAccount(Struct, frozen=True):
    id: str
    name: str
    balance: int
    owed: int


class PlayerSheet(Struct, frozen=True):
    sheet: Character
    numbers: Numbers
    active: bool
    unconscious: bool
    crisis: str | None
    asks: list[AskedRoll]
    earned: list[Waiting]
    study: str | None
    # The one that teaches comes first.
    posts: list[str]
    activities: list[Activity]
    # Their own latest roll or wound, or the answer to their proposal, while it is recent.
    last_roll: LastRoll | None
    proposal: Proposed | None
    accounts: list[SharedAccount]
    # The id and the name of each of the others in the party.
    companions: list[tuple[str, str]]
    chronicle: list[Line]
    fitness: Fitness
    # The weapons and the armour among their possessions.
    arms: Arms
    worn: tuple[str, ...]
    # Their latest wound, if they may move it to other characteristics.
    wound: Wound | None
    in_sight: list[VisibleNpc]


def _last_roll(member: Member, recent: list[Told]) -> LastRoll | None:
    """Return the character's latest result, unless a request, healing or time has outdated it."""
    # A roll that fell due while the time was passing belongs to the same command, and still shows.
    passed = next((each.entry for each, _ in recent if isinstance(each.event, DateReached)), 0)
    own = [(each, line) for each, line in recent if getattr(each.event, "who", "") == member.id]
    for happening, line in own:
        event = happening.event
        if isinstance(event, Ask | AttackAsked) or happening.entry < passed:
            return None
        if isinstance(event, TaskRolled) and event.blow:
            first, *rest = (said for each, said in recent[::-1] if each.entry == happening.entry)
            return LastRoll(happening.at, first, rest)
        if isinstance(event, Wounded):
            scores = event.scores or member.current
            if (event.condition, scores) != (member.condition, member.current):
                return None
        if line.throw or isinstance(event, AskClosed | ProposalClosed | Wounded):
            gains = [
                said
                for each, said in own
                if each.entry == happening.entry and isinstance(each.event, Trained)
            ]
            return LastRoll(happening.at, line, gains)
    return None


def player_sheet(
    campaign: Campaign, member: Member, ruleset: Ruleset, newest: Iterable[Happening], lines: int
) -> PlayerSheet:
    asks = []
    for ask in campaign.open_asks:
        if ask.who == member.id and isinstance(ask, Ask):
            with suppress(MusterError):  # The sheet may have lost the task's characteristic.
                odds = assess(ask.task, member.able, ruleset, ask.own)
                asks.append(AskedRoll(ask.id, ask.note, odds))
    seen = told(newest, lambda each: public_line(each, member.id))
    recent = list(islice(each_deal_once(seen), lines))
    latest = member.health.latest
    return PlayerSheet(
        sheet=as_rated(member.sheet, ruleset.skills),
        numbers=ruleset.numbers,
        active=member.active,
        unconscious=member.unconscious,
        crisis=crisis_text(member),
        asks=asks,
        earned=[
            replace(roll, reason="") if roll.id in campaign.earned_in_secret else roll
            for roll in waiting(campaign, ruleset.skills, member.id)
        ],
        study=member.study,
        posts=list(member.posts) if campaign.rules.post_days else [],
        activities=activities(campaign, member),
        last_roll=_last_roll(member, recent),
        proposal=campaign.proposals.get(member.id),
        accounts=[
            SharedAccount(each.id, each.name, each.balance, campaign.owed_by(each))
            for each in campaign.open_accounts
        ],
        companions=[(each.id, each.name) for each in campaign.party if each is not member],
        chronicle=[line for _, line in recent],
        fitness=fitness(member, campaign.armoury),
        arms=arms_owned(member.sheet, campaign.armoury),
        worn=member.kit.armour or (),
        wound=latest if latest and member.active and not latest.first else None,
        in_sight=in_sight(campaign),
    )
