"""Collections of records: files, folders and archives, streamed. Nothing here prints."""
