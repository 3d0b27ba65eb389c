//! What each format can say.

use super::*;
use crate::life::Edges;
use png::ColorType;

fn states(bytes: impl AsRef<[u8]>) -> Vec<(Cell, u8)> {
    let mut states: Vec<_> = placed(&parsed(bytes)).states().collect();
    states.sort_by_key(|&((x, y), _)| (y, x));
    states
}

fn cells(bytes: impl AsRef<[u8]>) -> Vec<Cell> {
    states(bytes).into_iter().map(|(cell, _)| cell).collect()
}

#[test]
fn bodies_are_placed_as_in_golly() {
    let headers = [(3, 3), (4, 2), (1, 1), (7, 5), (0, 0), (9, 1)];
    for ((width, height), top_left) in
        [((8, 8), (-4, -4)), ((7, 7), (-3, -3)), ((8, 6), (-4, -3)), ((7, 5), (-3, -2))]
    {
        let grid = Grid::Bounded(Size { width, height }, Edges::Torus);
        let corners = headers.map(|(width, height)| {
            PatternFile { declared: Some(Size { width, height }), ..PatternFile::default() }.corner_on(grid)
        });
        assert_eq!(
            corners,
            [(-1, -1), (-2, -1), (0, 0), (-3, -2), top_left, top_left].map(Point::from),
            "{grid}"
        );
    }
    assert_eq!(cells("#r 23/3:T8,8\nx = 3, y = 3\no!"), [(0, 0)]);
}

#[test]
fn the_extension_gives_position_and_generation_only_at_the_top() {
    let file =
        parsed("#CXRLE Pos=-7,9\n#CXRLE Gen=123456789012345678901234567890\nx=1,y=1,rule=23/36:P8, 6\no!");
    assert_eq!(file.position, Some((-7, 9).into()));
    assert_eq!(file.generation.to_string(), "123456789012345678901234567890");
    assert_eq!(file.rule.unwrap().to_string(), "B36/S23");
    assert_eq!(file.grid, Some(Grid::Bounded(Size { width: 8, height: 6 }, Edges::Dead)));
    assert_eq!(parsed("#CXRLE Gen=-4\no!").generation, UBig::ZERO);
    assert_eq!(cells("#CXRLE Pos=4,5 Gen=2 #C joined x = 1, y = 1 o!"), [(4, 5)]);
    assert_eq!(cells("# Glider\n```\n#CXRLE Pos=4,5\no!\n```"), [(4, 5)]);
    assert_eq!(cells("[12:01] <bob> #CXRLE Pos=4,5\no!"), [(4, 5)]);
    let late = parsed("#C first\n#CXRLE Pos=5,5 Gen=3\no!");
    assert_eq!((late.position, late.generation, late.notices.len()), (None, UBig::ZERO, 1));
}

#[test]
fn the_last_rule_wins() {
    for text in [
        "x = 3, y = 1, rule = B2/S\n#r 23/36\n3o!",
        "x = 3, y = 1, rule = B2/S\no\n  #r 23/36\n2o!",
        "#r 1/1\nx = 3, y = 1, rule = B36/S23\n3o!",
        "#Life 1.05\n#R 23/36\n***",
        "#R 23/36\n#P 0 0\n***",
        "#D An old file\n#N\n#r 23/36\n#P 0 0\n***",
        "xp2_7/b36s23",
        "y = 1, x = 3, rule = B36/S23\n3o!",
        "Rule: B36/S23\nx = 3, y = 1\n3o!",
        "The rule: B2/S\nx = 3, y = 1, rules = B36/S23\n3o!",
        "#R 23/36\n***",
        "Life 1.05\n#R 23/36\n\n#P 0 0\nOOO",
        "{\"board\": [[1,1,1]], \"rule\": \"B36/S23\"}",
        "<h1>G</h1><pre>#r 23/36\nx = 3, y = 1\n3o!</pre>",
    ] {
        assert_eq!(parsed(text).rule.map(|rule| rule.to_string()).as_deref(), Some("B36/S23"), "{text}");
    }
}

