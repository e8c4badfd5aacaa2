import pytest

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.course.overrides import member, read_overrides
from puzzlequest.grading.edition import MAZE
from tests.grading.course.downloads import GAME

HEADER = "student_id,part,mark,comment\n"


@pytest.fixture
def read(class_of, save):
    hand_ins = class_of({"007.py": GAME, "-s2.py": GAME})

    def read(*files):
        names = [str(save(data, f"edits{at or ''}.csv")) for at, data in enumerate(files)]
        found = read_overrides(names, [each.student.id for each in hand_ins], MAZE.scheme)
        return [member(each, found[each.student.id], MAZE) for each in hand_ins]

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + '007,move,1.5,"Schön, José"\n-s2,total,,\n', "utf-8"),
        (HEADER + '007.py, Move , 1.5E+00 , "Schön, José"', "utf-8-sig"),
        (
            "Term;;;\r\n\r\nPart;Student ID;Mark;Comment\r\nmove;7;1,5;Schön, José\r\n;;;",
            "cp1252",
        ),
        ("student_id\tpart\tmark\tcomment\tmine\r7\tmove\t1.5\tSchön, José\tsecret\r", "utf-16"),
    ],
    ids=["plain", "typed", "European Excel", "Unicode text"],
)
def test_a_file_as_it_is_saved(read, text, encoding):
    found = [each.overrides for each in read(text.encode(encoding))]
    assert found == [(), (("move", 1.5, "Schön, José"),)]


def test_lateness_and_a_comment_alone(read):
    second, first = read(HEADER + "'-s2,days_late,2,\n007,,,Well done\n")
    assert (second.hand_in.student.days_late, second.overrides) == (2, ())
    assert first.overrides == (("total", None, "Well done"),)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("8,total,1,", "line 2: no student has the id '8'"),
        ("1.19E+11,total,1,", r"no student has the id '1.19E\+11'"),
        ("7,moves,1,", "no part is called 'moves'"),
        ("7,,1,", "no part is called ''"),
        ("7,move,2.5,", "from 0 to 2, and not '2.5'"),
        ("7,total,-1,", "from 0 to 10"),
        ("7,total,nan,", "from 0 to 10"),
        ("7,total,7/10,", "from 0 to 10"),
        ("7,total,7,5", "write a mark with a point"),
        ("7,total,7,Good, but late", "too many cells"),
        ("7,days_late,0.5,", "whole number"),
        ("7,move,1,\n007,move,2,", "line 3: '007' gets 2 for move, but 1 for move in .*line 2"),
        ("7,file,a.py,\n7,file,b.py,", "gets 'b.py' for file, but 'a.py'"),
        ("7,adjust,-1,", "needs a reason"),
        ("7,adjust,-11,Why.", "from -10 to 10"),
        ("7,adjust,-1,Why.\n7,adjust,-2,Why.", "gets -2 for adjust, but -1"),
        ("7,total,5,\n7,adjust,-1,Why.", "gets -1 for adjust, but 5 for total"),
    ],
)
def test_a_mistake_is_refused_with_its_line(read, rows, reason):
    with pytest.raises(PuzzleError, match=f"edits.csv.*{reason}"):
        read(HEADER + rows)


def test_files_add_up_and_may_repeat_but_not_contradict(read):
    first = HEADER + "7,move,1,\n"
    _, student = read(first, first + "7,interact,2,")
    assert student.overrides == (("move", 1, ""), ("interact", 2, ""))
    with pytest.raises(PuzzleError, match=r"edits1.csv, line 2: .* but 1 .*edits.csv, line 2"):
        read(first, HEADER + "7,move,2,")


def test_the_columns_must_be_named(read):
    with pytest.raises(PuzzleError, match="no row names the columns student_id"):
        read("7,total,1,")
