"""Puzzles of the kind "Red wins in 3". Nothing here prints. Start reading at defence.py.

puzzle.py    what a puzzle is
defence.py   the computer's side: whether a turn still wins in time, and the reply to it
exact.py     the search beneath that, which can rule a win out as well as prove one
shipped.py   the puzzles that come with the program. tools/ has their maker and prover
missed.py    puzzles from the wins that were missed in a game
progress.py  which puzzles have been solved
"""
