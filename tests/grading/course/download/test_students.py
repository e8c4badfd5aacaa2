import os
import shutil
import subprocess
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.course.download.hand_ins import HandIn
from puzzlequest.grading.course.download.listing import list_path
from puzzlequest.grading.course.download.students import find_students
from puzzlequest.grading.course.download.work import Work, find_work
from puzzlequest.grading.course.marks import CONVERTER
from puzzlequest.grading.edition import MAZE, read_edition
from tests.grading.course import downloads
from tests.grading.course.downloads import GAME, NOTEBOOK, PDF, lay_out, zipped

DUE = datetime(2030, 3, 1, 17, tzinfo=UTC)


@pytest.fixture
def told(scratch):
    """Sum each student up by their id, with the program's name or the reason for none."""

    def gist(hand_in):
        work = find_work(hand_in, "", scratch)
        return work.submission.path.name if isinstance(work, Work) else work

    return lambda found: {each.student.id: gist(each) for each in found.hand_ins}


def only(name):
    return f"No Python program was handed in, only {name}"


def test_canvas(download, told, scratch):
    found = download(downloads.canvas() | {"by_email.py": GAME})
    assert told(found) == {
        **dict.fromkeys(["101", "102", "103"], "a1.py"),
        "104": only("report.pdf"),
        "105": only("text.html"),
        "by_email": "by_email.py",
    }
    students = {each.student.id: each for each in found.hand_ins}
    assert [id for id, each in students.items() if each.student.late] == ["102"]
    assert students["102"].feedback_names == {"a1.py": "twostudent_LATE_102_9003"}
    assert find_work(students["101"], "", scratch).submission.path.with_name("helpers.py").exists()
    assert find_work(students["103"], "", scratch).others == ("My Work.zip/A1/a1_old.py",)


@pytest.mark.parametrize("copy", ["1", "0f8fad5b-d9cb-469f-a165-70867728950e"])
def test_canvas_anonymous_and_a_file_sent_twice(download, scratch, copy):
    names = {"LATE_anon_aB3dE_7_a1.py": "old", f"LATE_anon_aB3dE_12_a1-{copy}.py": GAME}
    (hand_in,) = download(names).hand_ins
    assert hand_in.student[1:3] == ("aB3dE", True)
    assert find_work(hand_in, "", scratch).submission.path.read_text() == GAME


@pytest.mark.parametrize("name", ["छात्र", "one--student", "student_one", ""])
def test_canvas_names_in_any_script_and_a_zip_that_was_unpacked(download, name):
    names = [f"{name}_LATE_1_{file}" for file in ("2_a1.py", "3_tools.py", "4_old/a1.py")]
    (hand_in,) = download(dict.fromkeys(names, GAME)).hand_ins
    assert (hand_in.student.id, len(hand_in.files)) == ("1", 3)


def test_moodle(download, told):
    found = download(downloads.moodle())
    assert told(found) == {
        "501": "a1.py",
        "502": "a1 (2).py",
        "503": "a1.py.txt",
        "504": only("a1.ipynb"),
    }


def test_blackboard(download, told, scratch):
    found = download(downloads.blackboard())
    assert told(found) == {
        "student_1": "a1.py",
        "student_2": "a1.py",
        "student_3": "No file was handed in",
    }
    first, second, _ = found.hand_ins
    assert find_work(first, "", scratch).submission.path.read_text() == GAME
    assert first.against(DUE).student == ("Student 1", "student_1", True, 2)
    assert not second.against(DUE).student.late


def test_blackboard_without_receipts(download):
    names = [f"A_1_{login}_poging_2030-03-01-09-00-00_a1.py" for login in ("s_1", "t2")]
    assert [each.student.id for each in download(dict.fromkeys(names, GAME)).hand_ins] == [
        "s_1",
        "t2",
    ]


