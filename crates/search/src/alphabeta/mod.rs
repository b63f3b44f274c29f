//! Alpha-beta: iterative deepening over a principal variation search, with a transposition table.

mod fingerprint;
mod line;
mod node;
mod ordering;
mod pruning;
mod scorer;
mod table;

pub use scorer::HandWritten;

use std::cmp::Reverse;

use crownhead_net::Wdl;
use crownhead_net::math::softmax;
use crownhead_rules::{Game, Random};
use crownhead_solver::{Exact, Tables};

use crate::Verdict;
use crate::limits::Budget;
use crate::team::{Member, Progress, Task};
use line::{Line, proven_plies};
use ordering::{MoveStack, RootMove};
use pruning::root_reduction;
use scorer::Scorer;
use table::Table;

/// The score of a game that is won now. Each ply to the win takes one off.
const WON: i32 = 30_000;
/// No line is followed further, which also bounds the stack.
const LONGEST_LINE: usize = 200;
const DEEPEST: u32 = 100;
/// Half the width of the window that an iteration first tries, around the last score.
const ASPIRATION: i32 = 22;
/// Searches seldom see an ending run out that has more plies left than this.
const NEAR_THE_LIMIT: u8 = 32;

/// Alpha and beta: only a score between them needs to be exact.
type Window = (i32, i32);

pub struct AlphaBeta<G: Game, S> {
    game: G,
    scorer: S,
    table: Table,
    endgames: Option<Tables<G>>,
    stack: MoveStack<G::Move>,
    /// The keys of the game so far and of the line being searched, up to the present position.
    keys: Vec<u64>,
    budget: Budget,
    nodes: u64,
    stopped: bool,
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    pub fn new(game: G, scorer: S) -> AlphaBeta<G, S> {
        AlphaBeta::with_table(game, scorer, Table::new(Table::USUAL_BYTES))
    }

    fn with_table(game: G, scorer: S, table: Table) -> AlphaBeta<G, S> {
        AlphaBeta {
            game,
            scorer,
            table,
            endgames: None,
            stack: MoveStack::new(),
            keys: Vec::new(),
            budget: Budget::default(),
            nodes: 0,
            stopped: false,
        }
    }

    /// Searches one depth after another.
    fn deepen(
        &mut self,
        Task { history, moves, limits, .. }: Task<G>,
        random: &mut Random,
        mut progress: Progress<G::Move>,
    ) -> Verdict<G::Move> {
        let position = history.position();
        let mut moves = moves.to_vec();
        // The first of equal moves is played, so shuffling varies the games.
        random.shuffle(&mut moves);
        let mut moves = self.sorted_by_policy(position, moves);

        let forced = moves.len() == 1 && !limits.thorough;
        let deepest = if forced { 1 } else { limits.depth.unwrap_or(DEEPEST).clamp(1, DEEPEST) };
        let estimate = self.scorer.score(&self.game, position);
        let first = moves.iter().take(limits.lines.max(1));
        let mut best: Vec<_> =
            first.map(|it| self.line(position, it.played, estimate, 0)).collect();
        let mut depth = 0;
        // A proof may come out of the table early; only a search that deep shows it to be the shortest.
        while depth < deepest && best.iter().any(|line| WON - line.score.abs() > depth as i32) {
            if let Some(progress) = progress.as_mut().filter(|_| depth > 0) {
                progress(&self.verdicts(&best, depth));
            }
            let mut deeper = self.search_lines(position, &mut moves, depth + 1, &best);
            if self.stopped {
                // A depth that was cut short may still have found a better move.
                if let ([earlier], Some(found)) = (&mut best[..], deeper.pop())
                    && found.moves[0] != earlier.moves[0]
                {
                    *earlier = found;
                }
                break;
            }
            best = deeper;
            depth += 1;
        }
        self.verdicts(&best, depth)
    }

    /// The best line, then the best of the rest, and so on for as many as there were, or until the
    /// budget runs out.
    fn search_lines(
        &mut self,
        position: &G::Position,
        moves: &mut [RootMove<G::Move>],
        depth: u32,
        earlier: &[Line<G>],
    ) -> Vec<Line<G>> {
        let mut best = Vec::new();
        for (rank, line) in earlier.iter().enumerate() {
            best.extend(self.iterate(position, &mut moves[rank..], depth as i32, line.score));
            if self.stopped {
                break;
            }
        }
        best.sort_by_key(|line| -line.score);
        best
    }

    fn verdicts(&mut self, best: &[Line<G>], depth: u32) -> Verdict<G::Move> {
        Verdict::of_lines(best.iter().map(|line| self.verdict(line, depth)).collect())
    }

