"""`roll` and `crew`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random

import click
from msgspec import Struct, structs

from muster.analysis.search import DEFAULT_BUDGET, NobodyFits, Order, OutOfBudget, Rolled
from muster.analysis.wishes import TermsWished
from muster.app.inputs import a_name
from muster.app.party import rolling
from muster.app.party.orders import Batch, Progress, find_crew
from muster.chargen.procedure import Procedure
from muster.cli.careers import (
    CareerSetup,
    branch_options,
    career_options,
    load_careers,
    progress_line,
    world_option,
)
from muster.cli.interactive import AskedDice, AskingPlayer, ask_name
from muster.cli.options import (
    WholeNumber,
    command,
    dice_option,
    gather,
    options,
    rule_options,
    words_argument,
)
from muster.cli.output import emit, notice, say, say_sheets
from muster.cli.playing import mention_unused, playing, required_path
from muster.rules.dice import RandomDice, RealDice
from muster.rules.errors import MusterError
from muster.views.career.history import as_lines
from muster.views.career.ways import NOBODY_ENLISTS
from muster.views.formats.records import character_record
from muster.views.formats.statline import stat_line
from muster.views.player.career import career_as_told
from muster.views.wording.words import counted
from muster.worlds.loading import WorldError

MAX_CHARACTERS = 1_000_000
MAX_ADDED = 1000

_shared_options = options(
    career_options,
    world_option,
    click.option(
        "--want",
        default="",
        metavar="REQUIREMENTS",
        help='Requirements, separated by commas: "Pilot-2, any gun, no Gambling, enlisted, Dex 9+, '
        'Soc 6 or less, Age 26-34". A skill means that level or more.',
    ),
    click.option(
        "--budget",
        type=WholeNumber(1, 10**9),
        default=DEFAULT_BUDGET,
        show_default=True,
        help="The most careers to try for each character.",
    ),
    click.option(
        "--history", is_flag=True, help="Also show each career term by term, with every die."
    ),
    click.option("--add", is_flag=True, help="Add them to the campaign."),
    click.option("--npc", is_flag=True, help="With --add: add them as NPCs."),
    click.option(
        "--group", default="", metavar="NAME", help="With --add: add them as NPCs in this group."
    ),
)


class OutputOptions(Struct, frozen=True):
    as_json: bool
    history: bool
    seed: int
    player_view: bool = False


class AddOptions(Struct, frozen=True):
    add: bool
    npc: bool
    group: str


@command(
    "roll -n 4",
    "roll --service navy --branch flight --terms 4 --history",
    'roll --want "Vacc Suit-1, Pilot-2, Dex 9+"',
    'roll --service rogues --want "Str 10+, Soc 6 or less"',
    "roll --world rugged --interactive --player-view",
)
@click.option(
    "-n",
    "count",
    type=WholeNumber(1, MAX_CHARACTERS),
    default=1,
    help="How many characters. Default: 1.",
)
@_shared_options
@branch_options
@click.option(
    "--include-dead", is_flag=True, help="Also keep those who died in service. They are marked †."
)
@click.option("--name", help="The character's name, if you roll only one.")
@click.option("--interactive", is_flag=True, help="Make each choice yourself, with the odds shown.")
@dice_option
@click.option("--real-dice", is_flag=True, help="Ask for real dice at every roll.")
@click.option(
    "--player-view", is_flag=True, help="Tell each career as a story, without dice, odds or tables."
)
@rule_options
@gather(order=Order, output=OutputOptions, adding=AddOptions)
def roll(
    count: int,
    order: Order,
    output: OutputOptions,
    adding: AddOptions,
    name: str | None,
    world: str | None,
    interactive: bool,
    dice: list[int],
    real_dice: bool,
    **rule_choices: str | None,
) -> None:
    """Roll characters.

    Muster rolls whole careers, and discards them until one ends alive and fits --service, --terms
    and --want. No die is ever adjusted.

    With --dice, --real-dice or --interactive there is only one career, however it ends. Then
    --service is where the character tries to enlist, and --terms is when they try to leave.

    The options from --tables onward are house rules. In a campaign, its rules are the defaults.
    """
    single, player_view = bool(interactive or dice or real_dice), output.player_view
    if player_view and (dice or real_dice):
        raise MusterError("--player-view hides the dice, so it cannot take real ones.")
    if count > 1 and (single or name):
        raise MusterError("--dice, --real-dice, --interactive and --name are for one character.")
    if single and order.want:
        raise MusterError(
            "--want discards careers, so it cannot go with real dice or --interactive."
        )
    if order.terms == 0 and (order.service or order.branch):
        notice(NOBODY_ENLISTS)
    _check_adding(adding, count)
    name = a_name(name) if name else None
    generator = Random(output.seed)

    with _reworded_errors(player_view), progress_line("Trying", order.budget) as draw:
        setup = load_careers(world, rule_choices)
        asked = AskedDice(generator)
        all_dice = RealDice(dice, asked if real_dice else RandomDice(generator))
        own_dice = all_dice if single else None
        batch = Batch(setup.book, setup.rules, order, count, generator, setup.campaign, own_dice)
        rolled: Iterable[Rolled]
        if interactive and order.terms != 0:
            rolled = [_roll_interactively(batch, asked, player_view, name)]
        elif single:
            rolled = [batch.first()]
        else:
            with_history = output.history or player_view or adding.add
            rolled = batch.roll(None if player_view else draw, with_history)
        if name:
            rolled = [Rolled(structs.replace(r.character, name=name), r.history) for r in rolled]
        _show(_add_if_asked(rolled, setup, adding, draw), output, draw)
    mention_unused(all_dice)
    if not single and not player_view:
        _tell_discards(batch)


@command(
    'crew "free trader"',
    'crew --berth "Pilot: Pilot-2" --berth "2 Gunner: Gunnery-1, Dex 8+"',
    '-c spinward.muster crew "army squad" --world urban --add --npc',
)
@words_argument("kind", required=False)
@click.option(
    "--berth",
    "berths",
    multiple=True,
    help='A place to fill, and its requirements: "2 Gunner: Gunnery-1". May be repeated.',
)
@_shared_options
@rule_options
@gather(order=Order, output=OutputOptions, adding=AddOptions)
def crew(
    kind: str,
    berths: tuple[str, ...],
    order: Order,
    output: OutputOptions,
    adding: AddOptions,
    world: str | None,
    **rule_choices: str | None,
) -> None:
    """Roll a whole ship's crew or squad.

    KIND is scout ship, free trader, liner, patrol cruiser, army squad or marine squad. Use --berth
    to add places to it, or to make up your own crew. --want applies to everyone.

    Unless you ask for them, Muster avoids nobles, and officers in a berth for several. In a berth,
    any requirement after the word "ideally" is dropped if nobody can be found who meets it.

    The options from --tables onward are house rules. In a campaign, its rules are the defaults.
    """
    wanted = find_crew(kind, berths)
    _check_adding(adding, sum(berth.count for berth in wanted.berths))
    setup = load_careers(world, rule_choices)
    with _reworded_errors(), progress_line("Trying", order.budget) as draw:
        batch = Batch(setup.book, setup.rules, order, wanted, Random(output.seed), setup.campaign)
        _show(_add_if_asked(batch.roll(draw), setup, adding, draw, kind), output, draw)
    _tell_discards(batch)


def _tell_discards(batch: Batch) -> None:
    died = f" {batch.died:,} of them ended in death." if batch.died else ""
    notice(f"Discarded {counted(batch.discarded, 'career')} that did not fit.{died}")


def _check_adding(adding: AddOptions, count: int) -> None:
    if (adding.npc or adding.group) and not adding.add:
        raise MusterError("--npc and --group go with --add.")
    if adding.add:
        required_path()
        if count > MAX_ADDED:
            raise MusterError(f"--add takes at most {MAX_ADDED:,} characters at a time.")


@contextmanager
def _reworded_errors(player_view: bool = False) -> Iterator[None]:
    """Name the option that would help, and in a player's view, quote no world's secret tables."""
    try:
        yield
    except TermsWished as error:
        raise MusterError(f"{error} Use --terms.") from None
    except (WorldError, NobodyFits) as error:
        if player_view:
            broken = isinstance(error, WorldError)
            fault = "That world has an error" if broken else "Nobody met the requirements"
            raise MusterError(f"{fault}. The referee can see why without --player-view.") from None
        if isinstance(error, OutOfBudget):
            raise OutOfBudget(f"{error} Or allow more tries, with --budget.") from None
        raise


def _roll_interactively(batch: Batch, asked: AskedDice, secret: bool, name: str | None) -> Rolled:
    [search] = batch.searches
    automatic = search.procedure
    player = AskingPlayer(secret, search.player)
    procedure = Procedure(automatic.book, automatic.rules, automatic.dice, player)
    recruit = procedure.come_of_age()
    asked.before_asking = lambda: player.tell(recruit)
    procedure.enlist(recruit, search.player.plan.service)
    procedure.serve(recruit)
    player.tell(recruit)
    suggestion = batch.names.distinct(search.player.name(recruit))
    if not name and recruit.alive:
        name = ask_name(suggestion)
    return Rolled(recruit.character(name or suggestion), tuple(recruit.history or ()))


def _add_if_asked(
    rolled: Iterable[Rolled],
    setup: CareerSetup,
    adding: AddOptions,
    draw: Progress,
    crew: str | None = None,
) -> Iterable[Rolled]:
    if not adding.add:
        return rolled
    everyone = list(rolled)  # The search is over before the campaign is locked.
    draw(0)
    if setup.world_text is not None:
        from muster.cli.unused_tables import before_using_world  # Slow to import.

        before_using_world(setup.world_text)
    with playing() as play:
        npc = adding.npc or bool(adding.group)
        members = rolling.add_rolled(play, everyone, npc, setup.world_text, adding.group, crew)
    grouped = f", in the group {members[0].group}" if members[0].group else ""
    notice(f"Added {counted(len(members), 'character')} to the campaign{grouped}.")
    return [Rolled(member.sheet, member.history) for member in members]


def _show(rolled: Iterable[Rolled], output: OutputOptions, draw: Progress) -> None:
    """Each character is printed as soon as it is rolled."""
    secret = output.player_view
    heading = "story" if secret else "history"
    for number, each in enumerate(rolled):
        draw(0)
        told = career_as_told(each.history, secret, brief=True) if secret or output.history else []
        if output.as_json:
            record = character_record(each.character)
            if told:
                record[heading] = [structs.asdict(chapter) for chapter in told]
            if not secret:
                record["seed"] = output.seed
            emit(record)
        else:
            if number:
                say()
            say_sheets(stat_line(each.character))
            if told:
                say("\n".join([f"{heading.title()}:", *as_lines(told)]))
    if not secret and not output.as_json:
        say(f"\nSeed: {output.seed}")
