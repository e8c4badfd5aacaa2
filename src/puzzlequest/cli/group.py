"""Groups of commands that are imported only when they are used."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    """A group whose commands are each the ``command`` of a module in this package."""

    def __init__(self, *args: Any, modules: Mapping[str, str], **kwargs: Any) -> None:
        """Take the name of each command's module, in the order that help lists them."""
        super().__init__(*args, **kwargs)
        self.modules = modules
        # For a mistyped name, click suggests one of these keys; it never reads the values.
        self.commands = dict.fromkeys(modules, self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Name the commands."""
        return list(self.modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import a command."""
        if cmd_name not in self.modules:
            return None
        command: click.Command = import_module(f"{__package__}.{self.modules[cmd_name]}").command
        return command
