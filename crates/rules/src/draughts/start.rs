//! A variant's own starting position.

use super::Draughts;
use crate::{Bitboard, History, SetupError, Side, fen};

impl<B: Bitboard> Draughts<B> {
    /// Sets the starting position to the one that the variant gives, if any. The variant's FEN is
    /// rewritten in a standard form, or removed if it is the usual start, so that equal games have
    /// equal variants.
    pub(crate) fn apply_variant_start(&mut self) -> Result<(), SetupError> {
        let Some(text) = self.variant.as_mut().and_then(|variant| variant.start.take()) else {
            return Ok(());
        };
        let setup = fen::read_setup(self, &text)?;
        // The start may have more pieces than the base game allows.
        for side in Side::BOTH {
            self.max_pieces = self.max_pieces.max(setup.pieces_of(side).count() as u32);
        }
        let start = fen::read(self, &text)?;
        if let Some(side) = Side::BOTH.into_iter().find(|&side| !start.pieces(side).any()) {
            return Err(SetupError::new(format!("{side} has no piece")));
        }
        if let Some(outcome) = History::new(self, start).outcome(self) {
            return Err(SetupError::new(format!("the game is over before it begins: {outcome}")));
        }
        let text = (start != self.start).then(|| fen::write_with_counts(self, &start));
        self.start = start;
        if let Some(variant) = &mut self.variant {
            variant.start = text;
        }
        Ok(())
    }
}
