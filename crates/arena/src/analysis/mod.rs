//! What a player thinks of a position's moves, and of a whole game.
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
mod remark;
mod review;

use std::ops::ControlFlow;

use crownhead_rules::{Game, History, Random};
use crownhead_search::{Limits, Searcher};

use crate::player::Seat;
use crate::{Player, PlayerError, workers};
pub use evaluation::Evaluation;
pub use lines::{AnalysisLine, AnalysisLines};
pub use review::{Review, searches_in_review};

/// A player that gives its opinion. It works on the current rayon pool, and every search has the
/// player's full limits and starts afresh, so no opinion depends on another.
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
    /// The prospect of the side that makes the move.
    pub evaluation: Evaluation,
}

impl<M> Candidate<M> {
    /// This line as it looks to the other side, whose move `played` leads to it.
    fn after(mut self, played: M) -> Candidate<M> {
        self.line.insert(0, played);
        Candidate { line: self.line, evaluation: self.evaluation.before() }
    }
}

/// Why there is no analysis.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    /// The player with this name only moves.
    #[error(
        "`{0}` does not say how good a move is: analyze with a model, alphabeta, rollout or perfect"
    )]
    NoOpinion(String),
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
    /// The analyst, unless the player is `random` or an outside engine.
    pub fn new(game: &G, player: Player<G>) -> Result<Analyst<G>, AnalysisError> {
        if !player.evaluates() {
            return Err(AnalysisError::NoOpinion(player.name().to_owned()));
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
        let found = self.each(legal.len(), |seat, at| self.candidate(seat, history, legal[at]))?;
        let mut candidates: Vec<_> =
            found.into_iter().collect::<Option<_>>().ok_or(AnalysisError::Unsolved)?;
        candidates.sort_by(|one, other| other.evaluation.compare(&one.evaluation));
        Ok(candidates)
    }

    fn each<T: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Seat<G>, usize) -> T + Sync,
    ) -> Result<Vec<T>, PlayerError> {
        let mut results = Vec::new();
        workers::in_order(
            count,
            rayon::current_num_threads(),
            || self.player.seat(&self.game, None),
            |seat, at| Some(job(seat, at)),
            |result| {
                results.push(result);
                ControlFlow::Continue(())
            },
        )?;
        Ok(results)
    }

    fn candidate(
        &self,
        seat: &mut Seat<G>,
        history: &History<G>,
        played: G::Move,
    ) -> Option<Candidate<G::Move>> {
        Some(self.best_line(seat, &self.after(history, played))?.after(played))
    }

    /// The best play from here, and the mover's prospect. The line is empty if the game is over.
    fn best_line(&self, seat: &mut Seat<G>, history: &History<G>) -> Option<Candidate<G::Move>> {
        let game = &self.game;
        let position = history.position();
        if let Some(outcome) = history.outcome(game) {
            let evaluation = Evaluation::at_the_end(outcome, game.to_move(position));
            return Some(Candidate { line: Vec::new(), evaluation });
        }
        match seat {
            Seat::Search(searcher, limits) => search(searcher.as_mut(), history, limits.clone()),
            Seat::Perfect(solver) => {
                const DRAWN_LINE: u16 = 8;
                let value = solver.value(position)?;
                let mut position = *position;
                let next = |_| {
                    let played = *solver.best_moves(&position)?.first()?;
                    position = game.play(&position, played);
                    Some(played)
                };
                let line = (0..value.plies().unwrap_or(DRAWN_LINE)).map_while(next).collect();
                let finding = solver.tables().and_then(|tables| tables.judge(game, history));
                let is_certain = finding.is_none_or(|finding| finding.is_certain);
                let evaluation = if is_certain { Evaluation::exact } else { Evaluation::in_doubt };
                Some(Candidate { line, evaluation: evaluation(value) })
            }
            Seat::Random | Seat::Hub(..) | Seat::Dxp(..) => None,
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
    let verdict = searcher.search(history, &limits, &mut Random::new(0))?;
    let evaluation = Evaluation::of_verdict(&verdict);
    Some(Candidate { line: verdict.line, evaluation })
}
