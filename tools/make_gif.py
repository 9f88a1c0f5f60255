"""Makes docs/images/game.gif from a sample game. It needs the `images` extra."""

import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
GAME = DOCS.parent / "games" / "dragon-stones-line.txt"

if __name__ == "__main__":
    replay = ["replay", GAME, "--speed", "1.5", "--output", DOCS / "images" / "game.gif"]
    subprocess.run([sys.executable, "-m", "stonecli", *replay], check=True)
