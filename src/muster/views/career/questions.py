"""The questions that a career puts to its player, in words that give nothing away (ruling W3)."""

from collections.abc import Sequence

from msgspec import Struct

from muster.chargen.model import RANK
from muster.chargen.orders import KEEPABLE, Span, spans
from muster.chargen.player import THE_DRAFT, Topic
from muster.chargen.recruit import Recruit
from muster.chargen.year_model import YearCareer
from muster.chargen.year_options import NO_SCHOOLING, aides_choices
from muster.views.wording.words import rated


class Choice(Struct, frozen=True):
    value: str
    label: str
    description: str = ""


class Question(Struct, frozen=True):
    prompt: str
    choices: tuple[Choice, ...]
    # Whether the answer may be kept for the term, and what may be left to the automatic player.
    keepable: bool
    handovers: tuple[Choice, ...]


_PROMPTS: dict[Topic, str] = {
    "service": "Which service will you try to join?",
    "second service": "You may try one other career before the draft. Which will it be?",
    "branch": "Which branch will you serve in?",
    "commission": "Will you apply for a commission?",
    "position": "Will you apply for a position?",
    "promotion": "Will you try for promotion?",
    "table": "What will you work at?",
    "post": "Which kind of post will you hold this term?",
    "cascade": "Which one will you learn?",
    "school": "What will you take from your special duty?",
    "cross-training": "Which other branch will you train with?",
    "reenlist": "Will you serve another term?",
    "muster": "What will you ask for on leaving?",
    "rank dm": "Will you let your rank add to the roll?",
    "weapon or skill": "You are offered another weapon. What will you take?",
    "weapon": "Which weapon will you take?",
    "weapon skill": "Which of your weapons will you train with?",
    "title": "You are of noble standing. Which title will you use?",
    "schooling": "Will you study before you serve?",
    "navy": "Which navy will you try to join?",
    "ambition": "What will you put in for this year?",
    "command duty": "Will you put in for a command?",
    "daring": "How will you carry yourself?",
    "skill table": "What will you work at?",
    "special dm": "You are due for special duty. Will you push for advancement?",
    "course": "How hard a course will you take?",
    "next assignment": "Your patron offers you a choice. Where will you go?",
    "transfer": "Which branch will you serve in from now on?",
}
_HANDOVERS: dict[Span, tuple[str, str]] = {
    "term": ("The rest of this term", "Whether to serve another is still up to you."),
    "career": ("The rest of this career", "That includes when to leave, and mustering out."),
}
_KINDS_OF_TABLE = {
    "personal": "Body, mind and life off duty.",
    "service": "The everyday work of your branch.",
    "advanced": "What your grade or this year's posting can teach.",
    "education": "The work of an officer in your post.",
}
_LABELS: dict[Topic, dict[str, tuple[str, str]]] = {
    "table": {
        "personal": ("Personal development", "Body, mind and life off duty."),
        "service": ("Service skills", "The everyday work of your branch."),
        "advanced": ("Advanced training", "Responsibility and technical work."),
        "education": ("Higher education", "Open to you because you are well educated."),
    },
    "muster": {"cash": ("Cash", ""), "benefit": ("A benefit", "Passages, equipment or favours.")},
    "weapon or skill": {
        "skill": ("Training", "With a weapon that you were already given."),
        "weapon": ("The weapon", ""),
    },
    "ambition": {
        "usual": ("Whatever comes", ""),
        "special": ("Special duty", "A school or the like becomes more likely."),
        "command": ("A command", "More likely to lead troops, and less to be sent to a school."),
    },
    "special dm": {
        "yes": (
            "Yes",
            "Your background adds to the roll that picks your special duty. That favours the "
            "duties that need a high roll, and may rule out the one that needs the lowest.",
        ),
        "no": ("No", "You still get special duty, and the roll picks it with nothing added."),
    },
    "command duty": {
        "yes": ("Yes", "If you are not given a command, you serve on the staff."),
        "no": ("No", "You serve on the staff this year."),
    },
    "rank dm": {
        "yes": ("Yes", "Your rank adds to the roll that picks your benefit."),
        "no": ("No", "You still get a benefit, and the roll picks it with nothing added."),
    },
    "daring": {
        "careful": ("Carefully", "Do your duty, and no more."),
        "bold": ("Boldly", "Take a little more risk, for a better chance of a medal."),
        "daring": ("Daringly", "Take much more risk, for a much better chance."),
        "reckless": ("Recklessly", "A medal or a grave."),
    },
}


def question(topic: Topic, options: Sequence[str], recruit: Recruit) -> Question:
    return Question(
        _PROMPTS[topic],
        tuple(_choice(topic, option, recruit) for option in options),
        topic in KEEPABLE,
        tuple(Choice(span, *_HANDOVERS[span]) for span in spans(topic, recruit)),
    )


def _choice(topic: Topic, option: str, recruit: Recruit) -> Choice:
    if (topic, option) == ("second service", THE_DRAFT):
        return Choice(option, "None: submit to the draft", "You go wherever you are sent.")
    if topic in ("service", "second service"):
        career = recruit.book.careers[option]
        return Choice(option, career.name, career.description)
    own = recruit.career or recruit.applying_to
    if topic in ("branch", "cross-training", "transfer") and own:
        branch = own.branches[option]
        name = branch.called(bool(recruit.facts[RANK])) or option
        return Choice(
            option, f"Stay in {name}" if branch is recruit.branch else name, branch.description
        )
    if isinstance(own, YearCareer) and (words := _by_year(topic, option, recruit, own)):
        return Choice(option, *words)
    if topic in _LABELS:
        return Choice(option, *_LABELS[topic][option])
    if option in recruit.gained:
        return Choice(option, option, f"You have {rated(option, recruit.rating(option))}.")
    return Choice(option, {"yes": "Yes", "no": "No"}.get(option, option))


def _by_year(
    topic: Topic, option: str, recruit: Recruit, career: YearCareer
) -> tuple[str, str] | None:
    match topic:
        case "schooling" if option == NO_SCHOOLING:
            return "No, join now", ""
        case "schooling":
            return option, career.schooling[option].description
        case "navy":
            return option, career.navies[option].description
        case "skill table":
            label = f"{option} skills" if option == career.branch_table else option
            return label, _KINDS_OF_TABLE[career.kind_of(option)]
        case "course":
            return option.capitalize(), ""
        case "next assignment":
            chosen = aides_choices(career, recruit)[option]
            if not chosen:
                return "A command", ""
            # On a world the name is secret, and the description stands for it (ruling Y6).
            if option != chosen.name:
                return chosen.description or next(iter(chosen.stories), option), ""
            return option, chosen.description and f"{chosen.description}."
    return None
