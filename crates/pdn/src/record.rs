use std::collections::BTreeMap;

use crownhead_rules::{Game, History, Outcome};

use crate::{Mark, Tags};

/// A game of legal moves, with all that a file says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The tags. `Result`, `GameType`, `Variant` and `FEN` are written from the game itself.
    pub tags: Tags,
    /// The start and the main line.
    pub history: History<G>,
    /// The result, which need not follow from the moves: a side may resign or forfeit.
    pub result: Option<Outcome>,
    /// A comment that stands before the moves.
    pub comment: Option<String>,
    /// What is said about moves, by their place in [`History::moves`].
    pub notes: BTreeMap<usize, Note<G::Move>>,
}

impl<G: Game> Record<G> {
    /// The record of a game so far, with its result if the rules have ended it.
    pub fn new(game: &G, history: History<G>) -> Record<G> {
        let result = history.outcome(game);
        Record { tags: Tags::default(), history, result, comment: None, notes: BTreeMap::new() }
    }

    /// The same record with this tag set.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Record<G> {
        self.tags.set(name, value);
        self
    }

    /// The note on the move at this place in [`History::moves`], to be filled in.
    pub fn note(&mut self, ply: usize) -> &mut Note<G::Move> {
        self.notes.entry(ply).or_default()
    }
}

/// What is said about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note<M> {
    /// How good the move is.
    pub mark: Option<Mark>,
    /// A comment that follows the move.
    pub comment: Option<String>,
    /// Legal moves that could have been played instead, from the position before this one.
    pub variation: Vec<M>,
}

impl<M> Default for Note<M> {
    fn default() -> Note<M> {
        Note { mark: None, comment: None, variation: Vec::new() }
    }
}
