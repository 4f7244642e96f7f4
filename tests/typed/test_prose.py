"""Whatever is written under a secret label is no data, and no player can tell that it is there."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.standard.skills import standard_skills
from muster.typed import read_characters
from tests.prose import LABELS, SHEET, lines

SKILLS = standard_skills()
NEXT = "\n\nKay 666666, Admin-1"


@settings(max_examples=300)
@given(st.sampled_from(LABELS), st.lists(lines, min_size=1, max_size=6))
def test_prose_changes_no_value_and_is_kept_whole(label, prose):
    secret = "\n".join(prose).rstrip()
    reading = read_characters(f"{SHEET}\n{label}{secret}{NEXT}", SKILLS)
    assert reading.characters == read_characters(SHEET + NEXT, SKILLS).characters
    assert reading.referee_notes[0].endswith(secret.strip())
    assert reading.referee_notes[1] == ""


@settings(max_examples=100)
@given(st.sampled_from(LABELS), st.lists(lines, min_size=1, max_size=4))
def test_a_secret_in_a_rosters_notes_cell_changes_no_value_and_is_kept_whole(label, prose):
    secret = "\n".join(prose).rstrip()
    cell = f"tall\n{label}{secret}".replace('"', '""')
    reading = read_characters(f'Name,Notes,UPP\nJo,"{cell}",777777', SKILLS)
    assert reading.characters == read_characters("Jo 777777\nNotes: tall", SKILLS).characters
    assert reading.referee_notes[0].endswith(secret.strip())


@pytest.mark.parametrize(
    "label",
    [
        "**Secret:**",
        "**GM notes**:",
        "__Hidden:__",
        "*Secret:*",
        "- Secret:",
        "> GM:",
        "1. Secret:",
    ],
)
def test_a_mark_in_markdown_covers_the_rest_of_its_cell(label):
    secret = f"{label} owes money\nis a spy"
    reading = read_characters(f'Name,Notes,UPP\nJo,"tall\n{secret}",777777', SKILLS)
    assert reading.characters[0].notes == ("tall",)
    assert reading.referee_notes == [secret]
