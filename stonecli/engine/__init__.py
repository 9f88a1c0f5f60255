"""The computer player: its levels, its choice of turn, analysis, review and puzzles.

All of them rest on the search in `search/`, whose docstring explains the terms.
"""
