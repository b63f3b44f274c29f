//! Alpha-beta search.
//!
//! | File | Method |
//! |---|---|
//! | this one | iterative deepening with aspiration windows, at the root |
//! | `negamax` | one position: its end by the rules, its entry in the table, and quiescence |
//! | `move_loop` | principal variation search over its moves, with the table's move first |
//! | `ordering` | the order of the other moves, by the policy, the history heuristic and killers |
//! | `pruning` | reverse futility pruning, razoring, extensions and reductions |
//! | `scorer` | a position's score, from the network or the heuristic |
//! | `transposition` | the transposition table |
//!
//! With a network ([`Scorer::IS_NETWORK`]) the search is selective, and [`SearchParams`] steers it.
//! With a hand-written heuristic it is the baseline, and searches every move to the full depth.

mod eval;
mod move_hash;
mod move_loop;
mod negamax;
mod node;
mod ordering;
mod pruning;
mod pv;
mod scorer;
mod transposition;

pub use scorer::HeuristicScorer;

use std::cmp::Reverse;

use crownhead_net::Wdl;
use crownhead_net::math::softmax;
use crownhead_rules::{Game, Random};
use crownhead_solver::{Exact, Tables};
use rand::seq::SliceRandom;

use crate::limits::ActiveLimits;
use crate::parallel::{ProgressListener, SearchTask, SearchThread};
use crate::{SearchParams, SearchResult};
use node::Node;
use ordering::{MoveStack, RootMove};
use pruning::{MoveKind, root_reduction};
use pv::{PrincipalVariation, proven_plies};
use scorer::{MAX_EVAL, Scorer};
use transposition::TranspositionTable;

/// The score of a game that is won now. Each ply to the win takes one off.
const WIN: i32 = 30_000;
/// No line is followed further, which also bounds the stack.
const MAX_PLY: u8 = 200;
const MAX_DEPTH: u32 = 100;
/// The draw count is part of the table's key in steps of this many plies.
const DRAW_COUNT_KEY_STEP: usize = 20;
/// An ending's limit is part of the table's key once it has at most this many plies left. Searches
/// seldom reach a limit that is further off.
const ENDING_KEY_PLIES: u8 = 32;

/// The first depth that is searched with an aspiration window.
const ASPIRATION_MIN_DEPTH: i32 = 4;
/// An aspiration window is wider by the last score divided by this.
const ASPIRATION_SCORE_DIVISOR: i32 = 16;
/// An aspiration window grows by this factor whenever the score falls outside it.
const ASPIRATION_GROWTH: i32 = 2;

/// One thread's alpha-beta search, which evaluates positions with the scorer `S`.
pub struct AlphaBeta<G: Game, S> {
    game: G,
    scorer: S,
    params: SearchParams,
    tt: TranspositionTable,
    /// How many threads share the table.
    threads: u64,
    endgames: Option<Tables<G>>,
    stack: MoveStack<G::Move>,
    /// The keys of the game so far and of the line being searched, up to the present position.
    keys: Vec<u64>,
    limits: ActiveLimits,
    nodes: u64,
    stopped: bool,
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// The size of the table unless one is given. A network's table grows with its search. The
    /// baseline's stays as it is, since every strength is measured against the baseline.
    const TABLE_BYTES: Option<usize> = if S::IS_NETWORK { None } else { Some(4 << 20) };

    pub fn new(game: G, scorer: S, params: SearchParams) -> AlphaBeta<G, S> {
        AlphaBeta::with_table(game, scorer, params, TranspositionTable::new(Self::TABLE_BYTES))
    }

    fn with_table(
        game: G,
        scorer: S,
        params: SearchParams,
        tt: TranspositionTable,
    ) -> AlphaBeta<G, S> {
        AlphaBeta {
            game,
            scorer,
            params,
            tt,
            threads: 1,
            endgames: None,
            stack: MoveStack::new(),
            keys: Vec::new(),
            limits: ActiveLimits::default(),
            nodes: 0,
            stopped: false,
        }
    }

