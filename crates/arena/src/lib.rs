//! Players, openings, matches and their statistics.

pub mod statistics;
