"""Shows the table: a line at a time in `line_mode`, or on the full `screen`. `run` picks one.

The screen has the same rows at its foot in every mode. Above them it draws a `board_screen`, the
`form` or the `game_list`, on a `canvas` that the `window` sends to the terminal.
"""
