"""`ttm-editor simulate FILE`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ttm_editor.cli.lab_options import add_options, carry_out, playable_board, trial_of
from ttm_editor.cli.lab_output import check_outputs, deliver
from ttm_editor.engine.record import Record
from ttm_editor.files.game_file import save_game
from ttm_editor.lab.simulate import DEFAULT_GAMES, simulate
from ttm_editor.model.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a board file")
    parser.add_argument("--save-games", type=Path, metavar="DIR", help="write each game to a file in DIR")
    parser.add_argument(
        "--no-side-games",
        action="store_true",
        help="skip the further games that tell how much skill matters and whether leaving early pays",
    )
    add_options(parser, games=DEFAULT_GAMES, games_help="how many games to play")


def run(arguments: Namespace) -> int:
    trial = trial_of(playable_board(arguments.file, arguments.set), arguments)
    keep = None
    if folder := arguments.save_games:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot be made a folder for the games: {error.strerror}") from None
        keep = partial(_save, folder, len(str(arguments.games)))
    check_outputs(arguments, arguments.file)
    plan = simulate(trial, arguments.games, side_games=not arguments.no_side_games, keep=keep)
    deliver(carry_out(plan, arguments.workers), arguments)
    return 0


def _save(folder: Path, digits: int, number: int, record: Record) -> None:
    save_game(record, folder / f"{number + 1:0{digits}}.game.yaml")
