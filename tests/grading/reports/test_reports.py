import csv
import json
import re
from dataclasses import replace

from puzzlequest.grading.edition import MAZE
from puzzlequest.grading.faults import Difference, Exchange, Fault
from puzzlequest.grading.reports import data, gradescope, page, text
from puzzlequest.grading.results import Override, Result, Student
from puzzlequest.grading.scheme import Scheme, Severity

NASTY = "=1+1\x1b[2J<script>\udc80"
SPACE = Fault(
    "space",
    "A prompt is wrong",
    "Be exact.",
    ("a", "b"),
    Severity.MODERATE,
    transcript=(Exchange("File: ", " x"), Exchange("\nGo:")),
    difference=Difference("Go: ", "Go:"),
)
HOSTILE = Fault(
    "hostile",
    NASTY,
    "Rule.",
    ("a", "b"),
    Severity.UNSETTLED,
    NASTY,
    (Exchange(NASTY, ""),),
    Difference(None, NASTY),
    NASTY,
    lines=(1,),
)


def result(name, problem):
    return Result(name, Scheme.of(a=2, b=1), (problem,), (name,))


def test_students_text_stays_text():
    teachers = {"student": Student(NASTY, NASTY), "program": NASTY, "other_programs": (NASTY,)}
    teachers["overrides"] = (Override("b", 1, NASTY), Override("file", NASTY, NASTY))
    results = [replace(result(NASTY, HOSTILE), **teachers)]
    html, table = page.all_reports(results * 2, NASTY), data.csv_table(results)
    document = json.loads(gradescope.results_file(results[0], MAZE))
    outputs = [document["output"], document["tests"][0]["output"]]
    for report in (html, table, text.report(results[0]), text.summary(results), *outputs):
        assert "\\x1b" in report
        assert report.replace("\n", "").isprintable()
    assert "<script" not in html
    assert not [cell for row in csv.reader(table.splitlines()) for cell in row if cell[:1] == "="]


def test_a_students_page_shows_the_program_with_each_faults_line_marked():
    marked = replace(result("a1.py", replace(SPACE, lines=(2,))), program="a = 1\nb = a < 2\n\fc\n")
    listing = re.findall(r"<li.*?</li>", page.student_page(marked, "").split('"program">')[1])[:3]
    assert listing[::2] == ["<li>a = 1</li>", "<li>\\x0cc</li>"]
    assert re.search("<mark>b = a &lt; 2</mark>.*1. A prompt is wrong", listing[1])


def test_the_class_page_shows_the_spread_and_who_needs_a_person_first():
    unsettled = Result("", Scheme.of(a=10, b=10), (HOSTILE,))
    marks = [replace(unsettled, overrides=(Override("total", mark),)) for mark in (19, 0, 20, 18)]
    html = page.class_page([*marks, unsettled], "", ["p19", "p0", "p20", "p18", "waits"])
    assert re.findall(r'<td><a href="(\w+)', html) == ["waits", "p19", "p0", "p20", "p18"]
    assert re.findall(r"<div><b>(\d*)</b>", html) == ["1", *[""] * 8, "2", "1"]
    assert re.findall(r'--share: ([\d.]+)">(?:19|0)<', html) == ["0.95", "0.0"]
    assert "Seed" not in html


def test_cases_add_up_to_their_parts():
    line = json.loads(data.json_line(result("a1.py", replace(SPACE, parts=("a",)))))
    assert [list(case.values()) for case in line["cases"]] == [
        ["a", "a", False, 1.5, 2, ["space"]],
        ["b", "b", True, 1, 1, []],
    ]


def test_the_json_keys():
    line = json.loads(data.json_line(result("three", HOSTILE)))
    keys = "submission passed score max_score advisory seed parts cases problems notes penalties"
    keys += " student student_id late overrides refused guard doubts excused adjustment"
    keys += " other_programs"
    assert " ".join(line) == keys
    assert line["passed"] is None
    assert " ".join(line["parts"][0]) == "name passed score max_score problems"
    assert " ".join(line["cases"][0]) == "part name passed score max_score problems"
    keys = "id title rule detail needs_person input transcript difference traceback severity cost"
    assert " ".join(line["problems"][0]) == f"{keys} lines"
