"""One run of the program: its events, its timeout, and the report of its end.

The program runs on the main thread. Whenever it wants a line, we send the grader what it has
printed since the last one. A watchdog thread ends a run that spins, blocks or prints without end,
and a timer signal ends a loop in C, which locks that thread out. A run that the grader stops is
unwound by an exception, so that the process may serve the next.
"""

import _thread
import ast
import errno
import io
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from os import _exit
from time import process_time, sleep
from traceback import walk_tb
from types import ModuleType

from .channel import Channel, Message
from .reuse import Snapshot
from .streams import RawInput, RawOutput
from .submission import FOLDER, SUBMISSION, Frames, compiled, stack, students_frames

_TICK = 0.02
_BUSY_TICK = 0.0005  # more processor time in a tick than the watchdog itself takes
_TICKS_TO_UNWIND = 5
_ANSWERS: dict[tuple[str, str], Message] = {}  # the grader's, for each call of a stand-in


class _Stop(BaseException):
    """Unwinds a program whose run is over."""


class Watchdog:
    """A thread that calls ``check`` at every tick, with the processor time used in that tick."""

    def __init__(self, channel: Channel) -> None:
        self.check: Callable[[float], None] | None = None
        _thread.start_new_thread(self._watch, (channel,))

    def _watch(self, channel: Channel) -> None:
        used = process_time()
        while True:
            sleep(_TICK)
            with channel.lock, suppress(MemoryError):
                before, used = used, process_time()
                if self.check:
                    channel.ping()
                    self.check(used - before)


