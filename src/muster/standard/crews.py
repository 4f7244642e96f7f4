"""Ship's posts, and the crews and squads that can be rolled by name."""

import re
from functools import cache

from msgspec import Struct

from muster.rules.errors import MusterError
from muster.standard.data_files import shipped


class Berth(Struct, frozen=True):
    count: int
    role: str
    want: str
    # Requirements that are dropped, last first, if nobody is found who meets them.
    ideals: tuple[str, ...] = ()


class Crew(Struct, frozen=True):
    service: str | None
    berths: tuple[Berth, ...]


def parse_berth(typed: str) -> Berth:
    match = re.fullmatch(r"(?:([0-9]+) ?x? )?([^:]+):(.*)", " ".join(typed.split()))
    if not match:
        raise MusterError(
            f"'{typed}' is not a berth. Write it like '2 Gunner: Gunnery-1'.", "berth"
        )
    if match[1] and not re.fullmatch("[1-9][0-9]?", match[1]):
        raise MusterError(f"A berth is for 1 to 99 people, not {match[1]}.", "berth")
    want, *ideals = re.split(r"(?i)\bideally\b", match[3])
    each = filter(None, map(str.strip, re.split("[,;]", ",".join(ideals))))
    return Berth(int(match[1] or 1), match[2].strip(), want, tuple(each))


@cache
def standard_posts() -> dict[str, str]:
    return dict(shipped("crews")["posts"])


@cache
def standard_crews() -> dict[str, Crew]:
    return {
        name: Crew(crew["service"], tuple(map(parse_berth, crew["berths"])))
        for name, crew in shipped("crews")["crews"].items()
    }
