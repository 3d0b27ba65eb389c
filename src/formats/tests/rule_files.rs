//! Patterns under rule files, wherever the rule is kept; zip archives; and MCell.

use super::*;
use crate::testing::zipped;
use std::fs;

const SPROUT: &str = "@RULE Sprout\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n# a remark\n0,1,0,0,0,2\n";
const CELLS: &str = "x = 2, y = 1, rule = Sprout:T8,8\nAB!\n";

fn states(file: &PatternFile) -> Vec<u8> {
    file.body().states().map(|(_, state)| state).collect()
}

fn read_beside(folder: &Path, bytes: &[u8], entry: Option<&str>) -> Result<PatternFile, String> {
    let folders = RuleFolders::default().beside(&folder.join("pattern"));
    read_from(bytes, Whereabouts { file: None, folders, entry: entry.map(str::to_owned) }, None)
        .map_err(|error| error.to_string())
}

#[test]
fn a_rule_in_the_text_wins_wherever_it_stands_and_is_saved_with_the_cells() {
    let far = format!("{CELLS}{}{SPROUT}", "\n".repeat(300_000));
    let quoted = format!("{CELLS}{SPROUT}").lines().map(|line| format!("> {line}\r\n")).collect();
    for text in [format!("{CELLS}\n{SPROUT}"), format!("Try this:\n{SPROUT}\n{CELLS}"), far, quoted] {
        for name in ["Sprout", "Seeds", "LifeHistory"].into_iter().take(if text.len() > 1000 { 1 } else { 3 })
        {
            let file = parsed(text.replace("Sprout", name));
            let world = World::new(file.rule.clone().unwrap(), file.grid.unwrap());
            assert_eq!(
                (world.rule_string(), world.rule.states(), states(&file)),
                (format!("{name}:T8,8"), 3, vec![1, 2])
            );
            assert_eq!(file.notices, []);
            for saved in ["a.rle", "a.cellarium"]
                .map(|name| written(name, &world, 0, &Comments::default(), &file.body()))
            {
                let again = parsed(saved.0);
                assert_eq!(
                    (saved.1, again.rule.as_ref().map(Rule::states), states(&again)),
                    (None, Some(3), vec![1, 2])
                );
            }
            assert_eq!(
                written("a.mc", &world, 0, &Comments::default(), &file.body()).1,
                Some(format!("the rule {name}, whose file is not found from there"))
            );
        }
    }
}

#[test]
fn a_rule_in_the_text_that_cannot_be_used_is_refused_at_its_line() {
    for (text, wanted) in [
        (
            format!("{CELLS}{SPROUT}1,2"),
            "line 10, column 1: the file's own rule, \"Sprout\": a transition has 6",
        ),
        (
            format!("{}{SPROUT}", CELLS.replace("AB", "AC")),
            "line 3, column 1: this rule has only states 0 to 2",
        ),
        (format!("3o!\n{SPROUT}"), "does not name that as the rule of its cells"),
    ] {
        assert!(refusal(&text).contains(wanted), "{}", refusal(&text));
    }
}

