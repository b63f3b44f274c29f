//! A config with some changes, and its runs.

use std::path::{Path, PathBuf};

use crownhead_rules::mix;
use crownhead_train::Config;

const MAX_FOLDER_NAME_CHARS: usize = 80;
/// The runs' seeds are below this number.
const SEED_RANGE: u64 = 1_000_000_000;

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
        load: &dyn Fn(&[String]) -> anyhow::Result<Config>,
    ) -> anyhow::Result<ConfigVariant> {
        let mut variant = ConfigVariant { changes, runs: Vec::new() };
        let name = variant.name();
        let digest = name.bytes().map(u64::from).fold(0, mix);
        let base_seed = mix(digest, load(&variant.changes)?.settings().run.seed.unwrap_or(1));
        let folder = within.join(folder_name(&name, digest));
        for number in 1..=seeds {
            let seed = format!("run.seed={}", mix(base_seed, number.into()) % SEED_RANGE);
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

/// Splits the text of a `--try` into changes. A value may hold commas too, so a change begins only
/// at `table.key=`, `edition=` or `game=`.
pub fn split_changes(text: &str) -> Vec<String> {
    let is_key = |key: &str| {
        let is_a_word = key.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        is_a_word && (key.contains('.') || ["edition", "game"].contains(&key))
    };
    let mut changes: Vec<String> = Vec::new();
    for piece in text.split(',') {
        let begins_one = piece.split_once('=').is_some_and(|(key, _)| is_key(key.trim()));
        match changes.last_mut() {
            Some(last) if !begins_one => *last += &format!(",{piece}"),
            _ => changes.push(piece.trim().to_owned()),
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_its_commas() {
        assert_eq!(
            split_changes("progress.player=search=mcts,sims=9, learner.uses=2,edition=1"),
            ["progress.player=search=mcts,sims=9", "learner.uses=2", "edition=1"]
        );
    }

    #[test]
    fn a_path_in_a_value_makes_no_folders() {
        assert_eq!(folder_name("learner.uses=2", 7), "learner.uses=2");
        assert_eq!(folder_name("run.start_from=../a", 7), "run.start_from=.._a-00000007");
    }
}
