//! File handling that Crownhead's crates share: atomic writes, checksums and text encodings.

#[cfg(feature = "binary")]
pub mod binary;
pub mod envelope;
pub mod output;
pub mod text;
pub mod write;
