"""From paths to records and verdicts: files, folders and archives, streamed.

Start at `driver`, which every command goes through. `walk`, `unpack` and `zips` find its sources.
`jobs` runs it for the commands that take large batches, and `parallel` shares that among the
processes of `pool`, in parts that `cuts` takes from a stream or `ranges` from the disk.
"""
