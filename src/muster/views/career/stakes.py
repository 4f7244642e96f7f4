"""The odds and table rows behind each choice. Never for the players of a secret world."""

from collections import Counter
from collections.abc import Sequence

from muster.chargen.model import TERM_YEARS, Result
from muster.chargen.mustering_out import parting_offers
from muster.chargen.player import THE_DRAFT, Topic
from muster.chargen.procedure import outlook
from muster.chargen.recruit import Recruit
from muster.chargen.year_model import COMMISSIONED_HONORS, HONORS, Schooling, YearCareer
from muster.rules.characters import CHARACTERISTICS

_CHANCES = {
    "enlistment": "enlist {}",
    "survival": "survive {}",
    "survival before assignment": "survive {}, before the term's assignment",
    "rank": "{} for rank and a skill roll",
    "admission": "be admitted {}",
    "graduation": "then graduate {}",
    "honors": "then win honors {}",
    "commission": "{} for a commission",
    "year": "survive a year's assignment {}",
    "worst year": "survive a year's assignment {} in the deadliest branch",
    "special": "special assignment {}",
    "command": "command {}",
    "decoration": "decoration {}",
}


def stakes(topic: Topic, option: str, recruit: Recruit) -> str:
    if topic == "second service":
        if option == THE_DRAFT:
            return ""
        topic = "service"
    career = recruit.book.careers[option] if topic == "service" else recruit.career
    career = career or recruit.applying_to
    if not career:
        return ""
    way = outlook(career)
    chances = way.chances(topic, option, recruit).items()
    parts = [_CHANCES[what].format(f"{chance:.0%}") for what, chance in chances]
    if isinstance(career, YearCareer):
        if topic == "schooling" and option in career.schooling:
            parts += _further_schooling(career, career.schooling[option])
    elif topic == "service" and _has_years(recruit):
        parts.append("served term by term, and not year by year")
    offers = way.offers(topic, option, recruit) or {
        "": parting_offers(topic, option, recruit, career)
    }
    for name, entries in offers.items():
        if (offer := ": ".join(filter(None, (name, _rows(entries))))) not in ("", option):
            parts.append(offer)
    if (topic, option) == ("reenlist", "yes") and (saves := recruit.aging_saves(TERM_YEARS)):
        targets = (f"{CHARACTERISTICS[save.characteristic]} {save.target}+" for save in saves)
        parts.append(f"aging throws {', '.join(targets)}")
    text = "; ".join(parts)
    return text[:1].upper() + text[1:] if chances else text


def _has_years(recruit: Recruit) -> bool:
    return any(isinstance(career, YearCareer) for career in recruit.book.careers.values())


def _further_schooling(career: YearCareer, first: Schooling) -> list[str]:
    """Say which schools can follow the `first`, and what each of them asks for."""
    routes = {first.name: "graduates"}
    if first.honors:
        routes[HONORS] = "graduates with honors"
        if first.grade or first.notc:
            routes[COMMISSIONED_HONORS] = "graduates with honors and a commission"
    return [
        f"{who} may apply to {school.name}"
        for school in career.schooling.values()
        if not first.after and (who := next((routes[k] for k in routes if k in school.after), ""))
    ]


def _rows(entries: Sequence[Result]) -> str:
    faces = Counter(entry.text for entry in entries)
    return ", ".join(text if n == 1 else f"{text} (x{n})" for text, n in faces.items())
