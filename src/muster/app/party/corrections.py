"""Saving corrections to a sheet without overwriting what changed while they were being typed."""

from collections.abc import Mapping
from typing import NamedTuple

from muster.app.game import Play
from muster.app.party import edits
from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.views.campaign.fields import field_values, field_words


class Correction(NamedTuple):
    """What the referee typed in a field, and what the field showed when they began."""

    was: str
    typed: str


def overtaken(member: Member, corrections: Mapping[str, Correction]) -> dict[str, str]:
    """Return the present value of each corrected field that someone else has changed since."""
    values = field_values(member.sheet, member.standing)
    return {
        field: now
        for field, correction in corrections.items()
        if (now := values.get(field, "")) not in correction
    }


def apply(play: Play, member: Member, corrections: Mapping[str, Correction]) -> None:
    """Make all the corrections, or none if any would overwrite someone else's change."""
    if fields := list(overtaken(member, corrections)):
        raise MusterError(
            f"Nothing was saved, because {member.name}'s {' and '.join(map(field_words, fields))} "
            "changed while you were typing. Choose which value to keep."
        )
    edits.edit(play, member, {field: each.typed for field, each in corrections.items()})
