//! Touch and move.

use crownhead_rules::{Game, Square, notation};

/// The square of a piece that has been touched, and so must move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touched(pub Square);

impl Touched {
    /// What touching a square binds the mover to: nothing, unless a piece there can move.
    pub fn new<G: Game>(game: &G, position: &G::Position, square: Square) -> Option<Touched> {
        let touched = Touched(square);
        let is_piece = game.setup(position).piece_on(square).is_some();
        (is_piece && !touched.moves(game, position).is_empty()).then_some(touched)
    }

    /// The moves that are left.
    pub fn moves<G: Game>(self, game: &G, position: &G::Position) -> Vec<G::Move> {
        let mut moves = game.moves(position);
        moves.retain(|&played| game.ends(position, played).is_some_and(|ends| ends.0 == self.0));
        moves
    }

    /// Refuses a move of another piece.
    pub fn check<G: Game>(
        self,
        game: &G,
        position: &G::Position,
        played: G::Move,
    ) -> Result<(), String> {
        let is_allowed = self.moves(game, position).contains(&played);
        if is_allowed { Ok(()) } else { Err(self.duty(game, position)) }
    }

    /// The names of those moves, as a list.
    pub fn names<G: Game>(self, game: &G, position: &G::Position) -> String {
        let moves = self.moves(game, position).into_iter();
        moves.map(|played| notation::write(game, position, played)).collect::<Vec<_>>().join(", ")
    }

    /// What the player is now bound to, as a phrase.
    pub fn duty<G: Game>(self, game: &G, position: &G::Position) -> String {
        let (square, moves) = (game.grid().name(self.0), self.names(game, position));
        format!("you touched the piece on {square}, so you must move it: {moves}")
    }
}
