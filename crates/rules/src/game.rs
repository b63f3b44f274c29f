//! The trait that a game implements.

use std::fmt::Debug;
use std::hash::Hash;

use crate::variant::Variant;
use crate::{Grid, Outcome, Presentation, Route, SearchHints, Setup, SetupError, Side, Square};

/// The rules of a game for two sides that move in turn.
///
/// A whole multi-jump is one move and a pass is a move, so the sides always alternate. FEN,
/// notation, diagrams and the repetition rule are all derived from these methods.
/// [`conformance::check`](crate::conformance::check) tests an implementation.
pub trait Game: Clone + Send + Sync + 'static {
    /// Everything that decides what may happen next, except earlier positions.
    type Position: Copy + Eq + Debug + Send + Sync + 'static;
    /// One turn. A move has a meaning only in the position in which it is legal.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    // Playing the game.

    /// The name that model files and run folders know the game by.
    fn name(&self) -> &str;

    /// The usual starting position.
    fn start(&self) -> Self::Position;

    /// Whose turn it is.
    fn to_move(&self, position: &Self::Position) -> Side;

    /// Appends the legal moves, none if the game is won, lost or blocked. Draw counts are ignored.
    ///
    /// Stored games name a move by its index in this list, so the order must never change.
    fn generate(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, played: Self::Move) -> Self::Position;

    /// The result in a position that has no moves.
    fn final_outcome(&self, position: &Self::Position) -> Outcome;

    /// A hash of what makes two positions equal under the repetition rule: the pieces and the side
    /// to move, but no draw counts.
    fn key(&self, position: &Self::Position) -> u64;

    // Describing positions and moves as squares and pieces.

    /// The board.
    fn grid(&self) -> &Grid;

    /// The pieces of a position.
    fn setup(&self, position: &Self::Position) -> Setup;

    /// The position with these pieces and all draw counts at zero.
    fn position(&self, setup: &Setup) -> Result<Self::Position, SetupError>;

    /// The path that a legal move takes over the board.
    fn route(&self, position: &Self::Position, played: Self::Move) -> Route;

    // Optional: rules that end a game whose positions can recur.

    /// How many of the latest plies were reversible. A repetition can lie no further back.
    fn reversible_plies(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Whether a limit on the number of moves has drawn the game. A position with no moves keeps
    /// its result even so.
    fn is_drawn_by_count(&self, _position: &Self::Position) -> bool {
        false
    }

    /// The plies that are left under a limit which keeps running through irreversible moves, such
    /// as the 16 moves for three pieces against a king in International draughts.
    fn ending_plies_left(&self, _position: &Self::Position) -> Option<u8> {
        None
    }

    // Optional: several starting positions, or several routes for one move.

    /// Every position that a game may begin from. Training covers them all.
    fn starts(&self) -> Vec<Self::Position> {
        vec![self.start()]
    }

    /// The routes of a move that land on the squares `via`, in order, between its start and its
    /// end. At most `limit` are returned, and the usual one comes first.
    fn routes(
        &self,
        position: &Self::Position,
        played: Self::Move,
        via: &[Square],
        _limit: usize,
    ) -> Vec<Route> {
        Vec::from_iter(Some(self.route(position, played)).filter(|route| route.lands_on(via)))
    }

    /// The first and last squares of a move. Override this if finding its whole route is slow.
    fn ends(&self, position: &Self::Position, played: Self::Move) -> Option<(Square, Square)> {
        self.route(position, played).ends()
    }

    // Optional: what is not a rule. Implement the trait for the game, and return `self`.

    /// What makes searching and training faster or stronger.
    fn search_hints(&self) -> &impl SearchHints<Self> {
        &()
    }

    /// What boards and messages show beyond the pieces.
    fn presentation(&self) -> &impl Presentation<Self> {
        &()
    }

    // Provided: a game of your own leaves these alone.

    /// The `[rules]` table that this game was made from, if it is a variant of draughts.
    fn variant(&self) -> Option<&Variant> {
        None
    }

    /// The moves of [`Game::generate`] in a new list.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.generate(position, &mut moves);
        moves
    }
}