    /// Searches to depth 1, 2, 3 and so on, until a limit is reached or the result is proven.
    fn iterative_deepening(
        &mut self,
        SearchTask { history, moves, limits, .. }: SearchTask<G>,
        random: &mut Random,
        mut progress: ProgressListener<G::Move>,
    ) -> SearchResult<G::Move> {
        let position = history.position();
        let mut moves = moves.to_vec();
        // The first of equal moves is played, so shuffling varies the games.
        moves.shuffle(random);
        let mut moves = self.sorted_by_policy(position, moves);

        let forced = moves.len() == 1 && !limits.thorough;
        let max_depth =
            if forced { 1 } else { limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) };
        let static_eval = self.scorer.evaluate(&self.game, position).score;
        let first = moves.iter().take(limits.lines.max(1));
        let mut best: Vec<_> =
            first.map(|it| self.principal_variation(position, it.played, static_eval, 0)).collect();
        let mut depth = 0;
        // A proof may come out of the table early; only a search that deep shows it to be the shortest.
        while depth < max_depth && best.iter().any(|line| WIN - line.score.abs() > depth as i32) {
            if let Some(progress) = progress.as_mut().filter(|_| depth > 0) {
                progress(&self.results(&best, depth));
            }
            let mut deeper = self.search_lines(position, &mut moves, depth + 1, &best);
            if self.stopped {
                // A depth that was cut short may still have found a better move.
                if let ([earlier], Some(found)) = (&mut best[..], deeper.pop())
                    && found.moves[0] != earlier.moves[0]
                {
                    // A move that was not reached may be safe, so this depth proves no loss.
                    let score = found.score.max(earlier.score.min(-MAX_EVAL));
                    *earlier = PrincipalVariation { score, ..found };
                }
                break;
            }
            best = deeper;
            depth += 1;
        }
        self.results(&best, depth)
    }

    /// MultiPV: searches for the best move, then for the best of the rest, and so on, until there are
    /// as many lines as the `earlier` depth had or a limit is reached.
    fn search_lines(
        &mut self,
        position: &G::Position,
        moves: &mut [RootMove<G::Move>],
        depth: u32,
        earlier: &[PrincipalVariation<G>],
    ) -> Vec<PrincipalVariation<G>> {
        let mut best = Vec::new();
        for (rank, line) in earlier.iter().enumerate() {
            best.extend(self.aspiration_search(
                position,
                &mut moves[rank..],
                depth as i32,
                line.score,
            ));
            if self.stopped {
                break;
            }
        }
        best.sort_by_key(|line| -line.score);
        best
    }

    fn results(&mut self, best: &[PrincipalVariation<G>], depth: u32) -> SearchResult<G::Move> {
        SearchResult::from_lines(best.iter().map(|line| self.result(line, depth)).collect())
    }

    fn result(&mut self, line: &PrincipalVariation<G>, depth: u32) -> SearchResult<G::Move> {
        let value = S::value(line.score);
        // A score gives only win minus loss. The chance of a draw is taken from the end of the line.
        let wdl = self.scorer.chances(&self.game, &line.end).map(|at_end| {
            let draw = if line.is_drawn { 1.0 } else { at_end.draw };
            let decided = (1.0 - draw).max(value.abs());
            Wdl::from_win_loss((decided + value) / 2.0, (decided - value) / 2.0)
        });
        let (proven_plies, nodes) = (proven_plies(line.score), self.nodes);
        let first = SearchResult::new(line.moves[0]);
        SearchResult { line: line.moves.clone(), value, wdl, proven_plies, depth, nodes, ..first }
            .with_proof_applied()
    }

    /// Searches the root to one depth, in a window around `guess` that widens towards the score
    /// until that falls inside it. Moves the best move to the front, and returns its line. If a
    /// limit is reached first, that is the best of the moves whose search was finished.
    fn aspiration_search(
        &mut self,
        position: &G::Position,
        moves: &mut [RootMove<G::Move>],
        depth: i32,
        guess: i32,
    ) -> Option<PrincipalVariation<G>> {
        let mut best = None;
        let mut margin = if S::IS_NETWORK && depth >= ASPIRATION_MIN_DEPTH {
            self.params.aspiration_window as i32 + guess.abs() / ASPIRATION_SCORE_DIVISOR
        } else {
            2 * WIN
        };
        let (mut initial_alpha, mut beta) = ((guess - margin).max(-WIN), (guess + margin).min(WIN));
        loop {
            let mut highest = -WIN;
            let mut alpha = initial_alpha;
            for index in 0..moves.len() {
                self.grow_table();
                let RootMove { played, order_score } = moves[index];
                let next = self.game.play(position, played);
                let child = Node::root(depth as f32, alpha, beta).child(1.0);
                let score = match index {
                    0 => -self.negamax(&next, child),
                    _ if S::IS_NETWORK => {
                        let kind = MoveKind::of(&self.game, &next);
                        let reduction =
                            root_reduction(&self.params, depth as f32, index, order_score, kind);
                        self.search_later_move(&next, child, reduction)
                    }
                    _ => self.search_later_move(&next, child, 0.0),
                };
                if self.stopped {
                    return best;
                }
                highest = highest.max(score);
                if score > alpha {
                    alpha = score;
                    moves[..=index].rotate_right(1);
                    best = Some(self.principal_variation(position, played, score, depth as u32));
                }
                if alpha >= beta {
                    break;
                }
            }
            if initial_alpha < alpha && alpha < beta {
                return best;
            }
            margin *= ASPIRATION_GROWTH;
            if alpha >= beta {
                beta = (highest + margin).min(WIN);
            } else {
                initial_alpha = (highest - margin).max(-WIN);
            }
        }
    }

    /// Lets the table grow with the search, while enough of the search is left to repay the copying.
    fn grow_table(&mut self) {
        let is_outgrown = self.tt.is_outgrown_by(self.nodes * self.threads);
        if is_outgrown && self.limits.allows_as_much_again(self.nodes) {
            self.tt.grow();
        }
        self.tt.follow_growth();
    }

    /// The position's exact value, if endgame tables are certain of it.
    #[inline]
    fn probe_endgames(&self, position: &G::Position) -> Option<Exact> {
        self.endgames.as_ref()?.probe(position)?.certain()
    }

    /// The position's key with its draw counts mixed in. A network sees the count, so its score does
    /// not hold at a much higher one, and a win does not hold in an ending that is about to run out.
    #[inline(always)]
    fn table_key(&self, position: &G::Position, key: u64) -> u64 {
        let stage = if S::IS_NETWORK {
            self.game.reversible_plies(position) / DRAW_COUNT_KEY_STEP
        } else {
            0
        };
        let left = self.game.ending_plies_left(position).filter(|&left| left <= ENDING_KEY_PLIES);
        let counts = stage as u64 | u64::from(left.unwrap_or(0)) << 16;
        key ^ counts.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// Lazy SMP: the threads all search the same root, and help each other only through the table.
impl<G: Game, S: Scorer<G> + Clone + Send> SearchThread<G> for AlphaBeta<G, S> {
    fn helper(&self, _: usize) -> Self {
        AlphaBeta::with_table(
            self.game.clone(),
            self.scorer.clone(),
            self.params.clone(),
            self.tt.clone(),
        )
    }

    fn share_memory(threads: &mut [Self], bytes: Option<usize>) {
        let count = threads.len() as u64;
        threads.iter_mut().for_each(|thread| thread.threads = count);
        threads[0].tt.resize(bytes.or(Self::TABLE_BYTES));
    }

    fn new_game(&mut self) {
        self.tt.clear();
        self.stack.clear_history();
    }

    fn prepare(threads: &mut [Self]) {
        let (main, helpers) = threads.split_at_mut(1);
        main[0].tt.begin_search();
        helpers.iter_mut().for_each(|helper| helper.tt = main[0].tt.clone());
    }

    fn run(
        &mut self,
        task: SearchTask<G>,
        random: &mut Random,
        progress: ProgressListener<G::Move>,
    ) -> SearchResult<G::Move> {
        self.limits = task.limits.start(task.helper_signals.cloned());
        self.nodes = 0;
        self.stopped = false;
        self.keys = task.history.keys().to_vec();
        self.endgames = task.tables.cloned();
        self.iterative_deepening(task, random, progress)
    }

    fn combine(results: Vec<SearchResult<G::Move>>) -> SearchResult<G::Move> {
        let deepest = results.into_iter().min_by_key(|result| Reverse(result.depth));
        deepest.expect("the main thread has a result")
    }

    fn priors(&mut self, position: &G::Position, moves: &[G::Move]) -> Option<Vec<f32>> {
        let mut logits = vec![0.0; moves.len()];
        self.scorer.logits(&self.game, position, false, moves, &mut logits);
        softmax(&mut logits);
        S::IS_NETWORK.then_some(logits)
    }
}
