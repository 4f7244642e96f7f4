"""Characters as text, Markdown and CSV. `muster read` takes each back with nothing lost."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from muster.rules.characters import CHARACTERISTICS, Character
from muster.standard.skills import standard_skills
from muster.typed.punctuation import quote
from muster.typed.secrets import SECRET_LABEL
from muster.typed.words import implied_rank
from muster.views.formats.statline import (
    Layout,
    benefit_list,
    field_text,
    laid_out,
    note_list,
    secret_lines,
    skill_list,
    stat_line,
)

# Besides markup, this stops a web or mail address from becoming a link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#|~$@{}^]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# What a spreadsheet would take for a date or a truth value, or our reader for a row of sums.
_NOT_TEXT = re.compile(r"(?i).*\d.*|true|false|totals?:?")
# A list is kept unquoted if it can be, so there only the likes of `March 3` count.
_LIKE_A_DATE = re.compile(r"(?i)(?:[^\W\d_]++\W*+){1,2}\d[\W\d]*+(?:[ap]m)?|true|false")
_YEARLY = ("Grade", "Awards", "Schools")


def as_text(
    characters: Iterable[Character],
    referee_notes: Iterable[str] = (),
    conditions: Iterable[str] = (),
) -> str:
    return "\n".join(
        f"{stat_line(*each)}\n" for each in _together(characters, referee_notes, conditions)
    )


def as_markdown(
    characters: Iterable[Character],
    referee_notes: Iterable[str] = (),
    conditions: Iterable[str] = (),
) -> str:
    return "\n".join(
        f"{_as_section(laid_out(*each))}\n"
        for each in _together(characters, referee_notes, conditions)
    )


def as_csv(
    characters: Iterable[Character],
    referee_notes: Iterable[str] = (),
    conditions: Iterable[str] = (),
) -> str:
    """Return a CSV file's text. Write it as utf-8-sig for Excel, with its line ends unchanged."""
    party = list(characters)
    # Columns for single scores would only repeat the UPP, unless somebody lacks a whole one.
    partial = any(not each.upp and set(each.characteristics) != {None} for each in party)
    yearly = any(each.grade or each.awards or each.schools for each in party)
    unwanted = (() if partial else CHARACTERISTICS) + (() if yearly else _YEARLY)
    headings = [name for name in _row(Character()) if name not in unwanted]
    rows = [
        _row(character)
        | {"Condition": condition}
        | {SECRET_LABEL: _list_cell("\n".join(secret_lines(notes)), [notes])}
        for character, notes, condition in _together(party, referee_notes, conditions)
    ]
    headings += [name for name in ("Condition", SECRET_LABEL) if any(row[name] for row in rows)]
    text = io.StringIO()
    writer = csv.DictWriter(text, headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _together(
    characters: Iterable[Character], referee_notes: Iterable[str], conditions: Iterable[str]
) -> Iterator[tuple[Character, str, str]]:
    notes, states = (chain(texts, repeat("")) for texts in (referee_notes, conditions))
    return zip(characters, notes, states, strict=False)


def _as_section(layout: Layout) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", text)

    bullets = [f"- **{label}:** {escaped(text)}" for line in layout.lines for label, text in line]
    parts = (f"## {escaped(layout.who)}", ", ".join(layout.figures), "\n".join(bullets))
    return "\n\n".join(filter(None, parts))


def _list_cell(cell: str, items: Sequence[str]) -> str:
    return quote(cell) if list(items) == [cell] and _LIKE_A_DATE.fullmatch(cell) else cell


def _skills_cell(character: Character) -> str:
    """List the skills, quoting a lone unknown one: a spreadsheet takes `March-1` for a date."""
    match list(character.skills.items()):
        case [(skill, rating)] if not standard_skills().find(skill):
            return f"{quote(skill)}-{rating}"
    return skill_list(character.skills)


def _row(character: Character) -> dict[str, object]:
    """Return a row's cells. Text begins with a letter or a quote, so it cannot run as a formula."""

    def text(field: str) -> str | None:
        value = getattr(character, field)
        return value and (quote(value) if _NOT_TEXT.fullmatch(value) else field_text(field, value))

    def amount(value: int | None) -> object:
        # A spreadsheet keeps 15 digits of a number, and shows only 11.
        return value if value is None or 0 <= value < 10**11 else f"Cr{value}"

    implied = implied_rank(character.service, character.rank_title, character.terms)
    scores = (None,) * 6 if character.upp else character.characteristics
    return {
        "Name": text("name"),
        # The word keeps 7E7777 from becoming a number, even after the file is saved again.
        "UPP": character.upp and f"UPP {character.upp}",
        **dict(zip(CHARACTERISTICS, scores, strict=True)),
        "Age": character.age,
        "Service": text("service"),
        "Branch": text("branch"),
        "Rank": "?" if character.rank is None and implied is not None else character.rank,
        "Rank title": text("rank_title"),
        "Noble title": text("noble_title"),
        "Terms": character.terms,
        "Alive": "yes" if character.alive else "no",
        "Cash": amount(character.cash),
        "Pension": amount(character.pension),
        "Skills": _skills_cell(character),
        "Benefits": _list_cell(benefit_list(character.benefits), character.benefits),
        "Career": text("career"),
        "World": text("world"),
        "Notes": _list_cell(note_list(character.notes), character.notes),
        "Grade": character.grade,
        "Awards": _list_cell(benefit_list(character.awards), character.awards),
        "Schools": _list_cell(benefit_list(character.schools), character.schools),
    }
