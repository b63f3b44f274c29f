//! What the network sees of a position, and how its policy names a move.

use crownhead::{Encoding, Game, Inputs, Layout, Square, Symmetry};

use super::{ConnectFour, FILES, Position, bit};

/// The inputs in a plane: one for each bit of a set of squares.
const PLANE: usize = 8 * FILES as usize;
/// The planes are each side's discs, the playable squares, and each side's winning squares.
const PLANES: usize = 5;

impl Encoding for ConnectFour {
    fn layout(&self) -> Layout {
        // A square turns on at most two inputs: one for a disc, or one for each side that would win
        // there. Each file adds one for its playable square.
        Layout::new(PLANES * PLANE, 2 * self.grid().squares().len() + usize::from(FILES), PLANE)
    }

    fn inputs(&self, position: &Position, inputs: &mut Inputs) {
        let Position { own, other } = *position;
        let planes: [u64; PLANES] =
            [own, other, position.landings(), position.threats(own), position.threats(other)];
        for (number, plane) in planes.into_iter().enumerate() {
            inputs.set_plane(number * PLANE, plane);
        }
    }

    fn policy_rows(&self, _position: &Position, square: Square, mut row: impl FnMut(usize)) {
        row(bit(square).trailing_zeros() as usize);
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let mirror = |index: usize| {
            let plane = index / PLANE;
            let file = index % PLANE / 8;
            let rank = index % 8;
            plane * PLANE + 8 * (usize::from(FILES) - 1 - file) + rank
        };
        vec![Symmetry::new(self.layout(), mirror, mirror)]
    }
}
