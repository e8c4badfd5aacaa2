"""What a teacher decides in the assignment file and the overrides, and what the pages show."""

import json
import re
from pathlib import Path

from tests.cli.grade.folders import append, column, read, scores

GAME = "def interact():\n    input()\n"
HEADER = "student_id,part,mark,comment\n"


def test_a_manual_part_needs_a_person_until_it_is_given(grade, save):
    save("[manual]\nstyle = 3", "ours.toml")
    save(GAME, "class/s1/a1.py"), save("# unsettled", "class/s2/main.py")
    grade("class --assignment ours.toml --out o")
    assert scores() == {"s1": "", "s2": ""}
    assert column("o/overrides.csv", "part") == ["style", "move", "style"]
    assert re.findall(r'href="feedback/(\w+)', read("o/class.html")) == ["s2", "s1"]
    append("o/overrides.csv", "s1,style,2,Tidy.\ns2,move,2,\ns2,style,3,\n")
    grade("--out o")
    assert (scores(), column("o/marks.csv", "style")) == ({"s1": "12", "s2": "13"}, ["2", "3"])
    assert "2 for style: Tidy." in read("o/feedback/s1.html")


def test_a_syntax_error_leaves_a_manual_part_to_the_person(cli, save):
    save("[manual]\nstyle = 3", "ours.toml"), save("\n\ndef f(:")
    result = json.loads(cli("grade maze a1.py --assignment ours.toml --json").stdout)
    assert [part["passed"] for part in result["parts"]] == [False] * 6 + [None]
    assert (result["problems"][0]["cost"], result["problems"][0]["lines"]) == (10, [3])


def test_a_second_program_is_shown_and_can_be_chosen(grade, save):
    save(GAME + "# serious", "class/s1/a1.py"), save(GAME + "# minor", "class/s1/a1_FIXED.py")
    save(GAME, "class/s2/a1.py"), save(GAME, "class/s2/a1_copy.py")
    save(GAME, "class/s3/one.py"), save(GAME + "# serious", "class/s3/two.py")
    table = grade("class --out o").stdout
    for report in (table, read("o/class.html")):
        assert re.findall(r"not marked: (\S+)\.", report) == ["a1_FIXED.py"]
    assert column("o/overrides.csv", "part") == ["file"]
    append("o/overrides.csv", "s1,file,a1_FIXED.py,You asked in time.\ns3,file,three.py,\n")
    assert "three.py, is not one of one.py, two.py" in grade("--out o").stdout
    assert scores() == {"s1": "9.8", "s2": "10", "s3": ""}
    assert "Move is minor" in read("o/feedback/s1.html")


def test_an_adjusted_total_keeps_the_feedback_and_follows_the_code(grade, save):
    save(GAME + "# serious", "class/s1.py"), save(GAME + "# minor", "class/s2.py")
    save(HEADER + "s1,adjust,-2,Copied.\ns1,adjust,+0.5,Owned up.\ns2,adjust,1,Bonus.\n", "e.csv")
    grade("class --overrides e.csv --out o")
    assert scores() == {"s1": "7.5", "s2": "10"}
    assert column("o/marks.csv", "adjustment") == ["-1.5", "1"]
    page = read("o/feedback/s1.html")
    assert ("2 taken from the total: Copied." in page, "1 in move" in page) == (True, True)
    save("[marks]\nmove = 4", "ours.toml")
    grade("--assignment ours.toml --out o")
    assert scores()["s1"] == "8.5"


def test_a_students_copy_of_the_settings_changes_no_mark_of_a_teachers(grade, save):
    save("[marks]\nmove = 0", "self-check/maze.toml"), save("# serious"), save("", "b.py")
    save("[marks]\nmove = 0", "s1/self-check/maze.toml"), save("# serious", "s1/a1.py")
    save("", "ours.toml"), save(HEADER, "e.csv")

    def full_marks(line):
        return {json.loads(each)["max_score"] for each in grade(line).stdout.splitlines()}

    assert full_marks("a1.py --json") == {8}
    for line in (
        *("a1.py b.py", "s1", "a1.py --out o", "a1.py --csv m.csv", "a1.py --gradescope r.json"),
        *("a1.py --assignment ours.toml", "a1.py --overrides e.csv"),
    ):
        assert full_marks(f"{line} --json") == {10}, line
    Path("self-check/maze.toml").unlink()
    assert full_marks("s1/a1.py --json") == {10}
    assert all("To mark with s1" in grade(path).stderr for path in ("s1", "s1/a1.py"))
