//! From the bytes of a rule file to its rule.
//!
//! The file may be in a folder or in an archive, so the caller says how one is opened.

use crate::life::Rule;
use crate::life::rule::{Home, RuleFile, Section};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// The endings of a rule's file, and what each starts with.
pub const ENDINGS: [(&str, Section); 3] =
    [("rule", Section::Prose), ("table", Section::Table), ("tree", Section::Tree)];

pub fn text_of(source: impl Read) -> io::Result<String> {
    let mut text = String::new();
    let source = source.take(RuleFile::MOST_BYTES + 1);
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(source)
        .read_to_string(&mut text)?;
    if text.len() as u64 > RuleFile::MOST_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "a rule file has a limit of 16 MiB"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `open` gives the text of a file in the same folder. `PREFIX-shared.rule` adds its sections to each `PREFIX-…` rule.
pub fn parse_rule(
    file_name: &str,
    open: impl Fn(&str) -> io::Result<String>,
    home: Home,
) -> Result<Rule, String> {
    let (name, ending) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let first =
        ENDINGS.iter().find(|(known, _)| *known == ending).map_or(Section::Prose, |&(_, section)| section);
    let mut text = open(file_name).map_err(|error| error.to_string())?;
    if let Some(Ok(shared)) = name.rsplit_once('-').map(|(prefix, _)| open(&format!("{prefix}-shared.rule")))
    {
        text = format!("{text}\n{}", shared.replacen("@RULE", "@SHARED", 1));
    }
    RuleFile::parse(name, &text, first, home).map(Rule::from).map_err(|fault| fault.to_string())
}
