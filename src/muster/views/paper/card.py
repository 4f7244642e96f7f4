"""The referee's card: both house rules on one page, with figures that the rules work out."""

from bisect import bisect_left
from collections.abc import Sequence

from muster.rules import improvement
from muster.rules.characters import MAX_CHARACTERISTIC, STR, Character
from muster.rules.dice import WAYS, ways
from muster.rules.ratings import UNTRAINED, Rating, points_for
from muster.rules.ruleset import Numbers, Ruleset
from muster.rules.skills import Rarity, SkillList
from muster.rules.tasks import DIFFICULTIES, Task, assess
from muster.views.paper.layout import PADDING, Cell, PageRow, Text, heading, paragraph
from muster.views.paper.lettering import BLACK, BOLD, SMALL, WASH, Style, wrap
from muster.views.paper.pages import Pages, Printed
from muster.views.wording.words import DIFFICULTY_NAMES, counted, least_throw

_DMS = range(-4, 7)
_LEVELS = range(1, 7)
_CHARACTERISTICS = range(1, MAX_CHARACTERISTIC + 1)
_TRAINING = range(6)
_RULE = Style(8.5)
_TOPIC = Style(8.5, BOLD)
_FIGURE = Style(8, spacing=1.2)
_NAMED = Style(8, BOLD, spacing=1.2)
_RULE_SHARE = 6.2


def referee_card(ruleset: Ruleset, paper: str) -> Printed:
    pages = Pages("Referee's card", paper)
    numbers = ruleset.numbers
    school = f"{numbers.school_throw}{'+' if numbers.school_throw < 6 else ''}"
    rows = [
        heading("Tasks · Paul Elliott, “Travelling Light”, 2002"),
        *_tasks(ruleset, pages.width),
        *_odds_table(ruleset),
        heading("Skill ratings · the MIT Traveller games, as Mark Swanson posted them, 1983"),
        *_ratings(numbers),
        *_improvement_table(numbers),
        heading("Broad skills · Paul Elliott"),
        paragraph(
            "Careers run as in Book 1, but on the later books' skill tables, with a branch chosen "
            f"on entry. At each re-enlistment, a {school} on 1D brings a special "
            "assignment, worth one skill point.",
            _RULE,
        ),
    ]
    pages.add("", rows)
    return pages.printed()


def _rule(topic: str, words: str) -> PageRow:
    return PageRow(
        [Cell([Text(topic, _TOPIC)]), Cell([Text(words, _RULE)], _RULE_SHARE)], padding=1.3
    )


def _tasks(ruleset: Ruleset, width: float) -> list[PageRow]:
    single, double = Task(7, "first"), Task(7, "first", "second")
    first, second = (Character(skills={skill: Rating(1)}) for skill in ("first", "second"))
    reaches, twice = (_talent_dm(7, value, ruleset) for value in (7, 14))
    untrained = ruleset.numbers.untrained_dm
    line = width * _RULE_SHARE / (_RULE_SHARE + 1) - 2 * PADDING
    return [
        _rule(
            "The roll",
            f"2D plus DMs must reach the difficulty. Add {assess(single, first, ruleset).dm:+} per "
            f"level of the skill, and {reaches:+} if the characteristic reaches the difficulty, "
            f"or {twice:+} if it is at least twice as high.",
        ),
        _rule(
            "Two skills",
            f"The target is {double.target // double.difficulty} × the difficulty; compare the "
            f"characteristic before multiplying. Add {assess(double, first, ruleset).dm:+} per "
            f"level of the primary and {assess(double, second, ruleset).dm:+} per level of the "
            "secondary. Only someone with neither is untrained: take the harsher DM, once.",
        ),
        _rule(
            "Untrained",
            f"{untrained('common')} in a common skill, {untrained('specialised')} in a "
            "specialised one (any not listed here). Everyone has the default skills at level 0. "
            "A world may change these lists.",
        ),
        _rule("Default", _listed(ruleset.skills, "default", line, most_lines=2)),
        _rule("Common", _listed(ruleset.skills, "common", line, most_lines=4)),
    ]


def _talent_dm(difficulty: int, value: int, ruleset: Ruleset) -> int:
    character = Character().with_characteristic(STR, value)
    return assess(Task(difficulty, characteristic=STR), character, ruleset).dm


def _listed(skills: SkillList, rarity: Rarity, width: float, most_lines: int) -> str:
    """List the skills of one rarity, cut short so that the card stays one page."""
    names = skills.of_rarity(rarity)
    for cascade, members in skills.cascades.items():
        if set(members) <= set(names):
            names = [f"all {cascade}", *(name for name in names if name not in members)]

    def first(count: int) -> str:
        left = len(names) - count
        rest = [f"{left} more that “muster skills” lists"] if left else []
        return ", ".join([*names[:count], *rest]) or "None"

    def too_long(count: int) -> bool:
        return len(wrap(first(count), _RULE, width)) > most_lines

    if not too_long(len(names)):
        return first(len(names))
    return first(bisect_left(range(len(names)), True, key=too_long) - 1)


