"""`survey` and `world compare`."""

from collections.abc import Mapping
from itertools import chain
from random import Random

import click
from msgspec import Struct

from muster.analysis.search import Order
from muster.analysis.survey import DEFAULT_SAMPLE, MAX_SAMPLE
from muster.analysis.workers import CORES
from muster.app.worlds.laboratory import Trial, rule_trials, world_trials
from muster.cli.careers import (
    branch_options,
    career_options,
    load_careers,
    progress_line,
    world_option,
)
from muster.cli.options import WholeNumber, command, completing_files, gather, rule_options
from muster.cli.output import bar, emit, line_room, notice, say, table
from muster.views.career.surveys import Chart, Estimate, report, survey_record

_SHORTEST_BAR = 6

_count_option = click.option(
    "-n",
    "count",
    type=WholeNumber(1, MAX_SAMPLE),
    default=DEFAULT_SAMPLE,
    show_default=True,
    help="How many careers to roll.",
)
_brief_option = click.option("--brief", is_flag=True, help="Leave out the charts.")


class Run(Struct, frozen=True):
    count: int
    seed: int
    brief: bool
    as_json: bool


@command(
    "survey --service scouts --terms 4", "survey --service army --terms 5 --versus tables=book1"
)
@_count_option
@career_options
@branch_options
@world_option
@click.option(
    "--versus",
    multiple=True,
    metavar="OPTION=VALUE",
    help="Compare with another house rule, like tables=book1.",
)
@click.option(
    "--veterans", is_flag=True, help="Describe only the survivors who served all of --terms."
)
@_brief_option
@rule_options
@gather(order=Order, run=Run)
def survey(
    order: Order,
    run: Run,
    world: str | None,
    versus: tuple[str, ...],
    veterans: bool,
    **rule_choices: str | None,
) -> None:
    """Roll many careers in a service, and chart the results.

    Everyone who enters the service is counted, drafted or not, and each tries to serve --terms.
    Deaths and injuries are shares of them all. The other figures describe the survivors.

    The options from --tables onward are house rules. In a campaign, its rules are the defaults.
    """
    setup = load_careers(world, rule_choices)
    _run([rule_trials(setup.rules, setup.world_text, order, versus, veterans)], run)


@command("world compare rugged --service army --terms 4")
@click.argument("world", metavar="FILE|NAME", shell_complete=completing_files)
@_count_option
@career_options
@_brief_option
@rule_options
@gather(order=Order, run=Run)
def compare(world: str, order: Order, run: Run, **rule_choices: str | None) -> None:
    """Chart a world's careers beside the standard ones.

    Without --service, it compares every career that the world adds or changes. The options are
    those of `survey`.
    """
    setup = load_careers(world, rule_choices)
    if setup.world_text is None:
        raise click.UsageError("Name the world to compare.")
    _run(world_trials(setup.world_text, setup.rules, order), run)


def _run(groups: list[Mapping[str, Trial]], run: Run) -> None:
    generator = Random(run.seed)
    sides = (trial for trials in groups for trial in trials.values())
    if any(trial.order.branch and trial.rules.tables == "yearly" for trial in sides):
        notice(
            "Only those who served in that branch are counted. Anyone who died before they could "
            "transfer to it is left out, so leave out --branch to see a recruit's whole risk."
        )
    for trials in groups:
        surveys = {}
        for heading, trial in trials.items():
            with progress_line("Surveying", run.count) as draw:
                surveys[heading] = trial.run(run.count, generator, draw, CORES)
        if run.as_json:
            for heading, result in surveys.items():
                emit(survey_record(heading, result) | {"seed": run.seed})
            continue
        charted = report(surveys)
        for heading, sample in charted.samples.items():
            say(f"{heading}: {sample}.", bold=True)
        say()
        table(["", *surveys], ([label, *row] for label, row in charted.summary.rows.items()))
        if not run.brief:
            for chart in charted.charts:
                _draw(chart, list(surveys))
        say()
    if not run.as_json:
        say(f"Margins are 95% intervals. Seed: {run.seed}")


def _draw(chart: Chart, headings: list[str]) -> None:
    """Chart the surveys side by side or, on a narrow terminal, one by one to the same scale."""
    say(f"\n{chart.title}", bold=True)
    labels = max(map(len, chart.rows))
    names = headings if len(headings) > 1 else [""]
    figures = max(len(str(each)) for row in chart.rows.values() for each in row)
    spare = line_room() - labels - sum(max(len(name), figures) + 4 for name in names)
    together = spare >= _SHORTEST_BAR * len(names)
    room = min(spare, 40) // len(names) if together else max(line_room() - labels - figures - 4, 0)

    def cells(each: Estimate) -> tuple[Estimate, str]:
        return each, bar(each.value / chart.top, room)

    if together:
        table(
            ["", *(part for name in names for part in (name, ""))],
            ([label, *chain(*map(cells, row))] for label, row in chart.rows.items()),
        )
        return
    for at, name in enumerate(names):
        if name:
            say(f"{name}:")
        table([""] * 3, ([label, *cells(row[at])] for label, row in chart.rows.items()))
