"""A compiled shortcut for plain, valid records. It only ever says "valid", and can be skipped."""
