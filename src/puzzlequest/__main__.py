"""The entry point of ``puzzlequest`` and ``python -m puzzlequest``."""

import sys

from puzzlequest.cli.status import INTERRUPTED


def main() -> None:
    """Run the command line."""
    try:
        # Imported here so that Ctrl-C is quiet during start-up too.
        from puzzlequest.cli.main import run

        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
