"""The campaign as a whole: `new`, `rules`, `skills`, `undo`, `redo` and `export`."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import click
from msgspec import structs

from muster.app.game import DEFAULT_DATE, Game, UndoStep, ruleset_of
from muster.app.house_rules import change_rules, define_skill, remove_skill
from muster.chargen.options import DEFAULTS, HouseRules, with_options
from muster.cli.options import (
    campaign_command,
    command,
    every_rule_option,
    json_option,
    output_options,
    words_argument,
)
from muster.cli.output import emit, notice, say, write_file
from muster.cli.playing import campaign_if_any, game, ignore_ctrl_c, report, reported, required_path
from muster.rules.errors import MusterError
from muster.rules.skills import RARITIES
from muster.standard.skills import standard_ruleset
from muster.views.campaign.chronicle import line_for
from muster.views.campaign.undoing import provenance, summary
from muster.views.wording.options import GROUPS
from muster.views.wording.words import counted, if_untrained


@command('-c spinward.muster new --name "The Spinward Run" --date 183-1106')
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--date",
    default=DEFAULT_DATE,
    show_default=True,
    metavar="DDD-YYYY",
    help="The Imperial date on which it starts.",
)
@click.option("--name", help="The campaign's name. Default: the file's name.")
@every_rule_option
@json_option
def new(
    file: Path | None, date: str, name: str | None, as_json: bool, **rule_choices: str | None
) -> None:
    """Start a new campaign.

    Name its file here or with -c. An existing file is never overwritten. You can change the rules
    later, with `rules`.
    """
    made = Game.new(file or required_path(), name, date, with_options(HouseRules(), rule_choices))
    report(made.chronicle(), as_json)


@campaign_command("rules", "rules --survival injury --study-days 120")
@every_rule_option
@json_option
def rules(as_json: bool, **rule_choices: str | None) -> None:
    """Show the campaign's house rules, or change them.

    Only the rules that you name are changed. A change applies from now on, and alters nothing that
    has already been rolled.
    """
    if any(choice is not None for choice in rule_choices.values()):
        from muster.cli import unused_tables  # `undo` should not wait for it.

        unused_tables.before_changing_rules(with_options(game().read().rules, rule_choices))
        with reported(as_json) as play:
            change_rules(play, rule_choices)
    elif as_json:
        emit(structs.asdict(game().read().rules))
    else:
        _list_rules(game().read().rules)


def _list_rules(rules: HouseRules) -> None:
    for heading, group in GROUPS.items():
        say(heading, bold=True)
        for name, wording in group.items():
            value, default = getattr(rules, name), DEFAULTS[name]
            setting = f"--{name.replace('_', '-')} {value}"
            state = "the default" if value == default else f"CHANGED from {default}"
            say(f"  {setting:27} {state}, which {wording.chosen_by} chose")


@command("skills", '-c spinward.muster skills "Vacc Suit" --rarity default')
@words_argument("skill", required=False)
@click.option(
    "--rarity", metavar="RARITY", help="Add or change SKILL, as default, common or specialised."
)
@click.option(
    "--remove", is_flag=True, help="Remove a SKILL that you added, or the rarity that you gave it."
)
@json_option
def skills(skill: str, rarity: str | None, remove: bool, as_json: bool) -> None:
    """List the skills by rarity, or change a campaign's list.

    A skill's rarity sets the penalty for trying it untrained.
    """
    if not (skill or rarity or remove):
        _list_skills(as_json)
        return
    if not skill or bool(rarity) == remove:
        raise MusterError("Give the skill's name, and either --rarity or --remove.")
    with reported(as_json) as play:
        if rarity:
            define_skill(play, skill, rarity)
        else:
            remove_skill(play, skill)


def _list_skills(as_json: bool) -> None:
    campaign = campaign_if_any()
    ruleset = ruleset_of(campaign) if campaign else standard_ruleset()
    known = ruleset.skills
    if as_json:
        for name, kind in sorted(known.rarities.items()):
            emit({"skill": name, "rarity": kind, "stand_ins": known.stand_ins.get(name, {})})
        return
    for kind in RARITIES:
        say(f"{kind.title()} ({if_untrained(kind, ruleset.numbers)})", bold=True)
        say("  " + ", ".join(sorted(known.of_rarity(kind))))
    say("Cascades (choose one of their skills)", bold=True)
    for cascade, members in known.cascades.items():
        say(f"  {cascade}: {', '.join(members)}")


@campaign_command("undo")
@json_option
def undo(as_json: bool) -> None:
    """Undo the last command.

    It may have been made here, in the browser or on a phone. Undo again to go further back.
    """
    _undo_or_redo(Game.undo, "undone", "Undid", "This no longer happened:", as_json)


@campaign_command("redo")
@json_option
def redo(as_json: bool) -> None:
    """Redo what was last undone, with the same dice.

    This is possible only until something new is played.
    """
    _undo_or_redo(Game.redo, "redone", "Redid", "This happened after all:", as_json)


def _undo_or_redo(
    move: Callable[[Game], UndoStep], key: str, did: str, lead: str, as_json: bool
) -> None:
    played = game()
    before = played.read()
    ignore_ctrl_c()
    entry, happenings, notices = move(played)
    gist = summary(entry, happenings, before)
    if as_json:
        lines = [line.text for each in happenings if (line := line_for(each))]
        emit({key: entry.command, "lines": lines, "summary": gist, "origin": entry.origin})
    else:
        say(f"{did} `{entry.command}`: {gist}.", bold=True)
        if entry.origin != "terminal" and (where := provenance(entry, datetime.now(UTC))):
            back = " `redo` brings it back." if move is Game.undo else ""
            say(f"That was done {where}.{back}", bold=True)
        say(lead)
        report(happenings, as_json)
    notice(*notices)


@campaign_command("export -o spinward.jsonl")
@output_options
@click.option(
    "--rescue", is_flag=True, help="From a damaged campaign, export all that is undamaged."
)
def export(output: Path | None, force: bool, rescue: bool) -> None:
    """Export the whole campaign as JSON Lines, secrets included.

    `import` makes a campaign from it again. It has no links or half-made characters, so use
    `backup` for a complete copy.
    """
    if rescue:
        from muster.app.files.backups import rescued  # `undo` should not wait for it to load.

        content, last = rescued(required_path())
        notice(f"Rescued {counted(last.number, 'command')}, to `{last.command}` on {last.at[:10]}.")
    else:
        content = game().export()
    if output:
        write_file(output, content, force)
    else:
        click.echo(content, nl=False)
