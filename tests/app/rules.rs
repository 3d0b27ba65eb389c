//! Rule files from the command line: where they are found, and how they go along with what is saved.

use crate::{cellarium, json_of, refused};
use serde_json::Value;
use std::fs;
use std::path::Path;

const TABLE: &str = "n_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n";

/// Puts `a.rle` and its rule into the folder `w`.
fn write_pattern(folder: &Path, file_name: &str, text: &str) {
    let name = file_name.split('.').next().unwrap();
    fs::create_dir_all(folder.join("w")).unwrap();
    fs::write(folder.join("w").join(file_name), text).unwrap();
    fs::write(folder.join("w/a.rle"), format!("x = 2, y = 1, rule = {name}\n2A!")).unwrap();
}

fn run(folder: &Path, arguments: &str) -> Value {
    json_of(cellarium(&format!("run {arguments}")).current_dir(folder), 0)
}

#[test]
fn a_save_takes_its_rule_along_unless_that_is_found_from_there() {
    let quoting = format!("@RULE Mine\nx = 3, y = 1, rule = Mine\n@TABLE\n#CXRLE\n{TABLE}@RULE Next\n");
    for (file_name, text) in [
        ("Mine.rule", quoting),
        ("WireWorld.table", TABLE.to_owned()),
        ("HighLife.table", TABLE.replace('\n', "\r")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        write_pattern(folder, file_name, &text);
        let wanted = run(folder, "w/a.rle -n 2");
        assert_eq!(wanted["population"], 8);
        for name in ["b.rle", "b.cellarium", "w/b.rle", "w/b.mc"] {
            run(folder, &format!("w/a.rle -n 0 -o {name}"));
            assert_eq!(
                run(folder, &format!("{name} -n 2"))["checksum"],
                wanted["checksum"],
                "{file_name} {name}"
            );
        }
        assert!(!fs::read_to_string(folder.join("w/b.rle")).unwrap().contains("@RULE"));
        for name in ["b.mc", "b.png"] {
            let mut command = cellarium(&format!("run w/a.rle -n 0 -o {name}"));
            refused(command.current_dir(folder), 2, "whose file is not found from there");
        }
        run(folder, "w/a.rle -n 0 -o b.mc --rules w");
        assert_eq!(run(folder, "b.mc -n 2 --rules w")["checksum"], wanted["checksum"]);
    }
}

#[test]
fn a_checkpoint_is_not_resumed_once_its_rule_has_been_edited() {
    let folder = tempfile::tempdir().unwrap();
    write_pattern(folder.path(), "Mine.table", TABLE);
    run(folder.path(), "w/a.rle -n 2 --checkpoint c.cellarium");
    write_pattern(folder.path(), "Mine.table", &format!("{TABLE}1,2,2,2,1,0"));
    refused(cellarium("run w/a.rle -n 4 --checkpoint c.cellarium").current_dir(&folder), 2, "c.cellarium");
}

#[test]
fn a_rule_too_long_for_a_header_is_shown_and_saved_only_in_a_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let rule = format!("R128,C0,S1-5,B3,NW{}", "1".repeat(257 * 257));
    let command = |name: &str| cellarium(&format!("run xs4_33 -n 0 --rule {rule} -o {name}"));
    refused(command("a.rle").current_dir(&folder), 2, "a rule of over 30,000 characters");
    command("a.cellarium").current_dir(&folder).assert().success();
    assert_eq!(run(folder.path(), "a.cellarium -n 0")["rule"], rule.as_str());
}
