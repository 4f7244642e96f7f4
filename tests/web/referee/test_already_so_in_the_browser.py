"""A form that asks for what is already so is answered with a notice, and not with an error."""

import pytest


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/character/Hotjets/edit", {}),
        ("/character/Hotjets/heal", {}),
        ("/character/Nox/group", {"group": ""}),
        ("/groups/clear", {}),
        ("/college/leave", {"who": "Hotjets"}),
        ("/adventure/end", {}),
        ("/world/rename", {"name": "Harrow", "to": "Harrow"}),
    ],
)
def test_a_form_that_changes_nothing_succeeds_and_says_so(campaign, referee, path, fields):
    log = campaign("export")
    answer = referee.send_form(f"/referee{path}", **fields)
    assert answer.status_code == 200
    assert "Nothing was changed." in answer.text
    assert campaign("export") == log
