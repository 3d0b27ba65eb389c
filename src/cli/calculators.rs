//! `cellarium prison` and `cellarium tiling`
//!
//! Counts are strings in the JSON, since they may have hundreds of thousands of digits.

use super::output::{Output, with_progress};
use crate::base::{parse_count, parse_natural, parse_within};
use crate::document::Error;
use crate::puzzles::prison::{MAX_CELLS, Row, explain_skip};
use crate::puzzles::tiling::{DEFAULT_MODULUS, Pieces, Question, Strip};
use dashu_int::UBig;
use encoding_rs_io::DecodeReaderBytes;
use serde_json::json;
use std::io::{self, Read};
use std::num::NonZeroU64;

/// Room for the widest row with a comma, an indent and a line end around every cell.
const MAX_ROW_BYTES: usize = 16 * MAX_CELLS;

#[derive(clap::Args)]
pub struct PrisonOptions {
    /// The row: 01011001, "0 1 0 1", [0,1,0,1], or - for standard input
    cells: String,
    /// How many days pass, in up to 1,000 digits
    #[arg(value_parser = parse_natural, allow_negative_numbers = true)]
    days: UBig,
}

#[derive(clap::Args)]
pub struct TilingOptions {
    /// The length of the board
    #[arg(value_name = "N", value_parser = parse_natural, allow_negative_numbers = true)]
    length: UBig,
    /// The height of the board, from 1 to 10
    #[arg(long, value_name = "H", default_value = "3", value_parser = parse_count)]
    height: u64,
    /// Any of I2 (domino), I3 (straight tromino) and L3 (bent tromino)
    #[arg(long, default_value = "I3,L3")]
    pieces: Pieces,
    /// The modulus [default: 1,000,000,007]
    #[arg(long = "mod", value_name = "M", value_parser = |text: &str| parse_within(text, 1..=u64::MAX))]
    modulus: Option<u64>,
    /// Give the whole number, under no modulus
    #[arg(long, conflicts_with = "modulus")]
    exact: bool,
}

pub fn prison(options: &PrisonOptions) -> Result<Output, Error> {
    let row = match options.cells.as_str() {
        "-" => read_row().map_err(|error| Error::Invalid(format!("standard input: {error}")))?,
        cells => cells.parse().map_err(|error| Error::Invalid(format!("CELLS: {error}")))?,
    };
    let outcome = with_progress("Leaping", |progress| row.after(&options.days, progress))?;
    let json = json!({
        "cells": outcome.row.to_string(),
        "lead_in": outcome.cycle.map(|cycle| cycle.lead_in),
        "period": outcome.cycle.map(|cycle| cycle.period),
    });
    Ok(Output::new(json, format!("{}\n{}", outcome.row, explain_skip(&row, &options.days, outcome.cycle))))
}

fn read_row() -> io::Result<Row> {
    let mut text = String::new();
    if DecodeReaderBytes::new(io::stdin().lock()).take(MAX_ROW_BYTES as u64 + 1).read_to_string(&mut text)?
        > MAX_ROW_BYTES
    {
        return Err(io::Error::other(format!("the text is past the limit of {MAX_ROW_BYTES} bytes")));
    }
    text.parse().map_err(io::Error::other)
}

pub fn tiling(options: &TilingOptions) -> Result<Output, Error> {
    let modulus =
        (!options.exact).then(|| options.modulus.and_then(NonZeroU64::new).unwrap_or(DEFAULT_MODULUS));
    let question = Strip::new(options.height, options.pieces)
        .and_then(|strip| Question::new(strip, options.length.clone(), modulus));
    let question = question.map_err(|error| Error::Invalid(error.to_string()))?;
    let count = with_progress("Counting", |progress| question.count(progress))?.to_string();
    let text = modulus.map_or_else(|| count.clone(), |modulus| format!("{count} (modulo {modulus})"));
    Ok(Output::new(json!({ "count": count, "modulus": modulus.map(|modulus| modulus.to_string()) }), text))
}
