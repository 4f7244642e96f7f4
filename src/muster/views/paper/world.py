"""A world's handout for the players. Only a Handout reaches it, so no secret can (ruling W3)."""

from muster.views.paper.layout import Cell, PageRow, Text, heading, paragraph
from muster.views.paper.lettering import BOLD, GREY, Style
from muster.views.paper.pages import Pages, Printed, title_row
from muster.views.player.handout import CareerSummary, Handout

_PROFILE = Style(11, BOLD, GREY)
_PROSE = Style(11, spacing=1.45)
_CAREER = Style(11, BOLD)
_ABOUT = Style(10)
_BRANCH = Style(8.5, colour=GREY, spacing=1.45)


def world_handout(handout: Handout, paper: str) -> Printed:
    rows = [title_row(handout.name)]
    if handout.uwp:
        rows.append(paragraph(f"UWP {handout.uwp}", _PROFILE))
    rows += [paragraph(text, _PROSE, space_before=5) for text in _paragraphs(handout.description)]
    rows += [heading("Careers open to you", space_before=14), *map(_career, handout.careers)]
    pages = Pages("World handout", paper)
    pages.add(handout.name, rows)
    return pages.printed()


def _paragraphs(description: str) -> list[str]:
    """A world file's lines end where its editor's window did; only a blank line is a break."""
    lines = "\n".join(line.strip() for line in description.splitlines())
    return [" ".join(text.split()) for text in lines.split("\n\n") if text.strip()]


def _career(career: CareerSummary) -> PageRow:
    about = [Text(text, _ABOUT) for text in _paragraphs(career.description)]
    about += [
        Text(f"• {branch.name}: {' '.join(branch.description.split())}", _BRANCH)
        for branch in career.branches
        if branch.description
    ]
    if plain := [branch.name for branch in career.branches if not branch.description]:
        label = "Branches" if len(plain) == len(career.branches) else "Other branches"
        about.append(Text(f"{label}: {', '.join(plain)}", _BRANCH))
    return PageRow([Cell([Text(career.name, _CAREER)]), Cell(about, 3.2)], "underlined", padding=7)
