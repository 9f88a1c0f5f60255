"""Steps through recorded games, studies them and draws them.

`game_list` holds the input's games, `picker` chooses one, and `cursor` is a place in it.
`controller` moves about, and `analysis_board` adds to that the user's own turns and notes (by
`editing`), the engine, and saving (by `annotated_files`). `commands` is what can be typed.
It is shown in `line_mode`, on the `screen` or in `pictures`, which take their sentences from
`wording`. `samples` finds the games that come with stones.
"""
