import pytest
from click.testing import CliRunner

from puzzlequest.cli.main import command


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in this process, which is quicker than a real one, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, stdin=None):
        args = line.split() if isinstance(line, str) else line
        return CliRunner().invoke(command, args, input=stdin, catch_exceptions=False)

    return invoke
