//! What is written reads back, and what cannot is named.

use super::*;
use crate::life::Soup;
use crate::testing::{any_rule, seeded};
use proptest::prelude::*;

fn comments() -> Comments {
    parsed("#N Two\n#O Me\n#C  indented\n#C\n#G 5\no!").comments
}

fn text_of(name: &str, rule: &str, generation: u128, cells: &Pattern) -> (String, String) {
    let world = world(rule);
    let comments = parsed("#N Two\no!").comments;

    let (bytes, lost) = written(name, &world, generation, &comments, cells);
    (String::from_utf8(bytes).unwrap(), lost.unwrap_or_default())
}

#[test]
fn each_format_has_its_usual_form_and_says_what_it_loses() {
    let cells: Pattern = [(-1, -2), (0, 0), (1, 0)].into_iter().collect();
    for (name, rule, generation, wanted, lost) in [
        ("a.rle", "Life", 7, "#CXRLE Pos=-1,-2 Gen=7\n#N Two\nx = 3, y = 3, rule = B3/S23\no2$b2o!\n", ""),
        ("a.RLE", "/2/3", 0, "#CXRLE Pos=-1,-2\n#N Two\nx = 3, y = 3, rule = /2/3\nA2$.2A!\n", ""),
        ("a.cells", "Seeds", 0, "!Name: Two\n!Rule: B2/S\nO\n.\n.OO\n", "the position"),
        (
            "a.lif",
            "Life:T9",
            1,
            "#Life 1.06\n-1 -2\n0 0\n1 0\n",
            "the grid (torus), the generation and the comments",
        ),
        ("a.json", "Life:P3,4", 0, "[[1,0,0],\n [0,0,0],\n [0,1,1],\n [0,0,0]]\n", "the comments"),
    ] {
        assert_eq!(text_of(name, rule, generation, &cells), (wanted.into(), lost.into()));
    }
    let (text, lost) = text_of("a.cells", "/2/3", 0, &[((0, 0), 1), ((1, 0), 2)].into_iter().collect());
    assert_eq!(
        (text.as_str(), lost.as_str()),
        ("!Name: Two\n!Rule: /2/3\nO\n", "the rule /2/3 and states above 1")
    );
    assert!(text_of("a.rle", "Life", 0, &Pattern::default()).0.ends_with("x = 0, y = 0, rule = B3/S23\n!\n"));
}

#[test]
fn a_board_too_large_to_spell_out_is_refused_but_fits_the_other_formats() {
    let cells: Pattern = [(-(10i64.pow(17)), 3), (10i64.pow(17), 10i64.pow(17))].into_iter().collect();
    let world = world("Life");
    let comments = Comments::default();
    let bounds = cells.bounds().map(Region::from);
    let generation = UBig::ZERO;
    let heading = Heading::new(&world, &generation, bounds.as_ref(), &comments);
    for name in ["a.cells", "a.json"] {
        let refusal = Writer::new(&mut Vec::new(), Target::of(Path::new(name)).unwrap(), &heading).err();
        assert!(refusal.unwrap().to_string().contains("limit of 4,294,967,296"));
    }
    for name in ["a.rle", "a.mc", "a.lif"] {
        assert_eq!(placed(&parsed(written(name, &world, 0, &comments, &cells).0)), cells, "{name}");
    }
}

#[test]
fn a_comment_that_looks_like_more_comes_back_as_a_comment() {
    let (cells, world): (Pattern, _) = (GLIDER.into_iter().collect(), world("Life"));
    for text in
        ["Name: other", " author: other", "Rule: B2/S", "rule = Mine", "B36/S23", "!Name: other", "!!"]
    {
        for name in ["", "#N Own\n"] {
            let comments = parsed(format!("#C {text}\n{name}x = 1, y = 1, rule = B3/S23\no!")).comments;
            for ending in ["a.rle", "a.mc", "a.cells", "a.cellarium"] {
                let file = parsed(written(ending, &world, 0, &comments, &cells).0);
                assert_eq!(
                    (&file.comments, file.rule.clone().unwrap_or(Rule::LIFE)),
                    (&comments, Rule::LIFE),
                    "{ending}"
                );
            }
        }
    }
    let comments = parsed("#CXRLE Pos=0,0\n#C [[ ZOOM 4\n#C PASTE 3o! 9 9 ]]\no!").comments;
    for ending in ["a.rle", "a.mc", "a.cells", "a.cellarium"] {
        let bytes = written(ending, &world, 0, &comments, &cells).0;
        assert_eq!(parsed(bytes).comments, comments, "{ending}");
    }
}

