use super::{Move, Position, forward};
use crate::grid::Pattern;
use crate::{Bitboard, Board, Game, Grid, Outcome, Route, Setup, SetupError, Side};

/// Four geese, who only go forward, try to trap a fox before it gets past them.
#[derive(Clone, Debug)]
pub struct FoxAndGeese {
    board: Board<u64>,
    /// Where the geese start, and the fox wins.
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

    fn fox_is_home(&self, position: &Position) -> bool {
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
    type Position = Position;
    type Move = Move;

    fn name(&self) -> &str {
        "fox-and-geese"
    }

    fn grid(&self) -> &Grid {
        self.board.grid()
    }

    fn start(&self) -> Position {
        let square_two = self.board.select(|square| self.grid().number(square) == Some(2));
        Position::new(Self::FOX, [square_two, self.home])
    }

    fn starts(&self) -> Vec<Position> {
        let foxes = self.board.select(|square| square.rank == 7).bits();
        foxes
            .flat_map(|fox| Side::BOTH.map(|first| Position::new(first, [1 << fox, self.home])))
            .collect()
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        position.to_move
    }

    #[inline]
    fn generate(&self, position: &Position, moves: &mut Vec<Move>) {
        if self.fox_is_home(position) {
            return;
        }
        let backward = (position.to_move == Self::FOX).then(|| forward(Self::GEESE));
        for direction in forward(position.to_move).into_iter().chain(backward.into_iter().flatten())
        {
            position.generate_steps(&self.board, direction, moves);
        }
    }

    #[inline]
    fn play(&self, position: &Position, played: Move) -> Position {
        position.after(played)
    }

    fn final_outcome(&self, position: &Position) -> Outcome {
        Outcome::Win(if self.fox_is_home(position) { Self::FOX } else { !position.to_move })
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn setup(&self, position: &Position) -> Setup {
        self.board.setup(position.to_move, position.pieces, position.pieces(Self::FOX))
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        let position = Position::from_setup(&self.board, setup, 4, Some(Self::FOX))?;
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

    fn route(&self, _position: &Position, played: Move) -> Route {
        played.direct_route(&self.board)
    }

    fn why_ended(&self, position: &Position) -> Option<String> {
        let reason = match position.to_move {
            _ if self.fox_is_home(position) => "the fox has reached the geese's first row",
            Self::FOX => "the fox is trapped",
            Self::GEESE => "the geese cannot move",
        };
        Some(reason.to_owned())
    }
}
