"""The files that students get. To write their program they need nothing but Python."""

import re
from collections.abc import Mapping

import tomli_w

from puzzlequest.core.grid import SLIDES, Size
from puzzlequest.core.slide.board import Board, in_convention
from puzzlequest.formats.board.text import format_board
from puzzlequest.formats.maze.bundled import bundled_files
from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.handout.packages import WHEEL, render, wheel
from puzzlequest.grading.edition import PENALTIES, Edition
from puzzlequest.grading.maze.expected.games import example_games
from puzzlequest.grading.maze.expected.support import support_module
from puzzlequest.grading.maze.rules import rules as maze_rules
from puzzlequest.grading.settings import DEFAULT_TIMEOUT, SELF_CHECK
from puzzlequest.grading.slide.rules import rules as slide_rules
from puzzlequest.grading.source import RULE, SUPPORT_NAME
from puzzlequest.interaction.keys import list_keys

README = "README.txt"
_STARTER_NAMES = {"maze": "a1.py", "slide": "starter.py"}
_TITLES = {"maze": "Help Ash find Pikachu", "slide": "The sliding puzzle"}
_EXAMPLE_KEYS = "jkrf"


def student_files(edition: Edition, teachers: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return all that students get, by its path. ``teachers`` has the files of ``--with``."""
    is_plain_name = re.fullmatch(r"\w[\w -]*\.py", edition.file_name)
    starter = edition.file_name if is_plain_name else _STARTER_NAMES[edition.game]
    title = printable(edition.title) or _TITLES[edition.game]
    values = {"edition": edition, "starter": starter, "title": title}
    rules = (maze_rules if edition.game == "maze" else slide_rules)(edition)
    general = [RULE, f"It answers each input within {DEFAULT_TIMEOUT:g} seconds.", *rules[""]]
    facts = {"general": general, "PENALTIES": PENALTIES, "SELF_CHECK": SELF_CHECK}
    return {
        README: render(f"{edition.game}-readme.txt", rules=rules, wheel=WHEEL, **values, **facts),
        starter: render(f"{edition.game}-starter.py", **values),
        **(_maze_files(edition) if edition.game == "maze" else _slide_files(edition)),
        **teachers,
        **(_self_check(edition, teachers) if edition.self_check else {}),
    }


def _self_check(edition: Edition, teachers: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the grader, the teacher's files, and the settings without the teacher's comments."""
    settings = {key: value for key, value in edition.as_written.items() if key != "gradescope"}
    return {
        f"{SELF_CHECK}/{WHEEL}": wheel(),
        f"{SELF_CHECK}/{edition.game}.toml": tomli_w.dumps(settings).encode(),
        **{f"{SELF_CHECK}/with/{name}": data for name, data in teachers.items()},
    }


def _maze_files(edition: Edition) -> dict[str, bytes]:
    wording = edition.wording
    texts = {name: wording.translated(maze.decode()) for name, maze in bundled_files().items()}
    texts |= {f"example{n}.txt": game for n, game in enumerate(example_games(wording), 1)}
    return {SUPPORT_NAME: support_module(wording), **{n: t.encode() for n, t in texts.items()}}


def _slide_files(edition: Edition) -> dict[str, bytes]:
    """Return an example game, on a board three moves from the goal."""
    convention, side = edition.convention or "gap", 3 if 8 in edition.sizes else 4
    board = Board.solved(Size(side, side)).apply("LUL")
    turns = []
    for move in "RDR":
        possible = list_keys(_EXAMPLE_KEYS, in_convention(board.legal_moves, convention))
        key = _EXAMPLE_KEYS[SLIDES.index(in_convention(move, convention))]
        turns.append((format_board(board), f"Enter your move ({possible}) > ", key))
        board = board.apply(move)
    example = render("slide-example.txt", edition=edition, turns=turns, goal=format_board(board))
    return {"example1.txt": example}
