"""Writing files whole or not at all, and never over an input.

A file is written as a draft (a hidden temporary file) and then renamed, so a full disk or Ctrl-C
leaves what was there before. Text is written as UTF-8 with its line ends unchanged.
"""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.files import STDIN, display_name

FileName = str | Path
Content = str | bytes | Path
"""A path stands for the content of that file."""
DRAFTS = ".puzzlequest-" + "[0-9a-f]" * 12
"""The pattern of the hidden files that a killed process may leave."""


def refuse_replacing_inputs(outputs: Iterable[FileName], inputs: Iterable[FileName]) -> None:
    """Raise PuzzleError if an output is one of the inputs, under any name or through a link."""
    taken = {identity: name for name in outputs if name != STDIN and (identity := _identity(name))}
    for name in inputs if taken else ():
        if (identity := _identity(name)) in taken:
            output, source = display_name(str(taken[identity])), display_name(str(name))
            what = "an input" if output == source else f"the same file as the input {source}"
            raise PuzzleError(f"{output} is {what}: name another file to write to")


def _identity(name: FileName) -> tuple[int, int] | None:
    """Return the device and number of a regular file, or None if there is no such file."""
    with suppress(OSError, ValueError, AttributeError):  # the last two: standard input is closed
        place = sys.stdin.fileno() if name == STDIN else name
        if os.path.isfile(place):
            found = os.stat(place)
            return found.st_dev, found.st_ino
    return None


def write_file(name: FileName, content: Content) -> None:
    """Write one file, following a link. On OSError, which names it, the old file is unchanged."""
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device
        with _naming(name):
            _fill(Path(name), content)
    else:
        write_files([(Path(name), content)], make_folders=False)


def write_files(files: Iterable[tuple[Path, Content | None]], *, make_folders: bool = True) -> None:
    """Write all the files or leave all as they were, also if ``files`` raises.

    None removes a file, and the folders that this leaves empty. The last file is put in place
    first, so it can be a record of the others.
    """
    with ExitStack() as cleanup, ExitStack() as undo:
        drafts: list[tuple[Path, Path, Path | None]] = []
        for path, content in files:
            if content is None:
                if path.is_file():
                    cleanup.callback(_if_possible, os.removedirs, path.parent)
                    drafts.append((path, path, None))
                continue
            with _naming(path):
                place = path.resolve()
                if make_folders:
                    _make_folder(place.parent, cleanup)
                drafts.append((path, place, _draft(place, content, cleanup)))
        for path, place, draft in reversed(drafts):
            with _naming(path):
                _prepare_undo(place, undo, cleanup)
                if draft:
                    draft.replace(place)
                else:
                    place.unlink()
        undo.pop_all()


def _prepare_undo(place: Path, undo: ExitStack, cleanup: ExitStack) -> None:
    """Keep what is at a place under a second name, so that it can be put back."""
    if not place.is_file():
        undo.callback(_if_possible, os.remove, place)
        return
    old = _hidden_beside(place, cleanup)
    try:
        os.link(place, old)
    except OSError:  # a disk without hard links
        shutil.copy2(place, old)
    undo.callback(old.replace, place)


def _draft(place: Path, content: Content, cleanup: ExitStack) -> Path:
    """Return a hidden file beside ``place`` that holds the content, with the old permissions."""
    if place.is_dir():
        raise IsADirectoryError(errno.EISDIR, "this is a folder, not a file")
    if place.exists() and not os.access(place, os.W_OK):  # renaming would ignore that
        raise PermissionError(errno.EACCES, "this file is read-only")
    draft = _hidden_beside(place, cleanup)
    _fill(draft, content)
    with suppress(OSError):  # a new file, or a disk without permissions
        shutil.copymode(place, draft)
    return draft


def _fill(path: Path, content: Content) -> None:
    if isinstance(content, Path):
        shutil.copyfile(content, path)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def _hidden_beside(place: Path, cleanup: ExitStack) -> Path:
    """Return an unused name in the same folder. Whatever has that name is removed at the end."""
    path = place.with_name(f".puzzlequest-{os.urandom(6).hex()}")
    cleanup.callback(_if_possible, os.remove, path)
    return path


def _make_folder(folder: Path, cleanup: ExitStack) -> None:
    """Make a folder and its parents. Those that are still empty at the end are removed."""
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir()
        cleanup.callback(_if_possible, os.rmdir, missing)


def _if_possible(remove: Callable[[Path], None], path: Path) -> None:
    with suppress(OSError):  # this must not hide the error that led here
        remove(path)


@contextmanager
def _naming(name: FileName) -> Iterator[None]:
    """Make an OSError name the user's file, and not our draft of it."""
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(name), None
        raise
