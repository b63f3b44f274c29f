//! A run's metrics, and the page that shows them.

mod metrics;

pub use metrics::{Metrics, Opening, Strength};
