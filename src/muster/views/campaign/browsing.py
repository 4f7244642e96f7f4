"""Searching and paging the chronicle, and grouping it by adventure and scene."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from msgspec import Struct

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.campaign.happenings import Happening
from muster.campaign.state import Scene
from muster.rules.skills import SkillList
from muster.views.campaign.chronicle import Line
from muster.views.wording.searching import holding, plain

T = TypeVar("T")
# `line_for`, or a player's `public_line`. Searching and paging use only the lines that it gives.
Teller = Callable[[Happening], Line | None]

LINES_A_PAGE = 100


class Told(NamedTuple):
    happening: Happening
    line: Line


def told(happenings: Iterable[Happening], tell: Teller) -> Iterator[Told]:
    return (Told(each, line) for each in happenings if (line := tell(each)))


def each_deal_once(lines: Iterable[Told]) -> Iterator[Told]:
    """Leave out the receiver's line for a payment or a gift, where the giver's line tells of it."""

    def dealing_in(each: Told) -> int | None:
        # Giving away a weapon may put a change of weapon between the two lines.
        is_dealing = isinstance(each.happening.event, e.MoneyEvent | e.Equipped)
        return each.happening.entry if is_dealing else None

    for entry, run in groupby(lines, dealing_in):
        if entry is None:
            yield from run
            continue
        sides = [(each, _side_of_deal(each.happening)) for each in run]
        given = {(side.other, side.name, -side.gain) for _, side in sides if side and side.gain < 0}
        yield from (each for each, side in sides if side not in given)


class _Side(NamedTuple):
    name: str
    other: str
    gain: int


def _side_of_deal(happening: Happening) -> _Side | None:
    event = happening.event
    if not isinstance(event, e.MoneyEvent) or not event.other:
        return None
    name = event.name if isinstance(event, e.AccountPaid) else happening.name
    gain = event.count if isinstance(event, e.GearChanged) else event.amount
    return _Side(name, event.other.name, gain)


def _skills_in(event: e.Event) -> set[str | None]:
    """Return the skills by which an event can be filtered."""
    match event:
        case e.TaskRevealed():
            return _skills_in(event.task)
        case e.TaskRolled(attempt=made):
            return {*made.odds.task.offered, made.odds.task.second, *made.odds.used}
        case e.Ask():
            return {*event.task.offered, event.task.second}
        case e.Improved():
            return {event.improvement.skill}
        case e.MemberChosen():
            return {event.cascade, event.skill}
        case e.PostsSet():
            return set(event.posts.values())
        case e.Edited():
            return {change.field for change in event.changes}
    return {getattr(event, "skill", None)}


def touching(
    happenings: Iterable[Happening], skill: str | None, skills: SkillList
) -> Iterator[Happening]:
    """Yield the happenings that involve `skill`, or all of them. A cascade covers its members."""
    wanted, growing = _skills_sought(skill, skills)
    for each in happenings:
        sought = growing if isinstance(each.event, e.GrowthEvent) else wanted
        if not skill or sought & _skills_in(each.event):
            yield each


def _skills_sought(skill: str | None, skills: SkillList) -> tuple[set[str | None], set[str | None]]:
    """Return the skills to look for in most events, and the wider set for events of growth."""
    wanted = {skill, *skills.cascades.get(skill or "", ())}
    # What a bare cascade gains, each of its members gains.
    return wanted, wanted | {name for name, members in skills.cascades.items() if skill in members}


def found(lines: Iterable[Told], sought: str, gains: bool) -> Iterator[Told]:
    """Yield the matching lines. Only the words shown are searched, so that no secret leaks."""
    holds = holding(sought)
    return (each for each in lines if (not gains or _is_gain(each)) and holds(_words_shown(each)))


def _is_gain(each: Told) -> bool:
    return each.line.kind in ("gain", "level")


def _words_shown(each: Told) -> str:
    line, scene = each.line, each.happening.setting.scene
    tag = "new level" if line.kind == "level" else ""
    return f"{line.date} {scene.title} {line.text} {line.detail} {line.stamp} {tag}"


def keywords(each: Told) -> set[str]:
    """Return a line's words for the search index, and a mark for each filter that it passes."""
    event = each.happening.event
    marks = [getattr(event, "who", None), *_skills_in(event)]
    marks += [_is_gain(each) and "gains", isinstance(event, e.Noted) and "notes"]
    return {*plain(_words_shown(each)).split(), *(_mark(name) for name in marks if name)}


def clues(chosen: Mapping[str, str], skills: SkillList) -> list[list[str]]:
    """Return groups of words for a search. Any matching line has a keyword from every group."""
    groups = [[word] for word in plain(chosen["words"]).split()]
    groups += [[_mark(name)] for name in ("gains", "notes") if chosen[name]]
    if chosen["who"]:
        groups.append([_mark(chosen["who"])])
    if chosen["skill"]:
        groups.append([_mark(each) for each in _skills_sought(chosen["skill"], skills)[1] if each])
    return groups


def _mark(name: str) -> str:
    """Return a filter's keyword. It is in capitals, so that it seldom matches a typed word."""
    return f"<{name.upper()}>"


def page_of(lines: Iterable[T], number: int) -> tuple[list[T], bool]:
    """Return the lines of one page, counting from 1, and whether any follow it."""
    start = (number - 1) * LINES_A_PAGE
    shown = list(islice(lines, start, start + LINES_A_PAGE + 1))
    return shown[:LINES_A_PAGE], len(shown) > LINES_A_PAGE


class Passage(Struct, frozen=True):
    """A scene that the referee started or, with no `name`, the days between two such."""

    key: str
    name: str
    lines: list[Line]


class Episode(Struct, frozen=True):
    """An adventure or, with no `name`, the time between two."""

    name: str
    dates: str
    passages: list[Passage]


def folded(
    lines: Iterable[Told], dates_around: Callable[[Happening], tuple[int, int]]
) -> list[Episode]:
    """Group the lines by adventure and scene, keeping their order.

    The lines may be only a page or a search's results, so headings are dated by `dates_around`.
    """

    def started(each: Told) -> Scene:
        scene = each.happening.setting.scene
        return scene if scene.number else Scene()

    episodes = []
    for adventure, group in groupby(lines, lambda each: each.happening.adventure):
        own = list(group)
        passages = [
            Passage(f"{scene.date}.{scene.number}", scene.name, [each.line for each in within])
            for scene, within in groupby(own, started)
        ]
        dates = sorted({*dates_around(own[0].happening), *dates_around(own[-1].happening)})
        del dates[1:-1]
        episodes.append(Episode(adventure or "", " to ".join(map(format_date, dates)), passages))
    return episodes
