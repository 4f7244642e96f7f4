"""What players are told about a world: names and descriptions, and nothing else (ruling W3)."""

from msgspec import Struct

from muster.chargen.model import CareerBook


class CareerSummary(Struct, frozen=True):
    """A career, or one of its branches."""

    name: str
    description: str
    branches: tuple["CareerSummary", ...] = ()


class Handout(Struct, frozen=True):
    name: str
    uwp: str | None
    description: str
    careers: tuple[CareerSummary, ...]


def handout(book: CareerBook) -> Handout:
    careers = tuple(
        CareerSummary(
            career.name,
            career.description,
            tuple(
                CareerSummary(name, each.description)
                for name, each in career.branches.items()
                if name
            ),
        )
        for career in book.careers.values()
    )
    return Handout(book.world or "The Imperium", book.uwp, book.description, careers)


def handout_text(handout: Handout) -> str:
    """Return the handout as plain text, with each paragraph on one line."""

    def indented(text: str, by: int) -> list[str]:
        return [(" " * by + line).rstrip() for line in text.splitlines()]

    lines = [f"{handout.name} ({handout.uwp})" if handout.uwp else handout.name]
    lines += indented(handout.description, 0)
    for career in handout.careers:
        lines += ["", career.name, *indented(career.description, 2)]
        if any(branch.description for branch in career.branches):
            for branch in career.branches:
                lines += indented(": ".join(filter(None, (branch.name, branch.description))), 4)
        elif career.branches:
            lines.append(f"  Branches: {', '.join(branch.name for branch in career.branches)}")
    return "\n".join(lines)
