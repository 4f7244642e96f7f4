"""Telling the referee which way a world's careers are served, where that is not plain."""

from collections.abc import Iterable, Iterator

from muster.worlds.ways import Way

NOBODY_ENLISTS = "With 0 terms nobody enlists, so the service and branch play no part."


def against_the_rules(ways: Iterable[Way], tables: str) -> str:
    """Name the careers that are not served the way these tables say. Players may be told this."""
    other, how = ("by term", "term by term") if tables == "yearly" else ("by year", "year by year")
    names = ", ".join(way.name for way in ways if way.served == other)
    return names and f"Served {how}, as the world has written them: {names}."


def ways_in_words(ways: Iterable[Way]) -> Iterator[str]:
    for way in ways:
        name, keys = way.name, ", ".join(way.term_keys)
        if way.served == "by year":
            yield f"{name}: always year by year, as the world has written it."
        elif way.served == "by term":
            lost = keys or "changes"
            yield f"{name}: always term by term, since Books 4 and 5 would ignore its {lost}."
        elif keys:
            stories = " Stories are told either way." * ("assignments" in way.term_keys)
            yield f"{name}: the yearly tables use its yearly section, and not its {keys}.{stories}"
