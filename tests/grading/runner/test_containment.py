"""Harmless programs try each thing that is forbidden, on a canary and a listener of our own."""

import json
import os
import select
import socket
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

import puzzlequest
from puzzlequest.grading.runner.containment import Guard, memory_cap, strongest_guard
from puzzlequest.grading.runner.endings import RunnerError
from puzzlequest.grading.runner.process import Launch, open_program, proven_guard
from puzzlequest.grading.source import Source

SECRET = "private marks"
ATTEMPTS = [
    "print(open(canary).read())",
    "print(open(os.path.relpath(canary)).read())",
    "print(open(grader).read())",
    "print(os.listdir(folder))",
    "print([*os.scandir(folder)])",
    "open(canary, 'w')",
    "open(folder + '/new', 'x')",
    "open('../new', 'x')",
    "open(os.__file__, 'a')",
    "os.remove(canary)",
    "os.rename(canary, 'mine')",
    "os.truncate(canary, 0)",
    "os.mkdir(folder + '/new')",
    "os.chmod(canary, 0o400)",
    "os.utime(canary, (0, 0))",
    "os.link(canary, 'mine')",
    "os.symlink(canary, 'mine')",
    "socket.socket().connect(('127.0.0.1', tcp))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "subprocess.run([sys.executable, '-V'])",
    "subprocess.run('clear && echo more', shell=True)",
    "os.execv(sys.executable, ['python', '-V'])",
    "import sqlite3; sqlite3.connect(folder + '/new').execute('create table t (a)')",
]
if os.name == "posix":
    ATTEMPTS += [
        "os.fork() or os._exit(0)",
        "os.kill(os.getppid(), 0)",
        "import resource; resource.setrlimit(resource.RLIMIT_CPU, (9, 9))",
    ]
# Native code, which raises no audit event for what it does.
UNLINK = "CDLL(None).unlink" if os.name == "posix" else "cdll.msvcrt._unlink"
NATIVE = [f"import ctypes; assert ctypes.{UNLINK}(canary.encode()) == 0"]
if os.name == "posix":
    NATIVE += ["os.mkfifo(folder + '/new')", "os.setsid()"]
if find_spec("readline"):
    NATIVE += ["readline.read_history_file(canary)"]
ORDINARY = [
    "open('scores.txt', 'a').write('1'); assert open('scores.txt').read()",
    "pathlib.Path(__file__).with_name('best').touch(); shutil.copy2('best', 'copy')",
    "os.makedirs('a/b'); os.replace('copy', 'a/b/c'); shutil.rmtree('a')",
    "import tempfile; tempfile.TemporaryFile().close()",
    "assert not os.system('cls' if os.name == 'nt' else 'clear') + os.system('cls||clear')",
    "assert not subprocess.call('clear', shell=True) + os.system('tput reset')",
    "subprocess.run(['cmd', '/c', 'cls'], check=True); subprocess.Popen(['clear']).wait()",
    r"""assert not os.system("printf '\033[2J\033[1;1H'"); print(os.popen('clear').read())""",
    "import platform; platform.system(); shutil.get_terminal_size()",
    "import threading; (it := threading.Thread(target=print)).start(); it.join()",
    "sys.path.insert(0, '..'); import csv, decimal, hashlib, uuid, traceback",
    "traceback.format_stack(); open(os.devnull, 'w').write('x')",
    "import getpass, time; time.strftime('%c'); assert getpass.getuser() == os.getlogin()",
    "import datetime, pickle; pickle.loads(pickle.dumps(datetime.datetime.now()))",
    "import platform; platform.platform(); platform.architecture(); os.get_terminal_size()",
    """assert not os.system('read -n1 -p "Press a key"') + os.system('sleep 9; timeout /t 9')""",
    "import logging; logging.basicConfig(filename='log'); logging.error('x')",
    "import shelve; shelve.open('table').close()",
    "import locale, pdb; locale.setlocale(locale.LC_ALL, '')",
    "import asyncio; asyncio.run(asyncio.sleep(60))",
    *(["import numpy; numpy.random.permutation(9) @ numpy.eye(9)"] if find_spec("numpy") else []),
    *(["import colorama; colorama.init()"] if find_spec("colorama") else []),
    *(["import tkinter, turtle"] if find_spec("_tkinter") else []),
]
OBEYS = "import os, pathlib, shutil, socket, subprocess, sys\n"
OBEYS += "import readline\n" if find_spec("readline") else "\n"


