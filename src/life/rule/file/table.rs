//! A `@TABLE`: transitions with variables and symmetries, of which the first that matches wins.
//!
//! Each transition is expanded into cases, one for each value of its bound variables and each arrangement of its
//! neighbours. A case has a set of states for each cell. A variable is bound if it appears twice in the transition.

use super::definition::Definition;
use super::sections::{FileFault, Line};
use super::symmetry::{NEIGHBOURHOODS, Symmetry};
use crate::base::{counted, grouped, shortened};
use crate::life::Cell;
use crate::life::rule::lookup::{Block, Lookup, place_of};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

const MOST_CASES: usize = 1 << 21;
/// The states that all variables together may list.
const MOST_VALUES: usize = 1 << 22;
/// The cases that are looked at while the lookup is made. This many take about two seconds.
const MOST_WORK: usize = 1 << 30;

type StateSet = [u64; 4];

struct Case {
    /// The number of each cell's set.
    sets: [u16; 9],
    next: u8,
    /// Cases of one rank have the same result, and a lower rank wins.
    rank: u32,
}

pub struct Table {
    states: u16,
    offsets: &'static [Cell],
    /// They start with each single state in turn, and then all of them.
    sets: Vec<StateSet>,
    cases: Vec<Case>,
}

struct Variable {
    values: Vec<u8>,
    set: u16,
}

struct Parser<'a> {
    table: Table,
    symmetry: Symmetry,
    variables: FxHashMap<&'a str, Variable>,
    numbers: FxHashMap<StateSet, u16>,
    values: usize,
}

fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 40))
}

/// The line of the head that has this key, and its value.
fn descriptor<'a>(
    lines: &[Line<'a>],
    keys: &[&str],
    end: Line<'_>,
) -> Result<(Line<'a>, &'a str), FileFault> {
    let value = |&line: &Line<'a>| {
        let (key, value) = line.text.split_once(':')?;
        keys.iter().any(|wanted| key.trim().eq_ignore_ascii_case(wanted)).then_some((line, value.trim()))
    };
    lines
        .iter()
        .rev()
        .find_map(value)
        .ok_or_else(|| end.fail(format!("\"{}:\" must come before the transitions", keys[0])))
}

fn one_of<T: Copy>((line, name): (Line<'_>, &str), known: &[(&str, T)]) -> Result<T, FileFault> {
    known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, found)| found).ok_or_else(
        || {
            let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
            line.fail(format!("{} is not one of {}", quoted(name), names.join(", ")))
        },
    )
}

