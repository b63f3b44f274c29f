//! The best few moves of a position, from one search (multi-PV).

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_rules::{Game, History, Outcome, Random};
use crownhead_search::SearchResult;
use crownhead_solver::{Exact, Solver};

use super::{AnalysisError, Analyst, Candidate, Evaluation};
use crate::player::Instance;

/// The best moves, and the work behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct AnalysisLines<M> {
    /// The best first; none if the game is over.
    pub lines: Vec<AnalysisLine<M>>,
    /// The depth reached.
    pub depth: u32,
    /// The nodes or simulations spent.
    pub nodes: u64,
}

/// One of the best moves.
#[derive(Clone, Debug, PartialEq)]
pub struct AnalysisLine<M> {
    /// The move, the line that follows, and its evaluation.
    pub candidate: Candidate<M>,
    /// The mover's result, if that is proven under all the rules.
    pub exact: Option<Exact>,
    /// The network's probability for the move.
    pub prior: Option<f32>,
}

impl<G: Game> Analyst<G> {
    /// The best `count` moves, from one search with the player's limits. `progress` receives the
    /// lines as the search deepens. Setting `stop` ends the search with the lines so far.
    pub fn lines(
        &self,
        history: &History<G>,
        count: usize,
        stop: &Arc<AtomicBool>,
        progress: &mut dyn FnMut(&AnalysisLines<G::Move>),
    ) -> Result<AnalysisLines<G::Move>, AnalysisError> {
        let none = AnalysisLines { lines: Vec::new(), depth: 0, nodes: 0 };
        if history.outcome(&self.game).is_some() {
            return Ok(none);
        }
        match self.player.instantiate(&self.game, Some(stop))? {
            Instance::Search(mut searcher, mut limits) => {
                limits.lines = count.max(1);
                limits.thorough = true;
                let mut tell = |so_far: &SearchResult<_>| {
                    progress(&self.lines_from_search(history, so_far.clone()))
                };
                let random = &mut Random::new(0);
                let result = searcher.search_with_progress(history, &limits, random, &mut tell);
                Ok(result.map_or(none, |result| self.lines_from_search(history, result)))
            }
            Instance::Perfect(solver) => {
                let best = self.rank_moves(history)?.into_iter().take(count.max(1));
                Ok(AnalysisLines {
                    lines: best.map(|it| self.line_from_solver(&solver, history, it)).collect(),
                    ..none
                })
            }
            Instance::Random | Instance::Hub(..) | Instance::Dxp(..) => Ok(none),
        }
    }

    fn lines_from_search(
        &self,
        history: &History<G>,
        result: SearchResult<G::Move>,
    ) -> AnalysisLines<G::Move> {
        let line = |result: SearchResult<G::Move>| {
            let after = self.after(history, result.best);
            let is_drawn = after.outcome(&self.game) == Some(Outcome::Draw);
            let exact = match result.proven_plies {
                None => (result.is_proven_draw || is_drawn).then_some(Exact::Draw),
                // A search does not look for a third repetition beyond its own moves.
                Some(_) if after.has_repetition(&self.game) => None,
                Some(plies @ 0..) => Some(Exact::Win(plies as u16)),
                Some(plies) => Some(Exact::Loss(-plies as u16)),
            };
            let evaluation = exact.map_or(Evaluation::from_search(&result), Evaluation::exact);
            AnalysisLine {
                candidate: Candidate { line: result.line, evaluation },
                exact,
                prior: result.prior,
            }
        };
        let SearchResult { depth, nodes, .. } = result;
        AnalysisLines { lines: result.into_lines().into_iter().map(line).collect(), depth, nodes }
    }

    fn line_from_solver(
        &self,
        solver: &Solver<G>,
        history: &History<G>,
        candidate: Candidate<G::Move>,
    ) -> AnalysisLine<G::Move> {
        let after = self.after(history, candidate.line[0]);
        let reply = match solver.tables() {
            Some(tables) => tables.judge(&self.game, &after).and_then(|finding| finding.certain()),
            None => solver.value(after.position()),
        };
        AnalysisLine { candidate, exact: reply.map(Exact::before), prior: None }
    }

    pub(super) fn after(&self, history: &History<G>, played: G::Move) -> History<G> {
        let mut after = history.clone();
        after.play(&self.game, played);
        after
    }
}
