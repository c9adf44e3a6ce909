"""`ally agent skill`, `mcp` and `secret`, which change files on the agent's own machine."""

from pkgutil import resolve_name

import click

_NOUNS = ["mcp", "secret", "skill"]


class WithExtensions(click.Group):
    """A group that has these three too, and loads each only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), *_NOUNS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _NOUNS:
            command: click.Command = resolve_name(f"{__name__}.{cmd_name}:{cmd_name}")
            return command
        return super().get_command(ctx, cmd_name)
