"""The life of a table on disk, on a small pattern so that each build is quick."""

import errno
import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from puzzlequest import Board, paths
from puzzlequest.core.errors import GaveUpError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import FIFTEEN
from puzzlequest.solvers.slide import pattern_db, table_file
from puzzlequest.solvers.slide.pattern_db import build_table, get_table, no_progress
from puzzlequest.solvers.slide.patterns import Pattern, stored_patterns
from puzzlequest.solvers.slide.table_file import path_of

PATTERN = Pattern(Size(3, 5), bytes(range(5)), 14)


@pytest.fixture
def right(kernel):
    return bytes(build_table(PATTERN, no_progress))


def get(folder):
    """Return the table's bits, and the progress shown while building it."""
    shown = []
    table = get_table(PATTERN, folder, lambda label: nullcontext(shown.append))
    return bytes(table), shown


def test_a_table_is_built_once(right, tmp_path):
    bits, shown = get(tmp_path / "new")
    assert (bits, shown, shown[-1]) == (right, sorted(shown), 1)
    assert get(tmp_path / "new") == (right, [])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data[:999] + bytes([data[999] ^ 16]) + data[1000:],
        lambda data: data[:20] + b"\1" + data[21:],  # the format version
        lambda data: data[:32] + b"\6" + data[33:],  # the pattern
        lambda data: bytes(len(data)),
    ],
)
def test_a_damaged_table_is_noticed_and_built_again(right, tmp_path, caplog, spoil):
    get(tmp_path)
    path = path_of(PATTERN, tmp_path)
    sound = path.read_bytes()
    path.write_bytes(spoil(sound))
    assert get(tmp_path)[0] == right
    assert "is damaged" in caplog.text
    assert path.read_bytes() == sound


def test_of_several_builders_at_once_only_one_builds(right, tmp_path, caplog):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(get, [tmp_path] * 4))
    assert {bits for bits, _ in results} == {right}
    assert sum(bool(shown) for _, shown in results) == 1
    assert table_file.our_files(tmp_path) == [path_of(PATTERN, tmp_path)]
    assert (get(tmp_path), caplog.text) == ((right, []), "")


def test_a_table_in_use_can_be_replaced_and_removed(right, tmp_path):
    get(tmp_path)
    table, path = get_table(PATTERN, tmp_path, no_progress), path_of(PATTERN, tmp_path)
    table_file.write(PATTERN, tmp_path, table)
    path.unlink()
    assert bytes(table) == right


def test_what_a_killed_build_left_does_no_harm_and_is_listed_for_clearing(right, tmp_path):
    draft = tmp_path / ".puzzlequest-0123456789ab"
    draft.write_bytes(b"half")
    assert get(tmp_path)[0] == right
    assert table_file.our_files(tmp_path) == [path_of(PATTERN, tmp_path), draft]


def test_a_stopped_build_leaves_nothing(right, tmp_path):
    with pytest.raises(GaveUpError):
        get_table(PATTERN, tmp_path, no_progress, lambda: True)
    assert not table_file.our_files(tmp_path)


def test_a_cache_that_cannot_be_written_only_costs_time(right, tmp_path, caplog):
    (tmp_path / "file").touch()
    assert get(tmp_path / "file" / "cache")[0] == right
    assert "was not saved" in caplog.text
    with pytest.raises(OSError, match="file"):
        pattern_db.store_table(PATTERN, tmp_path / "file" / "cache", no_progress)


def test_a_full_disk_leaves_nothing_behind(right, tmp_path, caplog, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "replace", full)
    assert get(tmp_path)[0] == right
    assert os.strerror(errno.ENOSPC) in caplog.text
    assert not table_file.our_files(tmp_path)


def test_the_large_tables_are_used_once_they_are_there(tmp_path):
    assert not pattern_db.has_large_tables(FIFTEEN, 15, tmp_path)
    (tmp_path / "4x4-12345678.v2.table").touch()
    assert pattern_db.has_large_tables(FIFTEEN, 15, tmp_path)


def test_a_format_keeps_its_names_and_bytes(kernel):
    pattern_db.open_tables(Board.solved(FIFTEEN))
    files = [path_of(each, paths.cache_dir()) for each in stored_patterns(FIFTEEN, 15)[0]]
    sums = {path.name: zlib.crc32(path.read_bytes()) for path in files}
    assert sums == {"4x4-1235678.v2.table": 4293941862, "4x4-9abcdef.v2.table": 1546278555}


def test_patterns_of_one_shape_share_a_table():
    default, large = stored_patterns(Size(5, 5), 24)
    assert (len(default), len(large)) == (0, 2)
