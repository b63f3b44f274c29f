//! A network's chances in a position where the move may be forced.

use crownhead_net::{Encoding, Inference, Wdl};

/// A run of forced moves that is longer than this goes round in a circle.
const MAX_FORCED_PLIES: usize = 200;

/// The mover's chances, once any forced moves have been played. A network learns only from
/// positions that offer a choice, and misjudges the others.
pub fn chances<G: Encoding>(game: &G, inference: &mut Inference, position: &G::Position) -> Wdl {
    let mover = game.to_move(position);
    let mut position = *position;
    for _ in 0..MAX_FORCED_PLIES {
        match game.moves(&position)[..] {
            [] => return Wdl::from_outcome(game.final_outcome(&position), mover),
            _ if game.is_drawn_by_count(&position) => break,
            [forced] => position = game.play(&position, forced),
            _ => {
                let wdl = inference.value(game, &position);
                return if game.to_move(&position) == mover { wdl } else { wdl.flipped() };
            }
        }
    }
    Wdl::DRAW
}
