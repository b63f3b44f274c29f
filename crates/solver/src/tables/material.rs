//! The pieces of an endgame, wherever they stand. Each material has a table of its own.

use std::fmt;

use crownhead_rules::draughts::{Draughts, Goal, Position};
use crownhead_rules::{Bitboard, Side};

/// The most pieces, of both sides together, that tables can be asked for.
pub const LARGEST_TABLES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Army {
    pub men: u8,
    pub kings: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub mover: Army,
    pub other: Army,
}

impl Material {
    pub const SLOTS: usize = LARGEST_TABLES.pow(4);

    /// That of a position with White to move.
    #[inline]
    pub fn of<B: Bitboard>(position: &Position<B>) -> Material {
        let army = |side| Army {
            men: position.men(side).count() as u8,
            kings: position.kings(side).count() as u8,
        };
        Material { mover: army(Side::White), other: army(Side::Black) }
    }

    /// All that the game has with so many pieces. Crowning leads to an earlier one.
    pub fn all<B: Bitboard>(game: &Draughts<B>, pieces: usize) -> Vec<Material> {
        let armies = |size: usize| {
            let most_kings = if game.goal() == Goal::FirstKing { 0 } else { size as u8 };
            let armies = (0..=most_kings).map(move |kings| Army { men: size as u8 - kings, kings });
            armies.filter(move |_| size <= game.army() as usize)
        };
        let mut all = Vec::new();
        for size in 1..pieces {
            for mover in armies(size) {
                all.extend(armies(pieces - size).map(|other| Material { mover, other }));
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

    /// The material after a step.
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
        self.counts().into_iter().fold(0, |slot, count| slot * LARGEST_TABLES + usize::from(count))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Material { mover, other } = self;
        write!(formatter, "{}m{}k-{}m{}k", mover.men, mover.kings, other.men, other.kings)
    }
}
