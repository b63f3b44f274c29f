//! Positions and moves of draughts.

use super::king_runs::KingRun;
use crate::{Bitboard, Direction, Side};

/// A draughts position, with the counts of its draw rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<B> {
    pub(super) pieces: [B; 2],
    pub(super) kings: B,
    pub(super) to_move: Side,
    /// The plies without progress: since the last capture, or the last man's move that cannot be
    /// undone.
    pub(super) reversible_plies: u16,
    pub(super) counts: Counts,
    pub(super) king_runs: [KingRun; 2],
}

impl<B: Bitboard> Position<B> {
    /// The position with these pieces, Black's first, and all counts at zero. Nothing is checked,
    /// so a user's input must go through [`Game::position`](crate::Game::position).
    #[inline]
    pub(crate) fn new(to_move: Side, pieces: [B; 2], kings: B) -> Position<B> {
        let king_runs = [KingRun::NONE; 2];
        Position {
            pieces,
            kings,
            to_move,
            reversible_plies: 0,
            counts: Counts::default(),
            king_runs,
        }
    }

    /// The pieces and the side to move after a move. The counts stay as they were.
    #[inline]
    pub(super) fn with_pieces_moved(&self, played: Move<B>) -> Position<B> {
        let from = B::single(played.from);
        let to = B::single(played.to);
        let kept = !(from | played.captured);
        let arrived = |is_there| std::hint::select_unpredictable(is_there, to, B::EMPTY);
        let pieces = |side| self.pieces(side) & kept | arrived(side == self.to_move);
        Position {
            pieces: Side::BOTH.map(pieces),
            kings: self.kings & kept | arrived((self.kings & from).any() | played.crowns),
            to_move: !self.to_move,
            ..*self
        }
    }

    /// A side's men and kings.
    #[inline]
    pub fn pieces(&self, side: Side) -> B {
        self.pieces[side.index()]
    }

    /// A side's men.
    #[inline]
    pub fn men(&self, side: Side) -> B {
        self.pieces(side) & !self.kings
    }

    /// A side's kings.
    #[inline]
    pub fn kings(&self, side: Side) -> B {
        self.pieces(side) & self.kings
    }

    /// Every piece.
    #[inline]
    pub fn occupied(&self) -> B {
        self.pieces[0] | self.pieces[1]
    }

    #[inline]
    pub(super) fn both_have_kings(&self) -> bool {
        self.kings(Side::Black).any() && self.kings(Side::White).any()
    }
}

/// The counts of plies that the rules for limited endings need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    /// The plies since the last capture or crowning.
    pub material: u8,
    /// The plies since the current kind of ending arose.
    pub ending: u8,
    /// The plies for which a lone king has held the long diagonal.
    pub diagonal: u8,
}

/// A draughts move: its start, its end, the set it captures and whether it crowns. Two routes that
/// agree on these are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move<B> {
    /// The bit of the square left.
    pub from: u8,
    /// The bit of the square reached.
    pub to: u8,
    /// The pieces taken.
    pub captured: B,
    /// Whether a man becomes a king.
    pub crowns: bool,
    /// The direction of a quiet move. A capture has none.
    pub direction: Option<Direction>,
}

impl<B: Bitboard> Move<B> {
    #[inline]
    pub(super) fn step(from: u8, to: u8, direction: Direction, crowns: bool) -> Move<B> {
        Move { from, to, captured: B::EMPTY, crowns, direction: Some(direction) }
    }
}
