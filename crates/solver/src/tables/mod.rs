//! Endgame tables for any draughts game, with the distance to the end of the game.
//!
//! Each material (`material.rs`) has one table (`table.rs`), of positions with White to move. A
//! position with Black to move is flipped first. `index.rs` numbers the positions, `retrograde.rs`
//! solves them, and `compression.rs` packs the results. [`TableBuilder`] makes tables, and
//! [`Tables`] probes them.

mod any_table_set;
mod compression;
mod cell;
mod stats;
mod entry;
mod error;
mod probe_result;
mod v1;
mod index;
#[cfg(unix)]
mod mmap_guard;
mod material;
mod cost;
mod builder;
mod probing;
mod retrograde;
mod table_set;
mod store;
mod table;

pub use stats::TableStats;
pub use error::TablesError;
pub use probe_result::ProbeResult;
pub use material::MAX_TABLE_PIECES;
pub use cost::CostEstimate;
pub use builder::TableBuilder;
pub use probing::Tables;
pub use store::cache_folder;
