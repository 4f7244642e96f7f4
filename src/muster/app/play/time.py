"""Moving the date, and all that falls due on the way (rulings G5 and G10)."""

import re
from fractions import Fraction
from typing import NamedTuple

from muster.app.due_throws import DueThrow, NamedDice
from muster.app.fights import wounds
from muster.app.game import Play
from muster.app.growth import colleges
from muster.app.growth.training import give_roll, make_leftover_rolls
from muster.app.inputs import number_in
from muster.app.money import charges
from muster.app.money.cash import pay
from muster.campaign.calendar import HOLIDAY, day_of, days_until, format_date, parse_date
from muster.campaign.events import Banked, Birthday, CrisisSettled, DateReached
from muster.campaign.growth import Pursuit, check_rolls_in, pursuits
from muster.campaign.state import Campaign, Member
from muster.rules.aging import RECOVERED, throw_for_aging, throw_for_crisis
from muster.rules.characters import CHARACTERISTICS
from muster.rules.dice import Dice, one_total
from muster.rules.errors import MusterError
from muster.rules.improvement import YEAR_DAYS
from muster.rules.spelling import whole_number
from muster.views.wording.words import counted
from muster.worlds.careers.book import standard_aging

WEEK_DAYS = 7
MAX_DAYS = 36_500
MAX_MEDIC = 15
# The calendar has no months. A twelfth of a year makes three 91 days and six 182, as in ruling G5.
_UNIT_DAYS: dict[str, int | Fraction] = {
    "day": 1,
    "week": WEEK_DAYS,
    "month": Fraction(YEAR_DAYS, 12),
    "year": YEAR_DAYS,
}


class _Stint(NamedTuple):
    """The days from one date on which something falls due for a character until the next.

    Days of study or service are recorded only when a stint ends, so that other characters' due
    dates add no events for this one.
    """

    member: Member
    running: list[Pursuit]
    since: int
    until: int

    @classmethod
    def beginning(cls, campaign: Campaign, member: Member) -> "_Stint":
        today = campaign.date
        running = [each for each in pursuits(campaign, member) if each.running]
        waits = [days_until(day, today) for day in (HOLIDAY, member.standing.birthday)]
        waits += [each.days_left for each in running]
        return cls(member, running, today, today + min(waits))


def in_crisis(campaign: Campaign) -> list[Member]:
    return [member for member in campaign.active if member.crises]


def advance(play: Play, days: str) -> None:
    """Move the date by a number of days, or to a date. An aging crisis stops it on that day.

    On one date, characters are taken in the order in which they joined, and for each: pension,
    study, posts or college, and then the birthday.
    """
    campaign = play.campaign
    start = campaign.date
    end = start + _days_from(start, days)
    if end == start:
        play.already_so(f"It is already {format_date(start)}.")
        return
    if stricken := in_crisis(campaign):
        raise MusterError(f"Settle {stricken[0].name}'s aging crisis first.", "days")
    check_rolls_in(campaign, end - start)
    intended = campaign.making_for or start
    # The rest of an interrupted advance leaves waiting the rolls that its first part gave.
    if end > intended:
        make_leftover_rolls(play)
    wounds.end_fight(play)
    stints = [_Stint.beginning(campaign, member) for member in campaign.active]
    while campaign.date < end and not in_crisis(campaign):
        stops = [end, *wounds.days_of_mending(campaign), *(stint.until for stint in stints)]
        play.record(DateReached(min(stops)))
        wounds.mend(play)
        for at, stint in enumerate(stints):
            if stint.until == campaign.date:
                _settle_stint(play, stint)
                stints[at] = _Stint.beginning(campaign, stint.member)
    for stint in stints:
        if stint.since < campaign.date:
            _settle_stint(play, stint)
    charges.finish_advance(play)
    intended = max(end, intended)
    making_for = intended if campaign.date < intended else None
    play.record(DateReached(campaign.date, campaign.date - start, making_for))


