"""`backup`, `restore` and `import`."""

import sys
from contextlib import AbstractContextManager, ExitStack
from io import BytesIO
from pathlib import Path

import click

from muster.app.files import backups, discovery, rollbacks
from muster.app.files.restore_preview import RestorePreview, preview_restore
from muster.campaign.calendar import format_date
from muster.campaign.state import Campaign
from muster.cli.options import (
    INPUT_FILE,
    OUTPUT_FILE,
    campaign_command,
    chosen_encoding,
    command,
    encoding_option,
    file_argument,
    json_option,
    yes_option,
)
from muster.cli.output import STANDARD_OUTPUT, emit, notice, say, unless_taken
from muster.cli.playing import game, ignore_ctrl_c, required_path
from muster.rules.errors import MusterError
from muster.views.wording.words import counted


@campaign_command("backup -o spinward-1105.muster")
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The file to write.")
@click.option(
    "--force", is_flag=True, help="Replace that file, unless it has play that this campaign lacks."
)
@json_option
def backup(output: Path, force: bool, as_json: bool) -> None:
    """Make a backup of the campaign.

    It holds everything, including links and half-made characters. Play can go on meanwhile.
    """
    if output == STANDARD_OUTPUT:
        raise MusterError("A backup must be a file. Give it a name, like -o backup.muster.")
    with unless_taken(output):
        campaign = backups.back_up(required_path(), output, force)
    if as_json:
        emit(_record(campaign) | {"file": str(output)})
    notice(f"Wrote {output}: {backups.described(campaign)}.")


@campaign_command("restore", "restore spinward-1105.muster")
@click.argument("file", required=False, type=INPUT_FILE)
@encoding_option
@click.option(
    "--rescue", is_flag=True, help="Recover all that is undamaged in the campaign, or in FILE."
)
@yes_option
@json_option
def restore(file: str | None, rescue: bool, yes: bool, as_json: bool) -> None:
    """Restore a backup or an export. With no FILE, list the backups.

    It tells you which commands would be lost, and keeps a copy of what it replaces. Revoked links
    stay revoked.

    If Muster has said that the campaign's file is out of date, and you want to go on with it
    anyway, give that file as FILE.
    """
    path = required_path()
    if file is None and not rescue:
        _list(path, as_json)
        return
    if file and not rescue and Path(file).exists() and path.exists() and path.samefile(file):
        _go_on(path, as_json)
        return
    asking = not yes and file != "-" and sys.stdin.isatty() and sys.stderr.isatty()
    with ExitStack() as stack:
        found = stack.enter_context(_opened(file) if file and not rescue else _rescued(path, file))
        backups.check_replaceable(path)
        lost = preview_restore(path, found)
        another_campaign = backups.is_of_another_campaign(path, found)
        can_rescue = lost.can_be_rescued and not another_campaign
        if asking:
            notice(f"That is {backups.described(found.campaign)}.")
            if another_campaign:
                notice(f"It is NOT the campaign in {path}, and every link will be revoked.")
            elif twin := backups.twin_warning(path, found):
                notice(twin)
            _tell_losses(lost, "would lose")
            if can_rescue and click.confirm(
                "Rescue the undamaged commands instead?", True, err=True
            ):
                found = stack.enter_context(_rescued(path, None))
                lost = preview_restore(path, found)
            elif path.exists():
                click.confirm(f"Replace {path} with it? A copy will be kept", abort=True, err=True)
        ignore_ctrl_c()
        done = backups.restore(path, found)
    if as_json:
        replaced = {"kept": done.kept and str(done.kept), "all_links_revoked": done.all_revoked}
        emit(_record(done.campaign) | replaced | {"commands_lost": lost.commands})
    else:
        say(f"Restored {backups.described(done.campaign)}.")
        if done.kept:
            say(f"What it replaced is kept as {done.kept}")
    if not asking:
        _tell_losses(lost, "has lost")
        if can_rescue:
            notice(f'They are undamaged. To recover them: `restore --rescue "{done.kept}"`')
    _print_notices(done)


@command("-c restored.muster import spinward.jsonl", name="import")
@file_argument
@json_option
def import_(file: str, as_json: bool) -> None:
    """Make a new campaign file from an export or a backup.

    FILE is what to import, and -c names the new file.
    """
    path = required_path()
    with _opened(file) as found:
        done = backups.as_new_campaign(path, found)
    campaign = done.campaign
    if as_json:
        emit(_record(campaign))
    else:
        size = counted(len(campaign.members), "character")
        say(f"Rebuilt {campaign.name}, with {size}. It is {format_date(campaign.date)}.")
    _print_notices(done)


def _go_on(path: Path, as_json: bool) -> None:
    """Carry on with a campaign file that is older than the one Muster last saw."""
    if not rollbacks.find(path):
        raise MusterError(f"{path} is the campaign itself. Name a backup of it.")
    ignore_ctrl_c()
    first, *notices = rollbacks.go_on(path)
    if as_json:
        emit(_record(game().read()) | {"kept": None, "all_links_revoked": False})
    else:
        say(first)
    notice(*notices)


def _opened(file: str) -> AbstractContextManager[backups.Backup]:
    source, name = (sys.stdin.buffer, "The input") if file == "-" else (Path(file), file)
    return backups.opened(source, name, notice, chosen_encoding())


def _rescued(path: Path, file: str | None) -> AbstractContextManager[backups.Backup]:
    export, _ = backups.rescued(path, Path(file) if file else None)
    return backups.opened(BytesIO(export), "The rescued play", notice)


def _tell_losses(lost: RestorePreview, verb: str) -> None:
    if damage := lost.damage("command"):
        notice(damage)
    if lost.commands:
        notice(lost.heading("command", verb))
        notice(*(f"  {text}" for text in lost.latest))


def _print_notices(done: backups.Restored) -> None:
    notice(*done.notices)
    if done.all_revoked and done.notices:
        notice(
            "`serve` prints a new link for you, as does `link --referee`. To let a player back in, "
            "use `link --list` and `link --renew`, or the Players page."
        )


def _record(campaign: Campaign) -> dict[str, object]:
    date = format_date(campaign.date)
    return {"name": campaign.name, "date": date, "characters": len(campaign.members)}


def _list(path: Path, as_json: bool) -> None:
    found = backups.listed(path)
    if not found:
        notice(f"There are no backups of {path}. `serve` makes them automatically.")
    elif as_json:
        for each in found:
            record = {"file": str(each.copy.path), "made": each.copy.made, "date": each.copy.date}
            emit(record | {"commands": each.commands, "remark": each.remark})
    else:
        # Each path has a line of its own, where no table can fold it, so that it can be copied.
        for each in reversed(found):
            size = counted(each.commands, "command") if each.commands else None
            say(f"{each.when}  {', '.join(filter(None, [each.copy.date, size, each.remark]))}")
            click.echo(f"  {each.copy.path}")
        if backups.times_are_out_of_order(found):
            notice(backups.WRONG_CLOCK)
        notice("The latest is last. To restore one, give its file: `restore FILE`.")
    for folder in discovery.folders_under_other_names(path):
        notice(f"Backups from when its file had another name are in {folder}")
