//! Shifting Pyramids, a race game like Halma.

use super::{SimpleMove, SimplePosition, forward};
use crate::grid::Pattern;
use crate::{
    Bitboard, Board, Game, Grid, Outcome, Presentation, Route, Setup, SetupError, Side, Square,
};

/// Shifting Pyramids: a race to fill the other side's starting triangle, stepping and jumping.
#[derive(Clone, Debug)]
pub struct Pyramids {
    board: Board<u64>,
    /// Each side's starting triangle.
    triangles: [u64; 2],
}

impl Pyramids {
    /// The layout of the squares.
    #[inline]
    pub fn board(&self) -> &Board<u64> {
        &self.board
    }

    /// The triangle that a side must fill.
    #[inline]
    pub fn target(&self, side: Side) -> u64 {
        self.triangles[(!side).index()]
    }

    fn winner(&self, position: &SimplePosition) -> Option<Side> {
        let has_won = |&side: &Side| position.pieces(side) == self.target(side);
        [!position.to_move, position.to_move].into_iter().find(has_won)
    }

    /// The squares one jump on from `men`.
    #[inline]
    fn jumps(&self, position: &SimplePosition, side: Side, men: u64) -> u64 {
        let occupied = position.occupied();
        let over =
            |direction| self.board.step(self.board.step(men, direction) & occupied, direction);
        let [left, right] = forward(side).map(over);
        (left | right) & !occupied
    }

    fn can_move(&self, position: &SimplePosition, side: Side) -> bool {
        let men = position.pieces(side);
        let [left, right] = forward(side).map(|direction| self.board.step(men, direction));
        (left | right) & !position.occupied() != 0 || self.jumps(position, side, men) != 0
    }

    /// The landings of each series of jumps from `at` to `to`.
    fn landings(&self, position: &SimplePosition, at: u8, to: u8) -> Vec<Vec<Square>> {
        let here = vec![self.board.square(at)];
        if at == to {
            return vec![here];
        }
        let onward = self.jumps(position, position.to_move, 1 << at).bits();
        let rests = onward.flat_map(|next| self.landings(position, next, to));
        rests.map(|rest| [here.clone(), rest].concat()).collect()
    }
}

impl Default for Pyramids {
    fn default() -> Pyramids {
        let board = Board::<u64>::new(Grid::new(8, Pattern::Dark));
        let in_triangle = |file: u8, rank: u8| rank <= file && file + rank <= 6;
        let black = board.select(|square| in_triangle(7 - square.file, 7 - square.rank));
        let white = board.select(|square| in_triangle(square.file, square.rank));
        Pyramids { board, triangles: [black, white] }
    }
}

impl Game for Pyramids {
    type Position = SimplePosition;
    type Move = SimpleMove;

    fn name(&self) -> &str {
        "pyramids"
    }

    fn grid(&self) -> &Grid {
        self.board.grid()
    }

    fn start(&self) -> SimplePosition {
        SimplePosition::new(Side::Black, self.triangles)
    }

    #[inline]
    fn to_move(&self, position: &SimplePosition) -> Side {
        position.to_move
    }

    #[inline]
    fn generate(&self, position: &SimplePosition, moves: &mut Vec<SimpleMove>) {
        if self.winner(position).is_some() {
            return;
        }
        let side = position.to_move;
        let first = moves.len();
        for direction in forward(side) {
            position.generate_steps(&self.board, direction, moves);
        }
        for from in position.pieces(side).bits() {
            let mut reached = self.jumps(position, side, 1 << from);
            while reached != 0 {
                moves.extend(reached.bits().map(|to| SimpleMove::Jump { from, to }));
                reached = self.jumps(position, side, reached);
            }
        }
        if moves.len() == first && self.can_move(position, !side) {
            moves.push(SimpleMove::Pass);
        }
    }

    #[inline]
    fn play(&self, position: &SimplePosition, played: SimpleMove) -> SimplePosition {
        position.after(played)
    }

    fn final_outcome(&self, position: &SimplePosition) -> Outcome {
        self.winner(position).map_or(Outcome::Draw, Outcome::Win)
    }

    #[inline]
    fn key(&self, position: &SimplePosition) -> u64 {
        position.key()
    }

    fn setup(&self, position: &SimplePosition) -> Setup {
        self.board.setup(position.to_move, position.pieces, 0)
    }

    fn position(&self, setup: &Setup) -> Result<SimplePosition, SetupError> {
        SimplePosition::from_setup(&self.board, setup, 10, None)
    }

    fn route(&self, position: &SimplePosition, played: SimpleMove) -> Route {
        self.routes(position, played, &[], 1).pop().unwrap_or_default()
    }

    fn routes(
        &self,
        position: &SimplePosition,
        played: SimpleMove,
        via: &[Square],
        limit: usize,
    ) -> Vec<Route> {
        let all = match played {
            SimpleMove::Jump { from, to } => {
                self.landings(position, from, to).into_iter().map(Route::over).collect()
            }
            _ => vec![played.direct_route(&self.board)],
        };
        all.into_iter().filter(|route| route.lands_on(via)).take(limit).collect()
    }

    fn presentation(&self) -> &impl Presentation<Self> {
        self
    }
}

impl Presentation<Self> for Pyramids {
    fn aim(&self) -> Option<&'static str> {
        Some("Fill the far triangle first")
    }

    fn rules_text(&self) -> Vec<String> {
        let lines = [
            "A race: the first to fill the other side's starting triangle wins.",
            "A man steps diagonally forward, or jumps that way over a man of either colour, who stays.",
            "Jumping is a choice, and a series of jumps may stop at any landing.",
            "A side that cannot move passes. If neither can, the game is drawn.",
        ];
        lines.map(str::to_owned).into()
    }

    fn goal_squares(&self, side: Side) -> Vec<Square> {
        self.board.squares(self.target(side))
    }

    fn why_ended(&self, position: &SimplePosition) -> Option<String> {
        let filled =
            self.winner(position).map(|side| format!("{side} has filled the far triangle"));
        Some(filled.unwrap_or_else(|| "neither side can move".to_owned()))
    }
}