#[test]
fn letters_and_their_prefixes_are_states() {
    let wanted =
        [((0, 0), 1), ((2, 0), 24), ((3, 0), 26), ((4, 0), 26), ((0, 1), 255), ((1, 1), 1), ((2, 1), 1)];
    assert_eq!(states("x = 0, y = 0, rule = /2/256\nA.X2pB$yOp\nA!"), wanted);
}

#[test]
fn a_history_keeps_its_states_unless_its_rule_is_unknown() {
    assert_eq!(states("x = 0, y = 0, rule = LifeSuper\nAF.pA!"), [((0, 0), 1), ((1, 0), 6), ((3, 0), 25)]);
    let foreign = read(&b"x = 3, y = 1, rule = MineHistory\nABC!"[..], Some(Rule::LIFE)).unwrap();
    assert_eq!(foreign.body(), [(0, 0), (2, 0)].into_iter().collect());
}

#[test]
fn a_replacement_rule_opens_what_the_files_own_cannot() {
    let rule = Rule::resolve("Star Wars").unwrap().rule;
    let file = read(&b"x = 3, y = 1, rule = Mine:T9\nABC!"[..], Some(rule.clone())).unwrap();
    assert_eq!((file.body().state((2, 0)), file.grid.unwrap().to_string()), (3, ":T9,9".into()));
    assert!(file.warnings[0].to_string().contains("\"Mine:T9\": no rule of this name"));
    assert_eq!(read(&b"[[0,3]]"[..], Some(rule)).unwrap().body().state((1, 0)), 3);
}

#[test]
fn an_empty_line_is_a_row_in_plaintext_but_not_in_life_1_05() {
    assert_eq!(cells("!a\n\nO\n!b\n\n.O"), [(0, 1), (1, 3)]);
    assert_eq!(cells("!a\n...\n.O"), [(1, 1)]);
    assert_eq!(cells("<p>.O</p>\n<p></p>\n<p>O.</p>"), [(1, 0), (0, 2)]);
    assert_eq!(cells("#P 5 5\nO\n#P –1 0\n.O"), [(0, 0), (5, 5)]);
    assert_eq!(cells("#Life 1.05\n#P -1 -2\n*\n\n.\n.*\n#P 40 0\n*"), [(-1, -2), (0, 0), (40, 0)]);
    assert_eq!(cells("…O\nO.  O"), [(3, 0), (0, 1), (4, 1)]);
}

#[test]
fn a_macrocell_lies_one_row_below_its_centre() {
    assert_eq!(cells("[M2]\n*$\n4 0 0 0 1"), [(0, 1)]);
    assert_eq!(cells("[M2]\n*$\n\n4 1 0 0 0"), [(-8, -7)]);
    assert_eq!(cells("[M2]\n*......*$"), [(-4, -3), (3, -3)]);
    assert_eq!(states("[M2]\n#R /2/3\n1 0 1 2 0\n2 0 0 0 1"), [((1, 1), 1), ((0, 2), 2)]);
    assert_eq!(parsed("[M2]\n#G 1,000\n").generation, UBig::from(1000u16));
    let deep: String = (4..100).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    assert_eq!(cells(format!("[M2]\n*$\n{deep}100 0 0 0 97")), [(0, 1)]);
}

#[test]
fn a_matrix_is_a_dead_edged_board_of_its_own_size() {
    let text = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]";
    assert_eq!(parsed(text).grid.unwrap().to_string(), ":P3,4");
    assert_eq!(cells(text), GLIDER.map(|(x, y)| (x - 1, y - 2)));
}

