//! Boards that were typed or printed outside Life programs.

use super::*;
use crate::life::Soup;
use crate::testing::seeded;
use proptest::prelude::*;

/// A way to write a board: its dead and live marks, what is between and around them, and what ends a row.
struct Style {
    marks: [&'static str; 2],
    between: &'static str,
    around: [&'static str; 2],
}

const fn style(dead: &'static str, live: &'static str, between: &'static str) -> Style {
    Style { marks: [dead, live], between, around: ["", "\n"] }
}

const STYLES: [Style; 37] = [
    style(".", "O", ""),
    style(".", "*", " "),
    style(".", "#", ""),
    style("·", "0", ""),
    style("-", "X", " "),
    style(".", "%", ""),
    style("0", "1", ""),
    style("0", "1", " "),
    style("0", "1", ","),
    style("0", "1", ", "),
    style("0", "1", ";"),
    style("0", "1", "\t"),
    style("0", "X", ","),
    style("0", "255", " "),
    style("\"0\"", "\"1\"", ","),
    style("0.0", "1.0", ","),
    style("0,0", "1,0", ";"),
    style("0.000000000000000000e+00", "1.000000000000000000e+00", " "),
    style("false", "true", " "),
    style("FALSE", "TRUE", ","),
    style("", "1", ","),
    style("", "x", ";"),
    style("", "1", "\t"),
    style("⬜", "⬛", ""),
    style("⬛", "⬜", ""),
    style("■", "□", " "),
    style("⬛", "🟩", ""),
    style("O", "X", ""),
    style("D", "L", " "),
    style("░░", "██", ""),
    style(" .", "██", ""),
    Style { marks: [".", "*"], between: "", around: ["", "\n\n"] },
    Style { marks: ["0", "1"], between: " ", around: ["  ", "\n\n"] },
    Style { marks: [" ", "*"], between: "", around: ["|", "|\n"] },
    Style { marks: [" ", "O"], between: " │ ", around: ["│ ", " │\n"] },
    Style { marks: [" ", "X"], between: " | ", around: ["| ", " |\n|---|---|\n"] },
    Style { marks: ["0", "1"], between: ", ", around: ["[", "],\n"] },
];

impl Style {
    fn write(&self, cells: &Pattern, area: Rect) -> String {
        let row = |y| {
            let marks: Vec<_> =
                (area.left..area.right).map(|x| self.marks[usize::from(cells.contains((x, y)))]).collect();
            [self.around[0], &marks.join(self.between), self.around[1]].concat()
        };
        (area.top..area.bottom).map(row).collect()
    }
}

fn glider_at(corner: Cell) -> Pattern {
    Pattern::from_iter(GLIDER).shifted(corner)
}

#[test]
fn every_style_gives_the_same_cells_with_a_title_or_a_size() {
    let cells = glider_at((2, 1));
    for style in STYLES {
        let table = style.write(&cells, Rect::new(0, 0, 10, 6));
        for (above, below) in [
            ("", ""),
            ("My board\n\n", "\nThanks for looking\n"),
            ("6 10\n", ""),
            ("10\n6\n", ""),
            ("6\n", ""),
        ] {
            let text = format!("{above}{table}{below}");
            assert_eq!(
                parsed(&text).body().cells().collect::<Vec<_>>(),
                cells.cells().collect::<Vec<_>>(),
                "{text}"
            );
        }
    }
}

#[test]
fn a_size_is_no_row_even_if_it_has_only_the_digits_of_one() {
    let cells = glider_at((2, 1));
    for (style, size) in STYLES.iter().flat_map(|style| ["11 10", "10\n11", "11"].map(|size| (style, size))) {
        let text = format!("{size}\n{}", style.write(&cells, Rect::new(0, 0, 10, 11)));
        assert_eq!(parsed(&text).body(), cells, "{text}");
    }
}

#[test]
fn a_glider_is_found_in_what_other_programs_print() {
    for text in [
        "+---+\n|.O.|\n|..O|\n|OOO|\n+---+",
        "┌───┐\n│ █ │\n│  █│\n│███│\n└───┘",
        "+---+---+---+\n|   | O |   |\n+---+---+---+\n|   |   | O |\n+---+---+---+\n| O | O | O |\n+---+---+---+",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "|:-:|:-:|:-:|\n| | X | |\n| | | X |\n| X | X | X |",
        "| | X | |\n|---|---|---|\n| | | X |\n| X | X | X |",
        "   | X |   \n---+---+---\n   |   | X \n---+---+---\n X | X | X ",
        "   │ X │   \n───┼───┼───\n   │   │ X \n───┼───┼───\n X │ X │ X ",
        "Glider\n******\n.O.\n..O\nOOO",
        "3 3 1\n0 1 0\n0 0 1\n1 1 1",
        "  ██\n    ██\n██████",
        ".O.\n\n..O\n\nOOO\n",
        "3\n010\n001\n111",
        "3x3\n.O\n..O\nOOO",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "\"V1\",\"V2\",\"V3\"\n0,1,0\n0,0,1\n1,1,1",
        "sep=;\n0;1;0;\n0;0;1;\n1;1;1;",
        ",0,1,0\n,0,0,1\n,1,1,1",
        ",1\n,,1\n1,1,1",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "1,0\n2,1\n0,2\n1,2\n2,2",
        "My glider\n\"x\";\"y\"\n1.0;0.0\n2;1\n0;2\n1;2\n2;2\nThat is all",
        "x y\n1.000e+00 0.000e+00\n2E+00 1\n0 2\n1 2\n2 2",
        "My glider,,\n,,\n0,1,0\n0,0,1\n1,1,1",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "glider = {(1, 0), (2, 1),\n  (0, 2), (1, 2), (2, 2)}",
        "int[][] world = new int[][]{\n{0, 1, 0},\n{0, 0, 1},\n{1, 1, 1}};",
        "{{false,true,false},{false,false,true},{true,true,true}}",
    ] {
        assert_eq!(parsed(text).body().cells().collect::<Vec<_>>(), GLIDER, "{text}");
    }
    assert_eq!(parsed("{{0,1},{1,1}}").grid.unwrap().to_string(), ":P2,2");
}

#[test]
fn one_row_may_have_a_title_and_dblife_its_command() {
    let cells = |text: &str| parsed(text).body().cells().collect::<Vec<_>>();
    for text in
        [":row: (p2)  Three cells.\n\t***", "Blinker\nOOO\n", ":row: Three cells.\n\t***\nSee also block."]
    {
        assert_eq!(cells(text), [(0, 0), (1, 0), (2, 0)], "{text}");
    }
    assert_eq!(cells("! a seed\n6k4h@!\n.O\n3.O"), [(1, 1), (3, 2)]);
    assert_eq!(cells("!a\nOO\n\nO\n\n.O"), [(0, 0), (1, 0), (0, 2), (1, 4)]);
    assert_eq!(cells("1,1\n1,\n"), [(0, 0), (1, 0), (0, 1)]);
    assert_eq!(cells("+---+\n| * |\n| * |\n+---+"), [(1, 0), (1, 1)]);
    assert_eq!(cells(&format!("11 11\n,1,,1,,,,,,,\n{}", ",,,,,,,,,,\n".repeat(10))), [(1, 0), (3, 0)]);
    assert_eq!(cells("1 1\n1 1"), [(0, 0), (1, 0), (0, 1), (1, 1)]);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    for (text, cause) in [
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "two marks '⬜' and '⬛'"),
        ("■■■■■\n■■□■■\n■■■□■\n■□□□■", "two marks '□' and '■'"),
        ("●●●\n●○●\n●●●", "two marks '●' and '○'"),
        ("*******\n*.....*\n*.OOO.*\n*.....*\n*******", "a frame or live cells"),
        ("  ##\n##    ##", "one cell or two"),
        ("..@@..\n....@@\n@@@@@@", "one cell or two"),
        ("aba\nabc\nbbb", "not a pattern"),
        ("cdc\nccd\nddd", "two marks 'c' and 'd'"),
        ("██\n██", "one cell or two"),
        ("██████", "one cell or two"),
        ("..##..\n....##\n######", "one cell or two"),
        ("  *\n    *\n* * *", "dead cells or spacing"),
        (".O\n\n..O\n\nOOO", "dead rows or double spacing"),
        ("0,1,0\n\n0,0,1\n1,1,1", "this empty line"),
        ("0,1\n1,0", "x and y of live cells, or rows"),
        ("4 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", "size above the table is 4 x 4, but it has 3 rows of 4 cells"),
        ("10 10 1\n0100000000\n0010000000\n1110000000\n0000000000\n", "nor their size"),
        ("0,1,0\n0,0,1\n1,1", "cut short"),
        ("0,1,0\n0,0,1\nNaN,1,1", "line 3, column 1: unexpected 'N'"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "line 1, column 1: unexpected '#'"),
        ("#N/A,1,0\n0,0,1\n1,1,1", "line 1, column 1: unexpected '#'"),
        ("0,1,0\n0,0,1\n#REF!,1,1", "line 3, column 1: unexpected '#'"),
        ("#..?#\n..#..\n###..", "line 1, column 4: unexpected '?'"),
        ("x,y\n#N/A,0\n2,1\n0,2", "line 2, column 1"),
        ("x,y\n1,0\n2,1\n#VALUE!,2", "line 4, column 1"),
        ("x,y\n1,0\n2.5,1\n0,2", "line 3, column 1"),
        ("x\n7\n12\n3", "not a pattern"),
        ("0,2,0\n0,0,1\n1,1,1", "line 1, column 3: unexpected '2'"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_table_may_be_longer_than_what_is_surveyed() {
    let area = Rect::new(0, 0, 500, 700);
    let cells = Soup::half_full().pattern(area.grown(-1));
    for style in
        [style("0", "1", ","), style("false", "true", " "), style("⬛", "⬜", ""), style("  ", "██", "")]
    {
        let file = parsed(format!("700 500\n{}", style.write(&cells, area)));
        assert!(file.body().at_origin() == cells.clone().at_origin(), "{:?}", style.marks);
    }
    let broken_rim = style("⬛", "⬜", "").write(&cells, Rect { bottom: 699, ..area });
    assert!(refusal(broken_rim).contains("two marks"));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_board_in_any_style_is_read_as_it_is_or_refused(
        (width, height, seed, density) in (1..10i64, 1..10i64, any::<u64>(), 0.1..0.9),
        (style, has_size) in (0..STYLES.len(), any::<bool>()),
    ) {
        let area = Rect::new(0, 0, width, height);
        let cells = Soup::new(density, seed).unwrap().pattern(area);
        let cells = if cells.is_empty() { Pattern::from_iter([(0, 0)]) } else { cells };
        let size = if has_size { format!("{} {}\n", height + 2, width + 2) } else { String::new() };
        let text = size + &STYLES[style].write(&cells, area.grown(1));
        if let Ok(file) = read(text.as_bytes(), None) {
            prop_assert_eq!(file.body().at_origin(), cells.at_origin(), "{}", text);
        }
    }
}
