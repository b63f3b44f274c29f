//! Parses a config file or a `--set` argument into assignments that know where they were written.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;

use serde::Deserialize;
use toml::Value;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::unicode::{normalise, normalise_toml};

/// Only this many of a file's keys are read. Fewer exist, so a longer file is refused anyway.
const MAX_KEYS: usize = 500;

/// What is wrong with a config: where, under which key, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub String);

/// A value for a key, and where the user wrote it.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// `table.name`, in lower case with underscores.
    pub key: String,
    pub value: Value,
    /// Where it was written, for error messages, such as `run.toml, line 3`.
    pub origin: String,
    pub in_file: bool,
}

impl Assignment {
    /// An assignment of a value that an earlier release used for a key that was left out.
    pub fn implied(key: &str, value: impl Into<Value>) -> Assignment {
        let origin = "an earlier release's default".to_owned();
        Assignment { key: key.to_owned(), value: value.into(), origin, in_file: false }
    }

    pub fn error(&self, reason: impl Display) -> ConfigError {
        ConfigError(format!("{}: {}: {reason}", self.origin, self.key))
    }

    /// Reads `table.key=value`. Text needs no quotes, since a shell would strip them.
    pub fn from_argument(argument: &str) -> Result<Assignment, ConfigError> {
        let origin = "the command line".to_owned();
        let Some((key, text)) = argument.split_once('=') else {
            return Err(ConfigError(format!("{origin}: `{argument}` should be table.key=value")));
        };
        let quoted = normalise_toml(text).trim().parse::<Value>().ok().filter(Value::is_str);
        let value = quoted.unwrap_or_else(|| text.into());
        Ok(Assignment { key: normalise_key(key), value, origin, in_file: false })
    }
}

/// An error located at the last assignment to the first of `keys` that has been assigned.
pub fn error_at(assignments: &[Assignment], keys: &[&str], reason: impl Display) -> ConfigError {
    match keys.iter().find_map(|&key| assignments.iter().rfind(|it| it.key == key)) {
        Some(assignment) => assignment.error(reason),
        None => ConfigError(format!("{}: {reason}", keys[0])),
    }
}

/// Reads a file's assignments to the `wanted` keys, in the file's order.
pub fn from_file(path: &Path, wanted: fn(&str) -> bool) -> Result<Vec<Assignment>, ConfigError> {
    let name = path.display().to_string();
    let text = crownhead_storage::text::read(path, 1).map_err(|error| {
        let reason = match error.kind() {
            ErrorKind::FileTooLarge => "a config has at most 1 MB: is this the right file?",
            _ if path.is_dir() => {
                "this is a folder: give a config file or a game's name, and a run's folder as --out"
            }
            _ => &format!("cannot read the config: {error}"),
        };
        ConfigError(format!("{name}: {reason}"))
    })?;
    from_text(&text, &name, wanted)
}

/// Parses the assignments to the `wanted` keys. `name` is what error messages call the text.
pub fn from_text(
    text: &str,
    name: &str,
    wanted: fn(&str) -> bool,
) -> Result<Vec<Assignment>, ConfigError> {
    let text = &normalise_toml(text);
    let line_at = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let origin = |offset| format!("{name}, line {}", line_at(offset) + 1);
    let malformed = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = excerpt(text.lines().nth(line_at(offset)).unwrap_or_default());
        let advice =
            if line.contains('\\') { " (write a Windows path in single quotes)" } else { "" };
        let line = line.trim().escape_debug().to_string().replace("\\\"", "\"");
        ConfigError(format!("{}: {}{advice}: {line}", origin(offset), error.message()))
    };
    let mut entries = Vec::new();
    for (outer, value) in DeTable::parse(text).map_err(malformed)?.into_inner() {
        match value.get_ref() {
            DeValue::Table(table) => entries.extend(table.iter().map(|(inner, value)| {
                (inner.span().start, normalise_key(&format!("{outer}.{inner}")), value.clone())
            })),
            _ => entries.push((outer.span().start, normalise_key(outer.get_ref()), value)),
        }
    }
    entries.retain(|(_, key, _)| wanted(key));
    entries.sort_by_key(|(offset, ..)| *offset);
    let mut assignments: Vec<Assignment> = Vec::new();
    for (offset, key, value) in entries.into_iter().take(MAX_KEYS) {
        let value = Value::deserialize(ValueDeserializer::from(value)).map_err(malformed)?;
        let assignment = Assignment { key, value, origin: origin(offset), in_file: true };
        if assignments.iter().any(|earlier| earlier.key == assignment.key) {
            return Err(assignment.error("this key is given twice"));
        }
        assignments.push(assignment);
    }
    Ok(assignments)
}

/// The usual spelling of a key: in lower case, with underscores.
pub fn normalise_key(key: &str) -> String {
    excerpt(normalise(key).trim()).to_lowercase().replace('-', "_")
}

fn excerpt(text: &str) -> String {
    text.chars().take(80).collect()
}
