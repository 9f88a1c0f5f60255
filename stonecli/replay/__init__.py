"""`stones replay`: steps through recorded games, or draws them.

`game_list` holds the input's games, `cursor` is a place in one of them, and `controller` is
everything that the user can do. `run` shows it in `line_mode`, on the `screen` or in `pictures`,
all of which take their sentences from `wording`. `samples` finds the games that come with stones.
"""
