from dataclasses import replace

from puzzlequest.grading.faults import Difference, Exchange, Fault
from puzzlequest.grading.reports import text
from puzzlequest.grading.results import Override, Result, Student, Violation
from puzzlequest.grading.scheme import Scheme, Severity

SCHEME = Scheme.of(a=2, b=1)
SPACE = Fault(
    "space",
    "A prompt is wrong",
    "Be exact.",
    ("a",),
    Severity.MODERATE,
    transcript=(Exchange("File: ", " x"), Exchange("\nGo:")),
    difference=Difference("Go: ", "Go:"),
)
RESULT = Result("my a1.py", SCHEME, (SPACE,), replay=("grade", "my a1.py"))


def test_a_report_leads_with_what_to_do_and_shows_spaces():
    assert text.report(RESULT).split("\n") == [
        "my a1.py: 2.5/3",
        "",
        "What to do next",
        "",
        "1. A prompt is wrong (costs 0.5 in a)",
        "   Rule:     Be exact.",
        "   Input:    «·x»",
        "   Screen:   | File: «·x»",
        "             |",
        "             | Go:",
        "   Expected: Go:·",
        "   Got:      Go:",
        "                ^ the first difference (· is a space, ¶ ends a line)",
        '   Replay:   grade "my a1.py" space',
        "",
        "Marks",
        "  a   1.5/2  see 1",
        "  b     1/1  ok",
    ]


def test_the_signs_are_explained_for_a_call_and_for_a_missing_line():
    call = replace(SPACE, detail=">>> f()", transcript=())
    missing = replace(SPACE, difference=Difference("Go on\n", None))
    for fault in (call, missing):
        assert "· is a space" in text.explain(RESULT, fault)


def test_the_rest_is_kept_for_the_details():
    long = replace(SPACE, transcript=tuple(Exchange(f"turn {at}: ", "x") for at in range(500)))
    faults = [replace(long, id=str(at), title=f"Slip {at}") for at in range(8)]
    crash = replace(long, title="A crash", severity=Severity.CRITICAL)
    result = replace(RESULT, faults=(*faults, crash))
    short, full = text.report(result), text.report(result, details=True)
    assert (short.count("Screen:"), full.count("Screen:")) == (3, 9)
    assert short.index("1. A crash") < short.index("9. Slip 7 (costs up to 0.5 in a)")
    assert "turn 250" not in full
    assert text.replay(result, crash).count("| turn") == 500


def test_all_that_changes_the_sum_is_shown():
    scheme = replace(SCHEME, penalties={"exit": 0.3}, step=0.5)
    overrides = (Override("b", 0.5, "See me."),)
    violations = (Violation("exit", "Why."),)
    result = replace(RESULT, scheme=scheme, violations=violations, overrides=overrides)
    report = " ".join(text.report(result).split())
    assert "b 0.5/1 set by the teacher penalty -0.3 Why. total 1.5/3 rounded from 1.7" in report
    assert "0.5 for b: See me." in report


def test_the_summary_names_students_and_keeps_unsettled_marks_apart():
    doubt = Fault("doubt", "[red]Unread", "Rule.", ("b",), Severity.UNSETTLED)
    unsettled = Result("two", SCHEME, (SPACE, doubt), student=Student("学生 2", "22"))
    assert text.summary([RESULT, unsettled]).split("\n")[:3] == [
        "Submission     Marks  Faults",
        "my a1.py       2.5/3  A prompt is wrong",
        "学生 2 (22)  1.5+?/3  Needs a person: [red]Unread (and 1 more)",
    ]
    assert "Mean of the settled marks 2.5/3." in text.summary([RESULT, unsettled])
    assert "Mean" not in text.summary([unsettled] * 2)
