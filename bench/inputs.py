"""Builds the benchmarks' inputs. Each is seeded, and kept between runs in a scratch folder."""

import gzip
import random
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import stonecli
from stonecli.notation.spelling import POINT

REAL_GAMES = Path(__file__).resolve().parents[2] / "shared" / "records" / "pente-org"
DEFAULT_FOLDER = Path(tempfile.gettempdir(), "stones-bench")
_STONE = rf"\b{POINT}\b".encode()


class GameFile(NamedTuple):
    """A file of games, with the counts that rates are worked out from."""

    path: Path
    games: int
    moves: int


class GameText(NamedTuple):
    text: bytes
    moves: int


class BenchInputs:
    """Each method gives an input, and builds it first if the folder lacks it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def real(self, games: int) -> GameFile:
        return self._repeated("real", self.real_games, games)

    def annotated(self, games: int) -> GameFile:
        """Real games with an engine's comment after each move."""
        chance = random.Random(1)

        def commented(stone: re.Match[bytes]) -> bytes:
            score, depth, seconds = chance.gauss(0, 2), chance.randint(8, 20), chance.random()
            return b"%b {%+.2f/%d %.2fs}" % (stone[0], score, depth, seconds)

        samples = []
        for game in self.real_games:
            tags, bracket, moves = game.text.rpartition(b"]")
            samples.append(game._replace(text=tags + bracket + re.sub(_STONE, commented, moves)))
        return self._repeated("annotated", samples, games)

    def five_stones(self, games: int) -> GameFile:
        return self._repeated("five-stones", self._five_stones_games, games)

    def chess(self, games: int) -> GameFile:
        return self._repeated("chess", self._chess_games, games)

    def mistyped(self, games: int) -> GameFile:
        """Real games whose last move is no move, so that each goes through the grammar."""
        last_move = rb"\w+(?=\s+[01]-[01]\s*$)"
        spoiled = [
            game._replace(text=re.sub(last_move, b"K1O", game.text)) for game in self.real_games
        ]
        return self._repeated("mistyped", spoiled, games)

    def typed(self, games: int) -> GameFile:
        """Real games as score sheets: a title, names, a round a line and the result in words."""
        sheets = []
        for game in self.real_games:
            moves, _, result = b" ".join(game.text.rpartition(b"]")[2].split()).rpartition(b" ")
            rounds = re.sub(rb" (?=\d+\.)", b"\n", moves)
            winner = b"Ana" if result == b"1-0" else b"Ben"
            text = b"Pente club, 3 May\nWhite: Ana\nBlack: Ben\n\n%b\n%b wins\n\n"
            sheets.append(game._replace(text=text % (rounds, winner)))
        return self._repeated("typed", sheets, games)

    def all_different(self, games: int) -> Path:
        """No game twice, and a new player for every twenty: the worst case for `stats`."""

        def write(path: Path) -> None:
            chance = random.Random(1)
            # No two of these points touch, so there is never a line or a capture.
            board = stonecli.new_game("dragon-stones").rules.points()
            points = [str(point) for point in board if not (point.column % 2 or point.row % 2)]
            with path.open("w") as stream:
                for _ in range(games):
                    first, second = (chance.randrange(games // 20 + 1) for _ in range(2))
                    stream.write(f'[Game "Pente"]\n[Player1 "p{first}"]\n[Player2 "p{second}"]\n\n')
                    stream.write(f"{' '.join(chance.sample(points, 30))} 1-0\n\n")

        return self.built(f"different-{games}.txt", write)

    def gzipped(self, batch: GameFile) -> Path:
        def write(path: Path) -> None:
            with batch.path.open("rb") as plain, gzip.open(path, "wb", compresslevel=1) as packed:
                shutil.copyfileobj(plain, packed)

        return self.built(f"{batch.path.name}.gz", write)

    def zipped(self, members: int) -> Path:
        def write(path: Path) -> None:
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for number, game in enumerate(self.real_games[:members]):
                    archive.writestr(f"game/{number}", game.text)

        return self.built(f"members-{members}.zip", write)

    def loose(self, games: int) -> Path:
        """A folder with a file for each game."""

        def write(path: Path) -> None:
            path.mkdir()
            for number, game in enumerate(islice(cycle(self.real_games), games)):
                (path / f"{number}.txt").write_bytes(game.text)

        return self.built(f"folder-{games}", write)

    def of_length(self, moves: int) -> Path:
        game = next(game for game in self.real_games if game.moves == moves)
        return self._repeated(f"moves-{moves}", [game], 1).path

    def _repeated(self, name: str, samples: list[GameText], games: int) -> GameFile:
        def write(path: Path) -> None:
            with path.open("wb") as stream:
                stream.writelines(game.text for game in islice(cycle(samples), games))

        moves = sum(game.moves for game in islice(cycle(samples), games))
        return GameFile(self.built(f"{name}-{games}.txt", write), games, moves)

    def built(self, name: str, write: Callable[[Path], None]) -> Path:
        path = self.folder / name
        if not path.exists():
            write(self.folder / "draft")
            (self.folder / "draft").rename(path)
        return path

    @cached_property
    def real_games(self) -> list[GameText]:
        games = []
        for path in sorted(REAL_GAMES.glob("*.zip")):
            with zipfile.ZipFile(path) as archive:
                games += [archive.read(name) for name in archive.namelist()]
        if not games:
            raise SystemExit(f"the benchmark needs pente.org's games in {REAL_GAMES}")
        return [GameText(text, len(re.findall(_STONE, text.rpartition(b"]")[2]))) for text in games]

    @cached_property
    def _five_stones_games(self) -> list[GameText]:
        chance, games = random.Random(1), []
        for _ in range(3000):
            game = stonecli.new_game(repetition=True)
            points = game.rules.points()
            while not game.outcome:
                replaces = chance.random() < 0.3
                turn = stonecli.Turn(tuple(chance.sample(points, 1 if replaces else 2)), replaces)
                if not game.check(turn):
                    game.play(turn)
            text = stonecli.write(game, players=["new bot", "old bot"]) + "\n"
            games.append(GameText(text.encode(), len(game.history)))
        return games

    @cached_property
    def _chess_games(self) -> list[GameText]:
        import chess
        import chess.pgn

        chance, games = random.Random(1), []
        for _ in range(300):
            board = chess.Board()
            while board.ply() < 80 and not board.is_game_over():
                board.push(chance.choice(list(board.legal_moves)))
            text = chess.pgn.Game.from_board(board).accept(chess.pgn.StringExporter()) + "\n\n"
            games.append(GameText(text.encode(), board.ply()))
        return games
