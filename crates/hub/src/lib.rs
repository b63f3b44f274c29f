//! The Hub protocol for draughts engines, both ends.
