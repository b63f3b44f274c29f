//! Frisian's rule that a king may make only three quiet moves in a row while its side has a man.

use super::{Draughts, Move, Position};
use crate::{Bitboard, Game, Side};

/// The quiet moves that one king has made in a row, and the square that it stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KingRun {
    pub square: u8,
    pub moves: u8,
}

impl KingRun {
    pub const NONE: KingRun = KingRun { square: 0, moves: 0 };
    pub const MAX_MOVES: u8 = 3;

    /// The run after a quiet move by a king. A move by another king starts a new run.
    pub fn after(self, from: u8, to: u8) -> KingRun {
        KingRun { square: to, moves: if from == self.square { self.moves + 1 } else { 1 } }
    }

    /// The king that may make no further quiet move, if there is one.
    #[inline]
    pub fn barred_king<B: Bitboard>(self) -> B {
        if self.moves == KingRun::MAX_MOVES { B::single(self.square) } else { B::EMPTY }
    }

    /// The run as 16 bits, for hashing.
    #[inline]
    pub fn packed(self) -> u64 {
        u64::from(self.square) | u64::from(self.moves) << 8
    }
}

impl<B: Bitboard> Draughts<B> {
    /// Both sides' runs after a move. A run ends if its king is captured or its side has no man
    /// left.
    pub(super) fn king_runs_after(&self, before: &Position<B>, played: Move<B>) -> [KingRun; 2] {
        let mut runs = before.king_runs;
        let run = &mut runs[before.to_move.index()];
        let quiet_king_move = before.kings.has(played.from) && !played.captured.any();
        *run = if quiet_king_move { run.after(played.from, played.to) } else { KingRun::NONE };
        let after = before.with_pieces_moved(played);
        for (side, run) in Side::BOTH.into_iter().zip(&mut runs) {
            if !after.men(side).any() || !after.kings(side).has(run.square) {
                *run = KingRun::NONE;
            }
        }
        runs
    }

    /// A side's run as lidraughts writes it: the number of moves, then the king's square.
    pub(super) fn write_king_run(&self, KingRun { square, moves }: KingRun) -> String {
        match moves {
            0 => "0".to_owned(),
            _ => format!("{moves}{:0>2}", self.grid().name(self.board.square(square))),
        }
    }

    /// Reads a side's run in lidraughts' form. A side with one king may leave out its square.
    pub(super) fn read_king_run(
        &self,
        position: &Position<B>,
        side: Side,
        text: &str,
    ) -> Result<KingRun, String> {
        let refuse = |cause: &str| format!("the king count `+{text}` {cause}");
        let (moves, square) = text.split_at_checked(1).unwrap_or_default();
        let Ok(moves @ 1..=KingRun::MAX_MOVES) = moves.parse() else {
            return Err(refuse("must start with 0 to 3"));
        };
        let kings = position.kings(side);
        let square = match (square, &Vec::from_iter(kings.bits())[..]) {
            ("", &[only]) => only,
            ("", _) => return Err(refuse("needs the square of its king")),
            _ => self.board.bit(self.grid().read(square)?),
        };
        if !self.rules.limits_king_runs || !kings.has(square) {
            return Err(refuse("is for a king in Frisian draughts"));
        }
        // A side without men has no limit.
        Ok(if position.men(side).any() { KingRun { square, moves } } else { KingRun::NONE })
    }
}
