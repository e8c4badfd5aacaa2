"""What playing a program shows. These are facts; the checks decide which of them are faults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from puzzlequest.grading.edition import Edition
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.wording import Purpose
from puzzlequest.grading.source import Source


class Topic(Enum):
    """What a prompt asks for."""

    KEYS = auto()
    LETTER = auto()  # one of the four keys
    SIZE = auto()
    MENU = auto()  # some other setting
    OTHER = auto()  # a name, a yes or Enter
    MOVE = auto()
    REPLAY = auto()


class Step(NamedTuple):
    """An answer on the way into a game, and the screen that asked for it."""

    topic: Topic
    answer: str
    screen: str = ""

    @property
    def gives_keys(self) -> bool:
        return self.topic in (Topic.KEYS, Topic.LETTER)


Steps = tuple[Step, ...]


class Opening(NamedTuple):
    """The answers that come before the first move, or as far as any answers led."""

    steps: Steps
    run: Recording
    keys: Mapping[str, str]
    """The key that was seen to make each move of the gap."""
    starts_game: bool


class Controls(NamedTuple):
    """A program's four keys, and a run that ends at a prompt with as many of them as any."""

    keys: Mapping[str, str]
    """The line to type for each way that the gap goes: L, R, U and D."""
    names: Mapping[str, str]
    """The direction of each key, in lower case: left, right, up or down."""
    has_names: bool
    """Whether the program says so. If not, the names are the gap's ways."""
    asked: Mapping[str, str]
    """The direction that each of the player's letters was asked for, if that is said."""
    are_chosen: bool
    """Whether the keys are the player's letters."""
    run: Recording


class Deal(NamedTuple):
    """The size asked for, the answers given, and the board then shown, if one could be read."""

    side: int
    steps: Steps
    grid: Grid | None
    run: Recording


class MovePrompt(NamedTuple):
    """A run that waits for a move, and its board."""

    grid: Grid
    run: Recording


class Effect(Enum):
    """What a typed line led to."""

    ENDED = auto()
    CRASHED = auto()
    REFUSED = auto()  # with a message, and it is asked for again
    UNCLEAR = auto()
    # Of a valid move:
    MOVED = auto()
    GAME_OVER = auto()  # the board is solved, or the program says so
    NO_BOARD = auto()
    WRONG_BOARD = auto()
    TILE_LOST = auto()  # the board is right but for that
    # Of a careless line:
    ACCEPTED = auto()
    CRASHES_LATER = auto()  # it is accepted, and the program crashes before the first move
    IGNORED = auto()  # it is asked for again, with no message
    GOES_WRONG = auto()  # good answers or moves do not work afterwards
    # Of an answer after a win:
    NEW_GAME = auto()
    OLD_BOARD = auto()  # the solved board is played on, or won again with no move

    @staticmethod
    def of_end(run: Recording) -> "Effect":
        return Effect.CRASHED if run.has_crashed else Effect.ENDED


class Turn(NamedTuple):
    before: Grid
    move: str
    effect: Effect
    run: Recording


class Input(StrEnum):
    """A kind of line that a careless player types, as a report describes it."""

    JUNK = "none of the choices"
    EMPTY = "an empty line"
    PADDED = "a good answer with extra spaces"
    OTHER_CASE = "a good answer in the other case"
    SECOND = "a second bad answer in a row"
    TOO_FEW = "too few letters"
    TOO_MANY = "too many letters"
    REPEATED = "a repeated letter"
    REPEATED_IN_OTHER_CASE = "a letter repeated in the other case"
    NO_LETTER = "a character that is no letter"
    TWO_LETTERS = "two letters together"
    ACCENTED = "a letter outside a-z"
    OTHER_LETTERS = "good letters"
    COMMAND_LETTERS = "good letters that are often commands"
    INNER_SPACE = "an answer with a space in it"
    NO_KEY = "a letter that is no key"
    BLOCKED = "a move with no tile to slide"


class Attempt(NamedTuple):
    """A careless line, and a run that shows the program's response."""

    topic: Topic
    input: Input
    effect: Effect
    run: Recording
    at: int
    """The index of the line among those typed."""
    grid: Grid | None = None
    """The board that a move was typed at."""

    @property
    def is_good(self) -> bool:
        """Whether the line is one that a program may accept."""
        good = (Input.PADDED, Input.OTHER_CASE, Input.OTHER_LETTERS, Input.COMMAND_LETTERS)
        return self.input in good


class Win(NamedTuple):
    """A game that was played until the board was solved, or the program said so."""

    grid: Grid
    moves: int
    earlier_moves: int
    """The moves of the games before it in the same run."""
    screens: tuple[str, ...]
    """What the last move brought, read on past a pause."""
    messages: tuple[str, ...]
    """The lines there that are not printed on every turn."""
    is_noticed: bool
    """Whether the program ends the game, or announces the win."""
    leads_to_question: bool
    run: Recording


class Reply(NamedTuple):
    answer: str
    purpose: Purpose | None
    """None if the prompt does not offer the answer."""
    effects: Mapping[Effect, Recording]
    """Several, if it leads to a further choice."""
    steps: Steps = ()
    """All the answers up to a new game."""


class ReplayChoice(NamedTuple):
    """The question after a win, and the answers that were tried."""

    win: Win
    opening: Steps
    replies: tuple[Reply, ...]

    def leading_to(self, effect: Effect) -> list[Reply]:
        return [reply for reply in self.replies if effect in reply.effects]


@dataclass(eq=False)
class Observations:
    source: Source
    edition: Edition
    opening: Opening
    controls: Controls | None = None
    sizes: list[Deal] = field(default_factory=list)
    """The best try at choosing each size that the assignment wants."""
    deals: list[Deal] = field(default_factory=list)
    has_levels: bool = False
    """Whether some answer besides the size changes the deal."""
    later_deals: list[Deal] = field(default_factory=list)
    wrong_sizes: list[Deal] = field(default_factory=list)
    """Later deals of one size, after the answer that gave a first game the other."""
    prompts: list[MovePrompt] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    """The shortest run for each square, move and effect; the shortest of all first."""
    later_turns: list[Turn] = field(default_factory=list)
    """The turns that went wrong in a later game, though they work in a first."""
    attempts: list[Attempt] = field(default_factory=list)
    failed_quits: list[Attempt] = field(default_factory=list)
    """Refused lines after which the answer that ends the program no longer does."""
    wins: list[Win] = field(default_factory=list)
    careless_wins: list[tuple[Attempt, Win]] = field(default_factory=list)
    """Games played again with a careless line, where that may have changed the win."""
    late_wins: list[Win] = field(default_factory=list)
    """Solved boards that were noticed only after one more key, which ``moves`` leaves out."""
    choices: list[ReplayChoice] = field(default_factory=list)
    """After a first game of each size, and after a second game."""
    long_game: Recording | None = None

    def tried(self, *topics: Topic) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.topic in topics]

    @property
    def keys_work(self) -> bool:
        """Whether the keys were seen to play the game: they slid a tile, or won."""
        return bool(self.wins) or any(turn.effect is Effect.MOVED for turn in self.turns)
