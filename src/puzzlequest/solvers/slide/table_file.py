"""Pattern tables on disk.

A file is a 64-byte header and the table's bits. The header holds a mark, the format version,
the pattern and a checksum, so a file is sound only if its header is the one that its bits
would be given now. That is checked at every load: a table keeps one bit an entry, and a
single wrong one could pass a longer solution off as the shortest.
"""

import mmap
import os
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from puzzlequest.core.errors import GaveUpError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import FIFTEEN
from puzzlequest.formats.outputs import DRAFTS, write_file
from puzzlequest.solvers.slide.patterns import Pattern, stored_patterns
from puzzlequest.solvers.slide.search import ShouldStop

FORMAT = 2
_HEADER = struct.Struct("<20sI8s16sQI4x")
_DIGITS = "0123456789abcdefghijklmnop"
_NAME = re.compile(r"\d+x\d+-\w+\.v\d+\.table(.*\.part)?")


@lru_cache
def path_of(pattern: Pattern, folder: Path) -> Path:
    """Name a pattern's file. Two formats never fight over one name."""
    name = "".join(_DIGITS[number] for number in _numbers(pattern))
    return folder / f"{pattern.size}-{name}.v{FORMAT}.table"


def _numbers(pattern: Pattern) -> bytes:
    """Count a pattern's cells from 1. Unless the gap's home is last, 0 and that cell follow."""
    gap = [] if pattern.gap_home == pattern.size.area - 1 else [0, pattern.gap_home + 1]
    return bytes([*(home + 1 for home in pattern.tiles), *gap])


def our_files(folder: Path) -> list[Path]:
    """List the tables in a folder, of any format, with any that were left half written."""
    tables = [path for path in folder.glob("*.table*") if _NAME.fullmatch(path.name)]
    return [*tables, *folder.glob(DRAFTS)]


def listed(folder: Path) -> dict[Pattern, str]:
    """Map the usual 4x4 tables, and any others in a folder, to "default" or "large"."""
    sizes = [Size(width, height) for width in range(2, 6) for height in range(width, 13)]
    present = [size for size in sizes if any(folder.glob(f"{size}-*"))]
    usual, kinds = (FIFTEEN, FIFTEEN.area - 1), {}
    for goal in [usual, *((size, gap) for size in present for gap in range(size.area))]:
        for kind, patterns in zip(("default", "large"), stored_patterns(*goal), strict=True):
            for pattern in patterns:
                if goal == usual or os.path.exists(path_of(pattern, folder)):
                    kinds[pattern] = kind
    return kinds


def _header(pattern: Pattern, bits: memoryview) -> bytes:
    order = sys.byteorder.encode()  # the bits are in 64-bit words
    return _HEADER.pack(
        b"puzzlequest table", FORMAT, order, _numbers(pattern), len(bits), zlib.crc32(bits)
    )


def on_huge_pages(memory: mmap.mmap) -> memoryview:
    """Ask for huge pages where there are any: a search spends much of its time finding pages."""
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory)


def read(pattern: Pattern, folder: Path, size: int) -> memoryview | None:
    """Return the bits of a table of the given size, or None if the file is not sound."""
    try:
        with open(path_of(pattern, folder), "rb") as file:
            if os.fstat(file.fileno()).st_size != _HEADER.size + size:
                return None
            if os.name == "nt":  # there, no process could remove or replace a mapped file
                whole = memoryview(file.read())
            else:
                whole = on_huge_pages(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError:
        return None
    bits = whole[_HEADER.size :]
    return bits if whole[: _HEADER.size] == _header(pattern, bits) else None


@contextmanager
def build_lock(folder: Path, should_stop: ShouldStop) -> Iterator[None]:
    """Wait until no other process builds tables in the folder, and keep the others waiting."""
    from filelock import FileLock, Timeout  # slow to import, and most runs build nothing

    with ExitStack() as held:
        while not should_stop():
            try:
                held.enter_context(FileLock(folder / "tables.lock", timeout=0.05))
            except Timeout:
                continue
            except (OSError, NotImplementedError):  # the lock only saves work: go on without it
                pass
            yield
            return
    raise GaveUpError("stopped while waiting for the solver's tables")


def write(pattern: Pattern, folder: Path, bits: memoryview) -> None:
    """Write a table so that others see either all of it or none."""
    folder.mkdir(parents=True, exist_ok=True)
    write_file(path_of(pattern, folder), _header(pattern, bits) + bits)