#[test]
fn an_apgcode_has_bands_and_gaps() {
    assert_eq!(cells("xs4_33"), [(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(cells("xp2_1w1x1y01yz1zz0g"), [(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (1, 14)]);
    assert_eq!(parsed("XQ4_153").comments.name(), Some("xq4_153"));
    assert!(
        ["xq4_153", "xp2_7/b36s23", "https://example.org/object/xp2_7/b3s23"].into_iter().all(is_apgcode)
    );
    assert!(!["xq4_153.rle", "my_xq4_153", "xq_1", "folder/xq4_153"].into_iter().any(is_apgcode));
    for rule in ["B3/S23", "B36/S23", "B2/S", "B/S23", "B2-a/S12", "B13/S13V", "MAPAAD/fw"] {
        let rule = Rule::resolve(rule).unwrap().rule;
        assert_eq!(parsed(with_rule("xp2_7", &rule)).rule.unwrap_or(Rule::LIFE), rule);
    }
}

#[test]
fn what_a_save_over_the_file_would_destroy_is_noted() {
    for (text, unread) in [
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", &[Unread::SecondPattern][..]),
        ("[[1]]\n[[1,1]]", &[Unread::SecondPattern]),
        ("A title\nx = 1, y = 1\no!", &[Unread::Prose]),
        ("!a\nOO\n\nFound by chance", &[Unread::Prose]),
        ("{\"board\": [[1]], \"seed\": 4}", &[Unread::Prose]),
        ("[M2]\n#FRAME 0\n*$\n4 1 0 0 0", &[Unread::EarlierFrames]),
        ("#N a\nx = 1, y = 1\no! Found by chance,\non a Monday.", &[]),
    ] {
        assert_eq!(parsed(text).unread, unread, "{text}");
    }
    let comments = parsed("x = 2, y = 1\no\n#C amid\no! Found by chance,\non a Monday.").comments;
    assert_eq!(comments.remarks().collect::<Vec<_>>(), ["amid", "Found by chance,", "on a Monday."]);
}

#[test]
fn an_image_is_ink_on_paper_or_lights_in_the_dark() {
    let glider = |width: i64, live: &[u8], dead: &[u8]| -> Vec<u8> {
        Rect::new(0, 0, width, 3)
            .cells()
            .flat_map(|cell| if GLIDER.contains(&cell) { live } else { dead })
            .copied()
            .collect()
    };
    for (colour, width, live, dead, which) in [
        (ColorType::Grayscale, 3, &[0][..], &[255][..], "dark"),
        (ColorType::Rgb, 9, &[150, 170, 200], &[255, 250, 240], "dark"),
        (ColorType::Rgb, 12, &[90, 230, 200], &[10, 10, 30], "light"),
        (ColorType::Rgba, 3, &[255; 4], &[0; 4], "opaque"),
    ] {
        let bytes = png(colour, width as u32, &glider(width, live, dead));
        assert_eq!(cells(&bytes), GLIDER);
        assert!(parsed(bytes).notices[0].to_string().contains(which));
    }
}

#[test]
fn name_author_and_comments_are_kept_as_plain_text() {
    for text in [
        &b"#N Caf\xc3\xa9\n#O Me\n#R 1 2\n#C a<b> [i]\x1b\no!\n#C after"[..],
        b"!Name: Caf\xc3\xa9\n! Author: Me\n!a<b> [i]\x1b\nO\n!after",
        b"#Life 1.05\n#D Name: Caf\xc3\xa9\n#D Author: Me\n#D a<b> [i]\x1b\n*\n#C after",
    ] {
        let comments = parsed(text).comments;
        assert_eq!((comments.name(), comments.author()), (Some("Café"), Some("Me")));
        assert_eq!(comments.remarks().map(str::trim).collect::<Vec<_>>(), ["a<b> [i]", "after"]);
    }
}

#[test]
fn whatever_was_guessed_or_passed_over_gets_a_notice() {
    for (text, notice) in [
        ("x = 3, y = 1\nozo!", "'z' was read as a live cell"),
        ("x = 3, y = 1\nOBO!", "B and O were read as b and o"),
        ("x = 0, y = 0\n!", "no live cells"),
        ("#Life 1.06\n", "no live cells"),
        ("1 2\n3 4", "no header"),
        (".O.\n..O\nOOO\nThe end", "from line 4 on"),
        ("x = 3, y = 1, rule = highlife\n3o!", "\"highlife\" was taken for the rule B36/S23"),
        ("!c\nZZ\n..O\nOOO", "\"ZZ\", just above the cells"),
        ("rule = B36/S23\n3o!", "taken from the text around"),
        ("[[1]]\n[[1,1]]", "more than one pattern"),
        ("xs4_33\nxp2_7", "more than one pattern"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "more than one pattern"),
    ] {
        let notices = parsed(text).notices;
        assert!(notices.len() == 1 && notices[0].to_string().contains(notice), "{text:?}: {notices:?}");
    }
    assert_eq!(parsed("x = 3, y = 3\nbo$2bo$3o").notices, []);
}
