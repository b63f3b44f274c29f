//! Reads a run's `config.toml`, to show it and to compare it with those of other runs.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use crownhead_storage::text;
use toml::{Table, Value};

const MAX_FILE_MEBIBYTES: usize = 1;

/// A config file's text, and its values by their dotted keys. Invalid TOML has no values.
#[derive(Clone, Debug)]
pub struct RunConfigFile {
    pub text: String,
    pub values: BTreeMap<String, String>,
}

impl RunConfigFile {
    /// Reads the file. A missing file counts as empty.
    pub fn load(path: &Path) -> io::Result<RunConfigFile> {
        let text = match text::read(path, MAX_FILE_MEBIBYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            text => text?,
        };
        let mut values = BTreeMap::new();
        flatten("", text.parse().unwrap_or_default(), &mut values);
        Ok(RunConfigFile { text, values })
    }
}

fn flatten(prefix: &str, table: Table, values: &mut BTreeMap<String, String>) {
    for (key, value) in table {
        let key = format!("{prefix}{key}");
        match value {
            Value::Table(inner) => flatten(&format!("{key}."), inner, values),
            Value::String(text) => values.extend([(key, text)]),
            other => values.extend([(key, other.to_string())]),
        }
    }
}
