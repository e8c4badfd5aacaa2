"""Text that may be in a code page, read rightly or not at all."""

import re
from json import detect_encoding

WINDOWS, DOS = "cp1252", "cp437"
NOT_UTF_8 = 'is no CSV file in UTF-8: in Excel, save it as "CSV UTF-8"'
# The pages that Windows saves in. Given all that it knows, chardet refuses more Western text.
_OTHERS = (
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp737", "cp866", "cp874"),
    *("cp1257", "cp1258", "big5", "cp932", "cp949", "gb18030"),
)
# How Turkish, Baltic and Polish letters read as Western. A few words cannot show which is meant.
_MISREAD = r"[ÐÝÞðýþ\ufffd]|[£¥³¹¼¾][^\W\d]|[^\W\d][£¥³¹¼¾]"


def encoding_of(data: bytes, western: str = WINDOWS) -> str | None:
    """Return the Unicode encoding of some text, or the Western code page, or None for any other.

    No library tells the other code pages apart in a few words, so it is asked only whether
    the text is Western.
    """
    try:
        data.decode(encoding := detect_encoding(data))
    except UnicodeError:
        return western if _is_western(data, western) else None
    return encoding


def decode(data: bytes) -> str:
    """Return Unicode or Western text. Raises UnicodeDecodeError for any other."""
    return data.decode(encoding_of(data) or "utf-8")


def has_unread_bytes(text: str) -> bool:
    """Tell whether text has bytes that decoding with ``surrogateescape`` passed over."""
    return bool(re.search("[\udc80-\udcff]", text))


def _is_western(data: bytes, western: str) -> bool:
    import chardet  # only here, since it is slow to load

    # Given everything, chardet is swayed by the English of the headings.
    sample = b" ".join(cell for cell in re.split(rb"[,;\t\r\n/]", data) if not cell.isascii())
    likeliest = chardet.detect(sample, include_encodings=[western, *_OTHERS])["encoding"]
    text = sample.decode(western, "replace")
    is_same = likeliest is not None and sample.decode(likeliest, "replace") == text
    return is_same and not re.search(_MISREAD, text)
