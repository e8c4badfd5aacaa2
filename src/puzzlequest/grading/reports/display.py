"""What the text and HTML reports share: students' text made safe, short and visible."""

from collections.abc import Sequence
from statistics import fmean

from puzzlequest.formats.plain import counted, printable
from puzzlequest.formats.shell import shell_command
from puzzlequest.grading.faults import Exchange, Fault
from puzzlequest.grading.results import ADJUST, FILE, TOTAL, Override, Result
from puzzlequest.grading.scheme import COSTS, Severity

LEGEND = "\N{MIDDLE DOT} is a space, \N{PILCROW SIGN} ends a line"
PROSE = ("Rule", "Found", "Input")
"""The fields of a fault that may be wrapped."""
NO_LINE = "(nothing)"
NEEDS_A_PERSON = "needs a person"
ADVISORY = "These marks are advisory: the wording is free, so a person should confirm them."

SHORT_SCREEN, LONG_SCREEN = (0, 10), (16, 44)  # how many first and last lines are shown
MAX_LISTED = 2000  # lines of a program

_VERDICTS = {True: "passed", False: "failed", None: NEEDS_A_PERSON}
_MAX_WIDTH = 200
_MAX_LINES = 40
_MARKERS = str.maketrans({" ": "\N{MIDDLE DOT}"})


def safe(text: str, width: int = _MAX_WIDTH) -> str:
    """Escape all that a terminal or a browser would obey, and cut long lines short."""
    lines = (printable(line.expandtabs()) for line in text.split("\n"))
    return "\n".join(line if len(line) <= width else line[:width] + "..." for line in lines)


def listing(program: str) -> list[tuple[int, str]]:
    """Return a program's lines with their numbers, safe to show."""
    return list(enumerate(safe(program.rstrip(), 1000).split("\n")[:MAX_LISTED], 1))


def _visible(line: str | None) -> str:
    """Show a line of a difference with its spaces and its end."""
    if line is None:
        return NO_LINE
    pieces = [safe(printable(piece)).translate(_MARKERS) for piece in line.split("\n")]
    return "\N{PILCROW SIGN}".join(pieces) + (" (an empty line)" if line == "\n" else "")


def _typed_line(line: str) -> str:
    """Show typed input so that it stands out from output, even when it is empty."""
    return f"«{printable(line).translate(_MARKERS) if line != line.strip() else printable(line)}»"


def fields(result: Result, fault: Fault, whole: bool = False) -> dict[str, str]:
    """Return what every report says of a fault beside its screen, by label. Some are empty."""
    expected, got = map(_visible, fault.difference) if fault.difference else ("", "")
    detail = safe(fault.detail, 1000)
    has_run = fault.transcript or fault.traceback or fault.is_call
    replay = shell_command(*result.replay, fault.id) if result.replay and has_run else ""
    return {
        "Rule": fault.rule,
        "Found": "" if fault.is_call else detail,
        "Call": detail if fault.is_call else "",
        "File": "\n".join(safe(f"{name}\n{text.rstrip()}") for name, text in fault.files),
        "Input": _input(fault, whole),
        "Expected": expected,
        "Got": got,
        "Where": safe(fault.traceback),
        "Replay": printable(replay),
    }


def _input(fault: Fault, whole: bool) -> str:
    """List a fault's input. Unless it is wanted whole, the middle of a long one is left out."""
    lines, half = [*map(_typed_line, fault.typed)], _MAX_LINES // 2
    if not whole and len(lines) > _MAX_LINES + 1:
        lines[half:-half] = [f"({len(lines) - _MAX_LINES} more)"]
    return " ".join(lines)


def screen(fault: Fault, shown: tuple[int, int] | None = LONG_SCREEN) -> list[Exchange | str]:
    """Return the lines of a fault's run, safe to show, with a remark in place of its middle."""
    lines: list[Exchange | str] = []
    for output, typed in fault.transcript:
        *whole, rest = safe(output).split("\n")
        lines += map(Exchange, whole)
        if rest or typed is not None:
            lines.append(Exchange(rest, None if typed is None else _typed_line(typed)))
    if shown and (left_out := len(lines) - sum(shown)) > 1:
        lines[shown[0] : -shown[1]] = [f"({left_out} lines are left out)"]
    return lines if any(turn.output for turn in fault.transcript) else []


def number(score: float) -> str:
    return f"{round(score + 1e-9, 2):g}"  # a half goes up, as in the total


