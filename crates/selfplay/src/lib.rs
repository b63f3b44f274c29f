//! Self-play: a job goes in, game records come out.
