"""Keeping two parts from paying for one helper, constant or import."""

import ast
import builtins
import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from puzzlequest.grading.edition import MAZE
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.maze.expected.reference import FUNCTIONS
from puzzlequest.grading.maze.expected.support import SUPPORT_NAMES
from puzzlequest.grading.results import unique
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.source import Source, assigned_in

_READS_MAZE = "start|moves|other-mazes|wall|win|lose|directions|mixed|picture"


def may_misread_maze(fault: Fault) -> bool:
    """Tell whether a fault of the game could follow from a wrong reading of the maze."""
    return bool(fault.traceback or re.fullmatch(_READS_MAZE, fault.id))


def with_missing_import_as_one(faults: Sequence[Fault]) -> Sequence[Fault]:
    """Merge the NameErrors for a1_support. The parts that they ruin pay, or else the worst."""
    error = rf"NameError: name '({'|'.join(SUPPORT_NAMES)})' is not defined"
    crashes = [fault for fault in faults if re.search(error, fault.traceback)]
    if not crashes:
        return faults
    fatal = [fault for fault in crashes if fault.severity is Severity.FATAL]
    paid = fatal or [max(crashes, key=_cost)]
    title = f"{paid[0].title}: a name of a1_support is not imported"
    one = replace(paid[0], title=title, parts=unique(part for each in paid for part in each.parts))
    unpaid = [each for each in crashes if not {*each.parts} & {*one.parts}]
    others = [fault for fault in faults if fault not in crashes]
    return [one, *(_for_a_person(each, one, "a1_support") for each in unpaid), *others]


def with_shared_code_unsettled(faults: Sequence[Fault], source: Source) -> list[Fault]:
    """Of faulty parts that share a helper or constant, leave all but the costliest to a person."""
    called = [fault for fault in faults if fault.is_call and not fault.needs_person]
    played = [each for each in faults if each.parts == ("interact",) and may_misread_maze(each)]
    payers: list[Fault] = []
    doubted: dict[str, Fault] = {}
    for fault in [*sorted(called, key=_cost, reverse=True), *played]:
        for payer in payers:
            if shared := _own_names(payer.id, source) & _own_names(fault.parts[0], source):
                doubted[fault.id] = _for_a_person(fault, payer, ", ".join(sorted(shared)))
        if fault.id not in doubted and fault in called:
            payers.append(fault)
    return [doubted.get(fault.id, fault) for fault in faults]


def _for_a_person(fault: Fault, payer: Fault, shared: str) -> Fault:
    title = f"{fault.title}; like {payer.parts[0]} it uses {shared}, which may be the one cause"
    return replace(fault, title=title, severity=Severity.UNSETTLED)


def _cost(fault: Fault) -> float:
    return MAZE.scheme.cost(fault.severity, fault.parts)


def _own_names(part: str, source: Source) -> set[str]:
    """Return the helpers, constants and undefined names that a function uses, also indirectly."""
    defined: dict[str, ast.AST] = {}
    given = {*dir(builtins), *SUPPORT_NAMES}
    for node in source.tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined[node.name] = node
        elif isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or node.names[0].name
            if module in (*sys.stdlib_module_names, "a1_support"):
                given |= {alias.asname or alias.name for alias in node.names}
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            defined |= dict.fromkeys(assigned_in(node), node)
    found: set[str] = set()
    waiting = [part]
    while waiting:
        if code := defined.get(waiting.pop()):
            names = {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}
            used = names - assigned_in(code)
            new = used - (given - defined.keys()) - FUNCTIONS.keys() - found
            found |= new
            waiting += new
    return found
