"""The rules of the game, each a check with its prerequisites.

A check's docstring is its rule as the student reads it, and perhaps a hint. Its games use no later
rule, so a game that goes wrong tells which rule is broken.
"""

from collections.abc import Callable

from puzzlequest.grading.maze.expected.games import EXAMPLE_COMMANDS, large_maze, open_maze
from puzzlequest.grading.maze.expected.reference import TurnKind
from puzzlequest.grading.maze.interact.player import Player
from puzzlequest.grading.maze.interact.trial import Check, Trial
from puzzlequest.grading.maze.interact.turn import JUNK, Symptom
from puzzlequest.grading.scheme import Severity

FATAL, CRITICAL, SERIOUS, MODERATE, MINOR, UNSETTLED = Severity
CHECKS: list[Check] = []
# Commands of every kind, mixed, that meet no pokemon in the large maze.
_LONG_GAME = (
    "s|s|s|s|s|s|e|e|e|e|e|e|n|n|b|e|w|N|?|s|?|n|w|n|n||n|e|p|q\nn|e|w||N|r|s|s|x|b||b|s|n|||ns|"
    "q\nn|s|s|s|p|n|s|n|x|s|w|?|b|e|r|b|q\nn|w|n|n|r|n|n|b|p|b|s|p|s|b|n| s |x|s|?|w|x|s|b|s|s|"
    "q\nn|w|r|w|s|b|s|s|s|x|x|n|e|n|?|n|s|s|e|s|?|e|s|w|n|b|e|b|x|w|b|p|r|w||e|e|s|s|p|q\nn|p|b|"
    "s|q\nn||N|b"
)
_LONG_WALK = "e|" * 9 + "s|" * 7 + "w|s|s|e"


def check(*needs: Check, when: str = "") -> Callable[[Callable[[Trial], None]], Check]:
    """Make a function into the next check, with these prerequisites."""

    def add(run: Callable[[Trial], None]) -> Check:
        ids = {name for each in needs for name in (each.id, *each.needs)}
        name = run.__name__.removesuffix("_command").replace("_", "-")
        CHECKS.append(Check(name, run.__doc__ or "", ids, run, when))
        return CHECKS[-1]

    return add


@check()
def start(trial: Trial) -> None:
    """Given a maze file, the game shows the player at (1, 1), and asks for a command."""
    if trial.player.play(trial.player.example)[-1].has_diverged:
        _block_all_games(trial, "")
    trial.play("")


@check(start)
def moves(trial: Trial) -> None:
    """n, s, e and w each move the player one square, and the game goes on."""
    player = trial.player
    if all(player.play(player.example.playing(way))[-1].has_diverged for way in "es"):
        _block_all_games(trial, "e")
    severity = SERIOUS if _can_be_won(player) else CRITICAL
    trial.play("e", severity=severity, blocks="e")
    trial.play("s|s", severity=severity, blocks="s")
    trial.play("e|w", severity=severity, blocks="w")
    trial.play("s|n", severity=severity, blocks="n")
    trial.play("e|w|s|s|e|w|n|n", severity=severity)


def _block_all_games(trial: Trial, game: str) -> None:
    """Let no later game be played. If the maze can be won all the same, a person must look."""
    severity = UNSETTLED if _can_be_won(trial.player) else FATAL
    trial.play(game, severity=severity, blocks=TurnKind.START)


def _can_be_won(player: Player) -> bool:
    """Tell whether walking to the example's goal wins, whatever is printed on the way."""
    run, wording = player.run(*"sse"), player.edition.wording
    if run.ending:
        return False
    ending = run.type("e").ending
    return not ending.fault if ending else wording.pokemon[wording.characters["goal"]] in run.screen


@check(moves)
def other_mazes(trial: Trial) -> None:
    """The game asks for a maze file, and is played in that maze, whatever its size."""
    wide = open_maze(trial.player.edition.wording)
    large = large_maze(trial.player.edition.wording, trial.player.launch.seed)
    trial.play("e|e|s|s|e|e|n|n", maze=wide, severity=SERIOUS, blocks=wide.file)
    trial.play(_LONG_WALK, maze=large, severity=SERIOUS, blocks=large.file)


@check(moves)
def invalid(trial: Trial) -> None:
    """An invalid command only prints a message.

    (In Python, a test such as c == 'r' or 'R' is true for every command.)
    """
    failures = trial.play("a", "s|7|x|x|s", "e|7|7", blocks=JUNK)
    if {each.turn.symptom for each in failures} - {Symptom.NO_MESSAGE, Symptom.CRASH}:
        # The branch that takes junk may also take the commands that are tested after it.
        taken = {each for each in "br?pq" if _is_taken_for_junk(trial.player, each)}
        trial.broken |= taken
        if len(taken) > 1:
            trial.failures.append(failures[0]._replace(severity=SERIOUS))


def _is_taken_for_junk(player: Player, command: str) -> bool:
    """Tell whether a command does just what an invalid one does, and not its own job."""
    game = player.example.playing("s|s|q\nn" if command == "q" else f"s|s|{command}")
    junk, own = player.run(*"ss", JUNK), player.run(*"ss", command)
    is_alike = own.screen == junk.screen.replace(JUNK, command) and own.ending == junk.ending
    return is_alike and any(turn.symptom for turn in player.play(game))


