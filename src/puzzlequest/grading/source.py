"""A submission's source, read but never run."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

from puzzlequest.formats.plain import describe
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity

SCRATCH_NAME = "submission.py"
SUPPORT_NAME = "a1_support.py"
MAX_SOURCE = 1_000_000
RULE = "A submission is a file that Python 3 can run, saved in UTF-8."
_RENAMED = {
    "a notebook": rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)":',
    "a PDF": rb"%PDF-",
    "a zip or a Word document": rb"PK\x03\x04",
    "rich text": rb"\{\\rtf",
}
"""How other kinds of file begin, which students sometimes rename to end in .py."""


@dataclass(frozen=True)
class Source:
    """A Python file, and the modules beside it that it imports."""

    name: str
    data: bytes = b""
    tree: ast.Module = field(default_factory=lambda: ast.Module([], []))
    fault: Fault | None = None
    """Why Python cannot run it."""
    helpers: Mapping[str, bytes] = field(default_factory=dict)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @property
    def functions(self) -> list[ast.FunctionDef]:
        """Every function, nested ones too, in the order written."""
        found = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return sorted(found, key=lambda node: node.lineno)

    @property
    def imports(self) -> set[str]:
        """The top-level names of the modules that it imports."""
        names = []
        for node in self.nodes:
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
        return {name.partition(".")[0] for name in names}

    @property
    def text(self) -> str:
        """The file as Python reads it, or nothing if it is no text or too long."""
        is_text = not self.fault or self.fault.id == "syntax"
        return decode_source(self.data) if is_text and len(self.data) <= MAX_SOURCE else ""

    def line(self, number: int, file: str = SCRATCH_NAME) -> str:
        """Return a line that Python has run, of this file or of a helper, stripped."""
        text = decode_source(self.data if file == SCRATCH_NAME else self.helpers.get(file, b""))
        return "".join(text.split("\n")[number - 1 : number]).strip()


def assigned_in(code: ast.AST) -> set[str]:
    """Return the names that some code assigns to, or takes as parameters."""
    names = [node for node in ast.walk(code) if isinstance(node, ast.Name)]
    parameters = {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}
    return parameters | {name.id for name in names if isinstance(name.ctx, ast.Store)}


def read_source(path: Path) -> Source:
    """Read a submission with its helpers."""
    source = read_alone(path)
    helpers: dict[str, bytes] = {}
    waiting = [source]
    while waiting:
        for module in sorted(waiting.pop().imports - sys.stdlib_module_names):
            beside = path.with_name(name := f"{module}.py")
            if name not in (*helpers, SUPPORT_NAME, path.name) and os.path.isfile(beside):
                waiting.append(helper := read_alone(beside))
                helpers[name] = helper.data
    return replace(source, helpers=helpers)


def read_alone(path: Path) -> Source:
    """Read one file. Whatever is wrong with it is a result, not an error."""
    data = b""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE + 1)
        if kind := next((kind for kind in _RENAMED if re.match(_RENAMED[kind], data)), None):
            title = f"The file is {kind}, and not Python"
            fault = Fault("not-python", title, RULE, (), Severity.UNSETTLED)
            return Source(path.name, data, fault=fault)
        return Source(path.name, data, _parsed(data))
    except (OSError, SyntaxError, ValueError, LookupError, RecursionError, MemoryError) as error:
        return Source(path.name, data, fault=_unreadable(path.name, error))


def _parsed(data: bytes) -> ast.Module:
    if len(data) > MAX_SOURCE:
        raise ValueError(f"It is longer than {MAX_SOURCE:,} bytes.")
    if b"\0" in data:  # as in UTF-16. Pythons differ in which error they raise for it
        raise UnicodeError("the file holds a NUL")
    try:
        text = decode_source(data)
    except (SyntaxError, LookupError) as error:
        raise UnicodeError(str(error)) from None
    with warnings.catch_warnings(action="ignore"):
        compile(text, SCRATCH_NAME, "exec", dont_inherit=True)  # finds more than parsing does
        return ast.parse(text)


def _unreadable(name: str, error: Exception) -> Fault:
    """Say why Python cannot run a file."""
    fault = Fault("syntax", "Python cannot read the file", RULE, (), Severity.FATAL)
    if isinstance(error, OSError):
        title = "The file cannot be read"
        return Fault("unreadable", title, RULE, (), Severity.UNSETTLED, describe(error))
    if isinstance(error, UnicodeError):
        detail = "Python refuses the file's encoding. Save it as plain text in UTF-8."
        return replace(fault, id="encoding", title="The file is not in UTF-8", detail=detail)
    if not isinstance(error, SyntaxError) or not error.lineno:
        return replace(fault, detail=str(error) or "It is nested too deeply.")
    text = (error.text or "").rstrip()
    column = (error.offset or 1) - 1 - (len(text) - len(text.lstrip()))
    pointer = [f"  {text.lstrip()}", f"  {' ' * column}^"] if text else []
    place, reason = f'File "{name}", line {error.lineno}', f"{type(error).__name__}: {error.msg}"
    trace = "\n".join([place, *pointer, reason])
    return replace(fault, title=f"Syntax error on line {error.lineno}", traceback=trace)
