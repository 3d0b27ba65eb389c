//! A `@TREE`: nodes that each ask for the state of one cell.
//!
//! A node lists a child for each state, and those of depth 1 list the next states. The last node is the root.

use super::definition::Definition;
use super::sections::{FileFault, Line};
use crate::life::Cell;
use crate::life::rule::lookup::{Block, Lookup, place_of};

/// In the order in which they are asked. A tree of four neighbours leaves out the corners.
const OFFSETS: [Cell; 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

pub struct Tree {
    states: u16,
    offsets: &'static [Cell],
    children: Vec<u32>,
    root: u32,
}

impl Tree {
    /// From the lines of a section, with its heading.
    pub fn parse(section: &[Line<'_>]) -> Result<Self, FileFault> {
        let lines: Vec<Line<'_>> = section[1..].iter().filter_map(|line| line.without_comment()).collect();
        let (head, body) = lines.split_at(lines.iter().take_while(|line| line.text.contains('=')).count());
        let last = *lines.last().unwrap_or(&section[0]);
        let value = |wanted: &str| {
            let found = head.iter().find_map(|line| {
                let (key, value) = line.text.split_once('=')?;
                key.trim().eq_ignore_ascii_case(wanted).then_some((*line, value.trim()))
            });
            found.ok_or_else(|| {
                body.first().unwrap_or(&last).fail(format!("\"{wanted}=\" must come before the nodes"))
            })
        };
        let states = value("num_states").and_then(|(line, states)| line.states(states))?;
        let offsets = match value("num_neighbors")? {
            (_, "4") => &OFFSETS[4..],
            (_, "8") => &OFFSETS[..],
            (line, _) => return Err(line.fail("a tree has 4 or 8 neighbours")),
        };
        let (line, nodes) = value("num_nodes")?;
        if nodes.parse() != Ok(body.len()) {
            return Err(
                line.fail(format!("this is not the number of nodes that follow, which is {}", body.len()))
            );
        }
        let mut depths = Vec::new();
        let mut children = Vec::new();
        for line in body {
            let numbers: Result<Vec<u32>, _> = line.text.split_whitespace().map(str::parse).collect();
            let numbers =
                numbers.ok().filter(|numbers| numbers.len() == usize::from(states) + 1 && numbers[0] > 0);
            let numbers =
                numbers.ok_or_else(|| line.fail(format!("a node is its depth and {states} numbers")))?;
            let (depth, own) = (numbers[0], &numbers[1..]);
            let wrong = own.iter().find(|&&child| match depth {
                1 => child >= states.into(),
                _ => depths.get(child as usize) != Some(&(depth - 1)),
            });
            match wrong {
                Some(state) if depth == 1 => {
                    return Err(line.fail(format!(
                        "this is state {state}, but the rule has only states 0 to {}",
                        states - 1
                    )));
                }
                Some(child) => {
                    return Err(line.fail(format!("{child} is not an earlier node of depth {}", depth - 1)));
                }
                None => children.extend(own),
            }
            depths.push(depth);
        }
        if depths.last() != Some(&(offsets.len() as u32)) {
            return Err(last.fail(format!("the last node must be the root, of depth {}", offsets.len())));
        }
        Ok(Self { states, offsets, children, root: depths.len() as u32 - 1 })
    }

    fn child(&self, node: u32, state: u8) -> u32 {
        self.children[node as usize * usize::from(self.states) + usize::from(state)]
    }
}

impl Definition for Tree {
    fn states(&self) -> u16 {
        self.states
    }

    fn next(&self, cells: &Block) -> u8 {
        self.offsets.iter().fold(self.root, |node, &offset| self.child(node, cells[place_of(offset)])) as u8
    }

    fn offsets(&self) -> &[Cell] {
        self.offsets
    }

    fn lookup(&self) -> Option<Lookup> {
        let step = |_, &node: &u32, state| Some(self.child(node, state));
        Lookup::build(self.offsets, (self.states, |_, state| state), self.root, step, |&state| state as u8)
    }
}
