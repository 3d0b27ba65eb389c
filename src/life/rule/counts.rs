//! Rules that are spelled by their counts: B/S, Hensel's letters, and Generations.
//!
//! Many spellings are read, and one is written: Golly's.

use super::hensel::{LETTERS, letter_of, letters_of};
use super::nearest::Spelling;
use super::text::Text;
use super::{Around, CENTRE, CROWD, NearestRule, Neighbourhood, RuleError, RuleFault, Table};

/// The parts of a rule, in the order in which they come if they have no letters.
const PARTS: [(&str, &str); 3] = [("s", "survival counts"), ("b", "birth counts"), ("gc", "states")];

/// Reads a rule without its grid.
pub fn parse(text: Text<'_>) -> Result<NearestRule, RuleError> {
    let (counts, suffix) = text.split_at(text.len().saturating_sub(1));
    let (text, neighbourhood) = match suffix.peek() {
        Some('h') => (counts, Neighbourhood::Hexagonal),
        Some('v') => (counts, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let [survival, birth, states] = parts(text)?;
    let chosen = |part: Option<Text<'_>>| part.map_or(Ok(Vec::new()), |part| choices(part, neighbourhood));
    let choices = [chosen(birth)?, chosen(survival)?];
    let table = Table::from_fn(|around| {
        let count = (around & neighbourhood.bits()).count_ones();
        let letter = letter_of(around, neighbourhood);
        choices[usize::from(around & CENTRE != 0)].iter().any(|choice| choice.holds(count, letter))
    });
    Ok(NearestRule {
        table,
        states: states.map_or(Ok(2), parse_states)?,
        neighbourhood,
        spelling: Spelling::Counts,
    })
}

pub fn parse_states(mut text: Text<'_>) -> Result<u16, RuleError> {
    let start = text;
    let states = text.number().filter(|states| (2..=NearestRule::MOST_STATES.into()).contains(states));
    let states = states.ok_or(start.fail(RuleFault::States))?;
    text.peek().map_or(Ok(states as u16), |_| Err(text.unexpected()))
}

/// Cuts a rule into its `PARTS`, less their letters.
fn parts(mut text: Text<'_>) -> Result<[Option<Text<'_>>; 3], RuleError> {
    let mut parts = [None; 3];
    let mut unnamed = Vec::new();
    loop {
        let start = text;
        let named = PARTS.iter().position(|(letters, _)| text.take(letters).is_some());
        // Only a part that has its letter can be ended by the next one's.
        let ends = if named.is_some() { "/_bsgBSG" } else { "/_" };
        let part;
        (part, text) = text.split_at(text.position(|found| ends.contains(found)).unwrap_or(text.len()));
        match named {
            Some(index) if parts[index].is_some() => return Err(start.fail(RuleFault::Twice(PARTS[index].1))),
            Some(index) => parts[index] = Some(part),
            None => unnamed.push(part),
        }
        if text.take("/_").is_none() && text.peek().is_none() {
            break;
        }
    }
    if let ([only], [None, None, None]) = (&unnamed[..], parts) {
        choices(*only, Neighbourhood::Moore)?;
        return Err(text.unexpected());
    }
    for part in unnamed {
        *parts.iter_mut().find(|part| part.is_none()).ok_or(part.fail(RuleFault::Twice("states")))? =
            Some(part);
    }
    if parts[..2].iter().all(Option::is_none) { Err(text.unexpected()) } else { Ok(parts) }
}

/// A count of neighbours, in some of its arrangements.
struct Choice {
    count: u32,
    letters: String,
    /// Whether the letters are those that are left out.
    is_except: bool,
}

impl Choice {
    fn holds(&self, count: u32, letter: Option<char>) -> bool {
        count == self.count && letter.is_some_and(|letter| self.letters.contains(letter)) != self.is_except
    }
}

fn choices(mut text: Text<'_>, neighbourhood: Neighbourhood) -> Result<Vec<Choice>, RuleError> {
    let mut choices = Vec::new();
    let most = neighbourhood.bits().count_ones();
    while text.peek().is_some() {
        let start = text;
        let count = text.digit().ok_or(text.unexpected())?;
        if count > most {
            return Err(start.fail(RuleFault::Count { count, most }));
        }
        if neighbourhood == Neighbourhood::VonNeumann
            && text.peek().is_some_and(|next| next == '-' || next.is_alphabetic())
        {
            return Err(text.fail(RuleFault::Unsupported("letters in von Neumann rules")));
        }
        let has_minus = text.take("-").is_some();
        let known = letters_of(count, neighbourhood);
        let letters: String = std::iter::from_fn(|| text.take(&known)).collect();
        if let Some(letter) = text.peek().filter(|&letter| LETTERS.contains(letter)) {
            return Err(text.fail(RuleFault::Letter { count, letter, known }));
        }
        let choice = Choice { count, is_except: has_minus || letters.is_empty(), letters };
        // Versions of Golly differ on what it means to give a count in two ways.
        let form = |choice: &Choice| (choice.is_except, choice.is_except.then(|| choice.letters.clone()));
        if choices.iter().any(|earlier: &Choice| earlier.count == count && form(earlier) != form(&choice)) {
            return Err(start.fail(RuleFault::Twice("arrangements of this count")));
        }
        choices.push(choice);
    }
    Ok(choices)
}

pub fn spell(rule: &NearestRule) -> String {
    let [birth, survival] =
        [0, CENTRE].map(|own| (0..=8).map(|count| spell_count(rule, own, count)).collect::<String>());
    let suffix = match rule.neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    };
    match rule.states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        states => format!("{survival}/{birth}/{states}{suffix}"),
    }
}

/// One count with the letters that it has, or those that it lacks if that is shorter.
fn spell_count(rule: &NearestRule, own: Around, count: u32) -> String {
    let has_count =
        |around: &Around| around & !rule.neighbourhood.bits() == 0 && around.count_ones() == count;
    let (living, dying): (Vec<_>, Vec<_>) =
        (0..=CROWD).filter(has_count).partition(|around| rule.table.lives(around | own));
    let letters = |some: &[Around]| -> String {
        LETTERS
            .chars()
            .filter(|&letter| {
                some.iter().any(|&around| letter_of(around, rule.neighbourhood) == Some(letter))
            })
            .collect()
    };
    // Golly has the plain form on a tie, and LifeViewer has hexagonal letters with the minus.
    let allowance = usize::from(rule.neighbourhood == Neighbourhood::Moore);
    match (letters(&living), letters(&dying)) {
        _ if living.is_empty() => String::new(),
        _ if dying.is_empty() => count.to_string(),
        (with, without) if with.len() <= without.len() + allowance => format!("{count}{with}"),
        (_, without) => format!("{count}-{without}"),
    }
}
