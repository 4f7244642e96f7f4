"""The one grammar. A line is labels and items; an item is facts, with phrases between them.

Facts are told by their shape (`787A62`, `Age 22`, `Cr2,000`, `Pilot-1`), in any order. What a
phrase means depends on where it stands on the sheet, so that is left to `sheet`.
"""

import re
from collections.abc import Container, Iterator

from muster.packs.typed.amounts import is_cash, read_cash
from muster.packs.typed.labels import LABELS, labelled
from muster.packs.typed.punctuation import (
    BRACKETED,
    DASHES,
    QUOTED,
    is_quoted,
    literal,
    shown,
    split,
    unquoted,
)
from muster.packs.typed.ratings import find_skill
from muster.packs.typed.values import (
    BLANKS,
    Fact,
    benefit_facts,
    characteristic_fact,
    life_facts,
    rank_facts,
    upp_facts,
)
from muster.packs.typed.words import find_benefit, proper, split_styles, words
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import squash

MONEY = ("cash", "pension")

_NUMBER = r"\d(?:[\d.,]{0,30}\d)?"
_CHARACTERISTIC = (
    r"str(?:ength)?|dex(?:terity)?|end(?:urance)?|int(?:elligence)?|edu(?:cation)?"
    r"|soc(?:ial(?:\sstanding)?)?"
)
_UPP = r"(?<![\w.-])(?:(?=[a-fA-F]{0,5}\d)[\da-fA-F]{6}|[A-F]{6})(?:-[\dA-F])?\b(?![.,]\d{3}\b)"
# The earliest match wins, and of those that start together, the first listed.
_FACT = re.compile(
    rf"""(?P<quoted>{QUOTED}) | (?P<bracket>{BRACKETED}) | (?P<dead>[†✝]) | (?P<colon>:)
    | (?<![\w.])(?i:
        (?P<change>(?:[-+−–]\s?\d|plus\s\d)\s?(?:{_CHARACTERISTIC})\b(?!\s?\d))
      | (?P<characteristic>{_CHARACTERISTIC})\.?
            (?P<score>\s?\+\d|\s[-−][12]|[-–=:\s]*+\d++|[-–=:\s]++[a-f])\b(?!\.\d)
            (?:\s?[/(][-+−]\d\)?)?\+?
      | aged?[-=\s]*+(?P<age>\d{{1,4}})\b(?!\.\d)(?:\s(?:years|yrs\.?)(?:\sold)?)?
      | (?P<years>\d{{1,4}})[-\s](?:years?|yrs?\.?)[-\s]old\b
      | (?P<terms>\d{{1,3}})[-\s]?terms?\b
      | terms?\s++(?P<served>\d{{1,3}})\b(?!\.\d)(?:\sterms?\b)?
      | (?P<unpaid>no\spension\b) | (?P<died>deceased\b)
      | (?:(?P<purse>cash|credits|pension|retirement\spay)\s++(?:of\s)?)?
        (?P<amount>[-−]?(?:[km]?cr\.?\s?[-−]?{_NUMBER}(?:\s\d{{3}}\b){{0,5}}[km]?
          | {_NUMBER}\s?(?:[km]?cr|credits?)\b(?!\.?\s?[-−]?\d++(?!\s?(?:term|y)))
          | {_NUMBER}(?(purse)(?:\s\d{{3}}\b){{0,5}}[km]?|(?=/y))))(?!\w|[.,]\d)
        (?P<rate>(?:\s?/\s?|\s(?:a|per|each)\s)(?:month|mo|week|wk|day)\b
          | \s(?:monthly|weekly|daily|thousand|[mb]illion)\b)?
        (?P<yearly>(?:\s?/\s?y(?:ea)?r|\s(?:a|per)\syear|\sannual(?:ly)?
          | \s(?:pension|retirement\spay)\b(?!\s(?:of|cr|-?\d))){{1,2}})?
      | upp\s++(?P<profile>[\da-f]{{3}}[-\s][\da-f]{{3}}\b|[\w.+/-]++))
    | (?P<upp>{_UPP})
    | (?P<slip>(?<![\w.,-])(?=[A-F]{{0,6}}\d[\dA-F]{{0,6}}\b|(?:[A-Z]{{0,3}}\d){{4}})
        [\dA-Z]{{5,7}}\b)
    | (?<![\d.,](?<!\D,))(?P<level>(?:\d{{1,3}}|(?<=[-–−])[UuI]|\bU(?=\.\d))(?:\.\d++)*+)
        \+?(?![\w,'’"%]|-\w)""",
    re.VERBOSE,
)
_SENTENCE = (
    r"\b(?:an?|and|at|by|for|from|has|had|her|his|in|is|no|on|to|was|who|with"
    r"|(?i:debts?|owe[sd]|loan|mortgage|worth))\b"
)
_REMARKS = {"m", "f", "male", "female", "human", "fhuman", "mhuman", "retired", "ret", "drafted"}
# Its age or its mortgage, but not a pension of so many credits a year.
_ABOUT_A_SHIP = r"(?i)(?!.*(cr|/))(new$|paid off|[^(]{0,20}\b(years?|yrs?|mortgage|payments?)\b)"
_TRIMMED = f" \t\xa0.:={DASHES}"
_LONGEST_SKILL = 100
_EXAMPLES = {"age": "Age 22", "terms": "3 terms", "cash": "Cr10,000", "pension": "Cr4,000"}


