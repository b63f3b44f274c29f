//! A run's metrics, and the page that shows them.
//!
//! ```
//! use crownhead_report::{Metrics, RunLog, page};
//!
//! let folder = tempfile::tempdir()?;
//! let metrics = Metrics { round: 1, seconds: 0.5, games: 1200, ..Metrics::default() };
//! std::fs::write(folder.path().join("metrics.jsonl"), serde_json::to_string(&metrics)? + "\n")?;
//!
//! let html = page(&[RunLog::load(&folder)?]);
//! assert!(html.contains("1,200"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod charts;
mod config_file;
mod curve;
mod matches;
mod metrics;
mod page;
mod reader;
mod run;

pub use changes::Change;
pub use metrics::{FavouriteOpening, Metrics, Strength};
pub use page::{
    CHART_FILE, Contender, EffectChart, EffectPoint, PAGE_FILE, comparison, effects, page,
    strength_svg,
};
pub use reader::LoadError;
pub use run::RunLog;
