"""The playtest window. A `Session` runs the game; the widgets show it and pass on what people choose."""
