"""Tasks in play: rolled, kept secret, revealed, or asked of a player."""

from collections.abc import Sequence

from muster.app.game import Play
from muster.app.growth.training import give_training, release_held
from muster.app.inputs import one_line
from muster.app.party import people
from muster.app.party.membership import new_id
from muster.campaign.events import Ask, AskClosed, Blow, DiceRevealed, TaskRevealed, TaskRolled
from muster.campaign.prospects import prospect
from muster.campaign.state import Member
from muster.rules.dice import Dice, Modifier
from muster.rules.errors import MusterError
from muster.rules.tasks import Attempt, Task, assess, attempt
from muster.views.campaign.health import warning


def roll(
    play: Play,
    member: Member,
    task: Task,
    note: str = "",
    secret: bool = False,
    momentous: bool = False,
    own: Sequence[Modifier] = (),
    dice: Dice | None = None,
) -> Attempt:
    """Roll a task and record it. The DMs in `own` and the `dice` are this character's alone."""
    check_labels(*task.modifiers, *own)
    odds = assess(task, member.able, play.ruleset, own)
    made = attempt(odds, dice or play.dice)
    record(play, member, made, note, secret, momentous)
    mention_passerby(play, member)
    return made


def mention_passerby(play: Play, member: Member) -> None:
    if member.passing:
        play.notices.append(f"{member.name} is a passer-by, and does not join the campaign.")


def record(
    play: Play,
    member: Member,
    made: Attempt,
    note: str,
    secret: bool,
    momentous: bool,
    blow: Blow | None = None,
) -> None:
    """Record a roll and any training point that it earns. An attack's roll has a `blow`."""
    if not secret:
        people.show(play, member)
    number = play.campaign.secret_number(secret)
    real = not made.throw.faces or bool(blow and blow.source != "thrown")
    note, players_dice = one_line(note, "note"), real and _is_players_throw(play)
    play.record(TaskRolled(member.id, made, note, momentous, number, blow, players_dice))
    if made.training and not secret and not member.passing:
        give_training(play, member, made.training, 1, "a natural 12")
    if blow and blow.number == 2:
        return
    if text := warning(member):
        play.notices.append(f"{text} The roll counts unless you undo it.")
    if momentous and not member.passing and not play.campaign.adventure:
        play.notices.append(
            "No adventure is going on, so this earns no improvement roll. You can award one."
        )


def _is_players_throw(play: Play) -> bool:
    """Return whether this command is a player's answer to a request from the referee."""
    events = (happening.event for happening in play.happenings)
    return any(isinstance(event, AskClosed) and event.by_player for event in events)


def check_labels(*modifiers: Modifier) -> None:
    for modifier in modifiers:
        one_line(modifier.label, "dm")


def able_party(play: Play, task: Task) -> list[Member]:
    """Return those in the party who can try the task, and warn of anyone who is left out."""
    ruleset = play.ruleset
    prospects = [prospect(task, member, ruleset) for member in play.campaign.party]
    problems = [each.problem for each in prospects if not each.odds]
    if len(problems) == len(prospects):
        raise MusterError(" ".join(problems) or "There is no party yet.", "characteristic")
    play.notices += [f"Left out: {problem}" for problem in problems]
    return [each.member for each in prospects if each.odds]


def reveal(play: Play, number: int | None = None) -> None:
    """Make a secret roll public: the latest, if no number is given."""
    secrets = play.campaign.secrets
    if number is None and secrets:
        number = max(secrets)
    if number and number not in secrets and 0 < number <= play.campaign.secrets_rolled:
        play.already_so(f"Secret roll {number} has already been revealed.")
        return
    if number is None or number not in secrets:
        raise MusterError(
            "There is no such secret roll to reveal. The chronicle gives each one's number."
        )
    thrown = secrets[number]
    play.record(
        TaskRevealed(thrown.who, thrown) if isinstance(thrown, TaskRolled) else DiceRevealed(thrown)
    )
    if number in play.campaign.held:
        release_held(play, number)


def ask(
    play: Play,
    member: Member,
    task: Task,
    note: str = "",
    momentous: bool = False,
    own: Sequence[Modifier] = (),
) -> None:
    if member.standing.npc:
        raise MusterError(f"{member.name} is an NPC, and has no player to ask.", "who")
    check_labels(*task.modifiers, *own)
    assess(task, member.sheet, play.ruleset)  # Refuses a characteristic that the sheet lacks.
    if text := warning(member):
        play.notices.append(text)
    play.record(Ask(member.id, new_id(), task, one_line(note, "note"), momentous, tuple(own)))


def answer(
    play: Play, ask_id: str, who: str | None, dice: Dice | None = None, by_player: bool = False
) -> None:
    """Roll what was asked of the character `who`. It is rolled once, however often it is sent."""
    asked = play.campaign.asks.get(ask_id)
    if not isinstance(asked, Ask) or asked.who != who:
        raise MusterError("That roll has already been made, or is no longer asked of you.")
    play.record(AskClosed(asked.who, ask_id, by_player=by_player))
    member = play.campaign.find_active(asked.who)
    roll(play, member, asked.task, asked.note, False, asked.momentous, asked.own, dice)


def withdraw(play: Play, ask_id: str) -> None:
    if ask_id not in play.campaign.asks:
        raise MusterError("That roll has already been made or withdrawn.")
    play.record(AskClosed(play.campaign.asks[ask_id].who, ask_id, withdrawn=True))
