"""The chronicle as players read it."""

from collections.abc import Iterable

from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.campaign.happenings import Happening
from muster.rules.characters import CHARACTERISTICS
from muster.rules.ratings import parse_rating
from muster.standard.skills import standard_skills
from muster.views.campaign.chronicle import Line, change_text, edit_text, line_for, money
from muster.views.campaign.chronicle.growth import rating_in_words, real_dice
from muster.views.campaign.fields import SHEET_FIELDS, STANDING_FIELDS, field_words
from muster.views.player import fights
from muster.views.wording.words import counted, gained, rated, task_name

_PUBLIC = (
    e.Founded,
    e.RulesChanged,
    e.SkillDefined,
    e.SkillRemoved,
    e.AdventureStarted,
    e.AdventureEnded,
    e.SceneStarted,
    e.VoyageSet,
    e.DateReached,
    e.AccountNamed,
    e.AccountClosed,
    e.ChargesTotalled,
    e.DebtSettled,
)
_PUBLIC_FOR_PLAYER_CHARACTERS = (
    e.Joined,
    e.MemberChosen,
    e.Equipped,
    e.Ask,
    e.AttackAsked,
    e.AskClosed,
    e.TaskRolled,
    e.TaskRevealed,
    e.Trained,
    e.RollEarned,
    e.Improved,
    e.RollDeclined,
    e.PostsSet,
    e.StudySet,
    e.Enrolled,
    e.LeftCollege,
    e.TermWasted,
    e.Birthday,
    e.CrisisSettled,
)
# The fields whose old and new values the whole table may read. Any other holds free text.
_PUBLIC_FIELDS = {
    "name",
    *CHARACTERISTICS,
    "age",
    "terms",
    "rank",
    "grade",
    "cash",
    "pension",
    "alive",
}


def public_line(happening: Happening, viewer: str | None = None) -> Line | None:
    """Return the line that players read for an event, or None if it is secret from them.

    `viewer` is the id of the reader's character, whose own secrets and proposals are shown too.
    """
    event, date = happening.event, format_date(happening.date)
    own = isinstance(event, e.Personal) and event.who == viewer
    if isinstance(event, e.TaskRolled) and event.secret:
        return None
    if happening.secret:
        return _without_cause(happening) if own and not happening.npc else None
    if isinstance(event, _PUBLIC) or (isinstance(event, e.Noted) and event.public):
        return line_for(happening)
    if isinstance(event, e.Proposed | e.ProposalClosed):
        return line_for(happening) if event.who == viewer else None
    if isinstance(event, e.MoneyEvent) and not happening.npc:
        if event.other and event.other.unseen:
            event = replace(event, other=e.Dealer("someone"))
        return Line(date, money.tell(event, happening.name, date))
    if isinstance(event, e.DiceEvent):
        return fights.dice_line(happening, event, viewer)
    if isinstance(event, e.Wounded | e.Recovered | e.AnimalHit):
        return fights.health_line(happening)
    task = event.task if isinstance(event, e.TaskRevealed) else event
    if isinstance(task, e.TaskRolled) and task.blow:
        return fights.attack_line(happening, task, task.blow)
    if happening.npc:
        if not isinstance(task, e.TaskRolled):
            return None
        # Dice, DMs and margin would give away the NPC's sheet.
        made = task.attempt
        result = "success" if made.success else "failure"
        who = f"{happening.name} ({task.note})" if task.note else happening.name
        return Line(date, f"{who} tries {task_name(made.odds.task)}: {result}.")
    if isinstance(event, e.Edited) and not event.standing.npc:
        text = _edit_text(happening.name, event.changes, own)
        return Line(date, text) if text else None
    line = line_for(happening) if isinstance(event, _PUBLIC_FOR_PLAYER_CHARACTERS) else None
    return line and (rating_in_words if own else _without_rating)(line, event, happening.name)


def _without_rating(line: Line, event: e.Event, name: str) -> Line:
    """Reword a gain for other players, without the rating, which may include secret gains."""
    match event:
        case e.Trained():
            points = counted(event.points, "training point")
            return replace(
                line, text=f"{name} gains {points} from {event.reason}, in {event.skill}."
            )
        case e.Improved(improvement=made):
            gain = f"{gained(made)}, in {made.skill}{real_dice(event)}"
            text = f"{name} rolls to improve after {event.reason}: {gain}."
            return replace(line, text=text, detail="")
        case e.MemberChosen():
            return replace(line, text=f"{name}'s {event.cascade} becomes {event.skill}.")
    return line


def _without_cause(happening: Happening) -> Line | None:
    """Tell a player of their own gain without the secret roll that caused it (ruling G9)."""
    event = replace(happening.event, reason="")
    line = line_for(replace(happening, event=event, secret=False))
    line = line and rating_in_words(line, event, happening.name)
    return line and replace(line, text=f"For you and the referee: {line.text}")


def _edit_text(name: str, changes: Iterable[e.Change], own: bool) -> str | None:
    """Describe an edit without free text or removed skills, which it may be meant to hide."""
    told = [change for change in changes if change.field not in (*STANDING_FIELDS, "notes")]
    if all(change.field in _PUBLIC_FIELDS for change in told):
        return edit_text(name, told) if told else None
    parts = (_quoted(each) if _may_be_quoted(each, own) else _unquoted(each) for each in told)
    return f"The referee edits {name}: {', '.join(dict.fromkeys(parts))}."


def _quoted(change: e.Change) -> str:
    if change.field in SHEET_FIELDS:
        return change_text(change)
    return f"now {rated(change.field, parse_rating(change.after, change.field))}"


def _unquoted(change: e.Change) -> str:
    what = field_words(change.field) if change.field in SHEET_FIELDS else "skills"
    return f"{what} changed"


def _may_be_quoted(change: e.Change, own: bool) -> bool:
    if change.field in SHEET_FIELDS:
        return change.field in _PUBLIC_FIELDS
    # A rating may include secret gains, which only that character's player knows of.
    return bool(own and change.after and standard_skills().find(change.field))
