//! The game-theoretic value of a position, with its distance to the end.

use std::cmp::Ordering;
use std::fmt;

use crownhead_rules::{Game, Outcome};

/// The result of best play for the side to move, and the plies until the game ends. The better of
/// two values is the greater: a faster win, or a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exact {
    /// The mover wins in this many plies.
    Win(u16),
    /// Neither side can force a win.
    Draw,
    /// The mover loses in this many plies.
    Loss(u16),
}

impl Exact {
    /// `win`, `draw` or `loss`.
    pub fn word(self) -> &'static str {
        match self {
            Exact::Win(_) => "win",
            Exact::Draw => "draw",
            Exact::Loss(_) => "loss",
        }
    }

    /// The value one ply earlier: that of a move into this position, for the side that makes it.
    pub fn before(self) -> Exact {
        match self {
            Exact::Win(plies) => Exact::Loss(plies + 1),
            Exact::Draw => Exact::Draw,
            Exact::Loss(plies) => Exact::Win(plies + 1),
        }
    }

    /// The plies to the end of the game, unless it is drawn.
    pub fn plies(self) -> Option<u16> {
        match self {
            Exact::Win(plies) | Exact::Loss(plies) => Some(plies),
            Exact::Draw => None,
        }
    }

    /// The value of a position that has no moves.
    pub(crate) fn at_the_end<G: Game>(game: &G, position: &G::Position) -> Exact {
        match game.final_outcome(position) {
            Outcome::Win(winner) if winner == game.to_move(position) => Exact::Win(0),
            Outcome::Win(_) => Exact::Loss(0),
            Outcome::Draw => Exact::Draw,
        }
    }

    fn sort_key(self) -> (i8, i32) {
        match self {
            Exact::Win(plies) => (1, -i32::from(plies)),
            Exact::Draw => (0, 0),
            Exact::Loss(plies) => (-1, i32::from(plies)),
        }
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Exact) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Exact) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(plies) = self.plies() else { return formatter.write_str("a draw") };
        let result = self.word();
        write!(formatter, "a {result} in {plies} {}", if plies == 1 { "ply" } else { "plies" })
    }
}
