"""The lab's part of the public interface."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from ttm_editor.bots.roster import DEFAULT_BOT
from ttm_editor.lab import simulate as plans
from ttm_editor.lab.as_json import as_json
from ttm_editor.lab.jobs import run
from ttm_editor.lab.trial import DEFAULT_SEED, Trial
from ttm_editor.model.board import Board


def simulate(
    board: Board,
    *,
    games: int = plans.DEFAULT_GAMES,
    players: int | None = None,
    bots: str | Sequence[str] = DEFAULT_BOT,
    seed: int = DEFAULT_SEED,
    executor: Executor | None = None,
) -> dict[str, Any]:
    """Let bots play a board, and return the report that `ttm-editor simulate --json` prints.

    `bots` names one for all seats, or one for each. The games are played in this process, or on `executor`,
    with the same result. Raises InputError for a board, a number of players or a bot that cannot play.
    """
    return as_json(run(plans.simulate(Trial.of(board, players, bots, seed), games), executor))
