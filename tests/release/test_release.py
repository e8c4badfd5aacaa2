"""Today's code against what was recorded from each release, in a folder named for its commit."""

import json
import os
import pkgutil
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.cli.grade.folders import append, column, read, scores, state
from tests.release import surface
from tests.support import Terminal, run

RELEASES = [path.parent for path in sorted(Path(__file__).parent.glob("*/commands.json"))]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def fixture(release, name):
    return json.loads((release / f"{name}.json").read_text())


def each_command_line(name):
    cases = [
        pytest.param(line, released, id=f"{release.name} {line}")
        for release in RELEASES
        for line, released in fixture(release, name).items()
    ]
    assert cases
    return pytest.mark.parametrize(("line", "released"), cases)


@each_release
def test_commands_take_what_they_took(release):
    today = surface.commands()
    for command, parameters in fixture(release, "commands").items():
        for name, then in parameters.items():
            now = today[command][name]
            assert now["is_flag"] == then["is_flag"], (command, name)
            assert now["many"] >= then["many"], (command, name)
            assert set(now["choices"]) >= set(then["choices"]), (command, name)
            assert then["variable"] in (None, now["variable"]), (command, name)
        for name, now in today[command].items():
            assert now["required"] <= parameters.get(name, {}).get("required", False), name


@each_release
def test_names_take_the_arguments_that_they_took(release):
    for name, then in fixture(release, "names").items():
        value = pkgutil.resolve_name(name)
        if not then:
            continue
        now = surface.parameters(value)
        places = [each[:2] for each in then if each[1] != "KEYWORD_ONLY"]
        assert [each[:2] for each in now[: len(places)]] == places, name
        assert {each[0] for each in now} >= {each[0] for each in then}, name
        assert {each[0] for each in now if each[2]} <= {each[0] for each in then if each[2]}, name


@each_command_line("json_keys")
def test_json_keeps_its_keys_and_their_types(line, released, tmp_path):
    assert set(released) - set(surface.json_keys(surface.output(line, tmp_path))) == set()


@each_command_line("csv_columns")
def test_new_csv_columns_come_after_the_old(line, released, tmp_path):
    assert surface.csv_columns(surface.output(line, tmp_path))[: len(released)] == released


@each_command_line("seeded")
def test_plain_seeds_are_frozen(line, released, tmp_path):
    assert surface.output(line, tmp_path) == released


def finished_games(release):
    """Lay a release's database where the games are kept, and return its finished games."""
    for database in release.glob("*.sqlite3"):
        shutil.copyfile(database, Path(os.environ["PUZZLEQUEST_DATA_DIR"], database.name))
    return fixture(release, "games")["finished"]


def exported():
    done = run("stats", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@each_release
def test_finished_games_are_all_there(release):
    then = finished_games(release)
    assert then
    for old, new in zip(then, exported(), strict=True):
        assert old.items() <= new.items()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@each_release
def test_an_unfinished_game_is_resumed_and_won(release):
    then, resumed = finished_games(release), fixture(release, "games")["resumed"]
    with Terminal("play", "resume") as terminal:
        terminal.expect(resumed["shows"])
        terminal.type(resumed["keys"])
        terminal.expect("optimum")
        terminal.type("q")
        assert terminal.finish() == 0
    assert [(game["won"], game["length"]) for game in exported()[len(then) :]] == [
        (True, resumed["length"])
    ]


EDITION = "--assignment a1/assignment.toml"
TERM = {"101": "10", "102": "10", "103": "2.5", "104": "9.5", "105": "0.5", "106": ""}


@pytest.fixture
def term(cli, monkeypatch):
    """Unpack the term that the first release marked, and return a way to mark it again."""
    shutil.unpack_archive(Path(__file__).parent / "fb76b29/term.zip")
    return lambda line: cli(f"grade maze --jobs 1 --out marks {line}")


@pytest.mark.parametrize(
    "line",
    [EDITION, f"{EDITION} download --gradebook export.csv --overrides marks/overrides.csv"],
)
def test_a_marks_folder_opens_with_its_students_and_overrides(term, line):
    gradebook, overrides = read("marks/gradebook.csv"), read("marks/overrides.csv")
    assert "No mark has changed" in term(line).stderr
    assert scores("marks") == TERM
    assert (read("marks/gradebook.csv"), read("marks/overrides.csv")) == (gradebook, overrides)
    assert "student1_101_9001_feedback.py" in ZipFile("marks/feedback.zip").namelist()

    # The marks that the release put in the gradebook are ours, and its overrides judged its work.
    Path("export.csv").write_text(gradebook.replace("104,19", "104,12"))
    append("marks/overrides.csv", "101,total,9,\n")
    shutil.copyfile("download/student1_101_9001_a1.py", "student3_103_9010_a1.py")
    term("student3_103_9010_a1.py --gradebook export.csv")
    assert scores("marks") == TERM | {"101": "9", "103": ""}
    assert column("marks/gradebook.csv", "Maze (7)")[1:] == ["18", "20", "5", "12", "1", ""]


def test_a_marks_folder_asks_for_the_options_that_it_did_not_keep(term, cli):
    before = state("marks")
    assert "holds the maze" in cli("grade slide --out marks").stderr
    assert "change the marks of 101, 104" in " ".join(term("download").stderr.split())
    assert state("marks") == before
    Path("marks/overrides.csv").rename("elsewhere.csv")
    assert "change the marks of 102, 103, 105" in " ".join(term(EDITION).stderr.split())
    assert "2.5/10 -> needs a person" in term(f"{EDITION} --upgrade").stderr


@pytest.mark.parametrize("is_mute", [False, True])
def test_a_marks_folder_asks_even_if_all_the_work_is_new(term, is_mute):
    for program in Path("download").glob("*.py"):
        program.write_text("def f(:")
    if is_mute:  # as if the edition had only changed the wording
        Path("marks/class.html").unlink()
        for path in Path("marks/.puzzlequest/results").iterdir():
            path.write_text(read(path).replace('"late_per_day": 1.0', ""), "utf-8")
    assert "marked with an assignment file" in " ".join(term("download").stderr.split())


def test_a_marks_folder_without_its_table_loses_no_student(term):
    Path("marks/marks.csv").unlink()
    assert term(EDITION).exit_code == 2
    term(f"{EDITION} --upgrade")
    assert scores("marks") == TERM


def test_a_handout_is_made_again_with_its_settings(term, cli, monkeypatch):
    settings, names = read("a1/assignment.toml"), set(os.listdir("a1/student"))
    assert cli("handout maze --out a1").exit_code == 0
    assert read("a1/assignment.toml") == settings
    assert set(os.listdir("a1/student")) == names | {"self-check"}
    readme = read("a1/student/README.txt")
    assert readme.startswith("Maze\n")
    assert "-1  for each day late" in readme
    assert "A wall is in the way." in "".join(read(f"a1/student/example{n}.txt") for n in "123")
    monkeypatch.chdir("a1/student")
    shutil.copyfile("../../download/student1_101_9001_a1.py", "a1.py")
    assert cli("grade maze a1.py").stdout.startswith("a1.py: 10/10")


@pytest.mark.parametrize("name", ["a1.py", "README.txt"])
def test_a_handout_that_the_teacher_changed_is_left_as_it_is(term, cli, name):
    path = Path("a1/student", name)
    path.write_bytes(b"# Begin here.\n" + path.read_bytes())
    before = state("a1")
    assert f"{name}: move it" in " ".join(cli("handout maze --out a1").stderr.split())
    assert state("a1") == before
