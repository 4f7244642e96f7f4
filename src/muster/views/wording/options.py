"""The house rules in words: for the terminal, the Rules pages and the chronicle."""

from collections.abc import Callable

from msgspec import Struct

from muster.chargen.options import HouseRules, RuleValue, changed_rules
from muster.views.wording.words import counted, period


class Wording(Struct, frozen=True):
    """How one rule is described.

    `sentence` has a place for the rule's value, and one for the word "now". `values` puts a value
    into words that fit there. `chosen_by` is who gave the default, and `source` says more of that.
    """

    label: str
    sentence: str
    values: dict[str, str] | Callable[[int], str]
    chosen_by: str
    source: str

    def value(self, value: RuleValue) -> str:
        return self.values(int(value)) if callable(self.values) else self.values[str(value)]

    def stated(self, value: RuleValue) -> str:
        return f"{self.sentence.format(now='', value=self.value(value))}."

    def changed(self, old: RuleValue, new: RuleValue) -> str:
        was, now = self.value(old), self.value(new)
        rather = (
            f"instead of {was}" if NO_ROLL in (was, now) else f"not {was.removeprefix('a roll ')}"
        )
        return f"{self.sentence.format(now='now ', value=now)}, {rather}."


NO_ROLL = "no roll"


def _roll_every(days: int) -> str:
    return f"a roll every {period(days)}" if days else NO_ROLL


def _penalty(size: int) -> str:
    return str(-size)


GROUPS = {
    "Improving skills": {
        "improvement": Wording(
            "Improvement roll target",
            "An improvement roll {now}needs {value}",
            "{}+".format,
            "Swanson",
            "The level aimed at is subtracted from the roll, and training points are added.",
        ),
        "heavy_use": Wording(
            "Scenes for heavy use",
            "Heavy use of a skill {now}takes {value}",
            lambda scenes: counted(scenes, "scene"),
            "Muster",
            "Swanson gives no number. One momentous task always counts.",
        ),
        "study_days": Wording(
            "Days of home study for a roll",
            "Home study {now}earns {value}",
            _roll_every,
            "Muster",
            "Swanson says six months.",
        ),
        "post_days": Wording(
            "Days at a ship’s post for a roll",
            "A post aboard ship {now}earns {value}",
            _roll_every,
            "Muster",
            "Swanson says three months. Set it to 0, and time at a post earns no rolls.",
        ),
    },
    "Untrained tasks": {
        "common_penalty": Wording(
            "Penalty in a common skill",
            "Lacking a common skill {now}gives a DM of {value}",
            _penalty,
            "Elliott",
            "It is subtracted from the roll.",
        ),
        "specialised_penalty": Wording(
            "Penalty in a specialised skill",
            "Lacking a specialised skill {now}gives a DM of {value}",
            _penalty,
            "Elliott",
            "It is subtracted from the roll.",
        ),
    },
    "Making characters": {
        "tables": Wording(
            "Skill tables",
            "Careers {now}use {value}",
            {
                "broad": "Elliott’s broad skills",
                "book1": "Book 1’s tables",
                "yearly": "Books 4 and 5, year by year",
            },
            "Elliott",
            "He puts later books’ skills into Book 1’s careers.",
        ),
        "skills": Wording(
            "Each skill result gives",
            "Each skill result in a career {now}gives {value}",
            {"points": "a skill point", "levels": "a whole level"},
            "Swanson",
            "Book 1 gives a whole level.",
        ),
        "survival": Wording(
            "Failed survival means",
            "A failed survival throw {now}means {value}",
            {"death": "death", "injury": "injury"},
            "Book 1",
            "An injury ends the career, but the character lives.",
        ),
        "careers": Wording(
            "Supplement 4’s careers are",
            "Supplement 4’s twelve careers are {now}{value}",
            {"basic": "used only when named", "all": "offered with the rest"},
            "Muster",
            "Neither article mentions them.",
        ),
        "grade": Wording(
            "Enlisted grade",
            "Of Elliott’s two enlisted grades for each term, a character {now}holds {value}",
            {"higher": "the higher", "lower": "the lower"},
            "Muster",
            "Elliott gives a pair for each term, such as E3 or E4.",
        ),
    },
    "Special assignments": {
        "special_assignments": Wording(
            "Special assignments are",
            "Elliott’s special assignments are {now}{value}",
            {"on": "rolled for", "off": "left out"},
            "Elliott",
            "Careers that go year by year keep their own.",
        ),
        "school_throw": Wording(
            "Special assignment throw",
            "A special assignment {now}needs a 1D throw of {value}",
            lambda least: f"{least}+" if least < 6 else "6",
            "Elliott",
            "The die is rolled at each re-enlistment.",
        ),
        "school_skill": Wording(
            "The skill taught is",
            "A special assignment {now}teaches {value}",
            {"choose": "the player’s choice", "first": "the first skill listed"},
            "Muster",
            "Elliott allows either.",
        ),
        "school_extras": Wording(
            "Its other skills are",
            "The other skills of a special assignment are {now}{value}",
            {"none": "ignored", "level0": "gained at level 0"},
            "Muster",
            "Elliott leaves it to the referee.",
        ),
    },
}
WORDING = {name: wording for group in GROUPS.values() for name, wording in group.items()}


def changes_in_words(before: HouseRules, after: HouseRules) -> list[str]:
    """Return a sentence for each rule that has changed, with its new and old values."""
    return [
        WORDING[name].changed(getattr(before, name), getattr(after, name))
        for name in changed_rules(before, after)
    ]


def rules_in_words(rules: HouseRules) -> str:
    """Say how the rules differ from the defaults."""
    others = [WORDING[n].stated(getattr(rules, n)) for n in changed_rules(HouseRules(), rules)]
    if not others:
        return "Every rule has its default."
    return " ".join([*others, "Every other rule has its default."])
