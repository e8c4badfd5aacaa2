"""Checking that a maze report says only what its own screens show."""

from puzzlequest.grading.maze.expected.games import example_maze
from puzzlequest.grading.maze.expected.reference import ModelAnswer, TurnKind
from puzzlequest.grading.maze.rules import rules


def assert_is_true(result, assignment):
    stated = tuple(rule for part in rules(assignment.edition).values() for rule in part)
    for fault in result.faults:
        assert fault.needs_person or fault.rule.startswith(stated), fault.rule
        assert bool(fault.traceback) == any(word in fault.title for word in _FAILS), fault.title
        if fault.transcript and fault.id != "load":
            _assert_screen_shows(fault, assignment.edition.wording)


_FAILS = ("crashes", "hangs", "import fails", "cannot be called")


def _assert_screen_shows(fault, wording):
    right, screen = _last_turn(fault, wording), fault.transcript[-1].output
    for kind in TurnKind:
        claims = (f" on {kind}", f" after {kind}", f" on {kind} is not as specified")
        if fault.title.endswith(claims):
            assert kind is right.kind, fault.title
    if fault.difference:
        expected, actual = (line or "" for line in fault.difference)
        assert expected in right.text
        assert actual in screen
        assert screen != right.text
    title = fault.title.lower()
    shown = {
        "wrong place": "#" in screen and right.maze not in screen,
        "maze is not shown": right.maze not in screen,
        "prompt is not shown": right.prompt.strip() not in screen,
        "no message": right.message not in screen,
        "wrong message": right.message not in screen,
        "does not end": not right.prompt and screen.strip(),
        "program ends": right.prompt and right.prompt not in screen,
        "taken as invalid": not right.message or right.message not in screen,
        "too many": screen.count("A") > right.text.count("A"),
    }
    assert all(is_shown for claim, is_shown in shown.items() if claim in title), title


def _last_turn(fault, wording):
    """Return what a right program does on the last line that a fault has typed."""
    script = example_maze(wording)
    for file, maze in fault.files:
        script = script._replace(file=file, maze=maze.strip())
    lines = [line for line in fault.typed if line != script.file]
    commands = []
    for line in lines:
        if commands and commands[-1].strip() == "q" and "\n" not in commands[-1]:
            commands[-1] += f"\n{line}"
        else:
            commands.append(line)
    is_asked = bool(commands) and commands[-1] == "q"
    if is_asked:
        commands[-1] += "\ny"
    turns = ModelAnswer(wording).turns(script._replace(commands=tuple(commands)))
    return (
        turns[0]
        if not fault.typed and "#" not in fault.transcript[0].output
        else turns[-1 - is_asked]
    )
