"""The full screen for a board with a prompt under it: a game, a puzzle, a position being set up.

`app` handles the keys and the mouse, `state` is what the screen remembers, and `view` and `footer`
draw what a `Presenter` says.
"""
