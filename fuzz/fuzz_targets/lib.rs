//! What the fuzz targets share.

use std::sync::LazyLock;

use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, GAMES};

static ALL_GAMES: LazyLock<Vec<AnyGame>> = LazyLock::new(|| {
    let built_in = GAMES.iter().map(|entry| AnyGame::named(entry.name).unwrap());
    built_in.chain([with_optional_captures()]).collect()
});

/// A variant in which a king's step and its capture can have the same start and end squares.
fn with_optional_captures() -> AnyGame {
    let mut variant = Variant::new("russian");
    variant.compulsory_capture = Some(false);
    variant.start = Some("W:WKd2,a1,g1:Bc3,c5,e5,Kh6".to_owned());
    AnyGame::from_variant(&variant).unwrap()
}

/// Picks a game by the input's first byte, where `a` is the first game, and returns the rest too.
pub fn pick_game(input: &[u8]) -> Option<(&'static AnyGame, &[u8])> {
    let (letter, rest) = input.split_first()?;
    Some((&ALL_GAMES[usize::from(letter.wrapping_sub(b'a')) % ALL_GAMES.len()], rest))
}
