use crownhead_net::Wdl;
use crownhead_net::math::softmax;
use crownhead_rules::{Game, Random};

use super::evaluator::Tempered;
use super::tree::Proof;
use super::{Evaluator, Puct, Tree};
use crate::Verdict;
use crate::team::{Member, Progress, Task};

/// The memory that a tree grows to, after which the search answers.
const USUAL_BYTES: usize = 400 << 20;
/// Visits are counted in floats, which stop at 2²⁴.
const MOST_SIMULATIONS: u64 = 8_000_000;
/// A tree is kept from move to move, dead branches and all, until it fills this part of its memory.
const KEPT_PART: usize = 5;
/// A policy is taught by short searches. One that may outlast this many simulations does better
/// to flatten it, and to explore more.
const LONG_SEARCH: u64 = 1000;
const LONG_TEMPERATURE: f32 = 2.0;
const LONG_EXPLORATION: f32 = 0.8;
/// The simulations after which progress is first worth telling.
const FIRST_REPORT: u64 = 1024;

/// MCTS in a real game: no noise, and the tree is kept for the next move.
pub struct Mcts<G: Game, E> {
    game: G,
    evaluator: E,
    tree: Tree<G>,
    puct: Puct,
    widens: bool,
    /// A helper's exploration is multiplied by this, or it would only repeat the leader's search.
    boldness: f32,
    most_bytes: usize,
}

impl<G: Game, E> Mcts<G, E> {
    pub fn new(game: G, evaluator: E, puct: Puct) -> Mcts<G, E> {
        let tree = Tree::new(puct);
        Mcts { game, evaluator, tree, puct, widens: false, boldness: 1.0, most_bytes: USUAL_BYTES }
    }

    /// Has long searches look wider than the policy would.
    pub fn widening(self) -> Mcts<G, E> {
        Mcts { widens: true, ..self }
    }
}

/// Each thread grows a tree of its own, and their visits are added up.
impl<G: Game, E: Evaluator<G> + Clone + Send> Member<G> for Mcts<G, E> {
    fn helper(&self, number: usize) -> Self {
        let boldness = 1.0 + 0.5 * (number as f32).sqrt();
        let helper = Mcts::new(self.game.clone(), self.evaluator.clone(), self.puct);
        Mcts { widens: self.widens, boldness, ..helper }
    }

    fn allot(members: &mut [Self], bytes: Option<usize>) {
        let share = bytes.unwrap_or(USUAL_BYTES) / members.len();
        for member in members.iter_mut().filter(|member| member.most_bytes != share) {
            member.most_bytes = share;
            member.tree = Tree::new(member.puct);
        }
    }

    fn new_game(&mut self) {
        self.tree.clear();
    }

    fn run(
        &mut self,
        task: Task<G>,
        random: &mut Random,
        mut progress: Progress<G::Move>,
    ) -> Verdict<G::Move> {
        let Mcts { game, evaluator, tree, puct, widens, boldness, most_bytes } = self;
        let Task { history, moves, limits, tables, is_shared } = task;
        let budget = limits.start();
        let is_slow = evaluator.is_slow();
        let is_wide = *widens && !is_slow && budget.allows(LONG_SEARCH);
        tree.set_exploration(*boldness * if is_wide { LONG_EXPLORATION } else { puct.exploration });
        let temperature = if is_wide { LONG_TEMPERATURE } else { 1.0 };
        let evaluator = &mut Tempered { evaluator, temperature, tables };
        let forced = moves.len() == 1 && !limits.thorough;
        let is_kept = tree.bytes() <= *most_bytes / KEPT_PART && tree.follow(game, history, 2);
        if !is_kept || game.moves(history.position()) != moves {
            tree.plant_among(game, history, moves, evaluator, random);
        }
        let lines = if is_shared { moves.len() } else { limits.lines.max(1) };
        let mut work = Work::default();
        let interval = if is_slow { 1 } else { 16 };
        loop {
            let is_open = tree.root_proof() == Proof::Open;
            let has_turn = limits.lines > 1 && (work.simulations % 2 == 1 || !is_open);
            let first_move = has_turn.then(|| neglected(tree, limits.lines)).flatten();
            if !is_open && first_move.is_none() {
                break;
            }
            let is_due = work.simulations >= FIRST_REPORT && work.simulations.is_power_of_two();
            if let Some(progress) = progress.as_mut().filter(|_| is_due) {
                progress(&verdict(tree, lines, work));
            }
            if is_due && tree.bytes() > *most_bytes / 16 {
                tree.make_room(*most_bytes + *most_bytes / 16);
            }
            work.plies += tree.simulate(game, first_move, evaluator, random) as u64;
            work.simulations += 1;
            let deep_enough = limits.depth.is_some_and(|limit| work.mean_depth() >= limit);
            let full = tree.bytes() > *most_bytes || work.simulations > MOST_SIMULATIONS;
            if forced || deep_enough || full || budget.is_spent(work.simulations, interval) {
                break;
            }
        }
        verdict(tree, lines, work)
    }

