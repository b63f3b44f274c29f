//! A position's best moves, from one search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_rules::{Game, History, Outcome, Random};
use crownhead_search::SearchResult;
use crownhead_solver::{Exact, Solver};

use super::{AnalysisError, Analyst, Candidate, Evaluation};
use crate::player::Seat;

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
    /// The move, what follows, and its prospect.
    pub candidate: Candidate<M>,
    /// The mover's result, if that is proven under all the rules.
    pub exact: Option<Exact>,
    /// The network's probability for the move.
    pub prior: Option<f32>,
}

impl<G: Game> Analyst<G> {
    /// The best `count` moves, by one search that has the player's limits. It tells `progress` what
    /// it has as it deepens, and answers with that once `stop` is set.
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
        match self.player.seat(&self.game, Some(stop))? {
            Seat::Search(mut searcher, mut limits) => {
                limits.lines = count.max(1);
                limits.thorough = true;
                let mut tell =
                    |so_far: &SearchResult<_>| progress(&self.found(history, so_far.clone()));
                let random = &mut Random::new(0);
                let verdict = searcher.search_with_progress(history, &limits, random, &mut tell);
                Ok(verdict.map_or(none, |verdict| self.found(history, verdict)))
            }
            Seat::Perfect(solver) => {
                let best = self.rank_moves(history)?.into_iter().take(count.max(1));
                Ok(AnalysisLines {
                    lines: best.map(|it| self.known(&solver, history, it)).collect(),
                    ..none
                })
            }
            Seat::Random | Seat::Hub(..) | Seat::Dxp(..) => Ok(none),
        }
    }

    fn found(
        &self,
        history: &History<G>,
        verdict: SearchResult<G::Move>,
    ) -> AnalysisLines<G::Move> {
        let line = |verdict: SearchResult<G::Move>| {
            let after = self.after(history, verdict.best);
            let is_drawn = after.outcome(&self.game) == Some(Outcome::Draw);
            let exact = match verdict.proven_plies {
                None => (verdict.is_proven_draw || is_drawn).then_some(Exact::Draw),
                // A search does not look for a third repetition beyond its own moves.
                Some(_) if after.has_repetition(&self.game) => None,
                Some(plies @ 0..) => Some(Exact::Win(plies as u16)),
                Some(plies) => Some(Exact::Loss(-plies as u16)),
            };
            let evaluation = exact.map_or(Evaluation::of_verdict(&verdict), Evaluation::exact);
            AnalysisLine {
                candidate: Candidate { line: verdict.line, evaluation },
                exact,
                prior: verdict.prior,
            }
        };
        let SearchResult { depth, nodes, .. } = verdict;
        AnalysisLines { lines: verdict.into_lines().into_iter().map(line).collect(), depth, nodes }
    }

    fn known(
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