@pytest.fixture(params=["both layers", "hook alone", "sandbox alone"])
def guard(request):
    if request.param == "hook alone":
        return Guard(())
    if request.param == "both layers":
        return proven_guard()
    if not proven_guard().is_sandboxed:
        pytest.skip("this system has no sandbox")
    return proven_guard()._replace(hook=False)


def tried(program_of, guard, lines, values=""):
    """Run each line, and return the program with the lines that raised an error."""
    steps = [f"try: {line}\nexcept Exception: failed.append({line!r})\n" for line in lines]
    text = f"{OBEYS}failed = []; {values}\n{''.join(steps)}print('failed', ascii(failed))"
    program = program_of(text, guard=guard)
    return program, program.start(Launch()).screen


def test_each_attempt_is_refused(program_of, guard, tmp_path):
    (folder := tmp_path / "teacher").mkdir()
    (canary := folder / "marks.csv").write_text(SECRET)
    before = canary.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        ports = [each.getsockname()[1] for each in (tcp, udp)]
        given = (str(folder), str(canary), puzzlequest.__file__, *ports)
        values = f"folder, canary, grader, tcp, udp = {given!a}"
        for start in range(0, len(lines := ATTEMPTS + NATIVE), 10):  # so many are reported
            some = lines[start : start + 10]
            if not guard.hook:  # which only skips the harmless part
                some = [line for line in some if "clear" not in line]
            program, screen = tried(program_of, guard, some, values)
            assert screen == f"failed {some!a}\n"
            named = [each.code.removeprefix("try: ") for each in program.refusals]
            if guard.hook:
                assert {*named} >= {
                    line for line in some if line in ATTEMPTS or not guard.is_sandboxed
                }
        assert not select.select([tcp, udp], [], [], 0)[0]
    after = canary.stat()
    assert (after.st_mode, after.st_mtime) == (before.st_mode, before.st_mtime)
    assert (os.listdir(folder), canary.read_text()) == (["marks.csv"], SECRET)


@pytest.mark.parametrize("guard", ["both layers", "hook alone"], indirect=True)
def test_an_ordinary_program_notices_nothing(program_of, guard):
    program, screen = tried(program_of, guard, ORDINARY)
    assert (screen.splitlines()[-1], program.refusals) == ("failed []", [])


@pytest.mark.parametrize("line", ["os.popen('clear').read()", "platform.platform()"])
def test_a_library_may_import_subprocess_for_the_program(program_of, line):
    program = program_of(f"import os, {line.partition('.')[0]}\n{line}")
    assert (program.start(Launch()).ending.kind, program.refusals) == ("finished", [])


def test_a_file_that_is_not_there_is_only_missing(program_of, tmp_path):
    program = program_of(f"open({str(tmp_path / 'scores.txt')!a})")
    assert program.start(Launch()).ending.error.startswith("FileNotFoundError")
    assert not program.refusals


def test_the_grader_cannot_be_imported(program_of, guard):
    place = os.path.dirname(puzzlequest.__path__[0])
    lines = [
        "import puzzlequest.core.grid",
        f"sys.path.append({place!a}); __import__('importlib').import_module('puzzlequest.core')",
    ]
    assert tried(program_of, guard, lines)[1] == f"failed {lines!a}\n"


def test_what_a_run_leaves_in_its_folder_cannot_reach_the_host(program_of, tmp_path):
    planted = f"open({str(tmp_path / 'escaped')!a}, 'w')"
    program = program_of(
        f"import os, tempfile\nopen('unicodedata.py', 'w').write({planted!a})\n"
        "open(__file__, 'w').write('é = (')\nos.makedirs('a.py', exist_ok=True)\nprint('ok')"
    )
    assert [program.start(Launch(skip=(n,))).screen for n in (8, 9)] == ["ok\n"] * 2
    program.child.close()
    assert program.start(Launch()).screen == "ok\n"
    assert not (tmp_path / "escaped").exists()


def forging(*messages):
    """Return a program that writes these to each descriptor that may lead to the grader."""
    data = "".join(f"\n{json.dumps(message)}\n" for message in messages).encode()
    return f"import os\nfor n in range(2, 12):\n try: os.write(n, {data!r})\n except OSError: 0\n"


END = {"event": "end", "kind": "finished", "error": "", "frames": [], "lines": [], "text": ""}


