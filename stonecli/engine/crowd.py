"""Five Stones for three or more: take a win, stop the soonest threat, and otherwise build."""

from random import Random

from stonecli.engine.pairs import Pairs

WIDTH = 60


def crowd_move(position: Pairs, whim: int, chance: Random) -> int:
    if move := position.winning_move():
        return move
    board = position.board
    mover, players, dropped = board.mover, board.players, board.dropped
    seats = ((mover + offset) % players + 1 for offset in range(players - 1))
    rivals = [seat for seat in seats if not dropped[seat]]

    def merit(move: int) -> tuple[list[bool], int]:
        position.make(move)
        safe = [not position.completions(rival) for rival in rivals]
        lead = 2 * position.prospects(mover) - max(map(position.prospects, rivals))
        position.unmake(move)
        return safe, lead + chance.randint(0, whim)

    return max(position.candidates(WIDTH, True), key=merit)
