"""Tasks that players propose, which the referee sets, allows without a roll, or declines."""

from muster.app.game import Play
from muster.app.inputs import one_line
from muster.app.party.membership import new_id
from muster.app.play import tasks
from muster.campaign.events import Outcome, ProposalClosed, Proposed
from muster.campaign.state import Campaign, Member
from muster.rules.errors import MusterError
from muster.rules.tasks import Task, assess


def propose(play: Play, member: Member, task: Task, note: str) -> None:
    if not (task.skill or task.characteristic is not None or note.strip()):
        raise MusterError("Say what you are trying, or choose a skill.", "note")
    assess(task, member.sheet, play.ruleset)  # Refuses a characteristic that the sheet lacks.
    play.record(Proposed(member.id, new_id(), task, one_line(note, "note")))


def waiting(campaign: Campaign, who: str, id: str | None = None) -> Proposed:
    """Return a character's open proposal. Give the `id` that was read, to refuse a newer one."""
    proposal = campaign.proposals.get(who)
    if not proposal or id not in (None, proposal.id):
        raise MusterError("That proposal has been answered, changed or withdrawn.")
    return proposal


def close(play: Play, proposal: Proposed, outcome: Outcome) -> None:
    play.record(ProposalClosed(proposal.who, outcome))


def set_task(play: Play, proposal: Proposed, task: Task, note: str) -> None:
    """Answer a proposal by asking the player to roll the referee's version of the task."""
    close(play, proposal, "asked")
    tasks.ask(play, play.campaign.find_active(proposal.who), task, note)
