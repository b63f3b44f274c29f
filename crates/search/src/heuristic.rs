//! The baseline AI's hand-written evaluations.

use crownhead_rules::draughts::{self, Draughts, Goal};
use crownhead_rules::other_games::{self, FoxAndGeese, InARow, Pyramids};
use crownhead_rules::{Bitboard, Board, Direction, Game, Side};

use crate::Method;

/// A hand-written evaluation of a game's positions. Training never uses it: it is only the baseline
/// against which networks are measured.
pub trait Heuristic: Game {
    /// How good the position is for the side to move. 100 is about a man in checkers, and anything
    /// past ±20,000 is cut off.
    fn estimate(&self, position: &Self::Position) -> i32;

    /// The search that a network plays by unless it is told otherwise.
    fn default_search(&self) -> Method {
        Method::Mcts
    }
}

/// How many files and ranks lie between a square and the nearest edge.
#[inline]
fn centrality<B: Bitboard>(board: &Board<B>, bit: u8) -> (i32, i32) {
    let square = board.square(bit);
    let last = board.grid().files() - 1;
    (i32::from(square.file.min(last - square.file)), i32::from(square.rank.min(last - square.rank)))
}

/// Scores material, kings, the back row and the centre. In Give Away, only having less material
/// counts.
impl<B: Bitboard> Heuristic for Draughts<B> {
    fn estimate(&self, position: &draughts::Position<B>) -> i32 {
        let board = self.board();
        let mover = self.to_move(position);
        let king = if self.kings_fly() { 300 } else { 140 };
        let material = |side| {
            100 * position.men(side).count() as i32 + king * position.kings(side).count() as i32
        };
        let placement = |side: Side| {
            let per_row = if self.goal() == Goal::FirstKing { 6 } else { 1 };
            let man = |bit| {
                let (files, ranks) = centrality(board, bit);
                3 * files.min(ranks).min(2) + per_row * i32::from(self.row(side, board.square(bit)))
            };
            let king = |bit| {
                let (files, ranks) = centrality(board, bit);
                3 * (files + ranks)
            };
            // The back row is worth holding while there are men to keep from crowning.
            let guards = position.men(side) & self.crowning_squares(!side);
            let back_row = if position.men(!side).any() { 10 * guards.count() as i32 } else { 0 };
            back_row
                + position
                    .men(side)
                    .bits()
                    .map(man)
                    .chain(position.kings(side).bits().map(king))
                    .sum::<i32>()
        };
        let own = material(mover);
        let other = material(!mover);
        if self.goal() == Goal::GiveAway {
            return other - own;
        }
        // A lead counts for more as the board empties, which makes the side that is ahead trade.
        let trading = 250 * (own - other) / (own + other).max(1);
        own - other + trading + placement(mover) - placement(!mover)
    }

    fn default_search(&self) -> Method {
        Method::AlphaBeta
    }
}

/// The geese want to stay level and shut the fox in; the fox wants a way past them.
impl Heuristic for FoxAndGeese {
    fn estimate(&self, position: &other_games::SimplePosition) -> i32 {
        let board = self.board();
        let geese = position.pieces(FoxAndGeese::GEESE);
        let fox = position.pieces(FoxAndGeese::FOX);
        let spread = |set| {
            Direction::ALL[..4].iter().fold(set, |all, &way| all | board.step(set, way)) & !geese
        };
        let mut range = fox;
        while spread(range) != range {
            range = spread(range);
        }
        let ranks = |set: u64| set.bits().map(|bit| i32::from(board.square(bit).rank));
        let lowest = |set| ranks(set).min().unwrap_or(0);
        let raggedness = ranks(geese).max().unwrap_or(0) - lowest(geese);
        let open_road = i32::from(lowest(range) == 0);
        let past_them = i32::from(lowest(fox) <= lowest(geese));
        let for_fox = 5 * range.count() as i32 + 20 * raggedness - 5 * lowest(fox)
            + 100 * open_road
            + 1000 * past_them;
        if self.to_move(position) == FoxAndGeese::FOX { for_fox - 100 } else { 100 - for_fox }
    }

    fn default_search(&self) -> Method {
        Method::AlphaBeta
    }
}

/// Scores the rows that the men have advanced, minus a large penalty for each target square that
/// can no longer be filled.
impl Heuristic for Pyramids {
    fn estimate(&self, position: &other_games::SimplePosition) -> i32 {
        let board = self.board();
        let mover = self.to_move(position);
        let side_score = |side: Side| {
            let men = position.pieces(side);
            let target = self.target(side);
            let [left, right] =
                [Direction::NorthWest, Direction::NorthEast].map(|way| way.seen_by(side));
            // Men only go forward, so up to each row there must be as many men as target squares.
            let mut wanted = 0;
            let mut behind = 0;
            let mut stranded = 0;
            let mut row =
                board.all() & !(board.step(board.all(), left) | board.step(board.all(), right));
            let mut progress = 0;
            for advanced in 0..8 {
                progress += advanced * (men & row).count() as i32;
                wanted += (target & row).count() as i32;
                behind += (men & row).count() as i32;
                stranded = stranded.max(wanted - behind);
                row = board.step(row, left) | board.step(row, right);
            }
            let centre: i32 = (men & !target).bits().map(|bit| centrality(board, bit).0).sum();
            10 * progress + 2 * centre + 10 * (men & target).count() as i32 - 500 * stranded
        };
        side_score(mover) - side_score(!mover)
    }

    fn default_search(&self) -> Method {
        Method::AlphaBeta
    }
}

/// Each line that only one side has men in counts for it, steeply more the fuller it is.
impl Heuristic for InARow {
    fn estimate(&self, position: &other_games::SimplePosition) -> i32 {
        let mover = self.to_move(position);
        let worth = |men: u64| (1 << (2 * men.count())) / 4;
        let line =
            |&line: &u64| match (line & position.pieces(mover), line & position.pieces(!mover)) {
                // The mover's lines count for more, since the mover adds to them first.
                (own, 0) => worth(own) * 3 / 2,
                (0, other) => -worth(other),
                _ => 0,
            };
        self.lines().iter().map(line).sum()
    }
}
