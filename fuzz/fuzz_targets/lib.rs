//! What the fuzz targets share.

use std::sync::LazyLock;

use crownhead_rules::{AnyGame, GAMES};

static BUILT: LazyLock<Vec<AnyGame>> =
    LazyLock::new(|| GAMES.iter().map(|entry| AnyGame::named(entry.name).unwrap()).collect());

/// The game that an input's first byte picks, `a` for the catalogue's first, and the other bytes.
pub fn pick_game(input: &[u8]) -> Option<(&'static AnyGame, &[u8])> {
    let (letter, rest) = input.split_first()?;
    Some((&BUILT[usize::from(letter.wrapping_sub(b'a')) % BUILT.len()], rest))
}
