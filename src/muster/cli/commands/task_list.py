"""`tasks`: those that are saved, recent, proposed by players or asked of them."""

from collections.abc import Sequence
from typing import Any

import click

from muster.app.game import Play
from muster.app.play import proposals, saved_tasks
from muster.campaign.events import Ask, AttackAsked, Proposed
from muster.cli.options import listing_group
from muster.cli.output import notice, table_or_json
from muster.cli.playing import game, pass_play
from muster.cli.task_options import difficulty_argument, task_options
from muster.rules.errors import MusterError
from muster.rules.tasks import parse_task
from muster.views.campaign.chronicle.tasks import asked_attack
from muster.views.wording.words import task_with_dms


def _described(waiting: Proposed | Ask | AttackAsked) -> str:
    if isinstance(waiting, AttackAsked):
        return "; ".join(filter(None, (asked_attack(waiting), waiting.dms)))
    return task_with_dms(waiting.task)


@listing_group("-c spinward.muster tasks")
def tasks(as_json: bool) -> None:
    """List the tasks that are waiting, saved or recent.

    Players can propose tasks from their phones, and you can answer them here. A task or attack that
    is asked of a player is rolled on their phone, or on your Table in the browser.
    """
    campaign = game().read()
    waiting: dict[str, Sequence[Proposed | Ask | AttackAsked]]
    waiting = {"proposed": campaign.open_proposals, "asked": campaign.open_asks}
    rows = [
        (kind, campaign.members[each.who].name, _described(each), each.note)
        for kind, events in waiting.items()
        for each in events
    ]
    rows += [("saved", name, task_with_dms(its), "") for name, its in campaign.saved_tasks.items()]
    rows += [("recent", "", task_with_dms(task), "") for task in campaign.recent_tasks]
    columns = dict.fromkeys(("kind", "name", "task", "note"), "")
    table_or_json(columns, rows, as_json, "No task has been rolled, saved or proposed yet.")
    if campaign.open_asks and not as_json:
        notice("Players roll what is asked of them on their phones, or you can on your Table.")


@tasks.subcommand("-c spinward.muster tasks save customs 8 --skill admin --skill bribery")
@click.argument("name")
@difficulty_argument
@task_options
@pass_play
def save(play: Play, name: str, **called: Any) -> None:
    """Save a task under a name.

    `task` and `odds` then take that NAME in place of a difficulty.
    """
    task = saved_tasks.task_called(play.campaign, play.skills, called, play.notices)
    saved_tasks.save(play, name, task)


@tasks.subcommand("-c spinward.muster tasks forget customs")
@click.argument("name")
@pass_play
def forget(play: Play, name: str) -> None:
    """Remove a saved task."""
    saved_tasks.forget(play, name)


@tasks.subcommand("-c spinward.muster tasks answer Dan --difficulty 9")
@click.argument("name")
@click.option(
    "--difficulty", metavar="DIFFICULTY", help="Use this difficulty instead of the proposed one."
)
@task_options
@click.option("--no-roll", is_flag=True, help="Allow it without a roll.")
@click.option("--decline", is_flag=True, help="Decline it.")
@pass_play
def answer(play: Play, name: str, no_roll: bool, decline: bool, **called: Any) -> None:
    """Answer the task that a player has proposed.

    NAME is the character. Unless you give --no-roll or --decline, the player is asked to roll it,
    with any changes that you give.
    """
    changes = {key: value for key, value in called.items() if value}
    if no_roll + decline + bool(changes) > 1:
        raise MusterError("Give only one of --no-roll, --decline and changes to the task.")
    proposal = proposals.waiting(play.campaign, play.campaign.find(name).id)
    if no_roll or decline:
        proposals.close(play, proposal, "declined" if decline else "waved through")
        return
    task = proposal.task
    called.update(difficulty=task.difficulty, skill=task.skill, characteristic=task.talent)
    as_set = parse_task(play.skills, **(called | changes))
    proposals.set_task(play, proposal, as_set, proposal.note)
