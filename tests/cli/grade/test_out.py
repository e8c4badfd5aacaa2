import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from puzzlequest.grading.course import marks
from puzzlequest.grading.faults import Difference, Exchange, Fault
from puzzlequest.grading.results import Result
from puzzlequest.grading.scheme import Severity
from tests.cli.grade.folders import append, column, read, scores, state
from tests.grading.course.downloads import GAME, PDF, canvas, lay_out, zipped

EXPORT = "Student,ID,Maze (8)\n    Points Possible,,20\n" + "".join(
    f"学生\u3000{id},{id},\n" for id in (101, 102, 103, 104, 109)
)
FILES = canvas() | {"twostudent_LATE_102_9003_a1-1.py": GAME + "# unsettled"}
LINE = "class.zip --out o --gradebook export.csv --assignment e.toml"
SCORES = {"104": "", "101": "10", "103": "10", "102": "", "105": "", "109": ""}
HEADER = "student_id,part,mark,comment\n"


@pytest.fixture(autouse=True)
def _term(tmp_path):
    files = {"class.zip": zipped(FILES), "export.csv": EXPORT, "e.toml": "penalties.late = '10%'"}
    lay_out(tmp_path, files)


def write(files):
    lay_out(Path(), files)


def in_zip():
    with zipfile.ZipFile("o/feedback.zip") as archive:
        return archive.namelist()


def cells():
    return column("o/gradebook.csv", "Maze (8)")[1:]


def test_every_student_is_in_every_report(grade):
    done = grade(f"{LINE} --json")
    assert [json.loads(line)["student_id"] for line in done.stdout.splitlines()] == [*SCORES]
    assert scores() == SCORES
    assert read("o/marks.csv").startswith("\ufeffsubmission")
    assert column("o/marks.csv", "student")[0] == "学生 104"
    assert cells() == ["20", "", "20", "", ""]
    assert column("o/overrides.csv", "part") == ["total", "move", "total", "total"]
    for id in SCORES:
        assert f'href="feedback/{id}.html"' in read("o/class.html")
        assert [other for other in SCORES if f"({other})" in read(f"o/feedback/{id}.html")] == [id]
    assert "class.zip" not in read("o/feedback/103.html")
    with zipfile.ZipFile("o/feedback.zip") as archive:
        assert b"# 1. Needs a person" in archive.read("twostudent_LATE_102_9003_feedback.py")
    assert read("o/files/103/My Work/A1/a1.py") == GAME
    for words in ("5 students from Canvas", "no hand-in: 109 学生", "pages yourself: 104, 105"):
        assert words in done.stderr


def test_the_folder_needs_no_download_and_no_option_again(grade, marked, monkeypatch):
    write({"e.toml": "marks.move = 12", "ta.csv": HEADER + "104,total,3,"})
    grade(f"{LINE} --overrides ta.csv --seed 3")
    before = state()
    Path("class.zip").unlink()
    assert "No mark has changed" in grade("--out o").stderr
    assert (state(), len(marked)) == (before, 3)
    shutil.copytree(".", "moved", ignore=shutil.ignore_patterns("moved"))
    write({"moved/e.toml": "marks.move = 2"})
    monkeypatch.chdir("moved/o")
    assert "101 学生 101: 20/20 -> 10/10 (the assignment's settings)" in grade("--out .").stderr
    assert scores(".") == SCORES | {"104": "3"}


@pytest.mark.parametrize("name", ["fourstudent_104_9010_a1.py", "104.py", "104/a1.py"])
def test_a_late_hand_in_changes_its_student_alone_and_is_not_undone(grade, name):
    write({"e.toml": "", f"mail/{name}": GAME + "# minor"})
    grade(LINE)
    assert "104: needs a person -> 9.8/10 (new work)" in grade(f"mail/{name} --out o").stderr
    for download in ("class.zip", shutil.copy("class.zip", "again.zip")):
        assert "later work is here already: 104" in grade(f"{download} --out o").stderr
    assert (scores(), cells()[3]) == (SCORES | {"104": "9.8"}, "19.6")
    assert [path.suffix for path in Path("o/files/104").iterdir()] == [".py"]


def test_namesakes_are_told_apart_by_their_place_or_refused(grade):
    write({"c/T01/s1.py": GAME, "c/T02/s1.py": GAME, "s1.py": GAME + "# fatal"})
    grade("c --out o")
    assert "may be from T01/s1, T02/s1" in grade("s1.py --out o").stderr
    shutil.copyfile("s1.py", "c/T02/s1.py")
    grade("c/T02/s1.py --out o")
    assert scores() == {"T01/s1": "10", "T02/s1": "8"}


