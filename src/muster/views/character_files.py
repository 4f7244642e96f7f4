"""Exporting characters as a file, in any of the formats."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct, structs

from muster.campaign.calendar import birthdate, format_date
from muster.campaign.state import Campaign, Member
from muster.rules.characters import Character
from muster.rules.controls import escaped_controls, without_controls
from muster.rules.errors import MusterError
from muster.rules.ruleset import Ruleset
from muster.views.campaign.health import fitness
from muster.views.campaign.progress import as_rated
from muster.views.formats import exports
from muster.views.formats.twodsix import twodsix_actor
from muster.views.paper.npcs import roster
from muster.views.paper.pages import Printed
from muster.views.paper.sheet import Particulars, character_sheets

# Each format's file ending and media type.
FORMATS = {
    "pdf": ("pdf", "application/pdf"),
    "roster": ("pdf", "application/pdf"),
    "text": ("txt", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "csv": ("csv", "text/csv"),
    "twodsix": ("json", "application/json"),
}


class Subject(Struct, frozen=True):
    sheet: Character
    particulars: Particulars = msgspec.field(default_factory=Particulars)
    house_skills: tuple[str, ...] = ()


def subject_of(campaign: Campaign, member: Member, for_referee: bool) -> Subject:
    """Collect what a file says of a character. Secrets are included only `for_referee`."""
    sheet, birthday = member.sheet, member.standing.birthday
    born = None
    if sheet.age is not None and member.active:
        born = birthdate(sheet.age, birthday, campaign.date)
    schools = tuple(step.subject for step in member.history if step.kind == "special")
    state = fitness(member, campaign.armoury)
    particulars = Particulars(
        date=format_date(campaign.date),
        birthdate="" if born is None else format_date(born),
        special_assignments=schools if for_referee or not member.secret_career else (),
        referee_notes=member.standing.referee_notes if for_referee else "",
        current=state.current,
        condition="" if state.condition == "unhurt" else state.condition.capitalize(),
        outlook=state.outlook,
        kit=state.kit,
        role=member.role if member.standing.npc else "",
    )
    return Subject(sheet, particulars, tuple(campaign.rarities))


def export_characters(
    subjects: Sequence[Subject], format: str, ruleset: Ruleset, paper_size: str, title: str
) -> Printed:
    if not subjects:
        raise MusterError("There are no characters to put in the file.")
    subjects = [structs.replace(s, sheet=as_rated(s.sheet, ruleset.skills)) for s in subjects]
    if format == "pdf":
        return character_sheets([(s.sheet, s.particulars) for s in subjects], ruleset, paper_size)
    if format == "twodsix":
        if len(subjects) > 1:
            raise MusterError("A Twodsix file holds one actor. Name one character.")
        sheet, known, house_skills = structs.astuple(subjects[0])
        actor = twodsix_actor(sheet, ruleset, known.referee_notes, known.current, house_skills)
        text = msgspec.json.format(msgspec.json.encode(actor).decode())
        return Printed(f"{escaped_controls(text)}\n".encode())
    if format == "roster":
        return roster(list(map(_for_roster, subjects)), title, paper_size)
    sheets, states = [subject.sheet for subject in subjects], list(map(_condition, subjects))
    notes = [subject.particulars.referee_notes for subject in subjects]
    if format == "csv":
        text = without_controls(exports.as_csv(sheets, notes, states))
        return Printed(text.encode("utf-8-sig"))  # Excel garbles accents without a byte-order mark.
    write = exports.as_markdown if format == "markdown" else exports.as_text
    return Printed(without_controls(write(sheets, notes, states)).encode())


def _condition(subject: Subject, unhurt: str = "Unhurt") -> str:
    """Return a text like `Wounded, at 4/8/7, Rifle in hand`, which cannot look like a formula."""
    known = subject.particulars
    if not (known.condition or known.kit) or not subject.sheet.alive:
        return ""
    now = "/".join("?" if score is None else str(score) for score in known.current)
    state = f"{known.condition}, at {now}" if known.condition else unhurt
    return ", ".join(filter(None, (state, known.kit)))


def _for_roster(subject: Subject) -> Character:
    """Return the sheet, with whatever a roster has no column for added to its notes."""
    known = subject.particulars
    state = _condition(subject, unhurt="")
    own = dict.fromkeys(filter(None, (known.role, state, *subject.sheet.notes)))
    lines = (" ".join(line.split()) for line in subject.particulars.referee_notes.splitlines())
    notes = (*own, *(f"Referee: {line}" for line in lines if line))
    return structs.replace(subject.sheet, notes=notes)
