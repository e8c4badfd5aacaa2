"""The ``puzzlequest`` command, and the one place where errors become exit statuses."""

import os
import sys
from io import TextIOWrapper

import click

from puzzlequest import __version__
from puzzlequest.cli import status
from puzzlequest.cli.group import LazyGroup
from puzzlequest.core.errors import GaveUpError, PuzzleError, UnsolvableError
from puzzlequest.formats.plain import describe, printable

_COMMANDS = (
    "maze",
    "slide",
    "play",
    "stats",
    "generate",
    "check",
    "solve",
    "draw",
    "grade",
    "tables",
)


class _Root(LazyGroup):
    """The group that turns whatever stops a command into a message and a status."""

    def invoke(self, ctx: click.Context) -> None:
        """Run the command. Left alone, click would give Ctrl-C and a closed pipe status 1."""
        try:
            try:
                super().invoke(ctx)
            finally:
                print(end="", flush=True)  # so that a failed write is seen here
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(status.INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(status.PIPE_CLOSED)
        except click.UsageError as error:
            if (message := error.format_message()).replace("\n", "").isprintable():
                raise
            raise click.UsageError(printable(message), error.ctx) from None  # click quoted it raw
        except MemoryError:
            click.echo("Error: there is not enough memory for this", err=True)
            ctx.exit(status.BAD_INPUT)
        except (PuzzleError, OSError) as error:
            click.echo(f"Error: {describe(error)}", err=True)
            if isinstance(error, OSError):
                _drop_output()
            is_no = isinstance(error, UnsolvableError | GaveUpError)
            ctx.exit(status.NO if is_no else status.BAD_INPUT)


def _drop_output() -> None:
    """Keep Python from failing at exit on output that cannot be written."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    "puzzlequest",
    cls=_Root,
    modules={name: name for name in _COMMANDS},
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  puzzlequest play                        a menu of full-screen games
  puzzlequest maze maze1.txt              help Ash find Pikachu, line by line
  puzzlequest slide --size 15             the 15-puzzle, line by line
  puzzlequest generate maze --size 21x15  a fresh maze that is sure to be valid
  puzzlequest solve slide "8 6 7/2 5 4/3 0 1"
  puzzlequest grade maze submissions/

\b
Exit status: 0 yes, 1 no, 2 bad usage or unreadable input, 130 Ctrl-C.""",
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def command() -> None:
    """A maze game and the sliding puzzle, with tools to make, solve and mark them."""


def run() -> None:
    """Run the command line, on streams that no character can crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    command(prog_name="puzzlequest")
