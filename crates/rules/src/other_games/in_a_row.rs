//! Goban and tic-tac-toe.

use super::{SimpleMove, SimplePosition};
use crate::{
    Bitboard, Board, Direction, Game, Grid, Outcome, Presentation, Route, Setup, SetupError, Side,
    Square,
};

/// The games won by a row of men: Goban and tic-tac-toe.
#[derive(Clone, Debug)]
pub struct InARow {
    name: &'static str,
    board: Board<u64>,
    length: u32,
    /// How many men each side may place.
    supply: u32,
    /// How many plies of stepping draw the game; none if men stay where they are placed.
    step_limit: Option<u8>,
    lines: Vec<u64>,
}

/// Some lines that one side could still fill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenLines {
    /// How many lines there are.
    pub count: u32,
    /// The squares that are in any of them.
    pub squares: u64,
    /// The squares that are in two or more.
    pub shared: u64,
}

/// One direction for each of the four kinds of line: ranks, files and the two diagonals.
const AXES: [Direction; 4] =
    [Direction::East, Direction::South, Direction::SouthEast, Direction::SouthWest];

impl InARow {
    /// Five in a row on 8×8: twelve men each are placed, and then stepped.
    pub fn goban() -> InARow {
        InARow::new("goban", 8, 5, 12, Some(100))
    }

    /// Three in a row on 3×3.
    pub fn tic_tac_toe() -> InARow {
        InARow::new("tic-tac-toe", 3, 3, 5, None)
    }

    fn new(name: &'static str, size: u8, length: u32, supply: u32, step_limit: Option<u8>) -> Self {
        let board = Board::<u64>::new(Grid::all_squares(size, size));
        let line =
            |first: u8, axis| (1..length).fold(1 << first, |line, _| line | board.step(line, axis));
        let lines = board.all().bits().flat_map(|first| AXES.map(|axis| line(first, axis)));
        let lines = lines.filter(|line: &u64| line.count() == length).collect();
        InARow { name, board, length, supply, step_limit, lines }
    }

    /// The layout of the squares.
    #[inline]
    pub fn board(&self) -> &Board<u64> {
        &self.board
    }

    /// Every set of squares that wins.
    #[inline]
    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// How many men in a row win.
    #[inline]
    pub fn length(&self) -> u32 {
        self.length
    }

    /// How many men each side may place.
    #[inline]
    pub fn supply(&self) -> u32 {
        self.supply
    }

    /// How many plies of stepping draw the game; none if men stay where they are placed.
    #[inline]
    pub fn step_limit(&self) -> Option<u8> {
        self.step_limit
    }

    /// The lines that hold no enemy, and in which `men` lack one man, two men and three men.
    #[inline(always)]
    pub fn open_lines(&self, men: u64, empty: u64) -> [OpenLines; 3] {
        let mut lines = [OpenLines::default(); 3];
        for axis in AXES {
            // The lines are extended one square at a time. `ends[n]` has the last square of each
            // line so far that has `n` gaps.
            let mut ends = [men, empty, 0, 0];
            for _ in 1..self.length {
                let next = ends.map(|ends| self.board.step(ends, axis));
                ends = std::array::from_fn(|n| {
                    next[n] & men | if n > 0 { next[n - 1] & empty } else { 0 }
                });
            }
            for (lines, &ends) in lines.iter_mut().zip(&ends[1..]) {
                lines.count += ends.count();
                let mut squares = ends;
                for _ in 0..self.length {
                    lines.shared |= lines.squares & squares;
                    lines.squares |= squares;
                    squares = self.board.step_back(squares, axis);
                }
            }
        }
        lines
    }

    #[inline]
    fn has_row(&self, men: u64) -> bool {
        let ends = |axis| (1..self.length).fold(men, |ends, _| self.board.step(ends, axis) & men);
        AXES.into_iter().any(|axis| ends(axis) != 0)
    }
}

impl Game for InARow {
    type Position = SimplePosition;
    type Move = SimpleMove;

    fn name(&self) -> &str {
        self.name
    }

    fn grid(&self) -> &Grid {
        self.board.grid()
    }

    fn start(&self) -> SimplePosition {
        SimplePosition::new(Side::Black, [0, 0])
    }

    #[inline]
    fn to_move(&self, position: &SimplePosition) -> Side {
        position.to_move
    }