def year_or_days(today: int, typed: str) -> str | None:
    """Return a warning if a bare number looks more like a coming year than a number of days."""
    year = today // YEAR_DAYS
    if not re.fullmatch(r"\s*[1-9][0-9]{3}\s*", typed) or not 0 <= int(typed) - year <= 100:
        return None
    number = int(typed)
    return (
        f"{number} looks like a year. If it is, write a date, like 001-{max(number, year + 1)}. "
        f"To pass that many days, until {format_date(today + number)}, write '{number} days'."
    )


def _days_from(today: int, typed: str) -> int:
    if not any(dash in typed.strip()[1:] for dash in "-–/"):
        span = re.fullmatch(r"(?i)\s*([-+−]?[0-9]{1,9})\s*(?:(day|week|month|year)s?)?\s*", typed)
        if not span:
            raise MusterError(
                "Give a number of days, weeks, months or years, or a date like 001-1106.", "days"
            )
        days = whole_number(span[1], "days") * _UNIT_DAYS[(span[2] or "day").lower()]
        return number_in(int(days), 1, MAX_DAYS, "days")
    if (date := parse_date(typed)) < today:
        raise MusterError(
            f"It is already {format_date(today)}. To go back in time, use Undo.", "days"
        )
    return date - today and number_in(date - today, 1, MAX_DAYS, "days")


def _settle_stint(play: Play, stint: _Stint) -> None:
    member, days = stint.member, play.campaign.date - stint.since
    day, quiet = day_of(play.campaign.date), member.quiet
    charges.pay_before_other_dealings(play, member)
    if day == HOLIDAY and member.sheet.pension and not quiet:
        pay(play, member, member.sheet.pension, "pension")
    for pursuit in stint.running:
        due = days >= pursuit.days_left
        play.record(
            Banked(member.id, pursuit.activity, pursuit.skill, 0 if due else pursuit.days + days)
        )
        if due and pursuit.kind == "college":
            colleges.end_term(play, member)
        elif due:
            how = "of home study" if pursuit.kind == "study" else "at a ship's post"
            reason = f"{counted(pursuit.needed, 'day')} {how}"
            give_roll(play, member, pursuit.skill, reason, pursuit.kind)
    if day == member.standing.birthday and member.sheet.age is not None:
        age = member.sheet.age + 1
        throws = []
        for save in () if quiet else standard_aging().saves_at(age):
            if member.sheet.characteristics[save.characteristic] is not None:
                what = f"aging, {CHARACTERISTICS[save.characteristic]} {save.target}+"
                dice = _dice_for(play, member, DueThrow(play.campaign.date, member.id, what))
                throws += throw_for_aging([save], member.sheet.characteristics, dice)
        play.record(Birthday(member.id, age, tuple(throws), quiet))


def _dice_for(play: Play, member: Member, call: DueThrow) -> Dice:
    return NamedDice(play.due_throws.dice_for(call) or play.dice, member)


def crisis_calls(campaign: Campaign, member: Member) -> list[DueThrow]:
    return [DueThrow(campaign.date, member.id, CHARACTERISTICS[at]) for at in member.crises]


def settle_crisis(play: Play, member: Member, survives: bool | None, medic: int | str = 0) -> None:
    """End an aging crisis. If `survives` is None, roll for each characteristic at 0."""
    if not (calls := crisis_calls(play.campaign, member)):
        raise MusterError(f"{member.name} has no aging crisis.", "who")
    level = number_in(medic, 0, MAX_MEDIC, "medic")
    if survives is None:
        _check_count(play.dice.unused, calls)
    for call in calls:
        check = throw_for_crisis(_dice_for(play, member, call), level) if survives is None else None
        alive = check.success if check else bool(survives)
        value = RECOVERED if alive else 0
        play.record(CrisisSettled(member.id, member.crises[0], value, alive, check))
        if not alive:
            break


def _check_count(totals: list[int], calls: list[DueThrow]) -> None:
    """Insist on real dice for all of a crisis's rolls or for none, since they can kill."""
    if len(calls) == 1:
        one_total(totals)
    elif totals and len(totals) != len(calls):
        each = " and ".join(call.what for call in calls)
        raise MusterError(
            f"There are {len(calls)} rolls, for {each}. Give a total for each.", "dice"
        )