def test_sections_that_are_marked_in_turn_keep_their_namesakes_apart(grade):
    write({"T01/s1.py": GAME, "T02/s1.py": GAME + "# fatal", "late/s2.py": GAME + "# minor"})
    write({"T01/s2.py": GAME})
    grade("T01 --out o")
    assert "give all sections in one run" in " ".join(grade("T02 --out o").stderr.split())
    for section in ("T01 T02", "late", "T02"):
        assert grade(f"{section} --out o").exit_code in (0, 1)
    write({"late/s1.py": GAME + "# serious"})
    assert "may be from s1, T02/s1" in grade("late --out o").stderr
    assert scores() == {"s1": "10", "s2": "9.8", "T02/s1": "8"}


def test_earlier_work_comes_back_only_at_the_latest_path_or_after_a_removal(grade):
    write({"first/s1.py": GAME, "first/s2.py": GAME, "mail/s1.py": GAME + "# minor"})
    grade("first --out o"), grade("mail/s1.py --out o")
    shutil.copytree("first", "second")
    assert "later work is here already: s1." in grade("second --out o").stderr
    assert scores()["s1"] == "9.8"
    write({"mail/s1.py": GAME})
    assert "s1: 9.8/10 -> 10/10 (new work)" in grade("mail/s1.py --out o").stderr
    write({"other/s1.py": GAME + "# minor"})
    grade("--remove s1 --out o"), grade("other/s1.py --out o")
    assert scores()["s1"] == "9.8"


def test_overrides_add_up_and_reach_every_report(grade, marked):
    write({"a.csv": HEADER + "104,total,1,", "b.csv": HEADER + "109,total,0,"})
    grade(f"{LINE} --overrides a.csv")
    edited = read("o/overrides.csv").replace("move,,,", "move,1.5,Nearly <right>,")
    write({"o/overrides.csv": edited})
    done = grade("--out o --overrides b.csv --html all.html")
    assert "102: needs a person -> 8.5/10 (the overrides)" in done.stderr
    assert cells() == ["20", "17", "20", "2", "0"]
    assert all("Nearly &lt;right&gt;" in read(name) for name in ("o/feedback/102.html", "all.html"))
    assert (read("o/overrides.csv"), len(marked)) == (edited, 3)


@pytest.mark.parametrize("is_judged_first", [True, False])
def test_an_override_belongs_to_the_work_that_it_judged(grade, is_judged_first):
    grade(LINE)
    append("o/overrides.csv", "104,total,0,Send code\n109,total,0,\n102,days_late,0,\n")
    if is_judged_first:
        grade("--out o")
    write({f"new/s_LATE_{id}_9100_a1.py": GAME + "pass" for id in (102, 104, 109)})
    done = grade("new --out o")
    assert scores() == SCORES | {"102": "10"}
    assert "--confirm 104 --confirm 109" in done.stderr
    assert "Send code" not in read("o/feedback/104.html")
    write({"o/overrides.csv": read("o/overrides.csv").replace("104,total,0,Send code\n", "")})
    assert "109: needs a person -> 0/10 (--confirm)" in grade("--out o --confirm 109").stderr
    grade("--out o")
    assert scores() == SCORES | {"102": "10", "104": "9", "109": "0"}


def test_days_of_lateness_need_a_person_where_they_matter(grade):
    write({"e.toml": "penalties.late_per_day = 1", "c/s_LATE_1_1_a1.py": GAME, "c/s2.py": GAME})
    assert "not known by how many days" in grade("c --assignment e.toml --out o").stdout
    assert scores() == {"1": "", "s2": ""}
    assert column("o/overrides.csv", "part") == ["days_late"] * 2
    append("o/overrides.csv", "1,days_late,3,\ns2,days_late,0,\n")
    grade("--out o")
    assert scores() == {"1": "7", "s2": "10"}
    assert grade("c/s2.py --assignment e.toml").exit_code == 0


def test_the_excused_need_nobody(grade):
    write({"export.csv": EXPORT.replace("104,\n", "104,EX\n").replace("109,\n", "109,N/A\n")})
    assert "For a person to settle: 102 (move), 105 (total)\n" in grade(LINE).stderr
    assert cells()[3:] == ["EX", "N/A"]
    assert column("o/marks.csv", "result")[0] == "excused"


