"""A compiled shortcut for plain, valid records. A reader may skip all of it but `facts`.

A record is plain if it has one simple tag a line, then only move numbers, turns and a result. The
fast path never explains anything: it says "valid", or it leaves the record to the grammar and
`judge`. So it changes how soon an answer comes, and never the answer.

Other packages use `reader.FastPath`, `facts.GameFacts` and `plain.plain_record`. Beneath them,
`scanner` finds a record's turns, `headers` recognises its tags, and `referee` plays it.
"""
