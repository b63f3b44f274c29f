//! Version 3 of a state and of a shard. Each is version 2 with more: a state has the history of the
//! run's settings and imported games, and a shard has its searches' inner nodes.
//!
//! Files store fields by position: never change one of these types.

use std::collections::BTreeMap;

use crownhead_net::{Encoding, ModelError};
use crownhead_report as report;
use crownhead_selfplay as selfplay;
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

#[derive(Serialize, Deserialize)]
pub struct ShardV3 {
    rest: v2::ShardV2,
    /// A list for each search of each game, in order.
    inner_nodes: Vec<Vec<InnerNode>>,
}

#[derive(Serialize, Deserialize)]
struct InnerNode {
    line: Vec<u32>,
    chances: [u16; 2],
}

impl ShardV3 {
    pub fn from_current(shard: &current::Shard) -> ShardV3 {
        let stored = |node: &selfplay::InnerNode| InnerNode {
            line: node.line.clone(),
            chances: node.packed_wdl,
        };
        let plies = shard.games.iter().flat_map(|game| &game.plies);
        let searches = plies.filter_map(|ply| ply.search.as_ref());
        let inner_nodes = searches.map(|it| it.inner_nodes.iter().map(stored).collect()).collect();
        ShardV3 { rest: v2::ShardV2::from_current(shard), inner_nodes }
    }

    pub fn into_current(self) -> current::Shard {
        let restored =
            |InnerNode { line, chances }| selfplay::InnerNode { line, packed_wdl: chances };
        let mut shard = self.rest.into_current();
        let plies = shard.games.iter_mut().flat_map(|game| &mut game.plies);
        for (search, nodes) in plies.filter_map(|ply| ply.search.as_mut()).zip(self.inner_nodes) {
            search.inner_nodes = nodes.into_iter().map(restored).collect();
        }
        shard
    }
}
