"""What every place at the table shares: a game, a replay, a puzzle and the lobby.

With no terminal in them: a `controller` holds a place's state and gives `notices`, `turn_entry`
makes turns of clicks, `commands` reads typed lines, and `wording` and `captures` make sentences.
A `presenter` says what to show of a board with a prompt under it, on the `board_screen` or in
`board_lines`.

For the full screen: `window` runs it, with an `engine_thread`, and has each frame drawn on a
`canvas`. `layout` places the `board`, at the scale of a `grid`, and the `panels` and `buttons`
beside it. The board is made of `tiles`, and those of `lines`, `discs` and `highlights`. `theme` has
their colours, and a `text_page` covers them all.
"""
