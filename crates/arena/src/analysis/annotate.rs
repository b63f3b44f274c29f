//! Writing a review into a game's tree.

use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::{Game, notation};

use super::{AnalysisError, Analyst, Review, review_comment};

/// The better line is cut to this length when it is added as a variation.
const MAX_VARIATION_PLIES: usize = 12;

impl<G: Game> Analyst<G> {
    /// Reviews the line that leads to `end`, and gives each mistake its mark, a comment and the
    /// better line. The comments of an earlier review are replaced, and all others stay.
    pub fn annotate(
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
            review_comment::remove(tree.annotation_mut(reached));
            let (Some(mark), Some(better)) = (review.mark(), &review.better) else { continue };
            let name = notation::write(&self.game, tree.position(before), better.line[0]);
            let mover = self.game.to_move(tree.position(before));
            let annotation = tree.annotation_mut(reached);
            let played = review.played.evaluation;
            review_comment::add(annotation, mark, mover, played, &name, better.evaluation);
            if tree.find(before, better.line[0]).is_none() {
                let plies = better.line.len().min(MAX_VARIATION_PLIES);
                tree.add_line(&self.game, before, &better.line[..plies]);
            }
        }
        Ok(reviews)
    }
}
