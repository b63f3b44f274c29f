//! What the fuzz targets share.

use std::sync::LazyLock;

use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, GAMES};

static BUILT: LazyLock<Vec<AnyGame>> = LazyLock::new(|| {
    let built_in = GAMES.iter().map(|entry| AnyGame::named(entry.name).unwrap());
    built_in.chain([with_optional_captures()]).collect()
});

/// Its kings' steps and captures can have the same ends.
fn with_optional_captures() -> AnyGame {
    let mut variant = Variant::of("russian");
    variant.compulsory_capture = Some(false);
    variant.start = Some("W:WKd2,a1,g1:Bc3,c5,e5,Kh6".to_owned());
    AnyGame::from_variant(&variant).unwrap()
}

/// The game that an input's first byte picks, `a` for the catalogue's first, and the other bytes.
pub fn pick_game(input: &[u8]) -> Option<(&'static AnyGame, &[u8])> {
    let (letter, rest) = input.split_first()?;
    Some((&BUILT[usize::from(letter.wrapping_sub(b'a')) % BUILT.len()], rest))
}
