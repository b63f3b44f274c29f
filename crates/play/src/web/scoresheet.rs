//! A game as the page holds it: a PDN record in JSON.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use crownhead_pdn::{Mark, Record, limits};
use crownhead_rules::{Game, History, Outcome, Side, fen, notation};
use serde::{Deserialize, Serialize};

/// The most plies in a game or a variation.
const MOST_PLIES: usize = 2000;

const MARKS: [Mark; 6] =
    [Mark::Brilliant, Mark::Good, Mark::Interesting, Mark::Dubious, Mark::Mistake, Mark::Blunder];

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
        let (positions, moves) = (record.history.positions(), record.history.moves());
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
            fen: (positions[0] != game.start()).then(|| fen::write(game, &positions[0])),
            moves: notation::write_line(game, &positions[0], moves),
            result: record.result.map(Winner::from),
            tags: tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            comment: record.comment.clone(),
            notes: record.notes.iter().map(note).collect(),
        })
    }

    /// The moves, played. As in a file, they may go on where a draw could be claimed.
    pub fn history<G: Game>(&self, game: &G) -> anyhow::Result<History<G>> {
        let read = |text: &String| fen::read(game, text).context("the FEN");
        play(game, self.fen.as_ref().map_or(Ok(game.start()), read)?, &self.moves)
    }

    pub fn record<G: Game>(&self, game: &G) -> anyhow::Result<Record<G>> {
        let mut record = Record::new(game, self.history(game)?);
        record.result = self.result.map(Outcome::from).or(record.result);
        record.comment = self.comment.clone();
        ensure!(self.tags.len() <= limits::TAGS, "a game has at most {} tags", limits::TAGS);
        for (name, value) in &self.tags {
            record.tags.set(name, value);
        }
        for (&ply, Note { mark, comment, variation }) in &self.notes {
            ensure!(ply < self.moves.len(), "note {ply} is on no move");
            let variation = play(game, record.history.positions()[ply], variation)
                .with_context(|| format!("the variation of note {ply}"))?;
            let read_mark = |symbol: &String| {
                let known = MARKS.into_iter().find(|mark| mark.symbol() == symbol);
                known.with_context(|| {
                    format!("the mark of note {ply} is not !!, !, !?, ?!, ? or ??")
                })
            };
            let note = record.note(ply);
            note.mark = mark.as_ref().map(read_mark).transpose()?;
            (note.comment, note.variation) = (comment.clone(), variation.moves().to_vec());
        }
        Ok(record)
    }
}

fn check_length(plies: usize) -> anyhow::Result<()> {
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
