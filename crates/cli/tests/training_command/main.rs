//! `train`, `init` and `samples`, as a user runs them.

mod comparing;
mod configs;
mod damage;
mod desk;
#[cfg(unix)]
mod faults;
mod fixtures;
mod kills;
mod learning;
mod own_files;
mod resuming;
mod reuse;
mod runs;
mod variants;
