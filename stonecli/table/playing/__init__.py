"""The full screen of `stones play`."""
