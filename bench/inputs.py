"""Builds the benchmarks' inputs. Each is seeded, and kept between runs in a scratch folder."""

import gzip
import random
import re
import shutil
import zipfile
from collections.abc import Callable
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import stonecli

REAL_GAMES = Path(__file__).resolve().parents[2] / "shared" / "records" / "pente-org"


class Batch(NamedTuple):
    path: Path
    games: int
    moves: int


class Sample(NamedTuple):
    text: bytes
    moves: int


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def real(self, games: int) -> Batch:
        return self._repeated("real", self._real_games, games)

    def five_stones(self, games: int) -> Batch:
        return self._repeated("five-stones", self._five_stones_games, games)

    def chess(self, games: int) -> Batch:
        return self._repeated("chess", self._chess_games, games)

    def illegal(self, games: int) -> Batch:
        """Real games whose last stone lands on the one before it."""
        return self._spoiled(
            "illegal", rb"(\w\d+)(\s+(?:\d+\.\s+)?)\w\d+(\s+\d-\d)", rb"\1\2\1\3", games
        )

    def mistyped(self, games: int) -> Batch:
        """Real games whose last move is no move, so that each goes through the grammar."""
        return self._spoiled("mistyped", rb"\w\d+(\s+\d-\d)", rb"K1O\1", games)

    def gzipped(self, batch: Batch) -> Path:
        def write(path: Path) -> None:
            with batch.path.open("rb") as plain, gzip.open(path, "wb", compresslevel=1) as packed:
                shutil.copyfileobj(plain, packed)

        return self._built(f"{batch.path.name}.gz", write)

    def zipped(self, members: int) -> Path:
        def write(path: Path) -> None:
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for number, game in enumerate(self._real_games[:members]):
                    archive.writestr(f"game/{number}", game.text)

        return self._built(f"members-{members}.zip", write)

    def _spoiled(self, name: str, pattern: bytes, replacement: bytes, games: int) -> Batch:
        spoiled = [
            Sample(re.sub(pattern, replacement, game.text), game.moves) for game in self._real_games
        ]
        return self._repeated(name, spoiled, games)

    def _repeated(self, name: str, samples: list[Sample], games: int) -> Batch:
        def write(path: Path) -> None:
            with path.open("wb") as stream:
                stream.writelines(game.text for game in islice(cycle(samples), games))

        moves = sum(game.moves for game in islice(cycle(samples), games))
        return Batch(self._built(f"{name}-{games}.txt", write), games, moves)

    def _built(self, name: str, write: Callable[[Path], None]) -> Path:
        path = self.folder / name
        if not path.exists():
            write(self.folder / "draft")
            (self.folder / "draft").rename(path)
        return path

    @cached_property
    def _real_games(self) -> list[Sample]:
        games = []
        for path in sorted(REAL_GAMES.glob("*.zip")):
            with zipfile.ZipFile(path) as archive:
                games += [archive.read(name) for name in archive.namelist()]
        if not games:
            raise SystemExit(f"the benchmark needs pente.org's games in {REAL_GAMES}")
        return [Sample(text, len(re.findall(rb"\b[A-T]\d+\b", text))) for text in games]

    @cached_property
    def _five_stones_games(self) -> list[Sample]:
        chance, games = random.Random(1), []
        for _ in range(3000):
            game = stonecli.new_game(repetition=True)
            points = game.rules.points()
            while not game.outcome:
                replaces = chance.random() < 0.3
                turn = stonecli.Turn(tuple(chance.sample(points, 2 - replaces)), replaces)
                if not game.check(turn):
                    game.play(turn)
            text = stonecli.write(game, players=["new bot", "old bot"]) + "\n"
            games.append(Sample(text.encode(), len(game.history)))
        return games

    @cached_property
    def _chess_games(self) -> list[Sample]:
        import chess
        import chess.pgn

        chance, games = random.Random(1), []
        for _ in range(300):
            board = chess.Board()
            while board.ply() < 80 and not board.is_game_over():
                board.push(chance.choice(list(board.legal_moves)))
            text = chess.pgn.Game.from_board(board).accept(chess.pgn.StringExporter()) + "\n\n"
            games.append(Sample(text.encode(), board.ply()))
        return games
