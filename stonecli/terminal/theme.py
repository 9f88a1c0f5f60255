"""Glyphs and colours. Colour only repeats what a glyph or a frame already says.

Boards and stones bring their own background, and all other text is the terminal's own colour or a
middle tone, so that light and dark terminals both work.
"""

import locale
import os
import sys
from typing import NamedTuple

from stonecli.draw import text
from stonecli.rules.variants import Rules


class Paint(NamedTuple):
    shape: str
    fill: str
    ink: str  # for writing on the fill


# Every colour is one of the 256 that terminals have, so none is rounded to a neighbour.
_PAINTS = {
    "Red": Paint("●", "#ff5f5f", "#5f0000"),
    "Blue": Paint("■", "#5fafff", "#00005f"),
    "Green": Paint("▲", "#5fd75f", "#005f00"),
    "Yellow": Paint("★", "#ffd75f", "#5f5f00"),
    "Purple": Paint("◆", "#d787ff", "#5f0087"),
    "Cyan": Paint("♣", "#5fffff", "#005f5f"),
    "White": Paint("●", "#ffffff", "#808080"),
    "Black": Paint("◆", "#000000", "#bcbcbc"),
}
WOOD = "#af875f"

TITLE = "bold"
FAINT = "fg:#808080"
ACCENT = "bold fg:#d78700"
ALERT = "bold fg:#d75f5f"
CURRENT = "reverse"


class Theme(NamedTuple):
    colour: bool = True
    unicode: bool = True

    @classmethod
    def detect(cls, ascii_only: bool = False) -> "Theme":
        term = os.environ.get("TERM", "")
        basic = term.startswith(("vt", "ansi", "dumb")) or term in ("linux", "eterm-color")
        encodings = [sys.stdout.encoding or ""]
        if sys.platform != "win32":  # Python itself writes UTF-8 even under LC_ALL=C
            encodings.append(locale.getencoding())
        utf8 = all(name.lower().replace("-", "") == "utf8" for name in encodings)
        return cls(not (basic or os.environ.get("NO_COLOR")), utf8 and not (basic or ascii_only))

    @property
    def rich(self) -> bool:
        """Whether shapes can be drawn with coloured blocks."""
        return self.colour and self.unicode

    @property
    def button(self) -> str:
        return "bg:#585858 fg:#ffffff" if self.colour else "reverse"

    @property
    def main_button(self) -> str:
        return "bold bg:#d78700 fg:#000000" if self.colour else "bold reverse"

    def either(self, unicode: str, ascii_only: str) -> str:
        return unicode if self.unicode else ascii_only

    def glyph(self, rules: Rules, player: int) -> str:
        return paint(rules, player).shape if self.rich else text.glyph(rules, player)

    def chip(self, rules: Rules, player: int) -> tuple[str, str]:
        """A player's stone for use beside text: three characters, and their style."""
        _, fill, ink = paint(rules, player)
        style = f"bg:{fill} fg:{ink}" if rules.replacing else f"bg:{WOOD} fg:{fill}"
        return f" {self.glyph(rules, player)} ", f"bold {style}"


def paint(rules: Rules, player: int) -> Paint:
    return _PAINTS[rules.colour(player)]
