//! `changes.jsonl`: the settings that were changed when a run was resumed.

use std::io::ErrorKind;
use std::path::Path;

use crownhead_storage::text;
use serde::{Deserialize, Serialize};

use crate::LoadError;

const MAX_FILE_MEBIBYTES: usize = 16;

/// One line of `changes.jsonl`. Values are written in the form that `--set` takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// The last round that had the earlier value.
    pub round: u64,
    /// The setting's key, such as `learner.lambda`.
    pub key: String,
    /// The earlier value, if the setting had one.
    pub from: Option<String>,
    /// The new value, if the setting has one.
    pub to: Option<String>,
}

impl Change {
    /// The name of the file in a run folder.
    pub const FILE_NAME: &str = "changes.jsonl";

    /// The contents of a `changes.jsonl` that holds these changes.
    pub fn lines(changes: &[Change]) -> String {
        changes.iter().map(|it| serde_json::to_string(it).expect("plain data") + "\n").collect()
    }

    /// Reads a run folder's changes. A run that was never changed has no file.
    pub(crate) fn load(folder: &Path) -> Result<Vec<Change>, LoadError> {
        let path = folder.join(Change::FILE_NAME);
        let text = match text::read(&path, MAX_FILE_MEBIBYTES) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(cause) => return Err(LoadError::Unreadable { path, cause }),
        };
        let parse = |(text, line): (&str, u64)| {
            serde_json::from_str(text).map_err(|_| {
                let reason = "this is no change of a setting: mend or delete the line".to_owned();
                LoadError::Damaged { path: path.clone(), line, reason }
            })
        };
        text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()).map(parse).collect()
    }
}
