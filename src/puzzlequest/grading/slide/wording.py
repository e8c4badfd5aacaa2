"""The little that is taken from a program's words, which are free and may mislead."""

import re
from collections.abc import Collection, Iterator, Sequence

from puzzlequest.grading.slide.screen import read_screen

_DIRECTION = re.compile(r"(left|right|up|down)(?:wards?)?|(above)|(below)")
_FILLER = re.compile(
    "for|to|key|press|is|with|use|move|slide|go|type|enter|by|the|tile|letter|or|and"
)
_REQUEST = re.compile(
    r"\W*(\w[.):\]]\W*(\d|quit|exit)|\d+\W+(for|puzzle)|(please|enter|input|type|choose|select|"
    r"pick|press|give|which|what|do you|would you)\b)"
)
_TOPIC = re.compile(r"puzzle|game|tile|slid|welcome|board|arrange|order")
_WIN = re.compile(
    r"congrat|\b(solved|win|won|well done|success\w*|completed?|finished|victory|you did it)\b"
)
_SETTING = re.compile(
    r"letter|key|character|left|direction|separate|\d|size|dimension|quit|exit|choose|choice|"
    r"select|name"
)
_PAUSE = re.compile(r"(?:press|hit) \W?(?:enter|return|any key)(.*)")
_CHOICE = re.compile(r"\b(or|(?<!try )again|new|another|re(start|play)|play|quit|exit|end|stop)\b")
_ARTICLE = re.compile(r"\ba (?=tile|move|direction|letter|key|number|valid|block|piece)", re.I)
_ARROWS = str.maketrans({"←": " left ", "→": " right ", "↑": " up ", "↓": " down "})
_ANYTHING = re.compile(r"default|any other|anything else|otherwise|other keys?\b")
_MAX_REQUEST = 18  # words
_MIN_INTRODUCTION = 3  # words


def tokens(text: str) -> list[str]:
    """Split text into lower-case words, each direction in its plain form."""
    words = re.findall("[a-z]+", text.lower().translate(_ARROWS))
    found = zip(words, map(_DIRECTION.fullmatch, words), strict=True)
    return [(way[1] or ("up" if way[2] else "down")) if way else word for word, way in found]


def directions_in(text: str) -> list[str]:
    """List the direction words of a text."""
    return [word for word in tokens(text) if _DIRECTION.fullmatch(word)]


def shape(line: str) -> str:
    """Reduce a line to what stays the same from turn to turn."""
    # Each word counts once, since "a for left" comes as often as there are moves.
    words = dict.fromkeys(re.findall(r"[^\W\d_]{2,}", line.lower()))
    return " ".join(
        word for word in words if not _DIRECTION.fullmatch(word) and word not in ("or", "and")
    )


def question(screen: str) -> str:
    """Return the last line with words, which is the prompt even if input() itself had none."""
    return "".join(read_screen(screen).prose[-1:])


def offers(screen: str, keys: str) -> Iterator[dict[str, str]]:
    """Yield each way to read a move prompt as directions with their keys, the likeliest first."""
    reading = read_screen(screen)
    lines = reading.below if directions_in(" ".join(reading.below)) else reading.prose
    texts = (*reversed(lines[-8:]), " ".join(lines[-8:]))
    # One of the keys is a, which is also a word.
    for text in (form for each in texts for form in (_ARTICLE.sub("", each), each)):
        words = [word for word in tokens(text) if not _FILLER.fullmatch(word)]
        places = [at for at, word in enumerate(words) if _DIRECTION.fullmatch(word)]
        letters = [word for word in words if word in tuple(keys)]
        if not places:
            continue
        ways = [words[at] for at in places]
        padded = ["", *words, ""]
        beside = [[padded[at + 1 + side] for at in places] for side in (1, -1)]
        in_turn = [letters[-len(places) :]] if len(letters) >= len(places) else []
        readings = [
            {way: key for way, key in zip(ways, near, strict=True) if key in tuple(keys)}
            for near in (*beside, *in_turn)
        ]
        # A reading that leaves a direction without its key stands only if none does better.
        most = max(map(len, readings))
        yield from (each for each in readings if len(each) == most > 0)


def lists_keys(screen: str, keys: str, valid: Collection[str]) -> bool:
    """Tell whether a prompt shows the valid keys and no others, whatever it says beside them."""
    letters = re.findall(r"\b[A-Za-z]\b", " ".join(read_screen(screen).below))
    # In "D:s", one case is for the direction and the other for the key.
    cases = (filter(str.islower, letters), filter(str.isupper, letters), letters)
    shown = ({letter.lower() for letter in case} & set(keys) for case in cases)
    return any(each | {"a"} == {*valid, "a"} for each in shown)


def choices(screen: str) -> list[str]:
    """List the words and numbers of a prompt that could be its answers, the shortest first."""
    words = re.findall("[A-Za-z]+|[0-9]+(?:[xX*][0-9]+)?", " ".join(read_screen(screen).below[-4:]))
    return sorted(dict.fromkeys(reversed(words)), key=len)[:20]


def is_pause(prompt: str) -> bool:
    """Tell whether a prompt only waits for a key, and offers no choice."""
    request = _PAUSE.search(prompt.lower())
    return request is not None and not _CHOICE.search(request[1])


def invites_anything(screen: str) -> bool:
    """Tell whether a prompt gives a meaning to answers that it does not list."""
    return bool(_ANYTHING.search(" ".join(read_screen(screen).prose[-3:]).lower()))


def tells_of_win(lines: Sequence[str]) -> bool:
    """Tell whether some lines use any of the usual words for a win."""
    return bool(_WIN.search(" ".join(lines).lower()))


def introduces(screens: list[str]) -> bool | None:
    """Tell whether the first screens introduce the game; None if it is not plain either way."""
    lines = [line for screen in screens for line in read_screen(screen).prose]
    sentences = [each for line in lines for each in re.split(r"(?<=[a-z][.!?])\s+", line.lower())]
    # The last sentence asks for something, and so do those that begin like a request or a menu.
    rest = " ".join(each for each in sentences[:-1] if not _REQUEST.match(each))
    if _TOPIC.search(rest) and len(tokens(rest)) >= _MIN_INTRODUCTION:
        return True
    # An introduction may be worded as a request too: "Please slide the tiles until ...".
    is_wordy = any(len(tokens(each)) > _MAX_REQUEST for each in sentences)
    explains = any(
        re.search("until|order|goal|welcome", each) or not _SETTING.search(each)
        for each in sentences[:-1]
    )
    return None if rest or is_wordy or explains else False
