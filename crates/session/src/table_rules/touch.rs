//! Touch and move: the rule that a player who touches a piece must move it.

use crownhead_rules::{Game, Square, notation};

/// The square of a piece that has been touched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touched(pub Square);

impl Touched {
    /// The piece on `square`, if there is one and it has a legal move.
    pub fn new<G: Game>(game: &G, position: &G::Position, square: Square) -> Option<Touched> {
        let touched = Touched(square);
        let is_piece = game.setup(position).piece_on(square).is_some();
        (is_piece && !touched.moves(game, position).is_empty()).then_some(touched)
    }

    /// The legal moves of the piece.
    pub(crate) fn moves<G: Game>(self, game: &G, position: &G::Position) -> Vec<G::Move> {
        let mut moves = game.moves(position);
        moves.retain(|&played| game.ends(position, played).is_some_and(|ends| ends.0 == self.0));
        moves
    }

    /// The piece's legal moves in notation, separated by commas.
    pub fn names<G: Game>(self, game: &G, position: &G::Position) -> String {
        let moves = self.moves(game, position).into_iter();
        moves.map(|played| notation::write(game, position, played)).collect::<Vec<_>>().join(", ")
    }

    /// A clause that tells the player to move the piece, and lists its moves.
    pub fn obligation<G: Game>(self, game: &G, position: &G::Position) -> String {
        let square = game.grid().name(self.0);
        let moves = self.names(game, position);
        format!("you touched the piece on {square}, so you must move it: {moves}")
    }
}

/// What comes of touching a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// The mover has no piece there that can move.
    Nothing,
    /// The piece was only arranged.
    Arranged(Touched),
    /// The piece is in hand, and may be put back.
    Held(Touched),
    /// The piece must move.
    Bound(Touched),
}
