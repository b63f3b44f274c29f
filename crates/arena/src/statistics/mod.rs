//! What a match's results say: scores and Elo with intervals, a sequential test, fitted ratings.
//!
//! ```
//! use crownhead_arena::statistics::Pairs;
//!
//! let elo = Pairs::new([90, 643, 1801, 1855, 611]).score().to_elo();
//! assert_eq!(format!("{:.2} ± {:.2}", elo.value, elo.margin()), "79.68 ± 4.70");
//! ```

mod estimate;
mod pairs;
mod ratings;
mod seeds;
mod sprt;

pub use estimate::{Estimate, elo_of_score, score_of_elo};
pub use pairs::Pairs;
pub(crate) use pairs::bin;
pub use ratings::{Meeting, fit_ratings};
pub use seeds::elo_over_seeds;
pub use sprt::{Decision, Sprt, SprtError};
