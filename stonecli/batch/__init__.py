"""From paths to records and verdicts: files, folders and archives, streamed.

Start at `driver`, which every command goes through. `walk`, `unpack` and `zips` find its sources.
`jobs` runs it for the commands that take large batches, and `parallel` shares that among the
processes of `pool`, in the parts that `cuts` makes. `fast/` is the shortcut for plain games.
"""