    fn verdict(&mut self, line: &Line<G>, depth: u32) -> Verdict<G::Move> {
        let value = S::value(line.score);
        // The search gives the value; the end of its line says how much of the rest is a draw.
        let wdl = self.scorer.chances(&self.game, &line.end).map(|at_end| {
            let draw = if line.is_drawn { 1.0 } else { at_end.draw };
            let decided = (1.0 - draw).max(value.abs());
            Wdl::decided((decided + value) / 2.0, (decided - value) / 2.0)
        });
        let (proven_plies, nodes) = (proven_plies(line.score), self.nodes);
        let first = Verdict::of(line.moves[0]);
        Verdict { line: line.moves.clone(), value, wdl, proven_plies, depth, nodes, ..first }
            .settled()
    }

    /// Searches one depth, moves the best move to the front, and returns its line. If the budget
    /// runs out first, that is the best of the moves whose search was finished.
    fn iterate(
        &mut self,
        position: &G::Position,
        moves: &mut [RootMove<G::Move>],
        depth: i32,
        guess: i32,
    ) -> Option<Line<G>> {
        let mut best = None;
        let mut margin =
            if S::HAS_POLICY && depth > 3 { ASPIRATION + guess.abs() / 16 } else { 2 * WON };
        loop {
            let lowest = (guess - margin).max(-WON);
            let beta = (guess + margin).min(WON);
            let mut alpha = lowest;
            for index in 0..moves.len() {
                let RootMove { played, promise } = moves[index];
                let next = self.game.play(position, played);
                let reduction =
                    if S::HAS_POLICY { root_reduction(depth, index, promise) } else { 0 };
                let score =
                    self.search_move(&next, depth - 1, reduction, 1, (alpha, beta), index == 0);
                if self.stopped {
                    return best;
                }
                if score > alpha {
                    alpha = score;
                    moves[..=index].rotate_right(1);
                    best = Some(self.line(position, played, score, depth as u32));
                }
                if alpha >= beta {
                    break;
                }
            }
            if lowest < alpha && alpha < beta {
                return best;
            }
            margin *= 3;
        }
    }

    /// The value that endgame tables vouch for.
    #[inline]
    fn known(&self, position: &G::Position) -> Option<Exact> {
        self.endgames.as_ref()?.probe(position)?.certain()
    }

    /// A network sees the draw count, so its scores do not carry over to a much higher one. Nor
    /// does a win in an ending that is about to run out.
    #[inline]
    fn table_key(&self, position: &G::Position, key: u64) -> u64 {
        let stage = if S::HAS_POLICY { self.game.reversible_plies(position) / 20 } else { 0 };
        let left = self.game.ending_plies_left(position).filter(|&left| left <= NEAR_THE_LIMIT);
        let counts = stage as u64 | u64::from(left.unwrap_or(0)) << 16;
        key ^ counts.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// The threads all search the same root, and help each other through the table alone.
impl<G: Game, S: Scorer<G> + Clone + Send> Member<G> for AlphaBeta<G, S> {
    fn helper(&self, _: usize) -> Self {
        AlphaBeta::with_table(self.game.clone(), self.scorer.clone(), self.table.clone())
    }

    fn allot(members: &mut [Self], bytes: Option<usize>) {
        members[0].table.resize(bytes.unwrap_or(Table::USUAL_BYTES));
    }

    fn new_game(&mut self) {
        self.table.forget();
        self.stack.forget();
    }

    fn prepare(members: &mut [Self]) {
        let (leader, helpers) = members.split_at_mut(1);
        leader[0].table.begin_search();
        helpers.iter_mut().for_each(|helper| helper.table = leader[0].table.clone());
    }

    fn run(
        &mut self,
        task: Task<G>,
        random: &mut Random,
        progress: Progress<G::Move>,
    ) -> Verdict<G::Move> {
        self.budget = task.limits.start();
        self.nodes = 0;
        self.stopped = false;
        self.keys = task.history.keys().to_vec();
        self.endgames = task.tables.cloned();
        self.deepen(task, random, progress)
    }

    fn pool(verdicts: Vec<Verdict<G::Move>>) -> Verdict<G::Move> {
        let deepest = verdicts.into_iter().min_by_key(|verdict| Reverse(verdict.depth));
        deepest.expect("the leader has one")
    }

    fn priors(&mut self, position: &G::Position, moves: &[G::Move]) -> Option<Vec<f32>> {
        let mut logits = vec![0.0; moves.len()];
        self.scorer.logits(&self.game, position, moves, &mut logits);
        softmax(&mut logits);
        S::HAS_POLICY.then_some(logits)
    }
}
