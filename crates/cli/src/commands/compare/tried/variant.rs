//! A config with some changes, and its runs.

use std::path::{Path, PathBuf};

use crownhead_rules::mix;
use crownhead_train::Config;

use crate::commands::compare::runs::{self, LoadConfig};

const MAX_FOLDER_NAME_CHARS: usize = 80;

pub struct ConfigVariant {
    /// The changed settings, each as `table.key=value`. The unchanged config has none.
    pub changes: Vec<String>,
    pub runs: Vec<SeededRun>,
}

pub struct SeededRun {
    pub config: Config,
    pub folder: PathBuf,
}

impl ConfigVariant {
    /// Every run has a seed of its own, so all are independent. Neither the seeds nor the folders
    /// depend on the other variants, so a comparison can be extended later.
    pub fn new(
        changes: Vec<String>,
        seeds: u8,
        within: &Path,
        load: LoadConfig,
    ) -> anyhow::Result<ConfigVariant> {
        let mut variant = ConfigVariant { changes, runs: Vec::new() };
        let name = variant.name();
        let digest = runs::digest(&name);
        let base_seed = mix(digest, runs::base_seed(&load(&variant.changes)?));
        let folder = within.join(folder_name(&name, digest));
        for number in 1..=seeds {
            let seed = runs::seed_change(base_seed, number.into());
            let config = load(&[&variant.changes[..], &[seed]].concat())?;
            variant.runs.push(SeededRun { config, folder: folder.join(format!("run-{number}")) });
        }
        Ok(variant)
    }

    pub fn name(&self) -> String {
        if self.changes.is_empty() { "unchanged".to_owned() } else { self.changes.join(",") }
    }
}

/// The variant's name if it is a valid folder name on every system. Otherwise it is made valid, and
/// the digest is added to keep it unique.
fn folder_name(name: &str, digest: u64) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "._=-,".contains(c);
    let characters = name.chars().map(|c| if is_safe(c) { c } else { '_' });
    let safe: String = characters.take(MAX_FOLDER_NAME_CHARS).collect();
    if safe == name && !safe.ends_with('.') {
        safe
    } else {
        format!("{safe}-{:08x}", digest as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_in_a_value_makes_no_folders() {
        assert_eq!(folder_name("learner.uses=2", 7), "learner.uses=2");
        assert_eq!(folder_name("run.start_from=../a", 7), "run.start_from=.._a-00000007");
    }
}