def has_upp(text: str) -> bool:
    return any(match["upp"] or match["profile"] for match in _FACT.finditer(text))


def is_sentence(text: str) -> bool:
    return " " in text and bool(re.search(_SENTENCE, unquoted(text)))


def qualified(facts: list[Fact], kinds: Container[str]) -> bool:
    """Whether these are unknown words and then one value, which may thus be someone else's."""
    if len(facts) != 2 or facts[0][0] != "phrase" or facts[1][0] not in kinds:
        return False
    return bool(split_styles(facts[0][1])[1]) and not is_quoted(facts[0][1])


class Grammar:
    def __init__(self, skills: SkillList) -> None:
        self.skills = skills

    def line(self, text: str, section: str = "") -> Iterator[Fact]:
        """`section` is the label, on an earlier line, of a list that this line carries on."""
        for field, label, value in labelled(text):
            if field == "name" and not is_quoted(value):
                # The rest of a stat line may follow the name without labels.
                facts = (m for m in _FACT.finditer(value) if m["upp"] or m["profile"] or m["age"])
                end = next((match.start() for match in facts), len(value))
                yield from self.field(field, label, value[:end].rstrip(" \t,;"))
                yield from self._items(value[end:])
            elif field or section:
                yield from self.field(field or section, label, value)
            else:
                yield from self._items(value, heading=True)

    def field(self, field: str, label: str, value: str) -> Iterator[Fact]:
        """What follows a label, or fills a cell."""
        if value.lower().rstrip(".") in BLANKS:
            if field == "rank" and value == "?":
                yield "rank", None
            elif field in ("cash", "pension", "terms", "rank") and value.lower() == "none":
                yield field, 0
        elif field == "skills":
            yield from self._skills(value)
        elif field == "benefits":
            yield from self._benefits(value)
        elif field == "notes":
            yield from (("note", literal(note)) for note in split(value, ";"))
        elif field == "remark":
            yield "note", literal(f"{label}: {value}")
        elif field == "section":
            yield from self._items(value)
        elif field == "rank":
            yield from rank_facts(value)
        elif field in ("alive", "dead", "status"):
            yield from life_facts(field, label, value)
        elif field in ("service", "career") and value in words().ranks:
            yield "service", value
        elif field in ("service", "career") and self._names_a_service(value):
            yield from self._items(value)
        elif field in ("service", "rank_title", "noble_title"):
            yield field, proper(field, value)
        elif field in ("name", "branch", "career", "world"):
            yield field, value if field == "name" else literal(value)
        elif field in MONEY and is_cash(value):
            yield field, read_cash(value)
        else:
            facts = list(self._items(f"{field} {value}"))
            if not facts or facts[0][0] != field:
                example = _EXAMPLES.get(field, "UPP 787A62" if field == "upp" else f"{field} 7")
                raise MusterError(f"{label} cannot be {shown(value)}. Write it like {example}.")
            yield from facts

    def _names_a_service(self, text: str) -> bool:
        """Whether it is like `Navy (2 terms)`, and not a world's own `Navy Reserve`."""
        styles, rest = split_styles(re.split(r"[,;(\[]|\s\d+\s?[Tt]erm", text, maxsplit=1)[0])
        return not rest and any(field == "service" for field, _ in styles)

    def _skills(self, text: str) -> Iterator[Fact]:
        for item in split(text):
            for kind, value in self._item(item, listed=True):
                if kind in ("phrase", "stray", "benefit"):
                    raise MusterError(
                        f"{shown(item)} is not a skill with its level. Write it like Pilot-1."
                    )
                yield kind, value

    def _benefits(self, text: str) -> Iterator[Fact]:
        for item in _with_ships_whole(split(text)):
            # Generators list cash, pensions and raised scores among the possessions.
            first = _FACT.match(item.removeprefix("("))
            if first and (first["amount"] or _is_change(first)):
                facts = self._item(item)
                if first["yearly"] or all(kind not in ("phrase", "stray") for kind, _ in facts):
                    yield from facts
                    continue
            yield from self._possession(item)

    def _possession(self, item: str) -> list[Fact]:
        """Anything may be owned, except what is plainly a skill."""
        skill, _, level = item.removesuffix(".").rpartition("-")
        if re.fullmatch(r"\d\d?(\.\d+)*", level) and find_skill(skill, self.skills):
            return [("skill", (skill.strip(), level))]
        facts = benefit_facts(item, listed=True)
        if re.search(rf"(?i)\(.*(\b({_CHARACTERISTIC}) \d|[a-z]-\d[,)])", unquoted(item[:500])):
            advice = "If it is a character, move it away from the list."
            facts.append(("notice", f"{shown(item)} is kept as a possession. {advice}"))
        return facts

    def _items(self, text: str, heading: bool = False) -> Iterator[Fact]:
        for at, item in enumerate(_with_ships_whole(split(text))):
            named = heading and not at and has_upp(text)
            facts = ([] if named else benefit_facts(item)) or self._item(item, named)
            # Past the start of a line, `Salary Cr6,000` cannot be a name and its cash.
            yield from [("stray", literal(item))] if at and qualified(facts, MONEY) else facts

    def _item(self, item: str, named: bool = False, listed: bool = False) -> list[Fact]:
        """`named` says that a name may come first, and `listed` that skills are expected."""
        facts: list[Fact] = []
        start = 0
        for match in _FACT.finditer(item):
            if match["level"]:
                found = self._skill(item, start, match, named and not start, listed)
            elif match["bracket"]:
                found = self._bracket(item, match)
            elif match["colon"]:
                # `Jo Kay: 8A6AD5` and `Jo Kay: Pilot-1`, but not `Pilot: 1` or `Hair: red`.
                ahead = item[match.end() : match.end() + _LONGEST_SKILL]
                found = [] if not start and re.search(r"\w-\d|[^\s\d] ?\d|\d{6}", ahead) else None
            else:
                found = None if match["quoted"] else _shaped(match)
            if found is None:
                continue
            if not match["level"]:
                facts += _phrase(item[start : match.start()], named and not start)
            facts += found
            start = match.end()
        facts += _phrase(item[start:], named and not start)
        # In `owes Cr500 to the bank` the amount is not the character's cash.
        kinds = {kind for kind, _ in facts}
        if not kinds & {"upp", "skill", "pension", "bracket"} and any(
            kind == "phrase" and re.search(_SENTENCE, unquoted(value)) for kind, value in facts
        ):
            return [("phrase" if named else "stray", literal(item))]
        return facts

    def _bracket(self, item: str, match: re.Match[str]) -> list[Fact] | None:
        """The facts in `Lazlo (Dex 7)`. Any other bracket stays with its phrase."""
        inside = match[0][1:-1]
        if not any(map(str.isdigit, inside)) or inside.isdigit():
            return None
        if re.match(rf" ?[{DASHES}] ?[\dU]", item[match.end() : match.end() + 4]):
            return None
        facts = list(self.line(inside))
        if all(kind in ("phrase", "stray", "note") for kind, _ in facts):
            return None
        return [("bracket", None), *(("stray", v) if k == "name" else (k, v) for k, v in facts)]

    def _skill(
        self, item: str, start: int, level: re.Match[str], named: bool, listed: bool
    ) -> list[Fact] | None:
        """The skill that a number closes, or None if the number is no level."""
        marked = item[level.start() - 1 : level.start()] in tuple(DASHES)
        if level.start() - start > _LONGEST_SKILL and (named or not marked):
            return None
        before = item[start : level.start()]
        typed = before.strip(f"{_TRIMMED},")
        rating = "1" if level["level"] == "I" else level["level"]
        if not typed:
            return None
        if find_skill(typed, self.skills) or (marked and is_quoted(typed)):
            return [("skill", (typed, rating))]
        if LABELS.get(squash(typed)) == "rank":
            return list(rank_facts(rating))
        if ":" in before and rating.isdigit() and self._names_a_service(typed):
            return [("phrase", typed), ("terms", int(rating))]
        if level["level"] == "I" or not any(map(str.isalpha, typed)) or squash(typed) in LABELS:
            return None
        if not listed:
            # Guard 2 is somebody's name when a UPP or a bracket follows.
            follows = item[level.end() : level.end() + 3].strip()[:1]
            if named or (not start and follows in ("(", ":")):
                return None
            if not marked and (before[-1].isalpha() or len(rating) > 1 or is_sentence(typed)):
                return None
        return [("skill", (typed, rating))]


