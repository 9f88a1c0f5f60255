"""A compiled shortcut for plain, valid records. A reader may skip all of it.

A record is plain if it has at most some titles and simple tags, then only move numbers, turns, a
result and the usual annotations. The fast path never explains anything: it says "valid", or it
leaves the record to the grammar and `judge`. So it changes how soon an answer comes, and never the
answer.

The driver uses `reader.FastPath`. Beneath that, `scanner` finds a record's turns, with `titles` and
`headers` to recognise what is above them and `comments` to pass those, and `referee` plays it.
Where a whole record is wanted, `plain` or `annotated` builds it.
"""
