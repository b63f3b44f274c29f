//! Builds a game tree from a transcript's moves and variations.

use crownhead_rules::{Game, notation};

use crate::comment::braced;
use crate::orientation::Orientation;
use crate::transcript::{Step, WrittenLine, WrittenMove};
use crate::tree::{GameTree, NodeId};

/// Adds written moves to a [`GameTree`].
pub(crate) struct TreeBuilder<'a, G: Game> {
    pub game: &'a G,
    pub orientation: Orientation,
    pub tree: &'a mut GameTree<G>,
}

impl<G: Game> TreeBuilder<'_, G> {
    /// Adds a move with its annotation and its variations, and returns the new node.
    pub fn add_move(&mut self, from: NodeId, played: G::Move, written: &WrittenMove) -> NodeId {
        let reached = self.tree.add(self.game, from, played);
        *self.tree.annotation_mut(reached) = written.annotation.clone();
        self.add_variations(from, &written.variations);
        reached
    }

    pub fn add_variations(&mut self, from: NodeId, variations: &[WrittenLine]) {
        for variation in variations {
            self.add_variation(from, variation);
            self.add_variations(from, &variation.variations);
        }
    }

    /// Adds a variation. From its first step that cannot be played, the rest is kept as text.
    fn add_variation(&mut self, from: NodeId, variation: &WrittenLine) {
        let mut before = variation.comment.clone();
        let mut at = from;
        let mut rest = &variation.steps[..];
        while let [Step::Move(written), later @ ..] = rest {
            let text = self.orientation.move_text(self.game.grid(), &written.text);
            let Ok(played) = notation::read(self.game, self.tree.position(at), &text) else {
                break;
            };
            at = self.add_move(at, played, written);
            self.tree.annotation_mut(at).before = before.take();
            rest = later;
        }
        let words = self.to_text(before.as_deref(), &[], rest);
        if !words.is_empty() {
            self.tree.annotation_mut(at).unplayable.push(words);
        }
    }

    /// Writes a line back as PDN. `comment` and the `leading` variations precede its first step.
    fn to_text(&self, comment: Option<&str>, leading: &[WrittenLine], steps: &[Step]) -> String {
        let bracketed = |line: &WrittenLine| {
            format!("({})", self.to_text(line.comment.as_deref(), &line.variations, &line.steps))
        };
        let mut words = Vec::from_iter(comment.map(braced));
        words.extend(leading.iter().map(bracketed));
        for step in steps {
            match step {
                Step::Setup { fen, .. } => words.push(format!("/FEN \"{fen}\"/")),
                Step::Move(WrittenMove { text, annotation, variations, .. }) => {
                    let mark = annotation.mark.map_or("", |mark| mark.symbol());
                    words.push(self.orientation.move_text(self.game.grid(), text) + mark);
                    words.extend(annotation.glyphs.iter().cloned());
                    words.extend(annotation.comment.as_deref().map(braced));
                    words.extend(variations.iter().map(bracketed));
                }
            }
        }
        words.join(" ")
    }
}
