"""The `board`, drawn at the scale of a `grid` from `tiles` of `lines`, `discs` and `highlights`."""
