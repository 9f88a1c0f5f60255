"""Samples of other programs' formats, and verdicts as objects where `support` gives JSON."""

from stonecli.batch.driver import read_records
from stonecli.referee.judge import judge
from stonecli.rules.variants import Options

SGF_WIN = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag];B[lh]"
PSQ_HEADER = "Piskvorky 15x15, 11:11, 0\n"
PSQ_WIN = "8,8,0\n1,1,412\n9,8,3\n1,3,9\n10,8,5\n1,5,7\n11,8,1\n1,7,2\n12,8,33\n"


def in_blocks(data, size):
    return (data[start : start + size] for start in range(0, len(data), size))


def judge_all(data, encoding=None, **flags):
    """The verdict on each game in a text or in bytes."""
    blocks = in_blocks(data.encode() if isinstance(data, str) else data, 4096)
    return [judge(record) for record in read_records(blocks, Options(**flags), encoding)]


def judge_one(data, encoding=None, **flags):
    [only] = judge_all(data, encoding, **flags)
    return only


def problem_codes(judged):
    return [problem.code for problem in judged.problems]


def spelled(line):
    return " ".join(str(move.turn) for move in line.moves)


def summary(judged):
    """All of a verdict that does not depend on where things stand in the file."""
    record = judged.record
    problems = [(problem.code, problem.turn) for problem in judged.problems]
    said = record.rules, record.players, record.claimed, record.termination
    return *said, judged.turns, judged.winner, judged.how, judged.captured, problems