#[test]
fn a_rule_beside_the_pattern_is_found_in_any_form_and_a_missing_one_says_where_to_put_it() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str| read_beside(folder.path(), CELLS.replace("Sprout", name).as_bytes(), None);
    let missing = open("Sprout").unwrap_err();
    assert!(
        missing.contains(&format!("no Sprout.rule in {}", folder.path().display()))
            && missing.contains("--rules"),
        "{missing}"
    );

    let in_utf16: Vec<u8> = format!("\u{feff}{}", SPROUT.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (name, bytes) in [
        ("Sprout-b.rule", &in_utf16[..]),
        ("Sprout-shared.rule", b"@RULE Sprout-shared\n@NAMES\n2 leaf"),
        ("Old.table", SPROUT.split_once("@TABLE").unwrap().1.as_bytes()),
        ("Seeds.rule", SPROUT.as_bytes()),
        ("Broken.rule", SPROUT.replace("permute", "all").as_bytes()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(open("Sprout-b").unwrap().rule.unwrap().state_name(2), Some("leaf"));
    assert_eq!(["Old", "Seeds"].map(|name| states(&open(name).unwrap())), [[1, 2]; 2]);
    assert!(open("Broken").unwrap_err().contains("Broken.rule: line 5: \"all\" is not one of"));
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    assert!(read_beside(&inner, CELLS.replace("Sprout", "../Old").as_bytes(), None).is_err());
}

#[test]
fn an_archive_opens_its_one_pattern_or_offers_its_several() {
    let nowhere = Path::new("nowhere");
    let mut files = vec![
        ("a/Sprout.rule", SPROUT.as_bytes()),
        ("a/one.rle", CELLS.as_bytes()),
        ("__MACOSX/._one.rle", b"\0"),
        ("notes.txt", b"3o!"),
    ];
    let file = parsed(zipped(&files));
    assert_eq!((states(&file), file.unread), (vec![1, 2], vec![Unread::Archive]));

    let packed = gzipped(b"3o!");
    files.push(("two.rle.gz", &packed));
    let several = zipped(&files);
    assert!(
        refusal(&several)
            .ends_with("2 patterns; add the name of one to its path, after a slash: a/one.rle, two.rle.gz")
    );
    assert_eq!(states(&read_beside(nowhere, &several, Some("two.rle.gz")).unwrap()), [1; 3]);
    assert!(read_beside(nowhere, &several, Some("three")).unwrap_err().contains("has no three"));
    for (bytes, cause) in [
        (zipped(&[("run.lua", b"")]), "holds no pattern"),
        (
            zipped(&[("a.rle", b"x = 1, y = 1\n99999999999o!")]),
            "a.rle: line 2, column 1: the pattern is past the limit",
        ),
        (zipped(&[("inner", &several)]), "a zip archive within a packed file"),
        (several[..several.len() - 30].to_vec(), "the zip archive cannot be read"),
    ] {
        assert!(refusal(&bytes).contains(cause), "{}", refusal(&bytes));
    }
}

#[test]
fn an_mcell_file_has_golly_s_rule_grid_and_place() {
    for (lines, rule, corner, wanted) in [
        ("#L 3A$A", "B3/S23", (0, 0), &[1, 1, 1, 1][..]),
        ("#RULE 23/36\n#BOARD 20x21\n#WRAP 1\n#D A row\n#L 2\n#L A$4A", "B36/S23:T20,21", (-2, 0), &[1; 6]),
        ("#BOARD 20x21\n#L $2.3A$..A", "B3/S23:P20,21", (1, 1), &[1; 4]),
        ("#RULE 345/2/40\n#L aA2aBCjA", "345/2/40", (0, 0), &[25, 26, 26, 3, 1]),
        ("#GOLLY WireWorld\n#RULE 1,0,0\n#L ABC", "WireWorld", (0, 0), &[1, 2, 3]),
    ] {
        let file = parsed(format!("#MCell 4.20\n#GAME Any\n{lines}\n"));
        let world = World::new(file.rule.clone().unwrap_or(Rule::LIFE), file.grid.unwrap_or(Grid::Unbounded));
        let life = placed(&file).bounds().unwrap();
        assert_eq!(
            (world.rule_string().as_str(), (life.left, life.top), &states(&file)[..]),
            (rule, corner, wanted)
        );
    }
    for (lines, cause) in [
        ("#L 3A?", "line 2, column 6: unexpected '?'"),
        ("#L A3", "cut short"),
        ("#BOARD wide\n#L A", "#BOARD"),
        ("#L A\n2A$A", "must start with #L"),
    ] {
        assert!(refusal(format!("#MCell\n{lines}")).contains(cause), "{lines}");
    }
}

#[test]
fn a_pattern_in_an_archive_takes_the_nearest_rule_of_its_name() {
    let other = SPROUT.replace("n_states:3", "n_states:4");
    let mut files = vec![("one/Sprout.rule", SPROUT.as_bytes()), ("two/Sprout.rule", other.as_bytes())];
    files.extend(["one/a.rle", "two/a.rle", "two/more/a.rle", "a.rle"].map(|name| (name, CELLS.as_bytes())));
    let folder = tempfile::tempdir().unwrap();
    let open = |entry: &str| read_beside(folder.path(), &zipped(&files), Some(entry));
    let states =
        ["one/a.rle", "two/a.rle", "two/more/a.rle"].map(|entry| open(entry).unwrap().rule.unwrap().states());
    assert_eq!(states, [3, 4, 4]);
    assert!(open("a.rle").unwrap_err().contains("differ, and neither is nearer"));
}
