"""Marking the docstrings, and telling a placeholder from a function that is written."""

import ast
import re
from collections.abc import Mapping

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.source import Source

RULE = (
    "Each function that you write starts with a docstring, which has at least two different "
    "letters and is no placeholder such as TODO."
)
_PLACEHOLDER = r"\W*(todo|(add|write|put)? ?(your|a) docstring( goes)? here)\W*"
_UNWRITTEN = r"pass|return( none)?|(print\(|raise ).*(todo|not ?implemented).*"


def is_stub(function: ast.FunctionDef) -> bool:
    """Tell whether a function has only placeholders in it, such as ``pass``."""
    return all(
        (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or re.fullmatch(_UNWRITTEN, ast.unparse(node).lower())
        for node in function.body
    )


def _has_docstring(function: ast.FunctionDef) -> bool:
    text = (ast.get_docstring(function) or "").lower()
    return len({*filter(str.isalpha, text)}) > 1 and not re.fullmatch(_PLACEHOLDER, text)


def check_docstrings(source: Source, imported: Mapping[str, bool]) -> list[Fault]:
    """Check each function that is written, and each required one that comes from elsewhere."""
    written = [node for node in source.functions if not is_stub(node)]
    documented = {f"{node.name} (line {node.lineno})": _has_docstring(node) for node in written}
    documented |= imported
    bare = [name for name, has_one in documented.items() if not has_one]
    if documented and not bare:
        return []
    title = "Functions have no docstring" if len(bare) > 1 else "A function has no docstring"
    severity = Severity.MODERATE if len(bare) > 1 else Severity.MINOR
    if not documented:
        title, severity = "No function is written, so there is no docstring", Severity.FATAL
    elif len(bare) > len(documented) / 2:
        severity = Severity.FATAL
    detail = f"Without one of its own: {', '.join(bare)}." if bare else ""
    lines = tuple(node.lineno for node in written if not _has_docstring(node))
    return [Fault("docstrings", title, RULE, ("docstrings",), severity, detail, lines=lines)]
