import codecs
import io
import sys

import pytest

from puzzlequest import PuzzleError
from puzzlequest.formats.files import decode_unicode, read_text
from puzzlequest.grading.code_pages import decode
from tests.support import MAZE1

TEXT = "d\xe9mo \u2013 1\n# \xa0#\n" * 500


class Endless(io.RawIOBase):
    def __init__(self, pattern):
        self.pattern, self.given = pattern, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = (self.pattern * len(buffer))[: len(buffer)]
        self.given += len(buffer)
        return len(buffer)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_each_encoding_and_line_end_gives_the_same_text(tmp_path, mark, encoding, end):
    (path := tmp_path / "file").write_bytes(mark + TEXT.replace("\n", end).encode(encoding))
    assert read_text(str(path), 100_000) == TEXT


@pytest.mark.parametrize("limit", [1, 4095, 4096, 8192, 10_000])
@pytest.mark.parametrize("from_stdin", [False, True])
def test_the_limit_is_exact(tmp_path, monkeypatch, limit, from_stdin):
    def read(size):
        (tmp_path / "file").write_bytes(b"#" * size)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"#" * size)))
        return read_text("-" if from_stdin else str(tmp_path / "file"), limit)

    assert read(limit) == "#" * limit
    with pytest.raises(PuzzleError, match=f"the limit is {limit:,} bytes"):
        read(limit + 1)


@pytest.mark.parametrize("pattern", [b"y\n", b"\0"])
def test_an_endless_stream_is_refused_at_the_limit(monkeypatch, pattern):
    stream = Endless(pattern)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(stream)))
    with pytest.raises(PuzzleError, match="standard input: too large"):
        read_text("-", 1_000_000)
    assert stream.given < 1_200_000


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b"#" * 9000 + b"\0#", b"\xff\xfe#"]
)
def test_a_binary_file(tmp_path, data):
    (path := tmp_path / "file").write_bytes(data)
    with pytest.raises(PuzzleError, match="binary"):
        read_text(str(path), 100_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("legend", ["# ", "@_", "@.", "%.", "*-", "\u2588\xb7", "\u25930"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_walls_of_any_character_are_not_taken_for_another_encoding(legend, encoding, end):
    text = MAZE1.translate(str.maketrans("# ", legend)) + end
    if legend.isascii() or not encoding.endswith("e"):
        assert decode_unicode(text.encode(encoding)) == text
    else:  # with no byte order mark, UTF-16 shows only by a first character of ASCII
        assert "\0" in decode_unicode(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis"])
def test_a_heading_in_another_code_page_leaves_the_rest_whole(encoding):
    assert decode_unicode(f"\u8ff7\u5bae\u3001\n{MAZE1}".encode(encoding)).endswith(f"\n{MAZE1}")


def test_prose_may_be_in_the_western_code_page(tmp_path):
    (path := tmp_path / "file").write_bytes(TEXT.encode("cp1252"))
    assert read_text(str(path), 100_000, decode) == TEXT
