"""The student's code: compiling it, and finding its lines among Python's frames."""

import ast
import os
from collections.abc import Iterable
from functools import cache
from traceback import walk_stack
from types import CodeType, FrameType

from .channel import Message

FOLDER = os.getcwd() + os.sep
SUBMISSION = FOLDER + "submission.py"

Frames = list[tuple[str, int, str]]
"""The file, line and function of each, outermost first."""


def students_frames(walk: Iterable[tuple[FrameType, int]]) -> Frames:
    """Return the student's frames among what ``traceback.walk_tb`` or the like yields."""
    frames = []
    for frame, line in walk:
        path = frame.f_code.co_filename
        if path.startswith(FOLDER) and not path.endswith("a1_support.py"):
            frames.append((path.removeprefix(FOLDER), line or 0, frame.f_code.co_name))
    return frames


def stack(frame: FrameType) -> Frames:
    """Return the student's frames that lead to this one."""
    return students_frames(walk_stack(frame))[::-1]


def compiled(launch: Message) -> CodeType:
    """Compile the file without the launch's skipped statements, and with its substitutes."""
    return _compiled(tuple(launch["skip"]), tuple(launch["substitute"]))


@cache
def source() -> bytes:
    """Read the program from the copy beside its folder, which no run can have changed."""
    with open(os.path.join(os.pardir, "source"), "rb") as file:
        return file.read()


@cache
def _compiled(skip: tuple[int, ...], substitute: tuple[str, ...]) -> CodeType:
    tree = ast.parse(source())
    for each in ast.walk(tree):
        if isinstance(each, ast.Try) and each.handlers:  # so that a bare except lets _Stop pass
            passing = ast.ExceptHandler(ast.Name("__stop__", ast.Load()), None, [ast.Raise()])
            each.handlers.insert(0, ast.copy_location(passing, each.handlers[0]))
    body = []
    for node in tree.body:
        if not any(node.lineno <= line <= (node.end_lineno or 0) for line in skip):
            body.append(node)
        if isinstance(node, ast.FunctionDef) and node.name in substitute:
            parameters = [parameter.arg for parameter in node.args.args]
            body += ast.parse(f"{node.name} = __substitute__({node.name!r}, {parameters})").body
    return compile(ast.fix_missing_locations(ast.Module(body, [])), SUBMISSION, "exec")
