"""What is building toward an improvement roll: days at some activity, or use in an adventure."""

from typing import Literal

from msgspec import Struct

from muster.campaign.events import Ask, AttackAsked, RollEarned
from muster.campaign.state import Campaign, Member, Use
from muster.rules.errors import MusterError
from muster.rules.ruleset import Numbers

STUDY = "study"
VOYAGE = "voyage"
# For one activity in one advance. With the default periods, even a century brings fewer.
MAX_ROLLS_AT_ONCE = 1000


def at_college(name: str) -> str:
    """Return the activity's key. Days do not transfer between colleges, so each has its own."""
    return f"college:{name}"


class Pursuit(Struct, frozen=True):
    """Days banked in one skill by one activity, and whether more are being added."""

    activity: str
    skill: str
    days: int
    needed: int
    running: bool

    @property
    def kind(self) -> Literal["study", "voyage", "college"]:
        if self.activity == STUDY:
            return "study"
        return "voyage" if self.activity == VOYAGE else "college"

    @property
    def college(self) -> str:
        return self.activity.partition(":")[2]

    @property
    def days_left(self) -> int:
        # If the period has been shortened since it was begun, the roll is due after one more day.
        return max(self.needed - self.days, 1)


def pursuits(campaign: Campaign, member: Member) -> list[Pursuit]:
    """List a character's activities that lead to an improvement roll.

    One post teaches, study goes on aboard ship, and both pause at college (ruling G5).
    """
    chosen = [(STUDY, member.study)] if member.study else []
    chosen += [(VOYAGE, skill) for skill in list(member.posts.values())[:1]]
    running = [each for each in chosen if each[0] == STUDY or campaign.voyage is not None]
    if member.enrolled:
        running = [(at_college(member.enrolled.college), member.enrolled.skill)]
    needed = {STUDY: campaign.rules.study_days, VOYAGE: campaign.rules.post_days}
    needed |= {at_college(name): college.days for name, college in campaign.colleges.items()}
    found = []
    for activity, skill in dict.fromkeys([*running, *chosen, *member.banked]):
        if not needed[activity]:
            continue  # Posts give no roll (ruling H1). The days banked at them are kept.
        days = member.banked.get((activity, skill), 0)
        adding = member.active and (activity, skill) in running
        found.append(Pursuit(activity, skill, days, needed[activity], adding))
    return found


def check_rolls_in(campaign: Campaign, days: int) -> None:
    """Refuse to pass so many days that a very short period would bury the chronicle in rolls."""
    for member in campaign.active:
        for pursuit in pursuits(campaign, member):
            most = pursuit.needed * MAX_ROLLS_AT_ONCE
            if pursuit.running and pursuit.kind != "college" and days > most:
                raise MusterError(
                    f"That would give {member.name} {days // pursuit.needed:,} rolls in "
                    f"{pursuit.skill}. Under these rules, pass at most {most:,} days at a time.",
                    "days",
                )


class Proposal(Struct, frozen=True):
    """One character's skills in this adventure, the most used first (rulings G6 and G9).

    `uses` and `heavy` count every roll. A roll in one of the `secret` skills would depend on a
    secret roll.
    """

    member: Member
    uses: dict[str, Use]
    heavy: list[str]
    secret: list[str]
    rolls: list[str]


def _is_heavy(use: Use, numbers: Numbers) -> bool:
    return use.momentous or len(use.scenes) >= numbers.heavy_use


def rests_on_secret(use: Use, numbers: Numbers) -> bool:
    """Whether a roll for this use of a skill is earned only because of a secret roll."""
    return bool(use.secret) and not _is_heavy(use, numbers)


def adventure_reason(adventure: str, heavy: bool) -> str:
    """Return the reason for a roll at an adventure's end.

    Stored rolls are recognised by these words, in `secrecy.py`, so they must not change.
    """
    return f"heavy use in {adventure}" if heavy else f"{adventure}, as the referee's gift"


def _weight(use: Use) -> tuple[int, bool, int]:
    return len(use.scenes), use.momentous, use.tasks


def _most_used_first(uses: dict[str, Use]) -> dict[str, Use]:
    return dict(sorted(uses.items(), key=lambda item: _weight(item[1]), reverse=True))


def _proposal(member: Member, own: dict[str, Use], numbers: Numbers) -> Proposal:
    uses = _most_used_first({skill: use.with_secrets for skill, use in own.items()})
    heavy = [skill for skill, use in uses.items() if _is_heavy(use, numbers)]
    secret = [skill for skill in uses if rests_on_secret(own[skill], numbers)]
    # Only public rolls choose the improvement roll that players see. If a secret one could change
    # that choice, or take the roll away, the other players would notice.
    rolls = [skill for skill, use in _most_used_first(own).items() if _is_heavy(use, numbers)][:1]
    rolls += [skill for skill in heavy[:1] if skill in secret]
    return Proposal(member, uses, heavy, secret, rolls)


def proposals(campaign: Campaign) -> list[Proposal]:
    """Return the proposed rolls of the party, and of any NPC who has used a skill."""
    uses = campaign.adventure.uses if campaign.adventure else {}
    return [
        _proposal(member, uses.get(member.id, {}), campaign.rules)
        for member in campaign.active
        if uses.get(member.id) or not member.standing.npc
    ]


def momentous_asks(campaign: Campaign) -> list[Ask | AttackAsked]:
    """Return the momentous rolls that are still to be made. Each would count as heavy use."""
    return [ask for ask in campaign.open_asks if ask.momentous]


def waiting_rolls(campaign: Campaign, who: str | None = None) -> list[RollEarned]:
    """Return the waiting improvement rolls of characters in play, in the order earned."""
    rolls = campaign.earned.values()
    return [each for each in rolls if who in (None, each.who) and campaign.members[each.who].active]
