"""The chronicle's words for tasks."""

from typing import assert_never

from msgspec.structs import replace

from muster.campaign import events as e
from muster.rules.attacks import Hit
from muster.rules.tasks import Task
from muster.views.campaign.chronicle.lines import Gist, Line, aside, check_line, phrase
from muster.views.wording import fights, words

_OUTCOMES: dict[e.Outcome, str | None] = {
    "asked": None,
    "waved through": "The referee allows {}'s proposal, with no roll needed.",
    "declined": "The referee declines {}'s proposal.",
    "withdrawn": "{} withdraws the proposal.",
}


def tell(event: e.TaskEvent, name: str, date: str) -> Line | str | None:
    match event:
        case e.TaskRolled(secret=int(number)):
            line = _line(date, f"Secret task {number}: ", name, event, number)
            skill = event.who != e.PASSERBY and event.attempt.training
            held = f" A training point in {skill} is held back." if skill else ""
            return replace(line, while_held=held)
        case e.TaskRolled():
            return _line(date, "", name, event)
        case e.TaskRevealed():
            return _line(date, "Revealed: ", name, event.task)
        case e.Ask():
            return f"{name}{aside(event.note)} is asked to try {words.task_name(event.task)}."
        case e.AttackAsked():
            instead = " instead" if event.changed else ""
            return f"{name}{aside(event.note)} is asked{instead} to {asked_attack(event)}."
        case e.AskClosed():
            return f"{name} need not roll after all." if event.withdrawn else None
        case e.TaskSaved(task=Task() as task):
            return f"The task {event.name} is saved: {words.task_with_dms(task)}."
        case e.TaskSaved():
            return f"The task {event.name} is removed from the saved tasks."
        case e.Proposed():
            return f"{name}{aside(event.note)} proposes {words.task_name(event.task)}."
        case e.ProposalClosed():
            text = _OUTCOMES[event.outcome]
            return text and text.format(name)
    assert_never(event)


def gist(event: e.TaskEvent) -> Gist | None:
    match event:
        case e.TaskRolled(blow=e.Blow(number=2)):
            return None
        case e.TaskRolled(blow=e.Blow(weapon=weapon)):
            return Gist(f"{'secret ' if event.secret else ''}attack with {weapon}", "attacks")
        case e.TaskRolled():
            return Gist(f"{'secret ' if event.secret else ''}{_roll_name(event.attempt.odds.task)}")
        case e.TaskRevealed():
            return phrase(f"revealing secret task {event.task.secret}")
        case e.Ask():
            return Gist(f"requested {_roll_name(event.task)}")
        case e.AttackAsked():
            return Gist(f"requested attack with {event.weapon}", "requested attacks")
        case e.AskClosed():
            return Gist("withdrawn roll") if event.withdrawn else None
        case e.TaskSaved():
            return phrase(f"{'saving' if event.task else 'removing'} the task {event.name}")
        case e.Proposed():
            return Gist(f"proposed {_roll_name(event.task)}")
        case e.ProposalClosed():
            outcome = "allowed" if event.outcome == "waved through" else event.outcome
            return None if outcome == "asked" else Gist(f"{outcome} proposal")
    assert_never(event)


def asked_attack(event: e.AttackAsked) -> str:
    """Describe an asked attack, like `attack Thug with SMG at short range`."""
    at = f" {event.at}" if event.at else ""
    return f"attack{at} with {event.weapon} at {event.range} range"


def _real_dice(task: e.TaskRolled) -> str:
    """Return the remark that tells everyone when a player has typed in their own dice."""
    if not task.players_dice:
        return ""
    return " (real dice for the wounds)" if task.attempt.throw.faces else " (real dice)"


def _roll_name(task: Task) -> str:
    what = "/".join(filter(None, (" or ".join(task.offered), task.second))) or task.talent
    return f"{what} roll" if what else "roll"


def _line(
    date: str, heading: str, name: str, task: e.TaskRolled, secret: int | None = None
) -> Line:
    check, blow = task.attempt.check, task.blow
    if not blow:
        what = words.task_name(task.attempt.odds.task) + (", momentous" if task.momentous else "")
        text = f"{heading}{name}{aside(task.note)} tries {what}: {words.verdict(check)}"
        return check_line(date, f"{text}{_real_dice(task)}.", check, secret)
    hit = Hit(blow.wounds, blow.source, dm=blow.wound_dm)
    result = f"hit, for {words.counted(hit.total, 'point')}" if check.success else "miss"
    result += _real_dice(task)
    line = check_line(date, f"{heading}{attack_text(name, task, blow)}: {result}.", check, secret)
    if not check.success:
        return replace(line, stamp="Miss")
    wounds = fights.wound_dice(hit)
    return replace(line, detail=f"{line.detail}. {wounds}", stamp="Hit")


def attack_text(name: str, task: e.TaskRolled, blow: e.Blow) -> str:
    """Describe an attack, like `Ana attacks Thug with SMG at short range, second roll`."""
    at = f" {blow.at}" if blow.at else ""
    text = f"{name}{aside(task.note)} attacks{at} with {blow.weapon} at {blow.range} range"
    if blow.number:
        text += f", {'first' if blow.number == 1 else 'second'} roll"
    return f"{text}, momentous" if task.momentous else text
