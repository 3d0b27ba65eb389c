//! What is no pattern, or a damaged one.

use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

/// A text, the line and the column of its fault, and a part of the message.
const FAULTS: &[(&str, (u64, u64), &str)] = &[
    ("", (1, 1), "ends before any cells"),
    ("?bo$2bo$\n3o$3o!", (1, 1), "unexpected '?'"),
    ("Look:\nbo$2bé$\n3o$3o!", (2, 6), "unexpected 'é'"),
    ("#C only a comment\n", (2, 1), "ends before any cells"),
    ("!Name: nothing\n", (2, 1), "ends before any cells"),
    ("x = 3, y = 3\n", (2, 1), "ends before any cells"),
    ("#C hi\n Dear reader,\nboo!", (2, 2), "not a pattern"),
    ("year,count\n2024,5\n2025,7", (1, 1), "not a pattern"),
    ("/*\n *\n *\n */\nint o;", (1, 1), "not a pattern"),
    ("# Notes\n\nWait...\n\n***\n\nThat is all.", (3, 1), "not a pattern"),
    ("1", (1, 1), "not a pattern"),
    ("#!/bin/sh\n#\n# hello\necho hi\n", (4, 1), "not a pattern"),
    ("poly=Denominator[approx][[1]];", (1, 1), "not a pattern"),
    ("if a &&\n  !self.is_none()\n  x.0\n", (1, 1), "not a pattern"),
    ("see file xp2_results.txt for details", (1, 1), "not a pattern"),
    ("Buy the [M2] today", (1, 1), "not a pattern"),
    ("[M2] (golly) #R B3/S23 .*$ 4 0 0 0 1", (1, 6), "line endings"),
    ("#Life 1.06 0 1 1 2", (1, 12), "line endings"),
    ("#Life 1.06\n0 0\n(1, 1)", (3, 1), "a position needs"),
    ("OXO\nOOX\nXXX", (1, 1), "two marks 'O' and 'X'"),
    (".O.\n..O\nOZZ", (3, 2), "unexpected 'Z'"),
    ("!a\n.O\n5j3l@!\nOO", (3, 1), "dblife"),
    ("011-021-3. (Glider) !This is a glider", (1, 1), "Small Object Format (SOF)"),
    ("2-2.", (1, 1), "SOF"),
    ("3D version=1 size=50\nx=1 y=1 z=1\no!", (1, 1), "RLE3"),
    ("local g = golly()\nlocal p = \"3o$o!\"", (1, 1), "script for Golly"),
    ("#Life 1.05\n#P 0 0\n***\n#I :glider 9 9", (4, 1), "Xlife"),
    ("x = 3, y = 3\nbo$2bo$3!", (2, 8), "a count must be followed"),
    ("x = 3, y = 3\nbo!2bo$3o!", (2, 4), "go on after"),
    ("x = 3, y = 3\nbo$2bo$3o\n\nyou too", (4, 8), "stray text"),
    ("x = 3, y = 1, rule = Life without Gliders\n3o!", (1, 22), "no rule of this name"),
    (".O.  <- the top\n..O\nOOO", (1, 6), "unexpected '<'"),
    (".O.\n..O\nOOO  glider", (3, 6), "unexpected 'g'"),
    ("x = 3, y = 3\nbo$#2bo$\n3o!", (2, 4), "unexpected '#'"),
    ("x = 3, y = 3\nbo$2b<o$3o$o>o!", (2, 6), "unexpected '<'"),
    ("[[0,1],[1,0]],[1,1]]", (1, 15), "do not match"),
    ("xp15_4r4z\n4r4", (1, 10), "next line"),
    ("...", (1, 1), "not a pattern"),
    ("1.0\n0.1\n1.1", (1, 1), "not a pattern"),
    ("\0\0\0\u{1}junk", (1, 1), "not a pattern"),
    ("{\"a\": [1, 0]}", (1, 1), "not a pattern"),
    ("#MCell 4.20\n#RULE 1,0,1,0,0\n#L A.A", (2, 1), "one of MCell's tables"),
    ("@RULE Mine\n@TABLE", (1, 1), "this is a rule and not a pattern"),
    ("#MCell 4.20\n#RULE\n#L 3A", (2, 6), "the rule is empty"),
    ("x = 3, y = 1, rule = B36/S2 3\n3o!", (1, 29), "the header must"),
    ("x = 3, y = z\no!", (1, 12), "the header must"),
    ("[code]x = 3, y = 1, rule = B39/S\no!", (1, 30), "rule \"B39/S\": a cell has 8"),
    ("x = 3, y = 1, rule =\no!", (1, 21), "the rule is empty"),
    ("x = 3, y = 1, rule = R501,C0,M1,S34..58,B34..45,NM\no!", (1, 23), "500"),
    ("x = 3, y = 1, rule = Mine\nA!", (1, 22), "no rule of this name"),
    ("x = 3, y = 1\r\no$\r\n2o?o!", (3, 3), "unexpected '?'"),
    ("x = 3, y = 1\n2o\0\0o!", (2, 3), "unexpected '\\0'"),
    ("x = 3, y = 1\nABA!", (2, 2), "state 2, but the rule has only states 0 to 1"),
    ("x = 3, y = 1\n3B!", (2, 2), "state 2"),
    ("x = 3, y = 1\n2pA!", (2, 2), "state 25"),
    ("x = 3, y = 1, rule = /2/3\nABC!", (2, 3), "state 3"),
    ("x = 3, y = 1, rule = /2/256\nyP!", (2, 1), "state 256"),
    ("x = 3, y = 1\no0o!", (2, 2), "length 0"),
    ("x = 3, y = 1\no$12", (2, 3), "cut short"),
    ("x = 3, y = 1\n99999999999999999999999o!", (2, 1), "past the limit"),
    ("x = 3, y = 1\nb999999999999o!", (2, 2), "past the limit"),
    ("#CXRLE Pos=1\no!", (1, 1), "a position needs"),
    ("#CXRLE Gen=soon\no!", (1, 1), "a generation needs"),
    ("!a\n.O.\n.?O\nOOO", (3, 2), "unexpected '?'"),
    ("!a\n.O?\n..O\nOOO", (2, 3), "unexpected '?'"),
    (".O.\n..O\nOO%", (3, 3), "unexpected '%'"),
    ("!a\n.O.\npage two\nOOO", (3, 1), "unexpected 'p'"),
    ("#Life 1.05\n#P 1\n*", (2, 4), "a position needs"),
    ("#Life 1.05\n#R 23/39\n*", (2, 8), "cannot count 9"),
    ("#Life 1.05\n.*.\n*?*", (3, 2), "unexpected '?'"),
    ("#Life 1.05\nnothing to see", (2, 1), "unexpected 'n'"),
    ("#Life 1.06\n0 0\n1", (3, 1), "a position needs"),
    ("#Life 1.06\n0 0\n1 2 3", (3, 1), "a position needs"),
    ("#Life 1.06\n0 0\nand then\n1 2", (3, 1), "a position needs"),
    ("[M2]\n4 2 0 0 0\n*$", (2, 1), "node 2 is used before"),
    ("[M2]\n*$\n5 1 0 0 0", (3, 1), "cannot be part of level 5"),
    ("[M2]\n*$\n4 1 0", (3, 6), "four parts"),
    ("[M2]\n*********$", (2, 9), "up to 8 cells"),
    ("[M2]\n*$\n.*$\n4 0 2 0 0", (4, 1), "cut short"),
    ("[M2]\n1 0 2 0 0", (2, 5), "state 2"),
    ("[[0,1],[0]]", (1, 8), "this row has 1 cell, but the first has 2"),
    ("[[0,1],\n[0,2]]", (2, 4), "state 2"),
    ("[[0,1],[0,", (1, 11), "cut short"),
    ("[[NaN,0]]", (1, 3), "unexpected 'N'"),
    ("See [[Glider]] and [[ ZOOM 4 ]]", (1, 1), "not a pattern"),
    ("[[1.5]]", (1, 3), "not a whole number"),
    ("[[]]", (1, 2), "cannot be empty"),
    ("xs5_33", (1, 1), "a shape of 4 live cells"),
    ("xq4_", (1, 1), "a shape of 0 live cells"),
    ("xp2_7y", (1, 6), "a y must be followed"),
    ("yl144_1_16_afb5", (1, 1), "holds no shape"),
];

