"""What every event is made from."""

from msgspec import Struct

# In place of an id, for someone who rolls or is hit without joining the campaign.
PASSERBY = "passer-by"


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Personal(Fact, frozen=True):
    """Something that happens to one character. `who` is an id, since names change."""

    who: str
