"""The notation: text to records and back. Nothing here judges a move.

Start with grammar.py, which defines it, and reader.py, which runs it over a file.
"""