#[test]
fn faults_name_their_line_column_and_cause() {
    for &(text, (line, column), cause) in FAULTS {
        let message = read(text.as_bytes(), None).expect_err(text).to_string();
        assert!(
            message.starts_with(&format!("line {line}, column {column}: ")) && message.contains(cause),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn padding_may_follow_a_gzip_member_but_a_broken_member_may_not() {
    let first = gzipped(b"#Life 1.06\n0 0\n");
    let second = gzipped(b"1 0\n");
    for padding in [&[0][..], &[0; 10], &[0; 70_000], b"\nsent by mail\n"] {
        assert_eq!(parsed([&first, &second, padding].concat()).body().population(), 2);
    }
    for length in 1..second.len() {
        assert!(refusal([&first, &second[..length]].concat()).contains("cut short"), "{length}");
    }
    let mut bent = second.clone();
    bent[second.len() - 8] ^= 1;
    assert!(refusal([first, bent, vec![0; 20]].concat()).contains("matching checksum"));
}

#[test]
fn damage_to_a_packed_file_is_never_a_board() {
    let mut bent = gzipped(b"x = 3, y = 1\n3o!");
    let at = bent.iter().position(|&byte| byte == b'o').unwrap();
    bent[at - 1] = b'4';
    assert!(read(bent.as_slice(), None).unwrap_err().to_string().contains("gzip data is damaged"));
    for whole in [gzipped(b"x = 3, y = 1\n3o!"), png(png::ColorType::Grayscale, 2, &[0, 255, 255, 255])] {
        for length in 4..whole.len() {
            assert!(read(&whole[..length], None).unwrap_err().to_string().contains("cut short"), "{length}");
        }
    }
    assert!(
        read(png(png::ColorType::Grayscale, 2, &[9; 4]).as_slice(), None)
            .unwrap_err()
            .to_string()
            .contains("one shade")
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(
        text in "(x ?= ?|,y=|, rule = |B3/S23|:T|#CXRLE |Pos=|#[rPRG] |\\[M2\\]\n|#Life 1.05\n|\\[\\[|xs4_|<br>|\\[code\\]|&#9;|[0-9]{1,3}|[bo$!,.*O`é…>#\\]\n\r -]){0,20}",
    ) {
        if let Err(error) = read(text.as_bytes(), None) {
            let lines = text.matches(['\n', '\r']).count() as u64 + 1;
            prop_assert!(matches!(error, ReadError::At { line, .. } if line <= lines), "{}", error);
        }
    }
}
