//! The mapping between a board's squares and the bits of a bitboard.

use crate::{Bitboard, Grid, Piece, Setup, Side, Square};

/// One of the eight directions on a board. North is towards Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Direction {
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
    North,
    West,
    East,
    South,
}

impl Direction {
    /// The diagonals, then the ranks and files.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [NorthWest, NorthEast, SouthWest, SouthEast, North, West, East, South]
    };

    /// The direction's index in [`Direction::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opposite direction.
    #[inline]
    pub(crate) const fn opposite(self) -> Direction {
        Direction::ALL[self.index() ^ 3]
    }

    /// This direction as `side` sees it from its own end of the board.
    #[inline]
    pub const fn seen_by(self, side: Side) -> Direction {
        match side {
            Side::White => self,
            Side::Black => self.opposite(),
        }
    }

    /// How the file and the rank change with one cell.
    pub const fn offset(self) -> (i32, i32) {
        [(-1, 1), (1, 1), (-1, -1), (1, -1), (0, 1), (-1, 0), (1, 0), (0, -1)][self.index()]
    }
}

/// A [`Grid`] laid out on a bitboard, so that a step in any direction is one shift.
///
/// Where half the cells are played on, this takes a few unused bits between the ranks ("ghost
/// squares"). A square's *index* counts the played squares without those gaps, from the far left as
/// a given side sees them.
#[derive(Clone, Debug)]
pub struct Board<B> {
    grid: Grid,
    all: B,
    /// The square of each bit.
    squares: Vec<Square>,
    /// The index of each bit's square, as White sees the board.
    indices: Vec<u8>,
    /// How far a step in each direction moves a bit.
    shifts: [i32; 8],
    /// The squares that have a neighbour in each direction.
    has_neighbour: [B; 8],
    /// For each bit and direction, the squares from there to the edge, without the first.
    rays: Vec<[B; 8]>,
    /// The bits that move down by 1, then by 2 and then by 4, to close the gaps between the ranks.
    /// There are at most seven gaps.
    gap_closers: [B; 3],
}

/// The cells per rank, padding included. Where half the cells are played on, it is made odd, so
/// that the played cells are every second one across the whole board.
fn stride(grid: &Grid) -> i32 {
    i32::from(grid.files() | u8::from(grid.has_numbers()))
}

fn bit_of(grid: &Grid, square: Square) -> u8 {
    let cell = i32::from(grid.ranks() - 1 - square.rank) * stride(grid) + i32::from(square.file);
    (cell >> u8::from(grid.has_numbers())) as u8
}

impl<B: Bitboard> Board<B> {
    /// Whether the grid fits in the bits of `B`.
    pub(crate) fn fits(grid: &Grid) -> bool {
        grid.squares().iter().all(|&square| usize::from(bit_of(grid, square)) < B::BITS)
    }

    pub(crate) fn new(grid: Grid) -> Board<B> {
        let mut board = Board {
            all: B::from_bits(grid.squares().iter().map(|&square| bit_of(&grid, square))),
            squares: vec![Square::new(0, 0); B::BITS],
            indices: vec![0; B::BITS],
            shifts: [0; 8],
            has_neighbour: [B::EMPTY; 8],
            rays: vec![[B::EMPTY; 8]; B::BITS],
            gap_closers: [B::EMPTY; 3],
            grid,
        };
        for &square in board.grid.squares() {
            board.squares[usize::from(bit_of(&board.grid, square))] = square;
        }
        for (index, bit) in board.all.bits().enumerate() {
            board.indices[usize::from(bit)] = index as u8;
            let gaps = usize::from(bit) - index;
            assert!(gaps < 8, "no board is that large");
            for (closer, by) in board.gap_closers.iter_mut().zip([1, 2, 4]) {
                if gaps & by != 0 {
                    *closer = *closer | B::single(bit - (gaps % by) as u8);
                }
            }
        }
        for direction in Direction::ALL {
            board.init_direction(direction);
        }
        board
    }

