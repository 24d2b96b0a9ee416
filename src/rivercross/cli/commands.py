"""The group of commands, and the exit code for each way that one can end."""

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from rivercross.cli.output import Exit, say
from rivercross.errors import BadInput, OutOfBudget

# Each command's module. Only the one that is used gets imported.
_COMMANDS = {
    "list": "solving",
    "solve": "solving",
    "compare": "judging",
    "plans": "showing",
    "graph": "showing",
    "check": "judging",
    "explain": "judging",
    "bench": "lab",
    "sweep": "lab",
    "page": "showing",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"rivercross.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rivercross")
def rivercross() -> None:
    """Proved answers to river-crossing puzzles.

    MODEL is a puzzle file, the name of a bundled model, or - for standard input.
    """


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit code."""
    try:
        with rivercross.make_context("rivercross", list(arguments)) as context:
            code: int = rivercross.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except BadInput as error:
        say(f"error: {error}")
        return Exit.BAD_INPUT
    except (OutOfBudget, MemoryError) as error:
        say(f"unknown: {str(error) or 'memory ran out'}")
        return Exit.UNKNOWN
    except BrokenPipeError:
        return Exit.OK
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None  # An extension module's import wraps it.
        say(f"internal error: {type(error).__name__}: {error}")
        return Exit.INTERNAL
    return code
