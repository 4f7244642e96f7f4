"""A player's evening in a browser that is not Chromium."""

from contextlib import ExitStack

import firefox
import pytest
from other_programs import eventually, require
from serving import Server


@pytest.fixture
def phone(tmp_path):
    require(firefox.PATH, firefox.MISSING)
    with ExitStack() as stack:
        yield firefox.Firefox(tmp_path / "profile", stack)


def test_a_player_enlists_plays_and_catches_up_after_the_stream_is_cut(phone, campaign, referee):
    with ExitStack() as stack:
        server = Server(campaign.path)
        stack.callback(server.stop)
        phone.ask(
            "Navigate", url=server.address + campaign("link --invite Sam --world Harrow").strip()
        )
        phone.press("Join the game")
        phone.press("Roll my character")
        phone.press("Harrow Rangers")
        phone.sees("accepted")
        while "mustered out" not in phone.text():
            step = phone.run("document.querySelector('.step').id")
            phone.press(
                phone.run("[...document.querySelectorAll('.step .choices b')].at(-1).innerText")
            )
            eventually(lambda step=step: phone.run("document.querySelector('.step').id") != step)
        phone.type("Name", "Ro Vance")
        phone.press("Join the party")
        phone.sees("Ro Vance joins the campaign")
        assert "HUSH" not in phone.run("document.documentElement.outerHTML")

        referee.submit("/referee/task", difficulty=8, ask=campaign.id("Vance"), note="the ledge")
        phone.press("Roll the dice")
        phone.sees("Ro Vance (the ledge) tries")
        campaign("award medical --who Vance --wait")
        phone.press("Roll for Medical")
        phone.sees("rolls to improve")

        phone.press("Add a possession")
        phone.type("Possession", "Snowsh")
        server.stop()
        phone.sees("not answering")
        campaign("note 'The avalanche comes down.'")
        campaign("wound Vance str=1")
        server = Server(campaign.path, server.port)
        stack.callback(server.stop)
        phone.sees("The avalanche comes down.")
        eventually(lambda: "not answering" not in phone.text())
        assert phone.run("document.querySelectorAll('.upp .lowered').length") == 1
        phone.type("Possession", "oes")
        phone.press("Add it")
        phone.sees("Ro Vance gets Snowshoes.")
        assert phone.run("document.documentElement.scrollWidth <= innerWidth")
    assert [each["event"] for each in campaign.json("log")].count("task") == 1