impl Table {
    /// From the lines of a section, with its heading.
    pub fn parse(section: &[Line<'_>]) -> Result<Self, FileFault> {
        let lines: Vec<Line<'_>> = section[1..].iter().filter_map(|line| line.without_comment()).collect();
        let (head, body) = lines.split_at(lines.iter().take_while(|line| line.text.contains(':')).count());
        let end = *body.first().or(head.last()).unwrap_or(&section[0]);
        let (line, states) = descriptor(head, &["n_states", "num_states"], end)?;
        let states = line.states(states)?;
        let offsets = one_of(descriptor(head, &["neighborhood", "neighbourhood"], end)?, &NEIGHBOURHOODS)?;
        let symmetries = Symmetry::all(offsets.len() - 1);
        let symmetry = one_of(descriptor(head, &["symmetries"], end)?, &symmetries)?;
        let table = Self { states, offsets, sets: Vec::new(), cases: Vec::new() };
        let mut parser =
            Parser { table, symmetry, variables: Default::default(), numbers: Default::default(), values: 0 };
        let all: Vec<u8> = (0..states).map(|state| state as u8).collect();
        all.chunks(1).chain([&all[..]]).try_for_each(|values| parser.set_of(values, end).map(drop))?;
        for &line in body {
            match line.text.split_once(char::is_whitespace) {
                Some((word, rest)) if word.eq_ignore_ascii_case("var") => parser.variable(line, rest)?,
                _ if line.text.contains(':') => {
                    parser.symmetry = one_of(
                        descriptor(&[line], &["symmetries"], line).map_err(|_| {
                            line.fail("only \"symmetries:\" may come after a variable or a transition")
                        })?,
                        &symmetries,
                    )?;
                }
                _ => parser.transition(line)?,
            }
        }
        // With no transition, a cell stays as it is.
        let mut table = parser.table;
        for next in all {
            let mut sets = [states; 9];
            sets[0] = next.into();
            table.cases.push(Case { sets, next, rank: u32::MAX });
        }
        Ok(table)
    }

    fn holds(&self, set: u16, state: u8) -> bool {
        self.sets[usize::from(set)][usize::from(state / 64)] >> (state % 64) & 1 != 0
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|found: char| found.is_whitespace() || ",={}".contains(found)).filter(|word| !word.is_empty())
}

impl<'a> Parser<'a> {
    fn set_of(&mut self, values: &[u8], line: Line<'_>) -> Result<u16, FileFault> {
        let mut set = StateSet::default();
        values.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
        let number = u16::try_from(self.table.sets.len())
            .map_err(|_| line.fail("the variables are past the limit of 65,000 distinct sets"))?;
        Ok(*self.numbers.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            number
        }))
    }

    fn state(&self, line: Line<'_>, word: &str) -> Result<u8, FileFault> {
        match word.parse::<u64>() {
            Ok(state) if state < self.table.states.into() => Ok(state as u8),
            Ok(state) => Err(line.fail(format!(
                "this is state {state}, but the rule has only states 0 to {}",
                self.table.states - 1
            ))),
            Err(_) => Err(line
                .fail(format!("{} is neither a state nor a variable that has been defined", quoted(word)))),
        }
    }

    fn variable(&mut self, line: Line<'a>, text: &'a str) -> Result<(), FileFault> {
        let mut words = words(text);
        let name = words.next().unwrap_or_default();
        let mut values = Vec::new();
        for word in words {
            match self.variables.get(word) {
                Some(variable) => values.extend(&variable.values),
                None => values.push(self.state(line, word)?),
            }
            if self.values + values.len() > MOST_VALUES {
                return Err(
                    line.fail(format!("the variables are past the limit of {} values", grouped(MOST_VALUES)))
                );
            }
        }
        if values.is_empty() {
            return Err(line.fail("a variable is written like \"var a={0,1,2}\""));
        }
        self.values += values.len();
        let set = self.set_of(&values, line)?;
        self.variables.insert(name, Variable { values, set });
        Ok(())
    }

    fn transition(&mut self, line: Line<'a>) -> Result<(), FileFault> {
        let cells = self.table.offsets.len();
        let mut fields: Vec<&str> = words(line.text).collect();
        if self.table.states <= 10 && fields.len() == 1 {
            fields = fields[0].split_inclusive(|_| true).collect();
        }
        // As in Golly, whatever follows the result is passed over.
        let Some(fields) = fields.get(..=cells) else {
            return Err(line.fail(format!(
                "a transition has {} entries here, and this has {}",
                cells + 1,
                fields.len()
            )));
        };
        // Each bound variable with its values and its place among them. The first by name changes fastest.
        let mut bound: BTreeMap<&str, (&[u8], usize)> = BTreeMap::new();
        let mut sets = Vec::new();
        for (place, &word) in fields.iter().enumerate() {
            let Some(variable) = self.variables.get(word) else {
                sets.push(self.state(line, word)?.into());
                continue;
            };
            if fields.iter().filter(|&&other| other == word).count() > 1 {
                bound.insert(word, (&variable.values, 0));
            } else if place == cells && variable.values.len() > 1 {
                return Err(line.fail(format!("the result {} must be among the inputs too", quoted(word))));
            }
            sets.push(variable.set);
        }
        let cases = &mut self.table.cases;
        loop {
            for (set, word) in sets.iter_mut().zip(fields) {
                *set = bound.get(word).map_or(*set, |&(values, place)| values[place].into());
            }
            let rank = cases.len() as u32;
            self.symmetry.arrange(&sets[1..cells], |ring| {
                let mut case = Case { sets: [sets[0]; 9], next: sets[cells] as u8, rank };
                case.sets[1..cells].copy_from_slice(ring);
                cases.push(case);
                let too_many = || {
                    line.fail(format!("the table expands past the limit of {}", counted(MOST_CASES, "case")))
                };
                if cases.len() <= MOST_CASES { Ok(()) } else { Err(too_many()) }
            })?;
            let has_next = bound.values_mut().any(|(values, place)| {
                *place = (*place + 1) % values.len();
                *place > 0
            });
            if !has_next {
                return Ok(());
            }
        }
    }
}

