"""From paths to records and verdicts: files, folders and archives, streamed."""
