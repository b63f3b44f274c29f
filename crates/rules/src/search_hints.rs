//! What a game can tell the searches beyond its rules.

use crate::{Game, Random, Side};

/// A group of games whose tactics are alike, and which share defaults for the search's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Draughts in which men step only forward and do not capture backward, such as English.
    English,
    /// Draughts in which men step only forward and also capture backward, such as International and Russian.
    International,
    /// Draughts in which men also step sideways, such as Turkish.
    Turkish,
    /// Draughts that is won by the first king.
    Breakthrough,
    /// Draughts that is won by losing every piece, and in which men do not capture backward.
    Giveaway,
    /// Draughts that is won by losing every piece, and in which men also capture backward.
    InternationalGiveaway,
    /// Any other game.
    Other,
}

/// Optional knowledge that makes searching and training faster or stronger.
/// [`Game::search_hints`] returns it, and `()` has the defaults.
pub trait SearchHints<G: Game> {
    /// The family whose constants the search uses, unless a model has its own.
    fn family(&self) -> Family {
        Family::Other
    }

    /// Whether the move is a compulsory capture. Alpha-beta's quiescence search plays such moves
    /// out before it evaluates a position. No position from before such a move may recur after it.
    fn is_compulsory_capture(&self, _played: G::Move) -> bool {
        false
    }

    /// Whether the move is a capture that the player may decline. [`Game::generate`] must list such
    /// moves first, and the quiescence search tries them.
    fn is_optional_capture(&self, _played: G::Move) -> bool {
        false
    }

    /// Whether there are certainly two or more legal moves, and no capture. If so, alpha-beta
    /// evaluates a leaf without generating its moves. It is always safe to return false.
    fn has_quiet_choice(&self, _position: &G::Position) -> bool {
        false
    }

    /// Whether `side` would have to capture, were it its turn. Alpha-beta searches sacrifices and
    /// threats more deeply than other moves. The answer need not be exact.
    fn must_capture(&self, _position: &G::Position, _side: Side) -> bool {
        false
    }

    /// How many more plies without progress draw the game. A win that was proven at another draw
    /// count is trusted only if it takes no longer than this.
    fn reversible_plies_left(&self, _position: &G::Position) -> usize {
        usize::MAX
    }

    /// A random position with few pieces, for games whose endings self-play reaches too seldom.
    fn random_endgame(&self, _random: &mut Random) -> Option<G::Position> {
        None
    }
}

impl<G: Game> SearchHints<G> for () {}
