//! Putting a transcript's variations on a tree.

use crownhead_rules::{Game, notation};

use crate::comment::braced;
use crate::transcript::{Step, WrittenLine, WrittenMove};
use crate::tree::{GameTree, NodeId};
use crate::view::View;

pub(crate) struct Grafter<'a, G: Game> {
    pub game: &'a G,
    pub view: View,
    pub tree: &'a mut GameTree<G>,
}

impl<G: Game> Grafter<'_, G> {
    /// Adds a move, with what is said of it and its variations.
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

    /// From its first step that cannot be played, a variation is kept as text.
    fn add_variation(&mut self, from: NodeId, variation: &WrittenLine) {
        let mut before = variation.comment.clone();
        let mut at = from;
        let mut rest = &variation.steps[..];
        while let [Step::Move(written), later @ ..] = rest {
            let text = self.view.move_text(self.game.grid(), &written.text);
            let Ok(played) = notation::read(self.game, self.tree.position(at), &text) else {
                break;
            };
            at = self.add_move(at, played, written);
            self.tree.annotation_mut(at).before = before.take();
            rest = later;
        }
        let words = self.spell(before.as_deref(), &[], rest);
        if !words.is_empty() {
            self.tree.annotation_mut(at).unplayable.push(words);
        }
    }

    fn spell(&self, comment: Option<&str>, opening: &[WrittenLine], steps: &[Step]) -> String {
        let bracketed = |line: &WrittenLine| {
            format!("({})", self.spell(line.comment.as_deref(), &line.variations, &line.steps))
        };
        let mut words = Vec::from_iter(comment.map(braced));
        words.extend(opening.iter().map(bracketed));
        for step in steps {
            match step {
                Step::Setup { fen, .. } => words.push(format!("/FEN \"{fen}\"/")),
                Step::Move(WrittenMove { text, annotation, variations, .. }) => {
                    let mark = annotation.mark.map_or("", |mark| mark.symbol());
                    words.push(self.view.move_text(self.game.grid(), text) + mark);
                    words.extend(annotation.glyphs.iter().cloned());
                    words.extend(annotation.comment.as_deref().map(braced));
                    words.extend(variations.iter().map(bracketed));
                }
            }
        }
        words.join(" ")
    }
}