    fn pool(verdicts: Vec<Verdict<G::Move>>) -> Verdict<G::Move> {
        let mut pooled: Vec<Verdict<G::Move>> = Vec::new();
        for line in verdicts.into_iter().flat_map(Verdict::into_lines) {
            match pooled.iter_mut().find(|known| known.best == line.best) {
                Some(known) => *known = merged(known.clone(), line),
                None => pooled.push(line),
            }
        }
        let haste = |line: &Verdict<_>| line.proven_plies.map_or((0, 0), |it| (it.signum(), -it));
        pooled.sort_by(|one, other| {
            haste(other).cmp(&haste(one)).then(other.visits.total_cmp(&one.visits))
        });
        Verdict::of_lines(pooled)
    }

    fn priors(&mut self, position: &G::Position, moves: &[G::Move]) -> Option<Vec<f32>> {
        // Only a network's search widens, since only that has a policy.
        self.widens.then(|| {
            let mut logits = vec![0.0; moves.len()];
            self.evaluator.evaluate(&self.game, position, moves, &mut logits, &mut Random::new(0));
            softmax(&mut logits);
            logits
        })
    }
}

/// The least visited of the best few moves that are not proven. Left to itself, a search hardly
/// looks at any but the best.
fn neglected<G: Game>(tree: &Tree<G>, lines: usize) -> Option<usize> {
    let best = tree.ranked_moves().into_iter().take(lines);
    let open = best.filter(|&index| tree.proof_after(index) == Proof::Open);
    open.min_by_key(|&index| tree.root_edges()[index].visits as u32)
}

/// Two trees' verdicts on one move.
fn merged<M: Copy>(one: Verdict<M>, other: Verdict<M>) -> Verdict<M> {
    let visits = one.visits + other.visits;
    let share = other.visits / visits.max(1.0);
    let wdl = one.wdl.zip(other.wdl).map(|(one, other)| {
        let mean = |one: f32, other: f32| one + share * (other - one);
        Wdl::decided(mean(one.win, other.win), mean(one.loss, other.loss))
    });
    let weight = |verdict: &Verdict<M>| (verdict.proven_plies.is_some(), verdict.visits as u32);
    let better = if weight(&other) > weight(&one) { other } else { one };
    Verdict { visits, wdl, value: wdl.map_or(0.0, Wdl::value), ..better }.settled()
}

/// What one search has done so far.
#[derive(Clone, Copy, Default)]
struct Work {
    simulations: u64,
    /// Summed over the simulations.
    plies: u64,
}

impl Work {
    fn mean_depth(self) -> u32 {
        (self.plies / self.simulations.max(1)) as u32
    }
}

fn verdict<G: Game>(tree: &Tree<G>, lines: usize, work: Work) -> Verdict<G::Move> {
    let of_move = |index| {
        let line = tree.line(index);
        let wdl = tree.chances_after(index).unwrap_or(tree.root_evaluation());
        let proven_plies = match tree.proof_after(index) {
            Proof::Loss { plies } => Some(i32::from(plies) + 1),
            Proof::Win { plies } => Some(-i32::from(plies) - 1),
            Proof::Open | Proof::Draw => None,
        };
        let first = Verdict::of(line[0]);
        let verdict = Verdict {
            line,
            value: wdl.value(),
            wdl: Some(wdl),
            proven_plies,
            depth: work.mean_depth(),
            nodes: work.simulations,
            visits: tree.root_edges()[index].visits,
            ..first
        };
        verdict.settled()
    };
    Verdict::of_lines(tree.ranked_moves().into_iter().take(lines).map(of_move).collect())
}

#[cfg(test)]
mod tests {
    use crownhead_rules::History;
    use crownhead_rules::booklet::InARow;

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
            let mut mcts = Mcts::new(game.clone(), Narrow, Puct::default()).widening();
            let limits = &Limits::simulations(simulations);
            let moves = &game.moves(history.position());
            let task = Task { history: &history, moves, limits, tables: None, is_shared: false };
            mcts.run(task, &mut Random::new(1), None);
            let edges = mcts.tree.root_edges();
            (edges[0].prior / edges[1].prior).ln()
        };
        assert!((logit_lead(LONG_SEARCH) - 6.0).abs() < 0.01);
        assert!((logit_lead(LONG_SEARCH + 1) - 3.0).abs() < 0.01);
    }
}
