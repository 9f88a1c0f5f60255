"""What a person can be doing at the table. `mode` and `board` have what the others share."""
