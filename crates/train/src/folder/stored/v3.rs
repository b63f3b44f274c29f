//! Version 3 of a state: version 2, and the history of the run's settings and imported games.
//!
//! Files store fields by position: never change one of these types.

use std::collections::BTreeMap;

use crownhead_net::{Encoding, ModelError};
use crownhead_report as report;
use serde::{Deserialize, Serialize};

use super::v2;
use crate::folder::state as current;

#[derive(Serialize, Deserialize)]
pub struct StateV3 {
    rest: v2::StateV2,
    changes: Vec<Change>,
    file_values: Option<BTreeMap<String, String>>,
    borrows_until: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Change {
    round: u64,
    key: String,
    from: Option<String>,
    to: Option<String>,
}

impl StateV3 {
    pub fn from_current(state: &current::RunState, game: &impl Encoding) -> StateV3 {
        let current::RunHistory { changes, file_values, last_import_round } = state.history.clone();
        let stored = |report::Change { round, key, from, to }| Change { round, key, from, to };
        let changes = changes.into_iter().map(stored).collect();
        let rest = v2::StateV2::from_current(state, game);
        StateV3 { rest, changes, file_values, borrows_until: last_import_round }
    }

    /// Fails if the network is of a later release.
    pub fn into_current(self) -> Result<current::RunState, ModelError> {
        let StateV3 { rest, changes, file_values, borrows_until } = self;
        let restored = |Change { round, key, from, to }| report::Change { round, key, from, to };
        let changes = changes.into_iter().map(restored).collect();
        let history =
            current::RunHistory { changes, file_values, last_import_round: borrows_until };
        Ok(current::RunState { history, ..rest.into_current()? })
    }
}
