//! Endgame tables for any draughts game.

mod any_set;
mod blocks;
mod cell;
mod census;
mod entry;
mod error;
mod finding;
mod first_version;
mod index;
#[cfg(unix)]
mod mapping;
mod material;
mod needs;
mod plan;
mod probing;
mod retrograde;
mod set;
mod store;
mod table;

pub use census::Census;
pub use error::TablesError;
pub use finding::Finding;
pub use material::LARGEST_TABLES;
pub use needs::Needs;
pub use plan::Plan;
pub use probing::Tables;
pub use store::cache_folder;
