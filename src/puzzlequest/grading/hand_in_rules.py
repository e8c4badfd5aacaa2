"""The hand-in rules of both assignments, which are read off the source."""

import ast
import fnmatch
import re
import sys
from collections.abc import Iterator

from puzzlequest.grading.edition import Edition
from puzzlequest.grading.results import Violation, unique
from puzzlequest.grading.source import SUPPORT_NAME, Source, assigned_in

_SPECIFIED = {
    "maze": ("exit", "globals"),
    "slide": ("file_name", "other_files", "other_modules", "classes"),
}
_FILE_NAMES = {
    "maze": (r"a1\.py", "a1.py"),
    "slide": (r"A1_(SSE|SDS|SME|HSS|FE|LHS)_[0-9]{9}(_Source)?\.py", "A1_School_StudentID.py"),
}
_EXITS = ("quit", "exit", "sys.exit", "os._exit")
_MUTATORS = ("append", "pop", "clear", "extend", "insert", "remove", "add", "update", "sort")


def violations(source: Source, edition: Edition) -> list[Violation]:
    """Return each broken rule that the specification has, or that the teacher penalises."""
    rules = {*_SPECIFIED[edition.game], *edition.scheme.penalties}
    if edition.file_name:
        rules.add("file_name")
    return [violation for violation in _all_violations(source, edition) if violation.rule in rules]


def _all_violations(source: Source, edition: Edition) -> Iterator[Violation]:
    pattern, form = _FILE_NAMES[edition.game]
    if edition.file_name:
        pattern, form = fnmatch.translate(edition.file_name), edition.file_name
    if not re.fullmatch(pattern, source.name):
        yield Violation("file_name", f"The file's name is not of the form {form}.")
    own = {name.removesuffix(".py") for name in (*source.helpers, SUPPORT_NAME)}
    classes = [node.name for node in source.nodes if isinstance(node, ast.ClassDef)]
    for rule, text, names in (
        ("other_files", "The program is not one single file: it imports", [*source.helpers]),
        (
            "other_modules",
            "It imports what is not a standard module:",
            sorted(source.imports - sys.stdlib_module_names - own),
        ),
        ("classes", "It defines a class, where only functions are allowed:", classes),
        ("exit", "It should end by returning, and calls", _exits(source)),
        ("globals", "It should have no global variables, and changes these:", _globals(source)),
    ):
        if names:
            yield Violation(rule, f"{text} {', '.join(unique(names))}.")


def _exits(source: Source) -> list[str]:
    """List the calls of Python's exit() and its like. A student's own quit() is none."""
    own = {function.name for function in source.functions}
    calls = [(node.lineno, _dotted(node.func)) for node in source.nodes if type(node) is ast.Call]
    return [f"{name}() on line {line}" for line, name in sorted(calls) if name in {*_EXITS} - own]


def _globals(source: Source) -> list[str]:
    """List the variables of the file that a function assigns to or changes in place."""
    functions = [node for node in source.tree.body if isinstance(node, ast.FunctionDef)]
    outside = [node for node in source.tree.body if node not in functions]
    top_level = {name for node in outside for name in assigned_in(node)}
    found = []
    for function in functions:
        nodes = list(ast.walk(function))
        assigned = assigned_in(function)
        declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        changed = set(map(_changed_name, nodes)) & (top_level - assigned)
        found += sorted(declared & assigned | changed)
    return found


def _changed_name(node: ast.AST) -> str:
    """Return the variable whose contents a node changes, if any."""
    if isinstance(node, ast.Attribute) and node.attr in _MUTATORS:
        return _dotted(node.value)
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        while isinstance(node, ast.Subscript):
            node = node.value
        return _dotted(node)
    return ""


def _dotted(node: ast.AST) -> str:
    """Return ``name`` or ``name.attribute``; any other expression is empty."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