def test_gradescope(download, told):
    found = download(downloads.gradescope())
    assert list(told(found).values()) == ["a1.py"] * 3 + ["No file was handed in"]
    assert [each.against(DUE).student[:3] for each in found.hand_ins] == [
        ("Étudiant 1", "0001", False),
        ("Student 2", "student2@example.org", True),
        ("Student 3", "3", True),
        ("Student 4", "4", False),
    ]
    assert not found.left_out


def test_gradescope_students_who_typed_the_same_id_stay_apart(download):
    metadata = downloads.METADATA.replace("'0001'", "N/A").replace("'4'", "N/A")
    files = downloads.gradescope() | {"assignment_7_export/submission_metadata.yml": metadata}
    first, _, _, last = (each.student.id for each in download(files).hand_ins)
    assert (first, last) == ("student1@example.org", "submission_13 Student 4")


@pytest.mark.parametrize("text", ["", "a: [", "- a", "a: b", "a:\n  :submitters: b"])
def test_gradescopes_list_of_students_must_be_readable(download, text):
    with pytest.raises(PuzzleError, match=r"submission_metadata\.yml cannot be read"):
        download({"submission_metadata.yml": text, "submission_1/a1.py": GAME})


def test_github_classroom(download, told, scratch):
    found = download(downloads.classroom())
    assert told(found) == {"student-1": "a1.py", "student-2": only("README.md")}
    assert not find_work(found.hand_ins[0], "", scratch).others


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_clone_is_late_by_its_last_commit(tmp_path, class_of):
    clone = lay_out(tmp_path / "class/a-submissions/a-student1", {"a1.py": GAME})
    git = ["git", "-C", clone, "-c", "user.name=S", "-c", "user.email=s@example.org"]
    env = os.environ | {"GIT_COMMITTER_DATE": "2030-03-01T18:00:01+01:00"}
    for words in (["init", "-q"], ["commit", "-qm.", "--allow-empty", "--no-gpg-sign"]):
        subprocess.run([*git, *words], check=True, env=env)
    assert class_of({})[0].against(DUE).student.days_late == 1


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("s1.py s2/a1.py s3/deep/a1.py s3/draft.py s4/game.py s4/main.py", "s1 s2 s3 s4"),
        ("s1/ s2/notes.txt s3.pdf s4.ipynb s5.py.txt s6.rar s7.txt", "s1 s2 s3 s4 s5 s6 s7"),
        ("s1.py s1_report.pdf s10.pdf s2.py", "s1 s10 s2"),
        ("s1.py s2.py mazes/1.txt maze1.txt .hidden/a1.py tests/run.py", "s1 s2"),
        ("s1.pdf s2.ipynb", "s1 s2"),
        ("A1_SME_1_Source.py A1_SME_1_Design.pdf s2.py", "A1_SME_1_Source s2"),
        ("A/s1/a1.py A/s2/a1.py B/s3.py B/s4.py B/s5.py", "A B"),
        ("lab1/s1/a1.py lab1/s2/a1.py Monday/s1/a1.py Monday/s3.pdf", "Monday/s1 s3 lab1/s1 s2"),
        ("s1/a1.py s2/a1.py s3/a1.py late/s4.py T01/s5/a1.py", "s5 s4 s1 s2 s3"),
        ("class/s1/a1.py class/s2/a1.py", "s1 s2"),
        ("s1/v1/a1.py s1/v2/a1.py s2/s2_a1.py s2/s2_a1_final.py", "s1 s2"),
        ("lab1/a1.py classen/x.py lab3_s1/game.py", "classen lab1 lab3_s1"),
        ("s1/game_1_2_final.py s2/game_1_2_final.py", "s1 s2"),
        ("s1/a1.py s1/maze_5_5_a.txt s1/maze_9_9_b.txt s2/a1.py", "s1 s2"),
        ("s1_2030_3_a1.py s2_2030_3_a1.py", "s1_2030_3_a1 s2_2030_3_a1"),
        ("cs_1_21_a1.py cs_1_22_a1.py", "cs_1_21_a1 cs_1_22_a1"),
        ("s1/pyvenv.cfg s1/src/a1.py s2/a1.py env/pyvenv.cfg env/bin/tool.py", "s1 s2"),
        ("Latef/x.py lab123456/y.py s3/a1.py SectionB/s4.py", "Latef s4 lab123456 s3"),
        ("s1/klotski.py s1/pics/a.png s2/klotski.py", "s1 s2"),
        ("s1/a1_2030_12_final.py s2/A1_SME_119010001_2_final.py", "s1 s2"),
        ("s1.py o/.puzzlequest/x o/files/s1/a1.py s2/.puzzlequest/x s2/a1.py", "s1 s2"),
        ("a1.py a1(1).py a1(2).py a1(3).py", "a1(1) a1(2) a1(3) a1"),
        ("a1.py a1_old.py a1_support.py maze1.txt handout.pdf", "class"),
    ],
)
def test_plain_folders(download, names, students):
    files = {name: GAME if ".py" in name or name == "s7.txt" else "" for name in names.split()}
    assert [each.student.id for each in download(files).hand_ins] == students.split()


