//! Finding a game's mistakes.

use crownhead_pdn::{GameTree, Mark, NodeId, Record};
use crownhead_rules::{Game, History, notation};

use super::{AnalysisError, Analyst, Candidate, remark};
use crate::player::Seat;

/// The expected score, of 1, that a move must throw away to earn each mark.
const MARKS: [(f32, Mark); 3] =
    [(0.3, Mark::Blunder), (0.15, Mark::Mistake), (0.08, Mark::Dubious)];

/// The most plies of a better line that go into a record.
const LONGEST_VARIATION: usize = 12;

/// An opinion of one move of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review<M> {
    /// The move's place in the game, from 0.
    pub ply: usize,
    /// The move that was played.
    pub played: Candidate<M>,
    /// The analyst's own choice, if that is another move and a better one.
    pub better: Option<Candidate<M>>,
}

impl<M> Review<M> {
    /// The expected score that the move throws away, from 0 to 1.
    pub fn cost(&self) -> f32 {
        let gap = |better: &Candidate<M>| better.prospect.value - self.played.prospect.value;
        self.better.as_ref().map_or(0.0, gap) / 2.0
    }

    /// `?!`, `?` or `??`, if the move costs enough.
    pub fn mark(&self) -> Option<Mark> {
        MARKS.into_iter().find(|&(least, _)| self.cost() >= least).map(|(_, mark)| mark)
    }
}

impl<G: Game> Analyst<G> {
    /// An opinion of each move of the game; from `perfect`, of each that its tables reach.
    pub fn review(&self, history: &History<G>) -> Result<Vec<Review<G::Move>>, AnalysisError> {
        let reviews =
            self.each(history.moves().len(), |seat, ply| self.review_move(seat, history, ply))?;
        Ok(reviews.into_iter().flatten().collect())
    }

    /// Reviews the game, and gives each mistake its mark, a comment and the better line. The
    /// record's own comments and variations stay.
    pub fn annotate(&self, record: &mut Record<G>) -> Result<Vec<Review<G::Move>>, AnalysisError> {
        let mut tree = GameTree::of(&self.game, record);
        let end = tree.end();
        let reviews = self.annotate_tree(&mut tree, end)?;
        *record = tree.record(&self.game);
        Ok(reviews)
    }

    /// The same for the line of a tree that leads to `end`. An earlier review's words give way.
    #[doc(hidden)]
    pub fn annotate_tree(
        &self,
        tree: &mut GameTree<G>,
        end: NodeId,
    ) -> Result<Vec<Review<G::Move>>, AnalysisError> {
        let reviews = self.review(&tree.history(&self.game, end))?;
        let annotator = format!("Crownhead, {}", self.player.name());
        let earlier = tree.tags.get("Annotator").into_iter().flat_map(|names| names.split("; "));
        let annotators = earlier.filter(|&name| name != annotator).chain([annotator.as_str()]);
        tree.tags.set("Annotator", annotators.collect::<Vec<_>>().join("; "));
        let path = tree.path(end);
        for review in &reviews {
            let before = path[review.ply];
            let reached = path[review.ply + 1];
            remark::withdraw(tree.annotation_mut(reached));
            let (Some(mark), Some(better)) = (review.mark(), &review.better) else { continue };
            let name = notation::write(&self.game, tree.position(before), better.line[0]);
            remark::give(
                tree.annotation_mut(reached),
                mark,
                review.played.prospect,
                &name,
                better.prospect,
            );
            if tree.find(before, better.line[0]).is_none() {
                let line = better.line.iter().take(LONGEST_VARIATION);
                line.fold(before, |from, &played| tree.add(&self.game, from, played));
            }
        }
        Ok(reviews)
    }

    /// An opinion of the game's last move.
    #[doc(hidden)]
    pub fn review_last(
        &self,
        history: &History<G>,
    ) -> Result<Option<Review<G::Move>>, AnalysisError> {
        let Some(ply) = history.moves().len().checked_sub(1) else { return Ok(None) };
        Ok(self.review_move(&mut self.player.seat(&self.game, None)?, history, ply))
    }

    fn review_move(
        &self,
        seat: &mut Seat<G>,
        game: &History<G>,
        ply: usize,
    ) -> Option<Review<G::Move>> {
        let mut before = game.clone();
        while before.moves().len() > ply {
            before.undo();
        }
        let played = self.candidate(seat, &before, game.moves()[ply])?;
        let choice = self.best_line(seat, &before).and_then(|best| best.line.first().copied());
        // Both moves are searched alike, or a difference in depth would pass for a mistake.
        let rival = choice.filter(|&choice| choice != played.line[0]);
        let better = rival.and_then(|rival| self.candidate(seat, &before, rival));
        let better = better.filter(|better| better.prospect.compare(&played.prospect).is_gt());
        Some(Review { ply, played, better })
    }
}
