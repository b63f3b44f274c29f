use crownhead_rules::{Bitboard, Piece, Setup, Side, Square};

/// An English position without its colours: the board is turned so that the mover plays down it,
/// from square 1, as Black does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endgame {
    pub mover: Army,
    pub other: Army,
}

/// A side's pieces. Bit n − 1 is a man on square n, and bit n + 31 a king there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Army(pub u64);

const KING: u8 = 32;
const TOP_ROW: u64 = 0xf;
const BOTTOM_ROW: u64 = 0xf << 28;

impl Army {
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The squares held, in the bits of men.
    fn squares(self) -> u64 {
        (self.0 | self.0 >> KING) & u64::from(u32::MAX)
    }

    /// The army as it is seen from across the board.
    fn turned(self) -> Army {
        Army(self.0.reverse_bits().rotate_left(KING.into()))
    }
}

impl Endgame {
    pub fn of(setup: &Setup) -> Endgame {
        let army = |side| {
            let bit =
                |(square, piece): (_, Piece)| 1 << (bit(square) + KING * u8::from(piece.king));
            seen_by(setup.to_move, Army(setup.pieces_of(side).map(bit).sum()))
        };
        Endgame { mover: army(setup.to_move), other: army(!setup.to_move) }
    }

    /// The pieces, with this colour for the mover.
    pub fn setup(self, to_move: Side) -> Setup {
        let mut pieces = Vec::with_capacity(self.pieces());
        for (side, army) in [(to_move, self.mover), (!to_move, self.other)] {
            let kind = |bit| if bit >= KING { Piece::king(side) } else { Piece::man(side) };
            let piece = |bit| (square(bit % KING), kind(bit));
            pieces.extend(seen_by(to_move, army).0.bits().map(piece));
        }
        Setup::new(to_move, pieces)
    }

    pub fn pieces(self) -> usize {
        self.mover.count() + self.other.count()
    }

    /// Whether each piece has a square of its own, and no man stands where he would be crowned.
    pub fn is_legal(self) -> bool {
        (self.mover.squares() | self.other.squares()).count_ones() as usize == self.pieces()
            && self.mover.0 & BOTTOM_ROW == 0
            && self.other.0 & TOP_ROW == 0
    }

    /// Visits each endgame from which a step leads here, whether or not a capture forbids it.
    pub fn for_each_origin(self, mut visit: impl FnMut(Endgame)) {
        let (stepped, other) = (self.other.turned(), self.mover.turned());
        let empty = !(stepped.squares() | other.squares());
        for piece in stepped.0.bits() {
            let [above, below] = neighbours(piece % KING).map(|squares| squares & empty);
            let as_king = (above | below) << KING;
            let origins = match piece.checked_sub(KING) {
                None => above,
                Some(square) if BOTTOM_ROW.has(square) => above | as_king,
                Some(_) => as_king,
            };
            for origin in origins.bits() {
                visit(Endgame { mover: Army(stepped.0 ^ 1 << piece ^ 1 << origin), other });
            }
        }
    }
}

fn seen_by(side: Side, army: Army) -> Army {
    if side == Side::Black { army } else { army.turned() }
}

fn bit(square: Square) -> u8 {
    4 * (7 - square.rank) + square.file / 2
}

fn square(bit: u8) -> Square {
    let rank = 7 - bit / 4;
    Square::new(2 * (bit % 4) + rank % 2, rank)
}

/// The squares one step up the board from a square, and those one step down.
fn neighbours(from: u8) -> [u64; 2] {
    let Square { file, rank } = square(from);
    let on_board =
        |line: u8| [line.wrapping_sub(1), line + 1].map(|line| (line < 8).then_some(line));
    let [below, above] = on_board(rank);
    let files = on_board(file).into_iter().flatten();
    let row = |rank| files.clone().map(|file| 1 << bit(Square::new(file, rank))).sum();
    [above.map_or(0, row), below.map_or(0, row)]
}
