"""Getting pattern databases: from this process's memory, from the cache folder, or by building."""

import logging
import mmap
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from math import factorial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from puzzlequest import paths
from puzzlequest.core.errors import GaveUpError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import FIFTEEN, Board
from puzzlequest.formats.plain import describe, printable
from puzzlequest.solvers.slide import native, table_file
from puzzlequest.solvers.slide.patterns import Lookup, Pattern, plan_lookups, stored_patterns
from puzzlequest.solvers.slide.search import Arrangement, ShouldStop, never
from puzzlequest.solvers.slide.symmetry import upright
from puzzlequest.solvers.slide.threads import defer_ctrl_c

if TYPE_CHECKING:
    from puzzlequest.solvers.slide import _kernel

Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]
"""Takes a label, and opens a function that is told the fraction done."""
Views: TypeAlias = "tuple[_kernel.Lookup, ...]"
"""The tables of one size and goal, ready for the kernel to read. There may be none."""

_ENTRIES_A_TASK = 1 << 22  # few enough that Ctrl-C is seen at once
_TABLES: dict[tuple[Path, Pattern], memoryview] = {}  # threads share these, and never write them
_VIEWS: dict[tuple[object, ...], Views] = {}
_OPENING = Lock()


def no_progress(label: str) -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda fraction: None)


def has_large_tables(size: Size, gap_home: int, folder: Path) -> bool:
    _, added = stored_patterns(size, gap_home)
    return bool(added) and all(os.path.exists(table_file.path_of(each, folder)) for each in added)


def open_views(
    arrangement: Arrangement,
    progress: Progress = no_progress,
    should_stop: ShouldStop = never,
    large: bool = False,
) -> Views:
    """Return an upright board's views, building what is missing. Large tables are used if built."""
    if not native.HAS_KERNEL:
        return ()
    size, gap_home, folder = arrangement.size, arrangement.gap_home, paths.cache_dir()
    large = large or has_large_tables(size, gap_home, folder)
    if (key := (folder, size, gap_home, large)) not in _VIEWS:
        _VIEWS[key] = tuple(
            for_kernel(lookup, _shared_table(lookup.pattern, folder, progress, should_stop))
            for lookup in plan_lookups(size, gap_home, large)
        )
    return _VIEWS[key]


def _shared_table(
    pattern: Pattern, folder: Path, progress: Progress, should_stop: ShouldStop
) -> memoryview:
    """Return the one copy of a table that this process holds."""
    while not _OPENING.acquire(timeout=0.05):
        if should_stop():
            raise GaveUpError("stopped while waiting for the solver's tables")
    try:
        if (folder, pattern) not in _TABLES:
            _TABLES[folder, pattern] = get_table(pattern, folder, progress, should_stop)
        return _TABLES[folder, pattern]
    finally:
        _OPENING.release()


def for_kernel(lookup: Lookup, table: memoryview) -> "_kernel.Lookup":
    pattern, image, views = lookup
    return _index(pattern.size, len(pattern.tiles)).layout, table, pattern.mask, image, views


def new_search(arrangement: Arrangement, views: Views = ()) -> tuple["_kernel.Search", int]:
    """Hand a board to the kernel. Return its search, and a lower bound on its distance."""
    homes, width, gap_home = bytes(arrangement.homes), arrangement.width, arrangement.gap_home
    return native.kernel.new_search(homes, width, gap_home, views, native.USE_VECTORS)


def open_tables(goal: Board, progress: Progress = no_progress) -> None:
    """Get ready the tables that every search for a 4x4 goal needs, showing progress."""
    if goal.size == FIFTEEN:
        open_views(upright(Arrangement.of(goal, goal))[0], progress)


def stored_table(pattern: Pattern, folder: Path) -> memoryview | None:
    """Return a table from the cache, if a sound one is there."""
    return table_file.read(pattern, folder, _index(pattern.size, len(pattern.tiles)).length)


def get_table(
    pattern: Pattern, folder: Path, progress: Progress, should_stop: ShouldStop = never
) -> memoryview:
    """Return a table, building it if need be. A cache that cannot be written only costs time."""
    if not pattern.is_stored:
        return build_table(pattern, no_progress, should_stop)
    if table := stored_table(pattern, folder):
        return table
    path, log = table_file.path_of(pattern, folder), logging.getLogger("puzzlequest")
    with table_file.build_lock(folder, should_stop):
        if table := stored_table(pattern, folder):  # another process has just built it
            return table
        if os.path.lexists(path):
            log.warning("Warning: %s is damaged, so it is built again.", printable(str(path)))
        table = build_table(pattern, progress, should_stop)
        try:
            table_file.write(pattern, folder, table)
        except OSError as error:
            log.warning(
                "Warning: %s was not saved, so the next run builds it again (%s). "
                "PUZZLEQUEST_CACHE_DIR chooses another folder.",
                path.name,
                describe(error),
            )
    return table


def store_table(pattern: Pattern, folder: Path, progress: Progress) -> None:
    """Put a table in the cache unless a sound one is there, or raise OSError."""
    folder.mkdir(parents=True, exist_ok=True)  # better to fail before the work than after
    with table_file.build_lock(folder, never):
        if not stored_table(pattern, folder):
            table_file.write(pattern, folder, build_table(pattern, progress))


def build_table(
    pattern: Pattern, progress: Progress, should_stop: ShouldStop = never
) -> memoryview:
    """Build a table in memory, a layer at a time, on all cores."""
    layout, blocks, length = _index(pattern.size, len(pattern.tiles))
    bits = table_file.on_huge_pages(_zeros(length))
    build = native.kernel.new_build(layout, pattern.mask, pattern.gap_home)
    ranks, found, depth = factorial(len(pattern.tiles)), 1, 0
    step = _ENTRIES_A_TASK // max(ranks, 512) // 64 * 64  # threads must not share a word

    def grow(first: int) -> int:
        return native.kernel.grow(build, bits, depth, first, min(first + step, blocks))

    tiles = " ".join(str(home + 1) for home in pattern.tiles)
    with (
        progress(f"Building the {pattern.size} table of tiles {tiles}") as show,
        defer_ctrl_c() as ctrl_c,
        ThreadPoolExecutor(native.core_count()) as pool,
    ):
        before = 0
        while found > before:
            before, depth = found, depth + 1
            for count in pool.map(grow, range(0, blocks, step)):
                found += count
                show(found / (blocks * ranks))
                if ctrl_c or should_stop():
                    pool.shutdown(cancel_futures=True)
                    raise GaveUpError("stopped while building the solver's tables")
    return bits


class _Index(NamedTuple):
    layout: "_kernel.Index"
    blocks: int
    length: int


@cache
def _index(size: Size, tile_count: int) -> _Index:
    """Return what all tables of so many tiles share, so that the processor caches it once."""
    return _Index(*native.kernel.new_index(*size, tile_count))


def _zeros(length: int) -> mmap.mmap:
    """Return zeroed memory at once; a large bytearray would keep Ctrl-C waiting."""
    if hasattr(mmap, "MAP_PRIVATE"):  # shared memory gets no huge pages
        return mmap.mmap(-1, length, flags=mmap.MAP_PRIVATE)
    return mmap.mmap(-1, length)
