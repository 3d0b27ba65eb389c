#!/usr/bin/env python3
"""Writes a few inputs for each fuzz target to start from, and a dictionary for all."""

import gzip
import io
import struct
import zipfile
import zlib
from pathlib import Path


def png(depth: int, colour: int, rows: bytes) -> bytes:
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 2, 2, depth, colour, 0, 0, 0), b"IDAT" + zlib.compress(rows, 0), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def snapshot(rule: str, planes: int, version: int = 2) -> bytes:
    own = '"bounds":[-32,0,63,40]' if version == 1 else '"form":"tiles","rule_file":null,"bounds":["-32","0","63","40"]'
    head = f'{{{own},"rule":"{rule}","generation":"7","comments":["#N A","#C b<br> c"],"run":{{"start":"a","leg":["1","9"]}}}}'
    tiles = (b"|\x01" + struct.pack("<qq", x, 0) + (b"\x07" + bytes(127)) * planes for x in (-1, 1))
    return head.encode() + b"".join(tiles)


def quadtree() -> bytes:
    head = b'{"form":"quadtree","bounds":["-32","-31","-30","-31"],"rule":"/2/3","generation":"7","comments":[]}'
    leaves = (b"|" + bytes([plane, 7 - plane]) + bytes(31) for plane in (0, 1))
    nodes = (b"|" + bytes([level + 11]) + struct.pack("<4I", 1, 0, 0, 0) for level in (5, 6))
    return head + b"".join([*leaves, *nodes])


def archive(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder:
        for name, text in files.items():
            folder.writestr(name, text)
    return packed.getvalue()


TABLE = b"@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={0,1,2}\nvar b={a}\n1,a,a,b,0,a\n010002\n"
TREE = b"@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
LOOKS = b'@NAMES\n1 one\n@COLORS\n1 2 3 4\n0 0 0 9 9 9\n@ICONS\nXPM\n"7 7 2 1"\n". c #000000"\n"A c #FFFFFF"\n' + b'"..AAA.."\n' * 7
OF_MINE = b"x = 2, y = 1, rule = Mine:T8,8\nA.A!\n"
GLIDER = b"#CXRLE Pos=-3,4 Gen=9\n#N Glider\n#C A b\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!\n#C after\n"
SEEDS: dict[str, list[bytes]] = {
    "rle": [GLIDER, OF_MINE + TABLE, b"x=2,y=1,rule=LifeSuper\nFpA!", b"x=2,y=2,rule=/2/40\n2pA.B$A!", b"Look: [code]x = 1, y = 1<br>2o$o![/code]", "3o$o!".encode("utf-16"), b"#N Caf\xe9\n3o$o!"],
    "macrocell": [b" (a)\n#R B36/S23\n#G 5\n#C c\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n", b"\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1\n"],
    "plaintext": [b"!Name: a\n!b\n.O.\n\n2.3O\n", b"Title\n\n- * -\n- - *\n* * *\n\nThanks", "□■□\n□□■\n■■■".encode(), b"010\n001\n111", b"2 3\n,\"1\",\n1,,1\n", b"+--+\n|* |\n| *|\n+--+", "  ██\n    ██\n██████".encode(), b"x,y\n(1, 2)\n3,4"],
    "life_1": [b"5\n#D a\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n#P 9 9\n**\n", b"6\n0 -1\n1 0\n-1 1\n"],
    "matrix": [b"[0,1,0],\n[True,false,'1'],[1.0,0,1,]] rule = B36/S23"],
    "apgcode": [b"q4_153", b"s8_33yzy233", b"p15_4r4z4r4/b36s23"],
    "packed": [gzip.compress(GLIDER, 0), gzip.compress(GLIDER) * 2, png(1, 0, b"\0\x80\0\x40"), png(8, 6, (b"\0" + bytes(range(0, 255, 32))) * 2)],
    "snapshot": [quadtree(), snapshot("B3/S23", 1), snapshot("B3/S23", 1, version=1), snapshot("/2/3:T200,100", 2), snapshot("345/2/4", 3)],
    "rule": [b"B3/S23:K10*+1,8", b"B2-a3ce/S12:T8+2,0", b"345/2/4H:S9", b"g4b2s345", b"LifeHistory", b"MAPARYBFxZpF38WaRd/aZZ//w", b"Star Wars", b"W30", b"B2o/S2-mHSuper", b"R2,C3,S1,3-4,B2,N@9EE7ED", b"R1,C2,S1,B2,NW1234A6781,01H", b"2,3,4,5,6:T9"],
    "mcell": [b"#GAME Life\n#RULE 345/2/40\n#BOARD 20x21\n#WRAP 1\n#D a\n#L 2.aA$3B\n#L $A", b"#GOLLY WireWorld\n#L ABC"],
    "rule_file": [TABLE + LOOKS, TREE + b"@ICONS\ncircles", TABLE.replace(b"vonNeumann", b"oneDimensional").replace(b"rotate4", b"permute")],
    "zip": [OF_MINE + b"|" + TABLE, archive({"a.rle": OF_MINE, "Mine.rule": TREE})],
    "typed": [b"1,000 ^ 2", b"2.5e6", b"64x1e3", b"35%", b"2.5 GiB", b"[0, 1, 1]", b"I3,L3"],
}
WORDS = """#CXRLE Pos= Gen= #C #N #O #R #r #P #D #G #FRAME #Life [M2] rule x= y= B3/S23 History MAP :T :K <br> </p> <pre> [code] [/code]
&lt; &gt; &#10; &#27; ``` Name: Author: Rule: @RULE @TABLE @TREE var Moore hexagonal permute rotate8reflect [[ ]] PASTE !! true false null 1000000000000000000 2305843009213693951 4294967296 \\xef\\xbb\\xbf \\xe2\\x80\\xae"""

corpus = Path(__file__).parent / "corpus"
for target, seeds in SEEDS.items():
    (corpus / target).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / target / f"seed-{number}").write_bytes(seed)
(corpus / "words").write_text("".join(f'"{word}"\n' for word in WORDS.split()))
