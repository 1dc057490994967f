"""What the playtest's worker process does. It imports no Qt, so that the process is quick to start."""

from ttm_editor.bots.playing import choose_move
from ttm_editor.bots.roster import make_bot
from ttm_editor.engine.moves import ROLL, Move
from ttm_editor.engine.record import Record, replay

_ADVISER = "expert"


def bot_moves(record: Record, name: str) -> list[Move]:
    """A bot's next move or, once it has rolled, all its moves to the end of the turn.

    Each question costs a replay of the game, so the bot is asked as few as can be.
    """
    if not record.moves or record.moves[-1] != ROLL:
        return [choose_move(record, name)]
    game = replay(record)
    table = game.table
    bot = make_bot(name, record.seed or 0, table.seat)
    game.play(bot.choose(table))
    while table.phase in ("way", "loot", "card", "trap"):
        game.play(bot.choose(table))
    return game.moves[len(record.moves) :]


def hint(record: Record) -> list[Move]:
    """One move only: what the expert would do after a flip would give the card away."""
    return [choose_move(record, _ADVISER)]
