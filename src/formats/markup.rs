//! What forums, chats and web pages put around and into a pattern.
//!
//! This knows one piece of BBCode, HTML or Markdown at the start of some bytes, and says what it stands for.
//! A piece is short and within one line. The scanner decides whether it counts where it stands.

/// The most bytes that one piece of markup is taken to have.
pub const LONGEST: usize = 512;

const FORUM_TAGS: [&str; 14] = [
    "b", "center", "code", "color", "font", "i", "noparse", "pre", "quote", "size", "spoiler", "tt", "u",
    "url",
];
const LINE_ENDING_TAGS: [&str; 2] = ["br", "/p"];
const BLOCK_TAGS: [&str; 15] = [
    "blockquote",
    "code",
    "div",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "li",
    "p",
    "pre",
    "quote",
    "textarea",
    "title",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// It stands for nothing.
    Tag,
    /// It ends the line, unless that is empty.
    Block,
    LineEnd,
    Character(char),
}

/// Whether markup can start with this byte.
pub const fn may_start(byte: u8) -> bool {
    matches!(byte, b'[' | b'<' | b'&' | b'`' | b'~' | b'\\')
}

/// The markup that some bytes start with, and its length.
pub fn at_start(bytes: &[u8]) -> Option<(Markup, usize)> {
    let bytes = &bytes[..bytes.len().min(LONGEST)];
    let line = bytes.split(|byte| matches!(byte, b'\r' | b'\n')).next()?;
    let inside = |end: u8| Some(&line[1..1 + line[1..].iter().position(|&byte| byte == end)?]);
    match *line {
        [b'[', ..] => {
            let tag = inside(b']')?;
            tag_at(tag).filter(|_| FORUM_TAGS.contains(&name_of(tag).trim_start_matches('/')))
        }
        [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..] => tag_at(inside(b'>')?),
        [b'&', ..] => {
            let text = std::str::from_utf8(&line[..inside(b';')?.len() + 2]).ok()?;
            Some((Markup::Character(entity(text)?), text.len()))
        }
        [b'`', ..] | [b'~', b'~', b'~', ..] => {
            let length = line.iter().take_while(|&&byte| byte == line[0]).count();
            let is_language = |word: &[u8]| {
                word.iter().all(u8::is_ascii_lowercase) && word.iter().any(|byte| !b"box".contains(byte))
            };
            let has_language = length >= 3 && is_language(line[length..].trim_ascii());
            Some((
                if length >= 3 { Markup::Block } else { Markup::Tag },
                if has_language { line.len() } else { length },
            ))
        }
        [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => {
            Some((Markup::Character(escaped.into()), 2))
        }
        _ => None,
    }
}

/// What a tag with this between its brackets stands for, and its length.
fn tag_at(inside: &[u8]) -> Option<(Markup, usize)> {
    let name = name_of(inside);
    let kind = match inside.get(name.len()) {
        Some(next) if !b" /=!?-:".contains(next) => return None,
        _ if LINE_ENDING_TAGS.contains(&name.as_str()) => Markup::LineEnd,
        _ if BLOCK_TAGS.contains(&name.trim_start_matches('/')) => Markup::Block,
        _ => Markup::Tag,
    };
    Some((kind, inside.len() + 2))
}

/// Whether a line break in a comment is followed by what looks like more lines, and not by words.
pub fn leads_to_lines(rest: &[u8]) -> bool {
    let line = rest[..rest.len().min(LONGEST)]
        .split(|byte| matches!(byte, b'\r' | b'\n'))
        .next()
        .unwrap_or_default();
    matches!(line, [] | [b'#' | b'!', ..] | [b'x' | b'X', b' ' | b'=', ..])
        || line.windows(3).any(|three| three.eq_ignore_ascii_case(b"<br"))
}

/// A tag's name in lower case, with the slash of one that closes.
fn name_of(tag: &[u8]) -> String {
    let length = (0..)
        .zip(tag)
        .take_while(|&(at, byte)| byte.is_ascii_alphanumeric() || (at, *byte) == (0, b'/'))
        .count();
    String::from_utf8_lossy(&tag[..length]).to_ascii_lowercase()
}

/// The one character that an entity stands for. The whole file may have been put in capitals.
fn entity(text: &str) -> Option<char> {
    let decoded = |text: &str| html_escape::decode_html_entities(text).parse().ok();
    decoded(text).or_else(|| decoded(&text.to_ascii_lowercase()))
}