def test_only_our_own_marks_give_way_in_the_gradebook_unless_asked(grade):
    grade(LINE)
    imported = read("o/gradebook.csv").replace("101,20", "101,20.00").replace("103,20", "103,15")
    write({"export.csv": imported.replace("102,\n", "102,17\n")})
    append("o/overrides.csv", "101,total,9,\n")
    assert "103 has 15, not 20" in grade("--out o").stderr
    assert cells()[:3] == ["18", "17", "15"]
    for line in ("--out o --replace-marks", "--out o"):
        grade(line)
        assert cells()[:3] == ["18", "17", "20"]


def test_the_column_is_remembered_when_the_export_grows(grade):
    grade(LINE)
    write({"new.csv": "Student,ID,Quiz (9),Maze (8)\nPoints Possible,,5,20\nA,101,,\n"})
    grade("--out o --gradebook new.csv")
    assert read("o/gradebook.csv").endswith("A,101,,20\n")


def test_a_student_is_removed_until_a_path_brings_them_back(grade):
    grade(LINE)
    append("o/overrides.csv", "101,total,4,\n")
    write({"o/files/103/My Work/A1/a1.py": "mended"})
    done = grade("--out o --remove 101 --remove 103")
    assert "101: 10/10 -> in no report (--remove)" in done.stderr
    assert "no hand-in: 109 " in grade("--out o").stderr
    assert [*scores()] == ["104", "102", "105", "109"]
    assert not any(map(Path.exists, map(Path, ["o/feedback/101.html", "o/files/101"])))
    assert read("o/files/103/My Work/A1/a1.py") == "mended"
    assert "101: 4/10 (new student)" in grade(LINE).stderr


def test_removing_a_member_keeps_the_group_that_has_their_number(grade):
    rows = "".join(f"Participant {id},Student {id},Submitted for grading,A,,10\n" for id in (1, 2))
    worksheet = f"Identifier,Full name,Status,Group,Grade,Maximum Grade\n{rows}"
    write({"m/A_2_assignsubmission_file/a1.py": GAME, "w.csv": worksheet})
    grade("m --out o --gradebook w.csv")
    for id, other in ("12", "21"):
        grade(f"m --out o --remove {id}")
        grade("--out o")
        assert scores() == {other: "10"}


@pytest.mark.parametrize("id", "178", ids=["a member", "the group's number", "in another group"])
def test_neither_a_plain_file_nor_an_absent_student_replaces_a_groups_work(grade, id):
    rows = "Participant 1,S 1,A,\nParticipant 2,S 2,A,\nParticipant 7,S 7,B,\nParticipant 8,S 8,B,"
    worksheet = f"Identifier,Full name,Group,Grade\n{rows}"
    write({"A_7_assignsubmission_file/a1.py": GAME, "w.csv": worksheet, f"{id}.py": "# fatal"})
    grade("A_7_assignsubmission_file --out o --gradebook w.csv")
    assert "may be a group's work" in grade(f"{id}.py --out o").stderr
    assert "No mark has changed" in grade("--out o").stderr
    assert scores() == {"1": "10", "2": "10", "7": "", "8": ""}


@pytest.mark.parametrize(
    "steps",
    [
        [("late", ""), ("", ""), ("--gradebook friday.csv", "9")],
        [("--gradebook friday.csv", ""), ("late", "9")],
        [("late --gradebook friday.csv", "9"), ("m --gradebook monday.csv", "")],
        [("m --gradebook friday.csv", ""), ("late", "")],
        [("2.py --gradebook friday.csv", "")],
    ],
    ids=["work first", "worksheet first", "old download", "same work again", "by mail"],
)
def test_a_worksheets_status_counts_only_for_the_work_of_its_time(grade, steps):
    worksheet = (
        "Identifier,Full name,Status,Last modified (submission),Grade\n"
        "Participant 1,A,Submitted for grading,Monday,\nParticipant 2,B,Submitted for grading{},\n"
    ).format
    first, second = "A_1_assignsubmission_file/a1.py", "B_2_assignsubmission_file/a1.py"
    write({f"m/{first}": GAME, f"m/{second}": "# minor", f"late/{second}": GAME, "2.py": GAME})
    write({"monday.csv": worksheet(",Monday"), "friday.csv": worksheet(" - 1 hour late,Friday")})
    grade("m --out o --gradebook monday.csv --assignment e.toml")
    for count, (words, mark) in enumerate(steps, 1):
        write({"monday.csv": worksheet(",Monday") + "\n" * count})  # saved again, and no fresher
        grade(f"{words} --out o")
        assert scores() == {"1": "10", "2": mark}


