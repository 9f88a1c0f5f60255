"""The game-tree search beneath the computer player. Start reading at root.py.

    root.py         iterative deepening; the way in for the rest of the engine
    proof.py        proves forced wins
    exact.py        leaves no turn out, so that it can rule a win out too, for the puzzles
    alphabeta.py    estimates a position where nothing is proved
    selective.py    the same, but leaving out far more, where a network guides it
    traps.py        estimates a lost position by what a fallible opponent is likely to play
    evasions.py     checks on the board which moves meet a threat
    tree.py         what the searches share: the line being tried, the node budget, killer moves
    table.py        the transposition table
    position.py     what a search needs of a game: move lists and an evaluation
    one_stone.py    that, for games of one stone a turn, from the line patterns of patterns.py
    learned.py      the same, but evaluated and ordered by network.py, from features.py
    two_stones.py   that, for games of two stones a turn, from the windows of windows.py

Those with a .pxd file are compiled. The terms are chess programming's:

move
    A whole turn, packed in one integer by rules/packed.py.
node, ply
    A node is a move made during a search. The ply is how many moves lie between it and the root,
    which is the position that the search was asked about.
threat, evasion
    A threat is a way to win on one's next turn. An evasion is a move that may meet the threats.
forcing, quiet
    A forcing move demands an answer, and a quiet one does not.
width, widening
    The width is how many moves are tried in a position. A proof starts narrow and tries more at
    each step of widening, up to FULL_WIDTH, where it leaves none out.
evaluation, estimate
    The evaluation scores a position as it stands, by counting shapes or by a network of learned
    weights. An estimate is the result of searching ahead.
reduction
    Searching an unlikely move less deeply, and again in full only if it then looks the best.
quiescence search
    Following captures and strong threats past the depth limit, since no evaluation can be trusted
    while they are on the board.
transposition table, hash move
    The table remembers what was found for a position, by its hash key. The hash move is the best
    move stored there, and is tried first.
killer move, countermove
    The move that last refuted another line at the same ply, and the one that last refuted the same
    move. They are tried early too.
"""
