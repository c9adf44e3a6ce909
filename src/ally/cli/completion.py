"""`ally completion`."""

import click
from click.shell_completion import get_completion_class

from ally.cli.output import say

# Click's script needs `compdef`, which zsh lacks unless ~/.zshrc has asked for it.
_LOAD_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }"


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
    script = completer(context.find_root().command, {}, "ally", "_ALLY_COMPLETE").source()
    if shell == "zsh":
        # As a file on `fpath`, the script is known by its first line.
        script = script.replace("\n", f"\n{_LOAD_ZSH_COMPLETION}\n", 1)
    say(script)
