"""`task`, `odds` and `reveal`."""

from collections.abc import Sequence
from typing import Any

import click
from msgspec.structs import replace

from muster.cli.options import (
    campaign_command,
    command,
    completing_files,
    dice_option,
    encoding_option,
    json_option,
)
from muster.cli.output import bar, emit, notice, say
from muster.cli.playing import campaign_path, game, in_campaign, playing, reported
from muster.cli.rolls import (
    anyway_option,
    check_fit_to_act,
    chronicle_options,
    mention_secret,
    momentous_option,
    one_typed,
    show_odds,
    show_roll,
    show_training,
    typed_characters,
)
from muster.cli.task_options import difficulty_argument, task_options
from muster.rules.characters import Character
from muster.rules.dice import WAYS, Modifier, RealDice, one_total
from muster.rules.errors import MusterError
from muster.rules.ruleset import USUAL_NUMBERS, Ruleset
from muster.rules.spelling import squash
from muster.rules.tasks import (
    DIFFICULTIES,
    Attempt,
    Task,
    assess,
    attempt,
    parse_modifiers,
    parse_task,
)
from muster.views.formats.records import attempt_record, odds_record
from muster.views.wording import words


@command(
    'task 6 --who "Lazlo (Dex 7)" --skill "Vacc Suit" --stat dex',
    'task difficult --who "Pilot-2, Dex 9" --skill pilot --stat dex --dm "-2 storm" --dice 8',
    "-c spinward.muster task 8 --who Teller --skill computer --secret",
)
@click.option(
    "--who",
    metavar="CHARACTER",
    help="Who tries it: a typed character or a file. In a campaign, also a name, or `party` "
    "for everyone.",
    required=True,
    shell_complete=completing_files,
)
@difficulty_argument
@task_options
@dice_option
@chronicle_options
@momentous_option
@anyway_option
@encoding_option
@json_option
def task(
    who: str,
    dice: list[int],
    note: str,
    secret: bool,
    momentous: bool,
    anyway: bool,
    as_json: bool,
    **called: Any,
) -> None:
    """Roll for a task.

    The character rolls 2D, adds DMs for skill and characteristic, and must reach the DIFFICULTY. A
    natural 12 earns a training point.

    DIFFICULTY is 2 to 15, or easy (3), moderate (7), difficult (9), formidable (13) or virtually
    impossible (15). With two skills, give it before doubling. In a campaign it may also be `again`,
    for the last task, or a name from `tasks save`.
    """
    # Each roll, with the character's sheet from before it. A passer-by learns nothing.
    thrown: list[tuple[Attempt, Character | None]] = []
    if in_campaign(note=note, secret=secret, momentous=momentous):
        from muster.app.party.people import someone_active
        from muster.app.play import saved_tasks, tasks

        everyone = squash(who).removeprefix("the") == "party" and not game().read().named(who)
        if not everyone:
            check_fit_to_act(who, anyway)
        with playing(dice if everyone else one_total(dice)) as play:
            members = [] if everyone else [someone_active(play.campaign, who, play.notices)]
            skills = play.skills.including(skill for each in members for skill in each.sheet.skills)
            wanted = saved_tasks.task_called(play.campaign, skills, called, play.notices, secret)
            for member in members or tasks.able_party(play, wanted):
                learner = None if member.passing else member.sheet
                thrown.append((tasks.roll(play, member, wanted, note, secret, momentous), learner))
            if secret:
                mention_secret(play, len(thrown))
    else:
        sheet, skills = one_typed(who)
        prospects = assess(parse_task(skills, **called), sheet, Ruleset(skills, USUAL_NUMBERS))
        thrown = [(attempt(prospects, RealDice(one_total(dice))), sheet)]
    for made, learner in thrown:
        if as_json:
            emit(attempt_record(made))
            continue
        show_odds(made.odds, words.task_name(made.odds.task))
        show_roll(made)
        if made.training and learner:
            show_training(made.training, 1, learner, skills, secret)


