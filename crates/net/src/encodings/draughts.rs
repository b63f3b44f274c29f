//! The encoding of every draughts game.

use crownhead_rules::draughts::{Draughts, Move, Position};
use crownhead_rules::{Bitboard, Game, Side, Square};

use super::{Reflection, planes};
use crate::{Encoding, Inputs, Layout, Planes, Symmetry};

/// The mover's men, the other side's men, the mover's kings, the other side's kings.
const PLANES: usize = 4;

// After the planes come one-hot groups of inputs. These constants are the groups' sizes.

/// The mover's lead in pieces, from −4 to 4.
const BALANCE: usize = 9;
/// The share of the pieces that is still on the board.
const PHASE: usize = 13;
/// One side's kings, up to 3.
const KINGS: usize = 4;
/// How far the count of plies towards a draw has run.
const CLOCK: usize = 8;
/// Whether the mover could jump, and whether the other side could.
const TENSION: usize = 4;
/// Which side has the opposition.
const OPPOSITION: usize = 2;
const GROUPS: [usize; 7] = [BALANCE, PHASE, KINGS, KINGS, CLOCK, TENSION, OPPOSITION];

// The policy planes after those of the steps.
const LANDING: usize = 0;
const CAPTURER: usize = 1;
const VICTIM: usize = 2;

impl<B: Bitboard> Encoding for Draughts<B> {
    fn layout(&self) -> Layout {
        let size = self.board().size();
        Layout::new(
            PLANES * size + GROUPS.iter().sum::<usize>(),
            2 * self.max_pieces() as usize + GROUPS.len(),
            (self.step_directions().len() + VICTIM + 1) * size,
        )
    }

    #[inline]
    fn inputs(&self, position: &Position<B>, inputs: &mut Inputs) {
        let board = self.board();
        let mover = self.to_move(position);
        let seen = |set| board.indexed(set, mover);
        let own = seen(position.pieces(mover));
        let other = seen(position.pieces(!mover));
        let kings = seen(position.kings(mover) | position.kings(!mover));
        let planes: [B; PLANES] = [own & !kings, other & !kings, own & kings, other & kings];
        for (number, plane) in planes.into_iter().enumerate() {
            inputs.set_plane(number * board.size(), plane);
        }

        let own_count = own.count() as usize;
        let other_count = other.count() as usize;
        // A 32-bit division is faster than a 64-bit one.
        let share = |part: usize, whole: u32| (part as u32 / whole) as usize;
        let can_jump = |side| usize::from(self.jumpers(position, side).any());
        let values = [
            (own_count + BALANCE / 2).saturating_sub(other_count),
            share((own_count + other_count) * (PHASE - 1), 2 * self.max_pieces()),
            planes[2].count() as usize,
            planes[3].count() as usize,
            share(self.reversible_plies(position) * CLOCK, self.reversible_plies_scale().into()),
            2 * can_jump(mover) + can_jump(!mover),
            // The opposition is a parity, which a small network cannot work out for itself.
            (position.occupied() & self.alternate_rows(mover)).count() as usize % 2,
        ];
        let mut summary = 0u64;
        let mut first = 0;
        for (value, size) in values.into_iter().zip(GROUPS) {
            summary |= 1 << (first + value.min(size - 1));
            first += size;
        }
        inputs.set_plane(PLANES * board.size(), summary);
    }

    #[inline]
    fn policy_rows(&self, position: &Position<B>, played: Move<B>, mut row: impl FnMut(usize)) {
        let board = self.board();
        let mover = self.to_move(position);
        let steps = self.step_directions();
        let mut add = |plane: usize, bit| row(plane * board.size() + board.index(bit, mover));
        if let Some(direction) = played.direction {
            add(direction.seen_by(mover).index() - steps[0].index(), played.from);
            if self.kings_fly() && position.kings(mover).has(played.from) {
                add(steps.len() + LANDING, played.to);
            }
        } else {
            add(steps.len() + CAPTURER, played.from);
            add(steps.len() + LANDING, played.to);
            played.captured.bits().for_each(|victim| add(steps.len() + VICTIM, victim));
            // Two captures may differ only in whether the man is crowned on the way. No victim ever
            // stands on the capturer's square, so that row is free to mark the crowning.
            if played.crowns && !self.crowning_squares(mover).has(played.to) {
                add(steps.len() + VICTIM, played.from);
            }
        }
    }

    fn planes(&self) -> Option<Planes> {
        planes(self.board(), PLANES)
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let grid = self.grid();
        let keeps_rows = |reflection: &Reflection| {
            let row = |square: Square| grid.number(square).map(|_| self.row(Side::White, square));
            grid.squares()
                .iter()
                .all(|&square| row(reflection.square(square, grid.files())) == row(square))
        };
        let reflections =
            [Reflection::LEFT_TO_RIGHT, Reflection::LONG_DIAGONAL].into_iter().filter(keeps_rows);
        reflections
            .map(|it| it.symmetry(self.board(), self.layout(), PLANES, self.step_directions()))
            .collect()
    }
}
