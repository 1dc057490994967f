"""The game itself. Ask a `Game` for its choices, play one, read its events."""
