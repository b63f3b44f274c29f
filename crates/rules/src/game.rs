use std::fmt::Debug;
use std::hash::Hash;

use crate::variant::Variant;
use crate::{Grid, Outcome, Random, Setup, SetupError, Side, Square};

/// The rules of a game for two sides that move in turn.
///
/// A whole multi-jump is one move and a pass is a move, so the sides always alternate. FEN,
/// notation, diagrams and repetition all follow from these methods.
/// [`conformance::check`](crate::conformance::check) tests an implementation.
pub trait Game: Clone + Send + Sync + 'static {
    /// Everything that decides what may happen next, but for repetitions.
    type Position: Copy + Eq + Debug + Send + Sync + 'static;
    /// One turn. It has a meaning only with the position in which it is legal.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// The name that model files and run folders know the game by.
    fn name(&self) -> &str;

    /// The board.
    fn grid(&self) -> &Grid;

    /// The usual starting position.
    fn start(&self) -> Self::Position;

    /// Whose turn it is.
    fn to_move(&self, position: &Self::Position) -> Side;

    /// Appends the legal moves, none if the game is won, lost or blocked. Draw counts are ignored.
    ///
    /// Stored games name a move by its place in this list, so the order must never change.
    fn generate(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, played: Self::Move) -> Self::Position;

    /// The result in a position that has no moves.
    fn final_outcome(&self, position: &Self::Position) -> Outcome;

    /// A hash of what makes a position the same under the repetition rule: the pieces and the side
    /// to move, but no draw counts.
    fn key(&self, position: &Self::Position) -> u64;

    /// The pieces of a position.
    fn setup(&self, position: &Self::Position) -> Setup;

    /// The position with these pieces and all counts at zero.
    fn position(&self, setup: &Setup) -> Result<Self::Position, SetupError>;

    /// The way that a legal move takes over the board.
    fn route(&self, position: &Self::Position, played: Self::Move) -> Route;

    /// The [ends](Route::ends) of the move's route. Games whose routes take a search override this.
    fn ends(&self, position: &Self::Position, played: Self::Move) -> Option<(Square, Square)> {
        self.route(position, played).ends()
    }

    /// A way of making the move that lands on the squares `via`, in order, between its start and
    /// its end. Games in which one move has several routes override this.
    fn route_via(
        &self,
        position: &Self::Position,
        played: Self::Move,
        via: &[Square],
    ) -> Option<Route> {
        Some(self.route(position, played)).filter(|route| route.lands_on(via))
    }

    /// The ways of making a move, the usual one first: at least one, and otherwise up to `most`.
    #[doc(hidden)]
    fn routes(&self, position: &Self::Position, played: Self::Move, _most: usize) -> Vec<Route> {
        vec![self.route(position, played)]
    }

    /// The squares that a side's men make for: to be crowned, or to win.
    #[doc(hidden)]
    fn goal_squares(&self, _side: Side) -> Vec<Square> {
        Vec::new()
    }

    /// How many men a side has still to place.
    #[doc(hidden)]
    fn men_in_hand(&self, _position: &Self::Position, _side: Side) -> usize {
        0
    }

    /// The squares of a row that has won.
    #[doc(hidden)]
    fn winning_row(&self, _position: &Self::Position) -> Vec<Square> {
        Vec::new()
    }

    /// Why a position has no moves, or else which count has drawn it, as a clause.
    #[doc(hidden)]
    fn why_ended(&self, _position: &Self::Position) -> Option<String> {
        None
    }

    /// A rule that may forbid a move which the mover's piece on this square seems to have.
    #[doc(hidden)]
    fn rule_against(&self, _position: &Self::Position, _from: Square) -> Option<&'static str> {
        None
    }

    /// Every position that a game may begin from. Training covers them all.
    fn starts(&self) -> Vec<Self::Position> {
        vec![self.start()]
    }

    /// Whether a count of moves has run out. A position with no moves keeps its result even so.
    fn is_drawn_by_count(&self, _position: &Self::Position) -> bool {
        false
    }

    /// How many plies an ending with a limit of its own may still last. Alpha-beta keeps positions
    /// apart that differ in this.
    fn ending_plies_left(&self, _position: &Self::Position) -> Option<u8> {
        None
    }

    /// How many more plies without progress draw the game. Alpha-beta trusts a proof that it found
    /// at another count only if it is no longer than this.
    fn quiet_plies_left(&self, _position: &Self::Position) -> usize {
        usize::MAX
    }

    /// How many of the latest plies could be taken back, and so how far back a repetition may lie.
    fn reversible_plies(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Whether the move is a compulsory capture. Alpha-beta never stops where one is pending.
    fn is_capture(&self, _played: Self::Move) -> bool {
        false
    }

    /// Whether the move is a capture that the player is free to decline. Such moves come first in
    /// the list, and alpha-beta tries them before it stops.
    fn is_optional_capture(&self, _played: Self::Move) -> bool {
        false
    }

    /// Whether there are surely two or more legal moves, and no capture. It spares alpha-beta most of
    /// its lists of moves, and may always say no.
    fn has_quiet_choice(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether the position's [`key`](Game::key) holds more than its FEN can tell.
    fn has_hidden_state(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Frisian: the king that has made a side's last quiet moves, and how many.
    #[doc(hidden)]
    fn king_run(&self, _position: &Self::Position, _side: Side) -> Option<(Square, u8)> {
        None
    }

    /// Frisian: the position in which the king on this square has made so many, if there is one.
    #[doc(hidden)]
    fn with_king_run(
        &self,
        _position: &Self::Position,
        _king: Square,
        _moves: u8,
    ) -> Option<Self::Position> {
        None
    }

    /// A random position with few pieces, for games whose endings self-play reaches too seldom.
    fn random_endgame(&self, _random: &mut Random) -> Option<Self::Position> {
        None
    }

    /// The `[rules]` table that this game was made from, if it was.
    fn variant(&self) -> Option<&Variant> {
        None
    }

    /// The moves of [`Game::generate`] in a list of their own.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.generate(position, &mut moves);
        moves
    }
}

/// A move as an onlooker sees it, in terms common to all games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The start and every square landed on: one square for a placement, none for a pass.
    pub squares: Vec<Square>,
    /// The squares of the pieces taken, in the order of their taking.
    pub captured: Vec<Square>,
}

impl Route {
    /// A route that takes nothing.
    pub fn over(squares: impl IntoIterator<Item = Square>) -> Route {
        Route { squares: squares.into_iter().collect(), captured: Vec::new() }
    }

    /// The same route, taking the pieces on these squares.
    ///
    /// ```
    /// # use crownhead_rules::{Route, Square};
    /// let [start, victim, end] = [0, 1, 2].map(|step| Square::new(step, step));
    /// let jump = Route::over([start, end]).capturing([victim]);
    /// assert_eq!((jump.ends(), jump.captured), (Some((start, end)), vec![victim]));
    /// ```
    pub fn capturing(self, captured: impl IntoIterator<Item = Square>) -> Route {
        Route { captured: captured.into_iter().collect(), ..self }
    }

    /// Whether it lands on these squares, in order, between its start and its end.
    pub(crate) fn lands_on(&self, via: &[Square]) -> bool {
        let mut landings = self.squares.iter().skip(1).take(self.squares.len().saturating_sub(2));
        via.iter().all(|wanted| landings.any(|square| square == wanted))
    }

    /// The first square and the last, unless this is a pass.
    pub fn ends(&self) -> Option<(Square, Square)> {
        Some((*self.squares.first()?, *self.squares.last()?))
    }
}
