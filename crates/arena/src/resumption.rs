//! Taking over the games of an earlier try at a match.

use crownhead_pdn::{Note, Record};
use crownhead_rules::{Game, History, Side};

use crate::move_note::MoveNote;
use crate::played::{CONDITIONS, END_OF_OPENING, TERMINATION, Thinking};
use crate::{Forfeit, Openings, Played};

/// Why a game is not one of this match. It reads on from "it".
#[derive(Debug, thiserror::Error)]
#[error("game {place} is of another match: it {cause}")]
pub struct ResumeError {
    place: usize,
    cause: String,
}

/// What a game must agree with.
pub(crate) struct Match<'a, G: Game> {
    pub game: &'a G,
    pub names: Vec<&'a str>,
    pub conditions: String,
    pub openings: &'a Openings<G>,
    pub games_an_opening: usize,
}

impl<G: Game> Match<'_, G> {
    /// The game that a record is of. Its `place` in the file is counted from 1.
    pub fn recall(&self, record: Record<G>, place: usize) -> Result<Played<G>, ResumeError> {
        self.checked(record).map_err(|cause| ResumeError { place, cause })
    }

    fn checked(&self, record: Record<G>) -> Result<Played<G>, String> {
        let tag = |name: &str| record.tags.get(name).ok_or_else(|| format!("has no {name} tag"));
        let conditions = tag(CONDITIONS)?;
        if conditions != self.conditions {
            return Err(format!("has the conditions `{conditions}`, not `{}`", self.conditions));
        }
        let player = |side: Side| {
            let name = tag(&side.to_string())?;
            let place = self.names.iter().position(|&known| known == name);
            place.ok_or_else(|| format!("has the player `{name}`"))
        };
        let white = player(Side::White)?;
        let black = player(Side::Black)?;
        let side = if white < black { Side::White } else { Side::Black };
        let names = [white.min(black), white.max(black)].map(|at| self.names[at].to_owned());
        let number = tag("Round")?.parse().ok().filter(|&number: &usize| number > 0);
        let number = number.ok_or("has no number in its Round tag")?;
        let opening = self.openings.cycled((number - 1) / self.games_an_opening);
        if !self.opens_with(&record, opening) {
            return Err("has another opening".to_owned());
        }
        if side != self.first_players_side(opening, number) {
            return Err("has the players in another order".to_owned());
        }
        let termination = tag(TERMINATION).ok().map(str::to_owned);
        Ok(Played {
            number,
            side,
            opening_plies: opening.moves().len(),
            outcome: record.result.ok_or("has no result")?,
            forfeit: termination.as_ref().and_then(|text| forfeit(text, &names, number)),
            is_resumed: true,
            termination,
            conditions: self.conditions.clone(),
            controls: [None; 2],
            notes: Vec::new(),
            thinking: self.thinking(&record, side),
            names,
            history: record.history,
        })
    }

    fn opens_with(&self, record: &Record<G>, opening: &History<G>) -> bool {
        let start = |line: &History<G>| self.game.setup(&line.positions()[0]);
        let ends_it = |note: &Note<_>| {
            let words = note.comment.iter().flat_map(|comment| comment.split_whitespace());
            words.collect::<Vec<_>>().join(" ").contains(END_OF_OPENING)
        };
        let plies =
            record.notes.iter().find(|(_, note)| ends_it(note)).map_or(0, |(ply, _)| ply + 1);
        start(&record.history) == start(opening)
            && record.history.moves()[..plies] == *opening.moves()
    }

    fn first_players_side(&self, opening: &History<G>, number: usize) -> Side {
        let opener = self.game.to_move(&self.game.start());
        match (self.games_an_opening, number % 2) {
            (1, _) => self.game.to_move(opening.position()),
            (_, 1) => opener,
            _ => !opener,
        }
    }

    fn thinking(&self, record: &Record<G>, side: Side) -> [Thinking; 2] {
        let mut thinking = [Thinking::default(); 2];
        for (&ply, note) in &record.notes {
            let Some(time) = note.comment.as_deref().and_then(MoveNote::time_in) else { continue };
            let position = &record.history.positions()[ply];
            let seat = usize::from(self.game.to_move(position) != side);
            thinking[seat].add_move(time, self.game.moves(position).len());
        }
        thinking
    }
}

/// The forfeit whose text this is.
fn forfeit(text: &str, names: &[String; 2], game: usize) -> Option<Forfeit> {
    names.iter().find_map(|player| {
        let blank = Forfeit { game, player: player.clone(), cause: String::new() };
        let cause = text.strip_prefix(&blank.to_string())?.to_owned();
        Some(Forfeit { cause, ..blank })
    })
}
