"""A compiled shortcut for plain, valid records. A reader may skip all of it but `summary`.

A record is plain if it has one simple tag a line, then only move numbers, turns, a result and the
usual annotations: comments, marks and variations. The fast path never explains anything: it says
"valid", or it leaves the record to the grammar and `judge`. So it changes how soon an answer comes,
and never the answer.

Other packages use `reader.FastPath` and `summary.Summary`. Beneath them, `scanner` finds a record's
turns, with `headers` to recognise its tags and `skipping` to pass its comments, and `referee` plays
it. Where a whole record is wanted, `plain` or `annotated` builds it.
"""