    /// Works out the shift, the edge mask and the rays of a direction.
    fn init_direction(&mut self, direction: Direction) {
        let (files, ranks) = direction.offset();
        // Along a rank or file, the next dark square is two cells away.
        let cells = if self.grid.has_numbers() && files * ranks == 0 { 2 } else { 1 };
        let neighbour = |square: Square| {
            let file = u8::try_from(i32::from(square.file) + files * cells).ok()?;
            let rank = u8::try_from(i32::from(square.rank) + ranks * cells).ok()?;
            self.grid.number(Square::new(file, rank))
        };
        self.has_neighbour[direction.index()] = self.select(|square| neighbour(square).is_some());
        let cells_ahead = (files - ranks * stride(&self.grid)) * cells;
        self.shifts[direction.index()] = cells_ahead >> u8::from(self.grid.has_numbers());
        for from in self.all.bits() {
            let ray = std::iter::successors(Some(from), |&bit| self.neighbour(bit, direction));
            self.rays[usize::from(from)][direction.index()] = B::from_bits(ray.skip(1));
        }
    }

    /// The squares and their names.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every played square.
    #[inline]
    pub fn all(&self) -> B {
        self.all
    }

    /// How many squares are played on.
    #[inline]
    pub fn size(&self) -> usize {
        self.grid.squares().len()
    }

    /// The bit of a played square.
    pub fn bit(&self, square: Square) -> u8 {
        bit_of(&self.grid, square)
    }

    /// The square of a bit.
    #[inline]
    pub fn square(&self, bit: u8) -> Square {
        self.squares[usize::from(bit)]
    }

    /// The played squares that pass a test.
    pub fn select(&self, test: impl Fn(Square) -> bool) -> B {
        B::from_bits(self.all.bits().filter(|&bit| test(self.square(bit))))
    }

    /// A square's index as `side` sees the board.
    #[inline]
    pub fn index(&self, bit: u8, side: Side) -> usize {
        let index = usize::from(self.indices[usize::from(bit)]);
        if side == Side::White { index } else { self.size() - 1 - index }
    }

    /// The set with each square moved from its bit to its [index](Board::index).
    #[inline]
    pub fn indexed(&self, set: B, side: Side) -> B {
        let close = |set: B, moved: B, by: i32| (set & !moved) | (set & moved).shifted(-by);
        let [by_one, by_two, by_four] = self.gap_closers;
        let packed = close(close(close(set, by_one, 1), by_two, 2), by_four, 4);
        if side == Side::White { packed } else { packed.reversed(self.size()) }
    }

    /// The squares one step on from those of `set`.
    #[inline]
    pub fn step(&self, set: B, direction: Direction) -> B {
        (set & self.has_neighbour[direction.index()]).shifted(self.shifts[direction.index()])
    }

    /// The squares beyond a square in a direction, up to the edge.
    #[inline]
    pub(crate) fn ray(&self, bit: u8, direction: Direction) -> B {
        self.rays[usize::from(bit)][direction.index()]
    }

    /// How far a step moves a square's bit.
    pub(crate) fn shift(&self, direction: Direction) -> i32 {
        self.shifts[direction.index()]
    }

    /// The squares from which one step leads into `set`.
    #[inline]
    pub(crate) fn step_back(&self, set: B, direction: Direction) -> B {
        set.shifted(-self.shifts[direction.index()]) & self.has_neighbour[direction.index()]
    }

    /// The square one step on, unless that is off the board.
    #[inline]
    pub(crate) fn neighbour(&self, bit: u8, direction: Direction) -> Option<u8> {
        self.has_neighbour[direction.index()].has(bit).then(|| self.ahead(bit, direction))
    }

    /// The square one step on. The step must not leave the board.
    #[inline]
    pub(crate) fn ahead(&self, bit: u8, direction: Direction) -> u8 {
        bit.wrapping_add(self.shifts[direction.index()] as u8)
    }

    pub(crate) fn squares(&self, set: B) -> Vec<Square> {
        set.bits().map(|bit| self.square(bit)).collect()
    }

    pub(crate) fn setup(&self, to_move: Side, pieces: [B; 2], kings: B) -> Setup {
        let piece = |side, bit| (self.square(bit), Piece { side, king: kings.has(bit) });
        let of_side = |side: Side| pieces[side.index()].bits().map(move |bit| piece(side, bit));
        Setup { to_move, pieces: Side::BOTH.into_iter().flat_map(of_side).collect() }
    }

    /// The squares of a checked setup whose pieces pass a test.
    pub(crate) fn occupied(&self, setup: &Setup, test: impl Fn(Piece) -> bool) -> B {
        let chosen = setup.pieces.iter().filter(|&&(_, piece)| test(piece));
        B::from_bits(chosen.map(|&(square, _)| self.bit(square)))
    }
}
