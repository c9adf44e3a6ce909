"""A Click group that runs its `show` command when no subcommand is named."""

import click


class ShowsByDefault(click.Group):
    """A group that runs `show`, with any options given, if there is no subcommand."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        completing = ctx.resilient_parsing and not args
        return super().parse_args(ctx, ["show", *args] if bare and not completing else args)
