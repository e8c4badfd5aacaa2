"""Landlock, which guards files, and seccomp, which refuses every system call that is not listed."""

import ctypes
import errno
import os
import signal
import struct
import sys
from contextlib import suppress
from functools import cache

from .paths import Paths
from .system_calls import ALWAYS, WITH_SOME_ARGUMENTS

# From linux/landlock.h. A right that a ruleset names is refused wherever no rule grants it.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE, _READ, _LIST, _REMOVE_FOLDER, _REMOVE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5
_MAKE_FOLDER, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_FILE_RIGHTS = _READ | _WRITE | _TRUNCATE
_FOLDER_RIGHTS = _LIST | _REMOVE_FOLDER | _REMOVE_FILE | _MAKE_FOLDER | _MAKE_FILE | _MOVE
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15}  # how many. Later ones are for what seccomp refuses

# From linux/prctl.h, seccomp.h, filter.h and audit.h.
_SET_SECCOMP, _NO_NEW_PRIVILEGES, _FILTER_MODE = 22, 38, 2
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _FAIL = 0x7FFF0000, 0x50000
_NUMBER_AT, _MACHINE_AT, _ARGUMENTS_AT = 0, 4, 16
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # our column, and its code
_FIRST_NEW_CALL = 424  # the C library does without these if it is told that they do not exist
_ALL_BITS, _CLONE_THREAD, _SOCK_STREAM = 0xFFFFFFFF, 0x10000, 1
_FCNTLS = (*range(8), 1030)  # copying, flags and locks; not F_SETOWN, which sends signals
_IOCTLS = (0x5401, 0x5413, 0x5421, 0x5450, 0x5451)  # isatty, screen size, blocking, inheriting
_OWN_SIGNALS = ("SIGABRT", "SIGSEGV", "SIGFPE", "SIGINT", "SIGTERM")

Condition = tuple[int, int, int]
"""Where in the arguments to look, in bytes; a mask; and the value that is wanted under it."""


def landlock_ruleset(paths: Paths) -> int:
    """Return the descriptor of a ruleset that grants these paths."""
    version = _call("syscall", _CREATE_RULESET, 0, 0, 1)
    known = (1 << _RIGHTS_BY_VERSION[min(version, 3)]) - 1
    ruleset = _call("syscall", _CREATE_RULESET, struct.pack("Q", known), 8, 0)
    grants = (
        (paths.listable, _LIST),
        (paths.readable, _READ | _LIST),
        (paths.writable, _FILE_RIGHTS | _FOLDER_RIGHTS),
    )
    for group, rights in grants:
        for path in group:
            with suppress(OSError):  # it is not on this system, so it stays refused
                _grant(ruleset, path, rights & known)
    return ruleset


def _grant(ruleset: int, path: str, rights: int) -> None:
    if sys.platform == "linux":
        descriptor = os.open(path, os.O_PATH)
        if not os.path.isdir(path):
            rights &= _FILE_RIGHTS
        try:
            _call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
        finally:
            os.close(descriptor)


def enter_landlock(ruleset: int) -> None:
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)


def enter_seccomp() -> None:
    column, machine = _MACHINES[os.uname().machine]
    steps = [_step(_LOAD, _MACHINE_AT), _step(_IF_EQUAL, machine, 1, 0)]
    steps += [_step(_RETURN, _FAIL | errno.EPERM), _step(_LOAD, _NUMBER_AT)]
    always = [numbers[column] for numbers in ALWAYS.values()]
    for number in (each for each in always if each is not None):
        steps += [_step(_IF_EQUAL, number, 0, 1), _step(_RETURN, _ALLOW)]
    for name, conditions in _allowed_arguments():
        if (special := WITH_SOME_ARGUMENTS[name][column]) is not None:
            steps += _allow_if(special, conditions)
    steps += [_step(_LOAD, _NUMBER_AT), _step(_IF_AT_LEAST, _FIRST_NEW_CALL, 0, 1)]
    steps += [_step(_RETURN, _FAIL | errno.ENOSYS), _step(_RETURN, _FAIL | errno.EPERM)]
    code = ctypes.create_string_buffer(b"".join(steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("prctl", _SET_SECCOMP, _FILTER_MODE, program, 0, 0)


def _allowed_arguments() -> list[tuple[str, list[Condition]]]:
    """List the calls that are allowed when all of some conditions hold."""
    # Before Linux 6.2, Landlock lets a file be emptied by opening it for reading with O_TRUNC.
    modes = [(os.O_TRUNC, 0), (3, os.O_WRONLY), (3, os.O_RDWR)]
    to_itself = (0, _ALL_BITS, os.getpid())
    return [
        *(("open", [(8, *mode)]) for mode in modes),
        *(("openat", [(16, *mode)]) for mode in modes),
        *(("fcntl", [(8, _ALL_BITS, command)]) for command in _FCNTLS),
        *(("ioctl", [(8, _ALL_BITS, request)]) for request in _IOCTLS),
        *(("tgkill", [to_itself, (16, _ALL_BITS, signal.Signals[name])]) for name in _OWN_SIGNALS),
        ("clone", [(0, _CLONE_THREAD, _CLONE_THREAD)]),
        ("prlimit64", [(16, _ALL_BITS, 0), (20, _ALL_BITS, 0)]),  # reading a limit
        ("socketpair", [(8, 0xF, _SOCK_STREAM)]),  # for asyncio. It can reach only its other end
    ]


def _allow_if(number: int, conditions: list[Condition]) -> list[bytes]:
    steps = [_step(_RETURN, _ALLOW)]
    for offset, mask, value in conditions:
        test = _step(_IF_EQUAL, value, 0, len(steps))
        steps = [_step(_LOAD, _ARGUMENTS_AT + offset), _step(_AND, mask), test, *steps]
    return [_step(_LOAD, _NUMBER_AT), _step(_IF_EQUAL, number, 0, len(steps)), *steps]


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    """Return one instruction of a filter."""
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, value)


def _call(function: str, *arguments: int | bytes) -> int:
    """Call the C library, and raise OSError if that fails."""
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    if (result := int(getattr(_c_library(), function)(*words))) < 0:
        raise OSError(ctypes.get_errno(), f"the guard failed: {os.strerror(ctypes.get_errno())}")
    return result


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
