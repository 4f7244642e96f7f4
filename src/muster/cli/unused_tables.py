"""Warning of a change that would leave edited tables unused, before it is made (ruling W6).

At a keyboard the referee is asked. A script is warned, and goes on.
"""

import sys

import click

from muster.app.worlds.stored_worlds import stored_name
from muster.app.worlds.unused_tables import unused_after_adding, unused_after_rules
from muster.chargen.options import HouseRules
from muster.cli.output import notice
from muster.cli.playing import game
from muster.worlds.loading import load_world


def before_changing_rules(rules: HouseRules) -> None:
    _ask(unused_after_rules(game().read(), rules), "Change the rules anyway?")


def before_adding_world(text: str) -> None:
    _ask(unused_after_adding(game().read(), text), "Add the world anyway?")


def before_using_world(text: str) -> None:
    """Warn as for adding a world, unless the campaign already has its own copy."""
    if not stored_name(game().read(), load_world(text).world or ""):
        before_adding_world(text)


def _ask(warnings: list[str], question: str) -> None:
    notice(*warnings)
    if warnings and sys.stdin.isatty() and sys.stderr.isatty():
        click.confirm(question, abort=True, err=True)
