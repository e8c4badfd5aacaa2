import json
import os
import re
from pathlib import Path
from random import Random

import pytest

from puzzlequest import check_maze, generate_maze
from puzzlequest.formats.maze.check import check_text
from tests import maze_oracle as oracle
from tests.support import MAZE1


def test_the_verdict_is_that_of_the_specification():
    random, verdicts = Random(1), []
    for seed in range(400):
        text = generate_maze(7, 6, seed=seed, loops=1).text
        for _ in range(random.randint(1, 2)):
            place = random.randrange(6), random.randrange(7)
            text = oracle.put(text, place, random.choice("##  ZRP.A"))
        report = check_text(text)
        assert report.valid == oracle.is_valid(text), text
        if report.valid:
            figures = oracle.shortest(text), oracle.dead_ends(text), len(oracle.where(text, "ZR"))
            assert (report.length, report.dead_ends, report.hazards) == figures
            assert report.size == (7, 6)
        verdicts.append(report.valid)
    assert 50 < sum(verdicts) < 350


@pytest.mark.parametrize(
    ("text", "problems"),
    [
        ("#  ##\n# P  \n  PP#\n### #", [
            (1, 2, "top border"), (2, 5, "right border"), (3, 1, "left border"),
            (3, 3, "another goal"), (3, 4, "another goal"), (4, 4, "bottom border"),
        ]),
        (MAZE1.replace("  ", " "), [(2, 4, "4 squares"), (4, 4, "4 squares")]),
        ("Title\n  #####\n  ##\t?#\n  #####", [
            (3, 4, "holds '#'"), (3, 5, "a tab"), (3, 6, "'?' is no"), (None, None, "no goal"),
        ]),
        ("xxxxx\nxa.Px\nx.xex\nxxxxx", [
            (1, 1, "(the first of 15): write # for a wall"), (2, 2, "floor or the start"),
            (2, 3, "(the first of 2)"), (3, 4, "P for the goal"),
        ]),
        ("#####\n# ??#\n#P###\n#####", [(2, 3, "'?'"), (2, 4, "'?'")]),
        ("# # # #\n#   P #\n# # # #", [(1, 2, "spacing")]),
        ("####\n# P#\n\n####", [(3, 1, "empty line")]),
        ("####\n # P#\n####", [(2, 2, "indented")]),
        ("###\n#P#\n###", [(2, 2, "holds 'P'")]),
        ("###", [(None, None, "no goal"), (None, None, "no square at (1, 1)")]),
        (f"Start: (3, 1)\n{MAZE1}", [(1, 1, "starts at (1, 1)")]),
        ("", [(None, None, "no maze")]),
        ("#####\n# #P#\n#Z###\n#####", [(2, 4, "walls cut the goal at (1, 3) off")]),
        ("## ##\n# #P#\n#####", [(1, 3, "top border"), (2, 4, "walls cut")]),
        ("#######\n# DZDP#\n# ### #\n#  Z  #\n#######", [
            (4, 4, "hazards block every route: remove the Zubat at (3, 3)"),
        ]),
        ("######\n# WRP#\n######", [
            (2, 3, "Weedle at (1, 2) (1 of 2"), (2, 4, "Rattata at (1, 3) (2 of 2"),
        ]),
    ],
)  # fmt: skip
def test_every_problem_is_listed_at_its_place(text, problems):
    found = check_text(text).problems
    assert [(problem.line, problem.column) for problem in found] == [p[:2] for p in problems]
    assert all(part in problem.message for problem, (*_, part) in zip(found, problems, strict=True))


def test_the_list_stops_at_its_limit_and_says_so():
    problems = check_text("\n".join(["#" * 1103, "# " + "P" * 1100 + "#", "#" * 1103])).problems
    assert len(problems) == 1001
    assert problems[-1].message == "there are more problems than these 1,000"


def test_a_maze_can_be_checked_without_a_file():
    assert check_maze(generate_maze(9, 7, seed=1, hazards=2)).hazards == 2


def test_the_command_reports_on_each_file_and_the_highest_status_wins(cli):
    Path("good.txt").write_text(MAZE1)
    Path("bad.txt").write_text("#####\n# ZP#\n#####")
    assert cli("check maze good.txt").exit_code == 0
    done = cli("check maze bad.txt good.txt")
    assert (done.exit_code, done.stderr) == (1, "")
    assert done.stdout == (
        "bad.txt, line 2, column 3: hazards block every route: remove the Zubat at (1, 2)\n"
        "    # ZP#\n"
        "      ^\n"
        "bad.txt: not valid: 1 problem\n"
        "good.txt: valid: 5x5, shortest win 4 moves, 1 dead end, 1 hazard\n"
    )
    done = cli("check maze maze1.txt bad.txt - --json", stdin=MAZE1)
    missing, bad, good = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 2  # though a bundled maze has that name
    assert done.stderr == f"Error: {missing['error']}\n"
    assert (missing["file"], missing["valid"], missing["problems"]) == ("maze1.txt", None, [])
    assert (bad["valid"], bad["length"]) == (False, None)
    assert [(p["line"], p["column"]) for p in bad["problems"]] == [(2, 3)]
    assert good == {
        "file": "-", "valid": True, "problems": [],
        "width": 5, "height": 5, "length": 4, "dead_ends": 1, "hazards": 1,
    }  # fmt: skip


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no control character in a name")
def test_a_file_name_and_a_row_reach_the_terminal_escaped(cli):
    Path("a\x1b.txt").write_text("######\n# \u6f22\x1bP#\n######", encoding="utf-8")
    lines = cli(["check", "maze", "a\x1b.txt"]).stdout.splitlines()
    assert lines[3].startswith("a\\x1b.txt, line 2, column 4: '\\x1b' is no square")
    assert lines[4:6] == ["    # \u6f22\\x1bP#", "        ^"]


def test_the_caret_stands_under_the_place_in_a_long_row_and_after_an_escape(cli):
    text = "\n".join(["#" * 300, "# P" + "#" * 200 + "\x1b" + "#" * 96, "#" * 300])
    _, row, caret, _ = cli("check maze -", text).stdout.splitlines()
    assert re.fullmatch(r" +\.\.\.#+\\x1b#+\.\.\.", row)
    assert len(row) < 90
    assert caret.index("^") == row.index("\\")


@pytest.mark.parametrize(
    "banner", ["*****", "***\nMy maze\n***", "#######\n# One #\n#######", "Safe"]
)
def test_a_valid_maze_under_a_banner_is_valid_only_with_its_lines(banner, tmp_path):
    (path := tmp_path / "maze.txt").write_text(f"{banner}\n{MAZE1}")
    first = banner.count("\n") + 2
    assert check_maze(path).problems[0].line < first
    assert check_maze(path, lines=(first, first + 4)).length == 4
    assert not check_maze(path, lines=(1, first + 4))
