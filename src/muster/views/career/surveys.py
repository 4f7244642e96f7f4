"""Surveys as charts, side by side. Every figure is an estimate with its 95% margin."""

from collections import Counter
from collections.abc import Callable, Mapping
from math import sqrt
from typing import Any, TypeVar

from msgspec import Struct

from muster.analysis.survey import Survey
from muster.views.formats.records import Record
from muster.views.wording.words import counted

T = TypeVar("T")

Z = 1.96
MOST_SKILLS = 25
HIGH_LEVEL = 4
# Where Swanson says that the game breaks down.
BREAKING_LEVEL = 6
_HEADLINE_SKILLS = 5
_COMMONEST = "Commonest skills, held at level 1+"
_CASH_BANDS = (0, 1, 10_000, 20_000, 40_000, 80_000)


class Estimate(Struct, frozen=True):
    value: float
    margin: float
    # How a format string shows it.
    style: str

    def __str__(self) -> str:
        return f"{self.value:{self.style}} ±{self.margin:{self.style}}".replace("% ±", " ±")


# A label, and one estimate for each survey.
Rows = dict[str, list[Estimate]]


class Chart(Struct, frozen=True):
    title: str
    rows: Rows

    @property
    def top(self) -> float:
        return max((each.value for row in self.rows.values() for each in row), default=0) or 1


class SurveyCharts(Struct, frozen=True):
    samples: dict[str, str]
    summary: Chart
    charts: list[Chart]

    @property
    def headlines(self) -> list[Chart]:
        """The two charts that say most about the first survey's career."""
        skills = next((chart.rows for chart in self.charts if chart.title == _COMMONEST), {})
        commonest = sorted(skills.items(), key=lambda row: -row[1][0].value)
        return [
            Chart("Deaths", {"Died in service": self.summary.rows["Died"]}),
            Chart("Commonest skills", dict(commonest[:_HEADLINE_SKILLS])),
        ]


def share(hits: int, total: int) -> Estimate:
    """Estimate a proportion, with Agresti and Coull's margin, which is not 0 for a count of 0."""
    widened = total + Z**2
    middle = (hits + Z**2 / 2) / widened
    return Estimate(hits / (total or 1), Z * sqrt(middle * (1 - middle) / widened), ".1%")


def mean(tally: Mapping[int, int], style: str = ".2f") -> Estimate:
    count = sum(tally.values()) or 1
    average = sum(value * times for value, times in tally.items()) / count
    squares = sum((value - average) ** 2 * times for value, times in tally.items())
    return Estimate(average, Z * sqrt(squares / max(count - 1, 1) / count), style)


def report(surveys: Mapping[str, Survey]) -> SurveyCharts:
    """Chart some surveys, each under the heading of its column."""
    runs = list(surveys.values())

    def of_survivors(
        tally: Callable[[Survey], Counter[T]],
        label: Callable[[T], str] = str,
        order: Callable[[T], Any] = lambda value: value,
    ) -> Rows:
        values = sorted({value for run in runs for value in tally(run)}, key=order)
        return {label(v): [share(tally(run)[v], run.survivors) for run in runs] for v in values}

    last_death = max((term for run in runs for term in run.deaths), default=0)
    deaths = {
        f"Term {term}": [share(run.deaths[term], run.count) for run in runs]
        for term in range(1, last_death + 1)
    }
    skills = {
        skill: [share(run.levels.get(skill, Counter()).total(), run.survivors) for run in runs]
        for run in runs
        for skill in run.levels
    }
    commonest = sorted(skills.items(), key=lambda row: (-max(e.value for e in row[1]), row[0]))
    summaries = [_summary(run) for run in runs]
    brief = {label: [each[label] for each in summaries] for label in summaries[0]}
    if not any(run.injured for run in runs):
        del brief["Left injured"]
    if not any(_reaching(run, BREAKING_LEVEL) for run in runs):
        del brief[f"With a level of {BREAKING_LEVEL}+"]
    grades = of_survivors(lambda run: run.grades, order=_seniority)
    held = sum((run.awards for run in runs), Counter[str]())
    awards = of_survivors(lambda run: run.awards, order=lambda award: (-held[award], award))
    by_year = [Chart("Final grade", grades), Chart("Awards, held once or more", awards)]
    charts = [
        Chart("Deaths by term, among all who entered", deaths),
        Chart("Terms served by survivors", of_survivors(lambda run: run.terms)),
        Chart("Final rank", of_survivors(lambda run: run.ranks, lambda rank: f"Rank {rank}")),
        *(by_year if all(run.grades for run in runs) else ()),
        Chart("Cash on leaving", of_survivors(_cash_bands, _band_name)),
        Chart("Number of skills at level 1+", of_survivors(lambda run: run.breadth)),
        Chart("Highest skill level", of_survivors(lambda run: run.best, lambda n: f"Level {n}")),
        Chart(_COMMONEST, dict(commonest[:MOST_SKILLS])),
    ]
    return SurveyCharts(
        {heading: _sample(run) for heading, run in surveys.items()},
        Chart("In brief", brief),
        [chart for chart in charts if chart.rows],
    )


