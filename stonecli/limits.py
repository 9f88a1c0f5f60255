"""Where `stones` stops. Each is far above real use, and is in docs/limits.md."""

MB = 1024 * 1024

RECORD_BYTES = 4 * MB  # and so the longest line
TURNS = 150_000  # in one record, variations included
ANNOTATIONS = 30_000  # tags, labels, comments, marks, variations and words of prose in one record
PROSE_LINES = 1_000  # titles, fields and remarks in one record
VARIATION_DEPTH = 20_000
SYNTAX_PROBLEMS = 25  # reported in one record, and as many faults in its variations

ARCHIVE_MEMBERS = 100_000
ARCHIVE_DEPTH = 3  # archives inside archives
BUFFERED_ZIP_BYTES = 64 * MB  # a zip in a pipe or in another archive has to be held in memory
# Records pack about 6 to 1, one game repeated about 300 to 1, and a bomb 1,000 to 1.
EXPANSION_RATIO = 500
FREE_EXPANSION_BYTES = 16 * MB

CROSSTABLE_PLAYERS = 100
ANIMATED_TURNS = 1_000  # in a GIF
PAGE_GAMES = 1_000  # on a web page
PAGE_TURNS = 100_000  # in all of those, variations included
REVIEWED_TURNS = 2_000
TYPED_CHARACTERS = 10_000  # in a line at the table, and so in a question or an answer
