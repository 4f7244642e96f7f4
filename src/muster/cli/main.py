"""The `muster` command. A command's module is imported only when it is run."""

import errno
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import IO, Any

import click

from muster.cli.output import notice
from muster.cli.repeats import NoRepeats
from muster.rules.errors import MusterError
from muster.rules.skills import NoSuchSkill
from muster.rules.spelling import nearest

# The commands that each module of cli/commands/ defines.
_COMMANDS_IN = {
    "accounts": "account",
    "adventure": "adventure",
    "attack": "attack",
    "backups": "backup restore import",
    "calendar": "study voyage advance crisis",
    "campaign": "new rules skills undo redo export",
    "characters": "add show party edit rename retire choose",
    "chronicle": "scene note log recap",
    "college": "college",
    "completion": "completion",
    "dice": "dice reaction",
    "groups": "group",
    "links": "link",
    "paper": "sheet card handout",
    "possessions": "pay gear",
    "ratings": "improve forecast award throw",
    "read": "read",
    "roll": "roll crew",
    "serve": "open serve demo",
    "survey": "survey",
    "task_list": "tasks",
    "tasks": "task odds reveal",
    "world": "world",
    "wounds": "place wound heal equip",
}
MODULES = {name: module for module, names in _COMMANDS_IN.items() for name in names.split()}
# The help describes these, and only names the others.
EVENING = ("open", "task", "attack", "dice", "roll", "show", "advance", "undo")
OTHERS = {
    "Rolls": "odds tasks reveal reaction",
    "Wounds": "place wound heal equip",
    "The story": "scene note adventure log recap redo",
    "Characters": "add read crew group party edit rename retire choose",
    "Property": "pay account gear",
    "Growth": "improve forecast award throw study college voyage crisis",
    "Rules, worlds": "rules skills world survey",
    "Paper": "sheet card handout",
    "The campaign": "new serve link demo backup restore export import",
    "The shell": "completion",
}


class CommandError(click.ClickException):
    def show(self, file: IO[Any] | None = None) -> None:
        notice(f"Error: {self.message}")


class Commands(NoRepeats, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "help":
            ctx.fail("For help, add --help: `muster --help`, or `muster roll --help`.")
        if cmd_name not in MODULES:
            if not ctx.resilient_parsing and (guess := nearest(cmd_name, MODULES)):
                ctx.fail(f"No such command '{cmd_name}'. Did you mean '{guess}'?")
            return None
        found = vars(import_module(f"muster.cli.commands.{MODULES[cmd_name]}")).values()
        return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = filter(None, (self.get_command(ctx, name) for name in EVENING))
        with formatter.section("For an evening's play"):
            formatter.write_dl([(f"{c.name:13}", c.get_short_help_str(200)) for c in commands])
        with formatter.section("Other commands (add --help to any command to learn about it)"):
            formatter.write_dl([(job, ", ".join(names.split())) for job, names in OTHERS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            if error.option_name in ("-c", "--campaign"):
                raise CommandError(
                    "-c goes before the command, like: muster -c FILE show"
                ) from error
            raise
        except NoSuchSkill as error:
            raise CommandError(f"{error} `muster skills` lists them.") from error
        except MusterError as error:
            if not ctx.obj:
                raise CommandError(str(error)) from error
            from muster.cli.hints import with_hint  # Only a campaign has the store loaded.

            raise CommandError(with_hint(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly, as `muster roll -n 1000 | head` needs.
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
                # This is how Windows reports a closed pipe.
                raise BrokenPipeError(errno.EPIPE, error.strerror) from error
            raise CommandError(f"{error.filename or 'Output'}: {error.strerror}.") from error


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExamples:\n  muster open\n  muster roll -n 4\n"
    '  muster task 8 --who "Teller (Computer-2, Int 8)" --skill computer --stat int\n'
    "  muster -c spinward.muster new",
)
@click.option(
    "-c",
    "--campaign",
    type=click.Path(path_type=Path, readable=False),
    envvar="MUSTER_CAMPAIGN",
    show_envvar=True,
    metavar="FILE",
    help="The campaign file. Give it before the command.",
)
@click.version_option(package_name="muster-rpg", prog_name="Muster")
@click.pass_context
def muster(ctx: click.Context, campaign: Path | None) -> None:
    """Classic Traveller with Elliott's tasks and broad skills, and the MIT skill system.

    To play in a browser, use `muster open`. To play here, name a campaign with -c. Commands such as
    task, attack and roll also work without one, and then save nothing.
    """
    ctx.obj = campaign
    if os.environ.get("NO_COLOR"):
        ctx.color = False


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # A Windows program that has no console has neither.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # Windows would write a pipe or a file in a code page that loses names.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # Or an older console would show the codes for colours.


def main() -> None:
    prepare_streams()
    # Otherwise click takes the ? in a UWP, or the * in a note, for a wildcard on Windows.
    try:
        muster(prog_name="muster", windows_expand_args=False)
    finally:
        gc.freeze()  # Or Python looks through every module for garbage before it exits.
