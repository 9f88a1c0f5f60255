"""The scanner's answers and limits. The build makes them C constants."""

PLAIN = 0
NOT_PLAIN = 1
CUT_SHORT = 2  # the input so far ends before the record is known to

# A record beyond any of these is left to the grammar.
MOST_TAGS = 64
MOST_TITLES = 8
MOST_TITLE_BYTES = 1024
MOST_WORDS = 2048  # turns, brackets and capture signs
MOST_ANNOTATIONS = 8192
MOST_DEPTH = 64  # of variations
MOST_HEADER_BYTES = 4096
MOST_RECORD_BYTES = 65536

# The words of a record that are not turns. A packed turn is positive.
OPEN, CLOSE, CAPTURE_SIGN = -1, -2, -3

BYTE_VALUES = 256
FIRST_NOT_ASCII = 128
NOWHERE = -1  # in place of an offset or an index
