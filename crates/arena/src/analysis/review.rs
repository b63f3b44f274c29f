//! Finding a game's mistakes, by minimax along the game from its end to its start.
//!
//! Each position is searched for the best move other than the one that was played. The played move
//! is worth what the next position is worth, and a position what the better of the two moves is
//! worth. So what a later position shows is carried back to the move that allowed it, and every
//! fall in a side's value is the cost of one of that side's moves.
//!
//! A move can also seem costly only because the search of its alternative lacks that hindsight. So
//! the alternative to each costly move is searched again, more deeply. If the alternative's value
//! then falls too, the cost shifts to an earlier move, which is searched again in its turn.

use crownhead_pdn::Mark;
use crownhead_rules::{Game, History};
use crownhead_search::Limits;

use super::{AnalysisError, Analyst, Candidate};
use crate::player::Instance;

/// The expected score (from 0 to 1) that a move must throw away to earn each mark.
const MARKS: [(f32, Mark); 3] =
    [(0.3, Mark::Blunder), (0.15, Mark::Mistake), (0.08, Mark::Dubious)];
/// A move that costs this much gets a deep search. The threshold is below that of every mark, since
/// a deep search can also raise the cost.
const DEEP_SEARCH_COST: f32 = 0.02;
/// A deep search has `DEEP_FACTOR` times the player's nodes, simulations and time, and `DEEP_PLIES`
/// more depth.
const DEEP_FACTOR: u32 = 8;
const DEEP_PLIES: u32 = 2;
/// A game gets at most `DEEP_SEARCHES + plies / PLIES_PER_DEEP_SEARCH` deep searches.
const DEEP_SEARCHES: usize = 8;
const PLIES_PER_DEEP_SEARCH: usize = 4;
/// A line is cut to this length as it is backed up.
const MAX_LINE_PLIES: usize = 24;

/// The review of one move of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    /// The move's index in the game.
    pub ply: usize,
    /// The move that was played.
    pub played: Candidate<M>,
    /// The analyst's own choice, if that is another move and a better one.
    pub better: Option<Candidate<M>>,
}

impl<M> Review<M> {
    /// The expected score that the move throws away, from 0 to 1.
    pub fn cost(&self) -> f32 {
        let gap = |better: &Candidate<M>| better.evaluation.value - self.played.evaluation.value;
        self.better.as_ref().map_or(0.0, gap) / 2.0
    }

    /// `?!`, `?` or `??`, if the move costs enough.
    pub fn mark(&self) -> Option<Mark> {
        MARKS.into_iter().find(|&(least, _)| self.cost() >= least).map(|(_, mark)| mark)
    }
}

/// An upper bound on the work of reviewing `plies` moves, in searches with the player's limits.
pub fn searches_in_review(plies: usize) -> u32 {
    plies as u32 + DEEP_FACTOR * (1 + deep_searches(plies) as u32)
}

fn deep_searches(plies: usize) -> usize {
    DEEP_SEARCHES + plies / PLIES_PER_DEEP_SEARCH
}

impl<G: Game> Analyst<G> {
    /// Reviews each move of the game. `perfect` reviews only the moves that its tables cover.
    pub fn review(&self, history: &History<G>) -> Result<Vec<Review<G::Move>>, AnalysisError> {
        self.review_from(history, 0)
    }

    /// Reviews the game's last move.
    pub fn review_last(
        &self,
        history: &History<G>,
    ) -> Result<Option<Review<G::Move>>, AnalysisError> {
        Ok(self.review_from(history, history.moves().len().saturating_sub(1))?.pop())
    }

    fn review_from(
        &self,
        history: &History<G>,
        first: usize,
    ) -> Result<Vec<Review<G::Move>>, AnalysisError> {
        let end = history.moves().len();
        if first == end {
            return Ok(Vec::new());
        }
        // The last position has no hindsight to gain from, so its search is a deep one.
        let mut alternatives = self.map_parallel(end + 1 - first, |instance, index| {
            self.alternative(instance, history, first + index, first + index == end)
        })?;
        let mut searched_deeply = Vec::new();
        loop {
            let reviews = back_up(history, first, &alternatives);
            let mut costly: Vec<_> =
                reviews.iter().filter(|it| it.cost() >= DEEP_SEARCH_COST).collect();
            costly.retain(|review| !searched_deeply.contains(&review.ply));
            costly.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
            costly.truncate(deep_searches(end - first) - searched_deeply.len());
            let plies: Vec<_> = costly.iter().map(|review| review.ply).collect();
            if plies.is_empty() {
                return Ok(reviews);
            }
            let found = self.map_parallel(plies.len(), |instance, index| {
                self.alternative(instance, history, plies[index], true)
            })?;
            for (&ply, alternative) in plies.iter().zip(found) {
                alternatives[ply - first] = alternative;
            }
            searched_deeply.extend(plies);
        }
    }

