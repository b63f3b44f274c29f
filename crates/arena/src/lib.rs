//! Players, openings, matches and their statistics.
