//! A rule in words.
//!
//! They are worked out from its table, so they hold for any spelling.

use super::nearest::Spelling;
use super::{Around, CENTRE, CROWD, NearestRule, Neighbourhood};
use crate::base::counted;

/// "2 or 3"
fn any_of(counts: &[u32]) -> String {
    let texts: Vec<String> = counts.iter().map(u32::to_string).collect();
    match &texts[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => texts.concat(),
    }
}

/// When a cell whose own bit is `own` is alive in the next generation, unless it never is.
fn condition(rule: &NearestRule, own: Around) -> Option<String> {
    let neighbours = rule.neighbourhood.bits();
    let outcomes = |count: u32| {
        let arrangements =
            (0..=CROWD).filter(move |around| around & !neighbours == 0 && around.count_ones() == count);
        arrangements.map(move |around| rule.table.lives(around | own))
    };
    let possible = (0..=neighbours.count_ones()).filter(|&count| outcomes(count).any(|lives| lives));
    let (always, sometimes): (Vec<u32>, Vec<u32>) =
        possible.partition(|&count| outcomes(count).all(|lives| lives));
    let with = |counts: &[u32]| {
        format!("with {} live neighbour{}", any_of(counts), if counts == [1] { "" } else { "s" })
    };
    match (always.is_empty(), sometimes.is_empty()) {
        (true, true) => None,
        (false, true) => Some(with(&always)),
        (true, false) => Some(format!("{} in certain arrangements", with(&sometimes))),
        (false, false) => {
            Some(format!("{}, or with {} in certain arrangements", with(&always), any_of(&sometimes)))
        }
    }
}

pub fn explain(rule: &NearestRule) -> String {
    if let Spelling::Wolfram(_) = rule.spelling {
        return "Each row is the next generation of the one above: a cell is born by the three over it, and never dies.".to_owned();
    }
    let birth = condition(rule, 0)
        .map_or("No cell is ever born.".to_owned(), |when| format!("A dead cell is born {when}."));
    let survival = condition(rule, CENTRE)
        .map_or("No live cell survives.".to_owned(), |when| format!("A live cell survives {when}."));
    let neighbours = match rule.neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => " Each cell has 6 neighbours.",
        Neighbourhood::VonNeumann => " Only the 4 cells at its sides are neighbours.",
    };
    format!("{birth} {survival}{neighbours}{}", more_states(rule.states, rule.table.lives(0)))
}

/// What there is to add about dying cells or B0, after a blank.
pub fn more_states(states: u16, has_birth_from_nothing: bool) -> String {
    match states - 2 {
        0 if has_birth_from_nothing => {
            " Empty space is always shown as dead, so the picture may be inverted.".to_owned()
        }
        0 => String::new(),
        dying => format!(
            " A cell that dies fades for {}, in which it does not count and cannot be born.",
            counted(dying, "generation")
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::life::Rule;

    #[test]
    fn each_family_is_put_in_words() {
        for (rule, wanted) in [
            (
                "Life",
                "A dead cell is born with 3 live neighbours. A live cell survives with 2 or 3 live neighbours.",
            ),
            ("B2-a/S12", "born with 2 live neighbours in certain arrangements."),
            ("B3/S2-i34q", "survives with 3 live neighbours, or with 2 or 4 in certain arrangements."),
            ("/2/3", "No live cell survives. A cell that dies fades for 1 generation,"),
            (
                "B1/S034H",
                "with 1 live neighbour. A live cell survives with 0, 3 or 4 live neighbours. Each cell has 6",
            ),
            ("B/S4V", "No cell is ever born. A live cell survives with 4 live neighbours. Only the 4"),
            ("B017/S1", "may be inverted"),
        ] {
            let words = Rule::resolve(rule).unwrap().rule.in_words();
            assert!(words.contains(wanted), "{words}");
        }
    }
}
