"""The chronicle's words for improvement, study, posts and colleges."""

from typing import assert_never

from msgspec.structs import replace

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist, Line, aside, check_line, phrase
from muster.views.wording import words
from muster.views.wording.words import credits


def tell(event: e.GrowthEvent, name: str, date: str) -> Line | str | None:
    match event:
        case e.Trained():
            points = words.counted(event.points, "training point")
            cause = _cause("from", event.reason)
            text = f"{name} gains {points}{cause}: {event.skill}-{event.rating}."
            return Line(date, text, kind="gain")
        case e.RollEarned():
            return (
                f"{name} earns an improvement roll in {event.skill}{_cause('after', event.reason)}."
            )
        case e.Improved(improvement=made):
            text = f"{name} rolls to improve{_cause('after', event.reason)}: {words.gain(made)}."
            # Nobody fails an improvement roll: it brings one kind of point or the other.
            line = replace(check_line(date, text, made.check), success=None)
            if made.after.aim > made.before.aim:
                return replace(line, kind="level", stamp=f"Level {made.after.level}")
            stamp = "Skill point" if made.check.success else "Training point"
            return replace(line, kind="gain", stamp=stamp)
        case e.RollDeclined():
            roll = f"{name}'s improvement roll in {event.skill}"
            return f"The referee declines {roll}, which was due after {event.reason}."
        case e.CollegeRemoved():
            return f"The college {event.name} is removed."
        case e.VoyageSet():
            voyage = aside(event.name)
            return f"A voyage{voyage} begins." if event.under_way else f"The voyage{voyage} ends."
        case e.PostsSet() if event.posts:
            learning = f", learning as {next(iter(event.posts))}" if event.picked else ""
            return f"{name} serves as {' and '.join(event.posts)}{learning}."
        case e.PostsSet():
            return f"{name} holds no post."
        case e.StudySet() if event.skill:
            return f"{name} takes up the study of {event.skill}."
        case e.StudySet():
            return f"{name} stops studying."
        case e.College():
            return college_text(event)
        case e.Enrolled():
            return f"{name} attends a term of {event.skill} at {event.college}."
        case e.LeftCollege():
            return f"{name} leaves {event.college}, {event.reason}."
        case e.TermWasted():
            return f"{name}'s term of {event.skill} at {event.college} brings nothing."
        case e.Banked():
            return None
    assert_never(event)


def rating_in_words(line: Line, event: e.Event, name: str) -> Line:
    """Reword a gain for a page, with the new rating in words and not as 2.1.3."""
    match event:
        case e.Trained():
            points = words.counted(event.points, "training point")
            gain = f"gains {points}{_cause('from', event.reason)}"
            text = f"{name} {gain}. Now {words.rated(event.skill, event.rating)}."
        case e.Improved(improvement=made):
            gain = f"rolls to improve{_cause('after', event.reason)}: {words.gained(made)}"
            text = f"{name} {gain}{real_dice(event)}. Now {words.rated(made.skill, made.after)}."
        case e.MemberChosen():
            text = f"{name}'s {event.cascade} becomes {words.rated(event.skill, event.rating)}."
        case _:
            return line
    return replace(line, text=text)


def real_dice(event: e.Improved) -> str:
    """Return the remark that tells everyone when real dice were typed for a roll that waited."""
    return " (real dice)" if event.earned and not event.improvement.check.throw.faces else ""


def _cause(word: str, reason: str) -> str:
    """Word the reason for a gain. It is empty for a player, if the gain came from a secret."""
    return f" {word} {reason}" if reason else ""


def gist(event: e.GrowthEvent) -> Gist | None:
    match event:
        case e.Trained():
            return Gist("training point", count=event.points)
        case e.RollEarned():
            return Gist("earned roll")
        case e.Improved():
            return Gist("improvement roll")
        case e.RollDeclined():
            return Gist("declined roll")
        case e.CollegeRemoved():
            return phrase(f"removing the college {event.name}")
        case e.VoyageSet():
            return phrase(f"the {'start' if event.under_way else 'end'} of the voyage")
        case e.PostsSet():
            return Gist("change of posts", "changes of posts")
        case e.StudySet():
            return Gist("change of study", "changes of study")
        case e.College():
            return phrase(f"saving the college {event.name}")
        case e.Enrolled():
            return Gist("enrolment")
        case e.LeftCollege():
            return Gist("departure from college", "departures from college")
        case e.TermWasted():
            return Gist("wasted term")
        case e.Banked():
            return None
    assert_never(event)


def college_text(college: e.College) -> str:
    worth = "It is a sham, which players find out when a term ends"
    if college.teaches:
        worth = "It really teaches"
    return (
        f"{college.name} offers {', '.join(college.subjects)} at {credits(college.tuition)} "
        f"for a term of {words.counted(college.days, 'day')}. {worth}."
    )