#[test]
fn a_label_never_takes_the_place_of_a_name() {
    for text in ["#D Name: other\n#N Own\no!", "#N Own\n# Name: other\no!", "!Name: Own\n!Name: other\nO"] {
        let comments = parsed(text).comments;
        assert_eq!(
            (comments.name(), comments.remarks().collect()),
            (Some("Own"), vec!["Name: other"]),
            "{text}"
        );
    }
}

#[test]
fn a_name_keeps_its_joiners_and_its_spaces() {
    let name = "👩\u{200d}🔬\u{3000}می\u{200c}رود\u{a0}❤\u{fe0f}";
    let (cells, world): (Pattern, _) = (GLIDER.into_iter().collect(), world("Life"));
    let comments = parsed(format!("#N {name}\no!")).comments;
    for ending in ["a.rle", "a.mc", "a.cells", "a.cellarium"] {
        let bytes = written(ending, &world, 0, &comments, &cells).0;
        assert_eq!(parsed(bytes).comments.name(), Some(name), "{ending}");
    }
}

#[test]
fn a_long_comment_is_folded_and_loses_no_word() {
    let (cells, world): (Pattern, _) = (GLIDER.into_iter().collect(), world("Life"));
    for (piece, joint) in [("word ", " "), ("é", "")] {
        let text = piece.repeat(12_000);
        let comments = parsed(format!("#C {text}\no!")).comments;
        for ending in ["a.rle", "a.mc", "a.cells"] {
            let bytes = written(ending, &world, 0, &comments, &cells).0;
            assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 10_000));
            let file = parsed(bytes);
            assert!(
                file.comments.remarks().collect::<Vec<_>>().join(joint) == text.trim_end()
                    && file.body().population() == 5
            );
        }
    }
}

#[test]
fn what_lies_past_machine_integers_is_a_loss_and_a_clean_refusal() {
    let world = world("Life");
    let comments = Comments::default();
    let far = Region::of_point(&Point { x: IBig::ONE << 200, y: IBig::ZERO });
    let wide = far.union(&Region::of_point(&Point::ORIGIN));
    let late = UBig::ONE << 200;
    for format in Format::ALL {
        for bounds in [&far, &wide] {
            let heading = Heading::new(&world, &late, Some(bounds), &comments);
            assert!(heading.check_size(format).unwrap_err().to_string().contains("limit of 2^61"));
            assert!(Writer::new(&mut Vec::new(), Target { format, is_gzipped: false }, &heading).is_err());
            assert!(heading.losses(format, 1).vital.concat().contains("on a position or an extent"));
        }
    }
}

#[test]
fn cells_of_every_form_are_written_as_their_tiles_are() {
    let world = world("Life");
    let comments = Comments::default();
    // Rows of tiles that are longer than a snapshot's chunk, and than one part of a soup.
    let soup = Cells::soup(Soup::new(0.004, 1).unwrap(), Rect::new(-7, -9, 300_000, 100));
    let tiles = soup.clone().into_tiles(&Point::ORIGIN, MOST_TILES).unwrap();
    let stream = read(&written("a.cellarium", &world, 0, &comments, &tiles).0[..], None).unwrap().cells;
    let moved = tiles.shifted((5, 11));
    let bounds = moved.bounds().map(Region::from);
    let wanted = written("a.rle", &world, 0, &comments, &moved).0;
    for cells in [soup, stream] {
        let mut bytes = Vec::new();
        let generation = UBig::ZERO;
        let heading = Heading::new(&world, &generation, bounds.as_ref(), &comments);
        let mut writer = Writer::new(&mut bytes, Target::of(Path::new("a.rle")).unwrap(), &heading).unwrap();
        writer.add(Cells { origin: (5, 11).into(), ..cells }).and_then(|()| writer.finish()).unwrap();
        assert!(bytes == wanted);
    }
}