@pytest.mark.parametrize("program", ["game.py", "src/game.py"])
def test_a_zip_of_one_program_and_documents_is_one_students(tmp_path, scratch, program):
    lay_out(tmp_path, {"s1.zip": zipped({program: GAME, "report.pdf": PDF, "design.docx": ""})})
    (hand_in,) = find_students([list_path(str(tmp_path / "s1.zip"), scratch)]).hand_ins
    assert (hand_in.student.id, len(hand_in.files)) == ("s1", 3)


def test_sections_may_be_zips_or_downloads(download):
    files = {
        "section A.zip": zipped({"s1.zip": zipped({"a1.py": GAME}), "s2/a1.py": GAME}),
        "B.zip": zipped(downloads.moodle()),
    }
    assert {each.student.id for each in download(files).hand_ins} == {
        *("s1", "s2", "501", "502", "503", "504")
    }


@pytest.mark.parametrize("names", ["s4.py s5.py", "s4/a1.py s5/a1.py", "s4/a1.py s5/game.py"])
def test_a_section_under_another_name_is_asked_about(download, told, names):
    first, second = names.split()
    files = {"s1/a1.py": GAME, f"x/{first}": GAME + "def move(): pass", f"x/{second}": GAME}
    assert told(download(files))["x"].startswith(
        f"{WHICH} to mark: {first}, {second}. If these are different students"
    )


@pytest.mark.parametrize(
    "name", ["gradebook_202610_12345_Maze_2030-03-02-09-00-00", "submissions_2030_10_01"]
)
@pytest.mark.parametrize(
    ("files", "count"),
    [(downloads.blackboard(), 3), (downloads.canvas(), 5), ({"s1.py": GAME, "s2.py": GAME}, 2)],
    ids=["Blackboard", "Canvas", "plain"],
)
def test_a_download_is_not_known_by_its_own_name(tmp_path, scratch, name, files, count):
    lay_out(tmp_path, {f"{name}.zip": zipped(files)})
    for path in (tmp_path / f"{name}.zip", lay_out(tmp_path / name, files)):
        assert len(find_students([list_path(str(path), scratch)]).hand_ins) == count


def test_a_download_with_a_name_like_canvass_in_a_folder(download):
    found = download({"gradebook_2030_12_Maze.zip": zipped(downloads.blackboard())})
    assert len(found.hand_ins) == 3


def test_a_students_zip_cannot_speak_for_others(download):
    forged = zipped({"two_2_8_a1.py": "", "three_3_9_a1.py": ""})
    found = download({"one_1_5_a1.zip": forged, "two_2_6_a1.py": GAME})
    assert [len(each.files) for each in found.hand_ins] == [2, 1]


def test_classroom_50(download, told):
    top = "cs-1-maze_submissions_2030_03_02_T_09_00_00"
    files = {f"{top}/cs-1-maze-student-{number}/a1.py": GAME for number in (1, 2)}
    found = download(files | {f"{top}/scores.csv": "username,score"})
    assert told(found) == {"student-1": "a1.py", "student-2": "a1.py"}


