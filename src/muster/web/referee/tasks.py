"""The Table's Task panel, and the rolls and proposals that wait beside it."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.responses import Response

from muster.app.drafts import EditConflict
from muster.app.game import Play, ruleset_of
from muster.app.party import people
from muster.app.play import proposals, saved_tasks, tasks
from muster.app.table import task_setup
from muster.app.table.task_setup import MOST_OTHERS
from muster.campaign.prospects import Prospect, clear_best, prospect
from muster.campaign.state import Campaign, Member
from muster.rules.dice import RealDice, one_total
from muster.rules.errors import MusterError
from muster.rules.skills import RARITIES, SkillList
from muster.rules.spelling import squash
from muster.rules.tasks import NAMED_DIFFICULTIES, Task, parse_modifiers, parse_task
from muster.views.wording import words
from muster.web.routing import Routes
from muster.web.shared.dice_boxes import total_in
from muster.web.visit import Visit

# In place of a character's id.
PARTY = "party"
_MOST_NAMED = 4
_TAPPED = ("difficulty", "skill", "characteristic", "rarity", "momentous")

routes = Routes("referee")


class TaskRow(NamedTuple):
    """One person's row. `key` is a character's id, or the line typed for a passer-by."""

    key: str
    prospect: Prospect


def _complete_skill(typed: str, skills: SkillList) -> str:
    """Return the one skill that begins with the typed text, or else the text as it was typed."""
    if not squash(typed) or skills.find(typed):
        return typed
    found = sorted(each for each in skills.rarities if squash(each).startswith(squash(typed)))
    if found[1:]:
        named = " or ".join(found) if len(found) <= _MOST_NAMED else f"any of {len(found)} skills"
        raise MusterError(f"'{typed}' could be {named}. Type more of its name.", "sought")
    return found[0] if found else typed


def _task(field: Callable[[str], str], skills: SkillList) -> Task:
    """Read a task from the fields of the form, or of its draft."""
    offered = [
        _complete_skill(field("sought").strip(), skills) or field("skill"),
        field("alternatives").strip(),
    ]
    called = (field("second").strip(), field("characteristic"), [field("dm")], field("rarity"))
    return parse_task(skills, field("difficulty"), filter(None, offered), *called)


def _people(campaign: Campaign, others: list[str]) -> dict[str, Member]:
    found = {each.id: each for each in campaign.party + campaign.at_table if each.active}
    for typed in others:
        try:
            found[typed] = people.someone_active(campaign, typed, [])
        except MusterError:  # They have died or retired since they were added.
            continue
    return found


def task_panel(visit: Visit, campaign: Campaign) -> dict[str, object]:
    """Return the panel's values. Rows stay even while the task is invalid, so no button moves."""
    draft, ruleset = task_setup.load(visit.drafts), ruleset_of(campaign)
    task, problem = None, ""
    try:
        task = _task(draft.__getitem__, ruleset.skills)
    except MusterError as error:
        problem = str(error)
    rows = [
        TaskRow(
            key,
            prospect(task, each, ruleset, [draft[f"dm:{key}"]]) if task else Prospect(each, None),
        )
        for key, each in _people(campaign, draft.others).items()
    ]
    handy = {skill for member in campaign.party for skill in member.sheet.skills}
    handy |= {skill for recent in campaign.recent_tasks for skill in recent.skills}
    return {
        "draft": draft,
        "task": task,
        "problem": problem,
        "rows": rows,
        "best": clear_best(row.prospect for row in rows if not row.prospect.member.standing.npc),
        "handy": sorted((handy | {draft["skill"]}) & ruleset.skills.rarities.keys()),
        "names": {value: name.split()[-1] for name, value in NAMED_DIFFICULTIES.items()},
        "rarities": RARITIES,
        "PARTY": PARTY,
    }


@routes.post("/task/draft")
def change_field(visit: Visit) -> Response:
    name, value = visit["field"], visit["value"]
    with task_setup.editing(visit.drafts) as draft:
        if name == "chosen":
            draft.chosen = value
        elif (
            name not in _TAPPED and draft[name] not in ("", value) and draft[name] not in visit.seen
        ):
            raise EditConflict(name, draft[name])
        else:
            draft.change(name, value)
    return Response(status_code=204)


