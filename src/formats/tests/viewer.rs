//! Labels and the opening view in LifeViewer's scripts, and comments as users edit them.

use crate::formats::{Comments, Viewing, read};
use crate::life::Point;

fn comments(lines: &str) -> Comments {
    read(format!("{lines}\nx = 1, y = 1\no!").as_bytes(), None).unwrap().comments
}

fn labels(comments: &Comments) -> Vec<(String, String)> {
    comments.labels().into_iter().map(|label| (label.cell.to_string(), label.text)).collect()
}

#[test]
fn labels_are_read_wherever_a_script_has_them() {
    let found = comments(
        "#C LABEL 9 9 4 \"prose\"\n#C [[ COLOR LABEL Red LABEL 1 -2 4 \"a\\nb ]] ##1\"\n#C LABELT 5 9 0 LABEL 2.5 3 8 FIXED \"two\n#C lines\" ]]",
    );
    assert_eq!(
        labels(&found),
        [("1, -2", "a\nb ]] #1"), ("2, 3", "two lines")].map(|(at, text)| (at.into(), text.into()))
    );
    let [first, second] = &found.labels()[..] else { unreachable!() };
    assert_eq!((&first.generations, &second.generations, second.beyond), (&None, &Some(5..=9), [0.5, 0.0]));
    for broken in
        ["LABEL", "LABEL 1 2 3 \"", "LABEL 1 2 3 \"open", "LABEL x y 3 \"a\"", "LABEL inf NaN 3 \"a\""]
    {
        assert_eq!(comments(&format!("#C [[ {broken} ]]")).labels(), [], "{broken}");
    }
}

#[test]
fn a_label_is_moved_added_and_removed_without_a_change_to_anything_else() {
    let old = comments("#C Größe\n#C [[ GRID  LABEL 1 2.5 4 \"a\" LABELT 1 2 0 STOP 9 ]]")
        .placed_at((10, 10).into());
    let moved = old.counted_from(&(-90, 11).into());
    assert_eq!(moved.with_hashes(), "#C Größe\n#C [[ GRID  LABEL 101 1.500 4 \"a\" LABELT 1 2 0 STOP 9 ]]\n");
    assert_eq!(moved.labels(), old.labels());
    let more = old.with_label(&Point::ORIGIN, 8, "say \"PASTE\" ]] #N").unwrap();
    assert_eq!(labels(&more)[1], ("0, 0".into(), "say “PASTE” ]] #N".into()));
    assert_eq!((&more.labels()[1].generations, more.without_label(1)), (&None, old.clone()));
    assert_eq!(
        old.without_label(0).remarks().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "),
        "Größe [[ GRID LABELT 1 2 0 STOP 9 ]]"
    );
    let timed = comments("#C [[ LABELT 1 2 0 LABEL 1 2.5 4 FIXED \"two words\" ]]")
        .with_label_text(0, "new")
        .unwrap();
    assert_eq!(timed.with_hashes(), "#C [[ LABELT 1 2 0 LABEL 1 2.5 4 FIXED \"new\"  ]]\n");
    assert!(comments("#C [[ \"no end").with_label(&Point::ORIGIN, 1, "a").is_err());
}

#[test]
fn the_opening_view_is_what_comes_before_any_waypoint() {
    let found =
        comments("#C [[ X -9 Y 2.5 Z -4 \"STEP 3\" STEP 8 GPS 12 THEME 6 T 100 X 50 ZOOM 9 THEME Fire ]]")
            .viewing();
    let wanted = Viewing {
        x: Some(-9.0),
        y: Some(2.5),
        zoom: Some(0.25),
        step: Some(8),
        rate: Some(12),
        theme: Some("Inverse"),
    };
    assert_eq!(found, wanted);
    assert_eq!(comments("#C ZOOM 4 [[ ZOOM 0 X NaN STEP 0 THEME 99 GPS ]]").viewing(), Viewing::default());
}

#[test]
fn edited_comments_come_back_as_typed_or_are_refused() {
    let edited = |text: &str| Comments::default().rewritten(text, text, &format!("{text}\n\n  indented"));
    for text in [
        "Größe",
        "x = 3, y = 3",
        "rule = B36/S23",
        "#CXRLE Pos=5,5",
        "bo$2bo$3o!",
        "@RULE Mine",
        "Name: other",
    ] {
        let found =
            comments(edited(text).unwrap_or_else(|why| panic!("{text}: {why}")).with_hashes().trim_end());
        assert_eq!((found.name(), found.author()), (Some(text), Some(text)));
        assert_eq!(found.remarks().collect::<Vec<_>>(), [text, "", "  indented"]);
    }
    assert!(edited("[[ PASTE 3o! 0 0 ]]").is_ok());
    assert!(
        edited(&crate::formats::Stamp::Edited.text()).unwrap_err().contains("would not be read as a comment")
    );
    assert!(edited(&"long ".repeat(100_000)).unwrap_err().contains("1 MiB"));
}