def test_clones_in_a_folder_of_any_name(class_of):
    names = [f"cs-maze-student-{n}/{name}" for n in (1, 2) for name in ("a1.py", ".git/HEAD")]
    assert [each.student.id for each in class_of(dict.fromkeys(names, GAME))] == [
        "student-1",
        "student-2",
    ]


def test_a_hand_in_is_marked_from_json_and_copies_of_its_files(class_of, scratch, tmp_path):
    hand_in = class_of(downloads.canvas())[1]
    before = find_work(hand_in, "", scratch)
    stored = CONVERTER.loads(CONVERTER.dumps(hand_in), HandIn)
    assert stored == hand_in
    copies = {
        name: file._replace(path=shutil.move(file.path, str(tmp_path / str(number))))
        for number, (name, file) in enumerate(stored.files.items())
    }
    after = find_work(replace(stored, files=copies), "", scratch)
    assert (after.digest, after.shown) == (before.digest, before.shown)
    assert after.submission.path.with_name("helpers.py").exists()


def test_the_file_to_mark_may_be_named(class_of, scratch):
    files = {"s1/w/a1.py": GAME, "s1/w/a1_FIXED.py": GAME + "pass", "s1/w/copy.py": GAME}
    (hand_in,) = class_of(files)
    assert find_work(hand_in, "", scratch)[-2:] == ("w/a1.py", ("w/a1_FIXED.py",))
    assert find_work(hand_in, "", scratch, "a1_FIXED.py").program == "w/a1_FIXED.py"
    assert "b.py, is not one of w/a1.py" in find_work(hand_in, "", scratch, "b.py")


@pytest.mark.parametrize(
    ("penalty", "doubted"),
    [("", []), ("penalties.late = 1", ["s3"]), ("penalties.late_per_day = 1", ["s3", "2"])],
)
def test_lateness_that_is_not_known_needs_a_person(class_of, save, penalty, doubted):
    scheme = read_edition(str(save(penalty, "e.toml")), MAZE).scheme
    hand_ins = class_of(dict.fromkeys(["a_1_5_a1.py", "b_LATE_2_6_a1.py", "s3.py"], GAME))
    assert {each.student.id for each in hand_ins if each.doubts(scheme)} == set(doubted)
    assert not any(each.late_by(2).doubts(scheme) for each in hand_ins)


def test_helpers_support_files_and_tests_are_no_students(download, scratch):
    files = dict.fromkeys(["a1_support.py", "own/a1_support.py", "test_a1.py", "tools.py"], "")
    files |= dict.fromkeys(["flat.py", "no_support.py", "own/game.py"], GAME)
    found = download(files | {"importer.py": "import flat, tools\n" + GAME, "notes.csv": ""})
    assert [each.student.id for each in found.hand_ins] == ["flat", "importer", "no_support", "own"]
    assert [Path(name).name for name in found.left_out] == ["notes.csv", "test_a1.py"]
    flat, _, _, own = (find_work(each, "", scratch).submission for each in found.hand_ins)
    assert (flat.support.parent, own.support.parent) == (flat.path.parent, own.path.parent)


def test_a_draft_is_not_marked_in_place_of_a_damaged_zip(download, told):
    found = download({"one_1_5_draft.py": GAME, "one_1_6_a1.zip": "PK"})
    assert told(found)["1"].startswith("What was handed in cannot be opened: a1.zip")


