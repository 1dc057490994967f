"""Players that see only the table."""
