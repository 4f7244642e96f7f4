"""The second stage: each line is cut into pieces, by its labels and the shapes of its figures."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed import values
from muster.typed.amounts import is_cash
from muster.typed.items import Items
from muster.typed.labels import UNKNOWN, Part, begins_prose, labelled, opening_label
from muster.typed.lines import tidy
from muster.typed.names import split_name
from muster.typed.patterns import DESCRIPTION, SHAPE, STORY, TERM_BY_TERM, UPP, is_sentence
from muster.typed.pieces import HELD_BACK, LISTS, Line, Piece, error, fields, kinds, moved, piece
from muster.typed.punctuation import is_quoted, items_of, literal, shown, unquoted
from muster.typed.ratings import find_skill
from muster.typed.saved import HEADER
from muster.typed.secrets import as_kept, is_secret, take_secrets
from muster.typed.words import find_service, is_title, listed, proper

EXAMPLE = "Write it like Cy Orr 787A62, Age 22, Rifle-1."
MONEY = ("cash", "pension")
_TEXTS = ("name", "rank", "service", "rank_title", "noble_title", "branch", "career", "world")
_EXAMPLES = {"upp": "UPP 787A62", "age": "Age 22", "terms": "3 terms"}
_EXAMPLES |= {"cash": "Cr10,000", "pension": "Cr4,000"}
_FIGURES = ("upp", "named_upp", "age", "terms", "money", "unpaid", "score", "dagger")
_A_PROGRAM = re.compile(r"\[+\"|(?:[^:]*+:(?! )){4}")
_AFTERTHOUGHT = re.compile(r"(?P<comma>, )|;|[(\[]|\s[-–]+\s|—|--")
_RANK_NUMBER = re.compile(r"\((?:(?:[Rr]ank )?-?\d+|\?|[EO]-?\d+)\)")
_RANK_TITLE = re.compile(r"(?:[EO]?-?\d+|\?) ?[(–-] ?([^()]+)\)?")
_WITH_ARM = re.compile(r"(.+?)\s?([/(,–-])\s?([^\d/(),]+)\)?")
_DESCRIBED = re.compile(r"[^,;:(\[]++(?:,(?: [a-z]| Cr|\d)[^,;:(\[]*+)+")  # `Yacht, second hand`
_LONGEST_MARK = 80
_HEADING = 6  # The most words in a heading that has no markup.


def scan(lines: Iterable[Line], skills: SkillList, arms: values.Arms) -> Iterator[Line]:
    """Give each line its `named` and `plain` readings, for the next stage to choose between."""
    scanners = Scanner(skills, arms=arms), Scanner(skills, exact=True)
    head = previous = None  # The line that began a list, and the last line.
    for line in lines:
        if not line.pieces:
            scanner = scanners[line.saved]
            if not line.saved:
                tidy(line)
            if not line.field and (line.opens or not line.saved):
                line.named = scanner.first_line(line.text)
            # A name beside a UPP starts a character, or else it is held back.
            if "upp" in kinds(line.named):
                line.plain = [piece(line.text, "words")]
            else:
                line.plain = scanner.line(line.text, line.field)
            if not line.saved:
                if head and previous and (item := scanner.under(head, previous, line)):
                    line.plain = item
                else:
                    head = line if _list_of(line) else None
            previous = line
        yield line


def _list_of(line: Line) -> str:
    """Return the field of the list that a line's last label begins, or else ""."""
    pieces = line.named or line.plain
    labels = [str(each.value) for each in pieces if each.kind == "label"]
    return labels[-1] if labels and labels[-1] in LISTS and pieces[-1].kind != "prose" else ""


