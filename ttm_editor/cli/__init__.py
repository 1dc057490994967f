"""The `ttm-editor` command.

Each subcommand is a module here with `configure(parser)` and `run(arguments) -> int`. Only the one that is
called is imported, which keeps Qt out of the commands that do not draw.
"""

import io
import multiprocessing
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module

from ttm_editor.model.errors import InputError
from ttm_editor.version import __version__

PROGRAM = "ttm-editor"
COMMANDS = {
    "validate": "check board files",
    "replay": "tell a saved game, or print the state that it ends in",
    "simulate": "let bots play a board, and report on its balance",
    "compare": "play two boards on the same seeds, and report the differences",
    "sweep": "vary one rule over a range",
    "tune": "find the smallest change of rules that meets your targets",
    "generate": "make a new dungeon",
    "export": "write a print-and-play PDF, or a picture of the board",
}

FAULT_IN_INPUT = 1
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    _never_fail_to_encode()
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = ArgumentParser(f"{PROGRAM} {name}", description=COMMANDS[name])
    else:
        name, parser = "edit", _top_parser()
        _refuse_mistyped_command(parser, words)
    command = import_module(f"{__name__}.{name}")
    command.configure(parser)
    try:
        status: int = command.run(parser.parse_args(words))
        print(end="", flush=True)
    except InputError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return FAULT_IN_INPUT
    except KeyboardInterrupt:
        print(f"{PROGRAM}: interrupted", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # A broken pipe only means that the reader, such as `head`, has had enough.
        if not isinstance(error, BrokenPipeError):
            print(f"{PROGRAM}: {error}", file=sys.stderr)
        # Python would fail again when it flushes the output on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAULT_IN_INPUT
    return status


def _top_parser() -> ArgumentParser:
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        PROGRAM,
        usage=f"{PROGRAM} [FILE]\n       {PROGRAM} COMMAND ...",
        description="Design dungeons for Treasures Traps N Monsters. Without a command, the editor opens.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    return parser


def _refuse_mistyped_command(parser: ArgumentParser, words: list[str]) -> None:
    """It would be taken for a file to open."""
    if words and words[0].isalpha() and not os.path.exists(words[0]):
        for nearest in get_close_matches(words[0].lower(), COMMANDS, n=1):
            parser.error(f"there is no command '{words[0]}'; the nearest is '{nearest}'")


def _never_fail_to_encode() -> None:
    """A board's name may hold letters that the terminal's encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