@command(
    'odds 6 --who "Lazlo (Dex 7)" --who "Peterson (Vacc-3, Dex 3)" --skill vacc --stat dex',
    "odds moderate --who party.txt --skill pilot --bars",
    "-c spinward.muster odds 9 --skill streetwise",
)
@click.option(
    "--who",
    multiple=True,
    shell_complete=completing_files,
    metavar="CHARACTER",
    help="A character, given as for `task`. Repeat this to compare several.",
)
@difficulty_argument
@task_options
@click.option(
    "--dm-for",
    multiple=True,
    metavar="NAME=DM",
    help='A DM for only one of them: "Dan=-2 wounded".',
)
@click.option("--bars", is_flag=True, help="Also chart the chance at every difficulty.")
@encoding_option
@json_option
def odds(
    who: Sequence[str], dm_for: Sequence[str], bars: bool, as_json: bool, **called: Any
) -> None:
    """Show the exact chance of a task, without rolling.

    DIFFICULTY is as for `task`. In a campaign, leave out --who to rank the whole party.
    """
    if campaign_path():
        sheets, ruleset, called_for = _from_campaign(who, called)
    else:
        sheets, skills = typed_characters(who)
        ruleset, called_for = Ruleset(skills, USUAL_NUMBERS), parse_task(skills, **called)
    own, rows = _own_dms(dm_for, sheets), []
    for sheet in sheets:
        try:
            rows.append((sheet, assess(called_for, sheet, ruleset, own[sheet.called])))
        except MusterError as error:
            if who:
                raise
            notice(str(error))  # One sheet without the characteristic does not stop the party.
    if not rows:
        raise MusterError("There is nobody to compare. Name someone with --who.")
    if not who:
        rows.sort(key=lambda row: row[1].needs)
    for number, (sheet, prospects) in enumerate(rows):
        variants = {each: replace(called_for, difficulty=each) for each in DIFFICULTIES if bars}
        dms = own[sheet.called]
        scale = {n: assess(each, sheet, ruleset, dms).ways for n, each in variants.items()}
        if as_json:
            emit(odds_record(prospects) | ({"ways_by_difficulty": scale} if bars else {}))
            continue
        if number:
            say()
        show_odds(prospects, words.task_name(prospects.task))
        if bars:
            say("  Chance at each difficulty:")
        for difficulty, ways in scale.items():
            say(f"  {difficulty:2} {ways / WAYS:4.0%} {bar(ways / WAYS, WAYS)}".rstrip())
    if len(rows) > 1 and not as_json:
        best = max(each.ways for _, each in rows)
        names = ", ".join(each.name for _, each in rows if each.ways == best)
        say(f"\nBest chance: {names}, at {words.chance(best)}" if best else "\nNobody can do it.")


@campaign_command("reveal 3")
@click.argument("number", type=int, required=False)
@json_option
def reveal(number: int | None, as_json: bool) -> None:
    """Show the players a secret roll, and give any training point that it earned.

    NUMBER is the secret roll's number in `log`. The default is the latest.
    """
    from muster.app.play import tasks

    with reported(as_json) as play:
        tasks.reveal(play, number)


def _own_dms(typed: Sequence[str], sheets: Sequence[Character]) -> dict[str, list[Modifier]]:
    own: dict[str, list[Modifier]] = {sheet.called: [] for sheet in sheets}
    for name, _, dm in (each.partition("=") for each in typed):
        from muster.app.inputs import by_any_part

        if not dm.strip():
            raise MusterError(f"'{name}' is not NAME=DM. Write it like 'Dan=-2 wounded'.")
        own[by_any_part(name, own, "character")] += parse_modifiers([dm])
    return own


def _from_campaign(
    who: Sequence[str], called: dict[str, Any]
) -> tuple[list[Character], Ruleset, Task]:
    from muster.app.game import ruleset_of
    from muster.app.party.people import someone
    from muster.app.play.saved_tasks import task_called
    from muster.views.campaign.health import warning

    campaign = game().read()
    ruleset, notices = ruleset_of(campaign), list[str]()
    members = [someone(campaign, name, notices) for name in who] or campaign.party
    ruleset = ruleset.including(skill for member in members for skill in member.sheet.skills)
    called_for = task_called(campaign, ruleset.skills, called, notices)
    notice(*filter(None, (*notices, *map(warning, members))))
    return [member.able for member in members], ruleset, called_for
