"""Small sound inputs for each reader, and the words that mutations splice into them."""

import gzip
import io
import zipfile

GAME = b'[Game "Pente"]\n\n1. K10 L9 2. N10 *\n'


def zipped(members, method=zipfile.ZIP_DEFLATED, zip64=False):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            info = zipfile.ZipInfo(name)
            info.compress_type = method
            with archive.open(info, "w", force_zip64=zip64) as member:
                member.write(content)
    return buffer.getvalue()


def gzipped(content):
    return gzip.compress(content, mtime=0)


SEEDS = {
    "notation": [
        GAME,
        b'# Club\n[Game "Five Stones"]\n[Red "Ana"]\n\n1. b3+c3! a1+f6 {why} (1... a1,a2 (b1b2))\n'
        b"2. d3 e3 xc3 ; a note\n3. xc3 b5-c5 4. f3 1-0 {over}\n",
        b'[Players "3"]\n[Size "7x5"]\n1. a1+a2 b1+b2 resign 2. xb1 xb1 3. xb1 0-1-0\n',
        b'[Game "Speed Connect6"]\r\n[Rated "Y"]\r\n[Player 1 Name "the "Rock""]\r\n\r\n'
        b"1. K10 L10 2. M10 K11 3.\r\nK12 0-1 Resign\r\n" + GAME,
        b"Club night, 3 May\n0 R1 L2U3 (U1 D1) ?\n1. K10 L10\n1) K10 A1 Forfeit",
        '[Match "Three Question"]\n[Round "1"]\n[Question “é?”]\n1. K10 *'.encode("utf-16"),
        b"Five Stones, 6x6\nRed: Ann Lee, Blue: Bob\nWinner: Ann\n\n"
        b"Turn 1: Ann: c3 & d4; Bob: takes c3\n"
        b"- Ann plays a1 and a2 (good)\nBob resigns\n\nThanks,\nAnn\n",
        b"Bob (Black) v Ann (White), Bob started\n| # | Black | White |\n|---|\n| 1 | K10 | L10 |\n"
        b"| 2 | A1 | M10 |\n3,N10* xL10 xM10,--\nBob wins by five in a row\n***\nGame 2\nh8i9 $2\n",
        b"From: Ann\nHi Bob,\nGomoku night, 3 May 2026\nAnn (1500) v Bob (Ann went first)\nGame 1\n"
        b'game,turn,player,move,notes\n1,1,Ann,H8,"a, b"\n1,2,Bob,H9,\n2,1,Bob,G7,\nAnn 1-0 Bob\n'
        b"Cheers,\nAnn\n-- \nFlat B2\n",
        b'[Game "Connect6"]\n[Position "White: K10; Black: A1; to move: Black; stones left: 1"]\n'
        b"1... A2 (1... A3) 2. B1 B2 C1+C2 resigns\n\n"
        b"Position: Red: c3; Blue: a1; Green: f6; to move: Blue; out: Green\nAnn: xc3\nBob: xa1\n",
    ],
    "sgf": [
        b"(;FF[4]CA[ISO-8859-1]GM[101]SZ[19]PW[Ren\xe9]PB[Ben]RU[Rated]RE[W]DT[01/02/2003]\r\n"
        b"(;B[K10]HASH[-42]ROT[0]C[a \\] b \\\\];W[K9]TE[2](;B[N10]N[x])"
        b"(;B[O10](;W[A1])(;W[A2]))))",
        b"Title\n(;GM[4]SZ[15:9]PB[A]PW[B]RE[B+R]GC[x]C[y];B[hh];W[ii]BM[1];B[]AB[aa][bb])\n"
        b'(;GM[4]RU[Standard]TAGS[Time "1"\nOpening "centre"];W[hh](;C[z])(;B[aa]LB[aa:x]))',
        b"(;FF[4]EV[connect6.1]PB[A]PW[B]SO[littlegolem];B[j10];W[j9k11];B[i11l9];W[resign])",
        b"(;GM[113]RE[RU[Unrated];B[K10];W[A1](;W[A2];B[B1])(;W[A3]C[x];B[B1];B[B2]))",
        b"(;GM[4]AB[aa:bb]AW[hh];AE[ab]PL[W](;W[cc];B[dd])(;W[ee]))"
        b'(;GM[101]TAGS[Position "captured: 4 2"]AB[K10]AW[L10][M10];B[N10])',
        "(;GM[4]CA[Shift_JIS]PB[表]PW[ゾ];B[hh])(;GM[4]PB[能]PW[Ben];B[hh])".encode("cp932"),
        "(;GM[4]RU[Renju];B[hh])(;SZ[19];B[pd])(;GM[4]PB[é];B[aa])".encode("utf-16"),
    ],
    "psq": [
        b"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,412\r\nA.zip\r\nB.zip\r\n-1\r\n1,Standard1\r\n",
        b"Title\nPiskvorky 20x9, 0:0, 1\n1,1\n1,2\n2,1\n2,2\n3,1\n3,2\n4,1\n4,2\n5,1\nA\nB\n0\n"
        b"Piskvorky 15x15, 11:11, 0\n8,8,0\n8,8,5\n-1\n2,Renju\n",
        "Piskvorky 5x5\n3;3;0\né\nB\n-1\n".encode("utf-16"),
    ],
    "archive": [
        gzipped(GAME),
        gzipped(GAME) + gzipped(gzipped(GAME)) + bytes(9),
        zipped({"game/1": GAME, "player/é": bytes(40), ".hidden": GAME, "folder/": b""}),
        zipped({"a": GAME, "b.gz": gzipped(GAME)}, zipfile.ZIP_STORED),
        zipped({"inner.zip": zipped({"a": GAME})}, zipfile.ZIP_STORED, zip64=True),
        zipped({"long": GAME * 8000}),
        gzipped(zipped({"a": GAME}, zipfile.ZIP_BZIP2)),
    ],
}