def _seniority(grade: str) -> tuple[str, int]:
    return grade[0], int(grade[1:])


def survey_record(heading: str, run: Survey) -> Record:
    def shares(tally: Mapping[int, int]) -> dict[str, float]:
        return {str(value): tally[value] / run.survivors for value in sorted(tally)}

    died = share(run.deaths.total(), run.count)
    last_term = max(run.terms_tried or 1, *run.deaths, 0)
    return {
        "name": heading,
        "service": run.career.service,
        "count": run.count,
        "death_rate": died.value,
        "death_rate_margin": died.margin,
        "deaths_by_term": [run.deaths[term] / run.count for term in range(1, last_term + 1)],
        "injury_rate": run.injured / run.count,
        "survivors": run.survivors,
        "terms": shares(run.terms),
        "ranks": shares(run.ranks),
        "grades": {g: run.grades[g] / run.survivors for g in sorted(run.grades, key=_seniority)},
        "awards": {award: run.awards[award] / run.survivors for award in sorted(run.awards)},
        "mean_cash": mean(run.cash).value,
        "mean_skills": mean(run.breadth).value,
        "highest_level": shares(run.best),
        "skills": {skill: shares(levels) for skill, levels in sorted(run.levels.items())},
    }


def _sample(run: Survey) -> str:
    aim = "serving as long as they like"
    if run.terms_tried:
        aim = f"trying for {counted(run.terms_tried, 'term')}"
    outcome = "served that long and survived" if run.veterans else "survived"
    return (
        f"{run.count:,} recruits {aim}; {run.survivors:,} {outcome}, "
        f"with {len(run.levels)} different skills among them"
    )


def _reaching(run: Survey, level: int) -> int:
    return sum(people for best, people in run.best.items() if best >= level)


def _summary(run: Survey) -> dict[str, Estimate]:
    return {
        "Died": share(run.deaths.total(), run.count),
        "Left injured": share(run.injured, run.count),
        "Commissioned": share(run.survivors - run.ranks[0], run.survivors),
        "Mean terms": mean(run.terms),
        "Mean cash (Cr)": mean(run.cash, ",.0f"),
        "Mean number of skills": mean(run.breadth),
        "Mean highest level": mean(run.best),
        **{
            f"With a level of {level}+": share(_reaching(run, level), run.survivors)
            for level in (HIGH_LEVEL, BREAKING_LEVEL)
        },
    }


def _cash_bands(run: Survey) -> Counter[int]:
    bands = Counter[int]()
    for cash, people in run.cash.items():
        bands[max(band for band in _CASH_BANDS if band <= cash)] += people
    return bands


def _band_name(band: int) -> str:
    return {0: "None", 1: f"Under Cr{_CASH_BANDS[2]:,}"}.get(band, f"From Cr{band:,}")