#[test]
fn an_image_keeps_its_label_while_it_keeps_its_size() {
    let world = world("B36/S23:T40,30");
    let comments = Comments::default();
    let generation = UBig::from(7u8);
    let heading = Heading::new(&world, &generation, None, &comments);
    let label = image_label(&heading, &Rect::new(-3, 4, 2, 1).into(), None);
    assert_eq!(label, r#"{"version":1,"rule":"B36/S23:T40,30","generation":"7","area":[-3,4,2,1]}"#);
    let image = |label: &str, width: u32| {
        let mut bytes = Vec::new();
        let palette = [0, 0, 0, 255, 255, 255];
        write_bitmap(&mut bytes, [width, 1], &palette, Some(label.into()), &[1, 0, 1][..width as usize])
            .unwrap();
        bytes
    };
    let file = parsed(image(&label, 2));
    assert_eq!(placed(&file), [(-2, 4)].into_iter().collect());
    assert_eq!((file.rule, file.grid, file.generation), (Some(world.rule), Some(world.grid), generation));
    assert_eq!(parsed(image(&label, 3)).rule, None);
    for wrong in [label.replace(":1,", ":2,"), label.replace("-3", "null"), "{".into()] {
        assert!(refusal(image(&wrong, 2)).contains("label is damaged"), "{wrong}");
    }
}

#[test]
fn comments_are_kept_up_to_their_limit_and_past_it_the_loss_is_told() {
    let file_of =
        |lines: usize| (0..lines).map(|line| format!("#C line {line}\n")).collect::<String>() + "o!";
    let file = parsed(file_of(50_000));
    assert_eq!((file.comments.remarks().count(), &file.unread[..]), (50_000, &[][..]));
    for name in ["a.rle", "a.mc", "a.cells", "a.cellarium"] {
        let again = parsed(written(name, &world("Life"), 0, &file.comments, &file.body()).0);
        assert!(again.comments == file.comments && again.unread.is_empty(), "{name}");
    }
    for text in [file_of(100_000), format!("#C {}\no!", "word ".repeat(20_000))] {
        let file = parsed(text);
        assert_eq!(file.notices, [FileNotice::CommentsPastLimit]);
        assert_eq!(file.unread, [Unread::CommentsPastLimit]);
    }
    let under_a_title = parsed("Glider\n*****\n!a remark\n.O.\n..O\nOOO");
    assert_eq!(under_a_title.comments.remarks().collect::<Vec<_>>(), ["a remark"]);
}

fn any_cells() -> impl Strategy<Value = Pattern> {
    let density = prop_oneof![Just(0.0), Just(0.001), Just(0.99), 0.0..1.0];
    (-99..99i64, -99..99i64, 1..150i64, 1..150i64, density).prop_map(|(left, top, width, height, density)| {
        Soup::new(density, 1).unwrap().pattern(Rect::new(left, top, width, height))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn rle_macrocell_and_snapshots_hold_everything(
        (cells, rule, generation) in (any_cells(), any_rule(), 0..3u128),
        suffix in proptest::sample::select(&["", ":K600*+1,700", ":T0,900"]),
        name in "a\\.(rle|mc|cellarium)(\\.gz)?",
    ) {
        let state = |(x, y): Cell| 1 + ((x / 3 * 7 + y * y).rem_euclid(i64::from(rule.states()) - 1)) as u8;
        let cells: Pattern = cells.cells().map(|cell| (cell, state(cell))).collect();
        let world = world(&format!("{rule}{suffix}"));
let comments = comments();
        let (bytes, lost) = written(&name, &world, generation, &comments, &cells);
        if name == "a.rle" {
            prop_assert!(String::from_utf8_lossy(&bytes).lines().all(|line| line.len() <= 70 || line.starts_with("x = ")));
        }
        let file = parsed(bytes);
        prop_assert_eq!((&file.rule, file.grid.unwrap_or(Grid::Unbounded)), (&Some(rule), world.grid));
        prop_assert_eq!(&file.generation, &UBig::from(generation));
        prop_assert_eq!((placed(&file), file.comments, lost), (cells, comments, None));
    }

    #[test]
    fn the_other_formats_hold_the_cells_and_know_whether_they_hold_their_place(
        cells in any_cells(),
        grid in proptest::sample::select(&["Life", "Life:P501,500"]),
        name in "a\\.(cells|lif|json)(\\.gz)?",
    ) {
        let (world, comments) = (world(grid), comments());
        let (bytes, lost) = written(&name, &world, 0, &comments, &cells);
        let (file, lost) = (parsed(bytes), lost.unwrap_or_default());
        let at_origin = |cells: &Pattern| cells.clone().shifted(cells.bounds().map_or((0, 0), |life| (-life.left, -life.top)));
        prop_assert_eq!(at_origin(&file.body()), at_origin(&cells));
        prop_assert_eq!(placed(&file) != cells, lost.contains("position"));
        prop_assert_eq!(file.comments != comments, lost.contains("comments"));
        prop_assert_eq!(file.grid.unwrap_or(Grid::Unbounded) != world.grid, lost.contains("grid"));
    }
}