    /// The best line from the position after `ply` plies, without the move that was played there.
    fn alternative(
        &self,
        instance: &mut Instance<G>,
        history: &History<G>,
        ply: usize,
        is_deep: bool,
    ) -> Alternative<G::Move> {
        let played = history.moves().get(ply).copied();
        let here = self.history_to_search(history, ply);
        let found = match (played, instance) {
            (Some(_), _) if self.game.moves(here.position()).len() == 1 => {
                return Alternative::Forced;
            }
            // Players often go on where they could claim a draw, and are not blamed for it.
            (Some(_), _) if here.outcome(&self.game).is_some() => return Alternative::Forced,
            (_, Instance::Search(searcher, limits)) if here.outcome(&self.game).is_none() => {
                let mut limits = if is_deep { deepened(limits) } else { limits.clone() };
                let legal = self.game.moves(here.position());
                limits.excluded = legal.iter().position(|&it| Some(it) == played);
                super::search(searcher.as_mut(), &here, limits)
            }
            (None, instance) => self.best_line(instance, &here),
            (Some(played), instance) => {
                let others =
                    self.game.moves(here.position()).into_iter().filter(|&it| it != played);
                let others: Option<Vec<_>> =
                    others.map(|it| self.candidate(instance, &here, it)).collect();
                others.and_then(|all| {
                    all.into_iter().min_by(|one, other| other.evaluation.compare(&one.evaluation))
                })
            }
        };
        found.map_or(Alternative::Unknown, Alternative::Found)
    }

    /// The game after `ply` plies. A search scores a first repetition as a draw, which would make
    /// a mistake of every move that lets the loser repeat once. So the earlier positions are left
    /// out unless one has already been repeated.
    fn history_to_search(&self, history: &History<G>, ply: usize) -> History<G> {
        let mut here = history.clone();
        while here.moves().len() > ply {
            here.undo();
        }
        if here.has_repetition(&self.game) {
            here
        } else {
            History::new(&self.game, *here.position())
        }
    }
}

/// What the mover could have done in place of the move that was played.
enum Alternative<M> {
    /// There was no other move.
    Forced,
    /// The analyst cannot judge the position.
    Unknown,
    Found(Candidate<M>),
}

fn deepened(limits: &Limits) -> Limits {
    let mut deep = limits.clone();
    deep.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(DEEP_FACTOR.into()));
    deep.simulations = limits.simulations.map(|count| count.saturating_mul(DEEP_FACTOR.into()));
    deep.time = limits.time.map(|time| time.saturating_mul(DEEP_FACTOR));
    deep.depth = limits.depth.map(|depth| depth + DEEP_PLIES);
    deep
}

/// Backs the values up from the game's end to ply `first`, given the best alternative at each
/// position. The reviews are in the order of the game.
fn back_up<G: Game>(
    history: &History<G>,
    first: usize,
    alternatives: &[Alternative<G::Move>],
) -> Vec<Review<G::Move>> {
    let mut reviews = Vec::new();
    let [earlier @ .., Alternative::Found(at_the_end)] = alternatives else { return reviews };
    let mut best = at_the_end.clone();
    for (ply, alternative) in (first..history.moves().len()).zip(earlier).rev() {
        let mut played = best.after(history.moves()[ply]);
        played.line.truncate(MAX_LINE_PLIES);
        let better = match alternative {
            Alternative::Found(other) if other.line[0] != played.line[0] => {
                other.evaluation.compare(&played.evaluation).is_gt().then(|| other.clone())
            }
            _ => None,
        };
        best = better.clone().unwrap_or_else(|| played.clone());
        reviews.push(Review { ply, played, better });
        if matches!(alternative, Alternative::Unknown) {
            break;
        }
    }
    reviews.reverse();
    reviews
}
