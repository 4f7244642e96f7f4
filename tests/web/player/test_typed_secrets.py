"""A secret typed under a character makes no difference to anything that its player can see."""

import re

import pasting
from hypothesis import given, settings
from hypothesis import strategies as st
from phone_pages import all_that_is_seen

from tests.prose import LABELS, SHEET, lines


def test_no_page_or_download_differs(browse, referee, campaign):
    def seen_after_adding(text, add):
        add(text)
        seen = [all_that_is_seen(browse(f"'{name}'")) for name in ("Jo Kay", "Hotjets")]
        seen = [re.sub(r'data-seat="\d+"|\b[0-9a-f]{12}\b', "an id", each) for each in seen]
        notes = campaign.sheet("Jo Kay")["referee_notes"]
        campaign("undo")
        return seen, notes

    def in_the_terminal(text):
        campaign("add -", text)

    def in_the_browser(text):
        pasting.add(referee, text)

    plain, _ = seen_after_adding(SHEET, in_the_terminal)
    assert "Pilot" in plain[0]

    @settings(max_examples=6)
    @given(
        st.sampled_from(LABELS),
        st.lists(lines, min_size=4, max_size=8),
        st.sampled_from([in_the_terminal, in_the_browser]),
    )
    def check(label, prose, add):
        secret = "\n".join(prose)
        seen, notes = seen_after_adding(f"{SHEET}\n{label}{secret}", add)
        assert seen == plain
        assert notes.endswith(secret.strip())

    check()
