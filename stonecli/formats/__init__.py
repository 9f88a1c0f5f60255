"""The formats that records come in: telling them apart, reading and writing them.

Start at registry.py, which lists the formats and opens a source in the right one.
"""
