"""What a dungeon is: its grid, its rules, its paths and what can be wrong with it. All immutable."""
