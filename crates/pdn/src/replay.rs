//! Playing a transcript's main line under the rules of a game.

use crownhead_rules::{Game, History, fen, notation};

use crate::game_type::read_result;
use crate::transcript::{Step, WrittenMove};
use crate::writer::{first_ply, numbered};
use crate::{Fault, Note, Record, Transcript};

/// Where a replay stopped.
pub(crate) struct Stop {
    /// How many steps were good; a good `FEN` tag counts as one.
    pub progress: usize,
    pub fault: Fault,
}

impl Transcript {
    /// The game under these rules, whatever its tags name. Players go on where a draw could be
    /// claimed, so the draw rules are not applied.
    ///
    /// The record keeps the main line's marks and comments, and each move's first variation as far
    /// as that is legal.
    pub fn replay<G: Game>(&self, game: &G) -> Result<Record<G>, Fault> {
        let mut record = Record::new(game, History::new(game, self.start(game)?));
        let mut ply = first_ply(game, record.history.position());
        for step in &self.steps {
            match step {
                Step::Setup { fen, line } if record.history.moves().is_empty() => {
                    record.history = History::new(game, self.position(game, fen, *line)?);
                    ply = first_ply(game, record.history.position());
                }
                Step::Setup { line, .. } => {
                    let cause = "a new position is set up among the moves: split the game here";
                    return Err(self.fault(*line, cause));
                }
                Step::Move(written) => {
                    let position = record.history.position();
                    let played = self.read_move(game, position, written, ply)?;
                    let note = note(game, position, written);
                    if note != Note::default() {
                        record.notes.insert(record.history.moves().len(), note);
                    }
                    record.history.play(game, played);
                    ply += 1;
                }
            }
        }
        let stated = [self.tag("Result").map(|(value, _)| value), self.end.as_deref()];
        record.result = stated.into_iter().find_map(|text| read_result(game, text?));
        record.tags = self.tags.clone();
        record.comment = self.comment.clone();
        Ok(record)
    }

    /// Whether the main line is legal. This keeps nothing, and follows every `/FEN "…"/`.
    pub(crate) fn check<G: Game>(&self, game: &G) -> Result<(), Stop> {
        let mut position = self.start(game).map_err(|fault| Stop { progress: 0, fault })?;
        let mut ply = first_ply(game, &position);
        for (step, progress) in self.steps.iter().zip(usize::from(self.tag("FEN").is_some())..) {
            let stop = |fault| Stop { progress, fault };
            (position, ply) = match step {
                Step::Setup { fen, line } => {
                    let position = self.position(game, fen, *line).map_err(stop)?;
                    (position, first_ply(game, &position))
                }
                Step::Move(written) => {
                    let played = self.read_move(game, &position, written, ply).map_err(stop)?;
                    (game.play(&position, played), ply + 1)
                }
            };
        }
        Ok(())
    }

    fn start<G: Game>(&self, game: &G) -> Result<G::Position, Fault> {
        self.tag("FEN").map_or(Ok(game.start()), |(fen, line)| self.position(game, fen, line))
    }

    fn position<G: Game>(&self, game: &G, text: &str, line: u64) -> Result<G::Position, Fault> {
        fen::read(game, text).map_err(|error| {
            self.fault(line, format!("the FEN is no position of {}: {error}", game.name()))
        })
    }

    fn read_move<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        written: &WrittenMove,
        ply: usize,
    ) -> Result<G::Move, Fault> {
        notation::read(game, position, &written.text).map_err(|error| {
            let (shown, name) = (numbered(ply, true, &written.text), game.name());
            let tagged = match self.named_game() {
                Ok(Some(other)) if other != name => format!(" (the tags say {other})"),
                _ => String::new(),
            };
            self.fault(written.line, format!("cannot play {shown} in {name}{tagged}: {error}"))
        })
    }
}

fn note<G: Game>(game: &G, position: &G::Position, written: &WrittenMove) -> Note<G::Move> {
    let mut position = *position;
    let read_and_play = |text: &String| {
        let played = notation::read(game, &position, text).ok()?;
        position = game.play(&position, played);
        Some(played)
    };
    let variation = written.variation.iter().map_while(read_and_play).collect();
    Note { mark: written.mark, comment: written.comment.clone(), variation }
}
