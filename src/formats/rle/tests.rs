use super::*;
use crate::life::{Cell, Edges, Grid, Pattern, Rect, Rule, Size, Soup};
use crate::testing::seeded;
use proptest::prelude::*;

const GLIDER: [Cell; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn parsed(text: &str) -> PatternFile {
    read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn written(cells: &Pattern, generation: u128, comments: &[String]) -> String {
    let heading = Heading { rule: "B3/S23", generation, bounds: cells.bounds(), comments };
    let mut writer = Writer::new(Vec::new(), &heading).unwrap();
    writer.add(cells).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn a_glider_is_a_glider_however_it_was_saved() {
    let clean = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    let utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(to_bytes).collect();
    let mut files: Vec<Vec<u8>> = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    files.push([b"#O Andr\xe9\n", clean.as_bytes()].concat());
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{a0}"),
        clean.replace('\n', " "),
        format!("\u{feff}{clean}"),
        format!("My first glider\n\n{clean}Posted yesterday."),
        format!("#P 10 20\n{clean}"),
        format!("#Life is fun\n{clean}"),
        format!("#C {}\n{clean}", "long ".repeat(40_000)),
        "  X=3,Y=3,Rule=b3/s23, color = red\n  bo$2b\n#C aside\n o$03o".into(),
        "x = 0, y = 0\n.A$2.x$3\no!".into(),
        "bo$2bo$3o".into(),
        "#C no header\nbo\n$2bo$3o!".into(),
    ];
    files.extend(texts.map(String::into_bytes));
    for bytes in files {
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(80)]);
        let file = read(bytes.as_slice()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(file.cells, GLIDER.into_iter().collect(), "{text:?}");
        assert_eq!(file.rule.unwrap_or(Rule::LIFE), Rule::LIFE, "{text:?}");
    }
}

#[test]
fn the_extension_gives_position_and_generation_only_at_the_top() {
    let file =
        parsed("#CXRLE Pos=-7,9\n#CXRLE Gen=123456789012345678901234567890\nx=1,y=1,rule=23/36:P8,6\no!");
    assert_eq!((file.position, file.generation), (Some((-7, 9)), 123_456_789_012_345_678_901_234_567_890));
    assert_eq!(file.rule.unwrap().to_string(), "B36/S23");
    assert_eq!(file.grid, Some(Grid::Bounded(Size { width: 8, height: 6 }, Edges::Dead)));
    assert_eq!(parsed("#CXRLE Gen=-4\no!").generation, 0);

    let late = parsed("#C first\n#CXRLE Pos=5,5 Gen=3\no!");
    assert_eq!((late.position, late.generation, late.notices.len()), (None, 0, 1));
}

#[test]
fn a_grid_from_a_rule_line_centres_nothing() {
    let file = parsed("#r 23/3:T8,8\nx = 3, y = 3\n3o!");
    assert_eq!(file.corner_on(file.grid.unwrap()), (0, 0));
}

#[test]
fn the_last_rule_wins() {
    for text in ["x = 3, y = 1, rule = B2/S\n#r 23/36\n3o!", "#r 1/1\nx = 3, y = 1, rule = B36/S23\n3o!"] {
        assert_eq!(parsed(text).rule.unwrap().to_string(), "B36/S23");
    }
}

#[test]
fn a_mark_that_golly_drops_is_alive_with_a_notice() {
    let file = parsed("x = 3, y = 1\nozo!");
    assert_eq!((file.cells.population(), file.notices.len()), (3, 1));
}

#[test]
fn comments_are_kept_as_plain_text() {
    let file = read(&b"#N Caf\xe9\n#C red\x1b[31m\n#R 1 2\no!"[..]).unwrap();
    assert_eq!(file.comments, ["#N Café", "#C red [31m"]);
}

#[test]
fn a_file_that_stops_early_gets_a_notice() {
    assert!(parsed("x = 3, y = 3\nbo$2b").notices[0].contains("row 2 of 3"));
    assert_eq!(parsed("x = 3, y = 3\nbo$2bo$3o").notices, [""; 0]);
}

#[test]
fn faults_name_their_line_column_and_cause() {
    for (text, wanted) in [
        ("", "line 1, column 1: the file ends before any cells"),
        ("#C only a comment\n", "line 2, column 1: the file ends before any cells"),
        ("x = 3, y = 3\n", "line 2, column 1: the file ends before any cells"),
        ("#C hi\n Dear reader,\n3o!", "line 2, column 2: this is not an RLE pattern"),
        ("x = 3, y = 1, rule = B3/S23:T8, 6\n3o!", "line 1, column 33: the header must"),
        ("x = 3, y = 1, rule = B36/ 23\n3o!", "line 1, column 27: the header must"),
        ("x = 3, y = z\no!", "line 1, column 12: the header must"),
        ("x = 3, y = 1, rule = B9/S\no!", "line 1, column 22: rule \"B9/S\": a cell has 8"),
        ("x = 3, y = 1, rule =\no!", "line 1, column 21: rule \"\": the rule is empty"),
        ("x = 3, y = 1\r\no$\r\n2o?o!", "line 3, column 3: unexpected '?'"),
        ("x = 3, y = 1\nABA!", "line 2, column 2: 'B' marks a state"),
        ("x = 3, y = 1\n2pA!", "line 2, column 2: 'p' marks a state"),
        ("x = 3, y = 1\no0o!", "line 2, column 2: a run cannot"),
        ("x = 3, y = 1\no$12", "line 2, column 3: a count must be followed"),
        ("x = 3, y = 1\n99999999999999999999999o!", "line 2, column 1: the pattern reaches past the limit"),
        ("x = 3, y = 1\nb999999999999o!", "line 2, column 2: the pattern is past the limit"),
        ("#CXRLE Pos=1\no!", "line 1, column 1: #CXRLE needs Pos"),
        ("#CXRLE Gen=soon\no!", "line 1, column 1: #CXRLE needs Gen"),
        ("[M2] (golly)\n*$", "line 1, column 1: this looks like a macrocell file"),
        ("!Name: Block\nOO\nOO", "line 1, column 1: this looks like a plaintext pattern"),
        ("#Life 1.06\n0 0\n", "line 1, column 1: this looks like a Life 1.05 or 1.06 file"),
    ] {
        let message = read(text.as_bytes()).expect_err(text).to_string();
        assert!(message.starts_with(wanted), "{text:?}: {message}");
    }
}

#[test]
fn the_written_form_is_gollys() {
    let cells: Pattern = [(-1, -2), (40, -2), (0, 1)].into_iter().chain((1..=40).map(|x| (x, 1))).collect();
    let wanted = "#CXRLE Pos=-1,-2 Gen=7\n#N Two\nx = 42, y = 4, rule = B3/S23\no40bo3$b41o!\n";
    assert_eq!(written(&cells, 7, &["#N Two".into()]), wanted);
    assert_eq!(written(&Pattern::default(), 0, &[]), "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back(
        (left, top, width, height) in (-99..99i64, -99..99i64, 1..600i64, 1..600i64),
        density in prop_oneof![Just(0.001), Just(0.99), 0.0..1.0],
        generation in 0..3u128,
    ) {
        let cells = Soup::new(density, 1).unwrap().pattern(Rect::new(left, top, width, height));
        let text = written(&cells, generation, &[]);
        prop_assert!(text.lines().all(|line| line.len() <= 70));
        let file = parsed(&text);
        prop_assert_eq!(file.generation, generation);
        prop_assert_eq!(file.cells.shifted(file.position.unwrap()), cells);
    }

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(
        text in "(x ?= ?|,y=|, rule = |B3/S23|:T|#CXRLE |Pos=|Gen=|#r |[0-9]{1,3}|[bo$!,é\n\r -]){0,30}",
    ) {
        if let Err(error) = read(text.as_bytes()) {
            let lines = text.matches(['\n', '\r']).count() as u64 + 1;
            prop_assert!(matches!(error, ReadError::At { line, .. } if line <= lines), "{}", error);
        }
    }
}
