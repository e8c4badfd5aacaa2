"""The little that is taken from a program's words, which are free and may mislead."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, takewhile

from puzzlequest.grading.slide.screen import read_screen

DIRECTIONS = ("left", "right", "up", "down")
_DIRECTION = re.compile(r"\b([a-z]?)(left|right|up|down)(?:wards?)?(?=[a-z]?(\b|left|right|up|do))")
_SYNONYMS = {"above": "up", "below": "down", "top": "up", "bottom": "down"}
_ARROWS = str.maketrans({"←": " left ", "→": " right ", "↑": " up ", "↓": " down "})
_FILLER = re.compile(
    "for|to|key|press|is|with|use|move|slide|go|type|enter|input|by|the|tile|letter|"
    r"or|and|means|\d"
)
_ARTICLE = re.compile(r"\ba (?=tile|move|direction|letter|key|number|valid|block|piece)", re.I)
_WIN = re.compile(
    r"congra|\b(solved?|wins?|won|winner|well done|good job|succe\w*|completed?|finish(ed)?|"
    r"victory|you (did|made|make) it|bingo|bravo)\b|恭喜|成功"
)
_PAUSE = re.compile(
    r"(press|hit|tap|type|input|enter) (the )?\W?(enter|return|any ?(key|button|thing))|"
    r"\b(enter|any ?key)\W? to (continue|start|begin|retry|go (on|back))"
)
_ALTERNATIVE = re.compile(
    r"\b(or|else|otherwise|[nq]|(?<!try )again|new|another|re(start|play))\b|"
    r"\b(enter|type|input|choose|give)\b.*\b(and|then) (press|hit)|enter\W? (after|to confirm)"
)
_DEFAULT = r"default|enter\W+for\b|\[\w+\]\W*$"
_ANYTHING = re.compile(rf"{_DEFAULT}|any ?(other|key|thing)|else|otherwise|\bothers?\b")
_SIZE = re.compile(r"\b(8|15|3 ?[x*] ?3|4 ?[x*] ?4)\b|size|dimension|mode|level|difficult")
_VAGUE = re.compile(
    r"(\W|please|enter|input|type|choose|select(ion)?|make|your?|the|an|it|is|here|now|what|"
    r"choice|answer|option|command|number)*"
)
_SUBJECT = re.compile(
    r"(?P<keys>.*\b(letters|keys)\b)|(?P<move>.*\b(left|right|up|down|moves?|steps?)\b)|"
    rf"(?P<size>.*({_SIZE.pattern}))|"
    r"(?P<replay>.*(play again|(another|new|more) (game|round)|restart|replay|continue))"
)

_AGAIN = r"again|another|continu\w*|new|more|(?:re)?start|replay|play|retry|next|go on"
_QUIT = r"quit|exit|end|stop|leave|terminate|finish|close"
_PURPOSE = re.compile(rf"\b(?:({_AGAIN})|({_QUIT}))\b")
_NEGATION = re.compile(r"\b(not|no|never)\b|n't")
_YES_NO = re.compile(r"\b(y(?:es)?)\b\W*(?:or\W+)?(no?)\b", re.I)
_ANSWER = re.compile(
    r"""["'‘“\[(<](\w+)["'’”\])>]|(?<![\w'’.*-])([^\W_]|15|yes|no)(?![\w'’*]|[- ]?puzzle)""",  # noqa: RUF001
    re.I,
)
_KEY_NAMES = ("enter", "return", "space", "esc", "ctrl", "any", "anything", "other", "others")
_ENTER = re.compile(r"(?:press|hit) \W?(?:enter|return)\W?(?: key)? to (\w+)")
_LINK = re.compile(r" *(to|for|if)\b| *(-+>?|=+>?|:)")


class Purpose(Enum):
    """What a prompt says that one of its answers does."""

    AGAIN = auto()
    QUIT = auto()
    UNSTATED = auto()


_OPPOSITES = {Purpose.AGAIN: Purpose.QUIT, Purpose.QUIT: Purpose.AGAIN}


@lru_cache(maxsize=512)
def tokens(text: str) -> tuple[str, ...]:
    """Split text into digits and lower-case words, with each direction plain and on its own."""
    text = text.lower().translate(_ARROWS).replace("_", " ").replace("give up", "quit")
    words = re.findall(r"[^\W\d_]+|\b\d\b", _DIRECTION.sub(r"\1 \2 ", text))
    return tuple(_SYNONYMS.get(word, word) for word in words)


def directions_in(text: str) -> list[str]:
    return [word for word in tokens(text) if word in DIRECTIONS]


@lru_cache(maxsize=512)
def template(line: str) -> str:
    """Return a line less what changes from turn to turn: numbers, keys, directions."""
    # Each word counts once, since "a for left" comes as often as there are moves.
    words = (word for word in dict.fromkeys(tokens(line)) if len(word) > 1)
    kept = " ".join(word for word in words if word not in (*DIRECTIONS, "or", "and"))
    return kept or "".join(dict.fromkeys(re.findall(r"[^\w\s]", line)))


def templates(screens: Iterable[str]) -> set[str]:
    return {template(line) for screen in screens for line in read_screen(screen).prose}


@lru_cache(maxsize=512)
def prompt_line(screen: str) -> str:
    """Return the last line with words, which is the prompt even if input() itself had none."""
    return "".join(read_screen(screen).prose[-1:])


def prompt_id(*screens: str) -> str:
    """Return a string that is the same whenever the last question of some screens is asked.

    It is the template of the prompt's line. One such as "Your choice:" may serve for every
    question, so it gets the subject of the nearest line, which after a refusal is screens back.
    """
    name = template(prompt_line(screens[-1]))
    if not _VAGUE.fullmatch(name):
        return name
    alike = takewhile(lambda each: template(prompt_line(each)) == name, reversed(screens))
    lines = (line.lower() for each in alike for line in reversed(read_screen(each).below[-6:]))
    subject = next(filter(None, map(_SUBJECT.match, lines)), None)
    return f"{name}: {subject.lastgroup}" if subject else name


def offered_moves(screen: str, keys: Collection[str]) -> Iterator[dict[str, str]]:
    """Yield each way to read a move prompt as directions with their keys, the likeliest first."""
    shown, keys = read_screen(screen), {key.lower() for key in keys}
    lines = shown.below if directions_in(" ".join(shown.below)) else shown.prose
    texts = (*reversed(lines[-8:]), " ".join(lines[-4:]), " ".join(lines[-8:]))
    for text in dict.fromkeys(form for each in texts for form in (_ARTICLE.sub("", each), each)):
        words = [word for word in tokens(text) if word in keys or not _FILLER.fullmatch(word)]
        directions = [word for word in words if word in DIRECTIONS]
        letters = [word for word in words if word in keys]
        readings = [
            {word: key for word, key in pairwise(words) if word in DIRECTIONS and key in keys},
            {word: key for key, word in pairwise(words) if word in DIRECTIONS and key in keys},
        ]
        if len(letters) >= len(directions) > 0:  # as in "left/down (a/s)"
            readings.append(dict(zip(directions, letters[-len(directions) :], strict=True)))
        # A reading that leaves a direction without its key stands only if none does better.
        most = max(map(len, readings))
        yield from (each for each in readings if each and len(each) == most)


def prompt_words(screen: str) -> list[str]:
    """List a prompt's words and numbers, those first that stand where an answer would."""
    text = " ".join(read_screen(screen).below[-4:])
    word = r"[0-9]+(?:[xX*][0-9]+|-[A-Za-z]+)?|[A-Za-z]+"
    likely = re.findall(r"""["'‘“](\w+ \w+)["'’”]""", text)  # noqa: RUF001
    likely += re.findall(rf"(?i)(?:type|enter|input|press|or|/)\W*({word})", text)
    likely += re.findall(rf"({word})\W*(?:to |for |or |/)", text)
    likely += re.findall(r"\w+ \w+(?= or )|(?<= or )\w+ \w+", text)  # "new game or end game"
    return list(dict.fromkeys([*likely, *reversed(re.findall(word, text))]))[:20]


def offered_answers(lines: Iterable[str]) -> dict[str, Purpose]:
    """Return the answers that a prompt offers, with what it plainly says that each does."""
    text = "\n".join(lines)
    found = [each for each in _ANSWER.finditer(text) if not _is_plain_word(each)]
    pair = _YES_NO.search(text)
    if pair and all((each[1] or each[2]) in pair.groups() for each in found):
        last_sentence = re.split(r"[.!\n]\s*(?=\w+ \w+ \w)", text[: pair.start()].lower())[-1]
        yes = _purpose(last_sentence)
        return {pair[1]: yes, pair[2]: _OPPOSITES.get(yes, yes)}
    answers = {each[1] or each[2]: _purpose(_clause_after(each, found)) for each in found}
    if enter := _ENTER.search(text.lower()):
        answers[""] = _purpose(enter[1])
    # In "to go on press 1 to end press 2", each purpose comes before its answer.
    is_reversed = found and not _PURPOSE.search(text[found[-1].end() :].lower())
    return dict.fromkeys(answers, Purpose.UNSTATED) if is_reversed else answers


def listed_answers(screen: str) -> dict[str, Purpose]:
    """Return the answers that a screen's prompt offers on its own line."""
    return offered_answers([prompt_line(screen)])


def _clause_after(answer: re.Match[str], found: list[re.Match[str]]) -> str:
    """Return the words after an answer that say what it does, as in "1. Quit" or "q to quit"."""
    text, start = answer.string, answer.start()
    if answer[0].startswith("(") and any(0 <= start - each.end() < 2 for each in found):
        return ""  # it only spells out the one before, as in "y(yes) to"
    end = next((each.start() for each in found if each.start() > start), None)
    after = text[answer.end() : end].lower()
    starts_line = re.search(r"(^|\n)\W*$", text[:start])
    return re.split(r"[,;\n]|\bor\b", after)[0] if starts_line or _LINK.match(after) else ""


def _is_plain_word(found: re.Match[str]) -> bool:
    """Tell whether what looks like an answer is an article, the s of "move(s)" or a key's name."""
    after = found.string[found.end() :]
    is_article = found[0] in ("a", "A", "I") and re.match(r" (?!to |for |or )\w", after)
    return bool(is_article) or found[0] == "(s)" or (found[1] or "").lower() in _KEY_NAMES


def _purpose(clause: str) -> Purpose:
    said = {Purpose.AGAIN if again else Purpose.QUIT for again, _ in _PURPOSE.findall(clause)}
    return said.pop() if len(said) == 1 and not _NEGATION.search(clause) else Purpose.UNSTATED


@lru_cache(maxsize=512)
def is_pause(screen: str) -> bool:
    """Tell whether a prompt only waits for a key, and offers no choice."""
    prompt = prompt_line(screen).lower()
    if not _PAUSE.search(prompt) or _ALTERNATIVE.search(prompt):
        return False
    above = " ".join(read_screen(screen).prose[-2:-1]).lower()
    return not (mentions_quitting([prompt]) or re.search(rf"\b(to|for) ({_QUIT})\b", above))


def asks_for_size(screen: str) -> bool:
    """Tell whether a prompt speaks of sizes, itself or in a list of choices just above it."""
    *above, prompt = read_screen(screen).below[-4:] or [""]
    listed = [
        line for line in above if re.match(r"(?i)\W*((enter|press|type|input) \W?)?\w\W", line)
    ]
    return bool(_SIZE.search(" ".join([*listed, prompt]).lower()))


def yes_and_no(screen: str) -> list[str]:
    """Return the answers of a question for yes or no as it spells them; none for any other."""
    offered = listed_answers(screen)
    yes = [each for each in offered if each.lower() in ("y", "yes")]
    no = [each for each in offered if each.lower() in ("n", "no")]
    return yes + no if yes else []


@lru_cache(maxsize=512)
def answers_to_continue(screen: str) -> list[str]:
    """Return the answers to a yes or no that interrupts a game, the likeliest to go on first."""
    prompt, answers = prompt_line(screen).lower(), yes_and_no(screen)
    if not answers or directions_in(prompt) or announces_win(read_screen(screen).prose):
        return []
    return answers[::-1] if re.search(rf"{_QUIT}|give up|restart|hint|help", prompt) else answers


def accepts_any_answer(screen: str) -> bool:
    """Tell whether a prompt gives a meaning to answers that it does not list."""
    return bool(_ANYTHING.search(" ".join(read_screen(screen).prose[-3:]).lower()))


def announces_win(lines: Iterable[str]) -> bool:
    return bool(_WIN.search(" ".join(lines).lower()))


def mentions_quitting(lines: Iterable[str]) -> bool:
    return bool(re.search(rf"\b({_QUIT})\b", " ".join(lines).lower()))
