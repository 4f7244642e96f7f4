"""Files that are not Unicode, at every door by which a file comes in."""

from pathlib import Path

import pytest

NAME = "Łucja Żak"
FILES = {
    "party.txt": f"{NAME} 777777 Pilot-1",
    "world.toml": f'format = 1\nname = "{NAME}"',
    "sector.tab": f"Hex\tName\tUWP\n0101\t{NAME}\tC867741-8\n",
}


@pytest.mark.parametrize(
    "command",
    [
        "read party.txt",
        "sheet party.txt --format text",
        "task 8 --who party.txt --skill pilot",
        "odds 8 --who party.txt --skill pilot",
        "-c game.muster add party.txt",
        "-c game.muster world add world.toml",
        "world describe world.toml",
        "roll --world world.toml",
        "world list sector.tab",
        "world new 0101 --sector sector.tab",
    ],
)
def test_a_terminal_names_the_cause_and_takes_an_encoding(muster, command):
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="cp1250")
    muster("-c game.muster new")
    guessed = muster.run(command)
    assert "not saved as Unicode" in guessed.stderr and "--encoding" in guessed.stderr
    named = muster.run(f"{command} --encoding cp1250")
    assert NAME in named.stdout and "Unicode" not in named.stderr


def test_an_encoding_that_cannot_be_right_is_refused(muster):
    japanese = "山田　太郎 777777".encode("shift-jis")
    assert "name its encoding. Use --encoding" in muster.error("read -", japanese)
    assert "山田 太郎" in muster("read - --encoding shift-jis", japanese)
    assert "not saved as utf-8" in muster.error("read - --encoding utf-8", japanese)
    for unknown in ("klingon", "base64"):
        assert "no encoding called" in muster.error(f"read - --encoding {unknown}", japanese)


@pytest.mark.parametrize(
    ("path", "field", "name"),
    [
        ("worlds/add", "file", "world.toml"),
        ("sectors/add", "sector", "sector.tab"),
    ],
)
def test_a_browser_names_the_cause_and_takes_an_encoding(referee, campaign, path, field, name):
    form = {"files": {field: (name, FILES[name].encode("cp1250"))}}
    guessed = referee.submit(f"/referee/{path}", **form).text
    assert "not saved as Unicode" in guessed and "--" not in guessed
    assert "Unicode" not in referee.submit(f"/referee/{path}", encoding="cp1250", **form).text
    assert NAME in campaign("world find 0101" if field == "sector" else "log")
