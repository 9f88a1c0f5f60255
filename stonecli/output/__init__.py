"""The one way in which commands rewrite games and write what they make, so that nothing is lost.

`rewrite` gives a game's new text, and what that lacks. `convert` does so for a batch, and `tidy`
for files where they lie. `guard` decides whether a file may be replaced, `writers` puts games in a
file, a folder or a zip through it, and `appending` adds them to a file.
"""
