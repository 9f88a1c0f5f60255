"""The full screen's glyphs and colours. Without colour, the stones are letters.

Boards and stones bring their own background, and all other text is the terminal's own colour or a
middle tone, so that light and dark terminals both work.
"""

import locale
import os
import sys
from typing import NamedTuple

from stonecli.draw import text
from stonecli.rules.variants import Rules
from stonecli.table.view import Tone


class StoneStyle(NamedTuple):
    """How one player's stones look."""

    shape: str
    fill: str
    ink: str  # for writing on the fill
    wide_shape: str = ""  # for a board of lines. Unicode makes it two columns wide everywhere


# Every colour is one of the 256 that terminals have, so none is rounded to a neighbour.
_STONE_STYLES = {
    "Red": StoneStyle("●", "#ff5f5f", "#5f0000"),
    "Blue": StoneStyle("■", "#5fafff", "#00005f"),
    "Green": StoneStyle("▲", "#5fd75f", "#005f00"),
    "Yellow": StoneStyle("★", "#ffd75f", "#5f5f00"),
    "Purple": StoneStyle("◆", "#d787ff", "#5f0087"),
    "Cyan": StoneStyle("♣", "#5fffff", "#005f5f"),
    "White": StoneStyle("●", "#ffffff", "#585858", "⚪"),
    "Black": StoneStyle("●", "#121212", "#bcbcbc", "⚫"),
}
WOOD = "#d7af5f"
DARK_SLATE, LIGHT_SLATE = "#303030", "#3a3a3a"

TITLE = "bold"
FAINT = "fg:#808080"
ACCENT = "bold fg:#d78700"
ALERT = "bold fg:#d75f5f"
CURRENT = "reverse"
FRAME = "fg:#6c6c6c"
LINK = "fg:#5f87d7 underline"
TONES = {Tone.PLAIN: "", Tone.FAINT: FAINT, Tone.RESULT: ACCENT, Tone.ALERT: ALERT}
_LIT = "bold bg:#d78700 fg:#000000"


class Theme(NamedTuple):
    """What the terminal can show, and the glyphs and styles that follow from it."""

    colour: bool = True
    unicode: bool = True

    @classmethod
    def detect(cls, ascii_only: bool = False) -> "Theme":
        """The theme for this terminal, going by TERM, NO_COLOR and the encoding."""
        term = os.environ.get("TERM", "")
        basic = term.startswith(("vt", "ansi", "dumb")) or term in ("linux", "eterm-color")
        encodings = [sys.stdout.encoding or ""]
        if sys.platform != "win32":  # Python itself writes UTF-8 even under LC_ALL=C
            encodings.append(locale.getencoding())
        utf8 = all(name.lower().replace("-", "") == "utf8" for name in encodings)
        if basic:
            return cls(colour=False, unicode=False)
        return cls(colour=not os.environ.get("NO_COLOR"), unicode=utf8 and not ascii_only)

    @property
    def rich(self) -> bool:
        """Whether shapes can be drawn with coloured blocks."""
        return self.colour and self.unicode

    def button(self, is_lit: bool, is_possible: bool) -> tuple[str, str]:
        """The styles of its key and of its label."""
        if not self.colour:
            return ("bold reverse", "bold" if is_lit else "") if is_possible else ("", "")
        if is_lit and is_possible:
            return _LIT, _LIT
        key, label = ("bold fg:#ffaf00", "fg:#ffffff") if is_possible else (FAINT, FAINT)
        return f"bg:{LIGHT_SLATE} {key}", f"bg:{LIGHT_SLATE} {label}"

    def option(self, is_lit: bool, row: int) -> str:
        """Its shade changes from one row of the screen to the next, or stacked ones would merge."""
        if not self.colour:
            return "bold reverse" if is_lit else ""
        return _LIT if is_lit else f"bg:{'#4e4e4e' if row % 2 else LIGHT_SLATE} fg:#ffffff"

    def either(self, unicode: str, ascii_only: str) -> str:
        """Whichever of two spellings of a symbol the terminal can show."""
        return unicode if self.unicode else ascii_only

    def glyph(self, rules: Rules, player: int) -> str:
        """The one character that stands for a player's stone."""
        return stone_style(rules, player).shape if self.rich else text.glyph(rules, player)

    def badge(self, rules: Rules, player: int) -> tuple[str, str]:
        """A player's stone for use beside text: three characters, and their style."""
        stone = stone_style(rules, player)
        on_wood = self.rich and not rules.on_cells
        style = f"bg:{WOOD} fg:{stone.fill}" if on_wood else f"bg:{stone.fill} fg:{stone.ink}"
        return f" {self.glyph(rules, player)} ", f"bold {style}"


def stone_style(rules: Rules, player: int) -> StoneStyle:
    return _STONE_STYLES[rules.colour(player)]
