//! Rules and scripts that stand outside a format's own place for them.

use super::*;

#[test]
fn a_rule_that_is_stated_anywhere_is_used() {
    for text in [
        "!Name: a\n!Rule: B34/S34\nOOO",
        "! rule = 34/34\nOOO",
        "!Rule B34/S34\nOOO",
        "!Rulestring: B34/S34 (34 Life)\nOOO",
        "!B34/S34\nOOO",
        "!Rule B34/S34 (34 Life)\nOOO",
        "!Rule 34 Life\nOOO",
        "!Rule - 34/34\nOOO",
        "!Rule: 34 Life as it was played in 1971\nOOO",
        "!Name: a, rule = B34/S34\nOOO",
        "!Name: A line (B34/S34)\nOOO",
        "#C a line, rule = B34/S34\n3o!",
        "#C Rule is B34/S34\nx = 3, y = 1\n3o!",
        "rule,B34/S34,\n0,0,0\n1,1,1",
        "Rule:;B34/S34;\n0;0;0\n1;1;1",
        "**Rule:** B34/S34\n```\n.OOO\n```",
        "A line, rule B34/S34\n3o!",
        "!a\nOOO\n!Rule: 34 Life",
        "#C Rule: B34/S34\nx = 3, y = 1\n3o!",
        "#R 34/34\nx = 3, y = 1\n3o!",
        "x = 3, y = 1\n3o!\nrule = B34/S34",
        "#Life 1.06\n#D Rule: B34/S34\n0 0\n1 0\n2 0",
        "0,0,0\n1,1,1\n\nRule: B34/S34",
        "Found under the rule: B34/S34, in a soup\n3o!",
        "xp2_7/B34/S34",
        "xp2_7/b34s34/C1",
        "xp2_7 (B34/S34)",
    ] {
        let file = parsed(text);
        assert_eq!(
            (file.rule.as_ref().map(Rule::to_string).as_deref(), file.body().population()),
            (Some("B34/S34"), 3),
            "{text}"
        );
    }
    assert!(parsed("!Rule: B34/S34\nOOO").comments.is_empty());
}

#[test]
fn talk_of_rules_states_none() {
    for text in [
        "!It also works in the rule: B36/S23.\nOOO",
        "!Rule: any live cell with two or three neighbours survives\nOOO",
        "Here are the rules: read them well\n.O.\nOOO",
        "#C Rule: WireWorld\nx = 3, y = 1, rule = B3/S23\n3o!",
        "#C [[ ZOOM 4 LABEL 1 1 4 \"PASTE here\" ]] PASTE it into Golly\n3o!",
    ] {
        assert_eq!(parsed(text).rule.unwrap_or(Rule::LIFE), Rule::LIFE, "{text}");
    }
}

#[test]
fn a_rule_or_a_script_that_is_not_heeded_is_pointed_out() {
    assert!(parsed("!Runs in B36/S23\nOOO").notices[0].to_string().contains("speaks of B36/S23"));
    let saved = parsed("#CXRLE Pos=0,0\n#C [[ PASTE 3o! 9 9 ]]\nx = 3, y = 1\n3o!");
    assert!(saved.warnings[0].to_string().contains("places more cells"));
}

#[test]
fn the_states_of_a_rule_that_is_not_ours_do_not_stop_another() {
    for text in ["x = 3, y = 2, rule = WireWorld\n.A$2BC!", "rule = WireWorld\n.A$2BC!"] {
        assert_eq!(read(text.as_bytes(), Some(Rule::LIFE)).unwrap().body().population(), 4);
    }
}

#[test]
fn what_is_not_read_is_kept_or_noted() {
    for (text, unread) in [
        ("!Name: a\nOOO\n\n!Name: b\nOO\nOO", Unread::SecondPattern),
        ("#Life 1.06\n0 0\n1 0\n2 0\n#Life 1.06\n5 5", Unread::SecondPattern),
        (".*.\n***\nx = 3, y = 1\n3o!", Unread::Prose),
        ("#C a\n#CXRLE Pos=5,5\nx = 3, y = 1\n3o!", Unread::Cxrle),
        ("x = 3, y = 1, author = me\n3o!", Unread::HeaderKeys),
    ] {
        let file = parsed(text);
        assert_eq!((file.body().population(), file.unread), (3, vec![unread]), "{text}");
    }
    assert_eq!(parsed("x = 3, y = 1\n3o!\n.*.\n***").comments.remarks().collect::<Vec<_>>(), [".*.", "***"]);
}

#[test]
fn the_comments_of_a_saved_board_may_say_anything_at_any_length() {
    let comments = format!("#C local g = golly()\n#C x = 1, y = 1\n{}", "#C filler\n".repeat(90_000));
    let file = parsed(format!("#CXRLE Pos=0,0\n{comments}x = 3, y = 1, rule = B3/S23\n3o!"));
    assert_eq!((file.body().population(), file.comments.remarks().count()), (3, 90_002));
}

#[test]
fn a_rule_that_cannot_be_run_is_refused_unless_another_is_given() {
    let own_rule = "@RULE Seeds\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n";
    for (text, line, cause) in [
        ("rule = Mine\n3o!".to_owned(), 1, "rule \"Mine\": no rule of this name"),
        ("Rule: R501,C0,M1,S2..3,B3..3,NM\n3o!".into(), 1, "500"),
        ("!a\n!Rule: B9/S\nOOO".into(), 2, "cannot count 9"),
        ("{\"rule\": \"Mine\", \"board\": [[1,1,1]]}".into(), 1, "\"Mine\""),
        ("!Rule: B2/S\n!Rule: B36/S23\nOOO".into(), 2, "two rules, B2/S and B36/S23"),
        (format!("x = 3, y = 1, rule = Life\n3o!\n{own_rule}"), 3, "its own rule, \"Seeds\""),
        (format!("{own_rule}x = 3, y = 1, rule = Life\n3o!"), 1, "its own rule"),
        (format!("3o!\n{}{own_rule}", "#C filler\n".repeat(40_000)), 40_002, "its own rule"),
    ] {
        let Err(ReadError::At { line: found, fault, .. }) = read(text.as_bytes(), None) else {
            panic!("{text}")
        };
        assert!(
            found == line && fault.wants_rule() && fault.to_string().contains(cause),
            "{text}: {found} {fault}"
        );
        let file = read(text.as_bytes(), Some(Rule::resolve("HighLife").unwrap().rule)).unwrap();
        assert_eq!((file.body().population(), file.warnings.len()), (3, 1), "{text}");
        assert!(
            file.warnings[0].to_string().contains("Under B36/S23 it will not evolve as the file means")
                && !file.unread.is_empty()
        );
    }
    assert!(refusal("rule = Mine\n.A$2BC!").contains("no rule of this name"));
}

#[test]
fn a_script_that_places_cells_is_refused() {
    for text in [
        "#C [[ PASTE 3o! 10 10 ]]\nx = 3, y = 1\n3o!",
        "x = 0, y = 0\n!\n[[ RLE g bo$2bo$3o! PASTET 5 PASTE g 1 1 ]]",
        "#CXRLE Pos=0,0\nx = 3, y = 1\n3o!\n#C [[ ZOOM 4\n#C PASTE 3o! 10 10\n#C ]]",
        "!a\n![[ RANDOMIZE ]]\nOOO",
    ] {
        assert!(refusal(text).contains("script places cells"), "{text}");
        assert!(read(text.as_bytes(), Some(Rule::LIFE)).is_err());
    }
}
