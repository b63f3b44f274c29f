//! Turning a config file and `--set` arguments into a list of assignments.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use toml::Value;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::ConfigError;

const LARGEST_FILE: u64 = 1 << 20;

/// A value for a key, and where the user wrote it.
pub struct Assignment {
    /// `table.name`, in lower case with underscores.
    pub key: String,
    pub value: Value,
    pub origin: String,
    pub in_file: bool,
}

impl Assignment {
    pub fn error(&self, reason: impl std::fmt::Display) -> ConfigError {
        ConfigError(format!("{}: {}: {reason}", self.origin, self.key))
    }
}

fn normal(key: &str) -> String {
    key.trim().chars().take(80).collect::<String>().to_lowercase().replace('-', "_")
}

pub fn from_file(path: &Path) -> Result<Vec<Assignment>, ConfigError> {
    let refuse = |reason: String| ConfigError(format!("{}: {reason}", path.display()));
    if path.is_dir() {
        let advice = "give a config file or a game's name, and a run's folder as --out";
        return Err(refuse(format!("this is a folder: {advice}")));
    }
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    read.map_err(|error| refuse(format!("cannot read the config: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(refuse("a config has at most 1 MB: is this the right file?".to_owned()));
    }
    // A byte-order mark overrides either encoding. Old Windows editors write the second.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = if malformed { encoding_rs::WINDOWS_1252.decode(&bytes).0 } else { text };
    from_text(&text.replace("\r\n", "\n").replace('\r', "\n"), &path.display().to_string())
}

pub fn from_text(text: &str, name: &str) -> Result<Vec<Assignment>, ConfigError> {
    let line_at = |offset: usize| {
        text.as_bytes()[..offset.min(text.len())].split(|&byte| byte == b'\n').count()
    };
    let origin = |offset| format!("{name}, line {}", line_at(offset));
    let malformed = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line: String =
            text.lines().nth(line_at(offset) - 1).unwrap_or_default().chars().take(80).collect();
        let advice =
            if line.contains('\\') { " (write a Windows path in single quotes)" } else { "" };
        ConfigError(format!(
            "{}: {}{advice}: {}",
            origin(offset),
            error.message(),
            line.trim().escape_debug().to_string().replace("\\\"", "\"")
        ))
    };
    let mut entries = Vec::new();
    for (outer, value) in DeTable::parse(text).map_err(malformed)?.into_inner() {
        match value.get_ref() {
            DeValue::Table(table) => entries.extend(table.iter().map(|(inner, value)| {
                (
                    inner.span().start,
                    format!("{}.{}", outer.get_ref(), inner.get_ref()),
                    value.clone(),
                )
            })),
            _ => entries.push((outer.span().start, outer.get_ref().to_string(), value)),
        }
    }
    entries.sort_by_key(|entry| entry.0);
    let mut assignments: Vec<Assignment> = Vec::new();
    // There are fewer keys than this, so a longer file is refused at one of its first.
    for (offset, key, value) in entries.into_iter().take(500) {
        let value = Value::deserialize(ValueDeserializer::from(value)).map_err(malformed)?;
        let assignment =
            Assignment { key: normal(&key), value, origin: origin(offset), in_file: true };
        if assignments.iter().any(|earlier| earlier.key == assignment.key) {
            return Err(assignment.error("this key is given twice"));
        }
        assignments.push(assignment);
    }
    Ok(assignments)
}

/// Reads `table.key=value`. Text needs no quotes, since a shell would strip them.
pub fn from_argument(argument: &str) -> Result<Assignment, ConfigError> {
    let origin = "the command line".to_owned();
    let Some((key, text)) = argument.split_once('=') else {
        return Err(ConfigError(format!("{origin}: `{argument}` should be table.key=value")));
    };
    let quoted = text.trim().parse::<Value>().ok().filter(Value::is_str);
    Ok(Assignment {
        key: normal(key),
        value: quoted.unwrap_or_else(|| text.into()),
        origin,
        in_file: false,
    })
}
