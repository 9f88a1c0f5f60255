"""`stones play`: people, and perhaps the computer, play a game at one terminal.

`session` is the state of one game, and `controller` is everything that the players can do to it.
`new_game` and `resuming` make a controller, and `run` shows it in `line_mode` or on the `screen`.
Both of those ask what `prompts` says, and pass what is typed to `commands`. `computer` is the way
to the engine. `save_format` turns a session into a record and back, and `saving` keeps the files.
"""
