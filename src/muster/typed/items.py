"""Reads text without labels: a list of items, each made of numbers and the words between them."""

import re

from msgspec import Struct
from msgspec.structs import replace

from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed import values
from muster.typed.labels import LABELS
from muster.typed.patterns import ADULT, SHAPE, UPP, USUAL_SKILL, is_sentence
from muster.typed.pieces import Piece, fields, kinds, moved, piece
from muster.typed.punctuation import DASHES, is_quoted, items_of, shown
from muster.typed.ratings import find_skill, is_misspelt
from muster.typed.secrets import is_secret
from muster.typed.words import find_benefit, find_service, listed, split_styles

_TRIMMED = f" \t\xa0.:={DASHES}"
_LONGEST_SKILL = 100
_HIGHEST_LIKELY = 5  # A higher number after a word, with no dash, is more likely morale or an age.
_NEIGHBOURS = 500  # How far along a line we look to see how it writes its skills.
_DASHED = re.compile(r"[A-Za-z)]-\d")
_SPACED = re.compile(r"([^\W\d][^\d,]{0,30}) \d\b")
_COUNTED = re.compile(r"([^\W\d][^\d(),;]{0,40}?) ?\(\d{1,3}\)")
_COUNT = re.compile(r"\(\d{1,3}\)")
_LEVEL_FOLLOWS = re.compile(rf" ?[{DASHES}:] ?[\dU]\d?\b| \d(?: ?$| [A-Z])")
_FIGURES_LABEL = re.compile(r"(?i)\b(upp|age|terms|cash|str|dex|end|int|edu|soc):")


