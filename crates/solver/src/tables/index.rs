//! Maps each position with White to move to an index in the table of its material, and back.

use crownhead_rules::draughts::{Draughts, Position};
use crownhead_rules::{Bitboard, Side};

use super::material::{MAX_TABLE_PIECES, Material};

const MAX_SQUARES: usize = 144;

/// `CHOOSE[k][n]` is the binomial coefficient: the number of ways to choose k squares out of n.
static CHOOSE: [[u64; MAX_SQUARES + 1]; MAX_TABLE_PIECES] = {
    let mut triangle = [[0; MAX_SQUARES + 1]; MAX_TABLE_PIECES];
    triangle[0] = [1; MAX_SQUARES + 1];
    let mut cell = MAX_SQUARES;
    while cell < MAX_TABLE_PIECES * MAX_SQUARES {
        let k = cell / MAX_SQUARES;
        let n = cell % MAX_SQUARES;
        triangle[k][n + 1] = triangle[k][n] + triangle[k - 1][n];
        cell += 1;
    }
    triangle
};

/// How one material's positions are numbered. An index is a mixed-radix number of six digits: the
/// Frisian king counts of the mover and of the other side, and then the rank of each kind of
/// piece's set of squares, in the order of [`Material::counts`].
#[derive(Clone, Copy, Debug)]
pub struct TableLayout {
    pub material: Material,
    /// The number of values of each digit.
    bases: [u64; 6],
}

impl TableLayout {
    /// The number of entries in the table.
    pub fn entries(&self) -> u64 {
        self.bases.iter().product()
    }

    /// The number of entries in which neither side has a Frisian king count. They come first.
    pub fn entries_without_king_runs(&self) -> u64 {
        self.bases[2..].iter().product()
    }
}

/// The squares that a kind of piece may stand on, numbered from 0.
struct Squares {
    /// The bit of each number.
    bits: Vec<u8>,
    /// The number of each bit.
    numbers: [u8; 256],
}

impl Squares {
    fn new<B: Bitboard>(set: B) -> Squares {
        let bits: Vec<u8> = set.bits().collect();
        let mut numbers = [0; 256];
        for (number, &bit) in bits.iter().enumerate() {
            numbers[usize::from(bit)] = number as u8;
        }
        Squares { bits, numbers }
    }

    /// The rank of `set` among the sets of its size, in the combinatorial number system: the sum of
    /// `C(n, k)`, where `n` is the number of the set's k-th square. `taken` squares are not
    /// numbered.
    #[inline]
    fn rank<B: Bitboard>(&self, set: B, taken: B) -> u64 {
        let number = |bit: u8| {
            let skipped = taken.bits().filter(|&other| other < bit).count();
            usize::from(self.numbers[usize::from(bit)]) - skipped
        };
        set.bits().zip(&CHOOSE[1..]).map(|(bit, choose)| choose[number(bit)]).sum()
    }

    /// The set of `size` squares that has this [rank](Squares::rank).
    #[inline]
    fn unrank<B: Bitboard>(&self, size: u8, mut rank: u64, taken: B) -> B {
        let mut set = B::EMPTY;
        for nth in (1..=usize::from(size)).rev() {
            let choose = &CHOOSE[nth][..self.bits.len()];
            let mut number = match nth {
                1 => rank as usize,
                _ => choose.partition_point(|&sets| sets <= rank) - 1,
            };
            rank -= choose[number];
            for other in taken.bits() {
                number += usize::from(usize::from(self.numbers[usize::from(other)]) <= number);
            }
            set = set | B::single(self.bits[number]);
        }
        set
    }
}

/// Converts between positions and indices. The two sides' men are ranked independently, so a few
/// indices put two men on one square and are unused. Kings are ranked on the squares that are left.
pub struct Indexer<B> {
    pub game: Draughts<B>,
    white_men: Squares,
    black_men: Squares,
    kings: Squares,
}

impl<B: Bitboard> Indexer<B> {
    pub fn new(game: &Draughts<B>) -> Indexer<B> {
        let all = game.board().all();
        let of_men = |side| Squares::new(all & !game.crowning_squares(side));
        Indexer {
            game: game.clone(),
            white_men: of_men(Side::White),
            black_men: of_men(Side::Black),
            kings: Squares::new(all),
        }
    }

    pub fn layout(&self, material: Material) -> TableLayout {
        let Material { mover, other } = material;
        let runs = |men: u8, kings: u8| self.game.king_run_states(men.into(), kings.into()).into();
        let choose = |pieces: u8, squares: usize| CHOOSE[usize::from(pieces)][squares];
        let free = self.kings.bits.len() - material.men();
        let bases = [
            runs(mover.men, mover.kings),
            runs(other.men, other.kings),
            choose(mover.men, self.white_men.bits.len()),
            choose(other.men, self.black_men.bits.len()),
            choose(mover.kings, free),
            choose(other.kings, free - usize::from(mover.kings)),
        ];
        TableLayout { material, bases }
    }

    /// The index of a position with White to move.
    #[inline]
    pub fn index_of(&self, layout: &TableLayout, position: &Position<B>) -> usize {
        let men = position.men(Side::White) | position.men(Side::Black);
        let white_kings = position.kings(Side::White);
        let digits = [
            self.game.king_run_number(position, Side::White).into(),
            self.game.king_run_number(position, Side::Black).into(),
            self.white_men.rank(position.men(Side::White), B::EMPTY),
            self.black_men.rank(position.men(Side::Black), B::EMPTY),
            self.kings.rank(white_kings, men),
            self.kings.rank(position.kings(Side::Black), men | white_kings),
        ];
        let digits = digits.into_iter().zip(layout.bases);
        digits.fold(0, |index, (digit, base)| index * base + digit) as usize
    }

    /// The position at an index, unless the index is unused.
    #[inline]
    pub fn position(&self, layout: &TableLayout, index: usize) -> Option<Position<B>> {
        let mut rest = index as u32;
        let mut digits = [0; 6];
        for (digit, &base) in digits.iter_mut().zip(&layout.bases).rev() {
            if base > 1 {
                *digit = rest % base as u32;
                rest /= base as u32;
            }
        }
        let Material { mover, other } = layout.material;
        let white_men = self.white_men.unrank(mover.men, digits[2].into(), B::EMPTY);
        let black_men = self.black_men.unrank(other.men, digits[3].into(), B::EMPTY);
        if (white_men & black_men).any() {
            return None;
        }
        let men = white_men | black_men;
        let white_kings = self.kings.unrank(mover.kings, digits[4].into(), men);
        let black_kings = self.kings.unrank(other.kings, digits[5].into(), men | white_kings);
        let pieces = [black_men | black_kings, white_men | white_kings];
        let position = self.game.position_from_sets(pieces, white_kings | black_kings);
        let position = self.game.with_king_run(&position, Side::White, digits[0]);
        Some(self.game.with_king_run(&position, Side::Black, digits[1]))
    }
}
