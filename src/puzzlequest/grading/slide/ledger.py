"""The eight points of the scope, and what has been found against each."""

from dataclasses import replace

from puzzlequest.grading.endings import traceback_of
from puzzlequest.grading.marking import Findings
from puzzlequest.grading.process import Run
from puzzlequest.grading.results import Case, Problem, unique
from puzzlequest.grading.source import Source

INTRODUCTION, KEYS, SHUFFLE, PROMPT, BOARD, WIN, COUNT, VALIDATION = POINTS = (
    "introduction",
    "keys",
    "shuffle",
    "move_prompt",
    "board_update",
    "win_and_replay",
    "move_count",
    "validation",
)
_BY_HAND = "The grader does not guess: play this program by hand, and mark these points."
_INSTANCES = "Seen with:"
_RULES = {
    INTRODUCTION: "The game starts with a brief introduction.",
    KEYS: "The player picks any four different letters, in either case, for left, right, up and "
    "down. Anything else is refused.",
    SHUFFLE: "The player chooses the 8- or the 15-puzzle, and is shown a random, solvable board.",
    PROMPT: "Each prompt shows the valid moves, and only those, each with its letter.",
    BOARD: "After each move the updated board is shown, and the next move is asked for.",
    WIN: "The player is told when the puzzle is solved, then chooses another game or the end.",
    COUNT: "The number of moves made in this game is shown when the puzzle is solved.",
    VALIDATION: "No input crashes the program: bad input gets a message, and is asked for again.",
}


class Ledger:
    """Gathers faults, doubts and notes, each cause once."""

    def __init__(self, source: Source) -> None:
        """Start with a clean sheet."""
        self.source = source
        self.notes: list[str] = []
        self.problems: dict[str, Problem] = {}
        self._cited: dict[str, list[str]] = {point: [] for point in POINTS}
        self._crashes: dict[str, str] = {}

    def fault(self, point: str, name: str, title: str, run: Run, detail: str = "") -> None:
        """Fail a point. Of two sightings of one cause, the shorter is kept."""
        trace = traceback_of(run.ending, self.source)
        problem = Problem(name, title, _RULES[point], detail, run.transcript(), traceback=trace)
        known = self.problems.setdefault(name, problem)
        is_shorter = len(problem.transcript) < len(known.transcript)
        if is_shorter and title == known.title and _INSTANCES not in known.detail:
            self.problems[name] = problem
        self.cite(name, point)

    def doubt(self, point: str, name: str, title: str, run: Run, detail: str = "") -> None:
        """Leave a point to a person."""
        self.fault(point, name, title, run, detail)
        self.problems[name] = replace(self.problems[name], needs_person=True)

    def give_up(self, title: str, run: Run, detail: str, *points: str) -> None:
        """Leave to a person the points that could not be tried at all."""
        self.doubt(points[0], "untried", title, run, detail)
        self.problems["untried"] = replace(self.problems["untried"], rule=_BY_HAND)
        self.cite("untried", *points)

    def wreck(self, point: str, run: Run, occasion: str) -> str | None:
        """If the run has crashed or hung, fail the point for it, and return the problem's id."""
        if not (ending := run.ending) or not ending.fault:
            return None
        place = ending.site or f"{ending.kind} {[frame.function for frame in ending.frames[:3]]}"
        name = self._crashes.setdefault(place, f"{ending.kind}-{len(self._crashes) + 1}")
        self.fault(point, name, f"The program {ending.fault} {occasion}", run)
        return name

    def add_instance(self, name: str, instance: str) -> None:
        """List one more kind of input that shows a problem."""
        detail = self.problems[name].detail
        if instance not in detail:
            head = f"{detail[:-1]};" if _INSTANCES in detail else f"{detail} {_INSTANCES}".strip()
            self.problems[name] = replace(self.problems[name], detail=f"{head} {instance}.")

    def cite(self, name: str, *points: str) -> None:
        """Put points down to a problem that is already filed."""
        for point in points:
            self._cited[point].append(name)

    def findings(self) -> Findings:
        """Close the books, with the problems in the order of the points."""
        cases = [Case(point, point, unique(names)) for point, names in self._cited.items()]
        order = unique([name for case in cases for name in case.problems])
        return Findings(cases, [self.problems[name] for name in order], self.notes)
