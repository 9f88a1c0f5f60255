"""The playing table and the replayer, as a full screen or a line at a time."""
