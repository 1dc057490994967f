"""TTM Editor: design, playtest, balance and print dungeons for Treasures Traps N Monsters."""