def outcome(result: Result) -> str:
    """Return the verdict, or "excused" where nobody need give the missing mark."""
    return "excused" if result.is_excused and result.passed is None else _VERDICTS[result.passed]


def mark(result: Result) -> str:
    """Return a mark such as 7.5/10, or why there is none."""
    if result.passed is None:
        return outcome(result)
    return f"{number(result.score)}/{number(result.max_score)}"


def role(passed: bool | None, score: float) -> str:
    """Return the verdict, but "partly" for some of the marks, which is not painted like none."""
    return "partly" if passed is False and score else _VERDICTS[passed]


def open_doubts(result: Result) -> list[str]:
    """Return why a person is needed, apart from the faults in the code."""
    manual = [part.name for part in result.parts if part.passed is None and not part.faults]
    reasons = [printable(each.reason) for each in result.doubts]
    reasons += [f"No mark is given yet for {', '.join(manual)}"] if manual else []
    return reasons if result.needs_person else []


def remarks(result: Result) -> list[str]:
    """Return what a class's table says of a student: first why a person is needed, if one is."""
    waiting = {id for part in result.parts if part.passed is None for id in part.faults}
    faults = sorted(result.faults, key=lambda fault: -result.cost(fault))
    unsettled = [each for each in faults if each.needs_person and each.id in waiting]
    titles = [each.title for each in unsettled if result.passed is None] + open_doubts(result)
    titles += [each.title for each in faults if not each.needs_person]
    return [printable(title) for title in (*titles, *(each.reason for each in result.penalties))]


def not_marked(result: Result) -> str:
    """Return the sentence that names a student's other programs, if one of several was marked."""
    names = printable(", ".join(result.other_programs))
    return f"Also handed in, and not marked: {names}." if names and result.program else ""


def decision(override: Override) -> str:
    """Say what the teacher decided in an override, and its comment."""
    part, mark, comment = override
    if mark is None:
        words = "A comment" if part in (TOTAL, ADJUST, FILE) else f"On {part}"
    elif isinstance(mark, str):
        words = f"The file to mark is {printable(mark)}"
    elif part == ADJUST:
        words = f"{number(abs(mark))} {'taken from' if mark < 0 else 'added to'} the total"
    else:
        words = f"{number(mark)} {'in total' if part == TOTAL else f'for {part}'}"
    return f"{words}: {safe(comment, 10 * len(comment))}" if comment else f"{words}."


def who(result: Result) -> str:
    """Name a submission by its student, if the course system has named one."""
    name, identity = result.student.name, result.student.id
    return printable(f"{name} ({identity})" if name and name != identity else result.submission)


def next_steps(result: Result) -> list[Fault]:
    """Return the faults, the most urgent first. Serious or worse ones stay in order."""
    serious = COSTS[Severity.SERIOUS]
    return sorted(result.faults, key=lambda fault: -min(COSTS[fault.severity], serious))


def cost(result: Result, fault: Fault) -> str:
    """Say what a fault costs, and in which parts."""
    is_everywhere = len(fault.parts) == len(result.scheme.checked) > 1
    names = ", ".join(fault.parts)
    if fault.needs_person:
        return "the whole program" if is_everywhere else names
    is_capped = any(
        sum(part.cost(each.severity) for each in result.faults if part.name in each.parts)
        > part.marks + 1e-9
        for part in result.scheme.parts
        if part.name in fault.parts
    )
    marks = f"{'up to ' if is_capped else ''}{number(result.cost(fault))}"
    if is_everywhere:
        return f"{marks} in all"
    return f"{marks} {'across' if len(fault.parts) > 1 else 'in'} {names}"


def guard(results: Sequence[Result]) -> str:
    """Say which guard held while the class was marked."""
    guards = sorted({result.guard for result in results} - {""})
    return f"Programs were contained by {'; or by '.join(guards)}." if guards else ""


def overview(results: Sequence[Result]) -> str:
    """Say how many have full marks and how many wait for a person, and give the mean."""
    marks = [(result.passed, result.score, result.needs_person) for result in results]
    settled = [score for passed, score, _ in marks if passed is not None]
    full = sum(passed is True for passed, _, _ in marks)
    waiting = sum(needs_person for _, _, needs_person in marks)
    words = f"{counted(len(marks), 'submission')}: {full} with full marks"
    words += f", {waiting} for a person to settle." if waiting else "."
    if settled:
        whose = " of the settled marks" if len(settled) < len(marks) else ""
        words += f" Mean{whose} {number(fmean(settled))}/{number(results[0].max_score)}."
    return words
