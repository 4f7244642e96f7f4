"""Rolls that are proposed, saved, asked for, made and revealed."""

from typing import Literal

from muster.campaign.events.facts import Fact, Personal
from muster.rules.dice import Modifier
from muster.rules.tasks import Attempt, Task


class Ask(Personal, frozen=True, tag="asked/1"):
    id: str
    task: Task
    note: str = ""
    momentous: bool = False
    own: tuple[Modifier, ...] = ()


class AttackAsked(Personal, frozen=True, tag="attack-asked/1"):
    """The attacker's side of an attack, as the referee's row showed it (ruling K11).

    `target` is the key of the target's row, and `at` their name. `target_was` is their condition
    if they were down already. `armour` is that of a target with no row. It is `changed` if it
    takes the place of another that was waiting.
    """

    id: str
    weapon: str
    range: str
    target: str
    at: str | None = None
    target_was: str = ""
    armour: str = ""
    ticks: tuple[str, ...] = ()
    dms: str = ""
    wounds: str = ""
    skill: str | None = None
    note: str = ""
    momentous: bool = False
    changed: bool = False


class AskClosed(Personal, frozen=True, tag="ask-closed/1"):
    """A request for a roll is closed: `by_player` if the roll is made on their phone."""

    id: str
    withdrawn: bool = False
    by_player: bool = False


class Blow(Fact, frozen=True):
    """The details of an attack roll. `at` is the target's name. A burst's rolls are numbered.

    The `veiled` DMs tell of an NPC's skill, so players are not given their reasons.
    """

    weapon: str
    range: str
    at: str | None = None
    number: int | None = None
    wounds: tuple[int, ...] = ()
    source: Literal["thrown", "given", "split"] = "thrown"
    veiled: tuple[Modifier, ...] = ()
    wound_dm: int = 0


class TaskRolled(Personal, frozen=True, tag="task/1"):
    """A secret task has a number, by which the referee can reveal it.

    `players_dice` is whether a player typed in real dice for it, or for its wounds.
    """

    attempt: Attempt
    note: str = ""
    momentous: bool = False
    secret: int | None = None
    blow: Blow | None = None
    players_dice: bool = False


class TaskRevealed(Personal, frozen=True, tag="revealed/1"):
    task: TaskRolled


class TaskSaved(Fact, frozen=True, tag="task-saved/1"):
    """A task is saved under a name or, with no `task`, removed."""

    name: str
    task: Task | None


class Proposed(Personal, frozen=True, tag="proposed/1"):
    """A player proposes a task, replacing any earlier proposal for that character."""

    id: str
    task: Task
    note: str = ""


Outcome = Literal["asked", "waved through", "declined", "withdrawn"]


class ProposalClosed(Personal, frozen=True, tag="proposal-closed/1"):
    outcome: Outcome


TaskEvent = (
    Ask
    | AttackAsked
    | AskClosed
    | TaskRolled
    | TaskRevealed
    | TaskSaved
    | Proposed
    | ProposalClosed
)