@check(invalid)
def wall(trial: Trial) -> None:
    """A move into a wall prints a message, and the player stays."""
    games = ("w|s|e|s", "n|n|e|s", "e|n|w|s|w|s|s")
    failures = trial.play(*games, severity=SERIOUS, blocks=TurnKind.WALL)
    if any(each.turn.symptom is Symptom.NO_MESSAGE for each in failures):
        trial.broken.add(TurnKind.WALL)  # it may not look for walls at all


@check(other_mazes, wall)
def win(trial: Trial) -> None:
    """Moving onto the goal prints the winning message, and ends the game."""
    trial.play("s|s|e|e", severity=CRITICAL)
    trial.play(*_from_each_side(0), maze=open_maze(trial.player.edition.wording), severity=CRITICAL)


@check(win)
def lose(trial: Trial) -> None:
    """Moving onto a wild pokemon prints the losing message with its name, and ends the game."""
    wording = trial.player.edition.wording
    trial.play("e|e", severity=CRITICAL)
    for place, hazard in enumerate(wording.hazards, 1):
        severity = CRITICAL if hazard == wording.translated("Z") else SERIOUS
        trial.play(*_from_each_side(place), maze=open_maze(wording), severity=severity)


def _from_each_side(place: int) -> list[str]:
    """Return four ways onto a pokemon of the open maze: beginners write each direction apart."""
    approach = "ee" * place
    return ["|".join(approach + route) for route in ("es", "se", "ssen", "eesw")]


@check(other_mazes, invalid)
def back(trial: Trial) -> None:
    """Each b takes back exactly one move. With none left, it only prints a message."""
    trial.play("s|b|s", "e|b", "e|w|b|b", "s|s|n|b|e|b|b|b|e", "b|b|s", "s|b|b|s")
    large = large_maze(trial.player.edition.wording, trial.player.launch.seed)
    trial.play(_LONG_WALK + "|b" * 21, maze=large)


@check(invalid)
def reset(trial: Trial) -> None:
    """r puts the player back at the start."""
    trial.play("s|r|s", "e|r|r|e", "s|s|e|r|s", blocks="r")


@check(invalid)
def help_command(trial: Trial) -> None:
    """? lists the commands, and changes nothing."""
    trial.play("?", "s|?|?|s", blocks="?")


@check(other_mazes, invalid)
def directions(trial: Trial) -> None:
    """p lists each direction without a wall, in the order n, s, e, w, and changes nothing."""
    trial.play("p|e|p", "s|p|p|s|p|e|p", blocks="p")
    trial.play("e|p|e|s|p|s|p|e|e|p|n|p", maze=open_maze(trial.player.edition.wording))


@check(invalid)
def quit_command(trial: Trial) -> None:
    """q asks whether to quit. The answer n goes on with the game as it was, and y quits at once."""
    trial.play("q\ny", "q\nn|s|q\nn|q\nn|s|q\ny", "e|q\nn", blocks="q")


@check(quit_command)
def quit_answer(trial: Trial) -> None:
    """After q, any answer but n quits: an empty line too, and so does no."""
    trial.play("q\nasdasd", "s|q\nx", "q\n")
    trial.play("q\nno", severity=MINOR)


@check(back, reset, when="After r")
def after_reset(trial: Trial) -> None:
    """After r, there is no move for b to take back."""
    trial.play("s|r|b", "e|r|b", "s|s|r|s|s|b|b|b")


@check(back, wall, help_command, directions, quit_command, when="After a turn with no move")
def not_a_move(trial: Trial) -> None:
    """b takes back only moves: a bump into a wall is none, nor is ?, p, q or an invalid command."""
    trial.play("n|b", "e|s|b", "s|e|b", "s|w|b")
    trial.play(*(f"s|{command}|b" for command in ("p", "?", JUNK, "q\nn")))


@check(invalid, when="Given a capital letter")
def upper_case(trial: Trial) -> None:
    """Commands are case-sensitive: capitals such as S and Q are invalid."""
    trial.play("S|s|P|R|B|Q", severity=MINOR)


@check(invalid, when="Given an empty line or several letters")
def one_letter(trial: Trial) -> None:
    """A command is one character, so an empty line is invalid, and so are ns and south.

    (In Python, both '' in 'nsew' and 'ns' in 'nsew' are true.)
    """
    trial.play("s||s", "s|ns|se|ew|south|n s|hello|s", severity=MINOR)


@check(back, reset, help_command, directions, quit_command, when="With spaces round a command")
def spaces(trial: Trial) -> None:
    """Spaces and tabs at the beginning and end of a command are ignored."""
    trial.play(" s|s  |\te| x ", " e ", *(f" s | {each} " for each in "br?p"), " s | q \ny")


@check(*CHECKS)
def mixed(trial: Trial) -> None:
    """The commands work in any order, as in the examples, however long the game is."""
    if not trial.failures:
        large = large_maze(trial.player.edition.wording, trial.player.launch.seed)
        trial.play(*EXAMPLE_COMMANDS, "r|b|s|s|b|p|s|r|p")
        trial.play(_LONG_GAME, maze=large)
