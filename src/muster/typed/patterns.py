"""The patterns that recognise game values and sentences, in whatever order they come."""

import re

from muster.typed.punctuation import BRACKETED, QUOTED, unquoted

_SHORT = (
    r"str(?:ength)?|dex(?:terity)?|end(?:urance)?|int(?:elligence)?|edu(?:cation)?"
    r"|soc(?:ial(?:\sstanding)?)?"
)
_DM = r"\s?[/(](?:[-+−]\d|0)\)?|\s?\((?P<again>\d\d?|[a-f])\)"
_NUMBER = r"\d(?:[\d.,]{0,30}\d)?"
_THOUSANDS = r"(?:\s\d{3}\b){0,5}[km]?"
_PURSE = r"(?P<purse>cash|money|credits|(?P<pension>pension|retirement\spay))\s++(?:of\s)?"
_CR_FIRST = rf"[km]?cr\.?\s?[-−]?{_NUMBER}{_THOUSANDS}"
_SPACED = r"(?<![-–−])(?:\d{2,3}|\d(?=\s0))(?:\s\d{3})+"
# In `Pilot 1 Cr 500`, the Cr goes with what follows it.
_NO_SUM_AFTER = r"(?!:|\.?\s?[-−]?\d++(?!\s?(?:term|y)|[A-F]))"
_CR_LAST = (
    rf"(?:{_SPACED}|{_NUMBER})(?:\s?(?:[km]?cr|credits?)\b{_NO_SUM_AFTER}|cr\b"
    r"|(?<=,\d{3})\s(?:cr|credits)\b(?=\s\d{6}\b))"
)
_NO_CR = rf"{_NUMBER}(?(purse){_THOUSANDS}|(?=/y))"
_AMOUNT = rf"(?P<amount>[-−]?(?:{_CR_FIRST}|{_CR_LAST}|{_NO_CR}))(?!\w|[.,]\d)"
_OFTEN = r"(?:\s?/\s?|\s(?:a|per|each)\s)(?:month|mo|week|wk|day)\b|\s(?:monthly|weekly|daily)\b"
_IN_WORDS = r"\s(?:thousand|[mb]illion)\b"
_A_YEAR = r"\s?/\s?y(?:ea)?r|\s(?:a|per)\syear|\sannual(?:ly)?"
_AS_PENSION = r"\s(?:pension|retirement\spay)\b(?!\s(?:of|cr|-?\d))"
_YEARLY = rf"(?P<yearly>(?:{_A_YEAR}|{_AS_PENSION}){{1,2}})"
_SCORE = r"[-–=:\s]*+\d++|[-–=:\s]++[a-f]"
_CHANGE_FIRST = rf"(?:[-+−–]\s?|plus\s)\d\s?(?:{_SHORT})\b(?!\s?\d)"
_CHANGE_LAST = rf"(?:{_SHORT})\.?(?:\s?\+\d|\s[-−][12])\b"
_YEARS = r"(?:years?|yrs?\.?|y\.?/?o\.?)(?:[-\s]old|\sof\sage)?"
_SIX_DIGITS = r"(?=[a-fA-F]{0,5}\d)[\da-fA-F]{6}|[A-F]{6}"
_SPREAD = r"[\dA-F](?:[- ][\dA-F]){5}\b"
_PERISHED = r"(?:died|killed|kia|deceased)\s(?:in|on|during|at|while|by)\b[^,;()]{0,40}"

UPP = re.compile(rf"(?<![\w.#-])(?:{_SIX_DIGITS})(?:-[\dA-F])?\b(?![.,]\d{{3}}\b)")
# These begin a word, and their case does not matter.
_WORDS = {
    "change": rf"{_CHANGE_FIRST}|{_CHANGE_LAST}",
    "sex": r"(?:human\s)?(?:fe)?male\b(?:\shuman\b)?",
    "score": rf"(?P<short>{_SHORT})\.?(?P<figure>{_SCORE})\b(?!\.\d)(?:{_DM})?\+?",
    "age": rf"aged?[-=\s]*+\d{{1,4}}\b(?!\.\d|,\d{{3}})(?:\s{_YEARS})?"
    rf"|\d{{1,4}}[-\s]?{_YEARS}(?!\w)",
    "terms": r"\d{1,3}(?:\.5)?[-\s]?terms?\b|terms?\s++\d{1,3}\b(?!\.\d)(?:\sterms?\b)?",
    "unpaid": r"no\spension\b",
    "died": rf"{_PERISHED}|deceased\b|failed\ssurvival\b|did\snot\ssurvive\b",
    "money": rf"(?:{_PURSE})?{_AMOUNT}(?P<rate>{_OFTEN}|{_IN_WORDS})?{_YEARLY}?",
    "named_upp": rf"upp\s++(?:(?:of|is)\s)?"
    rf"(?P<profile>{_SPREAD}|[\da-f]{{3}}[-\s][\da-f]{{3}}\b|[\w.+/-]++)",
}
_MARKS = {
    "quoted": QUOTED,
    "bracket": BRACKETED,
    "dagger": "[†✝]",
    "world": r"\b(?:\d{4}\s++)?[A-HXY][\dA-Z]{6}-[\dA-Z]\b",
    "upp": rf"{UPP.pattern}|(?<!\S){_SPREAD}",
    "slip": r"(?<![\w.,#-])(?=[A-F]{0,6}\d[\dA-F]{0,6}\b|(?:[A-Z]{0,3}\d){4})[\dA-Z]{5,7}\b",
    "level": r"(?<![\d.,](?<!\D,))(?:\d{1,3}|(?<=[-–−])[UuI]|\bU(?=\.\d))(?:\.\d++)*+"
    r"\+?(?![\w,'’\"%]|-\w)",
}


def _either(shapes: dict[str, str]) -> str:
    return "|".join(f"(?P<{name}>{shape})" for name, shape in shapes.items())


# The earliest match wins, and of those that start together the first listed. `lastgroup` names it.
SHAPE = re.compile(rf"(?<![\w.])(?!(?<=\d[,'’])\d{{3}})(?i:{_either(_WORDS)})|{_either(_MARKS)}")
USUAL_SKILL = re.compile(r"([A-Za-z][A-Za-z /'-]{0,40}[A-Za-z])-(\d(?:\.\d)*)")
ADULT = re.compile(r"1[89]|[2-9]\d")
SENTENCE = re.compile(
    r"\b(?:an?|and|are|as|at|but|by|for|from|has|had|in|is|no|not|on|to|was|who|will|with"
    r"|[Ss]he|[Hh]e|[Hh]is|[Hh]er|(?i:they|debts?|owe[sd]|loan|mortgage|worth|really|actually|knows"
    r"|wants|needs|hides)"
    r")\b(?![-.]\w)"
)
# A label or heading with one of these words begins prose, however little follows it.
STORY = re.compile(
    r"(?i)\b(?:history|background|backstory|bio(?:graphy)?|story|record|log|truth|agenda)\b"
)
TERM_BY_TERM = re.compile(
    r"(?i)(?:term|year) \d|(?:\d\d?(?:st|nd|rd|th)|first|second|third) (?:term|year)\b"
)
# What a sheet often says of a person. Under `Notes:` these labels hide nothing.
DESCRIPTION = re.compile(
    r"(?i)sex|gender|race|species|home ?world|birth ?(?:world|date)"
    r"|hair|eyes|height|weight|appearance"
)


def is_sentence(text: str) -> bool:
    return " " in text.strip() and bool(SENTENCE.search(unquoted(text)))