@routes.post("/task/arrange")
def arrange(visit: Visit) -> Response:
    """Handle a button that changes only the task being built, or who has a row."""
    campaign, notices = visit.game.read(), list[str]()
    with task_setup.editing(visit.drafts) as draft:
        if visit["saved"] or visit["recent"]:
            draft.recall(_recalled(visit, campaign))
        elif visit["clear"]:
            draft.typed = {}
        elif visit["remove"]:
            draft.others = [each for each in draft.others if each != visit["remove"]]
        elif not (typed := visit["who"].strip()):
            raise MusterError("Type an NPC's name, or a passer-by.", "who")
        else:
            member = people.someone_active(campaign, typed, notices)
            draft.chosen = typed if member.passing else member.id
            if draft.chosen not in _people(campaign, draft.others):
                if len(draft.others) >= MOST_OTHERS:
                    raise MusterError(f"There is room for {MOST_OTHERS} more rows. Remove one.")
                draft.others.append(draft.chosen)
    return visit.told([], notices)


def _recalled(visit: Visit, campaign: Campaign) -> Task:
    recent = {words.task_with_dms(each): each for each in campaign.recent_tasks}
    if task := campaign.saved_tasks.get(visit["saved"]) or recent.get(visit["recent"]):
        return task
    raise MusterError("That task is no longer in the list.")


@routes.command("/task/save", "task")
def save(visit: Visit, play: Play) -> None:
    if visit["forget"]:
        saved_tasks.forget(play, visit["forget"])
        return
    draft = task_setup.load(visit.drafts)
    saved_tasks.save(play, visit["name"], _task(draft.__getitem__, play.skills))
    shown = _people(play.campaign, draft.others)
    if own := [each.name for key, each in shown.items() if draft[f"dm:{key}"].strip()]:
        play.notices.append(f"The DMs for {' and '.join(own)} alone are not saved with the task.")


@routes.command("/task", "task")
def call(visit: Visit, play: Play) -> None:
    """Roll or ask for the task. The form sends every field, so a stale page rolls what it shows."""
    called, secret = _task(visit.__getitem__, play.skills), bool(visit["secret"])
    note, momentous = visit["note"], bool(visit["momentous"])
    who = visit["ask"] or visit["secret"] or visit["roll"]
    if who == PARTY:
        members = {each.id: each for each in tasks.able_party(play, called)}
    else:
        members = {who: people.someone_active(play.campaign, who, play.notices)}
        one_total(visit.dice)
    for key, member in members.items():
        try:
            own = parse_modifiers([visit[f"dm:{key}"]])
        except MusterError as error:
            raise MusterError(str(error), f"dm:{key}") from None
        # This is about one person, so it is shown on their row and not under the task's fields.
        if problem := prospect(called, member, ruleset_of(play.campaign), []).problem:
            raise MusterError(problem)
        total = total_in(visit[f"dice:{key}"], f"dice:{key}")
        if total and visit.dice:
            raise MusterError("Real dice are typed in two boxes. Clear one of them.", "dice")
        if not visit["ask"]:
            dice = RealDice([total]) if total else None
            tasks.roll(play, member, called, note, secret, momentous, own, dice)
        elif total or visit.dice:
            raise MusterError("The player rolls the dice. Clear this box, or press Roll.", "dice")
        else:
            tasks.ask(play, member, called, note, momentous, own)
    spent = ["dice", *(f"dice:{key}" for key in members)]
    revealing = ["dm", "note", *(f"dm:{key}" for key in members)]
    if secret and any(visit[name] for name in revealing):
        play.notices.append(
            "The DMs and the note are now cleared, so that no public roll shows them."
        )
        spent += revealing
    visit.afterwards.append(lambda: _mark_rolled(visit, spent))


def _mark_rolled(visit: Visit, spent: list[str]) -> None:
    """Clear the `spent` boxes, and leave the rest of the task for the next character."""
    with task_setup.editing(visit.drafts) as draft:
        draft.typed = {name: text for name, text in draft.typed.items() if name not in spent}
        draft.rolled = True


def leave_scene(visit: Visit) -> None:
    """Keep one scene's DMs, note and momentous mark out of the next scene's rolls."""
    with task_setup.editing(visit.drafts) as draft:
        draft.leave_scene()


@routes.command("/proposal", "tasks answer")
def answer_proposal(visit: Visit, play: Play) -> None:
    proposal = proposals.waiting(play.campaign, visit["who"], visit["proposal"])
    if visit["wave"] or visit["decline"]:
        proposals.close(play, proposal, "declined" if visit["decline"] else "waved through")
    else:
        proposals.set_task(play, proposal, _task(visit.__getitem__, play.skills), visit["note"])


@routes.command("/asks", "task")
def settle_ask(visit: Visit, play: Play) -> None:
    if visit["withdraw"]:
        tasks.withdraw(play, visit["withdraw"])
    else:
        one_total(visit.dice)
        tasks.answer(play, visit["roll"], visit["who"])
