"""Reading a player's pages through an HTTP client."""

import re

from plain_text import text_of_pdf

PAGES = (
    "/player",
    "/player/chronicle",
    "/player/history",
    "/player/recap",
    "/player/chronicle?gains=yes",
    # A search is echoed, so these are only parts of the secrets.
    "/player/chronicle?words=hus",
    "/player/chronicle?words=secret",
    "/player/chronicle?words=forger&adventure=Open",
)
FORMATS = ("text", "markdown", "csv", "twodsix")


def all_that_is_seen(player):
    seen = [player.read(path) for path in PAGES]
    seen += [player.read(f"/player/sheet?format={format}") for format in FORMATS]
    return "\n".join([*seen, text_of_pdf(player.get("/player/sheet").content)])


def in_sight(player):
    section = re.search(r'id="in-sight".*?</section>', player.read("/player"), re.DOTALL)[0]
    return " ".join(re.sub(r"^.*</h2>|<.*?>", "", section, flags=re.DOTALL).split())


def first_offered(choices, *preferred):
    """The first of the preferred choices that is on offer, or else the first choice."""
    return next(each for each in (*preferred, *choices) if each in choices)
