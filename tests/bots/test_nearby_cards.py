from hypothesis import given, settings

from tests.strategies import playable_boards
from ttm_editor.board.distances import UNREACHABLE
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.engine.playable_board import PlayableBoard


@settings(max_examples=40)
@given(playable_boards(house=True))
def test_a_block_lists_the_distances_of_its_twelve_nearest_cards(board):
    board = PlayableBoard(board)
    nearby = BoardTables(board).nearby_cards
    for block in set(range(board.size)) - set(board.graph.exits):
        distances = sorted(board.distances[card][block] for card in board.card_blocks)
        assert nearby.distances_from(block) == [each for each in distances if each != UNREACHABLE][:12]