STARTER, OTHER = "def interact():\n    pass\n", GAME + "pass"
WHICH, WHERE = "It is not plain which program", "It is not plain which file"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a1.py": STARTER, "a1 (1).py": GAME}, WHICH),
        ({"a1.py": STARTER, "mine.py": STARTER + "    print('begun')"}, WHICH),
        ({"a1.py": STARTER + "def move(): pass", "mine.py": GAME}, WHICH),
        ({"v1/a1.py": GAME, "v2/a1.py": OTHER}, WHICH),
        ({"game.py": GAME, "game_final.py": OTHER}, WHICH),
        ({"s1_v1.py": GAME, "s1_v2.py": OTHER}, WHICH),
        ({"a1.py": STARTER, "a1.ipynb": NOTEBOOK}, WHERE),
        ({"a1.py": STARTER, "work.rar": ""}, WHERE),
        ({"tools.py": "", "work.pdf": PDF}, WHERE),
        ({"a1.py": STARTER, "work.zip": "PK"}, "What was handed in cannot be opened"),
        ({"a1.py": STARTER, "report.pdf": PDF, "a1_old.py": GAME}, WHICH),
        ({"a1.py": STARTER, "a1_wip.py": GAME}, WHICH),
        ({"a1_old.py": GAME, "a1_draft.py": OTHER}, WHICH),
        ({"a1_old.py": GAME, "main.py": "pass"}, WHICH),
        ({"old/a1.py": GAME, "game.py": OTHER}, WHICH),
        ({"game.py": GAME, "game.ipynb": NOTEBOOK}, WHERE),
        ({"a1.py": STARTER, "report.pdf": PDF, "check.py": "import a1"}, "a1.py"),
        ({"a1.py": GAME, "old/a1.py": OTHER}, "a1.py"),
        ({"begun.py": "pass"}, "begun.py"),
        ({"a1.py": GAME, "a1 (1).py": OTHER + "\ndef move(): pass", "a1.ipynb": ""}, "a1.py"),
        ({"a1.py": GAME, "copy/a1.py": OTHER}, WHICH),
        ({"game.py": GAME + "def move(): pass", "try.py": OTHER}, WHICH),
        ({"game.py": GAME, "shuffle.py": "pass", "game_old.py": OTHER}, "game.py"),
        ({"a1 (1).py": GAME, "a1 (2).py": GAME}, "a1 (1).py"),
    ],
)
def test_no_file_is_marked_on_a_guess(class_of, scratch, files, expected):
    (hand_in,) = class_of({f"s1_1_assignsubmission_file/{name}": files[name] for name in files})
    work = find_work(hand_in, "", scratch)
    assert (work.submission.path.name if isinstance(work, Work) else work).startswith(expected)


@pytest.mark.parametrize(
    ("given", "students"),
    [
        ("s1/a1.py s2/a1.py s1/a1.py", "s1 s2"),
        ("s1 s2 s3 s4.zip s5.zip", "s1 s2 s3 s4 s5"),
        ("s1/a1.py", "a1"),
        ("s4.zip", "s4"),
        ("one_1_5_a1.py one_1_6_tools.py", "1"),
        ("one_1_7_a1.zip", "1"),
        ("One_9_assignsubmission_file", "9"),
    ],
)
def test_paths_as_a_shell_expands_them(tmp_path, scratch, given, students):
    files = dict.fromkeys(["s1/a1.py", "s2/a1.py", "one_1_5_a1.py", "one_1_6_tools.py"], GAME)
    files["One_9_assignsubmission_file/game.py"] = GAME
    files["one_1_7_a1.zip"] = zipped({"game.py": GAME})
    lay_out(tmp_path, files | {"s3/": "", "s4.zip": zipped({"A1/a1.py": GAME}), "s5.zip": "bad"})
    found = find_students([list_path(str(tmp_path / name), scratch) for name in given.split()])
    assert [each.student.id for each in found.hand_ins] == students.split()


def test_no_student_at_all_is_an_error(tmp_path, scratch):
    lay_out(tmp_path, {"a/a1_support.py": "", "a/tests.py": "", "empty/": "", "cut.zip": "PK"})
    for names, reason in (
        ("a", "no Python submission"),
        ("empty", "no Python submission"),
        ("a/a1_support.py a/tests.py", "support or test"),
        ("cut.zip", "cut.zip cannot be opened: it is damaged"),
    ):
        with pytest.raises(PuzzleError, match=reason):
            find_students([list_path(str(tmp_path / name), scratch) for name in names.split()])