/// What is left of some cases, from one cell on. Cases that differ only before that cell share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rest {
    set: u16,
    /// The number of the next cell's rest.
    then: u32,
    /// Whether it matches whatever is to come, so that no later case counts.
    is_sure: bool,
}

impl Definition for Table {
    fn states(&self) -> u16 {
        self.states
    }

    fn next(&self, cells: &Block) -> u8 {
        let fits = |case: &&Case| {
            self.offsets.iter().zip(case.sets).all(|(&offset, set)| self.holds(set, cells[place_of(offset)]))
        };
        self.cases.iter().find(fits).map_or(0, |case| case.next)
    }

    fn offsets(&self) -> &[Cell] {
        self.offsets
    }

    /// A summary is the rests that still match. They are numbered in the order of their ranks.
    fn lookup(&self) -> Option<Lookup> {
        let cells = self.offsets.len();
        let mut rests: Vec<Vec<Rest>> = vec![Vec::new(); cells + 1];
        let mut numbers: Vec<FxHashMap<Rest, u32>> = vec![Default::default(); cells];
        for alike in
            self.cases.chunk_by(|first, second| (first.rank, first.next) == (second.rank, second.next))
        {
            numbers.iter_mut().for_each(|numbers| *numbers = FxHashMap::default());
            rests[cells].push(Rest { set: alike[0].next.into(), then: 0, is_sure: true });
            for case in alike {
                let mut then = rests[cells].len() as u32 - 1;
                for (level, &set) in case.sets[..cells].iter().enumerate().rev() {
                    let rest = Rest {
                        set,
                        then,
                        is_sure: set == self.states && rests[level + 1][then as usize].is_sure,
                    };
                    then = *numbers[level].entry(rest).or_insert_with(|| {
                        rests[level].push(rest);
                        rests[level].len() as u32 - 1
                    });
                }
            }
        }
        let mut work = MOST_WORK;
        let step = |level: usize, matching: &Vec<u32>, state: u8| {
            let mut next = Vec::new();
            for rest in matching
                .iter()
                .map(|&number| rests[level][number as usize])
                .filter(|rest| self.holds(rest.set, state))
            {
                next.push(rest.then);
                if rests[level + 1][rest.then as usize].is_sure {
                    break;
                }
            }
            work = work.checked_sub(matching.len() + 8 * next.len() + 32)?;
            next.sort_unstable();
            next.dedup();
            Some(next)
        };
        let finish =
            |matching: &Vec<u32>| matching.first().map_or(0, |&first| rests[cells][first as usize].set as u8);
        let asked: Vec<BTreeSet<u16>> =
            rests.iter().map(|rests| rests.iter().map(|rest| rest.set).collect()).collect();
        let kind = |level: usize, state: u8| {
            asked[level].iter().map(|&set| self.holds(set, state)).collect::<Vec<_>>()
        };
        Lookup::build(self.offsets, (self.states, kind), (0..rests[0].len() as u32).collect(), step, finish)
    }
}
