"""The full screen of `stones play`.

`app` handles the keys and the mouse, `state` is what the screen remembers, `view` and `footer`
draw it, and `engine_thread` lets the computer think meanwhile.
"""
