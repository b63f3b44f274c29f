//! Endgame tables for any draughts game, with the distance to the end of the game.
//!
//! Each material (`material.rs`) has one table (`table.rs`), of positions with White to move. A
//! position with Black to move is flipped first. `index.rs` numbers the positions, `retrograde.rs`
//! solves them, and `compression.rs` packs the results. [`TableBuilder`] makes tables, and
//! [`Tables`] probes them.

mod any_table_set;
mod builder;
mod cell;
mod compression;
mod cost;
mod entry;
mod error;
mod index;
mod material;
#[cfg(unix)]
mod mmap_guard;
mod probe_result;
mod probing;
mod retrograde;
mod stats;
mod store;
mod table;
mod table_set;
mod v1;

pub use builder::TableBuilder;
pub use cost::CostEstimate;
pub use error::TablesError;
pub use material::MAX_TABLE_PIECES;
pub use probe_result::ProbeResult;
pub use probing::Tables;
pub use stats::TableStats;
pub use store::cache_folder;
