//! Gives each position with White to move a place in the table of its material.

use crownhead_rules::draughts::{Draughts, Position};
use crownhead_rules::{Bitboard, Side};

use super::material::{LARGEST_TABLES, Material};

const MAX_SQUARES: usize = 144;

/// `CHOOSE[k][n]` is the number of ways to choose k squares of n.
static CHOOSE: [[u64; MAX_SQUARES + 1]; LARGEST_TABLES] = {
    let mut triangle = [[0; MAX_SQUARES + 1]; LARGEST_TABLES];
    triangle[0] = [1; MAX_SQUARES + 1];
    let mut cell = MAX_SQUARES;
    while cell < LARGEST_TABLES * MAX_SQUARES {
        let k = cell / MAX_SQUARES;
        let n = cell % MAX_SQUARES;
        triangle[k][n + 1] = triangle[k][n] + triangle[k - 1][n];
        cell += 1;
    }
    triangle
};

/// A place is a number with six digits, each in its own base: the mover's and the other's runs of
/// king's moves, and then the placing of each kind of piece in the order of [`Material::counts`].
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub material: Material,
    bases: [u64; 6],
}

impl Layout {
    pub fn places(&self) -> u64 {
        self.bases.iter().product()
    }

    /// The first so many places have no run of king's moves, as a FEN has none.
    pub fn plain_places(&self) -> u64 {
        self.bases[2..].iter().product()
    }
}

/// The squares that a kind of piece may stand on, numbered from 0.
struct Squares {
    bits: Vec<u8>,
    /// By bit.
    numbers: [u8; 256],
}

impl Squares {
    fn of<B: Bitboard>(set: B) -> Squares {
        let bits: Vec<u8> = set.bits().collect();
        let mut numbers = [0; 256];
        for (number, &bit) in bits.iter().enumerate() {
            numbers[usize::from(bit)] = number as u8;
        }
        Squares { bits, numbers }
    }

    /// How many sets of this size come before it, on the squares that are not `taken`: the
    /// combinatorial number system.
    #[inline]
    fn rank<B: Bitboard>(&self, set: B, taken: B) -> u64 {
        let number = |bit: u8| {
            let skipped = taken.bits().filter(|&other| other < bit).count();
            usize::from(self.numbers[usize::from(bit)]) - skipped
        };
        set.bits().zip(&CHOOSE[1..]).map(|(bit, choose)| choose[number(bit)]).sum()
    }

    /// The set of so many squares that has this rank.
    #[inline]
    fn set<B: Bitboard>(&self, size: u8, mut rank: u64, taken: B) -> B {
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

/// The two sides' men are placed without regard to each other, which wastes a few places, and the
/// kings on what is left.
pub struct Index<B> {
    pub game: Draughts<B>,
    white_men: Squares,
    black_men: Squares,
    kings: Squares,
}

impl<B: Bitboard> Index<B> {
    pub fn new(game: &Draughts<B>) -> Index<B> {
        let all = game.board().all();
        let of_men = |side| Squares::of(all & !game.crowning_squares(side));
        Index {
            game: game.clone(),
            white_men: of_men(Side::White),
            black_men: of_men(Side::Black),
            kings: Squares::of(all),
        }
    }

    pub fn layout(&self, material: Material) -> Layout {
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
        Layout { material, bases }
    }

    #[inline]
    pub fn place(&self, layout: &Layout, position: &Position<B>) -> usize {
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
        digits.fold(0, |place, (digit, base)| place * base + digit) as usize
    }

    /// The position in a place, unless two men would share a square.
    #[inline]
    pub fn position(&self, layout: &Layout, place: usize) -> Option<Position<B>> {
        let mut rest = place as u32;
        let mut digits = [0; 6];
        for (digit, &base) in digits.iter_mut().zip(&layout.bases).rev() {
            if base > 1 {
                *digit = rest % base as u32;
                rest /= base as u32;
            }
        }
        let Material { mover, other } = layout.material;
        let white_men = self.white_men.set(mover.men, digits[2].into(), B::EMPTY);
        let black_men = self.black_men.set(other.men, digits[3].into(), B::EMPTY);
        if (white_men & black_men).any() {
            return None;
        }
        let men = white_men | black_men;
        let white_kings = self.kings.set(mover.kings, digits[4].into(), men);
        let black_kings = self.kings.set(other.kings, digits[5].into(), men | white_kings);
        let pieces = [black_men | black_kings, white_men | white_kings];
        let position = self.game.arranged(pieces, white_kings | black_kings);
        let position = self.game.with_king_run_number(&position, Side::White, digits[0]);
        Some(self.game.with_king_run_number(&position, Side::Black, digits[1]))
    }
}
