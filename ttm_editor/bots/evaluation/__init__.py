"""What a bot estimates: the odds of dice and cards, the risk of a catch, and what a position is worth.

Words: a *haul* is the treasures that a player holds, with or without the big one. A *raid* is a trip for loot
that lies open. A *rate* is catches a round.

The modules build on one another. What they work out holds
- for a board: `board_tables`, `nearby_cards`, `typical_catch_rate` and `exit_trip`;
- for positions that are alike: `rounded_position`, `win_chances` and `haul_values`;
- for one position: `turn_context`, with `card_odds`, and `haul` and `catch_risk` for each haul;
- for one way to end a move: `block_survey` (the block) and `move_evaluator`.
"""
