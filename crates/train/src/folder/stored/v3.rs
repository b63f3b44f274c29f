//! Version 3 of a state: version 2, and the history of the run's settings and sources.
//!
//! Files hold these types by the places of their fields: never change one.

use std::collections::BTreeMap;

use crownhead_net::{Encoding, ModelError};
use crownhead_report as report;
use serde::{Deserialize, Serialize};

use super::v2;
use crate::folder::state as live;

#[derive(Serialize, Deserialize)]
pub struct State {
    rest: v2::State,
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

impl State {
    pub fn of(state: &live::State, game: &impl Encoding) -> State {
        let live::History { changes, file_values, borrows_until } = state.history.clone();
        let stored = |report::Change { round, key, from, to }| Change { round, key, from, to };
        let changes = changes.into_iter().map(stored).collect();
        State { rest: v2::State::of(state, game), changes, file_values, borrows_until }
    }

    /// Unless its network is of a later release.
    pub fn live(self) -> Result<live::State, ModelError> {
        let State { rest, changes, file_values, borrows_until } = self;
        let live = |Change { round, key, from, to }| report::Change { round, key, from, to };
        let changes = changes.into_iter().map(live).collect();
        let history = live::History { changes, file_values, borrows_until };
        Ok(live::State { history, ..rest.live()? })
    }
}
