//! A search in the protocol's own terms, and the adapter that makes a [`Searcher`] of one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crownhead_rules::{Game, History, Random};
use crownhead_search::{Limits, Searcher, Verdict};

/// How long a search with no limit runs before its first report.
const FIRST_STAGE: Duration = Duration::from_millis(50);

/// A search that cannot report as it goes. One that can is a [`Searcher`].
pub trait Thinker<G: Game>: Send {
    /// Forgets earlier searches.
    fn new_game(&mut self) {}

    /// Searches a position that has a legal move, even if a draw count has run out there.
    fn think(&mut self, history: &History<G>, budget: &Budget) -> Option<Thought<G::Move>>;
}

/// What a search may spend. With no limit it goes on until it is stopped or has nothing to learn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Budget {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of positions.
    pub nodes: Option<u64>,
    /// The time.
    pub time: Option<Duration>,
    /// Whether the value is wanted, so that an only move is searched too.
    pub is_analysis: bool,
    /// Once this is set, the search gives its best move so far.
    pub stop: Arc<AtomicBool>,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thought<M> {
    /// The move to play.
    pub best: M,
    /// The legal moves that are expected to follow it.
    pub sequel: Vec<M>,
    /// How good the position is for the mover.
    pub value: f32,
    /// The plies to a proven win, or to a loss if negative.
    pub proven_plies: Option<i32>,
    /// The depth reached, in plies.
    pub depth: u32,
    /// The number of positions searched.
    pub nodes: u64,
}

impl<M> Thought<M> {
    /// A move with nothing known about it.
    pub fn of(best: M) -> Thought<M> {
        Thought { best, sequel: Vec::new(), value: 0.0, proven_plies: None, depth: 0, nodes: 0 }
    }
}

pub(crate) struct Adapter<T>(pub T);

impl<G: Game, T: Thinker<G>> Searcher<G> for Adapter<T> {
    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        _: &mut Random,
    ) -> Option<Verdict<G::Move>> {
        self.0.think(history, &budget(limits)).map(verdict)
    }

    /// With no limit, it thinks again and again, each time twice as long, so that there is
    /// something to report.
    fn search_with_progress(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        progress: &mut dyn FnMut(&Verdict<G::Move>),
    ) -> Option<Verdict<G::Move>> {
        if limits.depth.is_some() || limits.nodes.is_some() || limits.time.is_some() {
            return self.search(history, limits, random);
        }
        let mut stage = budget(limits);
        let mut time = FIRST_STAGE;
        let mut best = None::<Verdict<G::Move>>;
        loop {
            stage.time = Some(time);
            let started = limits.timer.now();
            let found = verdict(self.0.think(history, &stage)?);
            if stage.stop.load(Ordering::Relaxed) {
                return best.filter(|earlier| earlier.nodes > found.nodes).or(Some(found));
            }
            let had_time_to_spare = limits.timer.now() - started < time / 10;
            if found.proven_plies.is_some() || had_time_to_spare {
                return Some(found);
            }
            progress(&found);
            best = Some(found);
            time *= 2;
        }
    }
}

fn budget(limits: &Limits) -> Budget {
    Budget {
        depth: limits.depth,
        nodes: limits.nodes,
        // A pondering search has a time that never runs out.
        time: limits.time.filter(|&time| time < Duration::MAX),
        is_analysis: limits.thorough,
        stop: limits.stop.clone().unwrap_or_default(),
    }
}

fn verdict<M: Copy>(thought: Thought<M>) -> Verdict<M> {
    let mut verdict = Verdict::of(thought.best);
    verdict.line.extend(thought.sequel);
    verdict.value = thought.value;
    verdict.proven_plies = thought.proven_plies;
    verdict.depth = thought.depth;
    verdict.nodes = thought.nodes;
    verdict
}
