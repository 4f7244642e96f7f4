"""The arguments that describe a task."""

import click

from muster.cli.options import completing, options
from muster.cli.rolls import dm_option, rarity_option
from muster.rules.characters import CHARACTERISTICS
from muster.rules.errors import MusterError
from muster.standard.skills import standard_skills

_skills = completing(lambda: standard_skills().rarities)

# Several words, so that `virtually impossible` needs no quotes.
difficulty_argument = click.argument(
    "difficulty",
    nargs=-1,
    required=True,
    metavar="DIFFICULTY",
    callback=lambda _context, _argument, typed: _one_difficulty(typed),
)
task_options = options(
    click.option(
        "--skill",
        multiple=True,
        shell_complete=_skills,
        metavar="SKILL",
        help="The skill, or the primary of two. Repeat this to let each character use the best of "
        "several.",
    ),
    click.option(
        "--second",
        metavar="SKILL",
        shell_complete=_skills,
        help="A secondary skill. The primary then counts double, and so does the target.",
    ),
    click.option(
        "--stat",
        "characteristic",
        shell_complete=completing(lambda: CHARACTERISTICS),
        metavar="NAME",
        help="The characteristic that may give a bonus, like dex.",
    ),
    dm_option,
    rarity_option,
)


def _one_difficulty(typed: tuple[str, ...]) -> str:
    if len(typed) > 1 and typed[0].lower() != "virtually":
        raise MusterError(
            f"'{' '.join(typed)}' is not a difficulty. "
            'Give the rest as options, and quote any spaces: --who Dan --skill "Vacc Suit".'
        )
    return " ".join(typed)
