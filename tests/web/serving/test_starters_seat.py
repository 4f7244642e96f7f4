"""The seat of whoever starts Muster, whose link is replaced at each start."""

import shutil

import pytest

from muster.app.game import Game
from muster.app.seats import links


def start(game):
    """Return the token of the link that `serve` would print."""
    with game.command("link") as play:
        return links.server_link(play).removeprefix("/join/")


@pytest.fixture
def files(campaign):
    """The campaign, a copy of it, and a session that the printed link has opened in the copy."""
    game = Game(campaign.path)
    token = start(game)
    game.read()
    copy = Game(shutil.copy(campaign.path, campaign.path.with_name("copy.muster")))
    return game, copy, links.sign_in(copy, token)[1]


@pytest.mark.parametrize("copy_is_served", [False, True])
def test_revoking_the_printed_link_signs_out_browsers_that_used_it_in_a_copy(
    campaign, files, copy_is_served
):
    game, copy, session = files
    campaign("link --revoke 1")
    game.read()
    if copy_is_served:
        assert links.seat_of(copy, links.sign_in(copy, start(copy))[1])
    assert links.seat_of(copy, session) is None
    assert links.seat_of(copy, links.server_session(copy))
    assert links.seat_of(copy, session) is None


def test_starting_either_file_signs_nobody_out_of_the_other(files):
    game, copy, session = files
    own = links.server_session(game)
    for each in (game, copy):
        start(each)
        each.read()
    assert links.seat_of(copy, session)
    assert links.seat_of(game, own)
