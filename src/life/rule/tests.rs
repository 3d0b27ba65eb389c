use super::*;
use crate::life::Grid;
use crate::testing::{any_marked_rule, any_range_rule, any_rule, nearest, seeded};
use proptest::prelude::*;

const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn canonical(text: &str) -> Result<String, RuleError> {
    Rule::resolve(text)
        .map(|Resolved { rule, grid, .. }| format!("{rule}{}", grid.unwrap_or(Grid::Unbounded)))
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = "B3/S23 b3/s23 B3S23 b3s23 S23/B3 s23b3 23/3 B3/23 23/B3 S23/3 3/S23 B33/S32 B3_S23 23/3/2 \
        Life Conway";
    for text in spellings.split(' ') {
        assert_eq!(
            Rule::resolve(text).map(|found| (found.rule, found.grid)),
            Ok((Rule::LIFE, None)),
            "{text}"
        );
    }
    let by_map = nearest(&Rule::resolve(LIFE_MAP).unwrap().rule);
    assert_eq!(by_map.table(), NearestRule::LIFE.table());
}

#[test]
fn each_rule_has_one_canonical_form() {
    for (spellings, wanted) in [
        ("3/23 B2-3/S3 B2aceikn3/S3", "B23/S3"),
        ("B2 /2 seeds", "B2/S"),
        ("S23", "B/S23"),
        ("/", "B/S"),
        ("Day&Night DayAndNight DAYNIGHT", "B3678/S34678"),
        ("B2cekin/S12 b2-as12 12/2-a B2-A_S12", "B2-a/S12"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("B2-aceikn3 B3", "B3/S"),
        ("B2a2c", "B2ac/S"),
        ("b2/s34h 34/2H", "B2/S34H"),
        ("B2/S345/4 b2s345/4 S345/B2/4 B2/S345/C4 B2/S345/G4 G4/B2/S345 g4b2s345 StarWars", "345/2/4"),
        ("B2/S/3 BriansBrain", "/2/3"),
        ("B1/S12/256v", "12/1/256V"),
        ("MAPAAD/fw== MAPAAD/fw MAPAAD/fw/2", "MAPAAD/fw"),
        ("MAPAAD/fw==/5", "MAPAAD/fw/5"),
        ("lifehistory B3/S23History 23/3HISTORY", "LifeHistory"),
        ("HighLifeSuper b36s23super", "B36/S23Super"),
        ("B2/S34HInvestigator", "B2/S34HInvestigator"),
        ("B2mo/S4opH b2-ps4-mh", "B2-p/S4-mH"),
        ("w030 W30", "W30"),
        ("5,34,45,34,58 r5,c2,m1,s34..58,b34..45,nm Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R2,C2,S3,1,2,9,B1,2,NM R2,C0,S1-3,9,B1-2", "R2,C0,S1-3,9,B1-2"),
        ("r1,c3,s,b1,nw11a101111,01fl", "R1,C3,S,B1,NW11A101111,01FL"),
        ("R3,C0,S,B1:T2,0 R3,C0,S,B1:T0,0", "R3,C0,S,B1:T6,6"),
        ("wireworld", "WireWorld"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(canonical(text).as_deref(), Ok(wanted), "{text}");
        }
    }
    for &presets::Preset { name, rule, .. } in PRESETS {
        assert_eq!([canonical(name), canonical(rule)], [Ok(rule.into()), Ok(rule.into())]);
    }
}

#[test]
fn a_name_is_matched_exactly_but_for_its_case() {
    for (name, wanted) in [
        ("Conway--", "B3/S2-ei3"),
        ("conway++:T8", "B3/S234c:T8,8"),
        ("FREDKIN", "B1357/S02468"),
        ("Replicator", "B1357/S1357"),
        (" replicator  2 ", "B1357/S02468"),
        ("Brian’s Brain", "/2/3"),
        ("Hex Life", "B2o3m56/S2-p4oH"),
    ] {
        assert_eq!(canonical(name).as_deref(), Ok(wanted), "{name}");
    }
    for (name, cause) in [
        ("Conway-", "the nearest is \"Conway\""),
        ("WireWrold", "the nearest is \"WireWorld\""),
        ("Li fe", "the nearest is \"Life\""),
        ("Sand Life", "no rule of this name"),
    ] {
        assert!(canonical(name).unwrap_err().to_string().contains(cause), "{name}");
    }
    let notice = Rule::resolve("highlife:T8").unwrap().alias.unwrap().to_string();
    assert_eq!(notice, "the name \"highlife\" was taken for the rule B36/S23");
    assert_eq!(Rule::resolve("B36/S23").unwrap().alias, None);
}

#[test]
fn every_name_gives_its_own_rule_and_is_in_the_manual() {
    let manual = include_str!("../../../docs/rules.md");
    let presets =
        PRESETS.iter().filter(|preset| preset.rule != preset.name).map(|preset| (preset.rule, preset.name));
    let others = names::NAMES.iter().flat_map(|&(rule, names)| names.iter().map(move |&name| (rule, name)));
    for (rule, name) in presets.chain(others) {
        assert_eq!(canonical(name).as_deref(), Ok(rule), "{name}");
        assert!(manual.lines().any(|row| row.contains(name) && row.contains(&format!("`{rule}`"))), "{name}");
    }
}

#[test]
fn each_grid_has_one_canonical_form() {
    for (spellings, wanted) in [
        ("t8 T8, T8+8,8 T8,8-0", ":T8,8"),
        ("P7,5", ":P7,5"),
        ("t0,07 T,7", ":T0,7"),
        ("P9,0", ":P9,0"),
        ("T0,0 T S ", ""),
        ("T8+10,6", ":T8+2,6"),
        ("T8,6-11", ":T8,6-5"),
        ("K8,6 K8,6* K8,6*+6", ":K8,6*"),
        ("K8*+1,6 K8*-1,6 K8*+2,6", ":K8*+1,6"),
        ("K7*+1,7 K7*", ":K7*,7"),
        ("c8", ":C8,8"),
        ("S1", ":S1"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(canonical(&format!("B3/S23:{text}")), Ok(format!("B3/S23{wanted}")), "{text}");
        }
    }
}

#[test]
fn the_letters_have_their_known_sizes() {
    let size = |text: &str| {
        let rule = Rule::resolve(text).unwrap().rule;
        let rule = nearest(&rule);
        (0..=CROWD).filter(|&around| rule.table().lives(around)).count()
    };
    assert_eq!(["B2a", "B2i", "B3j", "B4c", "B4w", "B5y", "B6n", "S7e"].map(size), [8, 2, 8, 1, 4, 4, 2, 4]);
    // Each arrangement of hexagons is there for every value of the two corners that are no neighbours.
    assert_eq!(
        ["B2oH", "B2mH", "B2pH", "B3oH", "B3mH", "B3pH", "B4oH", "B4pH"].map(|text| size(text) / 4),
        [6, 6, 3, 6, 12, 2, 6, 3]
    );
    assert_eq!(
        (0..=CROWD).filter(|&around| hensel::letter_of(around, Neighbourhood::Moore).is_none()).count(),
        4
    );
}

/// The bar marks the place of the fault.
#[test]
fn refusals_name_their_cause_and_place() {
    for (marked, cause) in [
        ("|", "empty"),
        ("3|", "not a rule yet"),
        ("B3/|B3", "birth counts are given twice"),
        ("B3/S23/|", "number of states"),
        ("2/3/|257", "limit of 256"),
        ("2/3/4|S", "unexpected 'S'"),
        ("B|é/S2", "unexpected 'é'"),
        ("B3 / S2 |9", "8 neighbours, so a rule cannot count 9"),
        ("B|7/SH", "6 neighbours"),
        ("B1/S|5V", "4 neighbours"),
        ("B1|a", "they have ce"),
        ("B0|c", "only one"),
        ("B2a|-c", "unexpected '-'"),
        ("B2-a|2c", "given twice"),
        ("B2|2a", "given twice"),
        ("|Ed-rep", "no rule of this name"),
        ("B2|a/S2m34H", "they have omp"),
        ("B2|a/SV", "letters in von Neumann"),
        ("|1/02/3", "Generations rules with B0"),
        ("R|501,C0,S,B1", "limit of 500"),
        ("R|51,C0,S,B1,NG", "50 for NG"),
        ("R2,C|257,S,B1", "limit of 256"),
        ("R2,C0,S1-|25,B1", "at most 24"),
        ("R2,C0,S3-|1,B1", "start with the least"),
        ("R2,C0,|B1,S2", "is written like"),
        ("R2,C0,S,B1,N|Q", "N must be followed"),
        ("R2,C0,S,B1,N@|FFF", "needs 6 hexadecimal digits, and has 3"),
        ("|R2,C3,S,B0", "B0 and more than two states"),
        ("R2,C0,S,B1:|K20,20", "only on the unbounded plane, :T and :P"),
        ("W|31", "even number"),
        ("|B4/S345L", "triangular"),
        ("|B03/S23History", "can have marked states"),
        ("MAP|AAAA", "86 base64"),
        ("MAPAAA|?AA", "86 base64"),
        ("B3/S23:T8|x6", "written like"),
        ("B3/S23:|Q8", "written like"),
        ("B3/S23:T|2000000001,1", "limit of 2,000,000,000"),
        ("B3/S23:K8*,6|*", "one star"),
        ("B3/S23:T8|*,6", "only a Klein"),
        ("B3/S23:T8+1,6|+1", "only one side"),
        ("B3/S23:K8|+1,6*", "starred side"),
        ("B3/S23:P8|+1,6", "only a torus"),
        ("B3/S23:T8|+1,0", "unbounded side"),
        ("B3/S23:|C8,0", "only :T and :P"),
        ("B3/S23:S8|,6", "one side"),
    ] {
        let error = canonical(&marked.replace('|', "")).expect_err(marked);
        assert!(error.fault.to_string().contains(cause), "{marked}: {error}");
        assert_eq!(Some(error.at), marked.chars().position(|found| found == '|'), "{marked}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_canonical_form_reads_back(rule in prop_oneof![any_rule(), any_marked_rule(), any_range_rule(1..9i64)]) {
        prop_assert_eq!(Rule::resolve(&rule.to_string()), Ok(Resolved::new(rule, None)));
    }

    #[test]
    fn any_text_is_read_or_refused_within_it(text in "(R2,C0,S)?(MAP|History|:[TKS]|,[BN]|[0-9]{1,3}|[BSGWRchva/_,*+=@é -]){0,12}") {
        if let Err(error) = Rule::resolve(&text) {
            prop_assert!(error.at <= text.chars().count());
        }
    }
}

/// The first state is the cell's own, and the others are beside it.
#[test]
fn marked_cells_change_as_in_golly() {
    for (rule, states, wanted) in [
        ("LifeHistory", &[1, 1][..], 2),
        ("LifeHistory", &[5, 1, 3, 6], 4),
        ("LifeHistory", &[4, 1, 3, 5], 3),
        ("LifeHistory", &[6, 1, 1, 1], 6),
        ("LifeSuper", &[0, 9, 9, 9], 9),
        ("LifeSuper", &[0, 3, 15, 15], 15),
        ("LifeSuper", &[0, 7, 15, 17], 13),
        ("LifeSuper", &[0, 9, 11, 11], 1),
        ("LifeSuper", &[24, 14], 18),
        ("LifeSuper", &[8, 6], 0),
        ("LifeInvestigator", &[1, 1, 1, 3], 0),
        ("LifeInvestigator", &[0, 9], 1),
        ("LifeInvestigator", &[0, 15, 15, 15], 0),
        ("LifeInvestigator", &[0, 17, 19, 1], 1),
        ("LifeInvestigator", &[19], 20),
    ] {
        let found = Rule::resolve(rule).unwrap().rule;
        let Family::Marked(marked) = found.family() else { panic!("{rule}") };
        let mut block = Block::default();
        block[4..].iter_mut().zip(states).for_each(|(cell, &state)| *cell = state);
        assert_eq!([marked.next(&block), marked.lookup().next(&block)], [wanted; 2], "{rule} {states:?}");
    }
}

#[test]
fn the_name_of_a_rule_file_cannot_steer_the_text_around_it() {
    assert_eq!(["Mine", "Mi\u{202e}ne", "Mi\u{1b}ne"].map(RuleFile::is_name), [true, false, false]);
}
