"""What is refused as hopeless cannot be rolled."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.analysis.search import NobodyFits, Order, Search
from muster.chargen.model import TABLES
from muster.chargen.options import OPTIONS, HouseRules
from muster.rules.characters import CHARACTERISTICS
from muster.rules.dice import RandomDice, Throw
from muster.standard.skills import standard_skills
from muster.worlds.loading import career_book, world_text

# A wish for one of these counts Book 4's categories too.
GUNS = standard_skills().cascades["Gun Combat"]
RULES = st.builds(HouseRules, **{name: st.sampled_from(values) for name, values in OPTIONS.items()})


class LoadedDice(RandomDice):
    """Long careers that keep to a few rows, which is where a bound would prove too tight."""

    def __init__(self, generator, faces):
        super().__init__(generator)
        self.choice, self.faces = generator.choice, faces

    def throw(self, count, purpose):
        # Year by year these may be thrown again until they differ.
        if purpose in ("branch", "the special assignment") and self.choice(range(10)) == 0:
            return super().throw(count, purpose)
        if count == 1:
            return Throw(6 if "chance of a special" in purpose else self.choice(self.faces))
        return Throw(11 if purpose == "re-enlistment" else self.choice([12] * 15 + [2]))


@cache
def book_for(tables, world):
    return career_book(HouseRules(tables=tables), world and world_text(world))


def all_that_is_true_of(sheet):
    return [
        *(f"{skill}-{rating.level}" for skill, rating in sheet.skills.items()),
        *(
            f"{skill} < {rating.level + 1}"
            for skill, rating in sheet.skills.items()
            if skill not in GUNS
        ),
        *([sheet.grade] if sheet.grade else []),
        *(
            f"{name} = {n}"
            for name, n in zip(CHARACTERISTICS, sheet.characteristics, strict=True)
            if n
        ),
        f"Rank = {sheet.rank}",
        f"Age {sheet.age}-{sheet.age}",
    ]


@settings(max_examples=400)
@given(
    rules=RULES,
    world=st.sampled_from([None, "urban", "rugged"]),
    terms=st.integers(1, 7),
    favour=st.sampled_from([None, *TABLES]),
    faces=st.lists(st.integers(1, 6), max_size=2),
    seed=st.integers(0, 10**6),
)
def test_requirements_that_a_rolled_character_meets_are_never_refused(
    rules, world, terms, favour, faces, seed
):
    book, generator = book_for(rules.tables, world), Random(seed)
    dice = LoadedDice(generator, faces) if faces else None
    order = Order(
        generator.choice([*book.careers, *book.careers, *book.on_request]),
        terms=terms,
        favour=favour,
    )
    sheet = Search(book, rules, order, generator, dice).first().character
    wishes = all_that_is_true_of(sheet)
    for cascade, members in book.skills.cascades.items():
        if levels := [sheet.skills[each].level for each in members if each in sheet.skills]:
            wishes.append(f"any {cascade}-{max(levels)}")
    generator.shuffle(wishes)
    # Someone who died was trying for the terms asked, and the injured may have finished none.
    served = (sheet.terms or None) if sheet.alive else terms
    want = ", ".join(wishes)
    again = Order(sheet.service, sheet.branch, served, want=want, include_dead=not sheet.alive)
    try:
        Search(book, rules, again, generator)
    except NobodyFits as refusal:
        pytest.fail(f"{sheet} meets {want}, and yet: {refusal}")


@pytest.mark.parametrize("option", ["--survival injury", "--include-dead --terms 3"])
def test_a_first_term_that_is_cut_short_ends_at_20(muster, option):
    assert muster.json(f"roll --want 'Age 20 or less' --seed 1 {option}")[0]["age"] == 20
