//! Detects that a user's own game has changed its encoding since a model was trained.

use crownhead_rules::AnyGame;

use crate::encoding::sorted_rows;
use crate::{Encoding, InputVersion, Inputs};

// Stored models depend on how the sample of positions is chosen.
const GAMES: usize = 16;
const MAX_PLIES: usize = 100;

/// The CRC-32 of the inputs and policy rows along a few fixed games, whatever the order in which
/// the game lists its moves. A built-in game has none, since its encodings never change.
pub fn encoding_checksum<G: Encoding>(game: &G, version: InputVersion) -> Option<u32> {
    if game.variant().is_some() || AnyGame::named(game.name()).is_ok() {
        return None;
    }
    let mut inputs = Inputs::new(version.layout(game).ok()?);
    let mut checksum = crc32fast::Hasher::new();
    for _ in 0..GAMES {
        let mut position = game.start();
        for _ in 0..MAX_PLIES {
            let with_rows = |played| (sorted_rows(game, &position, played), played);
            let mut moves: Vec<_> = game.moves(&position).into_iter().map(with_rows).collect();
            if moves.is_empty() {
                break;
            }
            moves.sort_by(|one, other| one.0.cmp(&other.0));
            inputs.encode(game, &position);
            let rows = moves.iter().flat_map(|(rows, _)| rows.iter().copied());
            for number in inputs.active().chain(rows) {
                checksum.update(&(number as u32).to_le_bytes());
            }
            // The checksum so far serves as the random number that picks a move.
            let (_, played) = moves[checksum.clone().finalize() as usize % moves.len()];
            position = game.play(&position, played);
        }
    }
    Some(checksum.finalize())
}
