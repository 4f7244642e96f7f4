"""What the help puts first, and what a message may name."""

import ast
import re
from pathlib import Path

import muster
from muster.cli.main import EVENING, MODULES, OTHERS

SOURCE = Path(muster.__file__).parent
# These speak only in the terminal that the server was started from.
TERMINAL = ("cli/", "web/serving/server.py")


def test_the_help_names_every_command_once_and_an_evenings_first(muster):
    assert sorted([*EVENING, *" ".join(OTHERS.values()).split()]) == sorted(MODULES)
    described = re.findall(r"(?m)^  ([a-z]+)  ", muster("--help"))
    assert described[:2] == ["open", "task"]
    assert len(described) < 10


def test_no_list_of_subcommands_cuts_a_description_short(muster):
    lists = [muster(f"{name} --help").partition("Commands:")[2] for name in MODULES]
    assert any(lists)
    assert [each for each in lists if "..." in each] == []


def messages(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [str(node.value) for node in texts if node not in docstrings]


def test_nothing_that_a_browser_can_be_told_names_a_command_or_a_flag():
    files = [
        p for p in SOURCE.rglob("*.py") if not p.relative_to(SOURCE).as_posix().startswith(TERMINAL)
    ]
    told = [text for path in files for text in messages(path)]
    assert len(told) > 1000
    assert [text for text in told if re.search(r"`[a-z][^`]*`|(^|[ (])--[a-z]", text)] == []
