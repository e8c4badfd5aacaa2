import pytest

from puzzlequest.grading.runner.process import Launch, open_program
from puzzlequest.grading.source import Source


def test_every_run_starts_afresh_however_the_last_one_ended(program_of, save):
    save("seen = []", "host.py")
    program = program_of(
        "import doctest, host, os, random\nhost.seen.append(os.system('clear'))\n"
        "while True:\n try: line = input(f'{host.seen} {random.random()}')\n"
        " except: pass\n else: break\nexec(line)"
    )
    ways_to_end = [[], ["pass"], ["exit()"], ["1 / 0"], []]
    screens = {program.start(Launch(), lines).screens[0] for lines in ways_to_end}
    assert [screen[:4] for screen in screens] == ["[0] "]


@pytest.mark.parametrize(
    "text",
    [
        "import builtins\nprint(hasattr(builtins, 'x'))\nbuiltins.x = 1",
        "import string\nprint(string.digits)\nstring.digits = ''",
        "import logging\nprint(logging.root.level)\nlogging.root.level += 1",
        "import os\nprint(os.getcwd())\nos.chdir('..')",
        "import os\nprint('X' in os.environ)\nos.environ['X'] = '1'",
        "import sys\nprint(len(sys.path), n := sys.getrecursionlimit())\n"
        "sys.path.append('.')\nsys.setrecursionlimit(n + 1)",
        "import sys\nprint('a')\nsys.stdout.close()",
        "import signal\nprint(signal.signal(signal.SIGTERM, signal.SIG_IGN))",
        "import _thread, sys\nprint(len(sys._current_frames()) > 2)\n"
        "it = _thread.allocate_lock()\nit.acquire()\n_thread.start_new_thread(it.acquire, ())",
        "import gc\ngc.collect()\nclass A:\n def __del__(self): print('late')\na = A()\nprint('a')",
        "try: input('a')\nfinally: print('unwinding')",
        "import os\ntry: input(os.path.exists('saved'))\nfinally: open('saved', 'w')",
        "import os\nprint(os.path.exists('best'))\nopen('best', 'w').write('20')",
        "import os\nos.mkdir('saves')\nopen('saves/1', 'w').close()\nprint('a')",
        "try: input('a')\nfinally:\n while True: pass",
        "import contextlib\nwhile True:\n with contextlib.suppress(BaseException): input('a')",
    ],
)
def test_no_run_sees_what_an_earlier_one_did(program_of, text):
    program = program_of(text)
    first, second = (program.start(Launch()) for _ in range(2))
    assert first.screen
    assert not (first.ending and first.ending.fault)
    assert (second.screens, second.ending) == (first.screens, first.ending)


@pytest.mark.parametrize("change", ["open('best', 'w').write('20')", "os.remove('best')"])
def test_each_run_has_the_files_that_were_given(change):
    source = Source("a1.py", f"import os\nprint(open('best').read())\n{change}".encode())
    with open_program(source, {"best": b"99"}, 10) as program:
        assert [program.start(Launch()).screen for _ in range(2)] == ["99\n", "99\n"]