class Scanner:
    """Cuts text into pieces. If `exact`, brackets and dashes hold nothing back."""

    def __init__(
        self, skills: SkillList, exact: bool = False, arms: values.Arms = values.arms
    ) -> None:
        self.skills, self.exact, self._arms = skills, exact, arms
        # Down a roster, the same few cells, lines and items come again and again.
        recent = lru_cache(1024)
        self.line, self._item = recent(self._line), recent(self._list_item)
        self.items = recent(lambda text: Items(text, skills, arms=arms).pieces())

    def first_line(self, text: str) -> list[Piece]:
        """Read a line as a name and then other pieces. Return nothing if it opens with no name."""
        if opening_label(text) or _A_PROGRAM.match(text):
            return []
        dead = [piece("†", "alive", False)] if text[0] in "†✝" else []
        if self.exact and (header := HEADER.fullmatch(text)):
            name = Piece(*header.span("who"), "caption", header["who"])
            caption = None if header["name"] else name
        elif "secret" in kinds(take_secrets(text[:_LONGEST_MARK], ",;")[1]):
            caption = None
        else:
            caption = split_name(text, self.skills)
        if not caption:
            return []
        rest = text[caption.end :].lstrip(" \t,;:|│")
        return [caption, *dead, *_within_a_line(moved(self.line(rest), len(text) - len(rest)))]

    def under(self, head: Line, previous: Line, line: Line) -> list[Piece]:
        """Read a line as an item of the list that `head` began. Return nothing if it is not one."""
        field, text = _list_of(head), line.text
        is_heading = (head.named or head.plain)[-1].kind == "label"
        set_in = line.depth > head.depth or (line.bullet and not head.bullet)
        if line.heading or line.field or "secret" in kinds(line.plain):
            return []
        if field == "notes":
            in_block = head.text[-1] in "|>"  # As YAML writes a paragraph.
            return self.line(text, field) if set_in and (line.bullet or in_block) else []
        adjoins = previous is head or not (line.apart or previous.bullet)
        follows = adjoins if is_heading else previous.text[-1] == "," and not line.apart
        if not (set_in or follows) or opening_label(text):
            return []
        found = self.line(text, field)
        if line.bullet and found[1:] and found[0].kind == "benefits" and _DESCRIBED.fullmatch(text):
            guess = f"{shown(text)} is read as one possession."
            return [piece(text, "benefits", literal(text), warning=guess)]
        if set_in and (is_heading or "error" not in kinds(found)):
            return found
        odd = "error" in kinds(found) or kinds(line.plain) & {"sentence", "prose"}
        return found if follows and not (odd or UPP.search(text)) else []

    def _line(self, text: str, field: str = "") -> list[Piece]:
        """Read a line. `field` is its column's field, or that of a list which it continues."""
        if not field and (whole := self._whole_line(text)):
            return whole
        if field.startswith("rank") and text.lower() == "private":  # Here it is no mark of secrecy.
            return self.field(field, field, text)
        in_notes = field == "notes" or "notes:" in text.lower()
        text, secrets = take_secrets(text, ";" if in_notes else ",;")
        if field == "notes" or (field and ":" not in unquoted(text)):
            value = text.strip(" \t,;") if secrets else text
            found = moved(self.field(field, field.title(), value), text.find(value))
        else:
            found = self._parts(text, field)
        return sorted(found + secrets, key=lambda each: each.start) if secrets else found

    def _whole_line(self, text: str) -> list[Piece]:
        if (kept := as_kept(text)) is not None:
            return [piece(text, "secret", kept)]
        if self.exact and text.startswith("Condition: "):  # A sheet has no place for wounds.
            return [piece(text, "secret", text)]
        if text.startswith("† Name:"):
            return [piece("†", "alive", False), *moved(self.line(text[2:]), 2)]
        if _A_PROGRAM.match(text) and UPP.search(text):
            cause = f"{shown(text)} is a program's record, with no labels. {EXAMPLE}"
            return [error(text, "upp", cause)]
        if TERM_BY_TERM.match(text) and "UPP" not in text:
            return [piece(text, "prose")]
        if ":" not in text and len(text.split()) <= _HEADING:
            if (heading := opening_label(text)) in (*LISTS, "section"):
                return [piece(text, "label", heading)]
            if (is_secret(text) or STORY.search(text)) and not SHAPE.search(text):
                return [piece(text, "secret" if is_secret(text) else "prose")]
        return []

    def _parts(self, text: str, field: str) -> list[Piece]:
        found: list[Piece] = []
        parts = labelled(text, field, lambda x: find_skill(x, self.skills) or find_service(x))
        for part in parts:
            value = part.text
            if part.field != UNKNOWN:
                if label := text[part.start : part.at].rstrip(" \t;"):
                    end = part.start + len(label)
                    found.append(Piece(end - len(label.lstrip()), end, "label", part.field))
                found += _within_a_line(moved(self._labelled(part), part.at))
                if found and found[-1].kind == "sentence" and part is not parts[-1]:
                    return [*found[:-1], Piece(found[-1].start, len(text), "prose")]
            elif owned := self._arms(text[part.start : part.at + len(value)]):
                found += moved(owned, part.start)
            elif is_secret(part.label) and not re.fullmatch(r"[-+−]?\d", value):  # A DM is no mark.
                return [*found, Piece(part.start, len(text), "hidden" if part.start else "secret")]
            else:
                described = DESCRIPTION.fullmatch(part.label)  # `Sex: F` may be in a stat line.
                value = _before_figures(value) if described else value
                if begins_prose(part.label, value):
                    return [*found, Piece(part.start, len(text), "prose")]
                end = part.at + len(value)
                found.append(Piece(part.start, end, "remark" if described else "words"))
                found += moved(self.items(part.text[len(value) :]), end)
        return found

    def _labelled(self, part: Part) -> list[Piece]:
        field, text = part.field, part.text
        if not field:
            return self.items(text)
        if text.startswith("- ") or (part.label.islower() and re.fullmatch(r"(['\"]).*\1", text)):
            inner = text[2:] if text[0] == "-" else text[1:-1]  # YAML's quotes mean nothing more.
            return moved(self.field(field, part.label, inner), 2 if text[0] == "-" else 1)
        if field == "notes" and text in ("|", ">", "|-", ">-"):
            return [piece(text, "label", field)]
        if field == "name":  # The rest of a stat line may follow without labels.
            name = _before_figures(text)
            rest = moved(self.items(text[len(name) :]), len(name))
            return self.field(field, part.label, name) + rest
        return self.field(field, part.label, text)

    def field(self, field: str, label: str, text: str) -> list[Piece]:
        """Read a text whose field is known."""
        if text.lower().rstrip(".") in values.BLANKS and (field, text) != ("rank", "?"):
            if field in (*MONEY, "terms", "rank") and text.lower() == "none":
                return [piece(text, field, 0)]
            return [piece(text, "label")] if text else []
        if field in ("skills", "benefits") and re.fullmatch(r"\[[^][]*\]", text):
            return moved(self.field(field, label, text[1:-1]), 1)
        if field in ("service", "career") and not is_quoted(text) and (read := self._service(text)):
            return read
        if field in _TEXTS and (cut := self._afterthought(field, text)):
            rest = moved(Items(text[cut:], self.skills, aged=field == "name").pieces(), cut)
            return self.field(field, label, text[:cut].rstrip()) + rest
        match field:
            case "skills" | "benefits" | "awards" | "schools":
                items = items_of(text, ships=field == "benefits")
                found = (p for at, item in items for p in moved(self._item(field, item), at))
                return [_after_a_dash(text, each) for each in found]
            case "grade":
                return values.rank(text) if values.GRADE.fullmatch(text) else [piece(text, "words")]
            case "notes":
                return values.notes(text, self.exact)
            case "name":
                if len(text.split()) > 9 and is_sentence(text):
                    cause = f"{shown(text)} is a sentence, and not a name. Put it on its own line."
                    return [error(text, field, cause)]
                unnamed = not is_quoted(text) and squash(text) == "unnamed"
                return [piece(text, field, None if unnamed else literal(text))]
            case "rank":
                return values.rank(text)
            case _ if field in _TEXTS:
                return [piece(text, *proper(field, text))]
            case "alive" | "dead" | "status":
                return values.life(field, label, text)
            case "section":
                return self.items(text)
        figure = literal(text) if is_quoted(text) else text
        if field in MONEY and is_cash(figure):
            return [values.money(text, field, figure)]
        pieces = self.items(f"{field} {figure}")
        if not fields(pieces[:1]) & {field, "upp"}:
            example = _EXAMPLES.get(field, f"{field} 7")
            return [
                error(text, field, f"{label} cannot be {shown(text)}. Write it like {example}.")
            ]
        return moved(pieces, is_quoted(text) - len(field) - 1)

    def _afterthought(self, field: str, text: str) -> int:
        """Return where a bracket, a dash or a sentence follows a name or title, or else 0."""
        titled = field == "rank" and _RANK_TITLE.fullmatch(text)
        if self.exact or is_quoted(text) or (titled and is_title(titled[1])):
            return 0
        for mark in _AFTERTHOUGHT.finditer(text, 1):
            numbered = field == "rank" and _RANK_NUMBER.match(text, mark.start())
            if not numbered and (not mark["comma"] or is_sentence(text[mark.end() :])):
                return mark.start()
        return 0

    def _service(self, text: str) -> list[Piece]:
        """Read `Navy (2 terms)` or `Army / Infantry`, but not a world's own `Navy Reserve`."""
        found, arm = self.items(text), _WITH_ARM.fullmatch(text)
        if arm and (service := find_service(arm[1])):
            unknown = "words" in kinds(found) and len(arm[3].split()) == 1 and arm[2] in "/,"
            if squash(arm[3]) in listed("arms") or unknown or arm[3].strip() == "Free Trader":
                return [piece(text, *service), piece(text, "branch", arm[3].strip())]
        return found if fields(found) & {"service", "terms"} else []

    def _list_item(self, field: str, item: str) -> list[Piece]:
        """Read an item of a list. Generators put cash, changes and skills among possessions too."""
        if field == "skills":
            return self._rated(item)
        if field != "benefits":
            return values.counted(field, item, self.exact)
        first = SHAPE.match(item.removeprefix("("))
        if first and first.lastgroup in ("money", "change"):
            found = self.items(item)
            if first["yearly"] or first["change"] or kinds(found) & HELD_BACK <= {"remark"}:
                return found
        skill, _, level = item.removesuffix(".").rpartition("-")
        if re.fullmatch(r"\d\d?(\.\d+)*", level) and find_skill(skill, self.skills):
            return [Piece(0, len(item), "skills", skill.strip(), level)]
        if re.fullmatch(r"(?:[^()\"]++\(\d++\)){2,}", item):  # `HighPsg (1) Blade (1)`
            each = re.finditer(r"[^() ][^()]*\(\d+\)", item)
            return [p for x in each for p in moved(self._item(field, x[0]), x.start())]
        return values.counted(field, item, self.exact)

    def _rated(self, item: str) -> list[Piece]:
        if re.fullmatch(r"""["'][^"']+[- ]\d[\d.]*["']""", item):
            return moved(self._rated(item[1:-1]), 1)
        found = Items(item, self.skills, rated=True).item(item)
        bare = kinds(found) == {"words"} and not SHAPE.search(item)
        if (bare or fields(found) == {"benefits"}) and not is_secret(item):
            cause = f"{shown(item)} is not a skill with its level. Write it like Pilot-1."
            return [error(item, "skills", cause)]
        return found


def _after_a_dash(text: str, item: Piece) -> Piece:
    """Hold back the end of `Cloth - stolen from the duke`, which is more likely a remark."""
    if item.kind != "benefits" or not text.endswith((" - ", " – ", " — "), 0, item.start):
        return item
    name = str(item.value)
    if not name[0].islower() or (text[0].islower() and " " not in name):  # `rope - torch`
        return item
    cause = "follows a dash, and is kept in your secret notes."
    return Piece(item.start, item.end, "remark", warning=f"{shown(name)} {cause}")


def _within_a_line(pieces: list[Piece]) -> list[Piece]:
    """Limit secrets to this line. One runs on below only if its mark starts the line."""
    return [Piece(p.start, p.end, "hidden") if p.kind == "secret" else p for p in pieces]


def _before_figures(text: str) -> str:
    """Return a label's value without any unlabelled UPP, age or the like that follows it."""
    for shape in SHAPE.finditer(text):
        if shape.start() and shape.lastgroup in _FIGURES:
            before = text[: shape.start()].rstrip(" \t,;")
            return text if is_sentence(before) else before
    return text
