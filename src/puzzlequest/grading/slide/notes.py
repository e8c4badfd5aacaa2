"""The hand-in rules on the source, which are noted and not marked."""

import ast
import re
import sys
from collections.abc import Iterator

from puzzlequest.grading.source import Source

_FILE_NAME = re.compile(r"A1_(SSE|SDS|SME|HSS|FE|LHS)_[0-9]{9}(_Source)?\.py")


def source_notes(source: Source) -> Iterator[str]:
    """Remark on the file's name, other files, other modules, and classes."""
    if not _FILE_NAME.fullmatch(source.name):
        yield "The file's name is not of the form A1_School_StudentID.py."
    if source.helpers:
        yield f"The program is not one single file: it imports {', '.join(source.helpers)}."
    own = {name.removesuffix(".py") for name in source.helpers}
    if foreign := sorted(source.imports - sys.stdlib_module_names - own):
        yield f"It imports what is not a standard module: {', '.join(foreign)}."
    if classes := [node.name for node in ast.walk(source.tree) if isinstance(node, ast.ClassDef)]:
        yield f"It defines a class, where only functions are allowed: {', '.join(classes)}."
