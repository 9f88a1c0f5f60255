"""People, and perhaps the computer, play a game at one terminal.

`session` is the state of one game, and `controller` is everything that the players can do to it.
`new_game` and `resuming` make a controller. `presenter` says what to show of it, asks what
`prompts` says, and passes what is typed to `commands`. `computer` is the way to the engine, and
`save_format` turns a session into a record and back.
"""
