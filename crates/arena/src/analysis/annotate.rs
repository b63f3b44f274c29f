//! Writing a review into a game's tree.

use crownhead_pdn::{GameTree, NodeId, Record};
use crownhead_rules::{Game, notation};

use super::{AnalysisError, Analyst, Review, remark};

/// The most plies of a better line that go into a record.
const LONGEST_VARIATION: usize = 12;

impl<G: Game> Analyst<G> {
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
            let mover = self.game.to_move(tree.position(before));
            remark::give(
                tree.annotation_mut(reached),
                mark,
                mover,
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
}
