import html
import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pytest

from puzzlequest.grading.course.handout.packages import WHEEL
from puzzlequest.grading.course.handout.student import student_files
from puzzlequest.grading.edition import MAZE, SLIDE, read_edition
from puzzlequest.grading.maze.expected.support import support_module
from puzzlequest.grading.maze.rules import rules as maze_rules
from puzzlequest.grading.settings import SPECIFIED
from puzzlequest.grading.slide.rules import rules as slide_rules
from puzzlequest.grading.wording import Wording
from tests.grading.maze_samples import faulty
from tests.support import ROOT, run

OWN_EDITION = """
title = "Finding Zoë"
file_name = "quest.py"
[marks]
docstrings = 0
[penalties]
late = "10%"
[messages]
win = "Hurrah!"
[characters]
wall = "█"
"""


def text_of(name):
    return Path(name).read_text(encoding="utf-8")


def everything_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def bare_python(*arguments):
    command = [sys.executable, "-E", "-S", "-B", *arguments]
    return subprocess.run(command, cwd="a/student", input=b"", capture_output=True, check=True)


@pytest.mark.parametrize(("game", "name"), [("maze", "a1.py"), ("slide", "starter.py")])
def test_the_starter_runs_on_a_bare_python_and_gets_0(cli, game, name):
    assert cli(f"handout {game} --out a").exit_code == 0
    bare_python(name)
    result = json.loads(cli(f"grade {game} a/student/{name} --json").stdout)
    assert (result["score"], result["passed"]) == (0, False)


@pytest.mark.parametrize("specified", [MAZE, SLIDE], ids=["maze", "slide"])
def test_the_assignment_file_changes_nothing_and_each_setting_in_it_works(cli, save, specified):
    cli(f"handout {specified.game} --out a")
    assert read_edition("a/assignment.toml", specified) == specified
    save(re.sub(r"(?m)^#(?=\w)", "", text_of("a/assignment.toml")), "a/assignment.toml")
    edition = read_edition("a/assignment.toml", specified)
    assert edition.scheme.parts == (*specified.scheme.parts, ("style", 3, 0))
    assert edition.wording == specified.wording
    assert cli(f"handout {specified.game} --out a").exit_code == 0
    readme = text_of("a/student/README.txt")
    assert "It is due on 01 March 2030 at 17:00." in readme
    assert ("Work alone" in readme, "PuzzleQuest" in readme) == (True, False)
    assert not Path("a/student/self-check").exists()


@pytest.mark.parametrize(("edition", "rules"), [(MAZE, maze_rules), (SLIDE, slide_rules)])
def test_the_handout_states_each_rule_that_a_fault_can_carry(edition, rules):
    readme = " ".join(student_files(edition, {})["README.txt"].decode().split())
    for rule in chain(*rules(edition).values()):
        assert " ".join(rule.split()) in readme
    assert "capital" in readme.lower()


@pytest.mark.parametrize(
    ("game", "rule", "setting"),
    [
        ("maze", "global", "[penalties]\nglobals = 1"),
        ("maze", "exit()", "[penalties]\nexit = 1"),
        ("slide", "defining a class", "[penalties]\nclasses = 1"),
        ("maze", "another name costs no marks", "[penalties]\nfile_name = 1"),
        ("maze", "docstring", "[marks]\ndocstrings = 0"),
        ("maze", "not marked", "[pokemon]\nG = 'Geodude'"),
    ],
)
def test_a_rule_is_stated_only_while_it_costs_marks(game, rule, setting, save):
    editions = SPECIFIED[game], read_edition(str(save(setting, "a.toml")), SPECIFIED[game])
    handouts = [student_files(replace(each, self_check=False), {}) for each in editions]
    stated = [rule.encode() in b"".join(files.values()) for files in handouts]
    is_a_penalty = "penalties" in setting and "no marks" not in rule
    assert stated == [not is_a_penalty, is_a_penalty]


def test_in_the_handouts_folder_a_student_gets_the_teachers_mark_and_replays(
    cli, save, monkeypatch
):
    save("# private\n[marks]\ninteract = 0\ndocstrings = 0\nmove = 6", "ours.toml")
    save(support_module(Wording()) + b"STEP = DIRECTION_DELTAS", "ours.py")
    marking = cli("handout maze --out a --assignment ours.toml --with ours.py").stdout
    program = faulty("wall_is_entered").replace("DIRECTION_DELTAS", "STEP")
    save(program, "DOWNLOAD/-rf.py"), save(program, "a/student/-rf.py")
    teachers = cli(re.search("yourself: puzzlequest (.*)", marking)[1].replace('"', "")).stdout
    replay = re.search("<pre>puzzlequest (.*)</pre>", text_of("marks/feedback/-rf.html"))[1]
    assert not any(b"private" in data for data in everything_in("a/student").values())

    monkeypatch.chdir("a/student")
    save("raise SystemError", "a/student/a1_support.py")
    students = cli("grade maze ./-rf.py").stdout
    assert "7.5/9" in teachers.partition("\n")[0]
    assert "7.5/9" in students.partition("\n")[0]
    assert f"puzzlequest {replay}\n" in students
    assert "Expected:" in cli(shlex.split(html.unescape(replay))).stdout


def test_a_teachers_own_paragraphs_survive(cli, save):
    cli("handout maze --out a")
    edited = text_of("a/student/README.txt") + "\nLabs are on Fridays, Zoë."
    save(edited.replace("\n", "\r\n").encode("utf-8-sig"), "a/student/README.txt")
    for title in ("First", "Second"):
        save(f"title = '{title}'\ninstructions = 'Work {{{{alone}}}}.'", "a/assignment.toml")
        assert cli("handout maze --out a").exit_code == 0
        readme = text_of("a/student/README.txt")
        assert readme.startswith(f"{title}\n\nWork {{{{alone}}}}.\n\n")
        assert readme.endswith(".\n\nLabs are on Fridays, Zoë.\n")
        assert readme.count("Fridays") == 1
    edited = f"Read this first.\n{readme}"
    save(edited, "a/student/README.txt")
    refused = cli("handout maze --out a")
    assert (refused.exit_code, text_of("a/student/README.txt")) == (2, edited)
    assert "as instructions" in " ".join(refused.stderr.split())


