//! A run's `config.toml`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use toml::{Table, Value};

/// The most bytes that a config may have.
const LONGEST: u64 = 1 << 20;

/// The config as it is written, and its values by their dotted keys if it is TOML.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub text: String,
    pub values: BTreeMap<String, String>,
}

impl Settings {
    /// The settings in a file; none are in one that is missing.
    pub fn load(path: &Path) -> io::Result<Settings> {
        let mut bytes = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::default()),
            file => file?.take(LONGEST + 1).read_to_end(&mut bytes)?,
        };
        if bytes.len() as u64 > LONGEST {
            return Err(io::Error::other(format!("a config has at most {LONGEST} bytes")));
        }
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_start_matches('\u{feff}').to_owned();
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
