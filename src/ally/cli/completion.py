"""`ally completion`."""

import click
from click.shell_completion import get_completion_class

from ally.cli.output import say


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes Ally's commands and options.

    \b
      eval "$(ally completion bash)"     # in ~/.bashrc, or with zsh in ~/.zshrc
      ally completion fish | source      # in ~/.config/fish/config.fish
    """
    completer = get_completion_class(shell)
    assert completer
    say(completer(context.find_root().command, {}, "ally", "_ALLY_COMPLETE").source())
