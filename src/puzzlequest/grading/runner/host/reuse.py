"""Deciding whether a process can serve another run.

A run must never see what an earlier one did. The student's own modules are simply loaded anew.
A run that did anything else that lasts (imported a library that may keep state, changed an
attribute of any module, started a thread) ends its process instead.
"""

import gc
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from os import _exit

_IMPORT = r"(?m)(?:^|[;:])[ \t]*(?:from \w+|import [\w, ]+)"
_ACT_ON_IMPORT = ("antigravity", "this")
# Besides those that the host has loaded. What state they have shows in their attributes.
_STATELESS = {
    *("__future__", "copy", "dataclasses", "doctest", "heapq", "math", "numpy", "pathlib"),
    *("platform", "string", "subprocess", "textwrap", "tkinter", "turtle"),
}
_LASTING_EVENTS = (  # the starts of the names of Python's audit events
    *("os.chdir", "os.putenv", "os.unsetenv", "sys.set", "sys.addaudithook", "_thread.start"),
    "ctypes.",
)
_STREAMS = ("stdin", "stdout", "stderr", "__stdout__")


class Snapshot:
    """The process as it was before any run, with the libraries that the program imports."""

    def __init__(self, folder: str, may_keep_state: bool) -> None:
        self._folder = folder
        self._is_changed, self._is_run_over = may_keep_state, False
        self._modules = dict(sys.modules)
        self._contents = [
            (vars(module).values(), [*vars(module).values()])  # lists compare faster than dicts
            for name, module in self._modules.items()
            if name != "threading"  # which replaces its own locks in a fork
        ]
        self._streams = {name: getattr(sys, name) for name in _STREAMS}
        self._path, self._recursion_limit = [os.getcwd(), *sys.path], sys.getrecursionlimit()

    def start_watching(self) -> None:
        sys.path[:] = self._path  # only now, so that no file of the student's runs unguarded
        sys.addaudithook(self._audit)

    def _audit(self, event: str, arguments: object) -> None:
        if event.startswith(_LASTING_EVENTS):
            self._is_changed = True
        if self._is_run_over and event.startswith(("open", "os.", "subprocess.")):
            _exit(0)  # an except or finally block of a stopped program is about to touch a file

    def end_run(self) -> None:
        """Exit if the run is known to have left a trace. Else let it touch no more files."""
        added = [sys.modules[name] for name in sys.modules.keys() - self._modules.keys()]
        files = [getattr(module, "__file__", None) or "" for module in added]
        if self._is_changed or not all(file.startswith(self._folder) for file in files):
            _exit(0)
        self._is_run_over = True

    def restore_or_exit(self) -> None:
        """Forget the run, or exit if it has left a trace."""
        self.end_run()
        for name in sys.modules.keys() - self._modules.keys():
            del sys.modules[name]
        sys.modules.update(self._modules)
        vars(sys).update(self._streams)
        sys.path[:] = self._path
        sys.setrecursionlimit(self._recursion_limit)
        gc.collect()  # what its objects do when they die must not happen in the next run
        if self._is_changed or any([*now] != before for now, before in self._contents):
            _exit(0)
        self._is_run_over = False


def preload_libraries(folder: str) -> bool:
    """Import the program's libraries once for all runs. Tell whether one may keep hidden state."""
    del sys.modules["signal"]  # so that a program that imports it is noticed
    text = ""
    for name in os.listdir(folder):
        if name.endswith(".py"):
            with suppress(OSError), open(folder + name, encoding="latin-1") as file:
                text += file.read() + "\n"
    named = {*re.findall(r"\w+", " ".join(re.findall(_IMPORT, text)))}
    if re.search("subprocess|popen|platform", text):  # the last two import it when they are called
        named.add("subprocess")
    libraries = named & {*sys.stdlib_module_names, "numpy"}
    libraries -= {*sys.modules, *_ACT_ON_IMPORT}
    for library in sorted(libraries):
        with suppress(Exception):  # the run will meet the same error, and report it
            import_module("numpy.random" if library == "numpy" else library)
    return not libraries <= _STATELESS
