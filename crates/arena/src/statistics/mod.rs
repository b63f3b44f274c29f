//! The statistics of matches: scores and Elo with confidence intervals, the SPRT, ratings and regression.
//!
//! ```
//! use crownhead_arena::statistics::Pentanomial;
//!
//! let elo = Pentanomial::new([90, 643, 1801, 1855, 611]).score().to_elo();
//! assert_eq!(format!("{:.2} ± {:.2}", elo.value, elo.margin()), "79.68 ± 4.70");
//! ```

mod estimate;
mod matrix;
mod pentanomial;
mod ratings;
mod regression;
mod seeds;
mod sprt;

pub use estimate::{Estimate, elo_of_score, score_of_elo};
pub use pentanomial::Pentanomial;
pub(crate) use pentanomial::bin;
pub use ratings::{MatchResult, fit_ratings};
pub use regression::Regression;
pub use seeds::elo_over_seeds;
pub use sprt::{Decision, Sprt, SprtError};
