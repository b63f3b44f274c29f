//! The scoresheet: one line of a game as JSON. Requests use it to give a position and its history.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use crownhead_pdn::{GameTree, NodeId, Tags, limits};
use crownhead_rules::{Game, History, Outcome, Side, fen, notation};
use serde::{Deserialize, Serialize};

use crate::moves::read_mark;

/// The most plies in a game or a variation.
const MAX_PLIES: usize = 2000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoresheet {
    pub game: String,
    /// The start, if it is not the usual one.
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// The result, which is needed only if the moves do not end the game.
    result: Option<Winner>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    comment: Option<String>,
    /// The notes, by the index of their move.
    #[serde(default)]
    notes: BTreeMap<usize, Note>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    mark: Option<String>,
    comment: Option<String>,
    #[serde(default)]
    variation: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    Black,
    White,
    Draw,
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Winner {
        match outcome {
            Outcome::Win(Side::Black) => Winner::Black,
            Outcome::Win(Side::White) => Winner::White,
            Outcome::Draw => Winner::Draw,
        }
    }
}

impl From<Winner> for Outcome {
    fn from(winner: Winner) -> Outcome {
        match winner {
            Winner::Black => Outcome::Win(Side::Black),
            Winner::White => Outcome::Win(Side::White),
            Winner::Draw => Outcome::Draw,
        }
    }
}

impl Scoresheet {
    /// The tags and the main line of a game, without its notes.
    pub fn from_tree<G: Game>(game: &G, tree: &GameTree<G>) -> Scoresheet {
        let start = tree.position(NodeId::START);
        Scoresheet {
            game: game.name().to_owned(),
            fen: write_start(game, start),
            moves: notation::write_line(game, start, tree.main_line(game).moves()),
            result: tree.result.map(Winner::from),
            tags: write_tags(&tree.tags),
            comment: None,
            notes: BTreeMap::new(),
        }
    }

    /// Plays the moves. As in a PDN file, they may go on where a draw could be claimed.
    pub fn history<G: Game>(&self, game: &G) -> anyhow::Result<History<G>> {
        play(game, read_start(game, self.fen.as_deref())?, &self.moves)
    }

    pub fn tree<G: Game>(&self, game: &G) -> anyhow::Result<GameTree<G>> {
        let mut tree = GameTree::from_history(game, &self.history(game)?);
        tree.result = self.result.map(Outcome::from).or(tree.result);
        tree.tags = read_tags(&self.tags)?;
        tree.annotation_mut(NodeId::START).comment = self.comment.clone();
        let path = tree.path(tree.end());
        for (&ply, Note { mark, comment, variation }) in &self.notes {
            ensure!(ply < self.moves.len(), "note {ply} is on no move");
            let variation = play(game, *tree.position(path[ply]), variation)
                .with_context(|| format!("the variation of note {ply}"))?;
            tree.add_line(game, path[ply], variation.moves());
            let mark = mark.as_deref().map(read_mark).transpose();
            let annotation = tree.annotation_mut(path[ply + 1]);
            annotation.mark = mark.with_context(|| format!("the mark of note {ply}"))?;
            annotation.comment = comment.clone();
        }
        Ok(tree)
    }
}

pub fn read_start<G: Game>(game: &G, text: Option<&str>) -> anyhow::Result<G::Position> {
    text.map_or(Ok(game.start()), |text| fen::read(game, text).context("the FEN"))
}

/// The FEN of a game's start, or `None` for the usual start.
pub fn write_start<G: Game>(game: &G, start: &G::Position) -> Option<String> {
    (*start != game.start()).then(|| fen::write_with_counts(game, start))
}

pub fn write_tags(tags: &Tags) -> Vec<(String, String)> {
    tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub fn read_tags(pairs: &[(String, String)]) -> anyhow::Result<Tags> {
    ensure!(pairs.len() <= limits::MAX_TAGS, "a game has at most {} tags", limits::MAX_TAGS);
    let mut tags = Tags::default();
    pairs.iter().for_each(|(name, value)| tags.set(name, value));
    Ok(tags)
}

pub fn check_length(plies: usize) -> anyhow::Result<()> {
    ensure!(plies <= MAX_PLIES, "the board takes games of up to {MAX_PLIES} plies");
    Ok(())
}

fn play<G: Game>(game: &G, start: G::Position, moves: &[String]) -> anyhow::Result<History<G>> {
    check_length(moves.len())?;
    let mut history = History::new(game, start);
    for (ply, text) in (1..).zip(moves) {
        match notation::read(game, history.position(), text) {
            Ok(played) => history.play(game, played),
            // The last move is the one that a player has just tried, who needs only the cause.
            Err(cause) if ply == moves.len() => return Err(cause.into()),
            Err(cause) => return Err(cause).context(format!("ply {ply}")),
        }
    }
    Ok(history)
}
