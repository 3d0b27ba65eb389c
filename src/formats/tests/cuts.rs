//! Files that have been cut short.

use super::*;
use crate::life::Soup;

#[test]
fn an_rle_without_its_end_is_refused_where_it_shows_that_more_is_missing() {
    for (text, sign) in [
        ("x = 3, y = 3\nbo$2b", "row 2 of 3"),
        ("x = 3, y = 3\nbo$2bo$", "row 2 of 3"),
        ("#r 23/3:T9\nx = 3, y = 3\nbo$2bo", "row 2 of 3"),
        ("x = 9, y = 2\nbo$3o", "no row is longer than 3 of 9"),
        ("x = 9, y = 2\n9o$o3b", "last row breaks off"),
        ("#CXRLE Pos=0,0\nx = 9, y = 2\n9o$o", "last row breaks off"),
    ] {
        assert!(refusal(text).contains("cut short") && refusal(text).contains(sign), "{}", refusal(text));
    }
    for whole in ["x = 3, y = 3\n3o$o$bo", "x = 3, y = 3\n3o$o$bob\n", "x = 3, y = 3\n3o$o$bo$", "3o$o$bo"] {
        assert_eq!(parsed(whole).body().population(), 5, "{whole}");
    }
}

#[test]
fn no_cut_of_a_saved_file_opens_as_another_pattern() {
    let comments = parsed("#N Soup\n#C Some words\no!").comments;
    for (rule, name) in [("Life", "a.rle"), ("Life", "a.mc"), ("/2/3", "a.rle"), ("/2/3", "a.mc")] {
        let world = World::new(crate::life::Rule::resolve(rule).unwrap().rule, Grid::Unbounded);
        let cells = Soup::new(0.2, 1).unwrap().pattern(Rect::new(-9, -9, 50, 18));
        let whole = written(name, &world, 0, &comments, &cells).0;
        for start in (0..whole.len()).map(|length| &whole[..length]) {
            // Whole lines with no node among them are how an empty board is saved.
            let is_right = |file: PatternFile| {
                placed(&file) == cells || (file.body().is_empty() && start.ends_with(b"\n"))
            };
            assert!(read(start, None).map_or(true, is_right), "{}", String::from_utf8_lossy(start));
        }
    }
}

#[test]
fn a_macrocell_of_gollys_shows_a_cut_in_its_comments_or_its_first_leaf() {
    for text in [
        "[M2] (golly 4.2)\n#R B3/S23\n#C A ver",
        "[M2] (golly 4.2)\n#R B3/S23\n.*$..",
        "[M2] (golly 4.2)\n**$\n",
    ] {
        assert!(refusal(text).contains("cut short"), "{text}");
    }
}
