"""Tasks that can be used again: those that the referee has saved by name, and the latest."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import a_name, by_any_part
from muster.app.play.tasks import check_labels
from muster.campaign.events import TaskSaved
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.rules.tasks import Task, parse_difficulty, parse_modifiers, parse_task
from muster.views.wording.words import dms

# Every page of the Table shows them all.
MOST_SAVED = 30
AGAIN = "again"


def save(play: Play, typed: str, task: Task) -> None:
    name, saved = a_name(typed), play.campaign.saved_tasks
    if _is_difficulty(name) or squash(name) == AGAIN:
        raise MusterError(f"'{name}' could be taken for a difficulty. Choose another name.", "name")
    if replaced := next((each for each in saved if squash(each) == squash(name)), None):
        if saved[replaced] == task:
            play.already_so(f"That task is already saved as {replaced}.")
            return
        play.notices.append(f"This replaces the task that was saved as {replaced}.")
    elif len(saved) >= MOST_SAVED:
        raise MusterError(f"There is room for {MOST_SAVED} saved tasks. Remove one first.", "name")
    check_labels(*task.modifiers)
    play.record(TaskSaved(replaced or name, task))


def forget(play: Play, typed: str) -> None:
    play.record(TaskSaved(by_any_part(typed, play.campaign.saved_tasks, "saved task"), None))


def _latest(campaign: Campaign, secret: bool, notices: list[str]) -> Task:
    if not campaign.recent_tasks:
        raise MusterError("No task has been set yet, so there is none to repeat.")
    task = campaign.recent_tasks[0]
    if secret and campaign.secret_dms:
        return replace(task, modifiers=campaign.secret_dms)
    if campaign.secret_dms:
        notices.append(
            f"The last task was secret, so its DMs are left out here: {dms(campaign.secret_dms)}. "
            "They are repeated only in another secret roll."
        )
    return task


def task_called(
    campaign: Campaign,
    skills: SkillList,
    called: Mapping[str, Any],
    notices: list[str],
    secret: bool = False,
) -> Task:
    """Return the task for `parse_task`'s arguments, which may name a saved task or `again`."""
    typed, saved = called["difficulty"], campaign.saved_tasks
    if squash(typed) == AGAIN:
        task = _latest(campaign, secret, notices)
    elif any(squash(typed) in squash(name) for name in saved) and not _is_difficulty(typed):
        task = saved[by_any_part(typed, saved, "saved task")]
    else:
        return parse_task(skills, **called)
    if any(value for key, value in called.items() if key not in ("difficulty", "dms")):
        raise MusterError("A saved or repeated task can only have DMs added.", "recalled")
    for skill in task.skills:
        if not skills.find(skill):
            raise MusterError(f"That task uses {skill}, which is no longer one of the skills.")
    return replace(task, modifiers=task.modifiers + parse_modifiers(called["dms"]))


def _is_difficulty(typed: str) -> bool:
    with suppress(MusterError):
        return bool(parse_difficulty(typed))
    return not any(map(str.isalpha, typed))
