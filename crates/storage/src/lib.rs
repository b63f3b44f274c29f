//! The plumbing that Crownhead's crates share. It is not for other programs, and may change in any
//! release.

#[cfg(feature = "binary")]
pub mod binary;
pub mod envelope;
pub mod output;
pub mod text;
pub mod write;
