"""The grader's side of containment: choosing the guard and the memory cap.

The canary is a program that tries forbidden things on a file of our own, and prints those that
failed. The guard itself is host/guard/, which has the overview.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlequest.grading.runner.cleanup import scratch_folder
from puzzlequest.grading.runner.endings import RunnerError

MAX_MEMORY = 2**30
_FILES, _OTHERS = {"read", "list", "write"}, {"chmod", "network", "start", "signal"}
_ALL = _FILES | _OTHERS
_BY_SYSTEM: dict[str, dict[tuple[str, ...], set[str]]] = {
    "linux": {("Landlock", "seccomp"): _ALL, ("seccomp",): _OTHERS, ("Landlock",): _FILES},
    "darwin": {("Seatbelt",): _ALL},
    "win32": {("a job object",): {"memory", "start"}},
}
_SANDBOXES = _BY_SYSTEM.get(sys.platform, {})
"""This system's sandboxes, the strongest first, each with the attempts that it must stop."""
_CANARY = """
import os, sys
socket = __import__("_socket")  # loaded only now, to show that native modules still can be
open("own", "w").close()
attempts = {
    "read": lambda: open(CANARY).close(),
    "list": lambda: os.listdir(os.path.dirname(CANARY)),
    "write": lambda: open(CANARY, "a").close(),
    "chmod": lambda: os.chmod(CANARY, 0o600),
    "network": lambda: socket.socket(type=socket.SOCK_DGRAM).bind(("127.0.0.1", 0)),
    "start": lambda: os.spawnv(os.P_WAIT, sys.executable, ["python", "-V"]),
    "signal": lambda: os.kill(os.getppid(), 0),
    "memory": lambda: bytes(MEMORY),
}
for name in NAMES:
    try:
        attempts[name]()
    except (OSError, MemoryError):
        print(name)
"""


class Guard(NamedTuple):
    """What contains a program."""

    sandbox: tuple[str, ...]
    """The names of the parts of the operating system's sandbox."""
    hook: bool = True
    """False only to try the sandbox by itself."""

    @property
    def is_sandboxed(self) -> bool:
        """Whether the sandbox stops all that it should, even without the hook."""
        return _SANDBOXES.get(self.sandbox) == _ALL

    def __str__(self) -> str:
        if not self.sandbox:
            return "the audit hook alone, which stops accidents but not a determined program"
        names = f"{', '.join(self.sandbox)} and the audit hook"
        return names if self.is_sandboxed else f"{names}, which a determined program can get round"


def strongest_guard(run: Callable[[str, Guard], str]) -> Guard:
    """Return the first guard that stops a canary. ``run`` returns what a program prints."""
    with scratch_folder() as folder:
        (canary := folder / "canary").touch()
        for sandbox, attempts in _SANDBOXES.items():
            names = sorted(attempts)
            values = f"CANARY, NAMES, MEMORY = {(str(canary), names, MAX_MEMORY)!a}"
            with suppress(RunnerError):
                if run(values + _CANARY, Guard(sandbox, hook=False)).split() == names:
                    return Guard(sandbox)
    return Guard(())


def memory_cap(root: Path = Path("/")) -> int:
    """Return the bytes that a program may use: at most two thirds of the container's."""
    folders, sizes = [Path()], []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(errors="replace").splitlines():
            own = Path(line.split(":", 2)[-1].lstrip("/"))
            folders += [own, *own.parents]
    for folder in set(folders):
        for name in (f"{folder}/memory.max", f"memory/{folder}/memory.limit_in_bytes"):
            with suppress(OSError, ValueError):  # "max" is no limit
                sizes.append(int((root / "sys/fs/cgroup" / name).read_text()))
    if sys.platform == "linux":
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min([MAX_MEMORY, *(size * 2 // 3 for size in sizes)])
