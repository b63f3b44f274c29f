//! A run's `config.toml`.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use crownhead_storage::text;
use toml::{Table, Value};

const MAX_MEBIBYTES: usize = 1;

/// The config as it is written, and its values by their dotted keys if it is TOML.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub text: String,
    pub values: BTreeMap<String, String>,
}

impl Settings {
    /// The settings in a file; none are in one that is missing.
    pub fn load(path: &Path) -> io::Result<Settings> {
        let text = match text::read(path, MAX_MEBIBYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::default()),
            text => text?,
        };
        let mut values = BTreeMap::new();
        flatten("", text.parse().unwrap_or_default(), &mut values);
        Ok(Settings { text, values })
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