class Items(Struct):
    """Reads one text that has no labels."""

    text: str
    skills: SkillList
    rated: bool = False  # The text is a list of skills.
    aged: bool = False  # A bare number in it may be an age.
    arms: values.Arms = values.arms

    @property
    def _near(self) -> str:
        return self.text[:_NEIGHBOURS]

    def pieces(self) -> list[Piece]:
        found: list[Piece] = []
        sentence = None  # Its start. It runs to the end, or to an item that opens with a UPP.
        for start, item in items_of(self.text, ships=True):
            if sentence is not None:
                if not UPP.match(item.removeprefix("UPP ")):
                    continue
                found.append(Piece(sentence, start, "words"))
            read, sentence = moved(self.item(item), start), None
            if read and read[-1].kind == "sentence":
                sentence = read.pop().start
                if fields(found + read) <= {"alive"}:  # `His brother, deceased, was a guard`
                    found, read, sentence = [], [], 0
            elif found and found[-1].kind == "words" and kinds(read) in ({"cash"}, {"age"}):
                read[0] = self._after_words(found[-1], read[0])
            found += read
        return found if sentence is None else [*found, Piece(sentence, len(self.text), "sentence")]

    def _after_words(self, words: Piece, figure: Piece) -> Piece:
        """Warn of the number in `Debt, Cr500` or `Daughter, age 6`, which may be someone else's."""
        if UPP.search(self._near) or SHAPE.search(self.text, words.start, words.end):
            return figure
        said = shown(self.text[words.start : figure.end])
        return replace(figure, warning=f"{said} is read as the character's own {figure.kind}.")

    def item(self, item: str) -> list[Piece]:
        if (usual := USUAL_SKILL.fullmatch(item)) and self.skills.find(usual[1]):
            return [Piece(0, len(item), "skills", usual[1], usual[2])]  # The commonest item.
        if not self.rated and (owned := values.possession(item)):
            return owned
        found: list[Piece] = []
        start = 0
        for match in SHAPE.finditer(item):
            before = item[start : match.start()]
            if match["level"] or _COUNT.fullmatch(match[0]):
                if not (read := self._number(before, match, found)):
                    continue
            elif match["quoted"] or (match["bracket"] and _LEVEL_FOLLOWS.match(item, match.end())):
                continue  # `Vehicle (Helicopter)-1` is read when its level is reached.
            elif is_sentence(before):
                break
            else:
                read = self._words(before) + moved(self._shaped(match), len(before))
                if kinds(read) == {"benefits", "cash"}:  # `Rifle Cr200` is a price.
                    read[-1] = Piece(read[-1].start, read[-1].end, "words")
            found += moved(read, start)
            start = match.end()
        last = moved(self._words(item[start:]), start)
        given = fields(found)
        if "sentence" in kinds(last):
            sure = given & {"upp", "pension"} or len(given) > 1 or self.rated
            return found + last if sure else [piece(item, "sentence")]
        if given and not given & {"upp", "terms"}:
            # In `Bounty Cr500`, `Cr500 owed` and `Enemy (Navy)`, the value is not the character's.
            led = found[0].kind == "words" and not SHAPE.match(item, found[0].start)
            lone = len(given) == 1 and not given & {"skills", "benefits", "service"}
            if led or (lone and "words" in kinds(last)):
                return [piece(item, "words")]
        return found + last

    def _shaped(self, match: re.Match[str]) -> list[Piece]:
        text = match[0]
        match match.lastgroup:
            case "bracket":
                return self._bracket(text)
            case "sex":
                return [piece(text, "remark")]
            case "change":
                cause = "is a change of characteristic. It is kept in your secret notes."
                return [piece(text, "remark", warning=f"{shown(text)} {cause}")]
            case "dagger" | "died":
                return [piece(text, "alive", False, text.strip() if " " in text else "")]
            case "score":
                return [values.score(match)]
            case "age" | "terms":
                number = re.findall(r"\d+(?:\.5)?", text)[0]
                whole = f"{shown(text)} is read as {number[:-2]}, as only whole terms count."
                aside, warning = (text, whole) if "." in number else ("", "")
                return [piece(text, match.lastgroup, int(float(number)), aside, warning)]
            case "unpaid":
                return [piece(text, "pension", 0)]
            case "money" if not match["rate"]:
                field = "pension" if match["yearly"] or match["pension"] else "cash"
                read = values.money(text, field, match["amount"])
                if read.kind == field and re.match(r"\d+ [1-9]", text):
                    guess = f"{shown(text)} is read as one sum, Cr{read.value:,}."
                    return [replace(read, warning=guess)]
                return [read]
            case "upp" | "slip" | "named_upp":
                return [values.upp(text, match["profile"] or text)]
        return [piece(text, "words")]

    def _bracket(self, text: str) -> list[Piece]:
        """Read the game values in `Lazlo (Dex 7)`. Free text in a bracket is secret."""
        inside = _FIGURES_LABEL.sub(r"\1 ", text[1:-1])
        found = [] if ":" in inside else Items(inside, self.skills, aged=self.aged).pieces()
        if fields(found) and "sentence" not in kinds(found):
            return moved(found, 1)
        return [piece(text, "remark" if kinds(found) == {"remark"} else "words")]

    def _words(self, between: str) -> list[Piece]:
        """Read the words between two numbers."""
        if not between.strip(_TRIMMED):
            return []
        text = between.lstrip(_TRIMMED).rstrip(_TRIMMED.replace(".", ""))
        return moved(self._phrase(text), between.find(text))

    def _phrase(self, text: str) -> list[Piece]:
        key = "" if is_quoted(text) else squash(text)
        if key in listed("dead"):
            return [piece(text, "alive", False)]
        if key in listed("remarks") or (key.startswith("no") and key.endswith("training")):
            return [piece(text, "remark")]
        if owned := values.possession(text) or self.arms(text):
            return owned
        styles, remarks, rest = split_styles(text)
        if not styles and (service := find_service(rest.removeprefix("ex-").removeprefix("Ex-"))):
            styles, rest = [service], ""
        said = [piece(text, *style) for style in styles[1:]]
        said += [piece(text, *style, aside=" ".join(remarks)) for style in styles[:1]]
        if not squash(rest) and (said or remarks):
            return said or [piece(text, "remark")]
        if "service" in kinds(said) and squash(rest) in listed("arms"):
            return [*said, piece(text, "branch", rest)]
        return [piece(text, "sentence" if is_sentence(text) else "words")]

    def _number(self, before: str, match: re.Match[str], so_far: list[Piece]) -> list[Piece]:
        """Read the skill, count or age that ends in a small number, if it is any of these."""
        if len(before) > _LONGEST_SKILL and not self.rated:
            return []
        typed, level = before.strip(f"{_TRIMMED},"), match[0].strip("()+").replace("I", "1")
        dashed, counted = before.rstrip().endswith(tuple(DASHES)), bool(match["bracket"])
        start, end = before.find(typed) if typed else len(before), len(before) + len(match[0])
        skill, key = [Piece(start, end, "skills", typed, level)], squash(typed)
        if counted and find_benefit(typed) and (is_skill := self._among_skills(typed)) is not True:
            guess = f"'{typed} ({level})' is read as possessions. A skill is {typed}-{level}."
            guess = guess if is_skill is None else ""
            return [Piece(start, end, "benefits", find_benefit(typed), "", int(level), "", guess)]
        if find_skill(typed, self.skills) or (dashed and is_quoted(typed)):
            # In `Rifle-1 Leader 7`, the last is some other kind of thing.
            odd = level.isdigit() and (int(level) > _HIGHEST_LIKELY or "skills" in kinds(so_far))
            spaced = not (dashed or counted or self.rated or ":" in before)
            other = spaced and odd and _DASHED.search(self._near)
            return [Piece(start, end, "words")] if other else skill
        ageless = UPP.search(self._near) and not re.search(r"(?i)\bage", self._near)
        if key in ("", "m", "f") and ADULT.fullmatch(level) and (ageless or self.aged):
            guess = "" if self.aged else f"'{level}' is read as an age."
            return [*self._words(before), Piece(len(before), end, "age", int(level), warning=guess)]
        if LABELS.get(key) == "rank":
            return moved(values.rank(f"{before[start:]}{match[0]}", level), start)
        if level.isdigit() and (counted or ":" in before) and (service := find_service(typed)):
            return [Piece(start, end, *service), Piece(start, end, "terms", int(level))]
        if match[0] == "I" or not any(map(str.isalpha, typed)) or (key in LABELS and not dashed):
            return []
        if key in listed("measures") and not (dashed and self.rated):
            return [Piece(start, end, "remark")]
        if is_secret(typed) or (is_sentence(typed) and len(typed.split()) > 3):
            return []
        apart = not before[-1:].isalpha()  # The 2 of PO2 is part of a word.
        unknown = self.rated or (apart and self._is_unknown_skill(typed, level, dashed))
        return skill if unknown else []

    def _is_unknown_skill(self, typed: str, level: str, dashed: bool) -> bool:
        """Whether an unknown word with a number is a skill, outside a list of skills."""
        if level[1:2].isdigit() or len(typed.split()) > 4 or is_sentence(typed):
            return False
        alike = (find_skill(each, self.skills) for each in _SPACED.findall(self._near))
        low = level <= str(_HIGHEST_LIKELY)
        return dashed or (low and (any(alike) or is_misspelt(typed, self.skills)))

    def _among_skills(self, weapon: str) -> bool | None:
        """Whether `Cutlass (2)` is a skill (as beside `Pilot (2)`) or a count. None if unclear."""
        if self.rated or not find_skill(weapon, self.skills):
            return self.rated
        for name in _COUNTED.findall(self._near):
            if (is_skill := bool(find_skill(name, self.skills))) != bool(find_benefit(name)):
                return is_skill
        return None
