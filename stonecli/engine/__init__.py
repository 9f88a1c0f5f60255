"""The computer player: its levels, its choice of turn, analysis and review. Nothing here prints.

All of them rest on the search in `search/`, whose docstring explains the terms.
"""