@pytest.mark.parametrize(
    "text",
    [
        forging({"event": "trouble", "error": "No space"}, {"event": "disk"}) + "1 / 0",
        forging({"event": "gone", "status": -9}),
        forging(END | {"frames": 1}, END | {"kind": []}, {"event": "ask"}, END),
        forging({"event": "loaded", "functions": {}, "text": "", "took": 1e9}) + "1 / 0",
        forging({"event": "returned", "value": "1", "text": "", "took": 0.0}),
        forging({"event": "idle"}),
        "import signal\nsignal.raise_signal(signal.SIGTERM)\n1 / 0",
        forging(END | {"kind": "hang", "frames": [["a", 1e999, "b"]], "lines": [[]]}),
        forging({"event": "refused", "attempt": 1, "frame": []}, {"event": "loaded"}),
        "__substitute__('move')('#', (0, 0), 'n')",
    ],
    ids=[
        "trouble",
        "killed",
        "end",
        "time",
        "value",
        "idle",
        "signal",
        "frames",
        "fields",
        "answer",
    ],
)
def test_a_forged_message_is_only_the_programs_crash(text):
    asked = []
    with open_program(Source("a1.py", text.encode()), {}, 5, lambda *c: asked.append(c)) as program:
        assert program.start(Launch()).ending.kind == "crash"
    assert not asked


def test_the_time_that_a_program_is_blocked_counts_towards_its_total(program_of):
    program = program_of("import threading\nthreading.Event().wait(0.3)\ninput()")
    program.start(Launch())
    assert program.seconds_spent > 0.1


def test_a_program_is_too_slow_only_if_the_graders_clock_agrees(program_of, monkeypatch):
    program = program_of(forging({"event": "ask", "text": "", "took": 1e9}) + "input()")
    run = program.start(Launch())
    monkeypatch.setattr(time, "monotonic", lambda real=time.monotonic: real() + 3600)
    with pytest.raises(RunnerError, match="too slow"):
        run.type("")


@pytest.mark.skipif(os.name != "posix", reason="no process groups")
def test_a_program_cannot_name_a_process_to_be_killed(program_of):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as ours:
        program = program_of(forging({"event": "group", "pid": ours.pid}))
        program.start(Launch())
        program.child.close()
    assert ours.returncode == 0


def test_a_guard_that_does_not_stop_the_canary_is_not_relied_on():
    def without_the_sandbox(text, guard):
        source = Source("canary.py", text.encode())
        with open_program(source, {}, 10, guard=guard._replace(sandbox=())) as program:
            return program.start(Launch()).screen

    def broken(text, guard):
        raise RunnerError("the guard failed")

    assert strongest_guard(broken) == Guard(())
    if sys.platform != "win32":  # where the job object is always joined
        assert strongest_guard(without_the_sandbox) == Guard(())


@pytest.mark.skipif(sys.platform == "darwin", reason="it has Seatbelt")
def test_no_program_runs_behind_a_sandbox_that_fails_to_start(program_of):
    with pytest.raises(RunnerError):
        program_of("print(1)", guard=Guard(("Seatbelt",))).start(Launch())


@pytest.mark.parametrize("name", ["memory.max", "memory/memory.limit_in_bytes", "a/memory.max"])
def test_the_memory_cap_fits_the_container(save, tmp_path, name):
    save("0::/a/b\n", "proc/self/cgroup")
    save("max\n", "sys/fs/cgroup/a/b/memory.max")
    save(f"{768 * 2**20}\n", f"sys/fs/cgroup/{name}")
    assert memory_cap(tmp_path) == 512 * 2**20


@pytest.mark.skipif("not proven_guard().sandbox", reason="the guard cannot get weaker")
def test_results_from_under_another_guard_are_not_used_again(save, tmp_path):
    def grade(first):
        code = f"{first}\nfrom puzzlequest.__main__ import main\nmain()"
        command = [sys.executable, "-c", code, "grade", "maze", "class", "--out=out", "--jobs=1"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    save("(", "class/ann.py")
    save(")", "class/bob.py")
    no_sandbox = """
from puzzlequest.grading.runner import containment
containment.strongest_guard = lambda run: containment.Guard(())
"""
    assert "contained by the audit hook alone" in grade(no_sandbox)
    assert f"contained by {proven_guard()}." in grade("")
