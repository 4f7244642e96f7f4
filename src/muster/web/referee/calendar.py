"""The calendar: planning and passing time, and settling aging crises."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice

from starlette.responses import Response

from muster.app.game import Play, skills_of
from muster.app.play import time, time_plan
from muster.campaign.calendar import format_date
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.rules.improvement import COLLEGE_DAYS
from muster.views.campaign.chronicle import chronicle
from muster.views.campaign.party import ships_posts
from muster.views.campaign.progress import activities, crisis_stakes, crisis_text, next_birthday
from muster.views.wording.words import counted
from muster.web.referee.growth import improvement_values
from muster.web.referee.tasks import leave_scene
from muster.web.routing import Routes
from muster.web.shared.dice_boxes import BOX, let_players_roll, take_boxes, total_in
from muster.web.visit import Visit
from muster.worlds.careers.book import standard_aging

# The draft holds `days`, `at_once`, and a dice box and a tick for each roll that falls due.
DRAFT = "calendar"
# The name of the tick that declines a roll is this prefix and then the roll's key.
DECLINE = "decline:"
THROWS_A_PAGE = 60
MOST_OTHERS_SHOWN = 20

routes = Routes("referee")


@routes.get("/calendar")
def calendar(visit: Visit) -> Response:
    campaign, draft = visit.game.read(), visit.drafts[DRAFT]
    skills, crises = skills_of(campaign), time.in_crisis(campaign)
    busy = [npc for npc in reversed(campaign.npcs) if not npc.quiet or npc.banked]
    days = draft.get("days", format_date(campaign.making_for) if campaign.making_for else "")
    plan, problem = None, ""
    if days.strip() and not crises:
        try:
            _check_not_a_bare_year(campaign, days)
            plan = time_plan.plan(visit.game, days, _totals(draft), _declined(draft))
        except MusterError as error:
            problem = str(error)
    return visit.page(
        "calendar",
        campaign,
        **improvement_values(visit, campaign),
        draft=draft,
        days=days,
        plan=plan,
        throws=visit.listed("throws", plan.throws if plan else (), THROWS_A_PAGE),
        problem=problem,
        others=list(islice(chronicle(plan.others if plan else ()), MOST_OTHERS_SHOWN + 1)),
        pursuers=visit.listed("pursuers", campaign.party + busy),
        activities=activities,
        birthday=partial(next_birthday, campaign, aging=standard_aging()),
        crises=visit.listed("crises", crises),
        crisis_text=crisis_text,
        crisis_stakes=crisis_stakes,
        crisis_calls=time.crisis_calls,
        posts=ships_posts(campaign, skills),
        skills=sorted(skills.rarities),
        college_days=COLLEGE_DAYS,
        BOX=BOX,
        DECLINE=DECLINE,
        MOST_OTHERS_SHOWN=MOST_OTHERS_SHOWN,
    )


def _totals(draft: Mapping[str, str]) -> dict[str, int]:
    """Return the real dice by their rolls' keys. A mistyped box is refused only on advancing."""
    totals = {}
    for name, typed in draft.items():
        with suppress(MusterError):
            if name.startswith(BOX) and (total := total_in(typed, name)):
                totals[name.removeprefix(BOX)] = total
    return totals


def _declined(fields: Mapping[str, object]) -> set[str]:
    ticked = (name for name, value in fields.items() if value)
    return {name.removeprefix(DECLINE) for name in ticked if name.startswith(DECLINE)}


def _on_other_pages(draft: Mapping[str, str], sent: Container[str]) -> dict[str, str]:
    """Return the boxes and ticks from a long plan's other pages. `sent` has this page's keys."""
    return {name: value for name, value in draft.items() if name.partition(":")[2] not in sent}


def _check_boxes(play: Play, boxes: Mapping[str, str]) -> None:
    """Refuse a mistyped box on another page, and name its roll since it is out of view."""
    for call in play.due_throws.calls:
        try:
            total_in(boxes.get(BOX + call.key, ""), "days")
        except MusterError as error:
            throw = f"{play.campaign.members[call.who].name}'s {call.what}"
            where = f"Correct the real dice for {throw} on {format_date(call.date)}."
            raise MusterError(f"{where} {error}") from None


