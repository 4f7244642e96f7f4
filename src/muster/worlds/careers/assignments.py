"""Resolving the assignments of a career that is served term by term (ruling W2)."""

from muster.chargen.outlook import best_total
from muster.chargen.term_model import Assignment, TermCareer
from muster.worlds.careers.keys import Key
from muster.worlds.careers.naming import all_of, decorations
from muster.worlds.careers.tables import Tables
from muster.worlds.problems import Advice


def resolve_assignment(key: Key, career: Key, branches: list[str], tables: Tables) -> Assignment:
    decoration = tables.requirement(key["decoration"])
    awards = key["decorations"] or career["decorations"]
    if decoration and not (awards.value or awards.unreadable or key["decorations"].unreadable):
        key["decoration"].report(
            "There are no decorations to win.",
            Advice(
                f"Add a section like [{career['decorations'].path}.Medal]",
                "Add one under Decorations, or empty this cell.",
            ),
        )
    return Assignment(
        name=key["name"].name(),
        branches=frozenset(all_of(key["branches"], branches, "open branch")),
        weight=key["weight"].number(),
        survival_dm=key["survival_dm"].number(),
        promotion_dm=key["promotion_dm"].number(),
        decoration=decoration,
        decorations=decorations(awards) if decoration else (),
        skills=tables.entries(key["skills"]),
        stories=key["story"].stories(),
    )


def check_it_is_survived(key: Key, career: TermCareer) -> None:
    if key.findings.allows_unsurvivable:
        return
    best = best_total(career.survival.dms)
    for branch in career.branches:
        easiest = max((each.survival_dm for each in career.assignments_in(branch)), default=0)
        if best + easiest >= career.survival.target:
            continue
        if best < career.survival.target:
            key["survival"].lint(
                f"Nobody can roll more than {best}, so nobody would survive a term. "
                "Lower the target."
            )
        else:
            whose = f" in {branch}" if any(each.branches for each in career.assignments) else ""
            key["assignments"].lint(
                f"Nobody{whose} can survive any of these, since their survival DM puts the throw "
                f"out of reach. Raise one to {career.survival.target - best} or more."
            )
