"""The one way in which commands write what they make, so that no file is lost.

Start at `guard`, which decides whether a file may be replaced. `records` writes games through it,
`splitting` gives each game a file of its own, and `appending` adds games to a file. `rewriting`
prepares the games that `convert` writes.
"""
