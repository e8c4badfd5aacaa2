"""PuzzleQuest as a wheel, and the zip that Gradescope builds an autograder from.

The package is on no index, so a handout carries the teacher's own version of it. The wheel has no
C module, which was built for the teacher's computer and which grading does not need. Students get
it, so it also lacks our own solutions of the two assignments.
"""

from base64 import urlsafe_b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import requires
from pathlib import Path

import jinja2

import puzzlequest
from puzzlequest.formats.maze.bundled import bundled_files
from puzzlequest.grading.course.feedback import zipped
from puzzlequest.grading.reports.gradescope import failure_file

_RELEASE = f"puzzlequest-{puzzlequest.__version__}"
WHEEL = f"{_RELEASE}-py3-none-any.whl"
_SCRIPTS = ("setup.sh", "run_autograder")
_SOLUTIONS = ("assignment.py", "maze_game.py", "slide_game.py")
_SUFFIXES = (".py", ".html", ".jinja")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def render(name: str, **values: object) -> bytes:
    """Return a file of templates/, filled in."""
    return _TEMPLATES.get_template(f"{name}.jinja").render(values).encode()


@cache
def wheel() -> bytes:
    """Return this package as a file that pip installs on any system."""
    package, info = Path(puzzlequest.__file__).parent, f"{_RELEASE}.dist-info"
    sources = sorted(path for path in package.rglob("*") if path.suffix in _SUFFIXES)
    files = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in sources}
    files |= {f"puzzlequest/interaction/{name}": render("withheld.py") for name in _SOLUTIONS}
    files |= {f"puzzlequest/mazes/{name}": data for name, data in bundled_files().items()}
    needs = requires("puzzlequest")
    files |= {
        f"{info}/METADATA": render("METADATA", version=puzzlequest.__version__, needs=needs),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": b"[console_scripts]\npuzzlequest = puzzlequest.__main__:main\n",
    }
    record = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,"]).encode()
    return zipped(files)


def autograder(game: str, settings: Mapping[str, bytes]) -> bytes:
    """Return the zip, which also holds ``settings``: assignment.toml, and the files in with/."""
    reason = "it did not start, or was stopped for time or memory. Its output says more."
    scripts = {name: render(name, game=game, wheel=WHEEL) for name in _SCRIPTS}
    unfinished = failure_file(reason).encode()
    return zipped({**scripts, **settings, "unfinished.json": unfinished, WHEEL: wheel()}, _SCRIPTS)


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
