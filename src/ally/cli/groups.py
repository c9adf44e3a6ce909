"""A group of commands whose name alone is a command too."""

import click


class ShowsByDefault(click.Group):
    """With no subcommand it runs `show`, which gets any options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        completing = ctx.resilient_parsing and not args
        return super().parse_args(ctx, ["show", *args] if bare and not completing else args)
