"""The places between games.

`form` chooses a new game, on the `form_screen` or in `form_lines`. `editor` sets up a position,
and `my_games` lists the games that were played here.
"""
