"""What each release printed still reads back the same. See `released`.

The parties are rolled ones, some with their histories, and some with awkward names, possessions
and notes, as text, Markdown, CSV and JSON.
"""

import re

import pytest
from released import FORMATS, as_released, recorded

from muster.standard.skills import standard_skills
from muster.typed import read_characters


@pytest.mark.parametrize("version", FORMATS)
def test_every_sheet_comes_back_with_only_its_secrets_held_back(version):
    for party in recorded(version, "sheets"):
        sheets = [as_released(version, sheet) for sheet in party["sheets"]]
        notes = party.get("referee_notes", [""] * len(sheets))
        for text in party["texts"]:
            reading = read_characters(text, standard_skills())
            assert [as_released(version, sheet) for sheet in reading.characters] == sheets, text
            # Muster 0.2.0 lost the secret notes that it had printed under `Progress:`.
            regained = re.findall(r"(?m)^  Referee's notes: (.*)", text) if version == 2 else []
            kept = [each.splitlines() for each in reading.referee_notes]
            assert set(regained) <= {line for each in kept for line in each}
            kept = [[line for line in each if line not in regained] for each in kept]
            assert kept == [each.splitlines() for each in notes], text
