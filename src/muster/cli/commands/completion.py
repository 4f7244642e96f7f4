import click
from click.shell_completion import get_completion_class

from muster.cli.options import command


@command(
    "completion bash >> ~/.bashrc",
    "completion zsh >> ~/.zshrc",
    "completion fish > ~/.config/fish/completions/muster.fish",
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print a script that makes the Tab key complete Muster's commands and options.

    Add it to your shell once, as in the examples, and open a new terminal.
    """
    completer = get_completion_class(shell)
    assert completer
    script = completer(ctx.find_root().command, {}, "muster", "_MUSTER_COMPLETE").source()
    if shell == "zsh":  # Its completion is off until started. The first line must stay first.
        start = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }"
        script = script.replace("\n", f"\n{start}\n", 1)
    click.echo(script)
