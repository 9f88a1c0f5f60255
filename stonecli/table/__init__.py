"""One table for playing, studying and training: it joins the places, and shows them.

`navigation` knows where each link leads, with no terminal in it. `run` shows the place that is on
top, by `screens` or `lines`. `replaying` opens the input of `stones replay`.
"""
