"""The rules of every game. Nothing here reads or prints.

variants.py declares the games, board.py applies their rules, and game.py is what callers use.
"""
