"""The scanner's answers and limits. The build makes them C constants."""

PLAIN = 0
NOT_PLAIN = 1
CUT_SHORT = 2  # the input so far ends before the record is known to

# A record beyond any of these is left to the grammar.
MOST_TAGS = 64
MOST_TURNS = 2048
MOST_HEADER_BYTES = 4096
MOST_RECORD_BYTES = 65536

BYTE_VALUES = 256
NOWHERE = -1  # in place of an offset or an index
