//! What is kept of each run: its model in the small form, and a record of its settings and matches.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use crownhead_arena::statistics::Pentanomial;
use crownhead_config::Settings;
use crownhead_net::Model;
use crownhead_storage::output::{self, FileKind};
use crownhead_train::Config;
use serde::{Deserialize, Serialize};

use crate::commands::exit;

const VERSION: u64 = 1;
const RECORD: FileKind = FileKind { name: "run's record", signature: Some("\"crownhead_varied\"") };
const MAX_RECORD_MEBIBYTES: usize = 1;
/// With no signature, no model is ever replaced.
const MODEL: FileKind = FileKind { name: "model", signature: None };

pub struct KeptRun {
    pub config: Config,
    /// The folder in which the run trains, which is removed afterwards.
    pub folder: PathBuf,
    pub model: PathBuf,
    record_path: PathBuf,
    record: RunRecord,
}

#[derive(Serialize, Deserialize)]
struct RunRecord {
    crownhead_varied: u64,
    /// The run's settings, as a config file.
    config: String,
    matches: Vec<KeptMatch>,
}

/// Everything that decides a match. A match with the same terms need not be played again.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct MatchTerms {
    /// The checksums of the run's model and of its opponent's.
    pub models: [u32; 2],
    pub player: String,
    /// The games of all the run's matches, and which of those matches this is.
    pub games: usize,
    pub index: usize,
}

#[derive(Serialize, Deserialize)]
struct KeptMatch {
    #[serde(flatten)]
    terms: MatchTerms,
    #[serde(flatten)]
    pairs: Pentanomial,
}

impl KeptRun {
    /// The run with this number in a comparison's folder. A stored one must have these settings.
    pub fn open(within: &Path, number: usize, config: Config) -> anyhow::Result<KeptRun> {
        let named = |ending: &str| within.join(format!("run-{number}.{ending}"));
        let (model, record_path) = (named("safetensors"), named("json"));
        let record = if record_path.exists() || model.exists() {
            RunRecord::read(&record_path, config.settings()).with_context(|| {
                format!("cannot resume from {}, so choose another --out", record_path.display())
            })?
        } else {
            RunRecord {
                crownhead_varied: VERSION,
                config: config.settings().to_string(),
                matches: Vec::new(),
            }
        };
        Ok(KeptRun { config, folder: named("training"), model, record_path, record })
    }

    pub fn is_trained(&self) -> bool {
        self.model.exists()
    }

    /// Keeps the model of a run that has trained to its end, and removes the rest of its folder.
    pub fn pack(&self) -> anyhow::Result<()> {
        if !self.is_trained() {
            // The record goes first, so that a kill never leaves a model of unknown settings.
            self.save()?;
            let small = Model::load(&self.folder)?.to_small_bytes();
            output::replace(&self.model, MODEL, &small).map_err(exit::output)?;
        }
        if !self.folder.exists() {
            return Ok(());
        }
        let cannot_remove = || format!("cannot remove {}", self.folder.display());
        fs::remove_dir_all(&self.folder).with_context(cannot_remove).map_err(exit::failure)
    }

    /// The result of a match on these terms: the one that is kept, or else a new one from `play`.
    pub fn result(
        &mut self,
        terms: MatchTerms,
        play: impl FnOnce() -> anyhow::Result<Pentanomial>,
    ) -> anyhow::Result<Pentanomial> {
        if let Some(kept) = self.record.matches.iter().find(|kept| kept.terms == terms) {
            return Ok(kept.pairs);
        }
        let pairs = play()?;
        self.record.matches.push(KeptMatch { terms, pairs });
        self.save()?;
        Ok(pairs)
    }

    fn save(&self) -> anyhow::Result<()> {
        let json = serde_json::to_vec(&self.record)?;
        output::replace(&self.record_path, RECORD, &json).map_err(exit::output)
    }
}

impl RunRecord {
    fn read(path: &Path, wanted: &Settings) -> anyhow::Result<RunRecord> {
        let text = crownhead_storage::text::read(path, MAX_RECORD_MEBIBYTES)?;
        let json: serde_json::Value = serde_json::from_str(&text)?;
        match json["crownhead_varied"].as_u64() {
            Some(VERSION) => {}
            Some(version) => bail!("its format is {version}, from a newer release of Crownhead"),
            None => bail!("it is not the record of a run"),
        }
        let record: RunRecord = serde_json::from_value(json)?;
        let stored = Settings::stored(&record.config)?;
        ensure!(stored.game == wanted.game, "it is a run of {}", stored.game);
        if let Some(change) = wanted.changes_from(&stored).iter().find(|it| !it.is_of_storage()) {
            bail!("that run had other settings ({change})");
        }
        Ok(record)
    }
}
