"""Telling where one typed character ends and the next begins."""

from collections.abc import Iterator
from itertools import chain, pairwise

from muster.packs.typed.grammar import MONEY, Grammar, has_upp, qualified
from muster.packs.typed.layout import Line, plain_lines
from muster.packs.typed.punctuation import is_quoted, literal, shown, split
from muster.packs.typed.ratings import find_skill
from muster.packs.typed.report import Report
from muster.packs.typed.sections import Sections
from muster.packs.typed.sheet import Sheet
from muster.packs.typed.values import Fact
from muster.packs.typed.words import find_benefit, split_styles
from muster.rules.characters import CHARACTERISTICS
from muster.rules.skills import SkillList

_SCORES = {"upp", *CHARACTERISTICS}
_VALUES = (*MONEY, "age", "terms", "alive", "service", "rank", "rank_title", "career", "world")
_LONGEST_NAME = 6  # In words, past which a line with nothing else on it is prose.


def page_sheets(lines: list[str], skills: SkillList, report: Report) -> Iterator[Sheet]:
    """Every sheet of a page, without the page's own title."""
    sheets = _sheets(lines, skills, report)
    first, second = next(sheets, None), next(sheets, None)
    if first and second and _is_bare(first) and not _is_bare(second):
        with report.at(first.line):
            report.notice(
                f"{shown(first.heading or '')} is taken for a title, and passed over. "
                "If it is a character, put Name: before it."
            )
        first = None
    for sheet in chain(filter(None, (first, second)), sheets):
        if second and _is_bare(sheet):
            with report.at(sheet.line):
                report.notice(f"{shown(sheet.heading or '')} is read as a name with no sheet.")
        yield sheet


def _is_bare(sheet: Sheet) -> bool:
    return sheet.kinds <= {"phrase", "stray"} and not any(
        field != "note" for field, _ in split_styles(sheet.heading or "")[0]
    )


def _sheets(lines: list[str], skills: SkillList, report: Report) -> Iterator[Sheet]:
    grammar = Grammar(skills)
    plain = plain_lines(lines, lambda name: skills.find(name) or find_benefit(name))
    sheet: Sheet | None = None
    sections = Sections()
    for line, following in pairwise(chain(plain, [None])):
        assert line
        # Where each thing has a line of its own, the one above a second UPP is the next name.
        over_upp = bool(sheet and "upp" in sheet.kinds and _is_upp(following))
        section, text, secrets = sections.read(line, over_upp)
        with report.at(line.number):
            facts = _facts(text, line, section, sheet, grammar, report)
            opens = bool(facts) and (not sheet or _opens(sheet, line, facts, over_upp, report))
        if opens or (secrets and not sheet):
            if sheet:
                yield sheet
            sheet = Sheet(line.number, skills, report)
        if sheet:
            with report.at(line.number):
                sheet.add(facts + secrets, line.number)
    if sheet:
        yield sheet


def _facts(
    text: str, line: Line, section: str, sheet: Sheet | None, grammar: Grammar, report: Report
) -> list[Fact]:
    facts = list(grammar.line(text, section))
    if facts and line.apart and not (section or line.bullet or ":" in text):
        facts[:1] = _name_apart(facts[0], grammar.skills, report)
    if sheet and not section and (_is_prose(text, facts) or _is_foreign(line, facts, sheet)):
        return [("stray", literal(text))]
    if line.bullet and section == "benefits" and [kind for kind, _ in facts] == ["benefit", "cash"]:
        report.notice(f"{shown(text)} is read as a possession and its price, and not as cash.")
        return [("benefit", (literal(text), 1))]
    return facts


def _is_foreign(line: Line, facts: list[Fact], sheet: Sheet) -> bool:
    """Whether a line is like `Ship age: 40`, whose value is not the character's."""
    if len(split(line.text)) > 1:
        return False
    if ":" in line.text:
        return qualified(facts, (*_VALUES, *CHARACTERISTICS))
    # `Kay Age 30` is the next character, after a gap or after somebody who has an age already.
    return not line.apart and qualified(facts, set(_VALUES) - (sheet.kinds & {"age"}))


def _is_upp(line: Line | None) -> bool:
    """Whether a line opens with a UPP, and so has no name of its own."""
    if not line or line.apart:
        return False
    return has_upp(line.text.removeprefix("UPP").lstrip(": ").partition(" ")[0])


def _name_apart(first: Fact, skills: SkillList, report: Report) -> list[Fact]:
    """A sheet may open with `Dan Hotjets Pilot-2`, with nothing to mark the name's end."""
    if first[0] == "skill" and not is_quoted(first[1][0]) and not find_skill(first[1][0], skills):
        typed, level = first[1]
        parts = typed.split()
        for at in range(max(len(parts) - _LONGEST_NAME, 1), len(parts)):
            if find_skill(skill := " ".join(parts[at:]), skills):
                report.notice(f"{shown(typed)} is read as a name, and then {skill}.")
                return [("phrase", " ".join(parts[:at])), ("skill", (skill, level))]
    return [first]


def _is_prose(text: str, facts: list[Fact]) -> bool:
    if any(kind not in ("phrase", "stray", "note") for kind, _ in facts) or ":" in text:
        return False
    phrases = [split_styles(value)[1] for kind, value in facts if kind == "phrase"]
    if facts and facts[0][0] == "stray":
        return True
    if not any(phrases) or is_quoted(phrases[0]):
        return False
    last = text.split()[-1]
    return len(phrases[0].split()) > _LONGEST_NAME or (last[-1] in ".!?" and last.islower())


def _opens(sheet: Sheet, line: Line, facts: list[Fact], over_upp: bool, report: Report) -> bool:
    """Whether a line belongs to a new character."""
    kinds = {kind for kind, _ in facts}
    if sheet.kinds == {"secret"}:  # Notes at the top of a page go to its first character.
        return False
    if "name" in kinds:
        name = next(value for kind, value in facts if kind == "name")
        if sheet.kinds == {"phrase"} and name in (sheet.heading or ""):
            return False
        return line.apart or "name" in sheet.kinds or bool(sheet.heading)
    if "upp" in kinds & sheet.kinds or (line.apart and kinds & sheet.kinds & _SCORES):
        return True
    # `3) 874B8B Navy` has no name, and `Lazlo (Dex 7)` is complete as it stands.
    complete = "bracket" in sheet.kinds and sheet.kinds & _SCORES
    if (line.numbered and facts[0][0] == "upp") or (line.apart and complete and kinds & _SCORES):
        return True
    kind, phrase = next((fact for fact in facts if fact[0] not in ("alive", "note")), ("", ""))
    name = split_styles(phrase)[1] if kind == "phrase" else ""
    if not name:
        return line.apart and "upp" in kinds and "skill" in sheet.kinds
    if line.apart or "upp" in kinds:
        return True
    if kinds == {"phrase"}:
        return over_upp
    if kinds & _SCORES or {"bracket", "skill"} <= kinds:
        return True
    if "skill" in kinds or "age" in kinds & sheet.kinds:
        report.notice(f"{shown(name)} is read as the name of another character.")
        return True
    return False
