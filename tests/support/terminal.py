"""Drives the real program in a pseudo-terminal, and reads its screen as a person would."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, PAGE_UP, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~"
ENTER, ESCAPE, TAB, CTRL_C = "\r", "\x1b", "\t", "\x03"
F = {number: f"\x1b[{code}~" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20), 1)}
DOUBLE_CLICK = 0.5  # seconds
TIMEOUT = 120  # seconds; only a failing test waits so long

_FRAME_START, _FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"


def ctrl(letter):
    return chr(ord(letter) - ord("a") + 1)


def environment(home, **changes):
    """An ordinary colour terminal, with the saved games kept under `home`."""
    unset = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING")
    inherited = {name: value for name, value in os.environ.items() if name not in unset}
    usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "STONES_DATA_DIR": str(home)}
    return inherited | usual | changes


class Terminal:
    """`with Terminal(["play"], tmp_path) as terminal:` runs `stones play` in that folder."""

    def __init__(self, arguments, folder, size=(80, 24), program=("-m", "stonecli"), **variables):
        self._screen, self._seen = pyte.Screen(*size), 0
        self.output, self._last_button = b"", None
        self._stream = pyte.ByteStream(self._screen)
        self._master, self._slave = pty.openpty()
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            [sys.executable, *program, *map(str, arguments)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=folder,
            env=environment(os.path.join(folder, "data"), **variables),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait(TIMEOUT)
        self.hang_up()

    @property
    def screen(self):
        """Output is interpreted only when it is looked at, which keeps that out of timings."""
        self._stream.feed(self.output[self._seen :])
        self._seen = len(self.output)
        return self._screen

    @property
    def lines(self):
        screen = self.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return ["".join(row[x].data for x in range(screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    def cell(self, x, y):
        """A pyte character: .data, .fg, .bg, .bold, .reverse."""
        return self.screen.buffer[y][x]

    def send(self, keys):
        os.write(self._master, keys.encode())

    def enter(self, line):
        self.send(line + ENTER)

    def click(self, x, y, button=0):
        """Presses and releases at a column and row counted from 0, as xterm reports it."""
        if (x, y) == self._last_button:  # which would be taken for a double click
            self.wait_for_silence(0.1)
            time.sleep(DOUBLE_CLICK)
        self._last_button = None
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def wheel(self, x, y, down):
        self.send(f"\x1b[<{65 if down else 64};{x + 1};{y + 1}M")

    def click_text(self, text, double=False):
        """Clicks the last place where this text stands."""
        self.wait_until(lambda: any(text in line for line in self.lines), repr(text))
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        before, x = line.rindex(text), 0
        while before > 0 or not self.cell(x, y).data:
            before -= len(self.cell(x, y).data)
            x += 1
        self.click(x, y)
        if double:
            self.click(x, y)
        self._last_button = x, y

    def pick(self, label):
        """Clicks a line of the menu."""
        self.click_text("F2 Menu")
        self.wait_until(lambda: re.search(r"[╭+] Menu ", self.text), "the menu")
        self.click_text(f" {label}   ")

    def place_of(self, name):
        """Where a point such as `K10` is, going by the coordinates drawn round the board."""
        lines = self.lines
        found = (re.search(r"(?i)(?<!\w)a +b +c +d +e( +[a-z]\b)*", line) for line in lines)
        foot, letters = next((y, each) for y, each in enumerate(found) if each)
        left = letters.start()
        rows = (y for y in range(foot) if re.match(rf"\W*{name[1:]}\b", lines[y][:left]))
        return left + letters[0].lower().index(name[0].lower()), next(rows)

    def click_point(self, *names):
        for name in names:
            self.click(*(place := self.place_of(name)))
            self._last_button = place

    def around(self, name):
        """A point's character with its two neighbours, such as `(O)`.

        A double-width stone has no frame, so it stands between two spaces.
        """
        x, y = self.place_of(name)
        left, middle, right = (self.cell(x + step, y).data for step in (-1, 0, 1))
        return f"{left or ' '}{middle}{right}" if right else f" {middle} "

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def read(self, seconds):
        """Takes in what the program writes within this time. Returns whether there was any."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        self.output += os.read(self._master, 1 << 16)
        return True

    def wait_for_frame(self):
        seen, deadline = len(self.output), time.monotonic() + TIMEOUT
        while _FRAME_END not in self.output[seen:]:
            assert time.monotonic() < deadline, "no frame was finished"
            self.read(1)

    def wait_for_silence(self, seconds=0):
        """Takes in output until none has come for this long."""
        deadline = time.monotonic() + TIMEOUT
        while self.read(seconds):
            assert time.monotonic() < deadline, "the output never stopped"

    def wait_until(self, condition, what="the condition"):
        """Waits for a whole frame of which the condition holds."""
        deadline = time.monotonic() + TIMEOUT
        while self.read(0) or self._mid_frame() or not condition():
            ended = self.process.poll() is not None
            if (not self.read(0.05) and ended) or time.monotonic() > deadline:
                assert condition(), f"{what} never showed:\n{self.text}"
                return

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the exit")
        self.wait_for_silence()
        return self.process.returncode

    def kill(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        return self.wait_for_exit()

    def hang_up(self):
        """Closes the terminal's window."""
        if self._master is not None:
            os.close(self._master)
            os.close(self._slave)
            self._master = None

    @property
    def restored(self):
        """Whether line editing is back, and the alternate screen and the mouse are off."""
        last = self.output.rfind
        off = all(last(b"\x1b[?%dl" % mode) >= last(b"\x1b[?%dh" % mode) for mode in (1049, 1000))
        cursor_shown = not self.screen.cursor.hidden
        return off and cursor_shown and termios.tcgetattr(self._slave) == self._modes

    def _mid_frame(self):
        return self.output.rfind(_FRAME_START) > self.output.rfind(_FRAME_END)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
