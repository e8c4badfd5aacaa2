"""Which files a program may use. Both layers of the guard follow these lists."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os.path import basename, dirname, join, realpath
from typing import NamedTuple

_HOST = dirname(dirname(realpath(__file__)))
_PACKAGE = dirname(dirname(dirname(_HOST)))
_SITES = ("site-packages", "dist-packages")
_NATIVE = ("lib-dynload", "DLLs")
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_FILES = (
    *("/dev/urandom", "/etc/ld.so.cache", "/etc/localtime", "/etc/terminfo"),
    *("/usr/share/terminfo", "/usr/share/zoneinfo", "/System/Library"),
)


class Paths(NamedTuple):
    """Real paths. A folder that is readable or writable is so with all that is under it."""

    writable: set[str]
    readable: set[str]
    listable: set[str]


def python_libraries() -> list[str]:
    """Return ``sys.path`` without what a .pth file added, which may be a course's folder."""
    standard = dirname(os.__file__)
    return [
        entry
        for entry in sys.path
        if entry == standard
        or basename(entry) in (*_SITES, *_NATIVE)
        or (basename(entry).startswith("python3") and entry.endswith(".zip"))
    ]


def allowed_paths(folder: str) -> Paths:
    """Return what a program may use, given its scratch folder."""
    libraries = {*map(realpath, python_libraries())}
    readable = {_HOST, *(each for each in libraries if os.path.isfile(each))}
    readable.update(_entries(libraries))
    if sys.platform != "win32":  # what native modules link to, and what the C library reads
        folders = [*_SYSTEM_LIBRARIES, join(sys.base_prefix, "lib")]
        readable.update(_entries({*map(realpath, folders)}))
        readable.update(map(realpath, _SYSTEM_FILES))
    return Paths({*map(realpath, [folder, os.devnull])}, readable, libraries)


def _entries(folders: Iterable[str]) -> Iterator[str]:
    """Yield what is in the folders, but for anything that may hold a copy of the grader.

    Landlock cannot grant a folder less one entry, so the others are granted one by one.
    """
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                path = realpath(entry.path) if entry.is_symlink() else entry.path
                is_python = entry.name.startswith(("python2", "python3", *_SITES))
                holds_grader = (_PACKAGE + os.sep).startswith(path.rstrip(os.sep) + os.sep)
                if not (is_python or holds_grader or entry.name == "puzzlequest"):
                    yield path
