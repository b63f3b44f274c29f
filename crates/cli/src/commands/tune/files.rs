//! The two files of a tuning: the tuned model, and beside it the state to resume from.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use crownhead_arena::TuningState;
use crownhead_net::Model;
use crownhead_storage::output::{self, FileKind};

use crate::commands::exit;

const STATE: FileKind = FileKind { name: "tuning", signature: Some(TuningState::SIGNATURE) };
const MAX_STATE_MEBIBYTES: usize = 1;
/// Only a model that carries constants is ever replaced.
const TUNED_MODEL: FileKind = FileKind { name: "tuned model", signature: Some(r#"\"search\":{"#) };

pub struct TuningFiles {
    model: PathBuf,
    state: PathBuf,
}

impl TuningFiles {
    pub fn new(out: &Path) -> TuningFiles {
        TuningFiles { model: out.to_owned(), state: out.with_added_extension("tuning.json") }
    }

    pub fn state_path(&self) -> &Path {
        &self.state
    }

    /// The saved state, if there is one.
    pub fn load_state(&self) -> anyhow::Result<Option<TuningState>> {
        let read = || {
            let text = crownhead_storage::text::read(&self.state, MAX_STATE_MEBIBYTES)?;
            TuningState::from_json(&text).map_err(|reason| anyhow!(reason))
        };
        self.state.exists().then(read).transpose().with_context(|| self.cannot_resume())
    }

    pub fn cannot_resume(&self) -> String {
        format!("cannot resume from {}, so name another --out", self.state.display())
    }

    /// Refuses files that cannot be written, and an `--out` that exists, unless it is an earlier
    /// result of this tuning.
    pub fn check(&self, state: &TuningState) -> anyhow::Result<()> {
        let is_own = || Model::load(&self.model).is_ok_and(|model| state.has_result(&model));
        let is_free = self.model.metadata().ok().is_none_or(|it| it.is_file() && it.len() == 0);
        ensure!(
            is_free || (self.model.is_file() && is_own()),
            "{} exists, and is not the result of this tuning: name another --out",
            self.model.display()
        );
        output::check(&self.model, TUNED_MODEL).map_err(exit::output)?;
        output::check(&self.state, STATE).map_err(exit::output)
    }

    pub fn save_state(&self, state: &TuningState) -> anyhow::Result<()> {
        output::replace(&self.state, STATE, state.to_json().as_bytes()).map_err(exit::output)
    }

    pub fn save_model(&self, model: &Model) -> anyhow::Result<()> {
        output::replace(&self.model, TUNED_MODEL, &model.to_bytes()).map_err(exit::output)
    }
}
