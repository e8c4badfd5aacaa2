"""Running a student's program: in a child process, in a scratch folder, within limits.

``open_program`` gives a Program, and each ``start`` of it a Run, to type lines into. The program
can forge any message from the child process, so each is believed only in what the program could
have done anyway: print, return a value, or end.

What the program does wrong comes back as the run's Ending. What is not its fault, such as a full
disk, raises RunnerError or OSError instead.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from puzzlequest.grading.faults import Exchange, Refusal
from puzzlequest.grading.runner.child import CANNOT_RUN, MAX_MESSAGE, Child, Message
from puzzlequest.grading.runner.cleanup import scratch_folder
from puzzlequest.grading.runner.containment import Guard, strongest_guard
from puzzlequest.grading.runner.endings import (
    Ending,
    EndKind,
    Frame,
    RunnerError,
    ending_from_status,
)
from puzzlequest.grading.source import SCRATCH_NAME, Source

_MAX_REFUSALS = 10
_LEAST_WORK = 0.00002  # seconds that a message counts for, whatever it claims
_MAX_FULL_TIMEOUTS = 3  # after so many different hangs, the timeout is a tenth
_SILENCE_LIMIT = 30  # in timeouts, by the wall clock
_WORK_LIMIT = 60  # in timeouts, for all the runs of a submission together

Reference = Callable[[str, str], tuple[str, str]]
"""Given a function's name and arguments, gives its value and what it prints, all as text."""


class Launch(NamedTuple):
    """How to start a run."""

    name: str = "__main__"
    """The module's name: any other value imports the file."""
    seed: int = 0
    calls: tuple[tuple[str, str], ...] = ()
    """Functions to call afterwards, each with the repr of its arguments."""
    skip: tuple[int, ...] = ()
    """Lines whose top-level statements are left out."""
    substitute: tuple[str, ...] = ()
    """Functions that the grader's reference stands in for."""
    answers: bool = True
    """If false, asking for input ends the run."""
    show_errors: bool = False
    """Whether standard error is part of the screen."""


class Program:
    """A submission, ready to be run many times, one run at a time."""

    def __init__(
        self,
        source: Source,
        folder: Path,
        seconds: float,
        reference: Reference | None,
        guard: Guard,
        refusals: list[Refusal],
    ) -> None:
        self.source, self.folder, self.seconds, self.reference = source, folder, seconds, reference
        self.refusals, self.timeouts = refusals, 0
        self._hung_at: set[int] = set()
        self._given_files = {path.name: path.read_bytes() for path in folder.iterdir()}
        self._opened, self.seconds_spent = time.monotonic(), 0.0
        self._new_child = partial(Child, folder, guard, _SILENCE_LIMIT * max(seconds, 2))
        self.child = self._new_child()

    def start(self, launch: Launch, lines: Iterable[str] = ()) -> "Run":
        """Start afresh, and type the lines for as long as the program asks."""
        if self.child.is_busy:
            self.child.send(stop=True)
        while self.child.is_busy:
            self.receive()
        self._restore_files()
        if self.child.is_closed:
            self.child = self._new_child()
        seconds = self.seconds if self.timeouts < _MAX_FULL_TIMEOUTS else self.seconds / 10
        self.child.launch(**launch._asdict(), seconds=seconds, hung_at=sorted(self._hung_at))
        return Run(self, launch).type(*lines)

    def _restore_files(self) -> None:
        """Undo what earlier runs saved: with a high score, the same lines get other screens."""
        missing = dict(self._given_files)
        for name in set(os.listdir(self.folder)) - {"__pycache__"}:
            with suppress(OSError):  # on Windows, a file may still be open
                path, given = self.folder / name, missing.get(name)
                found = path.lstat()
                is_as_long = given is not None and found.st_size == len(given)
                if is_as_long and S_ISREG(found.st_mode) and path.read_bytes() == given:
                    del missing[name]
                else:
                    remove = shutil.rmtree if S_ISDIR(found.st_mode) else os.unlink
                    remove(path)
        for name, data in missing.items():  # "x" never writes through a link
            with suppress(FileExistsError), open(self.folder / name, "xb") as file:
                file.write(data)

    def receive(self) -> Message:
        """Return the child's next message, with its time counted, and any refusal noted."""
        message = self.child.receive()
        if message["event"] == "refused":
            self._note_refusal(message)
        took = message.get("took")
        self.seconds_spent += max(_LEAST_WORK, took if isinstance(took, float) else 0)
        limit = _WORK_LIMIT * max(self.seconds, 2)  # the grader's own clock must agree
        if self.seconds_spent > limit and time.monotonic() - self._opened > limit:
            raise RunnerError("The program is too slow to be put through every case")
        return message

    def _note_refusal(self, message: Message) -> None:
        """Keep the first attempt that is refused at each line."""
        match message:
            case {"attempt": str(attempt), "frame": [str(file), int(line), _]}:
                name = file if file in self.source.helpers else self.source.name
                is_new = all((name, line) != (each.file, each.line) for each in self.refusals)
                if is_new and len(self.refusals) < _MAX_REFUSALS:
                    code = self.source.line(line, file)[:200] if line > 0 else ""
                    self.refusals.append(Refusal(attempt[:200], name, line, code))

    def check_disk(self) -> None:
        """Raise RunnerError if the grader cannot write to the scratch folder's disk."""
        try:
            (trial := self.folder.parent / "trial").write_bytes(bytes(2**16))
            trial.unlink()
        except OSError as error:
            raise RunnerError(f"{CANNOT_RUN}: {error.strerror}") from None

    def note_hang(self, lines: set[int]) -> None:
        """Remember the lines that a hang ran, so that the same hang is cut short next time."""
        if self._hung_at.isdisjoint(lines):
            self.timeouts += 1
        self._hung_at.update(lines)


