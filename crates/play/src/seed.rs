use std::hash::{BuildHasher, RandomState};

/// The seed that was given, or else one that differs from call to call.
pub fn given_or_fresh(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(0))
}
