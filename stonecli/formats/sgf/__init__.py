"""SGF, in the dialects of PenteDB, Little Golem and the standard.

trees.py cuts a stream into games, which charsets.py decodes. reader.py makes a record of each,
from the properties that syntax.py finds: header.py turns some into tags, setup.py some into a
start position, and moves.py the others into lines of play.
"""
