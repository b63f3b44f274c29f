//! Analysis: ranks the moves of a position, and finds the mistakes of a game.
//!
//! ```
//! use crownhead_arena::{Player, analysis::Analyst};
//! use crownhead_rules::{History, other_games::InARow, fen, notation};
//!
//! let game = InARow::tic_tac_toe();
//! let analyst = Analyst::new(&game, Player::parse("alphabeta", &game)?)?;
//! let position = fen::read(&game, "B:Wa2,b2:Ba1,b1")?;
//! let moves = analyst.rank_moves(&History::new(&game, position))?;
//! assert_eq!(notation::write_line(&game, &position, &moves[0].line), ["c1"]);
//! assert_eq!(moves[0].evaluation.proven_plies, Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod evaluation;
mod lines;
mod review;
mod review_comment;

use std::ops::ControlFlow;

use crownhead_rules::{Game, History, Random};
use crownhead_search::{Limits, Searcher};

use crate::player::Instance;
use crate::{Player, PlayerError, parallel};
pub use evaluation::Evaluation;
pub use lines::{AnalysisLine, AnalysisLines};
pub use review::{Review, searches_in_review};

/// Analyses positions and games with one player, on the current rayon pool. Every search has the
/// player's full limits and starts afresh, so no result depends on another.
#[derive(Clone, Debug)]
pub struct Analyst<G: Game> {
    game: G,
    player: Player<G>,
}

/// A move, and what is expected to come of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<M> {
    /// The move, then the best play that follows.
    pub line: Vec<M>,
    /// The evaluation for the side that makes the move.
    pub evaluation: Evaluation,
}

impl<M> Candidate<M> {
    /// Puts the move that leads to this line in front, and evaluates for the side that makes it.
    fn after(mut self, played: M) -> Candidate<M> {
        self.line.insert(0, played);
        Candidate { line: self.line, evaluation: self.evaluation.before() }
    }
}

/// Why there is no analysis.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    /// The player with this name chooses moves, but does not evaluate them.
    #[error(
        "`{0}` does not say how good a move is: analyze with a model, alphabeta, rollout or perfect"
    )]
    NoEvaluation(String),
    /// `perfect` was asked about a position beyond its tables.
    #[error(
        "`perfect` knows endgames of up to 4 pieces, or as many as its `tables` option says: \
         analyze this position with a model or alphabeta"
    )]
    Unsolved,
    /// The player cannot play.
    #[error(transparent)]
    Player(#[from] PlayerError),
}

impl<G: Game> Analyst<G> {
    /// An analyst that uses this player. It fails for `random`, an outside engine or a clock.
    pub fn new(game: &G, player: Player<G>) -> Result<Analyst<G>, AnalysisError> {
        if !player.evaluates() {
            return Err(AnalysisError::NoEvaluation(player.name().to_owned()));
        }
        if player.clock.is_some() {
            let advice = "`clock` is for whole games: analyze with `time` instead";
            return Err(PlayerError::Option(advice.to_owned()).into());
        }
        Ok(Analyst { game: game.clone(), player })
    }

    /// Every legal move, the best first; none if the game is over.
    pub fn rank_moves(
        &self,
        history: &History<G>,
    ) -> Result<Vec<Candidate<G::Move>>, AnalysisError> {
        let legal = history.turn(&self.game).unwrap_or_default();
        let found = self.map_parallel(legal.len(), |instance, index| {
            self.candidate(instance, history, legal[index])
        })?;
        let mut candidates: Vec<_> =
            found.into_iter().collect::<Option<_>>().ok_or(AnalysisError::Unsolved)?;
        candidates.sort_by(|one, other| other.evaluation.compare(&one.evaluation));
        Ok(candidates)
    }

    /// Runs the jobs `0..count` in parallel, with one instance of the player on each thread.
    fn map_parallel<T: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Instance<G>, usize) -> T + Sync,
    ) -> Result<Vec<T>, PlayerError> {
        let mut results = Vec::new();
        parallel::run_in_order(
            count,
            rayon::current_num_threads(),
            || self.player.instantiate(&self.game, None),
            |instance, index| Some(job(instance, index)),
            |result| {
                results.push(result);
                ControlFlow::Continue(())
            },
        )?;
        Ok(results)
    }

    fn candidate(
        &self,
        instance: &mut Instance<G>,
        history: &History<G>,
        played: G::Move,
    ) -> Option<Candidate<G::Move>> {
        Some(self.best_line(instance, &self.after(history, played))?.after(played))
    }

    /// The best line and its evaluation for the side to move. The line is empty if the game is
    /// over.
    fn best_line(
        &self,
        instance: &mut Instance<G>,
        history: &History<G>,
    ) -> Option<Candidate<G::Move>> {
        let game = &self.game;
        let position = history.position();
        if let Some(outcome) = history.outcome(game) {
            let evaluation = Evaluation::at_the_end(outcome, game.to_move(position));
            return Some(Candidate { line: Vec::new(), evaluation });
        }
        match instance {
            Instance::Search(searcher, limits) => {
                search(searcher.as_mut(), history, limits.clone())
            }
            Instance::Perfect(solver) => {
                const DRAWN_LINE_PLIES: u16 = 8;
                let value = solver.value(position)?;
                let mut position = *position;
                let next = |_| {
                    let played = *solver.best_moves(&position)?.first()?;
                    position = game.play(&position, played);
                    Some(played)
                };
                let line = (0..value.plies().unwrap_or(DRAWN_LINE_PLIES)).map_while(next).collect();
                let finding = solver.tables().and_then(|tables| tables.judge(game, history));
                let is_certain = finding.is_none_or(|finding| finding.is_certain);
                let evaluation = if is_certain { Evaluation::exact } else { Evaluation::uncertain };
                Some(Candidate { line, evaluation: evaluation(value) })
            }
            Instance::Random | Instance::Hub(..) | Instance::Dxp(..) => None,
        }
    }
}

/// The best line by one search that starts afresh.
fn search<G: Game>(
    searcher: &mut dyn Searcher<G>,
    history: &History<G>,
    mut limits: Limits,
) -> Option<Candidate<G::Move>> {
    limits.thorough = true;
    searcher.new_game();
    let result = searcher.search(history, &limits, &mut Random::new(0))?;
    let evaluation = Evaluation::from_search(&result);
    Some(Candidate { line: result.line, evaluation })
}
