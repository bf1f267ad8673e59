"""The `whist` command: the only place that wires the other parts together."""

import importlib
import sys

import click

_COMMANDS = ("serve", "offline", "site", "backup", "restore", "admin", "bot", "arena")


class _Commands(click.Group):
    """Imports only the command that runs, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f".{cmd_name}", __name__), cmd_name
        )
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="short-whist")
def whist() -> None:
    """Short Whist: host tables, and sit programs down at them."""


def main() -> None:
    try:
        sys.exit(whist.main(prog_name="whist", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:  # one line, where click would add its usage
        click.echo(f"whist: {error.format_message()}", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
