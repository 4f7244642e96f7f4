"""What a newcomer is likely to type first."""

import pytest


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("task 8 --who Pilot-1 --who Pilot-2", "one --who"),
        ("-c game.muster voyage post pilot --who Al --who Bo", "one --who"),
        ("-c one.muster -c two.muster show", "one --campaign"),
        ("show -c game.muster", "-c goes before the command"),
        ("-c game.muster account --json show fund", "Put --json after `show`"),
        ("roll -n2 -n 3", "one -n, and was given 2"),
        ("roll -n 1 --seed=1 --seed 2", "one --seed, and was given 2"),
        ("help", "muster --help"),
        ("task 8 Al pilot", "--who Dan --skill"),
    ],
)
def test_a_slip_is_answered_with_the_right_form(muster, command, message):
    assert message in muster.error(command)


def test_new_takes_the_file_as_an_argument(muster):
    muster("new game.muster --date 100-1107")
    assert muster.json("-c game.muster party")[0]["date"] == "100-1107"


def test_the_two_dice_of_a_throw_may_be_added_up(muster):
    assert muster.json("task 8 --who Pilot-1 --dice '3 + 4'")[0]["roll"] == 7


def test_a_value_that_looks_like_an_option_is_no_repeat(muster):
    muster("-c game.muster new --name --name")
    assert "--secret --secret" in muster("-c game.muster note -- --secret --secret")