def _is_change(match: re.Match[str]) -> bool:
    """`+1 Soc`, `Soc +1` and `Soc -1` are results from a table, but `Soc-8` is a score."""
    return bool(match["change"] or re.match(r"\s?\+|\s[-−][12]$", match["score"] or ""))


def _shaped(match: re.Match[str]) -> list[Fact]:
    """The facts that need nothing but their own shape."""
    if match["dead"] or match["died"]:
        return [("alive", False)]
    if _is_change(match):
        return [("change", literal(match[0]))]
    if match["characteristic"]:
        score = match["score"].strip().lstrip(_TRIMMED)
        return [characteristic_fact(LABELS[squash(match["characteristic"])], score)]
    if age := match["age"] or match["years"]:
        return [("age", int(age))]
    if terms := match["terms"] or match["served"]:
        return [("terms", int(terms))]
    if match["unpaid"]:
        return [("pension", 0)]
    if match["rate"]:
        return [("stray", literal(match[0]))]
    if match["amount"]:
        yearly = match["yearly"] or LABELS.get(squash(match["purse"] or "")) == "pension"
        return [("pension" if yearly else "cash", read_cash(match["amount"]))]
    return upp_facts(match["profile"] or match["upp"] or match["slip"])


def _phrase(text: str, named: bool) -> list[Fact]:
    """Words between facts. Their remarks in brackets become notes."""
    text = text.strip().strip(_TRIMMED.replace(".", ""))
    if not text.strip(_TRIMMED):
        return []
    if not named and (benefit := benefit_facts(text)):
        return benefit
    if ":" in unquoted(text):
        return [("stray", literal(text))]
    notes: list[Fact] = []

    def set_aside(match: re.Match[str]) -> str:
        if match[0][0] in '"“' or squash(match[0]) == "unnamed":
            return match[0]
        if remark := literal(match[0][1:-1].strip()):
            styles, rest = split_styles(remark)
            notes.extend(_word(remark) or (styles if styles and not rest else [("note", remark)]))
        return " "

    if "(" in text or "[" in text:
        text = re.sub(f"{QUOTED}|{BRACKETED}", set_aside, text).strip()
    if not text.strip(_TRIMMED):
        return notes
    return [*(_word(text) or [("phrase", text)]), *notes]


def _word(text: str) -> list[Fact]:
    key = "" if is_quoted(text) else squash(text)
    if key in ("dead", "died", "killed", "kia", "deceased"):
        return [("alive", False)]
    lacks = key.startswith("no") and key.endswith("training")
    return [("note", literal(text))] if key in _REMARKS or lacks else []


def _with_ships_whole(items: list[str]) -> list[str]:
    """Put `Free Trader, 10 years old, 30 years to pay` back together."""
    groups: list[list[str]] = []
    for item in items:
        ship = groups and groups[-1][0][:4].lower() == "free" and len(groups[-1]) < 4
        if ship and find_benefit(groups[-1][0]) and re.match(_ABOUT_A_SHIP, unquoted(item)):
            groups[-1].append(item)
        else:
            groups.append([item])
    return [f"{first} ({', '.join(rest)})" if rest else first for first, *rest in groups]
