//! A comment's text within its braces.
//!
//! PDN has no escapes, so a brace in the text is written as its full-width twin, which looks the
//! same in any program.

const BRACES: [(char, char); 2] = [('{', '｛'), ('}', '｝')];

/// The text as a file has it, with its own line breaks and no others.
pub(crate) fn braced(text: &str) -> String {
    let escaped = |c: char| match c {
        '\n' | '\r' => '\n',
        _ if c.is_control() && c != '\t' => ' ',
        _ => BRACES.iter().find(|&&(own, _)| own == c).map_or(c, |&(_, twin)| twin),
    };
    let text: String = text.replace("\r\n", "\n").chars().map(escaped).collect();
    format!("{{{}}}", text.trim())
}

/// The character that this one stands for within a file's braces.
pub(crate) fn unescaped(c: char) -> char {
    BRACES.iter().find(|&&(_, twin)| twin == c).map_or(c, |&(own, _)| own)
}
