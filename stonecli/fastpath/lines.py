"""Counts lines, fast enough for one process to hand a large file to several. It is compiled."""

COMPILED = not __file__.endswith(".py")


def count_lines(data: bytes, start: int, end: int) -> int:
    """Line ends of any kind between the offsets. A CR just before `end` is one by itself."""
    if not COMPILED or end <= start:
        feeds, returns = data.count(b"\n", start, end), data.count(b"\r", start, end)
        return feeds + (returns - data.count(b"\r\n", start, end) if returns else 0)
    text = data
    total = int(text[end - 1] == 10 or text[end - 1] == 13)
    while start < end - 1:
        stop = min(start + 240, end - 1)
        count = 0  # one byte wide, which lets the C compiler look at sixteen bytes at once
        for index in range(start, stop):
            count += (text[index] == 10) | ((text[index] == 13) & (text[index + 1] != 10))
        total += count
        start = stop
    return total
