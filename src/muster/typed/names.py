"""Finding what may be a name at the head of a line, and telling whether it is certain."""

import re

from muster.rules.characters import CHARACTERISTICS
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed.items import Items
from muster.typed.labels import LABELS
from muster.typed.patterns import ADULT, DESCRIPTION, SHAPE, UPP, USUAL_SKILL
from muster.typed.pieces import DOUBTFUL, SCORES, Line, Piece, fields, kinds
from muster.typed.punctuation import BRACKETED, QUOTED, is_quoted, shown
from muster.typed.ratings import find_skill
from muster.typed.words import find_benefit, find_service, is_heading, is_name, listed, split_styles

_LONGEST = 200
_NICKNAME = r"\([A-Za-z.' ]{2,20}\)(?=(?: [A-Z][a-z]+){1,3}(?:,|\t| +[\dA-F]{6}|  |$))"
_SUFFIX = r" (?:[JS]r|III?|I?V)\b"
_FIRST_ITEM = re.compile(rf"(?:{QUOTED}|{BRACKETED}|,{_SUFFIX}|(?<=\d),\d{{3}}|[^,;])++")
_BREAK = re.compile(
    rf"{QUOTED}|{_NICKNAME}|(?P<end>[;:|│\t(\[—]|,(?!{_SUFFIX}|\d{{3}}(?![\dA-F]{{3}}))|\s\s|--|"
    r"\s[-–]\s(?!\d\b)| (?=(?:aka|AKA|a\.k\.a\.|alias) ))"
)
_SCORED = re.compile(rf"{UPP.pattern}|\b(?:Str|Dex|End|Int|Edu|Soc) \d")
_SEX_OR_AGE = re.compile(rf"\S \S+()\s(?:[MF]|Human|{ADULT.pattern})(?!\S)")
_ABBREVIATION = re.compile(r"[A-Z][A-Z\d]{1,3} [A-Z][a-z]+ [A-Z]")


def split_name(text: str, skills: SkillList) -> Piece | None:
    """Return the caption that opens a line, which is a name with any service and titles."""
    start = len(text) - len(text.lstrip("†✝ "))
    text = text[start:]
    if squash(text) == "unnamed":
        return Piece(start, start + len(text), "caption", "Unnamed")
    if (skill := USUAL_SKILL.match(text)) and skills.find(skill[1]) and not UPP.search(text):
        return None  # Most lines of skills start like this, and it is quick to tell.
    head, run_on = _before_figures(text[:_LONGEST], skills)
    # Titles may stand apart from their name: `Captain: Jo Kay`.
    for end in (*(mark.start() for mark in _BREAK.finditer(head) if mark["end"]), len(head)):
        name = split_styles(caption := head[:end].replace(":", " ").rstrip()).rest
        if head[end : end + 1] in ",;([" or (name and squash(name) not in listed("posts")):
            break
    colon, run_on = text[end:].lstrip().startswith(":"), run_on and end == len(head)
    before, _, last = name.rpartition(" ")
    is_label = colon and last[:1].isupper() and (squash(last) in LABELS or DESCRIPTION.match(last))
    if is_label and before and (last == "Age" or UPP.search(text)):  # `Jo Kay Age: 30`
        name, caption, colon = before, caption.removesuffix(last).rstrip(), " " not in before
    if '"' not in name and (extra := _SEX_OR_AGE.search(name)):
        name, caption = name[: extra.start(1)], caption[: extra.start(1) - len(name)]
    thing = find_benefit(name) or find_skill(name, skills) or squash(name) in listed("arms")
    career = "term" in text.lower() and find_service(name)  # `Belter, 4 terms`
    other = career or squash(name) in LABELS or (thing and not _SCORED.search(text, len(caption)))
    if other or not is_name(name, any_case=True):
        return None
    nickname = re.search(_NICKNAME, caption) if "(" in caption and '"' not in caption else None
    aside = nickname[0] if nickname else ""
    value, level = " ".join(caption.replace(aside, "").split()), DOUBTFUL if colon or run_on else ""
    value = caption if '"' in caption else value
    return Piece(start, start + len(caption), "caption", value, level, aside=aside)


def _before_figures(text: str, skills: SkillList) -> tuple[str, bool]:
    """Return the text before its first game value, and whether that value is a skill."""
    item = _FIRST_ITEM.match(text)
    for shape in SHAPE.finditer(text, 0, item.end() if item else 0):
        if shape.lastgroup not in ("quoted", "bracket", "level"):
            return text[: shape.start()].rstrip(" /-–—"), False
        # Guard 2 is somebody's name when a UPP or a bracket follows.
        if shape["level"] and not re.match(rf"[ ,]*(?:\(\D|{UPP.pattern})", text[shape.end() :]):
            before = text[: shape.start()].rstrip(" -–—")
            for word in list(re.finditer(r"\w\S*", before))[-5:]:
                if find_skill(before[word.start() :].rstrip(":"), skills):
                    return before[: word.start()].rstrip(), True
            if not _BREAK.search(before) and "skills" in kinds(Items(text, skills).pieces()[:1]):
                return "", True
    return text, False


def with_late_name(line: Line) -> list[Piece]:
    """Return a line's pieces with a guess at a name that comes late, as in `874B8B Jo Kay`."""
    pieces = list(line.plain)
    for at, each in enumerate(pieces[:3] if "name" not in fields(pieces) else ()):
        words = line.text[each.start : each.end].strip()
        if each.kind == "words" and is_name(words) and (at == 1 or " " in split_styles(words).rest):
            pieces[at] = Piece(each.start, each.end, "caption", words, warning=guessed(words))
            break
    return pieces


def guessed(name: str) -> str:
    return f"{shown(name)} is a guess at the name, as it is not plainly beside or above a UPP."


def is_certain(name: str, named: Line, lines: list[Line]) -> bool:
    """Whether the name that opens a line is all name, and is plainly beside or above the UPP."""
    words = [] if is_quoted(name) else name.split()
    if _ABBREVIATION.match(name) or any(split_styles(word).values for word in words[1:-2]):
        return False  # `CWO Jo Kay` and `Guard Captain Jo Kay` have titles that we do not know.
    if named.saved:
        return any(kinds(line.pieces) & SCORES for line in lines)
    beside = (named.text[p.start : p.end] for p in named.named[1:2] if p.kind == "words")
    plain = is_name(name) and len(words) < 5 and not (is_heading(name) or any(map(is_name, beside)))
    given = set[str]()
    for line in (each for each in lines if each.at[0] >= named.at[0]):
        given |= fields(line.pieces) & SCORES
        if "upp" in given or len(given) == len(CHARACTERISTICS):
            return plain
        if line.named and kinds(line.pieces) == {"words"} and not line.in_prose:
            return False  # That could be the name as well.
    return False
