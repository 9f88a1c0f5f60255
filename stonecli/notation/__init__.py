"""The notation: text to records and back. Nothing here judges a move.

Start with grammar.py, which defines it, and reader.py, which runs it over a file. The lines
of a score sheet that are not moves go through lines.py and then prose.py.
"""
