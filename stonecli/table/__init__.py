"""The table for playing, studying and solving, with no terminal in it. `ui` shows it.

    click, key or word -> Command -> Mode -> GameTree

Every board is a `tree` of turns. Each of the `modes` declares its `commands`, and says what to show
in the terms of `view`. `table` keeps the open modes, and has the commands that lead between them.
"""
