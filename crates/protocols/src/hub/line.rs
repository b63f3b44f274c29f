//! The syntax of a Hub line, and reading lines from a stream.

use std::fmt;
use std::io::{BufRead, Read};
use std::str::FromStr;

use crate::ProtocolError;
use crate::error::excerpt;

/// One message: a command, then `key=value` pairs and bare flags.
///
/// ```
/// use crownhead_protocols::HubLine;
///
/// let line: HubLine = r#"info depth=9 pv="32-28 19-23""#.parse()?;
/// assert_eq!((line.command(), line.get("pv")), ("info", Some("32-28 19-23")));
/// assert_eq!(HubLine::new("go").flag("think").to_string(), "go think");
/// # Ok::<(), crownhead_protocols::ProtocolError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HubLine {
    command: String,
    fields: Vec<(String, Option<String>)>,
}

impl HubLine {
    /// The most bytes that a line may have: room for a game of over 100,000 plies.
    pub const MAX_BYTES: usize = 1 << 20;
    /// The most pairs and flags that a line may have.
    pub const MAX_FIELDS: usize = 256;

    /// A line with a command alone.
    pub fn new(command: &str) -> HubLine {
        HubLine { command: command.to_owned(), fields: Vec::new() }
    }

    /// Adds a pair. The protocol has no escapes, so a double quote in the value becomes a single
    /// one, and a control character a space.
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> HubLine {
        let value = value.to_string().replace('"', "'").replace(char::is_control, " ");
        self.fields.push((key.to_owned(), Some(value)));
        self
    }

    /// Adds a bare flag.
    pub fn flag(mut self, flag: &str) -> HubLine {
        self.fields.push((flag.to_owned(), None));
        self
    }

    /// The first word, which is empty in a blank line.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The value of the first pair with this key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(known, _)| known == key)?.1.as_deref()
    }

    /// Whether the line has this flag or key.
    pub fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|(known, _)| known == key)
    }

    pub(crate) fn too_long() -> ProtocolError {
        ProtocolError(format!("a line has at most {} bytes", HubLine::MAX_BYTES))
    }
}

impl FromStr for HubLine {
    type Err = ProtocolError;

    fn from_str(text: &str) -> Result<HubLine, ProtocolError> {
        if text.len() > HubLine::MAX_BYTES {
            return Err(HubLine::too_long());
        }
        let (command, mut rest) = word(text.trim());
        let mut line = HubLine::new(command);
        while !rest.is_empty() {
            if line.fields.len() == HubLine::MAX_FIELDS {
                let most = HubLine::MAX_FIELDS;
                return Err(ProtocolError(format!("a line has at most {most} pairs and flags")));
            }
            let end = rest.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(rest.len());
            let (key, after) = rest.split_at(end);
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=') {
                Some(after) => quoted_or_word(key, after.trim_start())
                    .map(|(text, rest)| (Some(text), rest))?,
                None => (None, after.trim_start()),
            };
            line.fields.push((key.to_owned(), value.map(str::to_owned)));
        }
        Ok(line)
    }
}

/// The first word, and what follows the space after it.
fn word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn quoted_or_word<'a>(key: &str, text: &'a str) -> Result<(&'a str, &'a str), ProtocolError> {
    let Some(quoted) = text.strip_prefix('"') else { return Ok(word(text)) };
    let unclosed =
        || ProtocolError(format!("the value of `{}` has no closing quote", excerpt(key)));
    let (value, rest) = quoted.split_once('"').ok_or_else(unclosed)?;
    Ok((value, rest.trim_start()))
}

impl fmt::Display for HubLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.command)?;
        let needs_quotes = |value: &str| {
            value.is_empty() || value.contains(|c: char| c == '=' || c.is_whitespace())
        };
        self.fields.iter().try_for_each(|(key, value)| match value {
            Some(value) if needs_quotes(value) => write!(formatter, " {key}=\"{value}\""),
            Some(value) => write!(formatter, " {key}={value}"),
            None => write!(formatter, " {key}"),
        })
    }
}

pub(crate) enum LineRead {
    Text(String),
    /// The line is longer than [`HubLine::MAX_BYTES`], and the rest of it is still unread.
    TooLong,
    End,
}

/// Reads a line in bounded memory. A read error counts as the end of the stream.
pub(crate) fn next_line(stream: &mut impl BufRead) -> LineRead {
    let mut bytes = Vec::new();
    match stream.take(HubLine::MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
        Err(_) | Ok(0) => LineRead::End,
        Ok(length) if length > HubLine::MAX_BYTES && !bytes.ends_with(b"\n") => LineRead::TooLong,
        Ok(_) => LineRead::Text(crownhead_storage::text::decode(&bytes).trim_end().to_owned()),
    }
}