    #[inline]
    fn generate(&self, position: &SimplePosition, moves: &mut Vec<SimpleMove>) {
        if self.has_row(position.pieces(!position.to_move)) {
            return;
        }
        if position.pieces(position.to_move).count() < self.supply {
            let empty = self.board.all() & !position.occupied();
            moves.extend(empty.bits().map(|to| SimpleMove::Place { to }));
        } else if self.step_limit.is_some() {
            for direction in Direction::ALL {
                position.generate_steps(&self.board, direction, moves);
            }
        }
    }

    #[inline]
    fn play(&self, position: &SimplePosition, played: SimpleMove) -> SimplePosition {
        let stepped = matches!(played, SimpleMove::Step { .. });
        let steps = if stepped { position.steps.saturating_add(1) } else { 0 };
        SimplePosition { steps, ..position.after(played) }
    }

    fn final_outcome(&self, position: &SimplePosition) -> Outcome {
        let last_mover = !position.to_move;
        // Where men step, a side without a move has either lost to a row or is blocked.
        let won = self.step_limit.is_some() || self.has_row(position.pieces(last_mover));
        if won { Outcome::Win(last_mover) } else { Outcome::Draw }
    }

    #[inline]
    fn key(&self, position: &SimplePosition) -> u64 {
        position.key()
    }

    fn setup(&self, position: &SimplePosition) -> Setup {
        self.board.setup(position.to_move, position.pieces, 0)
    }

    fn position(&self, setup: &Setup) -> Result<SimplePosition, SetupError> {
        let position = SimplePosition::from_setup(&self.board, setup, self.supply as usize, None)?;
        if self.has_row(position.pieces(setup.to_move)) {
            let side = setup.to_move;
            return Err(SetupError::new(format!("{side} has won already, and cannot be to move")));
        }
        Ok(position)
    }

    fn route(&self, _position: &SimplePosition, played: SimpleMove) -> Route {
        played.direct_route(&self.board)
    }

    #[inline]
    fn is_drawn_by_count(&self, position: &SimplePosition) -> bool {
        self.step_limit.is_some_and(|limit| position.steps >= limit)
    }

    #[inline]
    fn reversible_plies(&self, position: &SimplePosition) -> usize {
        usize::from(position.steps)
    }

    fn presentation(&self) -> &impl Presentation<Self> {
        self
    }
}

const GOBAN_RULES: &[&str] = &[
    "Take turns to place a man on any empty square.",
    "Five or more in a row win, along a rank, a file or a diagonal.",
    "Once your twelve men are placed, step one to a neighbouring empty square, in any direction.",
    "A side that cannot move loses. A third repetition is a draw, and so are 50 steps each.",
];

const TIC_TAC_TOE_RULES: &[&str] = &[
    "Take turns to place a man on any empty square.",
    "Three in a row win, along a rank, a file or a diagonal. A full board is a draw.",
];

impl Presentation<Self> for InARow {
    fn aim(&self) -> Option<&'static str> {
        Some(if self.length == 3 { "Get three in a row" } else { "Get five in a row" })
    }

    fn rules_text(&self) -> Vec<String> {
        let lines = if self.step_limit.is_some() { GOBAN_RULES } else { TIC_TAC_TOE_RULES };
        lines.iter().map(|&line| line.to_owned()).collect()
    }

    fn men_in_hand(&self, position: &SimplePosition, side: Side) -> usize {
        let placed = self.step_limit.map_or(self.supply, |_| position.pieces(side).count());
        (self.supply - placed) as usize
    }

    fn winning_row(&self, position: &SimplePosition) -> Vec<Square> {
        let men = position.pieces(!position.to_move);
        let filled = self.lines.iter().filter(|&&line| line & men == line);
        self.board.squares(filled.fold(0, |all, line| all | line))
    }

    fn why_ended(&self, position: &SimplePosition) -> Option<String> {
        let mover = position.to_move;
        Some(match self.step_limit {
            _ if self.has_row(position.pieces(!mover)) => {
                format!("{} has {} in a row", !mover, self.length)
            }
            None => "the board is full".to_owned(),
            Some(_) if self.moves(position).is_empty() => format!("{mover} is blocked"),
            Some(limit) => format!("each side has made {} steps", limit / 2),
        })
    }
}
