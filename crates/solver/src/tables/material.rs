//! The pieces of an endgame, wherever they stand. Each material has a table of its own.

use std::fmt;

use crownhead_rules::draughts::{Draughts, Goal, Position};
use crownhead_rules::{Bitboard, Side};

/// The most pieces, of both sides together, that tables can be asked for.
pub const MAX_TABLE_PIECES: usize = 8;

/// One side's numbers of men and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceCounts {
    pub men: u8,
    pub kings: u8,
}

/// Both sides' numbers of men and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub mover: PieceCounts,
    pub other: PieceCounts,
}

impl Material {
    /// The number of values that [`Material::slot`] can take.
    pub const SLOTS: usize = MAX_TABLE_PIECES.pow(4);

    /// The material of a position with White to move.
    #[inline]
    pub fn of<B: Bitboard>(position: &Position<B>) -> Material {
        let counts = |side| PieceCounts {
            men: position.men(side).count() as u8,
            kings: position.kings(side).count() as u8,
        };
        Material { mover: counts(Side::White), other: counts(Side::Black) }
    }

    /// Every material of the game with exactly `pieces` pieces. Those with fewer men come first, so
    /// crowning leads to an earlier one.
    pub fn all<B: Bitboard>(game: &Draughts<B>, pieces: usize) -> Vec<Material> {
        let splits = |size: usize| {
            let max_kings = if game.goal() == Goal::FirstKing { 0 } else { size as u8 };
            let split = move |kings: u8| PieceCounts { men: size as u8 - kings, kings };
            (0..=max_kings).map(split).filter(move |_| size <= game.max_pieces() as usize)
        };
        let mut all = Vec::new();
        for size in 1..pieces {
            for mover in splits(size) {
                all.extend(splits(pieces - size).map(|other| Material { mover, other }));
            }
        }
        all.sort_by_key(|material| material.men());
        all
    }

    pub fn men(self) -> usize {
        usize::from(self.mover.men + self.other.men)
    }

    pub fn pieces(self) -> usize {
        self.men() + usize::from(self.mover.kings + self.other.kings)
    }

    /// The material with the other side to move, as it is after a step.
    pub fn swapped(self) -> Material {
        Material { mover: self.other, other: self.mover }
    }

    #[inline]
    pub fn counts(self) -> [u8; 4] {
        [self.mover.men, self.other.men, self.mover.kings, self.other.kings]
    }

    /// A number below [`Material::SLOTS`] that no other material has.
    #[inline]
    pub fn slot(self) -> usize {
        let counts = self.counts().map(usize::from);
        counts.into_iter().fold(0, |slot, count| slot * MAX_TABLE_PIECES + count)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Material { mover, other } = self;
        write!(formatter, "{}m{}k-{}m{}k", mover.men, mover.kings, other.men, other.kings)
    }
}