def _due_by(date: int, names: Iterable[str]) -> list[str]:
    """Return the names of the boxes and ticks for rolls that fall due on or before this date."""
    dates = {name: name.partition(":")[2].partition(":")[0] for name in names}
    return [name for name, due in dates.items() if due.isdecimal() and int(due[:12]) <= date]


def _check_not_a_bare_year(campaign: Campaign, typed: str) -> None:
    if doubt := time.year_or_days(campaign.date, typed):
        raise MusterError(doubt, "days")


@routes.post("/calendar/plan")
def plan_span(visit: Visit) -> Response:
    _set_days(visit, visit["span"])
    return visit.told([], [])


def _set_days(visit: Visit, days: str) -> None:
    with visit.drafts.editing(DRAFT) as draft:
        draft["days"] = days


@routes.post("/pass")
def pass_time(visit: Visit) -> Response:
    """Pass the time at once if nothing falls due, and otherwise lead to its plan."""
    with visit.game.command("advance", origin="browser") as play:
        _check_not_a_bare_year(play.campaign, visit["span"])
        if uneventful := time_plan.is_uneventful(play, visit["span"]):
            time.advance(play, visit["span"])
            visit.afterwards.append(partial(leave_scene, visit))
    if uneventful:
        return visit.done(play)
    _set_days(visit, visit["span"])
    return visit.go("/referee/calendar")


@routes.command("/advance", "advance")
def advance(visit: Visit, play: Play) -> None:
    campaign, due = play.campaign, play.due_throws
    _check_not_a_bare_year(campaign, visit["days"])
    take_boxes(visit, play)
    let_players_roll(visit, play)
    sent = set(due.real)
    elsewhere = _on_other_pages(visit.drafts[DRAFT], sent)
    due.real |= {key: [total] for key, total in _totals(elsewhere).items()}
    due.declined = _declined(visit.form) | _declined(elsewhere)
    time.advance(play, visit["days"])
    _check_boxes(play, elsewhere)
    unused = [BOX + key for key in sent if any(due.real[key])]
    in_crisis = time.in_crisis(campaign)
    if _due_by(campaign.date, unused) or (unused and not in_crisis):
        raise MusterError("Some real dice are for rolls that do not fall due in that time.", "days")
    # What was typed for later rolls stays, for when the calendar gets that far.
    spent = _due_by(campaign.date, visit.drafts[DRAFT])
    visit.afterwards.append(partial(visit.drafts.discard, DRAFT, "days", "at_once", *spent))
    visit.afterwards.append(partial(leave_scene, visit))
    if in_crisis and campaign.making_for:
        short = counted(campaign.making_for - campaign.date, "day")
        play.notices.append(
            f"Time stopped on {format_date(campaign.date)} for {in_crisis[0].name}'s aging crisis, "
            f"{short} short of {format_date(campaign.making_for)}."
            + (" The dice that you typed for later rolls are kept." if unused else "")
        )
    _mention_those_at_the_table(play)


def _mention_those_at_the_table(play: Play) -> None:
    """They would join the next fight. They are not cleared, since they may be set out for it."""
    npcs, animals = sum(npc.quiet for npc in play.campaign.at_table), len(play.campaign.animals)
    if left := [
        counted(count, noun) for count, noun in ((npcs, "NPC"), (animals, "animal")) if count
    ]:
        play.notices.append(
            f"{' and '.join(left)} {'is' if npcs + animals == 1 else 'are'} still at the Table. "
            "The Add… menu of its Fight panel has a button that clears them."
        )


@routes.command("/crisis", "crisis")
def crisis(visit: Visit, play: Play) -> None:
    survives = {"survives": True, "dies": False}.get(visit["verdict"])
    if survives is None:
        take_boxes(visit, play)
    member = play.campaign.find(visit["who"])
    time.settle_crisis(play, member, survives, visit["medic"] or 0)
    visit.afterwards.append(partial(visit.drafts.discard, f"crisis/{member.id}"))
    if unused := play.due_throws.unused:
        play.notices.append(f"These real dice were not needed: {', '.join(map(str, unused))}.")