def test_the_students_files_are_in_the_editions_wording(cli, save):
    cli("handout maze --out a")
    save(OWN_EDITION, "a/assignment.toml")
    assert "with 9 autograder points" in cli("handout maze --out a").stdout
    assert text_of("a/student/example2.txt").endswith("Command: e\nHurrah!\n")
    assert "-0.9  for handing in late" in text_of("a/student/README.txt")
    assert not Path("a/student/a1.py").exists()
    bare_python("-c", "from quest import *; assert load_maze('maze1.txt')[:6] == WALL * 5 + '\\n'")


@pytest.mark.parametrize(("moves", "first"), [("gap", "up-r, down-f) > k"), ("tile", "-f) > j")])
def test_the_sliding_example_follows_the_edition(cli, save, moves, first):
    save(f"sizes = [15]\nmoves = '{moves}'", "ours.toml")
    cli("handout slide --out a --assignment ours.toml")
    example = text_of("a/student/example1.txt")
    assert "13 14 15" in example
    assert re.search("Enter your move.*", example)[0].endswith(first)


def test_a_teachers_support_file_goes_to_students_and_autograder(cli, save):
    save("WIN_TEXT = 'Got it!'\n", "ours.py")
    assert "--with" in cli("handout maze --out a --with ours.py").stdout
    assert text_of("a/student/a1_support.py") == "WIN_TEXT = 'Got it!'\n"
    assert text_of("a/student/example2.txt").endswith("Got it!\n")
    with zipfile.ZipFile("a/autograder.zip") as archive:
        assert archive.read("with/a1_support.py") == b"WIN_TEXT = 'Got it!'\n"


@pytest.mark.parametrize(
    "name", ["student/a1.py", "student/README.txt", "assignment.toml", "autograder.zip"]
)
def test_a_teachers_edits_are_never_lost(cli, save, name):
    cli("handout maze --out a")
    save("# mine", f"a/{name}")
    cli("handout maze --out a")  # this must not make the edited file count as ours
    before = everything_in("a")
    save("title = 'Another'", "other.toml")
    refused = cli("handout maze --out a --assignment other.toml")
    assert (refused.exit_code, everything_in("a")) == (2, before)
    assert str(Path("a", name)) in refused.stderr
    assert cli("handout maze --out a --assignment other.toml --force").exit_code == 0
    assert Path("a", name).read_bytes() != b"# mine"


def test_a_bad_assignment_file_writes_nothing(cli, save):
    save("game = 'slide'", "ours.toml")
    assert cli("handout maze --out a --assignment ours.toml").exit_code == 2
    assert not Path("a").exists()


def test_the_wheel_installs_what_the_package_needs(cli):
    cli("handout maze --out a")
    with zipfile.ZipFile(f"a/student/self-check/{WHEEL}") as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        found = re.findall(r"Requires-Dist: ([\w-]+)", archive.read(name).decode())
    needed = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]["dependencies"]
    assert {re.match(r"[\w-]+", line)[0] for line in needed} <= {*found}


def test_the_wheel_marks_both_games_and_plays_neither(cli, save, tmp_path):
    cli("handout maze --out a")
    shutil.unpack_archive(f"a/student/self-check/{WHEEL}", "site", "zip")
    from_the_wheel = {"PYTHONPATH": str(tmp_path / "site")}
    for game in (["maze", "maze1.txt"], ["slide"]):
        refused = run(*game, env=from_the_wheel)
        assert (refused.returncode, refused.stdout) == (2, "")
        assert "came with a handout" in refused.stderr
    source = b"".join(path.read_bytes() for path in Path("site").rglob("*.py"))
    assert not re.search(rb"(?m)^def (interact|print_maze|play_maze|run_slide)\(", source)

    assert "grade" in run("--help", env=from_the_wheel).stdout
    for game in ("maze", "slide"):
        marked = run("grade", game, save("print(1)"), "--json", env=from_the_wheel)
        assert marked.stdout == run("grade", game, tmp_path / "a1.py", "--json").stdout != ""


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@pytest.mark.parametrize("python_starts", [True, False])
def test_the_autograder_always_writes_results(cli, save, tmp_path, python_starts):
    save("[gradescope]\nvisibility = 'after_due_date'", "ours.toml")
    cli("handout maze --out a --assignment ours.toml")
    with zipfile.ZipFile("a/autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall("root/source")
    shutil.copy("root/source/run_autograder", "root")
    save("def get_position_in_direction(position, direction): return 0", "root/submission/a1.py")
    if python_starts:  # setup.sh needs the network, so this Python stands in for its own
        shutil.unpack_archive(f"root/source/{WHEEL}", "site", "zip")
        python = f'#!/bin/sh\nPYTHONPATH="{tmp_path}/site" exec "{sys.executable}" "$@"'
        save(python, "root/venv/bin/python").chmod(0o755)
        save("[marks]\ninteract = 0", "root/submission/self-check/maze.toml")
    subprocess.run(["bash", tmp_path / "root/run_autograder"], check=True, capture_output=True)
    results = json.loads(text_of("root/results/results.json"))
    shown = {test["name"]: test["visibility"] for test in results["tests"]}
    if python_starts:
        assert shown["interact"] == "after_due_date"
    else:
        assert shown == {"Needs a person": "after_published"}
