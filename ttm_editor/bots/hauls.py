"""A *haul* is what a player holds, or what lies open on a route, as one number."""

BIG, TREASURE = 1, 2
"""These add up to a haul."""

LOOT = 64
"""What a route offers is one number too: its unseen cards, plus this many times the haul lying open on it."""
