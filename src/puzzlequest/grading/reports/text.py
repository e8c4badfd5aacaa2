"""Reports for a terminal."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from puzzlequest.formats.plain import printable
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.reports import display
from puzzlequest.grading.reports.display import LONG_SCREEN, SHORT_SCREEN, number, safe
from puzzlequest.grading.results import TOTAL, Result

Paint = Callable[[str, str], str]
"""Given text and its role (heading, typed, or what display.role returns), returns it styled."""

_WIDTH = 96
_MARGIN = " " * 13
_NEXT_STEPS = 3
_LABELS = ("Rule", "Found", "Call", "File", "Input", "Screen", "Expected", "Got", "Where", "Replay")
_ROLES = {"Expected": "passed", "Got": "failed"}


def unpainted(text: str, role: str) -> str:
    return text


def report(result: Result, paint: Paint = unpainted, details: bool = False) -> str:
    """Return one submission's report: the few things to do next, or with details all of them."""
    marks = display.mark(result)
    if result.passed is None and result.score:
        marks += f" ({number(result.score)}/{number(result.max_score)} is certain)"
    verdict = paint(marks, display.role(result.passed, result.score))
    sections = [f"{paint(display.who(result), 'heading')}: {verdict}"]
    sections += [f"{reason}." for reason in display.open_doubts(result)]
    faults = list(enumerate(display.next_steps(result), 1))
    shown = len(faults) if details else _NEXT_STEPS
    if steps := [explain(result, fault, f"{at}. ", paint, details) for at, fault in faults[:shown]]:
        sections.append(paint("What to do next", "heading") + "\n\n" + "\n\n".join(steps))
    for heading, lines in (
        ("After that", [_title(result, each, f"{at}. ", paint) for at, each in faults[shown:]]),
        ("Marks", list(_marks(result, paint))),
        ("Refused", _bullets(safe(str(each), 1000) for each in result.refusals)),
        ("From the teacher", _bullets(map(display.decision, result.overrides))),
        ("Notes, which cost no marks", _bullets(safe(note, 1000) for note in result.notes)),
    ):
        if lines:
            sections.append("\n".join([paint(heading, "heading"), *lines]))
    if result.is_advisory:
        sections.append(display.ADVISORY)
    return "\n\n".join(sections)


def _bullets(items: Iterable[str]) -> list[str]:
    return [_wrapped("  - ", item) for item in items]


def _marks(result: Result, paint: Paint) -> Iterator[str]:
    """Yield a line for each part, and for each thing that changes their sum."""
    numbered = list(enumerate(display.next_steps(result), 1))
    rows = []
    for part in result.parts:
        causes = [str(at) for at, fault in numbered if fault.id in part.faults]
        remark = f"see {', '.join(causes)}" if causes else "ok"
        if result.overridden(part.name) is not None:
            remark = "set by the teacher"
        elif part.passed is None:
            remark = f"needs a person: {remark}" if causes else "marked by a person"
        marks = f"{'?' if part.passed is None else number(part.score)}/{number(part.max_score)}"
        role = display.role(part.passed, part.score)
        rows.append((part.name, paint(f"{marks:>7}", role), remark))
    for _, reason, taken in result.penalties:
        rows.append(("penalty", paint(f"{number(-taken):>7}", "failed"), safe(reason)))
    total = f"{number(result.score) + '/' + number(result.max_score):>7}"
    if result.adjustment:
        rows.append(("adjustment", f"{result.adjustment:>+7g}", "set by the teacher"))
    exact = min(max(result.exact, 0), result.max_score)
    if result.overridden(TOTAL) is not None:
        rows.append((TOTAL, total, "set by the teacher"))
    elif not result.doubts and number(exact) != number(result.score):
        rows.append((TOTAL, total, f"rounded from {number(exact)}"))
    width = max(len(name) for name, _, _ in rows)
    return (f"  {name:<{width}} {marks}  {remark}" for name, marks, remark in rows)


