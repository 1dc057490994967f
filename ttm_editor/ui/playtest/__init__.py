"""The playtest window. The editor reaches it through `launcher`.

`history` holds the game, and `playback` acts its events out on a `scene`. `session` joins the two and decides
who must act; the widgets only show a session and call its commands. `filing` saves the game, and `keeping`
looks after the copies of unfinished ones.
"""