@pytest.mark.parametrize(("first", "second"), [("B", "B_7"), ("B_7", "B")])
def test_a_groups_folder_needs_no_number(grade, first, second):
    first, second = f"{first}_assignsubmission_file", f"{second}_assignsubmission_file"
    write({"w.csv": "Identifier,Full name,Group,Grade\nParticipant 1,S,B,\n"})
    write({f"{first}/a1.py": "# fatal", f"{second}/a1.py": GAME})
    grade(f"{first} --out o --gradebook w.csv")
    for path in (second, first):  # the earlier work does not come back
        grade(f"{path} --out o")
        assert scores() == {"1": "10"}


def test_a_lone_file_from_blackboard_goes_to_the_whole_username(grade):
    name = "Maze_{}_attempt_2030-03-0{}-09-00-00_a1.py".format
    write({f"c/{name(id, 1)}": GAME for id in ("lee", "jo_lee")} | {name("jo_lee", 2): "# minor"})
    grade("c --out o"), grade(f"{name('jo_lee', 2)} --out o")
    assert scores() == {"lee": "10", "jo_lee": "9.8"}


@pytest.mark.parametrize(
    ("files", "line", "reason"),
    [
        ({}, "slide class.zip", "holds the maze assignment"),
        ({}, "maze --part move", "no final mark"),
        ({}, "maze --remove 7", "no student has the id"),
        ({}, "maze --confirm 7", "no student has the id"),
        ({}, "maze --forget x", "no file or option"),
        ({}, "maze --gradebook o/gradebook.csv", "name another file"),
        ({"e.toml": None}, "maze", "e.toml, which has gone"),
        ({"export.csv": None}, "maze", "export.csv, which has gone"),
        ({"o/overrides.csv": None}, "maze", "overrides.csv, which has gone"),
        ({"b.csv": HEADER + "104,total,2,"}, "maze --overrides b.csv", "but 1 for total in o"),
        ({"o/marks.csv": "mine", "e.toml": "marks.move = 3"}, "maze", "edits would be lost"),
        ({"o/class.html": None, "o/class.html/": "", "e.toml": "title = 'T'"}, "maze", "a folder"),
        ({"o/.puzzlequest/record.json": "[1"}, "maze class.zip", "is damaged"),
        ({"o/.puzzlequest/record.json": '{"format": 3}'}, "maze", "a later PuzzleQuest"),
        ({}, "maze --seed 1", "'106' could not be marked again: Full."),
    ],
)
def test_a_refusal_changes_nothing(cli, grade, files, line, reason):
    write({"o/overrides.csv": HEADER + "104,total,1,", "s_106_1_a1.py": GAME + "# trouble"})
    grade(f"{LINE} s_106_1_a1.py")
    for name, content in files.items():
        Path(name).unlink() if content is None else write({name: content})
    before = state()
    done = cli(f"grade {line} --jobs 1 --out o")
    assert (done.exit_code, state()) == (2, before)
    assert reason in " ".join(done.stderr.split())


def test_a_file_or_an_option_can_be_forgotten(grade, marked):
    write({"a.csv": HEADER + "104,total,1,"})
    grade(f"{LINE} --overrides a.csv --lenient")
    Path("a.csv").unlink()
    assert "1/10 -> needs a person (the overrides" in grade("--out o --forget a.csv").stderr
    grade("--out o --forget lenient")
    assert len(marked) == 6


def test_a_group_gets_one_page_unless_that_would_show_a_members_own_mark(grade):
    rows = "".join(f"Participant {id},Student {id},Submitted for grading,A,,10\n" for id in (1, 2))
    worksheet = f"Identifier,Full name,Status,Group,Grade,Maximum Grade\n{rows}"
    write({"m/A_7_assignsubmission_file/a1.py": GAME, "w.csv": worksheet})
    grade("m --out o --gradebook w.csv")
    assert in_zip() == ["A_7_assignsubmission_file/feedback.html"]
    append("o/overrides.csv", "1,adjust,-5,You did not take part.\n")
    assert "pages yourself: 1, 2" in grade("--out o").stderr
    assert in_zip() == []


@pytest.mark.parametrize("content", [PDF, "x = 1".encode("utf-16"), "# coding: nonsense"])
def test_what_is_only_named_as_a_program_comes_back_as_the_report_alone(cli, content):
    write({"one_1_5_a1.py": content})
    cli("grade maze one_1_5_a1.py --jobs 1 --out o")
    with zipfile.ZipFile("o/feedback.zip") as archive:
        assert archive.read("one_1_5_feedback.py").startswith(b"\n\n# one (1): ")