class Execution:
    """One run. Once it is over, nothing more that the program does is reported."""

    def __init__(self, channel: Channel, launch: Message, snapshot: Snapshot) -> None:
        self._channel, self._launch, self._snapshot = channel, launch, snapshot
        self._is_over, self._ticks_over = False, 0
        self._thread = _thread.get_ident()
        self._typed: deque[str] = deque()
        self._output = RawOutput()
        stdin = io.TextIOWrapper(io.BufferedReader(RawInput(self._ask)), "utf-8")
        vars(sys).update(stdin=stdin, stdout=self._output.text, __stdout__=self._output.text)
        if launch["show_errors"]:
            sys.stderr = sys.stdout

    def run(self, watchdog: Watchdog) -> None:
        """Run the file, make the calls, and report the end."""
        code = compiled(self._launch)
        module = sys.modules[self._launch["name"]] = ModuleType(self._launch["name"])
        names = vars(module)
        names.update(__file__=SUBMISSION, __substitute__=self._substitute, __stop__=_Stop)
        names.update({name: self._substitute(name) for name in self._launch["substitute"]})
        self._reset_timeout()
        watchdog.check = self._check_timeout
        try:
            exec(code, names)
            self._join_threads()
            functions = {key: bool(each.__doc__) for key, each in names.items() if callable(each)}
            self._report("loaded", functions=functions)
            for name, arguments in self._launch["calls"]:
                value = names[name](*ast.literal_eval(arguments))
                self._report("returned", value=repr(_plain(value))[:500])
        except BaseException as error:
            if isinstance(error, MemoryError):
                names.clear()  # to make room for the report
            self._end_with(error)
        else:
            self._output.flush_text()
            self._end("finished", [])

    def _join_threads(self) -> None:
        """Wait for the program's threads, as Python would at the end of the file."""
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate():
                if not thread.daemon and thread is not threading.current_thread():
                    vars(threading)["excepthook"] = lambda hook: self._end_with(hook.exc_value)
                    thread.join()

    def _ask(self) -> bytes:
        if not self._launch["answers"] and not self._is_over:
            self._end("asks", stack(sys._getframe()))
            raise _Stop
        reply = self._report("ask", wait=not self._typed)
        self._typed += reply.get("lines", ())
        return f"{self._typed.popleft()}\n".encode()

    def _substitute(self, name: str, parameters: Sequence[str] = ()) -> Callable[..., object]:
        """Return a stand-in for a faulty function, which asks the grader for the right answer."""

        def stand_in(*values: object, **keywords: object) -> object:
            values += tuple(keywords[key] for key in parameters or keywords if key in keywords)
            if (call := (name, repr(_plain(values)))) not in _ANSWERS:
                _ANSWERS[call] = self._report("substitute", wait=True, call=call)
            print(end=_ANSWERS[call]["text"])
            return ast.literal_eval(_ANSWERS[call]["value"])

        return stand_in

    def _report(self, event: str, wait: bool = False, **details: object) -> Message:
        """Send an event with what was printed, and return the reply if we wait for one."""
        if self._is_over:
            _exit(0)  # the program has swallowed _Stop
        self._output.flush_text()
        with self._channel.lock:
            if self._output.is_flooded:
                self._end("flood", stack(sys._getframe()))
            took = process_time() - self._began + self._blocked
            text = "" if event == "substitute" else self._output.take()  # a call's is sent whole
            self._channel.send(event=event, **details, text=text, took=took)
            reply = self._channel.receive() if wait else {}
            if "stop" in reply:
                self._finish()
                raise _Stop
            self._reset_timeout()
        return reply

    def _end_with(self, error: BaseException) -> None:
        if self._is_over:
            return
        frames = students_frames(walk_tb(error.__traceback__))
        error.__traceback__ = None
        if _is_from_sandbox(error):
            report_refusal(self._channel, "do something that the system refused", frames)
        self._output.flush_text()
        reason = type(error).__name__
        with suppress(Exception):  # the program's own __str__ may fail
            reason = f"{reason}: {error}".removesuffix(": ").replace(FOLDER, "")
        if type(error) is RecursionError:  # the rest tells what we were doing when it struck
            reason = reason.partition(" while ")[0]
        kinds = {SystemExit: "exit", MemoryError: "memory"}
        self._end(kinds.get(type(error), "crash"), frames, reason[:500])

    def _end(self, kind: str, frames: Frames, error: str = "", lines: Iterable[int] = ()) -> None:
        with self._channel.lock:
            if not self._is_over:
                kind = "flood" if self._output.is_flooded else kind
                ending = {"kind": kind, "frames": frames, "error": error, "lines": [*lines]}
                self._channel.send(event="end", **ending, text=self._output.take())
            if kind in ("hang", "flood", "memory"):
                _exit(0)
            self._finish()

    def _finish(self) -> None:
        self._is_over = True
        self._snapshot.end_run()

    def _reset_timeout(self) -> None:
        self._began, self._blocked, self._lines = process_time(), 0.0, set[int]()
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, 1.5 * self._launch["seconds"])

    def _check_timeout(self, used_in_tick: float) -> None:
        """End a run that spins or blocks. Time spent waiting for a core is not counted."""
        if self._is_over:
            self._ticks_over += 1
            if self._ticks_over > _TICKS_TO_UNWIND:
                _exit(0)
            return
        self._blocked = self._blocked + _TICK if used_in_tick < _BUSY_TICK else 0.0
        frames = stack(sys._current_frames()[self._thread])
        line = frames[-1][1] if frames else 0
        self._lines.add(line)
        most_working = most_blocked = self._launch["seconds"]
        if line in self._launch["hung_at"]:  # a known hang is cut short
            most_working /= 20
            most_blocked /= 4  # less so, since a busy machine can look like this
        is_late = process_time() - self._began > most_working or self._blocked > most_blocked
        if is_late or self._output.is_flooded:
            self._end("hang", frames, lines=self._lines)


def report_refusal(channel: Channel, attempt: str, frames: Frames | None = None) -> None:
    """Tell the grader what was refused, and at which of the student's lines: by default, this."""
    frames = frames or stack(sys._getframe()) or [("", 0, "")]
    with channel.lock:
        channel.send(event="refused", attempt=attempt.replace(FOLDER, ""), frame=frames[-1])


def _is_from_sandbox(error: BaseException) -> bool:
    """Tell whether the sandbox may have refused something that the hook did not see."""
    if sys.platform == "win32" or not isinstance(error, PermissionError):
        return False
    return error.strerror in (os.strerror(errno.EACCES), os.strerror(errno.EPERM))


def _plain(value: object) -> object:
    """Turn named tuples and the like into the built-in values that they equal."""
    if isinstance(value, tuple | list):
        return (tuple if isinstance(value, tuple) else list)(map(_plain, value))
    return value
