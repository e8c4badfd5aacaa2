from types import SimpleNamespace

import pytest

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.course.download.hand_ins import ABSENT
from puzzlequest.grading.course.gradebook import read_gradebook
from puzzlequest.grading.course.overrides import read_overrides
from puzzlequest.grading.edition import MAZE
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.results import TOTAL, Override, Result
from puzzlequest.grading.scheme import Severity
from tests.grading.course import downloads
from tests.grading.course.downloads import GAME

DOUBT = Fault("doubt", "Unread", "Rule.", ("move",), Severity.UNSETTLED)
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Maze (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Un, Étudiant",101,102,s1,A,"4.00",{},80
"Two, ""Student""\",102,101,s2,A,=1+1,{},
"Three, Student",103,003,s3,A,,EX,
"Nine, Student",109,104,s9,A,1,3,20
"""
MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 501","Student 1","Submitted for grading - 1 day 3 hours late -  - ",{},100.00,-,"a
b"
"Participant 502","Student 2","Submitted for grading -  - ",{},100.00,-,
"""
GERMAN = """\
ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Geändert
Teilnehmer/in 501,Student 1,,{},"1,00",Ja,-,-
Teilnehmer/in 502,Student 2,,{},"1,00",Ja,-,-
"""
BLACKBOARD = """\
"Last Name"\t"Username"\t"Total [Total Pts: up to 30 Score] |1"\t"Maze [Total Pts: 5 Score] |534283"
"1"\t"student_1"\t"0"\t"{}"
"2"\t"student_2"\t"0"\t"{}"
"""
OWN = """\
sep=;
Marks for the term;;
Name;Student number;Mark
Student, 1;119010001;{}
Student, 2;119010002;{}
"""
PLAIN = {f"A1_SME_11901000{number}.py": GAME for number in (1, 2)}


def results(hand_ins):
    """Give the first student 7.5, leave the second unsettled, and give the others full marks."""
    hand_ins = sorted(hand_ins, key=lambda each: each.student.id)
    extras = [{"overrides": (Override(TOTAL, 7.5),)}, {"faults": (DOUBT,)}, *[{}] * 9]
    pairs = zip(hand_ins, extras, strict=False)
    return [Result("", MAZE.scheme, student=each.student, **extra) for each, extra in pairs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("files", "export", "column", "mark"),
    [
        (downloads.canvas(), CANVAS, "maze", "15"),
        (downloads.moodle(), MOODLE, None, "75"),
        (downloads.moodle(), GERMAN, "Bewertung", '"0,75"'),
        (downloads.blackboard(), BLACKBOARD, None, "3.75"),
        (PLAIN, OWN, None, "7,5"),
    ],
    ids=["Canvas", "Moodle", "German", "Blackboard", "own"],
)
def test_no_byte_changes_but_the_marks(class_of, save, files, export, column, mark, encoding):
    hand_ins, export = class_of(files), export.replace("\n", "\r\n")
    path = save(export.format("", "1").encode(encoding), "export.csv")
    filled, _ = read_gradebook(str(path), column, hand_ins).filled(results(hand_ins), {})
    assert filled == export.format(mark, "1").encode(encoding)


@pytest.fixture
def read(class_of, save):
    def read(files, export, column=None, title="", name="export.csv"):
        files = files if isinstance(files, dict) else dict.fromkeys(files, GAME)
        return read_gradebook(str(save(export, name)), column, class_of(files), title)

    return read


def fill(gradebook, ours=None, replace=False, unsettled=()):
    """Give full marks to all who handed in."""
    faults = {each.student.id: (DOUBT,) for each in gradebook.hand_ins if each.layout == ABSENT}
    faults |= dict.fromkeys(unsettled, (DOUBT,))
    marked = [
        Result("", MAZE.scheme, faults.get(each.student.id, ()), student=each.student)
        for each in gradebook.hand_ins
    ]
    entered = dict(ours or {})
    data, lines = gradebook.filled(marked, entered, replace=replace)
    written = {id: cells[-1] for id, cells in entered.items() if cells != (ours or {}).get(id)}
    return SimpleNamespace(data=data, lines=lines, written=written)


@pytest.mark.parametrize(
    ("headings", "column", "title", "heading", "mark"),
    [
        ("Name,Quiz 1 (10),Maze", "maze", "Quiz 1", "Maze", "10"),
        ("Name,Mark,Maze (20)", None, "Maze", "Maze (20)", "20"),
        ("Name,Quiz 1 (10),Mark", None, "Maze", "Mark", "10"),
        ("Name,ID,Mark (20)", None, "", "Mark (20)", "20"),
        ("Name,Mark\uff0820\uff09", None, "", "Mark(20)", "20"),
        ("Student,ID,A1 (1)", None, "", "A1 (1)", "10"),
        ("Name,Marks /5", None, "", "Marks /5", "5"),
        ("Name,ID,Maze (out of 30)", "Maze", "", "Maze (out of 30)", "30"),
        ("Name,Maze [40 pts]", "Maze", "", "Maze [40 pts]", "40"),
    ],
)
def test_the_column_and_its_points(read, headings, column, title, heading, mark):
    gradebook = read(["s1.py"], f"{headings}\ns1\n", column, title)
    assert (gradebook.heading, fill(gradebook).written) == (heading, {"s1": mark})
    assert fill(gradebook).data.decode().split()[-1] == "s1" + "," * headings.count(",") + mark


@pytest.mark.parametrize(
    "headings",
    ["Name,Quiz 1 (10),Maze", "Student,ID,Quiz (10),Maze", "Name,Maze,Grade", "Name,ID,Quiz (7)"],
)
def test_no_column_is_guessed(read, headings):
    with pytest.raises(match="could go in any of"):
        read(["s1.py"], f"{headings}\ns1,,\n")


def test_a_student_without_an_id_does_not_give_the_points(read):
    assert fill(read(["s2.py"], "Student,ID,Year,Mark (20)\ns1,,1,\ns2,2,1,\n")).written == {
        "s2": "20"
    }
    with pytest.raises(PuzzleError, match="has no ID"):
        read(["s2.py"], "Student,ID,Mark\ns1,,7\ns2,2,\n")


@pytest.mark.parametrize("heading", ["Maze (20%)", "Maze (7)", "M [Total Pts: 10 Letter] |1"])
def test_no_points_are_guessed(read, heading):
    with pytest.raises(PuzzleError, match="no mark fits"):
        read(["s1.py"], f"Name,ID,{heading}\ns1,,\n", heading)


MARKED = """\
LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Maze (7)
    Points Possible,,,,,,20.00
1,Student,101,s1,u1,S,
2,Student,102,s2,u2,S,17
3,Student,103,s3,u3,S,15.00
4,Student,104,s4,u4,S,EX
5,Student,105,s5,u5,S,N/A
6,Student,106,s6,u6,S,B+
"""
FOUR = [f"student_10{number}_9_a1.py" for number in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("ours", "replace", "third"),
    [
        ({}, False, "15.00"),
        ({"103": ["14"]}, False, "15.00"),
        ({"103": ["15"]}, False, "20"),
        ({}, True, "20"),
    ],
)
def test_only_our_own_marks_give_way_and_none_is_blanked(read, ours, replace, third):
    filled = fill(read(FOUR, MARKED), ours | {"102": ["17"]}, replace, unsettled=["102"])
    cells = [line.split(",")[-1] for line in filled.data.decode().splitlines()[2:]]
    assert cells == ["20", "17", third, "EX", "N/A", "B+"]
    is_kept = third != "20"
    assert ("103" not in filled.written) == is_kept
    assert any("103 Student 3 has 15.00, not 20" in line for line in filled.lines) == is_kept


def test_names_and_the_excused(read):
    told = [(each.student.name, each.excused) for each in read(FOUR, MARKED).hand_ins[3:]]
    assert told == [("Student 4", "excused"), ("Student 5", "not assigned"), ("Student 6", "")]


def test_a_late_file_by_mail_joins_a_canvas_class(read):
    assert set(fill(read([FOUR[0], "u6.py"], MARKED), replace=True).written) == {"101", "u6"}


def test_blackboards_thousands_and_ending(read):
    export = (
        '"Username"\t"Maze [Total Pts: 1,000 Score] |7"\n"s1"\t"Needs Grading"\n"s2"\t"1,000.00"\n'
    )
    gradebook = read(["s1.py", "s2.py"], export.encode("utf-16"), name="gc.xls")
    filled = fill(gradebook)
    assert filled.data.decode("utf-16") == export.replace("Needs Grading", "1000")
    assert (gradebook.file_name, filled.lines[1:]) == ("gradebook.xls", [])


def folders(*names):
    return [f"{name}_assignsubmission_file/a1.py" for name in names]


GROUPS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Student 1,Submitted for grading,Team_A,,10.00
Participant 2,Student 2,Submitted for grading,Team_A,,10.00
Participant 3,Student 3,Submitted for grading,Default group,,10.00
Participant 4,Student 4,No submission,Team B,,10.00
"""


def test_a_groups_mark_goes_to_its_members(read):
    gradebook = read(folders("Team A_3", "Default group", "Team C_4"), GROUPS)
    assert set(fill(gradebook).written) == {"1", "2", "3"}
    assert [each.student[:2] for each in gradebook.hand_ins] == [
        ("Student 3", "3"),
        ("Student 1", "1"),
        ("Student 2", "2"),
        ("Team C", "Team C_4"),
        ("Student 4", "4"),
    ]


def test_a_groups_number_is_no_participants(read):
    export = "Identifier,Full name,Grade\nParticipant 2,Student 2,\n"
    with pytest.raises(PuzzleError, match=r"none of these students.*Group"):
        read(folders("Team A_2"), export)


def test_moodle_with_hidden_names(read):
    gradebook = read(folders("Participant_2"), "Identifier,Status,Grade\nParticipant 2,,\n")
    assert fill(gradebook).written == {"2": "10"}


def test_a_worksheets_columns_may_be_moved(read):
    export = "Full name,Maximum Grade,Grade,Identifier\nStudent 1,5.00,,Participant 2\n"
    assert fill(read(folders("Student 1_2"), export)).written == {"2": "5"}


def test_moodles_statuses(read):
    export = MOODLE.replace("Submitted for grading -  - ", "Draft (not submitted) - ")
    late, draft = read(folders("Student 1_501", "Student 2_502"), export).hand_ins
    assert (late.student.days_late, late.doubt) == (2, "")
    assert draft.doubts(MAZE.scheme) == ["Its status in Moodle is: Draft (not submitted)"]


def test_a_status_in_another_language_needs_a_person(read):
    hand_in, _ = read(folders("Student 1_501"), GERMAN, "Bewertung").hand_ins
    assert "worksheet in English" in hand_in.doubt


def test_a_row_of_totals_is_no_student(read):
    gradebook = read(["s1.py"], "Name,Mark\ns1,\ns2,\nTotal,=SUM(B2:B3)\nClass average:,4\n")
    assert [each.student.id for each in gradebook.hand_ins] == ["s1", "s2"]


def test_namesakes_get_no_mark(read):
    export = "Name,Mark\nStudent 1,\nstudent 1,\nSTUDENT  2,\n"
    assert list(fill(read(["Student 1.py", "Student 2.py"], export)).written) == ["Student 2"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Хорошая работа", "cp1251"),
        ("Да", "cp1251"),
        ("Καλή δουλειά", "cp1253"),
        ("做得很好", "gbk"),
        ("做得很好", "cp950"),
        ("よくできました", "cp932"),
        ("잘했어요", "cp949"),
        ("Dobrá práce, děkuji", "cp1250"),
        ("Bu renk geçerli değil", "cp1254"),
        ("Nėra klaidų", "cp1257"),
        ("SŁOWA", "cp1250"),
    ],
)
def test_another_code_page_is_never_garbled(read, save, text, encoding):
    export = "ID,Name,Mark\n" + f's1,"{text}",{{}}\n'
    gradebook = read(["s1.py"], export.format("").encode(encoding))
    assert fill(gradebook).data == export.format(10).encode(encoding)
    assert gradebook.hand_ins[0].student.name == "s1"
    with pytest.raises(PuzzleError, match='save it as "CSV UTF-8"'):
        read(["s1.py"], f'Name,Mark\ns1,\n"{text}",\n'.encode(encoding))
    overrides = "student_id,part,mark,comment\n" + "s1,,,Well done\n" * 50 + f's1,,,"{text}"\n'
    with pytest.raises(PuzzleError, match='save it as "CSV UTF-8"'):
        read_overrides([str(save(overrides.encode(encoding), "o.csv"))], ["s1"], MAZE.scheme)


def test_a_name_in_an_unknown_code_page_matches_only_if_it_is_western(read):
    export = "Identifier,Full name,Grade\nParticipant 1,{},\n"
    gradebook = read(folders("Þórður_1"), export.format("Þórður").encode("cp1252"))
    assert (gradebook.hand_ins[0].student.name, fill(gradebook).written) == ("Þórður", {"1": "10"})
    with pytest.raises(PuzzleError, match='save it as "CSV UTF-8"'):
        read(folders("Þórður_1", "Şahin_2"), export.format("Şahin").encode("cp1254"))


def test_blackboards_usernames_are_not_matched_to_surnames(read):
    export = "Last Name,Username,Maze [Total Pts: 10 Score] |7\nKim,s2,\nLee,kim,\n"
    gradebook = read(["Maze_kim_attempt_2030-03-01-09-00-00_a1.py"], export)
    assert fill(gradebook).data.decode() == export.replace("kim,", "kim,10")
    assert [each.student.id for each in gradebook.hand_ins] == ["kim", "s2"]


@pytest.mark.parametrize(
    ("late", "days"), [("5 secs", 1), ("23 hours 59 mins", 1), ("1 day", 2), ("1 day 23 hours", 2)]
)
def test_a_day_begun_counts_although_moodle_drops_its_minutes(read, late, days):
    export = MOODLE.replace("1 day 3 hours", late)
    assert read(folders("Student 1_501"), export).hand_ins[0].student.days_late == days


def test_a_heading_that_was_not_read_may_be_the_title(class_of, save):
    hand_ins = class_of({"s1.py": GAME})
    path = str(save("id,Mark,Лабиринт\ns1,,\n".encode("cp1251"), "export.csv"))
    assert read_gradebook(path, None, hand_ins, "Maze").heading == "Mark"
    with pytest.raises(PuzzleError, match="CSV UTF-8"):
        read_gradebook(path, None, hand_ins, "Лабиринт")


def test_a_row_may_be_fuller_than_the_headings_and_very_long(class_of, save):
    export = "Name,Mark,\ns1,{}," + "essay " * 30_000
    hand_ins, path = class_of({"s1.py": GAME}), save(export.format(""), "export.csv")
    filled, _ = read_gradebook(str(path), None, hand_ins).filled(results(hand_ins), {})
    assert filled.decode().splitlines() == export.format("7.5").splitlines()


@pytest.mark.parametrize(
    ("export", "column", "reason"),
    [
        (CANVAS, None, r'any of "Quiz \(7\)", "Maze \(8\)"'),
        (CANVAS, "Maez", "has no column 'Maez'"),
        (CANVAS, "Current Score", r"its points are '\(read only\)'"),
        (CANVAS.replace("Points Possible", "Punkte"), "Maze", 'call it "Points Possible"'),
        (MOODLE, None, "none of these students"),
        ('ID,Mark\n101,\n102,"7\n', None, "line 3: a quotation mark"),
        (downloads.zipped({"xl/workbook.xml": ""}), None, "CSV UTF-8"),
        ("Имя,ID,Оценка\nЮля,101,\n".encode("cp1251"), "Оценка", "CSV UTF-8"),
        ("", None, "is empty"),
        ("ID,Mark\n" + "1,\n" * 10_000, None, "the limit is 10,000 rows"),
    ],
    ids=range(10),
)
def test_what_is_not_plain_is_refused(class_of, save, export, column, reason):
    with pytest.raises(PuzzleError, match=f"export.csv.*{reason}"):
        read_gradebook(str(save(export, "export.csv")), column, class_of(downloads.canvas()))
