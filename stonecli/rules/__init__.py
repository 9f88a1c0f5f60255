"""The rules of every game. Nothing here reads or prints.

variants.py declares the games, board.py applies their rules, and game.py is what callers use.
A game may start from one of setups.py's positions, which position_text.py reads and writes.
"""
