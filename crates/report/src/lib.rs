//! A run's metrics, and the page that shows them.
//!
//! ```
//! use crownhead_report::{Metrics, Run, page};
//!
//! let folder = tempfile::tempdir()?;
//! let mut metrics = Metrics::default();
//! metrics.round = 1;
//! metrics.seconds = 0.5;
//! metrics.games = 1200;
//! std::fs::write(folder.path().join("metrics.jsonl"), serde_json::to_string(&metrics)? + "\n")?;
//!
//! let html = page(&[Run::load(&folder)?]);
//! assert!(html.contains("1,200"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod charts;
mod curve;
mod matches;
mod metrics;
mod page;
mod reader;
mod run;
mod settings;

pub use changes::Change;
pub use metrics::{Metrics, Opening, Strength};
pub use page::{CHART_FILE, Contender, PAGE_FILE, comparison, page, strength_svg};
pub use reader::LoadError;
pub use run::Run;
