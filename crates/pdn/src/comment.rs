//! Escapes and unescapes the text of a `{comment}`.
//!
//! PDN has no escapes, so a brace within a comment is written as the full-width brace, which looks
//! much the same.

const BRACES: [(char, char); 2] = [('{', '｛'), ('}', '｝')];

/// Puts the text in braces. Its line breaks are kept, and it is not wrapped.
pub(crate) fn braced(text: &str) -> String {
    let escaped = |c: char| match c {
        '\n' | '\r' => '\n',
        _ if c.is_control() && c != '\t' => ' ',
        _ => BRACES.iter().find(|&&(plain, _)| plain == c).map_or(c, |&(_, wide)| wide),
    };
    let text: String = text.replace("\r\n", "\n").chars().map(escaped).collect();
    format!("{{{}}}", text.trim())
}

/// Turns a full-width brace back into a plain one, and leaves any other character alone.
pub(crate) fn unescaped(c: char) -> char {
    BRACES.iter().find(|&&(_, wide)| wide == c).map_or(c, |&(plain, _)| plain)
}
