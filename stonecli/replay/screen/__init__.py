"""The full screen of `stones replay`.

`app` handles the keys and the clock, and `state` is what the screen remembers. `view` draws a game,
`picker` the list of games, and `pages` has the text of the help and of a turn's details.
"""
