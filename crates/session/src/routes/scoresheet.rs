//! One line of a game with its notes: a PDN record in JSON.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use crownhead_pdn::{Record, Tags, limits};
use crownhead_rules::{Game, History, Outcome, Side, fen, notation};
use serde::{Deserialize, Serialize};

use crate::study::read_mark;

/// The most plies in a game or a variation.
const MOST_PLIES: usize = 2000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoresheet {
    pub game: String,
    /// The start, if it is not the usual one.
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// Needed only where the moves do not give it.
    result: Option<Winner>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    comment: Option<String>,
    /// By the place of the move, from 0.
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
    pub fn of<G: Game>(game: &G, record: &Record<G>) -> anyhow::Result<Scoresheet> {
        let positions = record.history.positions();
        let moves = record.history.moves();
        check_length(moves.len())?;
        let note = |(&ply, note): (&usize, &crownhead_pdn::Note<G::Move>)| {
            let mark = note.mark.map(|mark| mark.symbol().to_owned());
            let variation = notation::write_line(game, &positions[ply], &note.variation);
            (ply, Note { mark, comment: note.comment.clone(), variation })
        };
        // The writer makes these from the game, which may yet go on.
        let is_derived = |name: &str| ["result", "fen", "setup"].contains(&&*name.to_lowercase());
        let tags = record.tags.iter().filter(|(name, _)| !is_derived(name));
        Ok(Scoresheet {
            game: game.name().to_owned(),
            fen: write_start(game, &positions[0]),
            moves: notation::write_line(game, &positions[0], moves),
            result: record.result.map(Winner::from),
            tags: tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            comment: record.comment.clone(),
            notes: record.notes.iter().map(note).collect(),
        })
    }

    /// The moves, played. As in a file, they may go on where a draw could be claimed.
    pub fn history<G: Game>(&self, game: &G) -> anyhow::Result<History<G>> {
        play(game, read_start(game, self.fen.as_deref())?, &self.moves)
    }

    pub fn record<G: Game>(&self, game: &G) -> anyhow::Result<Record<G>> {
        let mut record = Record::new(game, self.history(game)?);
        record.result = self.result.map(Outcome::from).or(record.result);
        record.comment = self.comment.clone();
        record.tags = read_tags(&self.tags)?;
        for (&ply, Note { mark, comment, variation }) in &self.notes {
            ensure!(ply < self.moves.len(), "note {ply} is on no move");
            let variation = play(game, record.history.positions()[ply], variation)
                .with_context(|| format!("the variation of note {ply}"))?;
            let mark = mark.as_deref().map(read_mark).transpose();
            let note = record.note(ply);
            note.mark = mark.with_context(|| format!("the mark of note {ply}"))?;
            note.comment = comment.clone();
            note.variation = variation.moves().to_vec();
        }
        Ok(record)
    }
}

pub fn read_start<G: Game>(game: &G, text: Option<&str>) -> anyhow::Result<G::Position> {
    text.map_or(Ok(game.start()), |text| fen::read(game, text).context("the FEN"))
}

/// None for the usual one.
pub fn write_start<G: Game>(game: &G, start: &G::Position) -> Option<String> {
    (*start != game.start()).then(|| fen::write_whole(game, start))
}

pub fn read_tags(pairs: &[(String, String)]) -> anyhow::Result<Tags> {
    ensure!(pairs.len() <= limits::TAGS, "a game has at most {} tags", limits::TAGS);
    let mut tags = Tags::default();
    pairs.iter().for_each(|(name, value)| tags.set(name, value));
    Ok(tags)
}

pub fn check_length(plies: usize) -> anyhow::Result<()> {
    ensure!(plies <= MOST_PLIES, "the board takes games of up to {MOST_PLIES} plies");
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
