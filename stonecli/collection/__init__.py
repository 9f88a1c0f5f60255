"""Questions about a whole collection: its figures, and the games in it that fit a query.

`stats` and `find` each hold a consumer, which sees every game of a batch, and the class that adds
up the consumers' products. `figures`, `crosstable` and `explorer` work out the answers from those
sums, and `stats_answer` and `find_text` put them in words.
"""
