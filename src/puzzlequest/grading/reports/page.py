"""Reports as HTML pages that need no other file."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlequest.formats.plain import printable
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.reports import display
from puzzlequest.grading.results import Result

if TYPE_CHECKING:
    import jinja2

_COMMONEST = 10
_BANDS = 10


def all_reports(results: Sequence[Result], title: str) -> str:
    """Return the class's commonest faults, its table, and each student's report."""
    links = [f"#s{number}" for number in range(1, len(results) + 1)]
    return _render(title, results, links, reports=results)


def class_page(results: Sequence[Result], title: str, links: Sequence[str]) -> str:
    """Return the class's commonest faults, and its table with a link to each student's page."""
    return _render(title, results, links, reports=())


def student_page(result: Result, title: str) -> str:
    return _render(title, (), (), reports=[result])


def _render(
    title: str, rows: Sequence[Result], links: Sequence[str], reports: Sequence[Result]
) -> str:
    faults, bands, urgency = Counter[str](), Counter[int](), []
    for result in rows:  # one at a time, since each may be read from the disk
        faults.update(list(dict.fromkeys(map(_kind, result.faults))))
        if result.passed is not None:
            bands[int(round(_BANDS * result.score / result.max_score, 6))] += 1
        # With a manual part everybody waits, so those who wait for more than that come first.
        is_doubtful = result.doubts or any(p.passed is None and p.faults for p in result.parts)
        urgency.append(result.needs_person * (2 if is_doubtful else 1))
    return _template().render(
        title=title,
        rows=rows,
        order=sorted(range(len(rows)), key=lambda index: -urgency[index]),
        links=links,
        common=faults.most_common(_COMMONEST),
        bands=[bands[band] for band in range(_BANDS + 1)],
        reports=reports,
    )


def _kind(fault: Fault) -> str:
    """Return a fault's title without what is particular to one student."""
    if fault.id == "nothing-to-mark":
        return "There is no program to mark"
    return re.sub(r" on line \d+", "", fault.title)


@cache
def _template() -> "jinja2.Template":
    import jinja2  # only these reports need it

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"printable": printable, "number": display.number}
    environment.globals["show"] = display
    return environment.get_template("page.html")
