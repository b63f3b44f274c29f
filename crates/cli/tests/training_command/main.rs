//! `train`, `compare`, `init` and `samples`, as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod comparing;
mod configs;
mod damage;
#[cfg(unix)]
mod faults;
mod fixtures;
mod kills;
mod learning;
mod own_files;
mod resuming;
mod reuse;
mod runs;
mod test_dir;
mod variants;
mod varying;
