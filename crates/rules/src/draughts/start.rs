//! A variant's own starting position.

use super::Draughts;
use crate::{Bitboard, History, SetupError, Side, fen};

impl<B: Bitboard> Draughts<B> {
    /// Starts from the position that the variant names, if any. Its table then has that FEN in
    /// one spelling, or none for the usual start, so that equal games have equal tables.
    pub(crate) fn take_own_start(&mut self) -> Result<(), SetupError> {
        let Some(text) = self.variant.as_mut().and_then(|variant| variant.start.take()) else {
            return Ok(());
        };
        let setup = fen::read_setup(self, &text)?;
        for side in Side::BOTH {
            self.army = self.army.max(setup.pieces_of(side).count() as u32);
        }
        let start = fen::read(self, &text)?;
        if let Some(side) = Side::BOTH.into_iter().find(|&side| !start.pieces(side).any()) {
            return Err(SetupError::new(format!("{side} has no piece")));
        }
        if let Some(outcome) = History::new(self, start).outcome(self) {
            return Err(SetupError::new(format!("the game is over before it begins: {outcome}")));
        }
        let text = (start != self.start).then(|| fen::write_whole(self, &start));
        self.start = start;
        if let Some(variant) = &mut self.variant {
            variant.start = text;
        }
        Ok(())
    }
}
