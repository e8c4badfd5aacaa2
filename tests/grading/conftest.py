from contextlib import ExitStack

import pytest

from puzzlequest.grading.marking import mark
from puzzlequest.grading.process import open_program
from puzzlequest.grading.source import read_source
from puzzlequest.grading.submissions import Submission


@pytest.fixture
def save(tmp_path):
    """Write a file under the test's folder, and return its path."""

    def save(text, name="a1.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


@pytest.fixture
def marked(save):
    return lambda assignment, text: mark(assignment, Submission(save(text)))


@pytest.fixture
def program_of(save):
    """Make a runnable program of some text, for the length of the test."""
    with ExitStack() as stack:
        yield lambda text, files=None, seconds=5: stack.enter_context(
            open_program(read_source(save(text)), files or {}, seconds)
        )