class Run:
    """One run of a program, which is either waiting for a line or has ended."""

    def __init__(self, program: Program, launch: Launch) -> None:
        self._program, self._launch = program, launch
        self.screens: list[str] = []
        """What was printed before each typed line, and after the last."""
        self.typed: list[str] = []
        self.ending: Ending | None = None
        self.functions: dict[str, bool] | None = None
        """Once the file has run to its end: what it defines, and whether with a docstring."""
        self.returns: list[tuple[str, str]] = []
        """The repr of each call's value, and what the call printed."""
        self._read()

    @property
    def screen(self) -> str:
        """What was printed since the last typed line."""
        return self.screens[-1]

    def type(self, *lines: str) -> "Run":
        """Type lines, for as long as the program asks."""
        if lines and self.ending is None:
            self._program.child.send(lines=lines)  # all at once, which saves waiting for each
        for line in lines:
            if self.ending is None:
                self.typed.append(line)
                self._read()
        return self

    def transcript(self) -> tuple[Exchange, ...]:
        """Return the run so far as a person would have seen it."""
        return tuple(map(Exchange, self.screens, [*self.typed, None]))

    def _read(self) -> None:
        """Gather output until the program waits or ends."""
        self.screens.append("")
        while self.ending is None:
            message = self._program.receive()
            self.screens[-1] += str(message.get("text", ""))
            if len(self.screen) > MAX_MESSAGE:
                self.ending = Ending(EndKind.FLOOD)
                self._program.child.close()
            elif message["event"] == "ask" and self._launch.answers:
                return
            elif message["event"] != "refused":
                try:
                    self._record(message)
                except (ValueError, TypeError, OverflowError):
                    self.ending = Ending(EndKind.CRASH, "It sent the grader a false message.")
                    self._program.child.close()
        if self.ending.error.startswith("OSError"):
            self._program.check_disk()

    def _record(self, message: Message) -> None:
        """Take in a message, or raise if it is not one that the host could send now."""
        is_loaded = self.functions is not None
        calls_left = len(self._launch.calls) - len(self.returns)
        match message:
            case {"event": "substitute", "call": [str(name), str(arguments)]}:
                if name not in self._launch.substitute or not self._program.reference:
                    raise ValueError(message)  # or the model answer could be had by asking
                value, printed = self._program.reference(name, arguments)
                self._program.child.send(value=value, text=printed)
            case {"event": "loaded", "functions": dict(functions)} if not is_loaded:
                self.functions = functions
            case {"event": "returned", "value": str(value)} if is_loaded and calls_left:
                self.returns.append((value, str(message.get("text", ""))))
            case {"event": "end", "kind": kind, "error": error, "frames": rows, "lines": lines}:
                if kind == EndKind.FINISHED and (calls_left or not is_loaded):
                    raise ValueError(message)
                frames = tuple(Frame(str(file), int(line), str(name)) for file, line, name in rows)
                self._end(Ending(EndKind(kind), str(error), frames), {*map(int, lines)})
            case {"event": "gone", "status": int() | None as status}:
                self._end(ending_from_status(status), set())
            case _:
                raise ValueError(message)

    def _end(self, ending: Ending, lines: set[int]) -> None:
        if ending.kind is EndKind.HANG:
            self._program.note_hang(lines)
        self.ending = ending


@contextmanager
def open_program(
    source: Source,
    files: Mapping[str, bytes],
    seconds: float,
    reference: Reference | None = None,
    guard: Guard | None = None,
    refusals: list[Refusal] | None = None,
) -> Iterator[Program]:
    """Copy a submission and the files that it needs to a scratch folder, and clear up after."""
    with scratch_folder() as scratch:
        folder = scratch / "work"
        folder.mkdir()
        (scratch / "source").write_bytes(source.data)
        for name, data in {**source.helpers, **files, SCRATCH_NAME: source.data}.items():
            (folder / name).write_bytes(data)
        refusals = [] if refusals is None else refusals
        program = Program(source, folder, seconds, reference, guard or proven_guard(), refusals)
        try:
            yield program
        finally:
            program.child.close()


@cache
def proven_guard() -> Guard:
    """Return the guard that holds on this computer. It is tried on a canary once in a process."""

    def run(text: str, guard: Guard) -> str:
        with open_program(Source("canary.py", text.encode()), {}, 10, guard=guard) as program:
            return program.start(Launch(answers=False)).screen

    return strongest_guard(run)
