//! Alpha-beta: iterative deepening over a principal variation search, with a transposition table.

mod judge;
mod node;
mod ordering;
mod table;

pub use judge::HandWritten;

use crownhead_net::Wdl;
use crownhead_rules::{Game, History, Random};

use crate::limits::Budget;
use crate::{Limits, Searcher, Verdict};
use judge::{Judge, LARGEST_ESTIMATE};
use ordering::MoveStack;
use table::{Bound, Table};

/// The score of a game that is won now. Each ply to the win takes one off.
const WON: i32 = 30_000;
/// No line is followed further, which also bounds the stack.
const LONGEST_LINE: usize = 200;
const DEEPEST: u32 = 100;
/// Half the width of the window that an iteration first tries, around the last score.
const ASPIRATION: i32 = 30;

pub struct AlphaBeta<G: Game, J> {
    game: G,
    judge: J,
    table: Table,
    stack: MoveStack<G::Move>,
    /// The keys of the game so far and of the line being searched, up to the present position.
    keys: Vec<u64>,
    budget: Budget,
    nodes: u64,
    stopped: bool,
}

impl<G: Game, J: Judge<G>> AlphaBeta<G, J> {
    pub fn new(game: G, judge: J) -> AlphaBeta<G, J> {
        let (table, stack, budget) = (Table::new(), MoveStack::new(), Budget::default());
        AlphaBeta { game, judge, table, stack, keys: Vec::new(), budget, nodes: 0, stopped: false }
    }

    /// Searches one depth, moves the best move to the front, and returns its score unless the
    /// budget ran out first.
    fn iterate(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        depth: i32,
        guess: i32,
    ) -> Option<i32> {
        let mut margin =
            if J::HAS_POLICY && depth > 3 { ASPIRATION + guess.abs() / 16 } else { 2 * WON };
        loop {
            let (lowest, beta) = ((guess - margin).max(-WON), (guess + margin).min(WON));
            let mut alpha = lowest;
            for index in 0..moves.len() {
                let next = self.game.play(position, moves[index]);
                let reduction = i32::from(J::HAS_POLICY && index > 0 && depth > 3);
                let score =
                    self.search_move(&next, depth - 1, reduction, 1, (alpha, beta), index == 0);
                if self.stopped {
                    return None;
                }
                if score > alpha {
                    alpha = score;
                    moves[..=index].rotate_right(1);
                }
                if alpha >= beta {
                    break;
                }
            }
            if lowest < alpha && alpha < beta {
                return Some(alpha);
            }
            margin *= 3;
        }
    }

    /// A network sees the draw count, so its scores do not carry over to a much higher one.
    #[inline]
    fn table_key(&self, position: &G::Position, key: u64) -> u64 {
        let stage = if J::HAS_POLICY { self.game.reversible_plies(position) / 20 } else { 0 };
        key ^ (stage as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The best move and the replies that the table has for it, and the position at their end.
    fn line(
        &self,
        root: &G::Position,
        best: G::Move,
        longest: usize,
    ) -> (Vec<G::Move>, G::Position) {
        let (mut line, mut position) = (vec![best], self.game.play(root, best));
        while line.len() < longest {
            let entry = self
                .table
                .get(self.table_key(&position, self.game.key(&position)))
                .filter(|entry| entry.bound != Bound::Unknown);
            let moves = self.game.moves(&position);
            let index =
                if moves.len() == 1 { Some(0) } else { entry.map(|entry| usize::from(entry.best)) };
            let Some(&reply) = index.and_then(|index| moves.get(index)) else { break };
            line.push(reply);
            position = self.game.play(&position, reply);
        }
        (line, position)
    }
}

impl<G: Game, J: Judge<G> + Send> Searcher<G> for AlphaBeta<G, J> {
    fn new_game(&mut self) {
        self.table.forget();
        self.stack.forget();
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<Verdict<G::Move>> {
        (self.budget, self.nodes, self.stopped) = (limits.start(), 0, false);
        let position = history.position();
        let mut moves = self.game.moves(position);
        moves.first()?;
        self.table.begin_search();
        self.keys = history.keys().to_vec();
        // The first of equal moves is played, so shuffling varies the games.
        random.shuffle(&mut moves);
        self.sort_by_policy(position, &mut moves);

        let forced = moves.len() == 1 && !limits.thorough;
        let deepest = if forced { 1 } else { limits.depth.unwrap_or(DEEPEST).clamp(1, DEEPEST) };
        let (mut score, mut depth) = (self.judge.score(&self.game, position), 0);
        // A proof may come out of the table early; only a search that deep shows it to be the shortest.
        while depth < deepest && WON - score.abs() > depth as i32 {
            let Some(deeper) = self.iterate(position, &mut moves, depth as i32 + 1, score) else {
                break;
            };
            (score, depth) = (deeper, depth + 1);
        }

        let proven_plies =
            (score.abs() > LARGEST_ESTIMATE).then(|| score.signum() * (WON - score.abs()));
        let (line, end) = self.line(
            position,
            moves[0],
            depth.max(proven_plies.map_or(0, i32::unsigned_abs)) as usize,
        );
        let value = J::value(score);
        // The search gives the value; the end of its line says how much of the rest is a draw.
        let wdl = self.judge.chances(&self.game, &end).map(|at_end| {
            let decided = (1.0 - at_end.draw).max(value.abs());
            Wdl::decided((decided + value) / 2.0, (decided - value) / 2.0)
        });
        Some(
            Verdict { best: moves[0], line, value, wdl, proven_plies, depth, nodes: self.nodes }
                .settled(),
        )
    }
}
