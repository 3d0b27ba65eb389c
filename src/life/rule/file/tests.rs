//! Tables and trees, sound and faulty.

use super::*;
use crate::life::Rule;
use crate::life::rule::PRESETS;
use crate::testing::{any_table, seeded};
use proptest::prelude::*;

const HEAD: &str = "@RULE T\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

/// A cell becomes what its northern neighbour is.
const TREE: &str = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

fn parsed(text: &str) -> Result<RuleFile, FileFault> {
    RuleFile::parse("T", text, Section::Prose, Home::Inside)
}

/// By the file's own lines, and by its lookup.
fn next(rule: &RuleFile, [own, north, east, south, west]: [u8; 5]) -> [u8; 2] {
    let block = [0, north, 0, west, own, east, 0, south, 0];
    [rule.next(&block), rule.lookup().next(&block)]
}

#[test]
fn the_first_transition_wins_and_a_variable_that_comes_twice_is_bound() {
    let body = "var a={1,2} # a remark\nvar b = { a, 3 }\n0,2,2,0,0,3\n0, a, a, 0, 0, a\n0,a,0,b,0,b\n100003";
    let rule = parsed(&format!("{HEAD}{body}")).unwrap();
    for (cells, wanted) in [
        ([0, 2, 2, 0, 0], 3),
        ([0, 0, 1, 1, 0], 1),
        ([0, 1, 2, 0, 0], 0),
        ([0, 0, 3, 0, 1], 3),
        ([1, 0, 0, 0, 0], 3),
        ([2, 0, 0, 0, 0], 2),
    ] {
        assert_eq!(next(&rule, cells), [wanted; 2], "{cells:?}");
    }
}

#[test]
fn a_tree_asks_north_first_and_an_older_file_becomes_a_whole_one() {
    let rule = RuleFile::parse("Down", TREE, Section::Tree, Home::Inside).unwrap();
    assert_eq!([next(&rule, [0, 1, 0, 0, 0]), next(&rule, [1, 0, 1, 1, 1])], [[1; 2], [0; 2]]);
    assert!(RuleFile::parse("Down", &rule.text, Section::Prose, Home::Shipped).unwrap() == rule);
}

#[test]
fn names_colours_and_icons_are_read() {
    let rows = "\"A......\"\n".repeat(7);
    let looks = format!(
        "@NAMES\n1 a head\n9 none\n@COLORS\n0 0 0 200 100 0 fades\n2 9 8 7 odd\n@ICONS\ncircles\nXPM\n\"7 7 2 1\"\n\". c #000000\"\n\"A c #FF0000\"\n{rows}"
    );
    let rule = parsed(&format!("{}{looks}", HEAD.replace("T\n", "T\nIt is\nsmall.\n\nMore.\n"))).unwrap();
    assert_eq!(
        (rule.about(), rule.state_name(1), rule.state_name(2)),
        ("It is small.", Some("a head"), None)
    );
    assert_eq!(
        [0, 1, 2, 3].map(|state| rule.colour(state)),
        [None, Some([0; 3]), Some([9, 8, 7]), Some([200, 100, 0])]
    );
    let icon = rule.icon(3).unwrap();
    assert_eq!(
        (icon.is_grey, icon.pixels[0], icon.pixels[30], rule.icon(0).is_none()),
        (false, [255, 0, 0], [0; 3], true)
    );
}

#[test]
fn a_fault_has_its_line_and_cause() {
    let table = |body: &str| format!("{HEAD}{body}");
    let tree = |old: &str, new: &str| format!("@RULE T\n@TREE\n{}", TREE.replace(old, new));
    for (text, line, cause) in [
        ("@RULE T\n@COLORS\n".to_owned(), 1, "neither a @TABLE nor a @TREE"),
        (HEAD.replace(":4", ":257"), 3, "limit of 256"),
        (HEAD.replace("vonNeumann", "Margolus"), 4, "not one of vonNeumann, Moore"),
        (HEAD.replace("rotate4", "rotate8"), 5, "not one of none, permute, rotate4,"),
        (HEAD.replace("n_states:4", "") + "010001", 6, "\"n_states:\" must come before"),
        (table("\n0,1,0,0,1"), 7, "has 6 entries here, and this has 5"),
        (table("0,1,0,0,0,4"), 6, "state 4, but the rule has only states 0 to 3"),
        (table("0,é,0,0,0,1"), 6, "\"é\" is neither a state nor a variable"),
        (table("var a={}"), 6, "is written like"),
        (table("var a={1,2}\n0,1,0,0,0,a"), 7, "must be among the inputs"),
        (table("000001"), 2, "empty space does not stay empty"),
        (table("@ICONS\nXPM\n\"7 7 1 1\""), 7, "fewer rows"),
        (tree("=9", "=8"), 5, "which is 9"),
        (tree("1 1 1", "1 1 2"), 7, "state 2"),
        (tree("3 3 3", "3 3 0"), 11, "0 is not an earlier node of depth 2"),
        (tree("5 6 7", "4 4 5"), 14, "must be the root"),
    ] {
        let fault = parsed(&text).err().unwrap_or_else(|| panic!("{text}"));
        assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault}");
    }
}

#[test]
fn a_table_that_would_expand_without_bound_is_refused() {
    let head = "@RULE T\n@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute\n";
    let all = (0..200).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let bound = format!("{head}var a={{{all}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,a,b,b,c,c,d,d,2");
    let doubling: String = (0..60).map(|step| format!("var v{}={{v{step},v{step}}}\n", step + 1)).collect();
    for (text, cause) in [
        (bound, "expands past the limit"),
        (format!("{head}var v0={{1}}\n{doubling}"), "past the limit of 4,194,304 values"),
    ] {
        assert!(parsed(&text).err().unwrap().cause.contains(cause), "{cause}");
    }
}

#[test]
fn every_shipped_rule_is_offered_and_names_its_states() {
    let files: Vec<Rule> = PRESETS
        .iter()
        .map(|preset| Rule::resolve(preset.rule).unwrap().rule)
        .filter(|rule| rule.file().is_some())
        .collect();
    assert_eq!(files.len(), shipped::FILES.len());
    assert!(files.iter().all(|rule| rule.in_words().ends_with('.')));
    let neumann = Rule::resolve("JvN29").unwrap().rule;
    assert_eq!(neumann.file().unwrap().lookup().calm_states(29), [0, 9, 10, 11, 12, 17, 18, 19, 20, 25]);
    assert_eq!(neumann.state_name(14), Some("ordinary north, excited"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_lookup_says_what_the_lines_say(text in any_table(), blocks in proptest::collection::vec(any::<Block>(), 200)) {
        let rule = parsed(&text).unwrap();
        for block in blocks.into_iter().map(|block| block.map(|byte| if byte < 200 { byte % 2 } else { (u16::from(byte) % rule.states()) as u8 })) {
            prop_assert_eq!(rule.lookup().next(&block), rule.next(&block));
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(
        text in prop_oneof![any_table(), Just(format!("@RULE T\n@TREE\n{TREE}"))],
        (place, length, junk) in (any::<prop::sample::Index>(), 0..9usize, "[0-9a-z,={}:#@é\n ]{0,4}"),
    ) {
        let start = place.index(text.len());
        let damaged = format!("{}{junk}{}", &text[..start], &text[text.len().min(start + length)..]);
        if let Err(fault) = parsed(&damaged) {
            prop_assert!((1..=damaged.lines().count()).contains(&fault.line));
        }
    }
}
