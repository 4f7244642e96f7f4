"""Rolls that are proposed, owed, saved or still secret, and the use that skills have had."""

from typing import assert_never

from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.fold.fights import show_kit
from muster.campaign.state import Campaign, Use
from muster.rules.tasks import Task

RECENT = 6


def apply(campaign: Campaign, event: e.TaskEvent) -> None:
    match event:
        case e.TaskRolled():
            _count_task(campaign, event)
            if not event.blow:
                _remember(campaign, event.attempt.odds.task, bool(event.secret))
            elif not event.secret:
                show_kit(campaign, event.who, event.blow)
        case e.Ask():
            campaign.asks[event.id] = event
            _remember(campaign, event.task)
        case e.AttackAsked():
            campaign.asks[event.id] = event
        case e.TaskSaved(task=Task() as task):
            campaign.saved_tasks[event.name] = task
        case e.TaskSaved():
            del campaign.saved_tasks[event.name]
        case e.Proposed():
            campaign.proposals[event.who] = event
        case e.ProposalClosed():
            del campaign.proposals[event.who]
        case e.AskClosed():
            del campaign.asks[event.id]
        case e.TaskRevealed():
            del campaign.secrets[event.task.secret or 0]
            _count_revealed(campaign, event.who, event.task.secret or 0)
        case _:
            assert_never(event)


def count_use(uses: dict[str, Use], skill: str, more: Use) -> None:
    """Add to one character's use of a skill."""
    use = uses.get(skill) or Use()
    if more.tasks and not use.tasks:
        # Ties go to the skill that was first used in the open, whatever was rolled in secret.
        uses.pop(skill, None)
    uses[skill] = use
    use.add(more)


def _count_revealed(campaign: Campaign, who: str, number: int) -> None:
    uses = campaign.adventure.uses.get(who, {}) if campaign.adventure else {}
    for skill, use in list(uses.items()):
        if throw := use.secret.pop(number, None):
            count_use(uses, skill, throw)


def _count_task(campaign: Campaign, event: e.TaskRolled) -> None:
    odds, stays = event.attempt.odds, event.who != e.PASSERBY
    if stays and campaign.adventure:
        counts = event.momentous or 2 < odds.needs <= 12
        for skill in odds.used:
            throw = Use(1, event.momentous, (campaign.scene,) if counts else ())
            more = Use(secret={event.secret: throw}) if event.secret else throw
            count_use(campaign.adventure.uses.setdefault(event.who, {}), skill, more)
    if event.secret:
        campaign.secrets_rolled = event.secret
        campaign.secrets[event.secret] = event
        if event.attempt.training and stays:
            campaign.held[event.secret] = (event.who, event.attempt.training)


def _remember(campaign: Campaign, task: Task, secret: bool = False) -> None:
    campaign.secret_dms = task.modifiers if secret else ()
    if secret:  # Called again in the open, its DMs' reasons would show.
        task = replace(task, modifiers=())
    if campaign.recent_tasks[:1] != (task,):
        others = [each for each in campaign.recent_tasks if each != task]
        campaign.recent_tasks = (task, *others[: RECENT - 1])
