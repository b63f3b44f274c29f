//! A search on any number of threads, guided by endgame tables.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use crownhead_rules::{Game, History, Random};
use crownhead_solver::Tables;

use crate::guide::Guide;
use crate::limits::Helping;
use crate::{Equipment, Limits, Searcher, Verdict};

/// A verdict costs work, so none is made on the way unless someone is listening.
pub type Progress<'a, M> = Option<&'a mut dyn FnMut(&Verdict<M>)>;

/// What one thread is to search.
#[derive(Clone, Copy)]
pub struct Task<'a, G: Game> {
    pub history: &'a History<G>,
    /// The legal moves in their order, or else some of them. There is at least one.
    pub moves: &'a [G::Move],
    pub limits: &'a Limits,
    pub tables: Option<&'a Tables<G>>,
    /// Whether other threads search it too.
    pub is_shared: bool,
}

/// One thread's search. In a list of them, the first leads.
pub trait Member<G: Game>: Send + Sized {
    /// Another like it. Helpers are counted from 1.
    fn helper(&self, number: usize) -> Self;

    /// Gives them so much memory between them, or their usual.
    fn allot(members: &mut [Self], bytes: Option<usize>);

    fn new_game(&mut self);

    /// Comes before each search.
    fn prepare(_members: &mut [Self]) {}

    fn run(
        &mut self,
        task: Task<G>,
        random: &mut Random,
        progress: Progress<G::Move>,
    ) -> Verdict<G::Move>;

    /// The answer of them all.
    fn pool(verdicts: Vec<Verdict<G::Move>>) -> Verdict<G::Move>;

    /// The policy's probability for each of the legal moves, if there is a policy.
    fn priors(&mut self, position: &G::Position, moves: &[G::Move]) -> Option<Vec<f32>>;
}

pub struct Team<G, M> {
    game: G,
    members: Vec<M>,
    tables: Option<Tables<G>>,
}

impl<G: Game, M: Member<G> + 'static> Team<G, M> {
    pub fn of(game: &G, leader: M) -> Box<dyn Searcher<G>> {
        Box::new(Team { game: game.clone(), members: vec![leader], tables: None })
    }

    fn think(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        progress: Progress<G::Move>,
    ) -> Option<Verdict<G::Move>> {
        let Team { game, members, tables } = self;
        let legal = game.moves(history.position());
        let allowed = limits.allowed(&legal);
        allowed.first()?;
        let guide = Guide::new(game, tables.as_ref(), history, &allowed, limits.lines);
        let priors = (limits.lines > 0).then(|| members[0].priors(history.position(), &legal));
        let priors = priors.flatten().unwrap_or_default();
        let finish = |verdict: Verdict<G::Move>| {
            let mut lines = verdict.into_lines();
            lines.truncate(limits.lines.max(1));
            guide.amend(&mut lines);
            for line in &mut lines {
                let mut priors = legal.iter().zip(&priors);
                line.prior = priors.find(|(it, _)| **it == line.best).map(|(_, &prior)| prior);
            }
            Verdict::of_lines(lines)
        };
        if let Some(answer) = guide.answer(limits) {
            return Some(finish(answer));
        }
        let candidates = guide.moves();
        let moves = candidates.as_ref().unwrap_or(&allowed);
        let is_shared = members.len() > 1 && (moves.len() > 1 || limits.thorough);
        let task = Task { history, moves, limits, tables: guide.tables_to_probe(), is_shared };
        let mut progress = progress.map(|progress| |it: &Verdict<_>| progress(&finish(it.clone())));
        let progress = progress.as_mut().map(|progress| progress as _);
        M::prepare(members);
        Some(finish(match is_shared {
            true => run_together(members, task, random, progress),
            false => members[0].run(task, random, progress),
        }))
    }
}

/// The leader searches on this thread, and the helpers for as long as it does.
fn run_together<G: Game, M: Member<G>>(
    members: &mut [M],
    task: Task<G>,
    random: &mut Random,
    progress: Progress<G::Move>,
) -> Verdict<G::Move> {
    let leader_limits = task.limits.shared_by(members.len());
    let helping = Arc::new(Helping::default());
    let mut helper_limits = leader_limits.clone();
    helper_limits.helping = Some(Arc::clone(&helping));
    let (leader, helpers) = members.split_at_mut(1);
    let verdicts: Vec<_> = thread::scope(|scope| {
        let mut running = Vec::new();
        for helper in helpers {
            let task = Task { limits: &helper_limits, ..task };
            let mut random = Random::new(random.bits());
            let help = move || helper.run(task, &mut random, None);
            // A thread that the system refuses is done without.
            running.extend(thread::Builder::new().spawn_scoped(scope, help));
        }
        let mut progress = progress.map(|progress| {
            |verdict: &Verdict<_>| {
                let nodes = verdict.nodes + helping.work.load(Ordering::Relaxed);
                progress(&Verdict { nodes, ..verdict.clone() });
            }
        });
        let progress = progress.as_mut().map(|progress| progress as _);
        let led = leader[0].run(Task { limits: &leader_limits, ..task }, random, progress);
        helping.is_over.store(true, Ordering::Relaxed);
        let helped = running.into_iter().map(|helper| helper.join());
        let helped = helped.map(|it| it.unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
        std::iter::once(led).chain(helped).collect()
    });
    let nodes = verdicts.iter().map(|verdict| verdict.nodes).sum();
    let lines = M::pool(verdicts).into_lines().into_iter();
    Verdict::of_lines(lines.map(|line| Verdict { nodes, ..line }).collect())
}

impl<G: Game, M: Member<G> + 'static> Searcher<G> for Team<G, M> {
    fn new_game(&mut self) {
        self.members.iter_mut().for_each(M::new_game);
    }

    fn equip(&mut self, equipment: &Equipment<G>) {
        let threads = equipment.threads.clamp(1, Equipment::<G>::MOST_THREADS);
        self.members.truncate(threads);
        for number in self.members.len()..threads {
            self.members.push(self.members[0].helper(number));
        }
        M::allot(&mut self.members, equipment.bytes());
        self.tables = equipment.tables.clone();
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<Verdict<G::Move>> {
        self.think(history, limits, random, None)
    }

    fn search_with_progress(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        progress: &mut dyn FnMut(&Verdict<G::Move>),
    ) -> Option<Verdict<G::Move>> {
        self.think(history, limits, random, Some(progress))
    }
}
