"""What is worth a remark and costs no mark: style, and what the specification leaves open."""

import ast
from collections.abc import Iterator

from puzzlequest.core.maze.model import Maze
from puzzlequest.grading.maze.compare import BEHAVIOUR
from puzzlequest.grading.maze.games import EXAMPLE
from puzzlequest.grading.maze.player import Player
from puzzlequest.grading.maze.reference import Script
from puzzlequest.grading.source import Source

OTHER_HAZARDS = Script("hazards.txt", Maze("#####\n#  R#\n# ###\n#  P#\n#W###\n#####"))
INVALID_FILE, INVALID_MAZE = "invalid.txt", "####\n#  \n#\n"

_EXITS = ("quit", "exit", "sys.exit", "os._exit")
_CHANGES = ("append", "pop", "clear", "extend", "insert", "remove", "add", "update", "sort")
_OPEN_POINTS = (
    # Each is tried only if its plain form, which is marked, works.
    (EXAMPLE.playing(["q\nN"]), EXAMPLE.playing(["q\nx"]), "The quit answer N is taken for n"),
    (
        EXAMPLE.playing(["q\n n "]),
        EXAMPLE.playing(["q\nn"]),
        "The quit answer n with spaces round it quits",
    ),
    (OTHER_HAZARDS.playing("ee"), EXAMPLE.playing("ee"), "Rattata (R) is not handled as a hazard"),
    (OTHER_HAZARDS.playing("sss"), EXAMPLE.playing("ee"), "Weedle (W) is not handled as a hazard"),
)
_LEFT_OPEN = "; the specification leaves this open."


def source_notes(source: Source) -> Iterator[str]:
    """Remark on calls of quit() and exit(), and on global variables."""
    nodes = list(ast.walk(source.tree))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        if (name := _dotted(call.func)) in _EXITS:
            yield f"Line {call.lineno} calls {name}(): the assignment asks to return instead."
    declared = [name for node in nodes if isinstance(node, ast.Global) for name in node.names]
    changed = {_changed_name(node) for node in nodes}
    for name, value in _top_level_variables(source.tree):
        is_mutable = isinstance(value, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.Call)
        if is_mutable and name in changed:
            declared.append(name)
    if declared:
        names = ", ".join(dict.fromkeys(declared))
        yield f"The assignment asks for no global variables, and these are changed: {names}."


def _dotted(node: ast.expr) -> str:
    """Write ``name`` or ``name.attribute``; any other expression is empty."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _changed_name(node: ast.AST) -> str:
    """Name the variable whose contents a node changes, if any."""
    if isinstance(node, ast.Attribute) and node.attr in _CHANGES:
        return _dotted(node.value)
    is_written = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
    return _dotted(node.value) if is_written and isinstance(node, ast.Subscript) else ""


def _top_level_variables(tree: ast.Module) -> Iterator[tuple[str, ast.expr | None]]:
    """Yield each name that is assigned outside the functions, with its value."""
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from ((each.id, node.value) for each in targets if isinstance(each, ast.Name))


def behaviour_notes(player: Player) -> Iterator[str]:
    """Remark on what the program does where the specification is silent."""

    def misbehaves(script: Script) -> bool:
        """Tell whether the program does other than our game, its wording aside."""
        return any(each.flaw.aspect in BEHAVIOUR for each in player.play(script))

    if misbehaves(EXAMPLE):
        return
    for script, plain, remark in _OPEN_POINTS:
        if misbehaves(script) and not misbehaves(plain):
            yield remark + _LEFT_OPEN
    for occasion, lines in (
        ("At the end of input", (EXAMPLE.file, None, None, None)),
        ("On an invalid maze", (INVALID_FILE, "s", "s", "s")),
    ):
        ending = player.program.start(player.launch).type(*lines).ending
        if ending and ending.fault:
            error = f" ({ending.error.partition(':')[0]})" if ending.error else ""
            yield f"{occasion} the program {ending.fault}{error}{_LEFT_OPEN}"
        elif ending is None and None in lines:
            yield f"{occasion} the program keeps on asking{_LEFT_OPEN}"