_TEXT = [b"\n", b"\r\n", b"\r", b"\xef\xbb\xbf", b"\xc2\xa0", b"\xe2\x80\x9c", b"\x1b", b"\x85"]

WORDS = {
    "notation": [
        *_TEXT,
        *rb"""[ ] "] { } ( ) ; # ! ? \ + x * 1. 1... 0 R3 U99 K10 I10 c3+d4 xc3 1-0 0-1 1/2-1/2
        resign Forfeit Game Size Players Result Termination Stalemate Opening Rated Red: Ann: White
        wins Winner: First
        Board: 13x13 Columns with-i Pente Turn | / & - -- takes (x) draw""".split(),
        b'[Game "Connect6"]\n',
        b'[Game "Freestyle"]\n',
        b'[Player1 "',
        *(b"zebra", b"{zebra}", b"\n# zebra\n", b" ; zebra\n", b'\n[Note "zebra"]\n'),
    ],
    "sgf": [
        *_TEXT,
        *rb"""(; ( ) ; [ ] \] \ { } " ;B[hh] ;W[aa] ;B[K10] ;W[L9] [tt] [] [resign] GM[4] GM[113]
        GM[101] SZ[ CA[ RE[ RU[ TAGS[ GC[ C[ N[ PB[ PW[ EV[ AB[aa] IT[] TE[1] FF[4] UTF-8 GBK
        Big5 EUC-KR utf-16 Rated Draw W+T AW[aa:cc] AE[aa] PL[W]""".split(),
        b"\x95\\",
        b"\x83]",
        b'Game "Pente"',
    ],
    "psq": [*_TEXT, b"Piskvorky 15x15", b"\n8,8,0", b"\n-1", b"\n1,", b"Standard", b"Caro", b'"'],
    "archive": [
        *(b"PK" + bytes(kind) for kind in ((1, 2), (3, 4), (5, 6), (6, 6), (6, 7), (7, 8))),
        b"\x1f\x8b\x08",
        b"\xff\xff\xff\xff",
        b"\x01\x00\x10\x00",
        b"mimetype",
    ],
}