def _head(names: Sequence[str], shares: Sequence[float], *, over: bool = False) -> PageRow:
    cells = [
        Cell([Text(name, SMALL if over else _NAMED, centred=at > 0)], share)
        for at, (name, share) in enumerate(zip(names, shares, strict=True))
    ]
    if over:
        return PageRow(cells, padding=0.7, space_before=5)
    return PageRow(cells, "underlined", BLACK, padding=0.7)


def _line(figures: Sequence[str], shares: Sequence[float], marked: bool = False) -> PageRow:
    style = _NAMED if marked else _FIGURE
    cells = [
        Cell([Text(figure, style, centred=at > 0)], share, WASH if marked else None)
        for at, (figure, share) in enumerate(zip(figures, shares, strict=True))
    ]
    return PageRow(cells, "underlined", padding=1.7)


def _odds_table(ruleset: Ruleset) -> list[PageRow]:
    bonuses = sorted({_talent_dm(min(DIFFICULTIES), v, ruleset) for v in _CHARACTERISTICS} - {0})
    shares = [3.7, *[1] * len(_DMS), *[1.3] * len(bonuses)]
    rows = [
        _head(
            ["", "Per cent chance of success, by total DM", "Characteristic for"],
            [shares[0], len(_DMS), 1.3 * len(bonuses)],
            over=True,
        ),
        _head(["Difficulty", *(f"{dm:+}" if dm else "0" for dm in (*_DMS, *bonuses))], shares),
    ]
    for difficulty in DIFFICULTIES:
        figures = [
            f"{difficulty} {DIFFICULTY_NAMES.get(difficulty, '')}",
            *(_chance(difficulty - dm) for dm in _DMS),
            *(_characteristic_for(bonus, difficulty, ruleset) for bonus in bonuses),
        ]
        rows.append(_line(figures, shares, marked=difficulty in DIFFICULTY_NAMES))
    throws = range(2, 13)
    shares = [3.7, *[1] * len(throws), 2.6]
    return [
        *rows,
        _head(
            ["", "For two skills or other DMs: the target, less the DMs", ""],
            [3.7, len(throws), 2.6],
            over=True,
        ),
        _head(["2D must show", *(f"{throw}+" for throw in throws), ""], shares),
        _line(["Per cent chance", *map(_chance, throws), ""], shares),
    ]


def _chance(needs: int) -> str:
    return f"{100 * ways(needs) / WAYS:.0f}" if ways(needs) else "–"


def _characteristic_for(bonus: int, difficulty: int, ruleset: Ruleset) -> str:
    enough = (n for n in _CHARACTERISTICS if _talent_dm(difficulty, n, ruleset) >= bonus)
    return next((f"{value}+" for value in enough), "–")


def _ratings(numbers: Numbers) -> list[PageRow]:
    example = Rating(2, 1, 2)
    post = f"{counted(numbers.post_days, 'day')} at a ship's post, " if numbers.post_days else ""
    return [
        _rule(
            "A rating",
            f"Pilot-{example} is level {example.level}, {example.points} skill point and "
            f"{example.training_points} training points. Only the level is a DM. Each level costs "
            "its own number in skill points, and each skill result in a career is one skill point.",
        ),
        _rule(
            "Improving",
            f"2D, less the level aimed at, plus training points, must reach {numbers.improvement}. "
            "Success gives a skill point and clears the training points; failure gives a training "
            f"point. Pilot-{example} needs {improvement.needs(example, numbers)}+, and becomes "
            f"{example.with_skill_point()} or {example.with_training()}.",
        ),
        _rule(
            "Earning a roll",
            f"Heavy use in an adventure ({counted(numbers.heavy_use, 'scene')}, or a momentous "
            f"task), {post}{counted(numbers.study_days, 'day')} of "
            f"home study, or a term ({improvement.COLLEGE_DAYS} days) at a college that really "
            "teaches. Normally give one roll an adventure.",
        ),
        _rule(
            "Training",
            "A natural 12 on a task gives a training point, and so may the referee, for fine play.",
        ),
    ]


def _improvement_table(numbers: Numbers) -> list[PageRow]:
    shares = [1.7, 1.2, 1.2, *[1] * len(_TRAINING), 1.4, 1.8]
    rows = [
        _head(
            ["", "Skill points", "2D must show, by training points", "The level takes, on average"],
            [1.7, 2.4, len(_TRAINING), 3.2],
            over=True,
        ),
        _head(
            ["Aiming at", "Cost", "In all", *map(str, _TRAINING), "Rolls", "Study years"], shares
        ),
    ]
    for level in _LEVELS:
        start = Rating(level - 1) if level > 1 else UNTRAINED
        rolls = improvement.forecast(start, level, numbers).expected_rolls
        figures = [
            f"Level {level}",
            str(start.aim),
            str(points_for(level)),
            *(least_throw(improvement.needs(start.with_training(n), numbers)) for n in _TRAINING),
            f"{float(rolls):.1f}",
            f"{float(improvement.study_years(rolls, numbers)):.1f}",
        ]
        rows.append(_line(figures, shares))
    return rows
