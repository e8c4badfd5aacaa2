import errno
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.course.download import listing
from puzzlequest.grading.course.download.names import safe_name, safe_paths
from puzzlequest.grading.course.download.work import Work, find_work
from tests.grading.course.downloads import GAME, lay_out, zipped


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else {"a1.py": GAME})


def edited(archive, at, value):
    """Change the bytes at some place in the zip's list of files."""
    start = archive.index(b"PK\1\2") + at
    return archive[:start] + value + archive[start + len(value) :]


BAD = {
    "damaged": zipped({"a1.py": GAME})[:-30],
    "damaged ": edited(zipped({"a1.py": GAME * 99}), 24, b"\1\0"),  # it understates its size
    "password": edited(zipped({"a1.py": GAME}), 8, b"\1"),
    "another method": zipped({"a1.py": GAME}, zipfile.ZIP_BZIP2),
    "the limit is 10,000": zipped({"a1.py": GAME, "big": "0" * 10_000}),
    "the limit is 20": zipped({f"{number}.py": "" for number in range(21)}),
    "bytes, and the limit is 10,000": zipped(
        {f"{n}.zip": zipped({"big": "0" * 4000}) for n in range(3)}
    ),
    "larger than 20,000": zipped({"a1.py": "#" * 20_001}),
    "within more than 3": nested(3),
}


@pytest.mark.parametrize("reason", BAD)
def test_a_bad_archive_costs_only_its_owner(download, scratch, monkeypatch, reason):
    monkeypatch.setattr(listing, "MAX_HAND_IN", (10_000, 20))
    monkeypatch.setattr(listing, "MAX_FILE", 20_000)
    found = download({"one_1_5_a1.zip": BAD[reason], "two_2_6_a1.zip": nested(2)})
    bad, good = (find_work(each, "", scratch) for each in found.hand_ins)
    assert bad.startswith("What was handed in cannot be opened: a1.zip")
    assert reason.strip() in bad
    assert isinstance(good, Work)


def test_a_damaged_file_in_a_download_costs_only_its_owner(tmp_path, scratch):
    archive = edited(zipped({"s1.py": GAME, "s2.py": GAME}), 16, b"crc!")
    lay_out(tmp_path, {"class.zip": archive})
    children = listing.list_path(str(tmp_path / "class.zip"), scratch).children
    assert [bool(child.error) for child in children] == [True, False]


def test_a_folder_that_is_too_deep_is_named(class_of, scratch):
    (hand_in,) = class_of({"s1/" + "d/" * 20 + "a1.py": GAME})
    assert "it lies within 20 other folders" in find_work(hand_in, "", scratch)


def test_a_virtual_environment_does_not_count(class_of, monkeypatch):
    monkeypatch.setattr(listing, "MAX_HAND_IN", (1000, 2))
    clutter = {f"p/{name}": "" for name in (".git/a", "e/pyvenv.cfg", "e/bin/b.py", "venv/c.py")}
    (hand_in,) = class_of({"s1.zip": zipped(clutter | {"p/a1.py": GAME, "p/pyvenv.cfg": ""})})
    assert list(map(str, hand_in.files)) == ["p/a1.py", "p/pyvenv.cfg"]


def test_nothing_is_unpacked_outside_the_scratch_folder(tmp_path, scratch):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    names = ["../up.py", "/from/root.py", "a\\..\\..\\b.py", link, "link/in.py", "X", "x"]
    names += ["a/" * 3000 + "deep.py", "n" * 500 + ".py", "nul.py"]
    lay_out(tmp_path, {"s1.zip": zipped(dict.fromkeys(names, ".."))})
    tree = listing.list_path(str(tmp_path / "s1.zip"), scratch)
    paths = [Path(file.path) for _, file in tree.files()]
    assert [path.read_text() for path in paths] == [".."] * len(names)
    assert set(paths) == {path for path in scratch.rglob("*") if path.is_file()}
    assert [path.name for path in tmp_path.iterdir()] == ["s1.zip"]


def test_names_in_utf_8_that_do_not_say_so(class_of):
    archive = zipped({"XXXXXX.py": GAME}).replace(b"XXXXXX", "迷宫".encode())
    assert list(map(str, class_of({"s1.zip": archive})[0].files)) == ["迷宫.py"]


def in_code_page(name, encoding, files):
    """Return a zip in which {} stands for a name, as an older Windows writes it."""
    raw = name.encode(encoding)
    archive = zipped({each.format("X" * len(raw)): GAME for each in files})
    return archive.replace(b"X" * len(raw), raw)


OTHER_SCRIPTS = [
    ("Студент", "cp866"),
    ("Φοιτητής", "cp737"),
    ("学生一", "gbk"),
    ("学生表", "cp932"),
]


@pytest.mark.parametrize(("name", "encoding"), OTHER_SCRIPTS)
def test_a_students_name_in_a_code_page_is_refused(class_of, name, encoding):
    with pytest.raises(PuzzleError, match="not in UTF-8: unpack it yourself"):
        class_of({"section 1.zip": in_code_page(name, encoding, ["{}/a1.py"])})


@pytest.mark.parametrize(("name", "encoding"), OTHER_SCRIPTS)
def test_such_a_name_in_a_students_own_zip_costs_nothing(class_of, scratch, name, encoding):
    (hand_in,) = class_of({"s1.zip": in_code_page(name, encoding, ["{}/a1.py"])})
    work = find_work(hand_in, "", scratch)
    assert work.submission.path.read_text() == GAME
    assert work.program.encode(errors="ignore").isascii()  # no letter is made up


def test_western_names_in_a_zip_are_read(class_of):
    (hand_in,) = class_of({"section 1.zip": in_code_page("Schüler", "cp437", ["{}.py"])})
    assert hand_in.student.id == "Schüler"


def test_a_full_disk_is_no_students_fault(class_of, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fail)
    with pytest.raises(OSError, match="No space"):
        class_of({"s1.zip": zipped({"a1.py": GAME})})


def test_files_get_paths_that_differ_on_any_disk():
    paths = safe_paths(["w.zip/a.py", "w.zip/A.py", "w/a.py", "../nul"])
    assert list(paths.values()) == ["w/a.py", "w/A.py (2)", "w (2)/a.py", "_/_nul"]


@given(st.text(st.characters(), max_size=150))
def test_any_name_can_be_made_a_files(scratch, name):
    (path := scratch / safe_name(name)).touch()
    assert path in scratch.iterdir()
    path.unlink()
