//! Fox and Geese, as played on a checkerboard.

use super::{SimpleMove, SimplePosition, forward};
use crate::grid::Pattern;
use crate::{
    Bitboard, Board, Game, Grid, Outcome, Presentation, Route, Setup, SetupError, Side, Square,
};

/// Four geese, who only go forward, try to trap a fox before it gets past them.
#[derive(Clone, Debug)]
pub struct FoxAndGeese {
    board: Board<u64>,
    /// The row where the geese start. The fox wins by reaching it.
    home: u64,
}

impl FoxAndGeese {
    /// The fox's side.
    pub const FOX: Side = Side::Black;
    /// The geese's side.
    pub const GEESE: Side = Side::White;

    /// The layout of the squares.
    #[inline]
    pub fn board(&self) -> &Board<u64> {
        &self.board
    }

    fn fox_is_home(&self, position: &SimplePosition) -> bool {
        position.pieces(Self::FOX) & self.home != 0
    }
}

impl Default for FoxAndGeese {
    fn default() -> FoxAndGeese {
        let board = Board::new(Grid::new(8, Pattern::Dark));
        FoxAndGeese { home: board.select(|square| square.rank == 0), board }
    }
}

impl Game for FoxAndGeese {
    type Position = SimplePosition;
    type Move = SimpleMove;

    fn name(&self) -> &str {
        "fox-and-geese"
    }

    fn grid(&self) -> &Grid {
        self.board.grid()
    }

    fn start(&self) -> SimplePosition {
        let square_two = self.board.select(|square| self.grid().number(square) == Some(2));
        SimplePosition::new(Self::FOX, [square_two, self.home])
    }

    fn starts(&self) -> Vec<SimplePosition> {
        let foxes = self.board.select(|square| square.rank == 7).bits();
        let start = |fox: u8, first| SimplePosition::new(first, [1 << fox, self.home]);
        foxes.flat_map(|fox| Side::BOTH.map(|first| start(fox, first))).collect()
    }

    #[inline]
    fn to_move(&self, position: &SimplePosition) -> Side {
        position.to_move
    }

    #[inline]
    fn generate(&self, position: &SimplePosition, moves: &mut Vec<SimpleMove>) {
        if self.fox_is_home(position) {
            return;
        }
        let backward = (position.to_move == Self::FOX).then(|| forward(Self::GEESE));
        let directions = forward(position.to_move).into_iter();
        for direction in directions.chain(backward.into_iter().flatten()) {
            position.generate_steps(&self.board, direction, moves);
        }
    }

    #[inline]
    fn play(&self, position: &SimplePosition, played: SimpleMove) -> SimplePosition {
        position.after(played)
    }

    fn final_outcome(&self, position: &SimplePosition) -> Outcome {
        Outcome::Win(if self.fox_is_home(position) { Self::FOX } else { !position.to_move })
    }

    #[inline]
    fn key(&self, position: &SimplePosition) -> u64 {
        position.key()
    }

    fn setup(&self, position: &SimplePosition) -> Setup {
        self.board.setup(position.to_move, position.pieces, position.pieces(Self::FOX))
    }

    fn position(&self, setup: &Setup) -> Result<SimplePosition, SetupError> {
        let position = SimplePosition::from_setup(&self.board, setup, 4, Some(Self::FOX))?;
        match setup.pieces_of(Self::FOX).nth(1) {
            Some((square, _)) => {
                let name = self.grid().name(square);
                Err(SetupError::new(format!("there is one fox: the one on {name} is too many")))
            }
            None if position.pieces(Self::FOX) == 0 => {
                Err(SetupError::new("the fox is missing: write it as Black's king, as in BK2"))
            }
            None => Ok(position),
        }
    }

    fn route(&self, _position: &SimplePosition, played: SimpleMove) -> Route {
        played.direct_route(&self.board)
    }

    fn presentation(&self) -> &impl Presentation<Self> {
        self
    }
}

impl Presentation<Self> for FoxAndGeese {
    fn aim(&self) -> Option<&'static str> {
        Some("Trap the fox, or slip past")
    }

    fn rules_text(&self) -> Vec<String> {
        let lines = [
            "The four geese step diagonally forward. The fox steps along any diagonal. Nobody jumps.",
            "The fox wins by reaching the geese's first row, and a side that cannot move loses.",
            "The fox may start on any of squares 1 to 4, and either side may move first.",
        ];
        lines.map(str::to_owned).into()
    }

    fn goal_squares(&self, side: Side) -> Vec<Square> {
        self.board.squares(if side == Self::FOX { self.home } else { 0 })
    }

    fn why_ended(&self, position: &SimplePosition) -> Option<String> {
        let reason = match position.to_move {
            _ if self.fox_is_home(position) => "the fox has reached the geese's first row",
            Self::FOX => "the fox is trapped",
            Self::GEESE => "the geese cannot move",
        };
        Some(reason.to_owned())
    }
}
