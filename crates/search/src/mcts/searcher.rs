//! MCTS as a player in a real game.

use crownhead_net::Wdl;
use crownhead_net::math::softmax;
use crownhead_rules::{Game, Random};

use super::evaluator::WithTemperature;
use super::tree::Proof;
use super::{Evaluator, PuctParams, Tree};
use crate::parallel::{ProgressListener, SearchTask, SearchThread};
use crate::{SearchParams, SearchResult};

/// The memory that a tree grows to, after which the search answers.
const DEFAULT_BYTES: usize = 400 << 20;
/// Visits are counted in `f32`s, which cannot count past 2²⁴.
const MAX_SIMULATIONS: u64 = 8_000_000;
/// A tree is reused for the next move, unreachable branches and all, while it fills less than its
/// memory divided by this.
const REUSE_DIVISOR: usize = 5;
/// The policy was trained on short searches. A search that may run more simulations than this is
/// stronger with a flatter policy and more exploration, as [`SearchParams`] sets them.
pub const LONG_SEARCH_SIMULATIONS: u64 = 1000;
/// The simulations after which progress is first reported.
const FIRST_REPORT: u64 = 1024;

#[derive(Clone, Copy)]
struct LongSearch {
    exploration: f32,
    temperature: f32,
}

/// MCTS in a real game: no noise, and the tree is kept for the next move.
pub struct Mcts<G: Game, E> {
    game: G,
    evaluator: E,
    tree: Tree<G>,
    puct: PuctParams,
    /// How a long search differs, if the evaluator has a trained policy.
    long_search: Option<LongSearch>,
    /// Multiplies a helper thread's exploration, or it would only repeat the main thread's search.
    exploration_factor: f32,
    max_bytes: usize,
}

impl<G: Game, E> Mcts<G, E> {
    pub fn new(game: G, evaluator: E, puct: PuctParams) -> Mcts<G, E> {
        let tree = Tree::new(puct);
        Mcts {
            game,
            evaluator,
            tree,
            puct,
            long_search: None,
            exploration_factor: 1.0,
            max_bytes: DEFAULT_BYTES,
        }
    }

    /// A search whose evaluator's logits are a trained policy, which long searches flatten.
    pub fn with_policy(game: G, evaluator: E, params: &SearchParams) -> Mcts<G, E> {
        let puct = PuctParams {
            exploration: params.mcts_exploration,
            first_play_reduction: params.mcts_first_play_reduction,
            ..PuctParams::default()
        };
        let long_search = LongSearch {
            exploration: params.mcts_long_exploration,
            temperature: params.mcts_long_temperature,
        };
        Mcts { long_search: Some(long_search), ..Mcts::new(game, evaluator, puct) }
    }
}

/// Each thread grows a tree of its own, and their visits are added up.
impl<G: Game, E: Evaluator<G> + Clone + Send> SearchThread<G> for Mcts<G, E> {
    fn helper(&self, number: usize) -> Self {
        let exploration_factor = 1.0 + 0.5 * (number as f32).sqrt();
        let helper = Mcts::new(self.game.clone(), self.evaluator.clone(), self.puct);
        Mcts { long_search: self.long_search, exploration_factor, ..helper }
    }

    fn share_memory(threads: &mut [Self], bytes: Option<usize>) {
        let share = bytes.unwrap_or(DEFAULT_BYTES) / threads.len();
        for thread in threads.iter_mut().filter(|thread| thread.max_bytes != share) {
            thread.max_bytes = share;
            thread.tree = Tree::new(thread.puct);
        }
    }

    fn new_game(&mut self) {
        self.tree.clear();
    }

    fn run(
        &mut self,
        task: SearchTask<G>,
        random: &mut Random,
        mut progress: ProgressListener<G::Move>,
    ) -> SearchResult<G::Move> {
        let Mcts { game, evaluator, tree, puct, long_search, exploration_factor, max_bytes } = self;
        let SearchTask { history, moves, limits, tables, is_shared, helper_signals } = task;
        let active = limits.start(helper_signals.cloned());
        let is_slow = evaluator.is_slow();
        let long = long_search.filter(|_| !is_slow && active.allows(LONG_SEARCH_SIMULATIONS));
        tree.set_exploration(
            *exploration_factor * long.map_or(puct.exploration, |it| it.exploration),
        );
        let temperature = long.map_or(1.0, |it| it.temperature);
        let evaluator = &mut WithTemperature { evaluator, temperature, tables };
        let forced = moves.len() == 1 && !limits.thorough;
        let is_kept = tree.bytes() <= *max_bytes / REUSE_DIVISOR && tree.follow(game, history, 2);
        if !is_kept || game.moves(history.position()) != moves {
            tree.set_root_among(game, history, moves, evaluator, random);
        }
        let lines = if is_shared { moves.len() } else { limits.lines.max(1) };
        let mut work = Counters::default();
        let interval = if is_slow { 1 } else { 16 };
        loop {
            let is_open = tree.root_proof() == Proof::Open;
            // With several lines, every second simulation goes to the one that has the fewest.
            let serves_other_lines = limits.lines > 1 && (work.simulations % 2 == 1 || !is_open);
            let first_move =
                serves_other_lines.then(|| least_visited_line(tree, limits.lines)).flatten();
            if !is_open && first_move.is_none() {
                break;
            }
            let is_due = work.simulations >= FIRST_REPORT && work.simulations.is_power_of_two();
            if let Some(progress) = progress.as_mut().filter(|_| is_due) {
                progress(&result(tree, lines, work));
            }
            if is_due && tree.bytes() > *max_bytes / 16 {
                tree.make_room(*max_bytes + *max_bytes / 16);
            }
            work.plies += tree.simulate(game, first_move, evaluator, random) as u64;
            work.simulations += 1;
            let deep_enough = limits.depth.is_some_and(|limit| work.mean_depth() >= limit);
            let full = tree.bytes() > *max_bytes || work.simulations > MAX_SIMULATIONS;
            if forced || deep_enough || full || active.should_stop(work.simulations, interval) {
                break;
            }
        }
        result(tree, lines, work)
    }

