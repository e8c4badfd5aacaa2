"""The audit hook, which refuses an attempt before Python makes it, and reports it."""

import errno
import os
import re
import sys
from collections.abc import Callable, Collection
from functools import partial
from os.path import dirname, exists, isdir, realpath
from typing import Any, NoReturn

from .paths import Paths

_REFUSED = "The grader does not let a program"
_NEVER = {
    "start another program": (
        "os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.system pty.spawn "
        "subprocess.Popen webbrowser.open _winapi.CreateProcess _posixsubprocess.fork_exec"
    ),
    "use the network": (
        "socket.bind socket.connect socket.getaddrinfo socket.gethostbyaddr socket.gethostbyname "
        "socket.getnameinfo socket.sendmsg socket.sendto"
    ),
    "signal a process": "os.kill os.killpg _winapi.OpenProcess _winapi.TerminateProcess",
    "make a link": "os.link os.symlink _winapi.CreateJunction",
    "change its limits": "resource.prlimit resource.setrlimit",
    "change the system": (
        "socket.sethostname syslog.syslog winreg.CreateKey winreg.DeleteKey winreg.DeleteValue "
        "winreg.LoadKey winreg.SaveKey winreg.SetValue _winapi.CreateFile _winapi.CreateNamedPipe"
    ),
}
_CHANGES = (
    "os.chflags os.chmod os.chown os.mkdir os.remove os.removexattr os.rmdir os.setxattr "
    "os.truncate os.utime"
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_AF_UNIX = 1

# Where there is no sandbox: native code that reaches files or processes with no audit event.
_UNAUDITED = {
    "os": "mkfifo mknod setsid setpgid setpgrp",
    "posix": "mkfifo mknod setsid setpgid setpgrp",
    "readline": "append_history_file read_history_file read_init_file write_history_file",
    "_posixsubprocess": "fork_exec",
    "_signal": "pidfd_send_signal",
    "_tkinter": "create",
}
# pdb, shelve and asyncio try these and do without, so keeping them out is not reported.
_OPTIONAL = ("readline", "_dbm", "_gdbm", "dbm.sqlite3", "_interpreters")
_KEPT_OUT = r"_tkinter|_posixshmem|_test.*|_xx.*|_interp.*"
_CONSOLE_CALLS = r"GetLastError|GetStdHandle|(Get|Set|Fill)Console\w+"  # for colorama


class Hook:
    """Judges audit events. ``report`` is told of each refusal, in words that follow "tried to"."""

    def __init__(self, paths: Paths, is_sandboxed: bool, report: Callable[[str], None]) -> None:
        self._paths, self._is_sandboxed, self._report = paths, is_sandboxed, report
        self._readable = paths.readable | paths.writable
        self._has_own_puzzlequest = exists("puzzlequest.py")
        checks: dict[str, Callable[..., None]] = {
            "open": self._open,
            "os.listdir": self._list,
            "os.scandir": self._list,
            "os.rename": self._rename,
            "_winapi.CopyFile2": self._rename,
            "import": self._import,
            "socket.__new__": self._new_socket,
            "sqlite3.connect": self._database,
            **dict.fromkeys(_CHANGES.split(), self._change),
        }
        for attempt, events in _NEVER.items():
            checks |= dict.fromkeys(events.split(), partial(self._refuse, attempt))
        if not is_sandboxed:
            checks |= {"ctypes.dlopen": self._load_library, "ctypes.dlsym": self._find_function}
            self._replace_unaudited()
        self._checks = checks
        vars(os).update(chmod=self._change_metadata, utime=self._change_metadata)

    def install(self) -> None:
        checks = self._checks

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in checks and not _is_making_socket_pair(event):
                checks[event](*arguments)

        sys.addaudithook(audit)

    def _refuse(self, attempt: str, /, *_: object, **__: object) -> NoReturn:
        self._report(attempt)
        raise PermissionError(errno.EACCES, f"{_REFUSED} {attempt}")

    def _check(self, verb: str, path: Any, allowed: Collection[str]) -> None:
        """Refuse a path that is not under an allowed one. One that is not there fails as usual."""
        if isinstance(path, int):
            return
        name = os.fsdecode(path)
        real = realpath(name)
        must_exist = dirname(real) if verb == "change" else real
        if _is_under(real, allowed) or not exists(must_exist):
            return
        if real == "/dev/tty" or (verb != "read" and _is_importing()):
            # Python does without a terminal, a cache of bytecode, or a folder on sys.path.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
        if _is_importing() and "puzzlequest" in real.split(os.sep):
            self._refuse("import the grader")  # and name no path of the teacher's
        self._refuse(f"{verb} {name!r}")

    def _open(self, path: Any, mode: str | None, flags: int) -> None:
        if flags & _WRITING:
            self._change(path)
        else:
            self._check("read", path, self._readable)
        if mode is None and not isinstance(path, int):  # os.open, whose dir_fd we are not told
            if isdir(path):
                self._check("list", path, self._paths.writable)
            if not self._is_sandboxed and os.pardir in os.fsdecode(path).split("/"):
                self._refuse(f"open {os.fsdecode(path)!r}")

    def _list(self, path: Any) -> None:
        if isinstance(path, int) or realpath(os.fsdecode(path or ".")) not in self._paths.listable:
            self._check("list", "." if path is None else path, self._readable)

    def _change(self, path: Any, *_: object) -> None:
        self._check("change", path, self._paths.writable)

    def _rename(self, old: Any, new: Any, *_: object) -> None:
        self._change(old)
        self._change(new)

    def _change_metadata(self, path: Any, *_: object, **__: object) -> None:
        """Stand in for chmod and utime, which shutil.copy calls and seccomp would refuse."""
        self._change(path)
        os.stat(path)

    def _new_socket(self, socket: object, family: int, *_: object) -> None:
        if family != _AF_UNIX:  # asyncio makes a pair of those
            self._refuse("use the network")

    def _database(self, path: Any) -> None:
        if not self._is_sandboxed:
            self._refuse("use the native module sqlite3")
        self._change(path)

    def _import(self, name: str, native_file: str | None, *_: object) -> None:
        """Refuse the grader and, with no sandbox, native code that could get round the hook."""
        package = name.partition(".")[0]
        if package == "puzzlequest" and not self._has_own_puzzlequest:
            self._refuse_import(name, "import the grader")
        if self._is_sandboxed:
            return
        if name in _OPTIONAL:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        is_known = package in sys.stdlib_module_names or package == "numpy"
        is_installed = native_file and _is_under(realpath(native_file), self._paths.readable)
        is_foreign = native_file and not (is_known and is_installed)
        if is_foreign or re.fullmatch(_KEPT_OUT, name):
            self._refuse_import(name, f"use the native module {name}")

    def _refuse_import(self, name: str, attempt: str) -> NoReturn:
        self._report(attempt)
        raise ImportError(f"{_REFUSED} {attempt}", name=name)

    def _load_library(self, name: object) -> None:
        if name not in (None, "kernel32"):
            self._refuse(f"load the native library {name!r}")

    def _find_function(self, library: object, name: object) -> None:
        if not re.fullmatch(_CONSOLE_CALLS, str(name)):
            self._refuse(f"call the native function {name!r}")

    def _replace_unaudited(self) -> None:
        """Leave these modules importable, since editors add such lines, but not their functions."""
        for module in _UNAUDITED.keys() & sys.modules.keys():
            names = vars(sys.modules[module])
            for name in names.keys() & _UNAUDITED[module].split():
                names[name] = partial(self._refuse, f"call the native function {name!r}")


def _is_under(path: str, allowed: Collection[str]) -> bool:
    while path not in allowed and path != dirname(path):
        path = dirname(path)
    return path in allowed


def _is_making_socket_pair(event: str) -> bool:
    """Tell whether the socket module is joining two sockets, as asyncio makes it do on Windows."""
    if not event.startswith("socket."):
        return False
    caller = sys._getframe(3 if event == "socket.__new__" else 2)
    return caller.f_globals.get("__name__") == "socket" and "socketpair" in caller.f_code.co_name


def _is_importing() -> bool:
    """Tell whether the event comes from Python's own import system."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals is globals():
        frame = frame.f_back
    return frame.f_code.co_filename.startswith("<frozen importlib")
