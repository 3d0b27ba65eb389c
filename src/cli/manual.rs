//! `cellarium completions` and `cellarium manual`
//!
//! Both are made from the definitions in `args`, so they cannot fall behind the help.

use super::args::Arguments;
use super::output::Output;
use crate::document::Error;
use clap::CommandFactory;
use clap_mangen::Man;
use serde_json::json;
use std::io::{self, Write};

fn as_output(bytes: &[u8]) -> Output {
    let text = String::from_utf8_lossy(bytes).into_owned();
    Output::new(json!({ "text": text }), text)
}

pub fn completions(shell: clap_complete::Shell) -> Output {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "cellarium", &mut script);
    as_output(&script)
}

pub fn manual() -> Result<Output, Error> {
    let mut page = Vec::new();
    write_manual(&mut page).map_err(|error| Error::System(format!("cannot write the manual: {error}")))?;
    Ok(as_output(&page))
}

/// One page, with a section for each subcommand.
fn write_manual(page: &mut Vec<u8>) -> io::Result<()> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let whole = Man::new(command.clone());
    for render in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        render(&whole, page)?;
    }
    for subcommand in command.get_subcommands() {
        let part = Man::new(subcommand.clone());
        let mut body = Vec::new();
        for render in
            [Man::render_description_section, Man::render_synopsis_section, Man::render_options_section]
        {
            render(&part, &mut body)?;
        }
        writeln!(page, ".SH \"CELLARIUM {}\"", subcommand.get_name().to_uppercase())?;
        for line in String::from_utf8_lossy(&body).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    let notes = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, ".SH NOTES\n.nf\n{}\n.fi", notes.replace('-', "\\-"))
}
