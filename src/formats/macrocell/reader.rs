//! Reads the lines of a macrocell file.
//!
//! Each line that is no comment is a node, and the last is the root. The format has no mark for its end, so a
//! file that has been cut short is told by nodes that the root leaves out, or by a root that is too small.

use super::tree::{FileNodes, Node};
use super::{LEAF_LEVEL, TILE_LEVEL};
use crate::formats::context::ReadContext;
use crate::formats::directives::{check_line_endings, directive};
use crate::formats::prose::is_prose;
use crate::formats::scanner::{Scanner, before, strip_word};
use crate::formats::trailer::end_at_prose;
use crate::formats::{Fault, FileNotice, ReadError, Unread};
use crate::life::{Cells, Point};

const LEAF: &str = "a leaf has up to 8 rows of up to 8 cells, as . and *, with $ after each row";
const NODE: &str = "a node is its level and four parts, as in \"4 0 1 2 0\"";

/// Reads from the line of `[M2]`.
pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    // Golly's timelines hold a root for each frame.
    let mut tree = FileNodes::default();
    let mut has_frames = false;
    let signature = scanner.peek_line()?;
    check_line_endings(scanner, &signature, &signature[signature.find(']').map_or(0, |at| at + 1)..])?;
    context.is_saved_board = signature.contains("(Cellarium");
    // These two never write a lone leaf, and end every line.
    let is_by_program = context.is_saved_board || signature.contains("(golly");
    scanner.pass_line()?;
    let mut end = scanner.place();
    while let Some(line) = scanner.peek_filled_line()? {
        if let Some(rule) = directive(&line, "R") {
            context.set_rule(scanner, &line, rule)?;
        } else if let Some(generation) = directive(&line, "G") {
            context.set_generation(generation).map_err(|fault| scanner.fail("", fault))?;
        } else if strip_word(&line, "#FRAME").is_some() {
            has_frames = true;
        } else if line.starts_with('#') {
            context.take_comment(scanner)?;
            continue;
        } else {
            end = scanner.place();
            match parse_node(&line, context) {
                Ok(node) => tree.add(node).map_err(|fault| fault.at(end))?,
                Err((rest, fault)) => {
                    let error = scanner.fail(before(&line, rest), fault);
                    if tree.len() == 0 {
                        return Err(error);
                    }
                    end_at_prose(scanner, context, error, is_prose(&line, is_of_nodes), is_node)?;
                    break;
                }
            }
        }
        scanner.pass_line()?;
    }
    if has_frames {
        context.notice(FileNotice::Timeline);
        context.leave_out(Unread::EarlierFrames);
    }
    let sign_of_cut = match tree.root_level() {
        None if !scanner.is_at_line_start() => Some("it ends within a line, before any node"),
        Some(level) if is_by_program && tree.len() == 1 && level <= LEAF_LEVEL => {
            Some("it ends after its first leaf")
        }
        Some(level) if context.is_saved_board && level <= TILE_LEVEL => {
            Some("its last node is too small to be the root")
        }
        _ if !has_frames && !tree.is_whole() => Some("its last node leaves out earlier ones"),
        _ => None,
    };
    if let Some(sign) = sign_of_cut {
        return Err(Fault::Malformed(format!("the file seems to have been cut short: {sign}")).at(end));
    }
    context.file.cells = Cells::tree(Point::ORIGIN, tree.tree());
    context.file.position = Some((0, 1).into());
    Ok(())
}

fn is_of_nodes(found: char) -> bool {
    found.is_ascii_digit() || ".*$".contains(found)
}

fn is_node(line: &str) -> bool {
    line.chars().all(|found| found == ' ' || is_of_nodes(found)) && line.contains([' ', '$'])
}

/// A fault comes with the rest of the line from where it is.
fn parse_node<'a>(line: &'a str, context: &mut ReadContext) -> Result<Node, (&'a str, Fault)> {
    if !line.starts_with(|first: char| first.is_ascii_digit()) {
        return parse_leaf(line);
    }
    let mut words = line.split_whitespace();
    let mut numbers = [0; 5];
    let malformed = |rest: &'a str| (rest, Fault::Malformed(NODE.into()));
    for index in 0..numbers.len() {
        let word = words.next().ok_or_else(|| malformed(&line[line.trim_end().len()..]))?;
        let number = word.parse().ok();
        if number.is_none() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err((
                word,
                Fault::Malformed("this number is past the limit of 2^28 nodes and 3,329 levels".into()),
            ));
        }
        numbers[index] = number.filter(|&number| index > 0 || number > 0).ok_or_else(|| malformed(word))?;
        if index > 0 && numbers[0] == 1 {
            numbers[index] = context.state(numbers[index].into()).map_err(|fault| (word, fault))?.into();
        }
    }
    let [level, parts @ ..]: [u32; 5] = numbers;
    match words.next() {
        Some(extra) => Err(malformed(extra)),
        None if level == 1 => Ok(Node::States(parts.map(|state| state as u8))),
        None => Ok(Node::Inner(level, parts)),
    }
}

fn parse_leaf(line: &str) -> Result<Node, (&str, Fault)> {
    let mut rows = [0; 8];
    let mut x = 0;
    let mut y = 0;
    for (at, found) in line.char_indices() {
        match found {
            ' ' => {}
            '$' if y < 8 => {
                x = 0;
                y += 1;
            }
            '.' | '…' => x += if found == '.' { 1 } else { 3 },
            '*' | 'o' | 'O' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            _ => return Err((&line[at..], Fault::Unexpected { found, wanted: LEAF })),
        }
    }
    Ok(Node::Leaf(rows))
}