    fn combine(results: Vec<SearchResult<G::Move>>) -> SearchResult<G::Move> {
        let mut pooled: Vec<SearchResult<G::Move>> = Vec::new();
        for line in results.into_iter().flat_map(SearchResult::into_lines) {
            match pooled.iter_mut().find(|known| known.best == line.best) {
                Some(known) => *known = merged(known.clone(), line),
                None => pooled.push(line),
            }
        }
        let proof_rank =
            |line: &SearchResult<_>| line.proven_plies.map_or((0, 0), |it| (it.signum(), -it));
        pooled.sort_by(|one, other| {
            proof_rank(other).cmp(&proof_rank(one)).then(other.visits.total_cmp(&one.visits))
        });
        SearchResult::from_lines(pooled)
    }

    fn priors(&mut self, position: &G::Position, moves: &[G::Move]) -> Option<Vec<f32>> {
        self.long_search.map(|_| {
            let mut logits = vec![0.0; moves.len()];
            self.evaluator.evaluate(&self.game, position, moves, &mut logits, &mut Random::new(0));
            softmax(&mut logits);
            logits
        })
    }
}

/// The least visited of the best few moves that are not proven. Left to itself, a search hardly
/// looks at any but the best.
fn least_visited_line<G: Game>(tree: &Tree<G>, lines: usize) -> Option<usize> {
    let best = tree.ranked_moves().into_iter().take(lines);
    let open = best.filter(|&index| tree.proof_after(index) == Proof::Open);
    open.min_by_key(|&index| tree.root_edges()[index].visits as u32)
}

/// Merges two trees' results for one move, weighting their chances by their visits.
fn merged<M: Copy>(one: SearchResult<M>, other: SearchResult<M>) -> SearchResult<M> {
    let visits = one.visits + other.visits;
    let share = other.visits / visits.max(1.0);
    let wdl = one.wdl.zip(other.wdl).map(|(one, other)| one.lerp(other, share));
    let weight = |result: &SearchResult<M>| (result.proven_plies.is_some(), result.visits as u32);
    let better = if weight(&other) > weight(&one) { other } else { one };
    SearchResult { visits, wdl, value: wdl.map_or(0.0, Wdl::value), ..better }.with_proof_applied()
}

/// What one search has done so far.
#[derive(Clone, Copy, Default)]
struct Counters {
    simulations: u64,
    /// The depths of the leaves, summed over the simulations.
    plies: u64,
}

impl Counters {
    fn mean_depth(self) -> u32 {
        (self.plies / self.simulations.max(1)) as u32
    }
}

fn result<G: Game>(tree: &Tree<G>, lines: usize, work: Counters) -> SearchResult<G::Move> {
    let of_move = |index| {
        let line = tree.line(index);
        let wdl = tree.chances_after(index).unwrap_or(tree.root_evaluation());
        let proven_plies = match tree.proof_after(index) {
            Proof::Loss { plies } => Some(i32::from(plies) + 1),
            Proof::Win { plies } => Some(-i32::from(plies) - 1),
            Proof::Open | Proof::Draw => None,
        };
        let first = SearchResult::new(line[0]);
        let result = SearchResult {
            line,
            value: wdl.value(),
            wdl: Some(wdl),
            proven_plies,
            depth: work.mean_depth(),
            nodes: work.simulations,
            visits: tree.root_edges()[index].visits,
            ..first
        };
        result.with_proof_applied()
    };
    SearchResult::from_lines(tree.ranked_moves().into_iter().take(lines).map(of_move).collect())
}

#[cfg(test)]
mod tests {
    use crownhead_rules::other_games::InARow;
    use crownhead_rules::{Family, History};

    use super::*;
    use crate::Limits;

    /// Finds every position drawn, and far prefers the first move.
    #[derive(Clone)]
    struct Narrow;

    impl<G: Game> Evaluator<G> for Narrow {
        fn evaluate(
            &mut self,
            _: &G,
            _: &G::Position,
            _: &[G::Move],
            logits: &mut [f32],
            _: &mut Random,
        ) -> Wdl {
            logits.fill(0.0);
            logits[0] = 6.0;
            Wdl::DRAW
        }
    }

    #[test]
    fn only_a_long_search_flattens_the_policy() {
        let game = InARow::tic_tac_toe();
        let history = History::new(&game, game.start());
        let logit_lead = |simulations| {
            let defaults = SearchParams::for_family(Family::Other);
            let params = SearchParams { mcts_long_temperature: 2.0, ..defaults };
            let mut mcts = Mcts::with_policy(game.clone(), Narrow, &params);
            let limits = &Limits::simulations(simulations);
            let moves = &game.moves(history.position());
            let task = SearchTask {
                history: &history,
                moves,
                limits,
                tables: None,
                is_shared: false,
                helper_signals: None,
            };
            mcts.run(task, &mut Random::new(1), None);
            let edges = mcts.tree.root_edges();
            (edges[0].prior / edges[1].prior).ln()
        };
        assert!((logit_lead(LONG_SEARCH_SIMULATIONS) - 6.0).abs() < 0.01);
        assert!((logit_lead(LONG_SEARCH_SIMULATIONS + 1) - 3.0).abs() < 0.01);
    }
}
