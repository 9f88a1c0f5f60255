"""Puzzles of the kind "Red wins in 3". tools/ has the maker and the prover of the shipped ones.

puzzle.py    what a puzzle is, the shipped ones, and which have been solved
defence.py   the computer's side: whether a turn still wins in time, and the reply to it
missed.py    puzzles from the wins that were missed in a game
"""
