"""The text that no value was read from, and warnings about any that looks like a game value."""

import re
from collections.abc import Iterator

from muster.rules.characters import Character
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed.labels import opening_label
from muster.typed.patterns import SHAPE
from muster.typed.pieces import HELD_BACK, Line, Notice, fields, kinds
from muster.typed.punctuation import shown
from muster.typed.ratings import find_skill
from muster.typed.words import find_benefit, find_service, is_name, listed, split_styles

# For each shape, its field and what a warning calls it.
_LOOKS = {
    **dict.fromkeys(("upp", "named_upp", "slip"), ("upp", "a UPP")),
    **dict.fromkeys(("died", "dagger"), ("dead", "a death")),
    "score": ("upp", "a characteristic"),
    "change": ("", "a change of characteristic"),
    "age": ("age", "an age"),
    "terms": ("terms", "a number of terms"),
    "money": ("cash", "money"),
}
_PHRASE = re.compile(r"[^\W_][^,;:()\[\]{}|\t\"]*")
_WORD = re.compile(r"[^\W\d][\w/'’]*")
_RATED = re.compile(r"[^\W\d]+(?: [^\W\d]+)? [0-5]")
_IN_WORDS = re.compile(
    r"(?i)\b(?:(?P<terms>(?:one|two|three|four|five|six|seven|eight|nine|ten)[- ]terms?)"
    r"|(?P<age>[a-z]+(?:teen|ty)(?:-[a-z]+)?[- ]years?[- ]old))\b"
)
_CONTEXT = 25  # How many characters before a value its warning quotes.


def leftovers(line: Line) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each stretch of words that no value or label covers."""
    text, start = line.text, 0
    read = sorted((p.start, p.end) for p in line.pieces if p.kind not in HELD_BACK)
    for end, following in (*read, (len(text), 0)):
        if _PHRASE.search(text, start, end) and text[start:end] != " and ":
            part = text[start:end].strip(" \t\xa0,;:|│")
            part = part if ")" in part or "]" in part else part.strip("([ ")
            part = part if "(" in part or "[" in part else part.lstrip(")]., ").rstrip(")]")
            yield (at := text.index(part, start)), at + len(part)
        start = max(start, following)


def left_out(lines: list[Line], sheet: Character, skills: SkillList, alone: bool) -> list[Notice]:
    """Return a warning for each leftover that may belong on the sheet.

    In prose, that is only what the sheet lacks. If the text is `alone`, such as a single line in
    the terminal, there are no notes to look in, so any words that were not understood count.
    """
    found, nameless = [], not sheet.name and not alone
    for line in lines:
        if "secret" in kinds(line.pieces):
            found += _in_secret(line, sheet)
            continue
        text = line.text
        for quiet in line.pieces:
            if quiet.kind in ("remark", "hidden", "error") or quiet.warning:
                text = text[: quiet.start] + " " * (quiet.end - quiet.start) + text[quiet.end :]
        for start, end in leftovers(line):
            if not any(map(str.isalnum, text[start:end])):
                continue
            at, what = _looks(text[start:end], sheet, skills, line.in_prose)
            if not what and "benefits" in kinds(line.pieces) and line.text[start] not in "([":
                what = "a possession"  # It stands among others.
            if not what and nameless and not line.in_prose:
                nameless, what = False, "the missing name"
            if what or (alone and line.number == 1):
                cut = text.rfind(" ", start, start + at - _CONTEXT) + 1 if at > 2 * _CONTEXT else 0
                quoted = shown(text[cut or start : end])
                cause = f"seems to hold {what}, but" if what else "is not understood, and"
                warning = f"{quoted} {cause} is kept in your secret notes."
                found.append(Notice(line.number, line.at[start + at], warning))
    return found


def _in_secret(line: Line, sheet: Character) -> list[Notice]:
    """Warn if a secret seems to contain the next character or a field, without quoting it."""
    label = opening_label(line.text)
    if line.named and "upp" in fields(line.named) and is_name(str(line.named[0].value)):
        quoted, advice = str(line.named[0].value), "put a blank line before another character"
    elif label not in ("", "notes", "section") and _lacks(sheet, label):
        quoted, advice = line.text.partition(":")[0], "move it above the secret to have it read"
    else:
        return []
    warning = f"{shown(quoted)} is inside a secret, and is kept there. You can {advice}."
    return [Notice(line.number, line.at[0], warning)]


def _lacks(sheet: Character, field: str) -> bool:
    return sheet.alive if field == "dead" else getattr(sheet, field, 0) in (None, (), {})


def _looks(text: str, sheet: Character, skills: SkillList, prose: bool) -> tuple[int, str]:
    """Return where a text first has something like a game value, and what that is."""
    for shape in SHAPE.finditer(re.sub(r"[(\[\])\":]", " ", text)):
        at, (field, what) = shape.start(), _LOOKS.get(shape.lastgroup or "", ("", ""))
        if what and (not prose or _lacks(sheet, field)):
            return at, what
        before = _WORD.findall(text[max(at - 40, 0) : at]) if shape["level"] else []
        named = {find_skill(" ".join(before[-count:]), skills) for count in (3, 2, 1) if before}
        unsure = shape["level"] and (not before or (text[at - 1] == "-" and len(shape[0]) < 2))
        if named - {None, *sheet.skills} or (unsure and not prose):
            return at, "a skill" if before else "a game value"
    for spelt in _IN_WORDS.finditer(text):
        if _lacks(sheet, str(spelt.lastgroup)):
            return spelt.start(), _LOOKS[str(spelt.lastgroup)][1]
    for phrase in _PHRASE.finditer(text[:500]) if not prose else ():
        words = phrase[0].rstrip(" .")
        styles = dict([*split_styles(words).values, *filter(None, [find_service(words)])])
        owned = find_benefit(words, plural=True) or squash(words) in listed("armour")
        skill = words == text.rstrip(".") and (
            find_skill(words.partition("-")[0], skills) or _RATED.fullmatch(words)
        )
        if owned or skill or any(_lacks(sheet, field) for field in styles):
            return phrase.start(), "a game value"
    return 0, ""
