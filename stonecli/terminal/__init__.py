"""What `stones play` and `stones replay` share.

For line mode and the full screen alike: `console`, `notices`, `wording` and `captures`.

For the full screen: `window` runs it, and has each frame drawn on a `canvas`. `layout` places the
`board`, which is made of `tiles` and `highlights`, and the `panels` beside it. `theme` has their
colours, and a `text_page` covers them all. Only `window` imports prompt_toolkit.
"""
