//! A run's metrics, and the page that shows them.
