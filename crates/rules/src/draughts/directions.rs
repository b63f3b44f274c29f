//! The directions in which a side's pieces move, as masks that let the generator avoid branches.

use super::Rules;
use crate::{Bitboard, Board, Direction, Side};

/// A direction, and the squares from which each kind of move may be made in it. A mask is empty if
/// the rules forbid that move, and otherwise leaves out the squares that are too near the edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct DirectionMasks<B> {
    pub direction: Direction,
    /// How far a step moves a square's bit.
    pub shift: i32,
    men_step: B,
    kings_step: B,
    men_jump: B,
    kings_jump: B,
}

impl<B: Bitboard> DirectionMasks<B> {
    fn new(rules: &Rules, board: &Board<B>, side: Side, direction: Direction) -> Self {
        let steps = board.step_back(board.all(), direction);
        let jumps = board.step_back(steps, direction);
        let mask = |allowed, squares| if allowed { squares } else { B::EMPTY };
        DirectionMasks {
            direction,
            shift: board.shift(direction),
            men_step: mask(rules.man_steps(direction.seen_by(side)), steps),
            kings_step: mask(rules.king_steps.contains(&direction), steps),
            men_jump: mask(rules.man_captures(direction.seen_by(side)), jumps),
            kings_jump: jumps,
        }
    }

    /// Those of the men and kings that can step in this direction onto an `empty` square.
    #[inline(always)]
    pub fn steppers(&self, men: B, kings: B, empty: B) -> B {
        ((men & self.men_step) | (kings & self.kings_step)) & empty.shifted(-self.shift)
    }

    /// Those of the men and kings that may have stepped in this direction from an `empty` square.
    #[inline]
    pub fn arrivals(&self, men: B, kings: B, empty: B) -> B {
        let reached = |starts: B| (empty & starts).shifted(self.shift);
        (men & reached(self.men_step)) | (kings & reached(self.kings_step))
    }

    /// Those of the men and kings that can jump one of `targets` next to them in this direction,
    /// onto an `empty` square.
    #[inline(always)]
    pub fn jumpers(&self, men: B, kings: B, targets: B, empty: B) -> B {
        let victims = targets & empty.shifted(-self.shift);
        ((men & self.men_jump) | (kings & self.kings_jump)) & victims.shifted(-self.shift)
    }
}

/// The four or eight directions in which a side's kings capture, which include all others in use.
#[derive(Clone, Debug)]
pub(super) struct Directions<B> {
    masks: [DirectionMasks<B>; 8],
    has_eight: bool,
}

impl<B: Bitboard> Directions<B> {
    pub fn new(rules: &Rules, board: &Board<B>, side: Side) -> Directions<B> {
        let used = rules.king_captures;
        let masks = |index| DirectionMasks::new(rules, board, side, used[index % used.len()]);
        Directions { masks: std::array::from_fn(masks), has_eight: used.len() == 8 }
    }

    /// The directions, in the order of the legal moves.
    #[inline]
    pub fn all(&self) -> &[DirectionMasks<B>] {
        &self.masks[..if self.has_eight { 8 } else { 4 }]
    }

    /// The direction with this index in [`Directions::all`].
    #[inline]
    pub fn get(&self, index: u8) -> &DirectionMasks<B> {
        &self.masks[usize::from(index) % 8]
    }

    /// The union of `part` over the directions and their indices. The calls are written out, so
    /// that each is compiled for its own index.
    #[inline(always)]
    pub fn union<T: Bitboard>(&self, part: impl Fn(u8, &DirectionMasks<B>) -> T) -> T {
        let [a, b, c, d, e, f, g, h] = &self.masks;
        let four = part(0, a) | part(1, b) | part(2, c) | part(3, d);
        if self.has_eight { four | part(4, e) | part(5, f) | part(6, g) | part(7, h) } else { four }
    }
}
