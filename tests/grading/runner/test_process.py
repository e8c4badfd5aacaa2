import os
import shutil
import signal
import sys

import pytest

from puzzlequest.grading.runner.endings import RunnerError, traceback_of
from puzzlequest.grading.runner.process import Launch, open_program
from puzzlequest.grading.source import read_source


def test_every_way_to_read_a_line_is_hooked(program_of):
    text = "import sys\na = input('é? ')\nprint('b?')\nb = sys.stdin.readline()\nexit(print(a + b))"
    run = program_of(text).start(Launch(), ["ü", "2", "unasked"])
    assert run.transcript() == (("é? ", "ü"), ("b?\n", "2"), ("ü2\n\n", None))
    assert run.ending.kind == "exit"


def test_a_program_may_open_descriptor_0(program_of):
    assert program_of("print(open(0).readline())").start(Launch(), "a").screens == ["", "a\n\n"]


def test_a_program_may_write_to_descriptor_1(program_of):
    text = (
        "import os, sys\nos.write(1, b'a')\nsys.stdout = open(sys.stdout.fileno(), 'w')\nprint(1)"
    )
    assert program_of(text).start(Launch()).screen == "a1\n"


def test_a_substitute_takes_keywords_and_is_asked_once(program_of):
    program = program_of("def f(a, b): pass\nprint(f(b=2, a=1), f(1, b=2))")
    asked = []
    program.reference = lambda *call: asked.append(call) or ("3", "!")
    assert program.start(Launch(substitute=("f",))).screen == "!!3 3\n"
    assert asked == [("f", "(1, 2)")]


def test_a_long_line_arrives_whole(program_of):
    assert program_of("print(len(input()))").start(Launch(), ["x" * 200_000]).screen == "200000\n"


def test_a_game_in_a_thread_is_played_to_its_end(program_of):
    text = "import threading\nthreading.Thread(target=lambda: 1 / int(input('?'))).start()"
    program = program_of(text)
    assert program.start(Launch(), "1").ending.kind == "finished"
    assert program.start(Launch()).screens == ["?"]


def test_a_bare_except_cannot_keep_a_run_alive(program_of):
    program = program_of("n = 0\nwhile True:\n n += 1\n try: input(n)\n except: pass")
    assert program.start(Launch(), "ab").screens == ["1", "2", "3"]
    assert program.start(Launch()).screens == ["1"]


def test_chance_and_time_follow_from_the_seed(program_of):
    text = """
import datetime, os, random, secrets, time
time.sleep(3600)
print(secrets.randbelow(10**9), random.SystemRandom().random())
print(random.random(), random.Random().random(), secrets.token_hex(), os.urandom(4))
for seed in None, time.time(), datetime.datetime.now().microsecond:
    random.seed(seed)
    print(random.random())
print(hash("text"))
"""
    first, again, other = (program_of(text).start(Launch(seed=seed)).screen for seed in (1, 1, 2))
    assert first == again
    assert set(first.split()) & set(other.split()) == {first.split()[-1]}


def test_the_teachers_environment_and_files_are_out_of_the_way(save, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "x")
    text = "import os\nopen(__file__, 'w')\nprint(os.getcwd(), 'TEACHERS_TOKEN' in os.environ)"
    path = save(text)
    with open_program(read_source(path), {}, 5) as program:
        folder, has_token = program.start(Launch()).screen.rsplit(maxsplit=1)
    assert (has_token, path.read_text(), os.path.exists(folder)) == ("False", text, False)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("while True: pass", "hang"),
        ("import threading; threading.Event().wait(100)", "hang"),
        pytest.param(
            "sum(range(10**11))",
            "hang",
            marks=pytest.mark.skipif("os.name == 'nt'", reason="only its silence ends it there"),
        ),
        ("for _ in range(10**5): print('x' * 99)", "flood"),
        ("import os; os.abort()", "crash"),
        ("import faulthandler; faulthandler._sigsegv()", "crash"),
        ("raise type('Odd', (Exception,), {'__str__': lambda self: 1 / 0})", "crash"),
        ("import os; os._exit(3)", "exit"),
        pytest.param(
            "bytes(2**31)",
            "memory",
            marks=pytest.mark.skipif("sys.platform != 'linux'", reason="no limit on memory"),
        ),
    ],
)
def test_a_bad_end_is_named_and_the_next_run_is_unharmed(program_of, line, kind):
    program = program_of(
        f"if input():\n {line}\nprint('ok')", seconds=0.15 if kind == "hang" else 9
    )
    assert program.start(Launch(), ["go"]).ending.kind == kind
    program.seconds = 9
    assert program.start(Launch(), [""]).screen == "ok\n"


def test_a_child_that_stays_silent_has_hung(program_of):
    program = program_of("input()\nsum(range(10**11))", seconds=600)
    run = program.start(Launch())
    program.child.max_silence = 0
    assert run.type("").ending.kind == "hang"


def test_the_same_hang_costs_one_full_time_out(program_of):
    program = program_of("while True: pass", seconds=0.2)
    assert [program.start(Launch()).ending.kind for _ in range(3)] == ["hang"] * 3
    assert program.timeouts == 1


def test_a_traceback_has_only_the_students_lines(program_of, save):
    save("import json\ndef read():\n    json.loads('')\n", "helper.py")
    program = program_of("import helper\nhelper.read()")
    assert traceback_of(program.start(Launch()).ending, program.source).split("\n")[:-1] == [
        'File "a1.py", line 2, in <module>',
        "  helper.read()",
        'File "helper.py", line 3, in read',
        "  json.loads('')",
    ]


def test_line_ends_are_the_same_on_every_system(program_of):
    text = "import os\nprint('a', flush=True)\nos.write(1, b'b' + os.linesep.encode())"
    assert program_of(text).start(Launch()).screen == "a\nb\n"


def test_a_full_disk_is_believed_only_if_the_grader_cannot_write_either(program_of):
    program = program_of("raise OSError(__import__('errno').ENOSPC, 'No space left on device')")
    assert program.start(Launch()).ending.kind == "crash"
    (program.folder.parent / "trial").mkdir()
    with pytest.raises(RunnerError, match="This computer could not run the program"):
        program.start(Launch())


@pytest.mark.skipif(os.name != "posix", reason="no SIGKILL")
def test_a_program_that_something_else_kills_has_no_ending(program_of):
    run = program_of("import os\ninput(os.getpid())").start(Launch())
    os.kill(int(run.screen), signal.SIGKILL)
    with pytest.raises(RunnerError, match="killed"):
        run.type("")


@pytest.mark.skipif(os.name != "posix", reason="no such command")
def test_a_python_that_cannot_start_is_not_an_ending(program_of, monkeypatch):
    program = program_of("print(1)")
    program.child.close()
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(RunnerError, match="status 1"):
        program.start(Launch())


def test_a_scratch_folder_that_has_lost_the_program_is_not_an_ending(program_of):
    program = program_of("print(1)")
    program.child.close()
    (program.folder.parent / "source").unlink()
    with pytest.raises(RunnerError, match="could not run the program: No such file"):
        program.start(Launch())


def test_endless_recursion_is_not_blamed_on_what_the_grader_was_doing(program_of):
    run = program_of("def ask():\n    input()\n    ask()\nask()").start(Launch(), "x" * 1100)
    assert run.ending.error == "RecursionError: maximum recursion depth exceeded"