def explain(
    result: Result, fault: Fault, prefix: str = "", paint: Paint = unpainted, details: bool = True
) -> str:
    """Return one fault written out: the rule, the input, what was printed, and what was wrong."""
    fields = display.fields(result, fault)
    fields["Screen"] = _screen(fault, LONG_SCREEN if details else SHORT_SCREEN, paint)
    if fault.is_missing and not details:
        fields = {label: fields[label] for label in ("Rule", "Found")}
    elif fault.transcript and not details:
        del fields["File"]  # the replay shows it
    return "\n".join([_title(result, fault, prefix, paint), *_lines(fields, paint)])


def replay(result: Result, fault: Fault) -> str:
    """Return one fault with all of its run."""
    fields = display.fields(result, fault, whole=True)
    fields |= {"Screen": _screen(fault, None, unpainted), "Replay": ""}
    return "\n".join([_title(result, fault, "", unpainted), *_lines(fields, unpainted)])


def _title(result: Result, fault: Fault, prefix: str, paint: Paint) -> str:
    title, cost = printable(fault.title), display.cost(result, fault)
    if not fault.needs_person:
        return f"{paint(prefix + title, 'failed')} (costs {cost})"
    state = "Needs a person: " if result.needs_person else ""
    return f"{paint(prefix + state + title, 'needs a person')} ({cost})"


def _lines(fields: dict[str, str], paint: Paint) -> Iterator[str]:
    """Yield each field that is not empty, beside its label."""
    for label in filter(fields.get, _LABELS):
        margin, text = f"   {label}:".ljust(len(_MARGIN)), fields[label]
        if label in display.PROSE:
            yield _wrapped(margin, text)
        elif label in _ROLES:
            yield margin + paint(text, _ROLES[label])
        else:
            yield margin + text.replace("\n", "\n" + _MARGIN)
        if label == "Got":
            yield _MARGIN + _pointer(fields["Expected"], text)


def _pointer(expected: str, got: str) -> str:
    """Return a line that points at the first difference of two lines, and explains their signs."""
    if display.NO_LINE in (expected, got):
        return f"({display.LEGEND})"
    pairs = enumerate(zip_longest(expected, got))
    column = next((at for at, (ours, theirs) in pairs if ours != theirs), len(got))
    return f"{' ' * column}^ the first difference ({display.LEGEND})"


def _screen(fault: Fault, limits: tuple[int, int] | None, paint: Paint) -> str:
    """Return a fault's run. Only the lines after a bar are the program's."""
    lines = []
    for line in display.screen(fault, limits):
        if isinstance(line, str):
            lines.append(line)
        else:
            typed = paint(line.typed, "typed") if line.typed else ""
            lines.append(f"| {line.output}{typed}".rstrip())
    return "\n".join(lines)


def _wrapped(label: str, text: str) -> str:
    """Set prose beside a label."""
    indent = " " * len(label)
    return textwrap.fill(
        text, _WIDTH, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False
    )


def summary(results: Sequence[Result], paint: Paint = unpainted) -> str:
    """Return a table with a line for each submission of a class."""
    from rich.cells import cell_len  # slow to import, and only a class needs it

    rows = [("Submission", "Marks", "Faults", "heading")]
    for result in results:
        score = number(result.score)
        if result.passed is None:
            score = f"{score}+?" if result.score else "?"
        marks = f"{score}/{number(result.max_score)}"
        role = display.role(result.passed, result.score)
        faults = f"{_main_fault(result)} {display.not_marked(result)}".strip()
        rows.append((display.who(result), marks, faults, role))
    width = max(cell_len(row[0]) for row in rows) + 2 + max(len(row[1]) for row in rows)
    lines = [
        f"{who}{' ' * (width - cell_len(who + marks))}{paint(marks, role)}  {faults}".rstrip()
        for who, marks, faults, role in rows
    ]
    lines += ["", display.overview(results)]
    lines += filter(None, [display.guard(results)])
    for result in results:
        lines += (f"Refused: {display.who(result)}: {printable(str(r))}" for r in result.refusals)
    return "\n".join([*lines, display.ADVISORY] if results[0].is_advisory else lines)


def _main_fault(result: Result) -> str:
    """Name what a person must settle, or else the costliest fault."""
    first, *others = display.remarks(result) or [""]
    state = f"{display.outcome(result).capitalize()}: " if result.passed is None else ""
    return state + first + (f" (and {len(others)} more)" if others else "")
