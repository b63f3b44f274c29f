//! Runs either search on any number of threads, after probing the endgame tables at its root.
//!
//! Every thread searches the same root. For alpha-beta this is Lazy SMP, in which the threads share
//! only the transposition table. For MCTS it is root parallelisation, with a tree for each thread.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use crownhead_rules::{Game, History, Random};
use crownhead_solver::Tables;
use rand::RngExt;

use crate::limits::HelperSignals;
use crate::root_probe::RootProbe;
use crate::{Equipment, Limits, MAX_THREADS, SearchResult, Searcher};

/// Receives the results so far. They cost work, so a search makes none without a listener.
pub type ProgressListener<'a, M> = Option<&'a mut dyn FnMut(&SearchResult<M>)>;

/// What one thread is to search.
#[derive(Clone, Copy)]
pub struct SearchTask<'a, G: Game> {
    pub history: &'a History<G>,
    /// The root moves to choose from, in the order of the legal moves. There is at least one.
    pub moves: &'a [G::Move],
    pub limits: &'a Limits,
    pub tables: Option<&'a Tables<G>>,
    /// Whether other threads search the same root.
    pub is_shared: bool,
    /// Set only for a helper thread.
    pub helper_signals: Option<&'a Arc<HelperSignals>>,
}

/// One thread's part of a search. In a slice of them, the first is the main thread.
pub trait SearchThread<G: Game>: Send + Sized {
    /// Makes a helper thread like this one. Helpers are numbered from 1.
    fn helper(&self, number: usize) -> Self;

    /// Divides this much memory among the threads, or else the default amount.
    fn share_memory(threads: &mut [Self], bytes: Option<usize>);

    fn new_game(&mut self);

    /// Called before each search.
    fn prepare(_threads: &mut [Self]) {}

    fn run(
        &mut self,
        task: SearchTask<G>,
        random: &mut Random,
        progress: ProgressListener<G::Move>,
    ) -> SearchResult<G::Move>;

    /// Combines the threads' results into one.
    fn combine(results: Vec<SearchResult<G::Move>>) -> SearchResult<G::Move>;

    /// The policy's probability for each of the legal moves, if there is a policy.
    fn priors(&mut self, position: &G::Position, moves: &[G::Move]) -> Option<Vec<f32>>;
}

/// The [`Searcher`] that drives one or more [`SearchThread`]s.
pub struct ParallelSearch<G, M> {
    game: G,
    threads: Vec<M>,
    tables: Option<Tables<G>>,
}

impl<G: Game, M: SearchThread<G> + 'static> ParallelSearch<G, M> {
    pub fn boxed(game: &G, main: M) -> Box<dyn Searcher<G>> {
        Box::new(ParallelSearch { game: game.clone(), threads: vec![main], tables: None })
    }

    fn run_search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        progress: ProgressListener<G::Move>,
    ) -> Option<SearchResult<G::Move>> {
        let ParallelSearch { game, threads, tables } = self;
        let legal = game.moves(history.position());
        let allowed = limits.allowed(&legal);
        allowed.first()?;
        let root_probe = RootProbe::new(game, tables.as_ref(), history, &allowed, limits.lines);
        let priors = (limits.lines > 0).then(|| threads[0].priors(history.position(), &legal));
        let priors = priors.flatten().unwrap_or_default();
        let finish = |result: SearchResult<G::Move>| {
            let mut lines = result.into_lines();
            lines.truncate(limits.lines.max(1));
            root_probe.correct(&mut lines);
            for line in &mut lines {
                let mut priors = legal.iter().zip(&priors);
                line.prior = priors.find(|(it, _)| **it == line.best).map(|(_, &prior)| prior);
            }
            SearchResult::from_lines(lines)
        };
        if let Some(answer) = root_probe.answer(limits) {
            return Some(finish(answer));
        }
        let candidates = root_probe.moves();
        let moves = candidates.as_ref().unwrap_or(&allowed);
        let is_shared = threads.len() > 1 && (moves.len() > 1 || limits.thorough);
        let task = SearchTask {
            history,
            moves,
            limits,
            tables: root_probe.tables_to_probe(),
            is_shared,
            helper_signals: None,
        };
        let mut progress =
            progress.map(|progress| |it: &SearchResult<_>| progress(&finish(it.clone())));
        let progress = progress.as_mut().map(|progress| progress as _);
        M::prepare(threads);
        Some(finish(match is_shared {
            true => run_together(threads, task, random, progress),
            false => threads[0].run(task, random, progress),
        }))
    }
}

/// Runs the main search on this thread, and the helpers until that has finished.
fn run_together<G: Game, M: SearchThread<G>>(
    threads: &mut [M],
    task: SearchTask<G>,
    random: &mut Random,
    progress: ProgressListener<G::Move>,
) -> SearchResult<G::Move> {
    let thread_limits = task.limits.shared_by(threads.len());
    let signals = Arc::new(HelperSignals::default());
    let (main, helpers) = threads.split_at_mut(1);
    let results: Vec<_> = thread::scope(|scope| {
        let mut running = Vec::new();
        for helper in helpers {
            let task =
                SearchTask { limits: &thread_limits, helper_signals: Some(&signals), ..task };
            let mut random = Random::new(random.random());
            let help = move || helper.run(task, &mut random, None);
            // If the system refuses a thread, the search goes on without it.
            running.extend(thread::Builder::new().spawn_scoped(scope, help));
        }
        let mut progress = progress.map(|progress| {
            |result: &SearchResult<_>| {
                let nodes = result.nodes + signals.work.load(Ordering::Relaxed);
                progress(&SearchResult { nodes, ..result.clone() });
            }
        });
        let progress = progress.as_mut().map(|progress| progress as _);
        let main_result =
            main[0].run(SearchTask { limits: &thread_limits, ..task }, random, progress);
        signals.is_over.store(true, Ordering::Relaxed);
        let helper_results = running.into_iter().map(|helper| helper.join());
        let helper_results =
            helper_results.map(|it| it.unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
        std::iter::once(main_result).chain(helper_results).collect()
    });
    let nodes = results.iter().map(|result| result.nodes).sum();
    let lines = M::combine(results).into_lines().into_iter();
    SearchResult::from_lines(lines.map(|line| SearchResult { nodes, ..line }).collect())
}

impl<G: Game, M: SearchThread<G> + 'static> Searcher<G> for ParallelSearch<G, M> {
    fn new_game(&mut self) {
        self.threads.iter_mut().for_each(M::new_game);
    }

    fn equip(&mut self, equipment: &Equipment<G>) {
        let count = equipment.threads.clamp(1, MAX_THREADS);
        self.threads.truncate(count);
        for number in self.threads.len()..count {
            self.threads.push(self.threads[0].helper(number));
        }
        M::share_memory(&mut self.threads, equipment.bytes());
        self.tables = equipment.tables.clone();
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<SearchResult<G::Move>> {
        self.run_search(history, limits, random, None)
    }

    fn search_with_progress(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        progress: &mut dyn FnMut(&SearchResult<G::Move>),
    ) -> Option<SearchResult<G::Move>> {
        self.run_search(history, limits, random, Some(progress))
    }
}
