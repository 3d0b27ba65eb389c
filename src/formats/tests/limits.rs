//! Files that go on and on, and text that tries to be more than text.

use super::*;
use std::io::Read;

/// Some text, and then another over and over for ever.
fn endless(start: &'static str, again: &'static str) -> impl Read {
    struct Again(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Again {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.iter_mut().zip(&mut self.0).for_each(|(place, byte)| *place = byte);
            Ok(buffer.len())
        }
    }
    start.as_bytes().chain(Again(again.bytes().cycle()))
}

#[test]
fn endless_text_is_refused() {
    for (start, again, cause) in [
        ("x = 1, y = 1\no", " ", "blank space is past the limit"),
        ("#C ", "word ", "text around the cells is past the limit"),
        ("#Life 1.06\n0 0\n", "THE END\n", "text around the cells is past the limit"),
        ("x = 1, y = 1\n", "999999o$", "occupied tiles"),
        ("[M2]\n", "$\n", "no other has used yet"),
    ] {
        assert!(read(endless(start, again), None).unwrap_err().to_string().contains(cause), "{start}");
    }
}

#[test]
fn nesting_and_depth_have_limits() {
    let thrice = gzipped(&gzipped(&gzipped(b"3o!")));
    let deep: String = (4..4000).map(|level| format!("{level} 0 0 0 0\n")).collect();
    for (bytes, cause) in [(thrice, "limit of twice"), (format!("[M2]\n{deep}").into(), "limit of 3329")] {
        assert!(read(&bytes[..], None).unwrap_err().to_string().contains(cause));
    }
    assert!(read(endless("", "["), None).is_err() && read(endless("[[0],", "["), None).is_err());
}

#[test]
fn a_comment_stays_a_comment_when_it_is_written() {
    let cells: Pattern = GLIDER.into_iter().collect();
    let world = World::new(Rule::LIFE, Grid::Unbounded);
    for text in [
        "a<br>x = 1, y = 1<br>o!",
        "a</p>#r 23/36",
        "a\x1b[2J\u{9b}b\u{202e}c\u{2028}3o!",
        "a\rx = 1, y = 1 o!",
    ] {
        let mut comments = Comments::default();
        comments.keep(&format!("#C {text}"));
        assert!(!comments.remarks().any(|line| line.contains(crate::base::is_steering)));
        for name in ["a.rle", "a.mc", "a.cells", "a.cellarium"] {
            let file = parsed(written(name, &world, 0, &comments, &cells).0);
            assert!(
                placed(&file) == cells && file.comments.remarks().eq(comments.remarks()),
                "{text:?} in {name}"
            );
        }
    }
}

#[test]
fn every_refusal_for_size_names_its_limit() {
    let prose = |lines: usize| "Some words of prose.\n".repeat(lines);
    for (text, limit) in [
        (prose(13) + ".O.\n..O\nOOO", "limit of 12 lines"),
        (prose(20_000) + "x = 1, y = 1\no!", "limit of 256 KiB"),
        ("[[[0,1],[1,0]]]".into(), "limit of 2 deep"),
        ("x = 99999999999999999999, y = 1\no!".into(), "limit of 10^18"),
        ("[M2]\n*$\n4 99999999999 0 0 0".into(), "limit of 2^28 nodes"),
        ("(1, 2), ".repeat(10_000), "limit of 64 KiB"),
        ("0 0\n5 5\n9999999999999999999 0".into(), "limit of 10^18"),
    ] {
        assert!(refusal(&text).contains(limit), "{limit}: {}", refusal(&text));
    }
    assert_eq!(parsed(prose(12) + ".O.\n..O\nOOO").body().population(), 5);
}

#[test]
fn empty_space_that_is_spelled_out_is_the_same_as_a_count() {
    let spelled = format!("x = 0, y = 0\no2${}3.{}o!", "$".repeat(200_000), ".".repeat(200_000));
    assert_eq!(parsed(spelled.as_bytes()).cells, parsed(b"x = 0, y = 0\no200002$200003bo!").cells);
}