def test_no_page_hides_another_in_the_zip(grade):
    write({"c/T01/s1.py": GAME, "c/T02/s1.py": GAME, "c/T01_s1.py": GAME})
    grade("c --out o")
    assert sorted(in_zip()) == ["T01_s1 (2).html", "T01_s1.html", "T02_s1.html"]


def test_any_run_mends_what_a_killed_one_left(grade, monkeypatch):
    write({"c/s1.py": GAME, "c/s2.py": GAME, "late/s1.py": GAME + "# minor"})
    grade("c --out o")
    moments, rename = [], os.replace

    def copy_and_rename(draft, place):
        moments.append(shutil.copytree("o", f"killed{len(moments)}"))
        rename(draft, place)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copy_and_rename)
        grade("late --remove s2 --out o")
    assert len(moments) > 5
    write({"e.toml": "marks.move = 12"})
    for folder in moments:
        assert grade(f"--assignment e.toml --out {folder}").exit_code in (0, 1)
        assert scores(folder) in ({"s1": "20", "s2": "20"}, {"s1": "18.8"})
        assert sorted(os.listdir(f"{folder}/feedback")) == [f"{id}.html" for id in scores(folder)]


def test_two_runs_at_once_do_not_mix(grade):
    grade(LINE)
    with FileLock("o/.puzzlequest/lock"):
        assert "another run is using o" in grade("--out o").stderr


def test_an_edited_copy_is_kept_and_is_not_what_is_marked(grade):
    grade(LINE)
    write({"o/files/101/a1.py": PDF, "o/class.html": "mine"})
    assert "Left as you edited" in grade("--out o --lenient").stderr
    assert (scores(), read("o/files/101/a1.py"), read("o/class.html")) == (SCORES, PDF, "mine")


@pytest.mark.parametrize(
    ("changes", "options", "again"),
    [
        ({}, "", 0),
        ({"onestudent_101_9002_helpers.py": "pass"}, "", 1),
        ({"onestudent_101_9009_a1_support.py": ""}, "", 1),
        ({"a1_support.py": ""}, "", 3),
        ({}, "--seed 1", 3),
        ({}, "--timeout 1", 3),
        ({}, "--with export.csv", 3),
    ],
)
def test_work_is_marked_again_when_anything_bears_on_it(grade, marked, changes, options, again):
    grade(LINE)
    write({"class.zip": zipped(FILES | changes)})
    grade(f"{LINE} {options}")
    assert len(marked) == 3 + again


def test_the_graders_trouble_and_damaged_results_are_marked_again(grade, marked):
    write({"c/s1.py": GAME, "c/s2.py": GAME + "# trouble"})
    first = grade("c --out o --seed 1").stdout
    assert (grade("--out o").stdout, marked) == (first, ["s1.py", "s2.py", "s2.py"])
    for path in Path("o/.puzzlequest/results").rglob("*.json"):
        path.write_bytes(b"[1")
    assert (grade("--out o").stdout, len(marked)) == (first, 5)


def test_a_stored_result_keeps_output_that_is_no_text(grade, monkeypatch):
    run, difference = (Exchange("Go: ", "x"), Exchange("\udc80")), Difference("a", None)
    fault = Fault("f", "T", "R", ("move",), Severity.MINOR, "", run, difference)
    monkeypatch.setattr(marks, "mark", lambda task, _: Result("", task.edition.scheme, (fault,)))
    write({"s1.py": GAME})
    (problem,) = json.loads(grade("s1.py --out o --json").stdout)["problems"]
    assert [turn["output"] for turn in problem["transcript"]] == ["Go: ", "\udc80"]
    assert problem["difference"] == {"expected": "a", "actual": None}


def test_a_second_assignment_does_not_replace_the_first(grade):
    grade(LINE)
    before = state()
    write({"second.zip": zipped({name: GAME + "# minor" for name in FILES if "a1-1" in name})})
    write({"second.toml": ""})
    second = "second.zip --out o --assignment second.toml"
    refused = grade(second)
    assert (refused.exit_code, state()) == (2, before)
    assert "--forget e.toml" in " ".join(refused.stderr.split())
    assert "(new work" in grade(f"{second} --forget e.toml").stderr
    assert grade("second.zip --out o --assignment e.toml").exit_code == 1  # the work is the same
