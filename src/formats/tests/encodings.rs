//! Text that is not UTF-8, and has no byte-order mark to say what it is.

use super::messy::{CLEAN, utf16};
use super::*;

/// Beside the clean file of each format: what places cells or states a rule, and what has no header.
const OTHERS: [&str; 17] = [
    "#CXRLE Pos=-4,5 Gen=3\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!\n",
    "#r 23/36\nx = 3, y = 3\nbo$2bo$3o!\n",
    "bo$2bo$\n3o$\n2o!\n",
    "!Rule: B36/S23\n\n...\n.O.\n\nOOO\n",
    ".O.\n..O\nOOO\n",
    "Glider\n\n.#.\n..#\n\n###\n#.#\n",
    "#.#\n\n.#.\n###\n",
    "  *\n   *\n ***\n",
    "3 3\n0 1 0\n0 0 1\n1 1 1\n",
    "false,true,false\nfalse,false,true\ntrue,true,true\n",
    "□■□\n□□■\n■■■\n",
    "#Life 1.05\n#R 23/36\n#P -3 4\n.*\n#P 9 9\n**\n",
    "y,x\n1,0\n2,1\n5,7\n",
    "(1, 0)\n(2, 1)\n(5, 7)\n",
    "[M2] (test)\n#R B36/S23\n#G 12\n.*$\n4 0 1 0 1\n",
    "xp2_7/b36s23\n",
];

fn board(file: &PatternFile) -> impl PartialEq + use<> {
    (placed(file), file.rule.clone().unwrap_or(Rule::LIFE), file.grid, file.generation.clone())
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|found| found as u8).collect()
}

#[test]
fn a_comment_in_another_encoding_costs_no_cell_and_is_not_saved_over_unasked() {
    for clean in CLEAN {
        let file = parsed(latin_1(clean));
        assert!(board(&file) == board(&parsed(clean)), "{clean}");
        assert_eq!((file.comments.name(), file.unread), (Some("Caf\u{fffd}"), vec![Unread::NotUtf8]));
        // Once it has been saved, nothing more is lost.
        assert_eq!(parsed(clean.replace('é', "\u{fffd}")).unread, []);
    }
    assert_eq!(
        parsed(b"#C a\n#N Caf\xe9 \xe9\no!").notices[0].to_string(),
        "bytes that are not UTF-8, from line 2, column 7 on, were read as \u{fffd}"
    );
    for text in [
        &b"#C \xcf\xeb\xe0\xed\xe5\xf0\nbo$2bo$3o!"[..],
        b"\xcf\xeb\xe0\xed\xe5\xf0\nx = 3, y = 3\nbo$2bo$3o!\xff\n\xe2\x80",
        b"!\xcf\xeb\xe0\n.O\n!\xf0\x9f\n..O\nOOO",
        b"# \xcf\xeb\xe0\n.O\n..O\nOOO",
        b"\xef\xbb\xbf#C cut \xe2\nbo$2bo$3o!",
        b"Planeur \xe0 cinq cellules\n\n.O.\n..O\nOOO\n\nTrouv\xe9 en 1970",
        b"#C Rule\xa0B36/S23 works too\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    ] {
        let file = parsed(text);
        assert!(
            file.body() == GLIDER.into_iter().collect() && file.unread.contains(&Unread::NotUtf8),
            "{text:?}"
        );
    }
}

#[test]
fn bytes_that_may_be_cells_are_refused_at_their_place() {
    for (text, place) in [
        (&b"x = 3, y = 3\nbo$2b\xefo$3o!"[..], "2, column 6"),
        (b"x = 3,\xa0y = 3\nbo$2bo$3o!", "1, column 7"),
        (b"\xb7\x95\xb7\n\xb7\xb7\x95\n\x95\x95\x95", "1, column 1"),
        (b"\xb7O\xb7\n\xb7\xb7O\nOOO", "1, column 1"),
        (b"!a\n\x85\n\nOO.\nO.O", "2, column 1"),
        (b"!a\nOO.\nO.O\n\n\x85\x85O", "5, column 1"),
        (b"!a\nOO.\nO.O\nThe end\n\x95\x95", "5, column 1"),
        (b"#Life 1.05\n#P \x961 0\n***", "2, column 4"),
        (b"#\xc3XRLE Pos=4,5\nx = 1, y = 1\no!", "1, column 2"),
        (b"xq4_15\xa03", "1, column 7"),
    ] {
        let wanted = format!("line {place}: {}", Fault::NotUtf8);
        assert_eq!(refusal(text), wanted, "{:?}", String::from_utf8_lossy(text));
    }
}

#[test]
fn a_stray_byte_anywhere_gives_the_same_board_or_is_named() {
    let mut wrong = Vec::new();
    for clean in CLEAN.into_iter().chain(OTHERS) {
        let wanted = board(&parsed(clean));
        let bytes = clean.as_bytes();
        let added = (0..=bytes.len()).map(|at| (at, at));
        let for_a_blank = clean.match_indices(' ').map(|(at, _)| (at, at + 1));
        for (end, start) in added.chain(for_a_blank) {
            let text = [&bytes[..end], b"\xa0", &bytes[start..]].concat();
            let outcome = read_whole(&text);
            let is_right = match &outcome {
                Ok(file) => board(file) == wanted && file.unread.contains(&Unread::NotUtf8),
                Err(message) => message.starts_with("line ") && message.contains("not UTF-8"),
            };
            if !is_right {
                wrong.push(format!("{:?}: {:?}", String::from_utf8_lossy(&text), outcome.err()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_comment_that_had_such_bytes_opens_again_once_it_is_saved() {
    let file =
        parsed(b"#C \xa0XRLE Pos=1,1\n#C Rule\xa0B36/S23\n#C \xb7\xb7\nx = 1, y = 1, rule = B3/S23\no!");
    for name in ["a.rle", "a.mc", "a.cells", "a.cellarium"] {
        let again = parsed(written(name, &world("Life"), 0, &file.comments, &file.body()).0);
        assert_eq!(
            (placed(&again), &again.comments, again.unread),
            (file.body(), &file.comments, vec![]),
            "{name}"
        );
    }
}

#[test]
fn utf_16_without_its_mark_is_refused_by_name() {
    for clean in CLEAN.into_iter().chain(OTHERS).chain(["OOO\nOOO", "11\n11", "3o!", "⬜⬛⬜\n⬜⬜⬜"])
    {
        for text in [clean.to_owned(), clean.replace('\n', "\r\n")] {
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let message = refusal(utf16(&text, to_bytes));
                assert!(message.contains("UTF-16 without a byte-order mark"), "{text:?}: {message}");
            }
        }
    }
}

#[test]
fn a_byte_order_mark_that_is_spelled_out_costs_no_first_line() {
    for clean in ["bo$2bo$\n3o$3o!", "OO\nOO\nOO", "#P 3 4\n.*\n**", ".O.\n..O\nOOO", "0,1\n1,1\n0,1"] {
        assert!(board(&parsed(format!("ï»¿{clean}"))) == board(&parsed(clean)), "{clean}");
    }
}
